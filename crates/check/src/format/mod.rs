//! A report as text for a person, or for a program.

mod github;
mod json;
mod sarif;
mod text;

use std::ops::Range;
use std::path::Path;

use cmgen_source::{Colour, Diagnostic, Position, Span, display_path};

use super::{Report, Reported};

#[derive(Clone, Copy)]
pub enum Format<'a> {
    Text(Colour),
    Json,
    /// Paths are relative to the repository's root, which is given.
    Github(&'a Path),
    /// Paths are relative to the repository's root here too.
    Sarif(&'a Path),
}

impl Report {
    pub fn render(&self, format: Format<'_>) -> String {
        match format {
            Format::Text(colour) => text::render(self, colour),
            Format::Json => json::render(self),
            Format::Github(root) => github::render(self, root),
            Format::Sarif(root) => sarif::render(self, root),
        }
    }

    /// `2 errors and 1 warning in 3 overlays`.
    pub fn summary(&self) -> String {
        text::summary(self)
    }

    /// The file of a finding. One that has none is put at its overlay.
    fn file_of<'a>(&'a self, reported: &'a Reported) -> &'a Path {
        let overlay = || self.targets_of(reported).next().map(|target| &*target.folder);
        reported.finding.diagnostic.span().path().or_else(overlay).unwrap_or(Path::new("."))
    }
}

fn positions(span: &Span) -> Range<Position> {
    let start = Position { line: 1, column: 1 };
    span.positions().unwrap_or(start..start)
}

/// A path with forward slashes: from `root` if it is below that, else from the working folder.
fn portable_path(path: &Path, root: Option<&Path>) -> String {
    let below = root.and_then(|root| path.strip_prefix(root).ok()).filter(|rest| !rest.as_os_str().is_empty());
    below.map_or_else(|| display_path(path), Path::to_string_lossy).replace(std::path::MAIN_SEPARATOR, "/")
}

/// The message with its notes and cure, one to a line, for formats that have only a message.
fn full_message(diagnostic: &Diagnostic) -> String {
    let notes = diagnostic.notes().iter().map(|note| format!("\nnote: {note}"));
    let help = diagnostic.help_text().map(|help| format!("\nhelp: {help}"));
    [diagnostic.message().to_owned()].into_iter().chain(notes).chain(help).collect()
}

fn pretty(value: &impl serde::Serialize) -> String {
    // Maps with string keys cannot fail to be written.
    serde_json::to_string_pretty(value).unwrap_or_default() + "\n"
}
