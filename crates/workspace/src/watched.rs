//! Remembers what a build has seen of the disk, so that `sync --watch` can tell when to build again.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};
use std::{fs, io, path, thread};

use cmgen_kustomize::{Build, Disk, EntryKind, FileSystem};
use cmgen_source::Result;

use crate::settings;
use crate::target::BuildFlags;
use crate::tree::{FileType, Tree};
use crate::workspace::Workspace;

/// An editor or a checkout is taken to have finished when it has changed nothing for this long.
const QUIET_PERIOD: Duration = Duration::from_millis(300);

/// The working tree, which notes the state of each path just before a build uses it.
#[derive(Default)]
pub struct WatchedFiles(Mutex<HashMap<(PathBuf, Aspect), State>>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Aspect {
    Existence,
    Content,
    Names,
}

#[derive(PartialEq)]
enum State {
    Missing,
    /// This is where the path leads, so it changes when a link does.
    Found(PathBuf),
    Content(u64, Option<SystemTime>),
    Names(Vec<String>),
}

impl Aspect {
    fn state_of(self, path: &Path) -> State {
        let state = match self {
            Self::Existence => dunce::canonicalize(path).map(State::Found),
            Self::Content => fs::metadata(path).map(|file| State::Content(file.len(), file.modified().ok())),
            Self::Names => Disk.list(path).map(State::Names),
        };
        state.unwrap_or(State::Missing)
    }
}

impl WatchedFiles {
    /// Builds the overlay at a path as it was typed. A build that fails has files too: one of them must be fixed.
    pub fn build(typed: &Path, flags: &BuildFlags) -> (Arc<Self>, Result<Build>) {
        let files = Self::starting_at(typed);
        let build = |(workspace, target): (Workspace, _)| workspace.with_tree(files.clone()).build(&target);
        let build = Workspace::around(typed, flags).and_then(build);
        (files, build)
    }

    /// Builds an app. The search for apps is watched too, because a parent can change the app or its variables.
    pub fn build_app(id: &str, flags: &BuildFlags) -> (Arc<Self>, Result<Build>) {
        let files = Self::starting_at(Path::new("."));
        let workspace = Workspace::here(flags).map(|workspace| workspace.with_tree(files.clone()));
        (files, workspace.and_then(|workspace| workspace.build(&workspace.app_named(id)?)))
    }

    /// Notes a directory, and each settings file that could apply to it.
    fn starting_at(directory: &Path) -> Arc<Self> {
        let files = Self::default();
        files.note(directory, Aspect::Existence);
        for ancestor in path::absolute(directory).unwrap_or_default().ancestors() {
            files.note(&ancestor.join(settings::FILE_NAME), Aspect::Content);
        }
        Arc::new(files)
    }

    pub fn have_changed(&self) -> bool {
        self.states().iter().any(|((path, aspect), state)| aspect.state_of(path) != *state)
    }

    /// Waits until the files have stopped changing, since half of a checkout can be a valid build.
    pub fn wait_until_quiet(&self) {
        while self.have_changed() {
            for ((path, aspect), state) in self.states().iter_mut() {
                *state = aspect.state_of(path);
            }
            thread::sleep(QUIET_PERIOD);
        }
    }

    fn note(&self, path: &Path, aspect: Aspect) {
        let state = aspect.state_of(path);
        self.states().entry((path.to_owned(), aspect)).or_insert(state);
    }

    fn states(&self) -> MutexGuard<'_, HashMap<(PathBuf, Aspect), State>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl FileSystem for WatchedFiles {
    fn resolve(&self, path: &Path, known: &Path) -> io::Result<(PathBuf, EntryKind)> {
        self.note(path, Aspect::Existence);
        Disk.resolve(path, known)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.note(path, Aspect::Content);
        Disk.read(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        self.note(folder, Aspect::Names);
        Disk.list(folder)
    }

    fn is_disk(&self) -> bool {
        true
    }
}

impl Tree for WatchedFiles {
    fn file_type(&self, path: &Path) -> io::Result<FileType> {
        self.note(path, Aspect::Existence);
        Disk.file_type(path)
    }

    fn link_target(&self, link: &Path) -> io::Result<PathBuf> {
        self.note(link, Aspect::Existence);
        Disk.link_target(link)
    }

    fn read_at_most(&self, file: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        self.note(file, Aspect::Content);
        Disk.read_at_most(file, max_bytes)
    }

    fn children(&self, folder: &Path) -> io::Result<Vec<(OsString, FileType)>> {
        self.note(folder, Aspect::Names);
        Disk.children(folder)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_the_build_read_or_missed_counts() {
        let folder = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
        let build = || WatchedFiles::build(folder.path(), &BuildFlags::default());
        write("kustomization.yaml", "configMapGenerator: [{name: app, envs: [app.env]}]");

        let (files, failed) = build();
        assert!(failed.is_err() && !files.have_changed());
        write("app.env", "A=1");
        assert!(files.have_changed());

        let (files, built) = build();
        write("notes.txt", "unread");
        assert!(built.is_ok() && !files.have_changed());
        write("app.env", "A=22");
        assert!(files.have_changed());
    }
}
