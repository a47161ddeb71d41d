//! INI has no specification. This reads what Python's configparser, PHP, Grafana and MySQL have in common, and
//! keeps each value as it is written, quotes included.

use std::ops::Range;
use std::sync::Arc;

use cmgen_source::{Result, Source};
use cmgen_yaml::Node;

use super::section::{Assignment, Section};
use crate::syntax::Syntax;

const LONG_QUOTE: &str = r#"""""#;

/// The first section has no name.
pub(crate) fn read(source: &Arc<Source>) -> Result<Vec<Section>> {
    let (text, syntax) = (source.text(), Syntax { format: "INI", source });
    let mut sections = vec![Section::default()];
    let mut at = 0;
    while let Some(line) = next_line(text, at) {
        let (written, last) = (&text[line.content.clone()], sections.len() - 1);
        at = line.content.end;
        if written.starts_with('[') {
            let code = &written[..code_length(written)];
            let Some(close) = code.rfind(']').or_else(|| written.rfind(']')) else {
                return Err(syntax.error(at, "this section header has no closing `]`").help("add the bracket"));
            };
            let name = trimmed(text, line.content.start + 1..line.content.start + close);
            sections.push(Section { name: Some(string(source, name)), assignments: Vec::new() });
        } else if written.starts_with('=') {
            return Err(syntax
                .error(line.content.start, "this `=` has no key")
                .help("write `key = value` on one line"));
        } else {
            let assignment = assignment(&line, syntax)?;
            at = assignment.end;
            sections[last].assignments.push(assignment);
        }
    }
    Ok(sections)
}

struct Line {
    indentation: usize,
    /// Without the white space around it.
    content: Range<usize>,
}

/// The first line from `at` on that is neither blank nor a comment.
fn next_line(text: &str, mut at: usize) -> Option<Line> {
    for line in text[at..].split_inclusive('\n') {
        let content = trimmed(text, at..at + line.len());
        if !content.is_empty() && !text[content.clone()].starts_with(['#', ';']) {
            return Some(Line { indentation: content.start - at, content });
        }
        at += line.len();
    }
    None
}

fn assignment(line: &Line, syntax: Syntax<'_>) -> Result<Assignment> {
    let (source, text) = (syntax.source, syntax.source.text());
    let Range { start, end: mut line_end } = line.content;
    let written = &text[start..line_end];
    let code = &written[..code_length(written)];
    // A colon before the `=` is part of the key, unless a space follows it.
    let colon = code.find(": ").or_else(|| code.find(':').filter(|_| !code.contains('=')));
    let sign = code.find('=').into_iter().chain(colon).min().filter(|&sign| sign > 0);
    let key = string(source, trimmed(text, start..start + sign.unwrap_or(code.len())));
    let Some(sign) = sign else {
        let value = string(source, start + code.len()..start + code.len());
        return Ok(Assignment { has_sign: false, copied_end: line_end, end: line_end, ..Assignment::new(key, value) });
    };
    let mut value = trimmed(text, start + sign + 1..start + code.len());
    let mut doubtful_line = None;
    if text[value.start..].starts_with(LONG_QUOTE) {
        let inside = value.start + LONG_QUOTE.len();
        let unclosed = || syntax.error(value.start, "this quote is never closed").help("close it after the value");
        value.end = inside + text[inside..].find(LONG_QUOTE).ok_or_else(unclosed)? + LONG_QUOTE.len();
        line_end = value.end + text[value.end..].lines().next().unwrap_or_default().trim_end().len();
    }
    let starts_below = value.is_empty();
    while let Some(next) = next_line(text, line_end).filter(|next| next.indentation > line.indentation) {
        let written = &text[next.content.clone()];
        if written.starts_with('[') && written.ends_with(']') {
            break;
        }
        doubtful_line = doubtful_line.or((!starts_below && written.contains('=')).then_some(next.content.start));
        (value.end, line_end) = (next.content.start + code_length(written), next.content.end);
    }
    Ok(Assignment { copied_end: line_end, end: line_end, doubtful_line, ..Assignment::new(key, string(source, value)) })
}

/// The length of a line without its comment, which starts at a `;` or `#` after a space and outside quotes.
fn code_length(line: &str) -> usize {
    let (mut quote, mut previous) = (None, b'[');
    for (at, byte) in line.bytes().enumerate() {
        // A colour such as `#fff` is a value.
        let starts_value = || line[..at].trim_end().ends_with(['=', ':']) && !line[at + 1..].starts_with(' ');
        match byte {
            b'"' | b'\'' if quote == Some(byte) && previous != b'\\' => quote = None,
            b'"' | b'\'' if quote.is_none() && !previous.is_ascii_alphanumeric() => quote = Some(byte),
            b'#' | b';' if quote.is_none() && previous.is_ascii_whitespace() && !starts_value() => {
                return line[..at].trim_end().len();
            }
            _ => {}
        }
        previous = byte;
    }
    line.len()
}

fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let end = range.start + text[range.clone()].trim_ascii_end().len();
    end - text[range.start..end].trim_ascii_start().len()..end
}

fn string(source: &Arc<Source>, range: Range<usize>) -> Node {
    let lines: Vec<&str> = source.text()[range.clone()].lines().map(str::trim_ascii).collect();
    Node::string(lines.join("\n"), &source.span(range))
}
