//! Marked lines, and the line diff of two texts.

use anstyle::{AnsiColor, Style};
use cmgen_source::Colour;
use cmgen_source::words::counted;
use foldhash::HashMap;
use similar::ChangeTag;

use crate::alignment::align;
use crate::shown::paint;

const CONTEXT_LINES: usize = 2;

/// A shortened value has at most this many lines, and a shortened line this many characters.
const SHORT_VALUE_LINES: usize = 12;
const SHORT_LINE_CHARS: usize = 240;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const WARNING: Style = AnsiColor::Yellow.on_default().bold();

/// Marks the place where something is left out.
pub(crate) const ELLIPSIS: char = '…';

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Mark {
    Object,
    Added,
    Removed,
    Changed,
    Context,
    /// A line of a value that is shown as it is.
    Quoted,
    Note,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Line {
    pub mark: Mark,
    /// Whether it is part of a value, under the line that names the key or field.
    pub is_nested: bool,
    pub text: String,
}

impl Line {
    pub(crate) fn nested(mark: Mark, text: impl Into<String>) -> Self {
        Self { mark, is_nested: true, text: text.into() }
    }

    pub(crate) fn may_be_cut(&self) -> bool {
        self.text.contains(ELLIPSIS)
    }

    pub(crate) fn for_terminal(&self, colour: Colour) -> String {
        let (mark, style) = match self.mark {
            Mark::Object => return paint(&self.text, BOLD, colour),
            Mark::Added => ("+ ", AnsiColor::Green.on_default()),
            Mark::Removed => ("- ", AnsiColor::Red.on_default()),
            Mark::Changed => ("~ ", AnsiColor::Yellow.on_default()),
            Mark::Context => ("  ", Style::new()),
            Mark::Quoted => ("| ", Style::new()),
            Mark::Note => ("", DIM),
        };
        let indent = if self.is_nested { "      " } else { "  " };
        let text = format!("{indent}{mark}{}", self.text);
        paint(if self.text.is_empty() { text.trim_end() } else { &text }, style, colour)
    }
}

pub(crate) fn line_diff(old: &str, new: &str) -> Vec<Line> {
    let [old_lines, new_lines] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let mut numbers = HashMap::default();
    let mut number = |line| {
        let next = numbers.len() as u64;
        *numbers.entry(line).or_insert(next)
    };
    let [old_numbers, new_numbers] =
        [&old_lines, &new_lines].map(|lines| Vec::from_iter(lines.iter().map(&mut number)));
    let ends_differ = old.ends_with('\n') != new.ends_with('\n');
    let mut lines = Vec::new();
    for hunk in similar::group_diff_ops(align(&old_numbers, &new_numbers), CONTEXT_LINES) {
        let first = hunk.first().map_or(0, |step| step.new_range().start);
        lines.push(Line::nested(Mark::Note, format!("@@ line {}", first + 1)));
        for change in hunk.iter().flat_map(|step| step.iter_changes(&old_lines, &new_lines)) {
            let mark = match change.tag() {
                ChangeTag::Equal => Mark::Context,
                ChangeTag::Delete => Mark::Removed,
                ChangeTag::Insert => Mark::Added,
            };
            lines.push(Line::nested(mark, change.value().trim_end_matches('\n')));
            if ends_differ && !change.value().ends_with('\n') {
                lines.push(Line::nested(Mark::Note, "\\ no line break at the end"));
            }
        }
    }
    lines
}

/// Cuts each long value and each long line, and says how much is left out.
pub(crate) fn shortened(lines: &[Line]) -> Vec<Line> {
    let rest = |count: usize, noun: &str| format!("{ELLIPSIS} {} (--full shows them)", counted(count, noun));
    let mut short = Vec::new();
    for value in lines.chunk_by(|one, next| one.is_nested && next.is_nested) {
        for line in value.iter().take(SHORT_VALUE_LINES) {
            let text = match line.text.char_indices().nth(SHORT_LINE_CHARS).map(|(at, _)| line.text.split_at(at)) {
                Some((kept, cut)) => format!("{kept}{}", rest(cut.chars().count(), "more character")),
                None => line.text.clone(),
            };
            short.push(Line { text, ..*line });
        }
        if value.len() > SHORT_VALUE_LINES {
            short.push(Line::nested(Mark::Note, rest(value.len() - SHORT_VALUE_LINES, "more line")));
        }
    }
    short
}
