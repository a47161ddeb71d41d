//! Replaces a file so that it is whole at every moment: the old one or the new one.
//!
//! A rename does that. Where a rename would lose something or cannot be done, the file is written in place.

mod in_place;
mod lock;
mod sources;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use cmgen_source::{Diagnostic, Result, display_path};
use tempfile::{NamedTempFile, TempPath};

pub use self::lock::FolderLock;
pub use self::sources::{Sources, overwrites_source};
use crate::tree::{MAX_LINKS, too_many_links};

/// Keeps the file's owner, permissions and links, and writes through a symbolic link or to a device.
pub fn write(path: &Path, content: &[u8]) -> Result<()> {
    stage(path, content)?.commit()
}

/// Like [`write`], but first makes the folders above the file.
pub fn write_with_folders(path: &Path, content: &[u8]) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| cannot_write(path, &error))?;
    write(path, content)
}

/// Whether a file exists and must not be written. Its permissions hold for the superuser too.
pub fn is_read_only(path: &Path) -> bool {
    let is_refused =
        |error: io::Error| matches!(error.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem);
    fs::metadata(path).is_ok_and(|file| file.permissions().readonly())
        || fs::OpenOptions::new().write(true).open(path).is_err_and(is_refused)
}

/// New content that is ready, but not yet in place. Dropping it changes nothing.
pub struct Staged {
    path: PathBuf,
    content: Content,
}

enum Content {
    /// It is on the disk in full, beside the file.
    Beside(TempPath),
    /// It is to be written into the file itself.
    InMemory(Vec<u8>),
    /// A device or pipe has been given it already.
    Written,
}

/// Staging several files first lets a full disk stop all of them before any is replaced.
pub fn stage(path: &Path, content: &[u8]) -> Result<Staged> {
    let staged = || {
        let Some(target) = regular_target(path)? else {
            fs::OpenOptions::new().append(true).open(path)?.write_all(content)?;
            return Ok(Staged { path: path.to_owned(), content: Content::Written });
        };
        let Some(mut file) = replacement_for(&target)? else {
            return Ok(Staged { path: target, content: Content::InMemory(content.to_vec()) });
        };
        file.as_file_mut().write_all(content)?;
        Ok(Staged { path: target, content: Content::Beside(file.into_temp_path()) })
    };
    staged().map_err(|error| cannot_write(path, &error))
}

impl Staged {
    pub fn commit(self) -> Result<()> {
        let outcome = match self.content {
            Content::Written => Ok(()),
            Content::InMemory(content) => in_place::write(&self.path, &content),
            Content::Beside(file) => file.persist(&self.path).or_else(|failure| match failure.error.kind() {
                // A file that is a mount point cannot be replaced, nor can another user's in a sticky folder.
                io::ErrorKind::ResourceBusy | io::ErrorKind::CrossesDevices | io::ErrorKind::PermissionDenied => {
                    in_place::write(&self.path, &fs::read(&failure.path)?)
                }
                _ => Err(failure.error),
            }),
        };
        outcome.map_err(|error| cannot_write(&self.path, &error))
    }

    /// Like [`commit`](Self::commit), but fails if the file no longer holds what the new content was made from.
    pub fn commit_over(self, old: &[u8]) -> Result<()> {
        if fs::read(&self.path).unwrap_or_default() != old {
            let changed = io::Error::other("another program changed it after cmgen read it");
            return Err(cannot_write(&self.path, &changed).help("run the command again"));
        }
        self.commit()
    }
}

/// An empty file that can take the place of `target` and lose nothing of it. There is none if only the file itself can.
fn replacement_for(target: &Path) -> io::Result<Option<NamedTempFile>> {
    let Ok(old) = fs::metadata(target) else { return sibling_of(target).map(Some) };
    if is_read_only(target) {
        return Err(io::Error::other("it is read-only"));
    }
    let file = match sibling_of(target) {
        Err(error) if matches!(error.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem) => {
            return Ok(None);
        }
        file => file?,
    };
    if !in_place::can_be_replaced(&old, file.as_file()) {
        return Ok(None);
    }
    file.as_file().set_permissions(old.permissions())?;
    Ok(Some(file))
}

fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    let error = match error.kind() {
        io::ErrorKind::NotFound => "its directory does not exist".into(),
        kind @ io::ErrorKind::PermissionDenied => kind.to_string(),
        _ => error.to_string(),
    };
    Diagnostic::new(format!("cannot write `{}`: {error}", display_path(path)))
}

/// The file at the end of any links, which need not exist. `None` for a device, a pipe or an open descriptor.
fn regular_target(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::symlink_metadata(&path) {
            _ if path.starts_with("/dev/fd") || path.starts_with("/proc") => return Ok(None),
            Ok(found) if found.is_symlink() => path = path.with_file_name("").join(fs::read_link(&path)?),
            Ok(found) if !found.is_file() => return Ok(None),
            _ => return Ok(Some(path)),
        }
    }
    Err(too_many_links())
}

/// A hidden file in the same folder, with the permissions that a new file gets.
fn sibling_of(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    tempfile::Builder::new().prefix(".cmgen-").make_in(folder, |path| fs::File::create_new(path))
}
