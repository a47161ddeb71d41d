//! Places in the repository's own files. A CI system can show a message nowhere else.

use std::ops::Range;
use std::path::{MAIN_SEPARATOR, Path};

use cmgen_kustomize::config::FILE_NAMES;
use cmgen_source::{Diagnostic, Position, Span};

use crate::git::enclosing_root;
use crate::target::Target;
use crate::workspace::Workspace;

pub struct Location {
    /// The path from the repository's root, with forward slashes.
    pub file: String,
    pub positions: Range<Position>,
}

impl Workspace {
    /// `None` in a remote base, a program's output, a submodule or a file that git ignores.
    pub fn location_of(&self, span: &Span) -> Option<Location> {
        self.location_in(span.path()?, span.positions()?)
    }

    /// Where to show a diagnostic: at its own place, or else at the nearest entry, app or kustomization that leads there.
    pub fn locate(&self, diagnostic: &Diagnostic, target: Option<&Target>) -> Option<Location> {
        let related = diagnostic.labels().iter().map(|label| &label.span);
        let mut spans = [diagnostic.span()].into_iter().chain(diagnostic.chain()).chain(related);
        spans.find_map(|span| self.location_of(span)).or_else(|| self.location_of_target(target?))
    }

    fn location_of_target(&self, target: &Target) -> Option<Location> {
        let start = Position { line: 1, column: 1 };
        let kustomization =
            || FILE_NAMES.iter().find_map(|name| self.location_in(&target.folder.join(name), start..start));
        target.app().and_then(|app| self.location_of(app.span())).or_else(kustomization)
    }

    fn location_in(&self, file: &Path, positions: Range<Position>) -> Option<Location> {
        let relative = file.strip_prefix(self.root()).ok()?;
        let is_own = self.graph().has(file) && enclosing_root(file) == enclosing_root(self.root());
        is_own.then(|| Location { file: relative.to_string_lossy().replace(MAIN_SEPARATOR, "/"), positions })
    }
}
