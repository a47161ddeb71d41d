//! What a command asks for.

use std::path::PathBuf;

/// The kinds of target that a command works on.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Wanted {
    #[default]
    Overlays,
    /// Every app, also one that cannot be built from this repository.
    AllApps,
    BuildableApps,
    /// The apps that can be built, and the overlays that none of them builds.
    AsDeployed,
}

/// Paths are as they were typed.
#[derive(Clone, Default)]
pub struct Query {
    pub wanted: Wanted,
    /// Without any, the working folder; or the whole repository, if changes are asked for.
    pub folders: Vec<PathBuf>,
    /// Whether a folder with a kustomization is chosen even if it is no overlay.
    pub takes_folders_as_overlays: bool,
    /// The targets that these affect, anywhere in the repository, are added.
    pub files: Vec<PathBuf>,
    /// Narrows the choice to the targets that these files affect.
    pub changed: Vec<PathBuf>,
    /// Narrows the choice to the targets that the next commit affects.
    pub staged: bool,
    /// Narrows the choice to the targets that were affected since the merge base of this ref and `HEAD`.
    pub since: Option<String>,
    /// Globs for the overlays to leave out.
    pub exclude: Vec<String>,
    pub include_bases: bool,
    pub snapshot_dir: Option<PathBuf>,
    /// Whether the command will change files, and so needs the working tree even under `staged`.
    pub writes: bool,
    /// Under `staged`, whether a build is to miss the untracked files as the commit will.
    pub hides_untracked: bool,
}

impl Query {
    /// A folder means the overlays in and below it; a file, those that it affects.
    pub fn of_paths(paths: &[PathBuf]) -> Self {
        let (folders, files) = paths.iter().cloned().partition(|path| path.is_dir());
        Self { folders, files, takes_folders_as_overlays: true, ..Self::default() }
    }

    /// Whether it asks about changes, so that finding no target is a normal answer.
    pub fn is_about_changes(&self) -> bool {
        self.staged || self.since.is_some() || !self.files.is_empty() || !self.changed.is_empty()
    }

    /// Whether it asks about nothing but the next commit.
    pub(crate) fn is_only_about_index(&self) -> bool {
        self.staged && self.since.is_none() && self.files.is_empty() && self.changed.is_empty() && !self.writes
    }
}
