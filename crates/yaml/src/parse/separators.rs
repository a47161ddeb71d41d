//! U+2028 and U+2029, which go-yaml reads and writes as line breaks, though YAML 1.2 takes them for text.
//!
//! The parser is given line feeds in their place, and they are put back into the values afterwards. Unlike a line
//! feed, a separator is never folded into a space.

use std::borrow::Cow;

use granit_parser::{Event, Parser};

use crate::Style;

pub(crate) const SEPARATORS: [char; 2] = ['\u{2028}', '\u{2029}'];
const LINE_BREAKS: [char; 4] = ['\r', '\n', SEPARATORS[0], SEPARATORS[1]];
const WHITE_SPACE: [char; 6] = [' ', '\t', '\r', '\n', SEPARATORS[0], SEPARATORS[1]];

/// Lists the offsets of the separators in a text.
pub(super) fn find(text: &str) -> impl Iterator<Item = usize> {
    memchr::memmem::find_iter(text.as_bytes(), b"\xe2\x80").filter(|&at| text[at..].starts_with(SEPARATORS))
}

/// Writes a line feed and two spaces for each separator, so that every offset stays as it is.
pub(crate) fn as_line_feeds(text: &str) -> Cow<'_, str> {
    if find(text).next().is_some() { text.replace(SEPARATORS, "\n  ").into() } else { text.into() }
}

/// Puts the separators back into a `value` that was read with line feeds.
///
/// `written` starts at the scalar and runs to the end of its document. The scalar has `length` bytes of it.
pub(super) fn restore(value: &str, style: Style, written: &str, length: usize) -> String {
    let mut written = match style {
        Style::DoubleQuoted => return read_double_quoted(&written[..length]).unwrap_or_else(|| value.to_owned()),
        Style::SingleQuoted => &written[1..],
        Style::Plain => written,
        Style::Literal | Style::Folded => {
            let rest = written.trim_start_matches(|c| !LINE_BREAKS.contains(&c));
            rest.strip_prefix("\r\n").or_else(|| rest.strip_prefix(LINE_BREAKS)).unwrap_or(rest)
        }
    };
    // The value and its text have the same words, so the white space between those can be paired.
    let (mut restored, mut value) = (String::with_capacity(value.len()), value);
    while !value.is_empty() {
        let (gap, written_gap) = (take(&mut value, true), take(&mut written, true).replace("\r\n", "\n"));
        let is_block_end = value.is_empty() && matches!(style, Style::Literal | Style::Folded);
        restore_gap(gap, &written_gap, is_block_end, &mut restored);
        restored.push_str(take(&mut value, false));
        take(&mut written, false);
    }
    restored
}

/// Takes the white space, or else the word, that starts the text.
fn take<'a>(text: &mut &'a str, white_space: bool) -> &'a str {
    let taken;
    (taken, *text) = text.split_at(text.find(|c| WHITE_SPACE.contains(&c) != white_space).unwrap_or(text.len()));
    taken
}

fn restore_gap(gap: &str, written: &str, is_block_end: bool, restored: &mut String) {
    let breaks = written.chars().filter(|c| !matches!(c, ' ' | '\t'));
    let mut breaks = breaks.map(|c| if c == '\r' { '\n' } else { c });
    let is_folded = !is_block_end && gap.matches('\n').count() < breaks.clone().count();
    let mut gap = gap;
    if is_folded && let Some(separator) = breaks.next().filter(|c| SEPARATORS.contains(c)) {
        restored.push(separator);
        gap = gap.trim_start_matches(' ');
    }
    restored.extend(gap.chars().map(|c| if c == '\n' { breaks.next().unwrap_or(c) } else { c }));
}

/// Escapes can make or hide white space, so the string is read again, with the separators as text.
fn read_double_quoted(written: &str) -> Option<String> {
    let mut text = String::with_capacity(written.len());
    for line in written.split_inclusive(SEPARATORS) {
        let content = line.trim_end_matches(SEPARATORS);
        text.extend([content.trim_matches([' ', '\t']), &line[content.len()..]]);
    }
    Parser::new_from_str(&text).map_while(Result::ok).find_map(|(event, _)| match event {
        Event::Scalar { value, .. } => Some(value.into_owned()),
        _ => None,
    })
}
