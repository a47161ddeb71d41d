//! A stretch of a source's text.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use crate::{Source, display_path};

/// A byte range in a source. The default span stands for text that no one wrote.
#[derive(Clone, Default)]
pub struct Span {
    source: Option<Arc<Source>>,
    start: u32,
    end: u32,
}

/// A position as editors count it: lines and characters, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Span {
    pub(crate) fn new(source: Arc<Source>, range: Range<usize>) -> Self {
        Self { source: Some(source), start: range.start as u32, end: range.end as u32 }
    }

    pub fn source(&self) -> Option<&Arc<Source>> {
        self.source.as_ref()
    }

    pub fn path(&self) -> Option<&Path> {
        self.source.as_deref().map(Source::path)
    }

    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The text as it was written.
    pub fn text(&self) -> &str {
        self.source.as_ref().and_then(|source| source.text().get(self.range())).unwrap_or("")
    }

    /// This span, or `other` if no one wrote this one.
    pub fn or<'a>(&'a self, other: &'a Span) -> &'a Span {
        if self.source.is_some() { self } else { other }
    }

    /// The same place in the file itself, for a span inside an inline patch or the like.
    pub fn in_file(&self) -> Span {
        match self.source.as_ref().and_then(|source| Some((source, source.host()?))) {
            Some((source, host)) => self.in_host(source, host).unwrap_or_else(|| host.clone()).in_file(),
            None => self.clone(),
        }
    }

    /// Finds this span in the string that its source was taken from.
    fn in_host(&self, source: &Source, host: &Span) -> Option<Span> {
        let line_index = source.line_index(self.start as usize);
        let found = source.line_in_host(line_index)?;
        let line = source.line_range(line_index);
        let content_start = line.end - source.text()[line].trim_start().len();
        let shift = |offset: u32| (found.start + (offset as usize).saturating_sub(content_start)).min(found.end);
        Some(host.source()?.span(shift(self.start)..shift(self.end)))
    }

    /// Where the span starts and ends in its file.
    pub fn positions(&self) -> Option<Range<Position>> {
        let span = self.in_file();
        let source = span.source()?;
        let position = |offset: u32| {
            let offset = source.text().floor_char_boundary(offset as usize);
            let line = source.line_index(offset);
            let column = source.count_characters(source.line_range(line).start..offset);
            Position { line: line + 1, column: column + 1 }
        };
        Some(position(span.start)..position(span.end))
    }

    pub fn line(&self) -> Option<usize> {
        let span = self.in_file();
        Some(span.source()?.line_index(span.start as usize) + 1)
    }
}

/// Two spans are equal when they name the same bytes of the same file.
impl PartialEq for Span {
    fn eq(&self, other: &Self) -> bool {
        self.range() == other.range()
            && self.path() == other.path()
            && self.source().and_then(|source| source.host()) == other.source().and_then(|source| source.host())
    }
}

impl Eq for Span {}

/// Writes the span as `file:line`.
impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path().zip(self.line()) {
            Some((path, line)) => write!(f, "{}:{line}", display_path(path)),
            None => f.write_str("<generated>"),
        }
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_in_an_inline_patch_maps_to_its_line_in_the_file() {
        let file = Source::new("k.yaml", "patch: |\n    a: 1\n    a: 1\n    b: é2\n");
        let inline = Source::embedded(&file.span(7..file.text().len()), "a: 1\na: 1\nb: é2\n");
        let start = |range| inline.span(range).positions().map(|positions| positions.start);
        assert_eq!(start(8..9), Some(Position { line: 3, column: 8 }));
        assert_eq!(start(15..16), Some(Position { line: 4, column: 9 }));
    }

    #[test]
    fn a_byte_order_mark_decides_the_encoding_and_comes_back() {
        for bytes in [&b"a: b"[..], b"\xEF\xBB\xBFa: b", b"\xFF\xFEa\0:\0 \0b\0", b"\xFE\xFF\0a\0:\0 \0b"] {
            let source = Source::decode("k.yaml", bytes).unwrap();
            assert_eq!(source.text(), "a: b");
            assert_eq!(source.encode(source.text()), bytes);
        }
    }
}
