//! Lines, indentation and the five ways to spell a scalar, as go-yaml writes them.

use std::fmt::Write;

use cmgen_source::{Diagnostic, Result};

use crate::Style;
use crate::shape::{is_break, is_printable};

/// A folding writer breaks at the first space past this column.
const FOLD_COLUMN: usize = 80;

/// What each level adds to the indentation.
pub(super) const STEP: usize = 2;

/// A longer key is written after `? `, on a line of its own.
pub(super) const MAX_SIMPLE_KEY_BYTES: usize = 128;

/// Aliases and indentation can make a document far larger than its file, so its text has a limit of its own.
const MAX_DOCUMENT_BYTES: usize = 128 << 20;

pub(super) struct Emitter<'a> {
    text: &'a mut String,
    /// The length that the text may reach.
    limit: usize,
    line_start: usize,
    /// How many bytes of this line were counted, and how many characters they hold.
    counted: (usize, usize),
}

impl<'a> Emitter<'a> {
    pub(super) fn new(text: &'a mut String) -> Self {
        Self { limit: text.len() + MAX_DOCUMENT_BYTES, line_start: text.len(), text, counted: (0, 0) }
    }

    /// Ends the document, and fails if it has passed the limit.
    pub(super) fn finish(mut self) -> Result<()> {
        self.end_line();
        if self.text.len() <= self.limit {
            return Ok(());
        }
        Err(Diagnostic::new(format!("this object is larger than the limit of {} MiB", MAX_DOCUMENT_BYTES >> 20))
            .help("look for a large value that aliases or patches repeat"))
    }

    /// Adds text without a line break.
    #[inline]
    pub(super) fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Ends the current line, unless it is empty, and indents the next.
    #[inline]
    pub(super) fn start_line(&mut self, indent: usize) {
        const SPACES: &str = "                                                                ";
        self.end_line();
        // Past the limit the text is thrown away, and indentation is the one part that no other limit bounds.
        let indent = if self.text.len() > self.limit { 0 } else { indent };
        for _ in 0..indent / SPACES.len() {
            self.push(SPACES);
        }
        self.push(&SPACES[..indent % SPACES.len()]);
    }

    #[inline]
    pub(super) fn end_line(&mut self) {
        if self.text.len() > self.line_start {
            self.line_break('\n');
        }
    }

    #[inline]
    pub(super) fn line_break(&mut self, c: char) {
        self.text.push(c);
        self.line_start = self.text.len();
        self.counted = (0, 0);
    }

    /// Adds a comment to the current line.
    pub(super) fn line_comment(&mut self, comment: &str) {
        if !comment.is_empty() {
            self.push(" ");
            self.push(comment);
        }
    }

    pub(super) fn blank_line(&mut self) {
        self.end_line();
        self.line_break('\n');
    }

    fn column(&mut self) -> usize {
        let line = &self.text[self.line_start..];
        self.counted = (line.len(), self.counted.1 + line[self.counted.0..].chars().count());
        self.counted.1
    }

    /// Writes a scalar in a style that can hold it. Further lines start at `indent`.
    #[inline]
    pub(super) fn scalar(&mut self, text: &str, style: Style, indent: usize, fold: bool) {
        match style {
            Style::Plain if fold => self.words(text, indent),
            Style::Plain => self.push(text),
            Style::SingleQuoted => self.single_quoted(text, indent, fold),
            Style::DoubleQuoted => self.double_quoted(text, indent, fold),
            Style::Literal | Style::Folded => {
                self.block_header(text, style);
                self.block_lines(text, style, indent);
            }
        }
    }

    /// Writes one line's text, and folds it at lone spaces between words.
    fn words(&mut self, mut text: &str, indent: usize) {
        while self.text.len() - self.line_start + text.len() > FOLD_COLUMN {
            let room = (FOLD_COLUMN + 1).saturating_sub(self.column());
            let Some(from) = offset_of_char(text, room) else { break };
            let bytes = text.as_bytes();
            let is_lone =
                |&at: &usize| at > 0 && bytes[at - 1] != b' ' && bytes.get(at + 1).is_some_and(|&b| b != b' ');
            let Some(at) = memchr::memchr_iter(b' ', &bytes[from..]).map(|at| from + at).find(is_lone) else { break };
            self.push(&text[..at]);
            self.start_line(indent);
            text = &text[at + 1..];
        }
        self.push(text);
    }

    fn single_quoted(&mut self, text: &str, indent: usize, fold: bool) {
        self.push("'");
        let text = text.replace('\'', "''");
        let mut after_break = false;
        for (line, line_break) in lines(&text) {
            if !line.is_empty() {
                if after_break {
                    self.start_line(indent);
                }
                self.scalar(line, Style::Plain, indent, fold);
                after_break = false;
            }
            if let Some(line_break) = line_break {
                if !after_break && line_break == '\n' {
                    self.line_break('\n');
                }
                self.line_break(line_break);
                after_break = true;
            }
        }
        self.push("'");
    }

    fn double_quoted(&mut self, text: &str, indent: usize, fold: bool) {
        self.push("\"");
        let bytes = text.as_bytes();
        // go-yaml looks for a byte order mark at the start of the text, whichever character it is at.
        let escapes_all = text.starts_with('\u{feff}');
        let mut written = 0;
        for (at, c) in text.char_indices() {
            if escapes_all || matches!(c, '"' | '\\') || !is_printable(c) || is_break(c) {
                self.push(&text[written..at]);
                self.escape(c);
                written = at + c.len_utf8();
            } else if c == ' ' && fold && at > 0 && at + 1 < bytes.len() && bytes[at - 1] != b' ' {
                self.push(&text[written..at]);
                written = at;
                if self.text.len() - self.line_start > FOLD_COLUMN && self.column() > FOLD_COLUMN {
                    self.start_line(indent);
                    self.push(if bytes[at + 1] == b' ' { "\\" } else { "" });
                    written += 1;
                }
            }
        }
        self.push(&text[written..]);
        self.push("\"");
    }

    fn escape(&mut self, c: char) {
        let letter = match c {
            '\0' => '0',
            '\x07' => 'a',
            '\x08' => 'b',
            '\t' => 't',
            '\n' => 'n',
            '\x0b' => 'v',
            '\x0c' => 'f',
            '\r' => 'r',
            '\x1b' => 'e',
            '"' | '\\' => c,
            '\u{85}' => 'N',
            '\u{a0}' => '_',
            '\u{2028}' => 'L',
            '\u{2029}' => 'P',
            _ => {
                let (letter, width) = match c {
                    ..='\u{ff}' => ('x', 2),
                    '\u{100}'..='\u{ffff}' => ('u', 4),
                    _ => ('U', 8),
                };
                let _ = write!(self.text, "\\{letter}{:0width$X}", u32::from(c));
                return;
            }
        };
        self.text.extend(['\\', letter]);
    }

    pub(super) fn block_header(&mut self, text: &str, style: Style) {
        self.text.extend(block_header(text, style));
    }

    /// Writes the lines of a block. For a `>` block, see `refolded` in the `typed` module.
    pub(super) fn block_lines(&mut self, text: &str, style: Style, indent: usize) {
        let is_flush = |line: &str| !line.is_empty() && !line.starts_with([' ', '\t']);
        let doubles_breaks = style == Style::Folded && is_flush(text.trim_start_matches(is_break));
        self.line_break('\n');
        for (line, line_break) in lines(text) {
            if !line.is_empty() {
                self.start_line(indent);
                self.push(line);
            }
            if doubles_breaks && line_break == Some('\n') && is_flush(line) {
                self.line_break('\n');
            }
            if let Some(line_break) = line_break {
                self.line_break(line_break);
            }
        }
    }
}

/// The indicators of a block: its style, its indentation if that cannot be seen, and its ending.
pub(super) fn block_header(text: &str, style: Style) -> [&'static str; 3] {
    let starts_blank = text.starts_with(|c| c == ' ' || c == '\t' || is_break(c));
    let mut last = text.chars().rev().map(is_break);
    let ending = match (last.next(), last.next()) {
        (Some(true), Some(false)) => "",
        (Some(true), _) => "+",
        _ => "-",
    };
    [if style == Style::Folded { ">" } else { "|" }, if starts_blank { "2" } else { "" }, ending]
}

fn offset_of_char(text: &str, index: usize) -> Option<usize> {
    if text.as_bytes().get(..index)?.is_ascii() {
        Some(index)
    } else {
        text.char_indices().nth(index).map(|(at, _)| at)
    }
}

/// Each line and the break after it, for text without the breaks that are always escaped.
fn lines(text: &str) -> impl Iterator<Item = (&str, Option<char>)> {
    const SEPARATOR_LEAD_BYTE: u8 = "\u{2028}".as_bytes()[0];
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let candidates = memchr::memchr2_iter(b'\n', SEPARATOR_LEAD_BYTE, text.as_bytes());
        let found = candidates.filter_map(|at| Some((at, text[at..].chars().next()?))).find(|&(_, c)| is_break(c));
        let Some((at, line_break)) = found else { return Some((text, None)) };
        rest = Some(&text[at + line_break.len_utf8()..]);
        Some((&text[..at], Some(line_break)))
    })
}
