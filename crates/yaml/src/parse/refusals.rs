//! Valid YAML 1.2 that go-yaml refuses, so that kustomize and kubectl could not read it.

use std::ops::Range;

use super::errors::{Problem, TAB};
use super::gaps;

/// Checks the start of a document, and returns where the problem is.
pub(super) fn opening(text: &str) -> Option<(usize, Problem)> {
    if let Some(tab) = text.bytes().take_while(u8::is_ascii_whitespace).position(|byte| byte == b'\t') {
        return Some((tab, TAB));
    }
    let at = gaps::skip(text, 0);
    let rest = text[at..].strip_prefix("...").filter(|_| !text[..at].ends_with(' '))?;
    let is_marker = rest.bytes().next().is_none_or(|byte| byte.is_ascii_whitespace());
    is_marker.then_some((at, Problem { cause: "`...` ends a document that has not begun", help: "remove it" }))
}

/// Checks a plain scalar inside brackets.
pub(super) fn in_brackets(text: &str) -> Option<Problem> {
    (text.starts_with(':') || text.contains('?')).then_some(Problem {
        cause: "inside brackets, an unquoted value cannot contain `?` or start with `:`",
        help: "put the value in quotes",
    })
}

/// Checks a double-quoted scalar as it was written.
pub(super) fn escapes(written: &str) -> Option<Problem> {
    let mut rest = written.as_bytes();
    while let Some(backslash) = memchr::memchr(b'\\', rest) {
        match rest[backslash + 1..] {
            [b'/', ..] => return Some(Problem { cause: "`\\/` is not an escape here", help: "write `/` alone" }),
            [b'u', b'd' | b'D', b'8' | b'9' | b'a'..=b'f' | b'A'..=b'F', ..] => {
                return Some(Problem {
                    cause: "a surrogate pair is not an escape here",
                    help: "write the character itself, or `\\U` and its eight digits",
                });
            }
            _ => rest = rest.get(backslash + 2..)?,
        }
    }
    None
}

/// Checks the text before a key that has no `?`, and the text from that key to its colon.
pub(super) fn implicit_key(gap: &str, key: &str) -> Option<Problem> {
    if gap.contains(['?', '&', '!']) {
        None
    } else if key.trim_ascii().is_empty() {
        Some(Problem {
            cause: "this `:` has no key",
            help: "write a key before it, or quote a value that starts with it",
        })
    } else {
        key.contains('\n')
            .then_some(Problem { cause: "a key and its `:` must be on the same line", help: "join the lines" })
    }
}

pub(super) const ANCHOR_NAME: Problem =
    Problem { cause: "an anchor's name may contain only ASCII letters, digits, `-` and `_`", help: "rename it" };

/// Checks the gap before a scalar outside brackets, and returns where the tab is.
pub(super) fn tab_in_gap(text: &str, gap: Range<usize>) -> Option<usize> {
    let written = text.get(gap.clone())?;
    let on_own_line = written.find("\n\t").filter(|_| !written.contains('#')).map(|at| gap.start + at + 1);
    let before_scalar = || {
        let rest = text[..gap.end].trim_end_matches([' ', '\t', '-']);
        let indentation = (rest.is_empty() || rest.ends_with('\n')).then(|| &text[rest.len()..gap.end])?;
        indentation.find('\t').filter(|_| !indentation.starts_with("---")).map(|at| rest.len() + at)
    };
    on_own_line.or_else(before_scalar)
}
