//! Collects changes to a text, and makes them in one pass.

use std::ops::Range;

pub(crate) const BLANKS: [char; 2] = [' ', '\t'];

pub(crate) struct Splices {
    /// It ends in a line break, so that the last line is like any other.
    text: String,
    was_unterminated: bool,
    newline: &'static str,
    changes: Vec<(Range<usize>, String)>,
}

impl Splices {
    pub(crate) fn new(text: &str) -> Self {
        let newline = if text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r')) { "\r\n" } else { "\n" };
        let was_unterminated = !text.is_empty() && !text.ends_with('\n');
        let text = [text, if was_unterminated { newline } else { "" }].concat();
        Self { text, was_unterminated, newline, changes: Vec::new() }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The new text gets the line ends of the old.
    pub(crate) fn replace(&mut self, range: Range<usize>, text: &str) {
        self.changes.push((range, text.replace("\r\n", "\n").replace('\n', self.newline)));
    }

    /// Of several insertions at one offset, the earliest comes first.
    pub(crate) fn insert(&mut self, at: usize, text: &str) {
        self.replace(at..at, text);
    }

    /// Removes the whole lines that a range touches.
    pub(crate) fn remove_lines(&mut self, range: Range<usize>) {
        self.replace(self.line_start(range.start)..self.next_line(range.end), "");
    }

    /// Removes whole lines, and the blank lines that set them apart from the next.
    pub(crate) fn remove_paragraph(&mut self, range: Range<usize>) {
        let end = self.next_line(range.end);
        let next_text = self.text.len() - self.text[end..].trim_ascii_start().len();
        self.replace(self.line_start(range.start)..self.line_start(next_text), "");
    }

    pub(crate) fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |newline| newline + 1)
    }

    pub(crate) fn next_line(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |length| at + length + 1)
    }

    /// The indentation before an offset, if nothing else precedes it on its line.
    pub(crate) fn indentation(&self, at: usize) -> Option<&str> {
        let before = self.text[..at].trim_end_matches(BLANKS);
        (before.is_empty() || before.ends_with('\n')).then(|| &self.text[before.len()..at])
    }

    pub(crate) fn finish(mut self) -> String {
        self.changes.sort_by_key(|(range, _)| (range.start, range.end));
        let mut result = String::with_capacity(self.text.len());
        let mut copied = 0;
        for (range, replacement) in &self.changes {
            result.push_str(&self.text[copied..range.start.max(copied)]);
            let is_first = result.is_empty() && range.is_empty();
            // The blank line that sets a new section apart is not needed at the top.
            result.push_str(if is_first { replacement.trim_start_matches(['\r', '\n']) } else { replacement });
            copied = copied.max(range.end);
        }
        result.push_str(&self.text[copied..]);
        if self.was_unterminated && result.ends_with(self.newline) {
            result.truncate(result.len() - self.newline.len());
        }
        result
    }
}
