//! The entries of one commit of one repository, and where each comes from.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use cmgen_kustomize::{Disk, EntryKind, FileSystem};
use foldhash::{HashMap, HashSet};

use super::blobs::{Blobs, Git};
use crate::git::{Repository, path_from, records};

pub(super) struct Checkout {
    root: PathBuf,
    git: Git,
    /// By absolute path.
    entries: HashMap<PathBuf, Entry>,
    /// The ignored files and folders of the working tree.
    ignored: HashSet<PathBuf>,
    files: Blobs,
    links: Blobs,
}

enum Entry {
    Folder(BTreeSet<String>),
    File(String),
    Link(String),
    Submodule(String, OnceLock<Result<Box<Checkout>, String>>),
}

pub(super) enum Found {
    Entry(EntryKind),
    Link(PathBuf),
}

enum Place<'a> {
    Commit(&'a Checkout, &'a Entry),
    Disk,
}

impl Checkout {
    pub(super) fn of(repository: &Repository, commit: &str) -> io::Result<Self> {
        Self::open(repository.root(), Git::of(repository), commit, true)
    }

    fn open(root: &Path, git: Git, commit: &str, has_working_tree: bool) -> io::Result<Self> {
        let tree = git.output(&["ls-tree", "-r", "-z", "--full-tree", commit])?;
        let list_ignored =
            || git.output(&["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
        let ignored = has_working_tree.then(list_ignored).transpose()?.unwrap_or_default();
        let mut checkout = Self {
            root: root.to_owned(),
            entries: [(root.to_owned(), Entry::Folder(BTreeSet::new()))].into_iter().collect(),
            ignored: HashSet::default(),
            files: Blobs::as_checked_out(&git, commit),
            links: Blobs::as_stored(&git),
            git,
        };
        for record in records(&tree) {
            let tab = record.iter().position(|&byte| byte == b'\t').ok_or(io::ErrorKind::InvalidData)?;
            let details = String::from_utf8_lossy(&record[..tab]);
            let id = details.rsplit(' ').next().unwrap_or_default().to_owned();
            let entry = match details.split(' ').next() {
                Some("120000") => Entry::Link(id),
                Some("160000") => Entry::Submodule(id, OnceLock::new()),
                _ => Entry::File(id),
            };
            let path = root.join(path_from(&record[tab + 1..]));
            checkout.enter_in_folders(&path);
            checkout.entries.insert(path, entry);
        }
        for path in records(&ignored).map(|name| root.join(path_from(name))) {
            checkout.enter_in_folders(&path);
            checkout.ignored.insert(path);
        }
        Ok(checkout)
    }

    fn enter_in_folders(&mut self, mut path: &Path) {
        while let Some((folder, name)) = path.parent().zip(path.file_name()).filter(|_| path != self.root) {
            let entry = self.entries.entry(folder.to_owned()).or_insert(Entry::Folder(BTreeSet::new()));
            let Entry::Folder(names) = entry else { return };
            if !names.insert(name.to_string_lossy().into_owned()) {
                return;
            }
            path = folder;
        }
    }

    fn is_ignored(&self, path: &Path) -> bool {
        path.ancestors().any(|ancestor| self.ignored.contains(ancestor))
    }

    /// `path` has no links among its folders. A submodule is opened only when something in it is asked for.
    fn place(&self, path: &Path) -> io::Result<Place<'_>> {
        let nearest = path.ancestors().find_map(|ancestor| Some((ancestor, self.entries.get(ancestor)?)));
        match nearest {
            Some((root, Entry::Submodule(commit, opened))) => {
                match opened.get_or_init(|| self.submodule(root, commit).map(Box::new).map_err(|it| it.to_string())) {
                    Ok(submodule) => submodule.place(path),
                    Err(message) => Err(io::Error::other(message.clone())),
                }
            }
            Some((found, entry)) if found == path => Ok(Place::Commit(self, entry)),
            Some(_) if !self.is_ignored(path) => Err(io::ErrorKind::NotFound.into()),
            _ => Ok(Place::Disk),
        }
    }

    /// A submodule that has left the working tree is still among git's own files.
    fn submodule(&self, root: &Path, commit: &str) -> io::Result<Self> {
        let opened = if root.join(".git").exists() {
            Self::open(root, Git::at(&root.join(".git"), root), commit, true)
        } else {
            let modules = self.git.output(&["rev-parse", "--git-path", "modules"])?;
            let name = root.strip_prefix(&self.root).unwrap_or(root);
            let store = self.git.folder().join(path_from(modules.trim_ascii_end())).join(name);
            Self::open(root, Git::at(&store, self.git.folder()), commit, false)
        };
        let cure = "run `git submodule update --init`, and `git fetch` in it";
        opened.map_err(|_| io::Error::other(format!("its submodule's commit {commit:.12} is not here; {cure}")))
    }

    pub(super) fn find(&self, path: &Path) -> io::Result<Found> {
        Ok(match self.place(path)? {
            Place::Commit(_, Entry::File(_)) => Found::Entry(EntryKind::File),
            Place::Commit(_, Entry::Folder(_) | Entry::Submodule(..)) => Found::Entry(EntryKind::Folder),
            Place::Commit(owner, Entry::Link(id)) => Found::Link(path_from(&owner.links.read(id, None)?)),
            Place::Disk if path.is_symlink() => Found::Link(fs::read_link(path)?),
            Place::Disk => Found::Entry(Disk.resolve(path, path.parent().unwrap_or(path))?.1),
        })
    }

    pub(super) fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.place(path)? {
            Place::Commit(owner, Entry::File(id)) => owner.files.read(id, path.strip_prefix(&owner.root).ok()),
            Place::Commit(..) => Err(io::ErrorKind::IsADirectory.into()),
            Place::Disk => Disk.read(path),
        }
    }

    pub(super) fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        match self.place(folder)? {
            Place::Commit(owner, Entry::Folder(names)) => {
                let ignored = if owner.is_ignored(folder) { Disk.list(folder).unwrap_or_default() } else { Vec::new() };
                Ok(names.iter().cloned().chain(ignored).collect::<BTreeSet<_>>().into_iter().collect())
            }
            Place::Commit(..) => Err(io::ErrorKind::NotADirectory.into()),
            Place::Disk => Disk.list(folder),
        }
    }
}
