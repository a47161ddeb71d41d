//! The lossless guarantee: a file is rebuilt from its tree and the gaps between the nodes.

use std::sync::Arc;

use cmgen_source::{Diagnostic, Result, Source};

use crate::parse::{gaps, is_alias, separators, verbatim_pieces};
use crate::{Node, Scalar, Style, Value, parse_first};

/// Parses a file and appends it again, byte for byte.
///
/// Edits and comments rest on spans, so this proves them on the way: it is an error if a scalar's
/// span does not spell its text, a child lies outside its parent, or a gap holds any content.
pub fn write_unchanged(source: &Arc<Source>, text: &mut String) -> Result<()> {
    let mut writer = Writer { source, text, cursor: 0 };
    for (piece, document) in verbatim_pieces(source)? {
        writer.copy_to(piece.start);
        if let Some(document) = document {
            writer.node(&document)?;
        }
    }
    writer.copy_to(source.text().len());
    Ok(())
}

struct Writer<'a> {
    source: &'a Arc<Source>,
    text: &'a mut String,
    cursor: usize,
}

impl Writer<'_> {
    fn node(&mut self, node: &Node) -> Result<()> {
        let range = node.span().range();
        let mut is_sound = self.source.text().get(self.cursor..range.start).is_some_and(holds_no_content);
        if is_sound {
            self.copy_to(range.start);
            match node.value() {
                Value::Scalar(scalar) => is_sound = is_alias(node) || spells(node.span().text(), scalar),
                Value::List(items) => items.iter().try_for_each(|item| self.node(item))?,
                Value::Map(entries) => {
                    entries
                        .iter()
                        .flat_map(|entry| [&entry.key, &entry.value])
                        .try_for_each(|child| self.node(child))?;
                }
            }
        }
        let rest = self.source.text().get(self.cursor..range.end);
        let ends_well = |rest: &str| {
            node.is_scalar()
                || rest.is_empty()
                || (node.is_flow() && rest.ends_with([']', '}']) && holds_no_content(rest))
        };
        if !is_sound || !rest.is_some_and(ends_well) {
            return Err(Diagnostic::new("cmgen could not locate this value in its file; please report this as a bug")
                .at(node.span()));
        }
        self.copy_to(range.end);
        Ok(())
    }

    fn copy_to(&mut self, end: usize) {
        self.text.push_str(self.source.text().get(self.cursor..end).unwrap_or_default());
        self.cursor = self.cursor.max(end);
    }
}

fn holds_no_content(gap: &str) -> bool {
    let gap = &separators::as_line_feeds(gap);
    let mut at = gaps::skip(gap, 0);
    while let Some(c) = gap[at..].chars().next() {
        at = match c {
            '%' => gaps::line_end(gap, at),
            '-' | '?' | ':' | ',' | '.' | '[' | ']' | '{' | '}' | '\u{feff}' => at + c.len_utf8(),
            _ => return false,
        };
        at = gaps::skip(gap, at);
    }
    true
}

fn spells(written: &str, scalar: &Scalar) -> bool {
    let has_same_words = |body: &str| body.split_whitespace().eq(scalar.text.split_whitespace());
    match scalar.style {
        Style::Plain => written == scalar.text || (written.trim_ascii() == written && has_same_words(written)),
        Style::Literal | Style::Folded => {
            written.starts_with(['|', '>'])
                && has_same_words(&written[gaps::line_end(&separators::as_line_feeds(written), 0)..])
        }
        Style::SingleQuoted | Style::DoubleQuoted => parse_first(&Source::new("", written))
            .is_ok_and(|read| read.is_some_and(|read| read.text() == scalar.text && read.span().text() == written)),
    }
}
