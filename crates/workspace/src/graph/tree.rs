//! One walk over a folder. What it saw answers most later questions about paths without a system call.

use std::ffi::OsString;
use std::fs::{self, FileType};
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use cmgen_kustomize::clean_path;
use cmgen_kustomize::config::FILE_NAMES;
use foldhash::HashMap;
use ignore::{WalkBuilder, WalkState};

use super::references::References;
use crate::{ignored, snapshot_store};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

#[derive(Default)]
pub(super) struct Tree {
    seen: HashMap<OsString, FileType>,
    links: Vec<PathBuf>,
    pub snapshots: Vec<PathBuf>,
}

/// A path with its links followed.
pub(super) struct Resolved {
    pub path: PathBuf,
    /// `None` if it is missing.
    pub file_type: Option<FileType>,
    /// The links on the way.
    pub links: Vec<PathBuf>,
}

impl Tree {
    /// Walks what git does not ignore, on all cores, and reads each kustomization on the way.
    pub(super) fn walk(root: &Path) -> (Self, Vec<(PathBuf, References)>) {
        let (sender, receiver) = mpsc::channel();
        ignored::walker(root).build_parallel().run(|| {
            Box::new(|entry| {
                let Some((file_type, entry)) = entry.ok().and_then(|entry| Some((entry.file_type()?, entry))) else {
                    return WalkState::Continue;
                };
                let is_kustomization = FILE_NAMES.iter().any(|name| entry.file_name() == *name) && !file_type.is_dir();
                let references = is_kustomization.then(|| read_kustomization(entry.path(), file_type));
                sender.send((entry.into_path(), file_type, references)).ok();
                WalkState::Continue
            })
        });
        drop(sender);

        let (mut tree, mut kustomizations) = (Self::default(), Vec::new());
        for (path, file_type, references) in receiver {
            if file_type.is_symlink() {
                tree.links.push(path.clone());
            }
            if path.ends_with(snapshot_store::FILE_NAME) {
                tree.snapshots.push(path.clone());
            }
            kustomizations.extend(references.map(|references| (path.clone(), references)));
            tree.seen.insert(path.into_os_string(), file_type);
        }
        tree.snapshots.sort_unstable();
        kustomizations.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
        (tree, kustomizations)
    }

    /// Follows the links in `entry` as a build in `folder` does, as far as the path exists.
    pub(super) fn resolve(&self, folder: &Path, entry: &str) -> Resolved {
        let (mut path, mut links) = (clean_path(&folder.join(entry)), Vec::new());
        while let Some((link, target)) = self.first_link(&path, folder).filter(|_| links.len() < MAX_LINKS) {
            let rest = path.strip_prefix(&link).unwrap_or(Path::new(""));
            path = clean_path(&link.with_file_name("").join(target).join(rest));
            links.push(link);
        }
        Resolved { file_type: self.file_type(&path), path, links }
    }

    /// The outermost link in `path`, and what it holds. `known` has none.
    fn first_link(&self, path: &Path, known: &Path) -> Option<(PathBuf, PathBuf)> {
        let is_plain = |path: &Path| self.seen.get(path.as_os_str()).is_some_and(|found| !found.is_symlink());
        let unknown: Vec<_> = path.ancestors().take_while(|part| !is_plain(part) && !known.starts_with(part)).collect();
        unknown.into_iter().rev().find_map(|part| Some((part.to_owned(), fs::read_link(part).ok()?)))
    }

    fn file_type(&self, path: &Path) -> Option<FileType> {
        self.seen.get(path.as_os_str()).copied().or_else(|| Some(fs::symlink_metadata(path).ok()?.file_type()))
    }

    pub(super) fn links_below(&self, folder: &Path) -> Vec<PathBuf> {
        if self.seen.contains_key(folder.as_os_str()) {
            return self.links.iter().filter(|link| link.starts_with(folder)).cloned().collect();
        }
        let entries = WalkBuilder::new(folder).standard_filters(false).build().flatten();
        entries.filter(ignore::DirEntry::path_is_symlink).map(ignore::DirEntry::into_path).collect()
    }

    /// The kustomization in a folder that the walk left out.
    pub(super) fn kustomization_in(&self, folder: &Path) -> Option<(PathBuf, References)> {
        FILE_NAMES.iter().map(|name| folder.join(name)).find_map(|file| {
            let references = read_kustomization(&file, self.file_type(&file).filter(|found| !found.is_dir())?);
            Some((file, references))
        })
    }
}

/// A FIFO would be waited on. The build refuses it by name.
fn read_kustomization(file: &Path, file_type: FileType) -> References {
    if file_type.is_file() || file.is_file() { References::of_kustomization(file) } else { References::default() }
}
