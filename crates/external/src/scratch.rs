//! Temporary folders. They hold private repositories and chart values, so only their owner may look in.

use std::path::Path;
use std::{env, fs, io};

use cmgen_source::{Diagnostic, Result, display_path};
use tempfile::TempDir;

use crate::cleanup::{self, Leftover, Registration};

/// A folder that is removed when it is dropped, and when a signal ends cmgen.
pub(crate) struct ScratchFolder {
    folder: TempDir,
    _registration: Registration,
}

impl ScratchFolder {
    pub(crate) fn path(&self) -> &Path {
        self.folder.path()
    }
}

pub(crate) fn folder() -> Result<ScratchFolder> {
    folder_in(&env::temp_dir())
}

/// Makes a temporary folder in `parent`, and `parent` too if it is missing.
pub(crate) fn folder_in(parent: &Path) -> Result<ScratchFolder> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let make = || {
        fs::create_dir_all(parent)?;
        builder.prefix(".cmgen-").tempdir_in(dunce::canonicalize(parent)?)
    };
    let made = cleanup::register(make, |folder| Leftover::Folder(folder.path().to_owned()));
    let (folder, _registration) = made.map_err(|error| cannot_write(parent, &error))?;
    Ok(ScratchFolder { folder, _registration })
}

/// Gives a finished folder its lasting name in one step, so that no other run sees half of it.
/// If another run was quicker, its copy stays.
pub(crate) fn publish(finished: &Path, destination: &Path) -> Result<()> {
    match fs::rename(finished, destination) {
        Err(error) if !destination.is_dir() => Err(cannot_write(destination, &error)),
        _ => Ok(()),
    }
}

pub(crate) fn write(path: &Path, content: &[u8]) -> Result<()> {
    cleanup::unless_ending(|| fs::write(path, content)).map_err(|error| cannot_write(path, &error))
}

pub(crate) fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot write to `{}`: {error}", display_path(path)))
}
