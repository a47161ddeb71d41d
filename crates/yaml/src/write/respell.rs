//! The spelling of a scalar that is nearest to its author's, and that kubectl reads as the same
//! value as kustomize's spelling.

use cmgen_source::Source;

use super::canonical::spelling;
use crate::resolve::{Dialect, Resolved, looks_typed, resolve};
use crate::shape::{Placement, TextShape, is_break, is_printable};
use crate::{Node, Style, Text, Typed, parse_first};

/// The text for a null, a boolean or a number.
pub(super) fn non_string(node: &Node, typed: &Typed<'_>, placement: Placement) -> Text {
    let canonical = spelling(typed);
    let reads_the_same = |text: &&str| {
        let read = match resolve(text, Dialect::Yaml11) {
            Resolved::Null if !(text.is_empty() && placement.flow) => Typed::Null,
            Resolved::Bool(boolean) => Typed::Bool(boolean),
            Resolved::Int(int) => Typed::Int(int),
            Resolved::Float(float) if float.is_finite() => Typed::Float(float),
            _ => return false,
        };
        spelling(&read) == canonical
    };
    let written = node.span().source().map(|_| node.span().text());
    written.into_iter().chain([node.text()]).find(reads_the_same).map_or(canonical.clone(), Text::from)
}

/// The style for a string. Unlike go-yaml, this puts tabs, trailing spaces and emoji into blocks.
pub(super) fn string_style(node: &Node, text: &str, placement: Placement) -> Style {
    let written = node.as_scalar().map_or(Style::Plain, |scalar| scalar.written);
    if !text.chars().all(stands_for_itself) {
        return Style::DoubleQuoted;
    }
    let is_multiline = text.contains('\n');
    let allows_block = !(placement.flow || placement.key || text.is_empty());
    match written {
        Style::Literal | Style::Folded if allows_block => Style::Literal,
        Style::Plain if is_multiline && allows_block => Style::Literal,
        Style::SingleQuoted if !is_multiline => Style::SingleQuoted,
        Style::Plain if !is_multiline && !text.contains('\t') && !looks_typed(text, Dialect::Yaml11) => {
            if allows_plain(node, text, placement) { Style::Plain } else { Style::SingleQuoted }
        }
        _ => Style::DoubleQuoted,
    }
}

fn stands_for_itself(c: char) -> bool {
    matches!(c, '\n' | '\t' | '\u{10000}'..) || (is_printable(c) && !is_break(c))
}

fn allows_plain(node: &Node, text: &str, placement: Placement) -> bool {
    // go-yaml reads a colon inside brackets, as in a URL, though it does not write one.
    let keeps_colon =
        node.span().text() == text && !text.starts_with(':') && !text.contains([',', '?', '[', ']', '{', '}']);
    let placement = Placement { flow: placement.flow && !keeps_colon, ..placement };
    match text.is_ascii() {
        true => TextShape::of(text).allows_plain(placement),
        false => TextShape::of(&text.replace(|c: char| !c.is_ascii(), "x")).allows_plain(placement),
    }
}

/// The lines of a string as its author broke and escaped them, if they still read as `text`. They
/// are not indented, and a `>` block is without its header.
pub(super) fn written_lines<'a>(node: &'a Node, text: &str, placement: Placement) -> Option<Vec<&'a str>> {
    let (style, written) = (node.as_scalar()?.written, node.span().text());
    let is_multiline = || written.contains('\n') && !placement.flow && !placement.key;
    let mut lines: Vec<&str> = match style {
        // go-yaml alone reads this escape.
        Style::DoubleQuoted if written.contains("\\'") => return None,
        Style::Folded if written.starts_with('>') && is_multiline() => {
            let body = written.lines().skip(1);
            let indent_of = |line: &str| line.len() - line.trim_start_matches(' ').len();
            let indent = body.clone().filter(|line| !line.trim().is_empty()).map(indent_of).min()?;
            body.map(|line| line.get(indent..).unwrap_or_default()).collect()
        }
        Style::DoubleQuoted if written.starts_with('"') && !written.contains('\n') => {
            (written.contains('\\') || !written.is_ascii()).then(|| vec![written])?
        }
        Style::Plain if !is_whole_source(node) && is_multiline() && !looks_typed(text, Dialect::Yaml11) => {
            written.lines().map(|line| line.trim_start_matches([' ', '\t'])).collect()
        }
        Style::SingleQuoted | Style::DoubleQuoted if is_multiline() => {
            written.lines().map(|line| line.trim_start_matches([' ', '\t'])).collect()
        }
        _ => return None,
    };
    let mut probe = String::from("key: ");
    if style == Style::Folded {
        // The span stops before the last line break, so a kept blank line there is not yet a line.
        lines.extend(written.ends_with('\n').then_some(""));
        probe.extend(super::output::block_header(text, style));
        probe.push_str("\n  ");
    }
    probe.push_str(&lines.join("\n  "));
    probe.push('\n');
    let read = parse_first(&Source::new("", probe.as_str())).ok()??;
    let is_same = read.get("key")?.as_scalar().is_some_and(|read| read.text == text && read.style == style);
    (is_same && probe.chars().all(stands_for_itself)).then_some(lines)
}

fn is_whole_source(node: &Node) -> bool {
    node.span().source().is_some_and(|source| source.text().len() == node.span().range().len())
}
