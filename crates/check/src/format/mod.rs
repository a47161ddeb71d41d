//! A report as text for a person, or for a program.

mod concise;
mod fingerprint;
mod github;
mod gitlab;
mod json;
mod sarif;
mod text;

use std::ops::Range;
use std::path::{MAIN_SEPARATOR, Path};

use cmgen_source::{Colour, Diagnostic, Position, Span, display_path};
use cmgen_workspace::{Location, Workspace};

pub use self::github::Annotation;
use super::{Report, Reported};

#[derive(Clone, Copy)]
pub enum Format {
    Text(Colour),
    Concise,
    Json,
    Github,
    Gitlab,
    Sarif,
}

impl Report {
    pub fn render(&self, format: Format, workspace: &Workspace) -> String {
        match format {
            Format::Text(colour) => text::render(self, colour),
            Format::Concise => concise::render(self, workspace),
            Format::Json => json::render(self),
            Format::Github => github::render(self, workspace),
            Format::Gitlab => gitlab::render(self, workspace),
            Format::Sarif => sarif::render(self, workspace),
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

    fn locate(&self, reported: &Reported, workspace: &Workspace) -> Option<Location> {
        workspace.locate(&reported.finding.diagnostic, self.targets_of(reported).next())
    }

    /// For formats that need a place. Only in a target that git ignores as a whole is it no file of the repository.
    fn locate_somewhere(&self, reported: &Reported, workspace: &Workspace) -> Location {
        self.locate(reported, workspace).unwrap_or_else(|| {
            let file = self.file_of(reported);
            let file = file.strip_prefix(workspace.root()).unwrap_or(file);
            Location { file: portable_path(file), positions: positions(reported.finding.diagnostic.span()) }
        })
    }
}

fn positions(span: &Span) -> Range<Position> {
    let start = Position { line: 1, column: 1 };
    span.positions().unwrap_or(start..start)
}

/// A path from the working folder, with forward slashes.
fn portable_path(path: &Path) -> String {
    display_path(path).replace(MAIN_SEPARATOR, "/")
}

/// The message, its real place if it is shown at another, its notes and its cure, for formats that have only a message.
fn message_lines(diagnostic: &Diagnostic, workspace: &Workspace) -> Vec<String> {
    let span = diagnostic.span();
    let is_elsewhere = span.source().is_some() && workspace.location_of(span).is_none();
    let place = is_elsewhere.then(|| format!("note: this is at {span}"));
    let notes = diagnostic.notes().iter().map(|note| format!("note: {note}"));
    let help = diagnostic.help_text().map(|help| format!("help: {help}"));
    [diagnostic.message().to_owned()].into_iter().chain(place).chain(notes).chain(help).collect()
}

fn pretty(value: &impl serde::Serialize) -> String {
    // Maps with string keys cannot fail to be written.
    serde_json::to_string_pretty(value).unwrap_or_default() + "\n"
}
