//! What comes along when YAML is pasted from a web page or a chat, and then fails in a way that hides the cause.

use cmgen_source::{Diagnostic, Span};

const NO_BREAK_SPACES: [char; 2] = ['\u{a0}', '\u{202f}'];

/// A reader stumbles this many lines after the cause at most, blank lines and comments included.
const NEAR_LINES: usize = 3;

/// Names a no-break space near an error of reading, or a Markdown fence in its file, as the cause.
///
/// The error stays as a note, since a value near it may hold a no-break space on purpose.
pub fn blame_pasting(error: Diagnostic) -> Diagnostic {
    match markdown_fence(error.span()).or_else(|| no_break_space(error.span())) {
        Some(cause) => cause.note(format!("reading failed at {}: {}", error.span(), error.message())),
        None => error,
    }
}

fn markdown_fence(span: &Span) -> Option<Diagnostic> {
    let source = span.source()?;
    let text = source.text();
    // At the margin a fence cannot be part of a block of text.
    let at = if text.starts_with("```") { 0 } else { text.find("\n```")? + 1 };
    Some(
        Diagnostic::new("invalid YAML: this line is a Markdown code fence")
            .at(&source.span(at..at + "```".len()))
            .help("remove the lines with three backticks before and after the YAML"),
    )
}

fn no_break_space(span: &Span) -> Option<Diagnostic> {
    let source = span.source()?;
    let first = source.line_index(span.range().start).saturating_sub(NEAR_LINES);
    (first..=source.line_index(span.range().end)).find_map(|index| {
        let range = source.line_range(index);
        let line = &source.text()[range.clone()];
        let (before, rest) = line.split_at(line.find(NO_BREAK_SPACES)?);
        let key = before.trim_start_matches([' ', '-']);
        let follows_key = key.strip_suffix(':').is_some_and(|key| !key.contains([' ', '#']));
        let at = range.start + before.len();
        (key.is_empty() || follows_key).then(|| {
            let position = if follows_key { "follows this key's colon" } else { "is in this line's indentation" };
            Diagnostic::new(format!("invalid YAML: a no-break space {position}"))
                .at(&source.span(at..at + rest.ceil_char_boundary(1)))
                .note("it looks like a space, but YAML reads it as text; it often comes from copying and pasting")
                .help("delete it, and type an ordinary space")
        })
    })
}
