//! One version of a repository's files: the working tree, git's index or a commit.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use cmgen_kustomize::config::FILE_NAMES;
use cmgen_kustomize::{Disk, EntryKind, FileSystem, clean_path};
use cmgen_source::{MAX_FILE_BYTES, Source};

/// As many links as Linux follows in one path.
pub(crate) const MAX_LINKS: usize = 40;

/// What a path is, without following it if it is a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileType {
    Link,
    Plain(EntryKind),
}

impl FileType {
    pub const FILE: Self = Self::Plain(EntryKind::File);
    pub const FOLDER: Self = Self::Plain(EntryKind::Folder);
}

impl From<fs::FileType> for FileType {
    fn from(found: fs::FileType) -> Self {
        if found.is_symlink() { Self::Link } else { Self::Plain(found.into()) }
    }
}

/// A file system that also shows its links, so that it can be walked.
pub trait Tree: FileSystem {
    fn file_type(&self, path: &Path) -> io::Result<FileType>;

    fn link_target(&self, link: &Path) -> io::Result<PathBuf>;

    /// Reads a resolved file under another limit of size than the usual one.
    fn read_at_most(&self, file: &Path, max_bytes: u64) -> io::Result<Vec<u8>>;

    /// The entries of a resolved folder, in any order.
    fn children(&self, folder: &Path) -> io::Result<Vec<(OsString, FileType)>>;
}

impl dyn Tree {
    /// The bytes of a regular file, which may be a link.
    pub fn bytes(&self, file: &Path) -> io::Result<Vec<u8>> {
        match self.resolve(file, file.parent().unwrap_or(file))? {
            (path, EntryKind::File) => self.read(&path),
            _ => Err(io::Error::other("it is not a regular file")),
        }
    }

    /// The text of a file. `None` if it has none; the build that needs the file says why.
    pub fn source(&self, file: &Path) -> Option<Arc<Source>> {
        Source::decode(file, &self.bytes(file).ok()?).ok()
    }

    /// A snapshot may be as large as its build. A link is refused, since `--update` would write where it leads.
    pub fn read_snapshot(&self, file: &Path, expected_bytes: usize) -> io::Result<Vec<u8>> {
        match self.file_type(file)? {
            FileType::FILE => self.read_at_most(file, MAX_FILE_BYTES + 2 * expected_bytes as u64),
            _ => Err(io::Error::other("it is not a regular file")),
        }
    }

    pub fn has_kustomization(&self, folder: &Path) -> bool {
        FILE_NAMES.iter().any(|name| match self.resolve(&folder.join(name), Path::new("")) {
            Ok((_, kind)) => kind != EntryKind::Folder,
            // Where git cannot tell, the build will say why.
            Err(error) => error.kind() == io::ErrorKind::Other,
        })
    }
}

impl Tree for Disk {
    fn file_type(&self, path: &Path) -> io::Result<FileType> {
        Ok(fs::symlink_metadata(path)?.file_type().into())
    }

    fn link_target(&self, link: &Path) -> io::Result<PathBuf> {
        fs::read_link(link)
    }

    fn read_at_most(&self, file: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        if fs::metadata(file)?.len() > max_bytes { Err(io::ErrorKind::FileTooLarge.into()) } else { fs::read(file) }
    }

    fn children(&self, folder: &Path) -> io::Result<Vec<(OsString, FileType)>> {
        let child = |entry: fs::DirEntry| Some((entry.file_name(), entry.file_type().ok()?.into()));
        Ok(fs::read_dir(folder)?.flatten().filter_map(child).collect())
    }
}

/// A tree with other contents for some of its files.
pub(crate) struct Edited {
    pub tree: Arc<dyn Tree>,
    pub contents: BTreeMap<PathBuf, Vec<u8>>,
}

impl FileSystem for Edited {
    fn resolve(&self, path: &Path, known: &Path) -> io::Result<(PathBuf, EntryKind)> {
        self.tree.resolve(path, known)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.contents.get(path).cloned().map_or_else(|| self.tree.read(path), Ok)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        self.tree.list(folder)
    }
}

impl Tree for Edited {
    fn file_type(&self, path: &Path) -> io::Result<FileType> {
        self.tree.file_type(path)
    }

    fn link_target(&self, link: &Path) -> io::Result<PathBuf> {
        self.tree.link_target(link)
    }

    fn read_at_most(&self, file: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        self.contents.get(file).cloned().map_or_else(|| self.tree.read_at_most(file, max_bytes), Ok)
    }

    fn children(&self, folder: &Path) -> io::Result<Vec<(OsString, FileType)>> {
        self.tree.children(folder)
    }
}

/// A path with its links followed, as far as it exists.
pub(crate) struct Resolved {
    pub path: PathBuf,
    pub kind: io::Result<EntryKind>,
    /// The links on the way.
    pub links: Vec<PathBuf>,
}

/// Follows links one name at a time, as the operating system does. `known` is a folder without links.
pub(crate) fn follow_links(
    tree: &dyn Tree,
    path: &Path,
    known: &Path,
    file_type: impl Fn(&Path) -> io::Result<FileType>,
) -> Resolved {
    let shared = known.ancestors().find_map(|folder| Some((folder, path.strip_prefix(folder).ok()?)));
    let (start, rest) = shared.unwrap_or((Path::new(""), path));
    let (mut at, mut pending, mut links) = (start.to_owned(), rest.to_owned(), Vec::new());
    'path: loop {
        let mut kind = Ok(EntryKind::Folder);
        let mut components = pending.components();
        while let Some(component) = components.next() {
            if !matches!(kind, Ok(EntryKind::Folder)) {
                let path = clean_path(&at.join(component).join(components.as_path()));
                return Resolved { path, kind: kind.and(Err(io::ErrorKind::NotADirectory.into())), links };
            }
            match component {
                Component::CurDir => {}
                Component::ParentDir => drop(at.pop()),
                Component::Prefix(_) | Component::RootDir => at.push(component),
                Component::Normal(name) => {
                    at.push(name);
                    kind = match file_type(&at) {
                        Ok(FileType::Plain(kind)) => Ok(kind),
                        Ok(FileType::Link) if links.len() >= MAX_LINKS => Err(too_many_links()),
                        Ok(FileType::Link) => match tree.link_target(&at) {
                            Ok(target) => {
                                links.push(at.clone());
                                at.pop();
                                pending = target.join(components.as_path());
                                continue 'path;
                            }
                            Err(error) => Err(error),
                        },
                        Err(error) => Err(error),
                    };
                }
            }
        }
        return Resolved { path: at, kind, links };
    }
}

pub(crate) fn too_many_links() -> io::Error {
    io::Error::other("too many levels of symbolic links")
}
