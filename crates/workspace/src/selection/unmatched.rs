//! Arguments and settings that choose nothing. Passing over them would look like success.

use std::path::{Path, PathBuf};

use cmgen_source::words::listed;
use cmgen_source::{Diagnostic, Result};

use crate::settings::{self, Globs};
use crate::workspace::Workspace;

/// Warns of the files that nothing reads, and refuses one that does not exist either. A missing file that a
/// kustomization names has been deleted.
pub(super) fn files(workspace: &Workspace, typed: &[PathBuf], files: &[PathBuf]) -> Result<Vec<Diagnostic>> {
    let is_read = |file: &Path| {
        workspace.snapshot_store().target_of(workspace.root(), file).is_some()
            || file == workspace.root().join(settings::FILE_NAME)
            || workspace.is_read(file)
    };
    let mut names = Vec::new();
    for (typed, file) in typed.iter().zip(files).filter(|(_, file)| !is_read(file)) {
        if workspace.tree().file_type(file).is_err() {
            return Err(Diagnostic::new(format!(
                "`{}` does not exist, and no kustomization refers to it",
                typed.display()
            )));
        }
        names.push(format!("`{}`", typed.display()));
    }
    let warning = || {
        Diagnostic::new(format!("no kustomization reads {}", listed(&names)))
            .help("a file is checked only as a part of an overlay")
    };
    Ok(Vec::from_iter((!names.is_empty()).then(warning)))
}

/// Warns of each glob in the settings that matches nothing in the repository.
pub(super) fn globs(workspace: &Workspace) -> Vec<Diagnostic> {
    let settings = workspace.settings();
    let any_folder = |test: &dyn Fn(&Path) -> bool| workspace.graph().kustomizations().any(|it| test(&it.folder));
    let any_file = |glob: &Globs| workspace.graph().files().any(|file| glob.covers(file));

    let overlays = settings.overlays.each().filter(|(_, glob)| !any_folder(&|folder| glob.names(folder)));
    let overlays = overlays.map(|(at, _)| (at, "`overlays` matches no directory that has a kustomization"));
    let excluded = settings.exclude.each().filter(|(_, glob)| !any_folder(&|folder| glob.covers_overlay(folder)));
    let excluded = excluded.map(|(at, _)| (at, "`exclude` matches no directory that has a kustomization"));
    let paths = settings.override_paths().flat_map(Globs::each).filter(|(_, glob)| !any_file(glob));
    let paths = paths.map(|(at, _)| (at, "`paths` matches no file"));

    let warning = |(at, problem)| {
        Diagnostic::new(format!("this glob under {problem}")).at(at).help(
            "correct or remove it; it has the syntax of a `.gitignore` pattern, relative to the repository's root",
        )
    };
    overlays.chain(excluded).chain(paths).map(warning).collect()
}
