//! Replaces a file so that it is whole at every moment: the old one or the new one.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use cmgen_source::{Diagnostic, Result, display_path};
use tempfile::NamedTempFile;

use crate::tree::{MAX_LINKS, too_many_links};

/// Keeps the file's permissions, and writes through a symbolic link or to a device.
pub fn write(path: &Path, content: &[u8]) -> Result<()> {
    stage(path, content)?.commit()
}

/// Like [`write`], but first makes the folders above the file.
pub fn write_with_folders(path: &Path, content: &[u8]) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| cannot_write(path, &error))?;
    write(path, content)
}

/// New content that is on the disk in full, but not yet in place. Dropping it changes nothing.
pub struct Staged {
    path: PathBuf,
    /// `None` for a device or pipe, which has been written already.
    file: Option<tempfile::TempPath>,
}

/// Staging several files first lets a full disk stop all of them before any is replaced.
pub fn stage(path: &Path, content: &[u8]) -> Result<Staged> {
    let staged = || {
        let Some(target) = regular_target(path)? else {
            fs::OpenOptions::new().append(true).open(path)?.write_all(content)?;
            return Ok(Staged { path: path.to_owned(), file: None });
        };
        let mut file = sibling_of(&target)?;
        if let Ok(old) = fs::metadata(&target) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file_mut().write_all(content)?;
        Ok(Staged { path: target, file: Some(file.into_temp_path()) })
    };
    staged().map_err(|error| cannot_write(path, &error))
}

impl Staged {
    pub fn commit(self) -> Result<()> {
        self.file
            .map_or(Ok(()), |file| file.persist(&self.path))
            .map_err(|failure| cannot_write(&self.path, &failure.error))
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    let error = match error.kind() {
        io::ErrorKind::NotFound => "its folder does not exist".into(),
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
