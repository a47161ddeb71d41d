//! Spells a scalar so that readers of YAML 1.1, YAML 1.2 and, with double quotes, JSON get it back.

use std::fmt::Write;

use super::compare::{is_ambiguous, type_of};
use crate::{Node, Style, Tag, is_yaml11_non_string, own_tag};

/// Writes one line, in the preferred style if that can hold the text.
pub(super) fn inline(node: &Node, preferred: Style, in_flow: bool) -> String {
    let text = node.text();
    let tag = match type_of(node) {
        Some(Tag::Null) if text.is_empty() => return "null".into(),
        Some(Tag::Str) if is_ambiguous(node) => return text.into(),
        Some(tag) if tag != Tag::Str && Tag::of(text) == tag => return text.into(),
        Some(Tag::Int) => "!!int ",
        Some(Tag::Float) => "!!float ",
        Some(Tag::Bool) => "!!bool ",
        Some(Tag::Null) => "!!null ",
        Some(Tag::Timestamp) => "!!timestamp ",
        Some(Tag::Binary) => "!!binary ",
        Some(Tag::Str | Tag::Untagged) | None => "",
    };
    match preferred {
        Style::SingleQuoted if text.chars().all(is_visible) => format!("{tag}'{}'", text.replace('\'', "''")),
        Style::Plain | Style::Literal | Style::Folded if can_be_plain(text, in_flow) => format!("{tag}{text}"),
        _ => format!("{tag}{}", double_quoted(text)),
    }
}

/// A scalar's spelling, after the tag of a program's own that it was written with.
pub(super) fn tagged(node: &Node, spelling: &str) -> String {
    own_tag(node).map_or_else(|| spelling.into(), |tag| format!("{tag} {spelling}"))
}

/// The header of a `|` scalar, for a string of several lines that needs no indicator but `-`.
pub(super) fn literal_header(node: &Node) -> Option<&'static str> {
    let text = node.text();
    let fits = type_of(node) == Some(Tag::Str)
        && text.contains('\n')
        && !text.starts_with([' ', '\t', '\n'])
        && !text.ends_with("\n\n")
        && text.split('\n').all(|line| !line.ends_with([' ', '\t']))
        && text.chars().all(|c| is_visible(c) || matches!(c, '\n' | '\t'));
    fits.then_some(if text.ends_with('\n') { "|" } else { "|-" })
}

fn can_be_plain(text: &str, in_flow: bool) -> bool {
    let starts_safely = match text.as_bytes() {
        [] | [b'-'] | [b'-', b' ', ..] | [b'-', b'-', b'-', ..] | [b'.', b'.', b'.', ..] => false,
        [first, ..] => !b" ?:,[]{}#&*!|>'\"%@`".contains(first),
    };
    let ends_early = text.ends_with([' ', ':'])
        || text.contains(": ")
        || text.contains(" #")
        || (in_flow && text.contains([',', '[', ']', '{', '}', ':', '?']));
    let is_other_type = matches!(text, "<<" | "=")
        || Tag::of(text) != Tag::Str
        || is_yaml11_non_string(text)
        || looks_like_a_time(text);
    starts_safely && text.chars().all(is_visible) && !ends_early && !is_other_type
}

/// kustomize reads `12:30` as a string, but YAML 1.1 makes it a number in base 60.
fn looks_like_a_time(text: &str) -> bool {
    text.contains(':') && text.bytes().all(|byte| byte.is_ascii_digit() || b":._+-TZ ".contains(&byte))
}

fn is_visible(c: char) -> bool {
    !c.is_control() && !matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Uses only the escapes that YAML and JSON share.
fn double_quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            '\n' => quoted.push_str("\\n"),
            '\r' => quoted.push_str("\\r"),
            '\t' => quoted.push_str("\\t"),
            _ if is_visible(c) => quoted.push(c),
            _ => _ = write!(quoted, "\\u{:04x}", u32::from(c)),
        }
    }
    quoted + "\""
}
