//! The scalars that the shortcut knows: plain, quoted with the usual escapes, and `|` blocks.

use std::ops::Range;

use super::QuickReader;
use crate::{Node, Scalar, Style, Tag, Text, Value};

/// As a least indent, this lets no further line belong to a value.
const ONE_LINE: usize = usize::MAX;

impl QuickReader<'_> {
    pub(super) fn scalar(&mut self, text: impl Into<Text>, style: Style, range: Range<usize>) -> Node {
        let text = text.into();
        let tag = if style == Style::Plain { Tag::of(&text) } else { Tag::Str };
        self.content_end = range.end;
        Node::new(Value::Scalar(Scalar::new(text, tag).with_style(style)), self.source.span(range))
    }

    /// Reads a key, or a value inside brackets.
    pub(super) fn inline_scalar(&mut self, in_flow: bool) -> Option<Node> {
        match self.byte(self.at) {
            b'"' | b'\'' => self.quoted(ONE_LINE),
            _ if in_flow => self.plain_in_flow(),
            _ => self.plain(ONE_LINE),
        }
    }

    fn can_start_plain(&self) -> bool {
        match self.byte(self.at) {
            b'-' => {
                !matches!(self.byte(self.at + 1), b' ' | b'\n' | b',' | b'[' | b']' | b'{' | b'}')
                    && !self.is_at_marker("---")
            }
            b'.' => !self.is_at_marker("..."),
            b'?' | b':' | b',' | b'[' | b']' | b'{' | b'}' | b'#' | b'&' | b'*' | b'!' | b'|' | b'>' | b'%' | b'@'
            | b'`' | b'\n' => false,
            _ => true,
        }
    }

    fn is_at_marker(&self, marker: &str) -> bool {
        self.text[self.at..].starts_with(marker)
    }

    /// Goes to the end of the words on this line: before a key's colon, a comment or the line's end.
    fn take_words(&mut self) -> Range<usize> {
        let (start, mut end) = (self.at, self.at);
        loop {
            let found = memchr::memchr3(b'\n', b':', b'#', &self.text.as_bytes()[end..]);
            end = found.map_or(self.text.len(), |length| end + length);
            match self.byte(end) {
                b':' if !matches!(self.byte(end + 1), b' ' | b'\n') => end += 1,
                b'#' if self.byte(end - 1) != b' ' => end += 1,
                _ => break,
            }
        }
        self.at = start + self.text[start..end].trim_ascii_end().len();
        start..self.at
    }

    /// After the line break at `at`: how many empty lines follow, and where the next line and its content start.
    fn next_line(&self, at: usize) -> Option<(usize, usize, usize)> {
        let (mut empty_lines, mut start) = (0, at + 1);
        while start < self.text.len() {
            let content = self.after_spaces(start);
            if self.byte(content) != b'\n' {
                return Some((empty_lines, start, content));
            }
            (empty_lines, start) = (empty_lines + 1, content + 1);
        }
        None
    }

    pub(super) fn plain(&mut self, least_indent: usize) -> Option<Node> {
        let first = self.can_start_plain().then(|| self.take_words())?;
        let mut text = Text::from(&self.text[first.clone()]);
        while let line_break = self.after_spaces(self.at)
            && self.byte(line_break) == b'\n'
            && let Some((empty_lines, start, content)) = self.next_line(line_break)
            && content - start >= least_indent
            && self.byte(content) != b'#'
        {
            (self.line_start, self.at) = (start, content);
            let words = Some(self.take_words()).filter(|words| !words.is_empty())?;
            fold(&mut text, empty_lines);
            text.push_str(&self.text[words]);
        }
        Some(self.scalar(text, Style::Plain, first.start..self.at))
    }

    fn plain_in_flow(&mut self) -> Option<Node> {
        let (start, mut end) = self.can_start_plain().then_some((self.at, self.at))?;
        loop {
            match (self.byte(end), self.byte(end + 1)) {
                (b',' | b']' | b'}', _) | (b':', b' ') => break,
                (b'\n' | b'?' | b'#' | b'[' | b'{', _) | (b':', b',' | b']' | b'}') | (b' ', b'-') => return None,
                _ => end += 1,
            }
        }
        let text = self.text[start..end].trim_ascii_end();
        self.at = start + text.len();
        Some(self.scalar(text, Style::Plain, start..self.at))
    }

    pub(super) fn quoted(&mut self, least_indent: usize) -> Option<Node> {
        let (start, quote) = (self.at, self.byte(self.at));
        let (escape, style) = if quote == b'"' { (b'\\', Style::DoubleQuoted) } else { (quote, Style::SingleQuoted) };
        let mut text = Text::default();
        self.at += 1;
        loop {
            let stop = self.at + memchr::memchr3(quote, escape, b'\n', &self.text.as_bytes()[self.at..])?;
            let (chunk, found, next) = (&self.text[self.at..stop], self.byte(stop), self.byte(stop + 1));
            text.push_str(if found == b'\n' { chunk.trim_ascii_end() } else { chunk });
            self.at = stop + 2;
            match (found, next) {
                (b'\n', _) | (b'\\', b'\n') => {
                    let (empty_lines, line, content) = self.next_line(stop + usize::from(found == b'\\'))?;
                    (self.line_start, self.at) = (content - line >= least_indent.max(1)).then_some((line, content))?;
                    if found == b'\n' || empty_lines > 0 {
                        fold(&mut text, empty_lines);
                    }
                }
                (b'\'', b'\'') | (b'\\', b'"' | b'\\' | b' ') => text.push(char::from(next)),
                (b'\\', b'n') => text.push('\n'),
                (b'\\', b't') => text.push('\t'),
                (b'\\', _) => return None,
                _ => {
                    self.at = stop + 1;
                    return Some(self.scalar(text, style, start..stop + 1));
                }
            }
        }
    }

    /// Reads a `|` or `|-` block that has content on the very next line.
    pub(super) fn literal(&mut self, least_indent: usize) -> Option<Node> {
        let (start, strips) = (self.at, self.byte(self.at + 1) == b'-');
        let header_end = start + 1 + usize::from(strips);
        let (0, mut line, first) = (self.byte(header_end) == b'\n').then(|| self.next_line(header_end))?? else {
            return None;
        };
        let indent = Some(first - line).filter(|&indent| indent >= least_indent.max(1))?;

        let (mut text, mut end, mut empty_lines) = (Text::default(), first, 0);
        while line < self.text.len() {
            let content = self.after_spaces(line);
            let line_end = self.line_end(content);
            match (content == line_end, content - line) {
                // Spaces past the indentation are content, which is left to the full parser.
                (true, spaces) if spaces > indent => return None,
                (true, _) => empty_lines += 1,
                (false, spaces) if spaces < indent => break,
                (false, _) => {
                    text.extend(std::iter::repeat_n('\n', std::mem::replace(&mut empty_lines, 1)));
                    text.push_str(&self.text[line + indent..line_end]);
                    end = line_end;
                }
            }
            line = line_end + 1;
        }
        if !strips && end < self.text.len() {
            text.push('\n');
        }
        self.at = line;
        self.skip_empty_lines();
        Some(self.scalar(text, Style::Literal, start..end))
    }
}

/// A line break reads as a space, unless empty lines follow it.
fn fold(text: &mut Text, empty_lines: usize) {
    match empty_lines {
        0 => text.push(' '),
        count => text.extend(std::iter::repeat_n('\n', count)),
    }
}
