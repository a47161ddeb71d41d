//! A shortcut for the plain block YAML that nearly all manifests are.
//!
//! The full parser took almost half of a build. This reads the common forms several times as fast, to the
//! very same tree. It has no errors and no opinions: at anything else it gives `None`, and the full parser
//! reads the document.

#[cfg(any(test, feature = "fuzzing"))]
pub(super) mod compare;
mod scalars;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use cmgen_source::Source;

use super::MAX_DEPTH;
use crate::{Entry, Node, Style, Value};

/// Parsers look only so far for the colon after a key.
const MAX_KEY_BYTES: usize = 1000;

pub(super) fn document(source: &Arc<Source>, piece: Range<usize>) -> Option<Node> {
    let text = &source.text()[..piece.end];
    if has_unusual_characters(&text[piece.start..]) {
        return None;
    }
    let at = piece.start + if text[piece.start..].starts_with("---\n") { 4 } else { 0 };
    let mut reader = QuickReader { source, text, at, line_start: at, content_end: at, depth: 0 };
    reader.skip_empty_lines();
    let root = reader.node(0, true)?;
    (reader.indent().is_none() && !root.is_scalar()).then_some(root)
}

/// Looks for tabs, carriage returns, control characters, and what some reader takes for a line break or a mark.
fn has_unusual_characters(text: &str) -> bool {
    let has_control = text.bytes().fold(false, |found, byte| found | (byte < b' ') & (byte != b'\n') | (byte == 0x7f));
    let is_unusual =
        |c| matches!(c, '\u{80}'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}');
    has_control || (!text.is_ascii() && text.contains(is_unusual))
}

/// Between block values, `at` is on the first character of a line's content.
struct QuickReader<'a> {
    source: &'a Arc<Source>,
    text: &'a str,
    at: usize,
    line_start: usize,
    /// Where the last value ended, which is where the collections around it end.
    content_end: usize,
    depth: usize,
}

impl QuickReader<'_> {
    /// The end of the text reads as a line break.
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(b'\n')
    }

    fn after_spaces(&self, mut at: usize) -> usize {
        while self.byte(at) == b' ' {
            at += 1;
        }
        at
    }

    fn line_end(&self, at: usize) -> usize {
        memchr::memchr(b'\n', &self.text.as_bytes()[at..]).map_or(self.text.len(), |length| at + length)
    }

    fn is_at_indicator(&self, indicator: u8) -> bool {
        self.byte(self.at) == indicator && matches!(self.byte(self.at + 1), b' ' | b'\n')
    }

    /// Returns the column of the content, or `None` at the end of the text.
    fn indent(&self) -> Option<usize> {
        (self.at < self.text.len()).then(|| self.at - self.line_start)
    }

    /// Goes from the start of a line to the next content.
    fn skip_empty_lines(&mut self) {
        while self.at < self.text.len() {
            self.line_start = self.at;
            self.at = self.after_spaces(self.at);
            match self.byte(self.at) {
                b'\n' => self.at += 1,
                b'#' => self.at = self.line_end(self.at) + 1,
                _ => return,
            }
        }
    }

    /// Goes on to the next content, if nothing but a comment is left on this line.
    fn finish_line(&mut self) -> Option<()> {
        let next = self.after_spaces(self.at);
        self.at = match self.byte(next) {
            b'\n' => next + 1,
            b'#' if next > self.at => self.line_end(next) + 1,
            _ => return None,
        };
        self.skip_empty_lines();
        Some(())
    }

    /// A value whose further lines have at least `least_indent`. After a key, no collection `may_open` on its line.
    fn node(&mut self, least_indent: usize, may_open: bool) -> Option<Node> {
        let (column, line) = (self.indent()?, self.line_start);
        let first = match self.byte(self.at) {
            b'-' if self.is_at_indicator(b'-') => return may_open.then(|| self.nested(|this| this.list(column)))?,
            b'|' => return self.literal(least_indent),
            b'[' | b'{' => self.flow()?,
            b'"' | b'\'' => self.quoted(least_indent)?,
            _ => self.plain(least_indent)?,
        };
        if self.is_at_indicator(b':') {
            return (may_open && line == self.line_start).then(|| self.nested(|this| this.map(column, first)))?;
        }
        self.finish_line().map(|()| first)
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Option<Node>) -> Option<Node> {
        self.depth += 1;
        let node = (self.depth < MAX_DEPTH / 2).then(|| read(self))?;
        self.depth -= 1;
        node
    }

    fn map(&mut self, indent: usize, mut key: Node) -> Option<Node> {
        let start = key.span().range().start;
        let mut entries = Vec::new();
        loop {
            let value = is_ordinary_key(&key).then(|| self.after_indicator(indent, true))??;
            entries.push(Entry { key, value });
            match self.indent().filter(|&next| next >= indent) {
                None => return Some(Node::new(Value::Map(entries), self.source.span(start..self.content_end))),
                Some(next) if next > indent => return None,
                Some(_) => key = self.inline_scalar(false).filter(|_| self.is_at_indicator(b':'))?,
            }
        }
    }

    fn list(&mut self, indent: usize) -> Option<Node> {
        let start = self.at;
        let mut items = Vec::new();
        while self.indent() == Some(indent) && self.is_at_indicator(b'-') {
            items.push(self.after_indicator(indent, false)?);
        }
        let is_complete = self.indent().is_none_or(|next| next <= indent);
        is_complete.then(|| Node::new(Value::List(items), self.source.span(start..self.content_end)))
    }

    /// The value after the `:` of a map or the `-` of a list that has this `indent`.
    fn after_indicator(&mut self, indent: usize, is_in_map: bool) -> Option<Node> {
        self.at += 1;
        let blank = self.at;
        if self.finish_line().is_none() {
            self.at = self.after_spaces(blank);
            return self.node(indent + 1, !is_in_map);
        }
        match self.indent() {
            Some(next) if next > indent => self.node(indent + 1, true),
            Some(next) if next == indent && is_in_map && self.is_at_indicator(b'-') => {
                self.nested(|this| this.list(indent))
            }
            _ => Some(self.scalar("", Style::Plain, blank..blank)),
        }
    }

    /// Reads a list or map that has its brackets on one line.
    fn flow(&mut self) -> Option<Node> {
        self.nested(|this| {
            let (start, is_map) = (this.at, this.byte(this.at) == b'{');
            let closing = if is_map { b'}' } else { b']' };
            let (mut items, mut entries) = (Vec::new(), Vec::new());
            this.at = this.after_spaces(start + 1);
            while this.byte(this.at) != closing {
                if is_map {
                    let key =
                        this.inline_scalar(true).filter(|key| is_ordinary_key(key) && this.is_at_indicator(b':'))?;
                    this.at = this.after_spaces(this.at + 1);
                    entries.push(Entry { key, value: this.flow_value()? });
                } else {
                    items.push(this.flow_value()?);
                }
                this.at = this.after_spaces(this.at);
                if this.byte(this.at) != closing {
                    this.at = (this.byte(this.at) == b',').then(|| this.after_spaces(this.at + 1))?;
                }
            }
            this.at += 1;
            this.content_end = this.at;
            let value = if is_map { Value::Map(entries) } else { Value::List(items) };
            Some(Node::with_layout(value, this.source.span(start..this.at), true))
        })
    }

    fn flow_value(&mut self) -> Option<Node> {
        if matches!(self.byte(self.at), b'[' | b'{') { self.flow() } else { self.inline_scalar(true) }
    }
}

fn is_ordinary_key(key: &Node) -> bool {
    key.is_scalar() && key.span().range().len() < MAX_KEY_BYTES && key.text() != "<<"
}
