//! Syntax errors in words, with help where the cause is a common one.

use std::ops::Range;
use std::sync::Arc;

use cmgen_source::{Diagnostic, Source, Span};
use granit_parser::ErrorKind;

use super::MAX_DEPTH;

pub(crate) const TEMPLATE_HELP: &str =
    "`{{ … }}` looks like a template: render it first, or put the whole value in quotes";
const TAB_HELP: &str = "indent with spaces, not tabs";
const ALIGN_HELP: &str = "start the keys of one map, and the dashes of one list, in the same column";

pub(super) const TAB: Problem = Problem { cause: "a tab is not allowed here", help: TAB_HELP };

#[derive(Clone, Copy)]
pub(super) struct Problem {
    pub(super) cause: &'static str,
    pub(super) help: &'static str,
}

impl Problem {
    pub(super) fn at(self, source: &Arc<Source>, at: usize) -> Diagnostic {
        Diagnostic::new(format!("invalid YAML: {}", self.cause)).at(&source.span(at..at)).help(self.help)
    }
}

pub(super) fn too_deep(span: &Span) -> Diagnostic {
    Diagnostic::new(format!("lists and maps are nested deeper than the limit of {MAX_DEPTH} levels")).at(span)
}

pub(super) fn syntax(source: &Arc<Source>, piece: &Range<usize>, error: &ErrorKind, at: usize) -> Diagnostic {
    let text = source.text();
    let at = text.floor_char_boundary(at);
    let span = source.span(at..at);
    if *error == ErrorKind::RecursionLimitExceeded {
        return too_deep(&span);
    }
    if let Some(marker) = conflict_marker(text, piece) {
        return Diagnostic::new("invalid YAML: this file contains an unresolved merge conflict")
            .at(&source.span(marker))
            .help("keep one side, and remove the `<<<<<<<`, `=======` and `>>>>>>>` lines");
    }
    let (cause, help) = explain(error);
    let line_index = source.line_index(at);
    let line = &text[source.line_range(line_index)];
    let above = &text[source.line_range(line_index.saturating_sub(1))];
    let help = if line.trim_start_matches(' ').starts_with('\t') {
        Some(TAB_HELP)
    } else if line.contains("{{") || above.trim_start().starts_with("{{") {
        Some(TEMPLATE_HELP)
    } else {
        help
    };
    let diagnostic = Diagnostic::new(format!("invalid YAML: {cause}")).at(&span);
    crate::blame_pasting(match help {
        Some(help) => diagnostic.help(help),
        None => diagnostic,
    })
}

fn conflict_marker(text: &str, piece: &Range<usize>) -> Option<Range<usize>> {
    let starts_line = |at: &usize| *at == 0 || text[..*at].ends_with('\n');
    let markers = text[piece.clone()].match_indices("<<<<<<< ");
    markers.map(|(at, _)| piece.start + at).find(starts_line).map(|at| at..at + "<<<<<<<".len())
}

/// The cause and the help. Neither quotes the input, which could be a Secret's value.
fn explain(kind: &ErrorKind) -> (String, Option<&'static str>) {
    use ErrorKind::*;
    let (cause, help) = match kind {
        TabNotAllowed | TabInBlockIndentation | TabInIndentation | TabAtBlockScalarStart | TabInPlainScalar => {
            (TAB.cause, TAB.help)
        }
        MappingValueNotAllowed | InvalidColonPlacement => (
            "a `:` is not allowed here",
            "quote a value that contains `: `; if this is a key, align it with the other keys of its map",
        ),
        ExpectedBlockMappingKey => ("expected a key of the map above", ALIGN_HELP),
        ExpectedBlockSequenceEntry => ("expected a `-` of the list above", ALIGN_HELP),
        BlockSequenceEntryNotAllowed => ("a list cannot start here", "move the `-` to a new line, or quote the value"),
        SimpleKeyExpected | InvalidSimpleKey => {
            ("expected `key: value`", "put a colon and a space after the key, or indent a line that continues a value")
        }
        CommentNotSeparated => ("there is no space before this comment", "put a space before the `#`"),
        UnclosedFlowCollection { .. } => {
            ("this bracket is never closed", "close it, or quote a value that starts with it")
        }
        UnknownAnchor => (
            "this alias has no matching anchor above it in the same document",
            "define it with `&name` first, or quote a value that starts with `*`",
        ),
        MissingAnchorOrAliasName => ("an anchor or alias has no name", "quote a value that starts with `*` or `&`"),
        UnclosedQuotedScalar | DocumentIndicatorInQuotedScalar => {
            ("this quoted string is never closed", "add the closing quote")
        }
        InvalidTrailingSingleQuotedScalar | InvalidTrailingDoubleQuotedScalar => {
            ("text follows the closing quote", "quote the whole value; inside it, write `'` as `''` or `\"` as `\\\"`")
        }
        UnknownQuotedScalarEscape | InvalidQuotedScalarHexEscape => {
            ("unknown escape in a double-quoted string", "write a backslash as `\\\\`, or use single quotes")
        }
        UnexpectedCharacter { character } if character.is_ascii_graphic() => {
            ("a value cannot start with this character", "put the value in quotes")
        }
        UnexpectedCharacter { .. } => {
            ("a control character is not allowed here", "remove it, or write it as an escape in double quotes")
        }
        other => return (other.to_string(), None),
    };
    (cause.to_owned(), Some(help))
}
