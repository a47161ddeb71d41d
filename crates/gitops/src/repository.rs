//! The files that a controller would get from a checkout.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use cmgen_kustomize::config::FILE_NAMES;
pub(crate) use cmgen_kustomize::config::is_kustomization;
use cmgen_kustomize::{EntryKind, FileSystem, clean_path};
use cmgen_source::{Diagnostic, Result, Source, display_path};
use cmgen_yaml::Node;

pub struct Repository {
    pub(crate) root: PathBuf,
    pub(crate) file_system: Arc<dyn FileSystem>,
    /// In the order of a walk that takes each folder's names in order.
    files: Vec<PathBuf>,
}

impl Repository {
    /// `files` are the files and links below `root` that are not ignored, as absolute paths.
    pub fn new(root: &Path, file_system: Arc<dyn FileSystem>, mut files: Vec<PathBuf>) -> Self {
        // This is the order of paths, at a fraction of the cost of comparing their components.
        let lowest_for_separator = |byte: &u8| if char::from(*byte) == MAIN_SEPARATOR { 0 } else { *byte };
        files.sort_by_cached_key(|file| {
            file.as_os_str().as_encoded_bytes().iter().map(lowest_for_separator).collect::<Vec<_>>()
        });
        Self { root: root.to_owned(), file_system, files }
    }

    /// The files at any depth below a folder.
    pub(crate) fn files_below(&self, folder: &Path) -> &[PathBuf] {
        let rest = &self.files[self.files.partition_point(|file| file.as_path() < folder)..];
        &rest[..rest.partition_point(|file| file.starts_with(folder))]
    }

    /// The folder that a path leads to, if it is one.
    pub(crate) fn folder(&self, path: &Path) -> Option<PathBuf> {
        let (folder, kind) = self.file_system.resolve(path, &self.root).ok()?;
        (kind == EntryKind::Folder).then_some(folder)
    }

    /// A path as the controllers and the ids of apps spell it.
    pub(crate) fn relative(&self, path: &Path) -> String {
        let relative = path.strip_prefix(&self.root).unwrap_or(path).to_string_lossy().replace(MAIN_SEPARATOR, "/");
        if relative.is_empty() { ".".into() } else { relative }
    }

    /// The error for an app whose `path` is no folder.
    pub(crate) fn missing_folder(&self, path: &Node, folder: PathBuf) -> Diagnostic {
        let parent = folder.parent().and_then(|parent| self.folder(parent));
        let neighbours = parent.and_then(|parent| self.file_system.list(&parent).ok()).unwrap_or_default();
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let shown = cmgen_resource::secrecy::text_of(path);
        let error = Diagnostic::new(format!("the app's path `{shown}` is not a directory of this repository"))
            .at(path.span())
            .help("correct the path, or remove the app together with its directory");
        let others = neighbours.iter().map(String::as_str).filter(|other| *other != name && !path.holds_secret());
        error.suggest(&name, others).missing(folder)
    }
}

/// Reads a text file. A FIFO or a device is refused rather than waited on.
pub(crate) fn read_text(files: &dyn FileSystem, path: &Path) -> Result<Arc<Source>> {
    let bytes = files.resolve(path, path.parent().unwrap_or(path)).and_then(|(resolved, kind)| match kind {
        EntryKind::File => files.read(&resolved),
        _ => Err(std::io::Error::other("it is not a regular file")),
    });
    let bytes = bytes.map_err(|error| Diagnostic::new(format!("cannot read `{}`: {error}", display_path(path))))?;
    Source::decode(path, &bytes)
}

pub(crate) fn is_file(files: &dyn FileSystem, folder: &Path, name: &str) -> bool {
    files.resolve(&folder.join(name), folder).is_ok_and(|(_, kind)| kind != EntryKind::Folder)
}

/// The name of the kustomization in a folder.
pub(crate) fn kustomization_in(files: &dyn FileSystem, folder: &Path) -> Option<&'static str> {
    FILE_NAMES.into_iter().find(|name| is_file(files, folder, name))
}

pub(crate) fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    file.extension().is_some_and(|found| extensions.iter().any(|extension| found == *extension))
}

/// Joins a path to a folder that it cannot leave.
pub(crate) fn confined(folder: &Path, path: &str) -> PathBuf {
    let absolute = clean_path(&Path::new("/").join(path));
    clean_path(&folder.join(absolute.strip_prefix("/").unwrap_or(&absolute)))
}
