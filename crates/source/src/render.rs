//! A diagnostic as text for a person, with its source lines.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Origin, Renderer, Snippet};

use crate::{Diagnostic, Span, display_path, printable, redact, terminal};

/// How much of a long line is kept on each side of the place.
const CONTEXT_BYTES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    Hint,
    Warning,
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Off,
    On,
}

impl Diagnostic {
    /// Renders the diagnostic, without a final newline. `id` is shown beside the level.
    pub fn render(&self, level: Level, id: Option<&str>, colour: Colour) -> String {
        use annotate_snippets::Level as Heading;
        let heading = match level {
            Level::Hint => Heading::INFO.with_name("hint"),
            Level::Warning => Heading::WARNING,
            Level::Error => Heading::ERROR,
        };
        let mut title = heading.primary_title(printable(self.message()));
        if let Some(id) = id {
            title = title.id(id);
        }
        let mut group = quote(Group::with_title(title), self.span(), AnnotationKind::Primary, None);
        for label in self.labels() {
            group = quote(group, &label.span, AnnotationKind::Context, Some(&label.text));
        }
        let chain = self.chain().iter().map(|entry| format!("included from {entry}"));
        for note in self.notes().iter().cloned().chain(chain) {
            group = group.element(Heading::NOTE.message(printable(&note).into_owned()));
        }
        if let Some(help) = self.help_text() {
            group = group.element(Heading::HELP.message(printable(help)));
        }
        let renderer = if colour == Colour::On { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group])
    }
}

/// Adds the first line of `span`, or just its position where nothing of the line may be shown.
fn quote<'a>(group: Group<'a>, span: &Span, kind: AnnotationKind, label: Option<&str>) -> Group<'a> {
    let is_secret = span.source().is_some_and(|source| source.is_secret());
    let span = span.in_file();
    let (Some(source), Some(positions)) = (span.source(), span.positions()) else { return group };
    let path = printable(&display_path(source.path())).into_owned();
    let label = label.map(|label| printable(label).into_owned());
    let line_index = positions.start.line - 1;
    let line = source.line_range(line_index);
    let text = &source.text()[line.clone()];
    let shown = if is_secret { 0 } else { redact::quotable_length(source, line_index) };
    let shown = crate::credentials::find(text).first().map_or(shown, |credential| shown.min(credential.start));
    let marked = span.range().start - line.start..span.range().end.min(line.end).saturating_sub(line.start);

    if marked.start > CONTEXT_BYTES || (shown < text.len() && (marked.start > shown || shown == 0)) {
        let origin = Origin::path(path).line(positions.start.line).char_column(positions.start.column);
        let note = label.map(|label| annotate_snippets::Level::NOTE.no_name().message(label));
        return group.element(origin).elements(note);
    }
    let (text, marked) = excerpt(text, shown, marked);
    let snippet: Snippet<'a, Annotation<'a>> = Snippet::source(text).path(path).line_start(positions.start.line);
    group.element(snippet.annotation(kind.span(marked).label(label)))
}

/// The first `shown` bytes of a line, made printable, and where the marked bytes are in it.
fn excerpt(line: &str, shown: usize, marked: Range<usize>) -> (String, Range<usize>) {
    let end = line.floor_char_boundary(shown.min(2 * CONTEXT_BYTES));
    let clean = |text: &str| text.replace(terminal::is_unsafe, "\u{fffd}");
    let offset = |at: usize| clean(&line[..line.floor_char_boundary(at.min(end))]).len();
    let mut text = clean(&line[..end]);
    if shown < line.len() {
        text.push_str("<redacted>");
    } else if end < line.len() {
        text.push('…');
    }
    let marked_end = if marked.end > end { text.len() } else { offset(marked.end.max(marked.start)) };
    (text, offset(marked.start)..marked_end)
}
