//! A git commit as a file system: what a checkout of it in the working tree would hold, without making one.
//!
//! Files that git ignores, and whatever lies outside the repository, come from the disk.

mod blobs;
mod checkout;

use std::io;
use std::path::{Component, Path, PathBuf};

use cmgen_kustomize::{EntryKind, FileSystem};
use cmgen_source::{Diagnostic, Result};

use crate::git::Repository;
use checkout::{Checkout, Found};

/// As many links as Linux follows in one path.
const MAX_LINKS: usize = 40;

pub struct Revision(Checkout);

impl Revision {
    /// `commit` is a full id.
    pub fn open(repository: &Repository, commit: &str) -> Result<Self> {
        let checkout = Checkout::of(repository, commit);
        checkout.map(Self).map_err(|error| Diagnostic::new(format!("cannot read the commit {commit}: {error}")))
    }

    /// Follows `path` from `at`, which has no links in it.
    fn walk(&self, mut at: PathBuf, path: &Path, links: &mut usize) -> io::Result<(PathBuf, EntryKind)> {
        let mut kind = EntryKind::Folder;
        for component in path.components() {
            if kind != EntryKind::Folder {
                return Err(io::ErrorKind::NotADirectory.into());
            }
            match component {
                Component::CurDir => {}
                Component::ParentDir => drop(at.pop()),
                Component::Prefix(_) | Component::RootDir => at.push(component),
                Component::Normal(name) => {
                    let next = at.join(name);
                    (at, kind) = match self.0.find(&next)? {
                        Found::Entry(kind) => (next, kind),
                        Found::Link(_) if *links >= MAX_LINKS => {
                            return Err(io::Error::other("too many levels of symbolic links"));
                        }
                        Found::Link(target) => {
                            *links += 1;
                            self.walk(at, &target, links)?
                        }
                    };
                }
            }
        }
        Ok((at, kind))
    }
}

impl FileSystem for Revision {
    fn resolve(&self, path: &Path, known: &Path) -> io::Result<(PathBuf, EntryKind)> {
        let shared = known.ancestors().find_map(|folder| Some((folder, path.strip_prefix(folder).ok()?)));
        let (folder, rest) = shared.unwrap_or((Path::new(""), path));
        self.walk(folder.to_owned(), rest, &mut 0)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.read(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        self.0.list(folder)
    }
}
