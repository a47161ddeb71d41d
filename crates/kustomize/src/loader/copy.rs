//! Hands a folder to a program, which can read only the disk and knows nothing of a clone's bounds.

use std::fs;
use std::path::{Path, PathBuf};

use cmgen_source::{Diagnostic, Result, display_path};

use super::{Loader, cause};
use crate::EntryKind;

impl Loader<'_> {
    /// Whether the folders of this kustomization exist as they are seen, and not only in a git revision.
    pub(crate) fn is_on_disk(&self) -> bool {
        self.files().is_disk()
    }

    /// Copies a resolved folder to one of the same name that lasts as long as the builder. Links are followed.
    pub(crate) fn copy_to_disk(&self, folder: &Path) -> Result<PathBuf> {
        let copy = self.run.builder.fetcher.temporary_folder()?.join(folder.file_name().unwrap_or_default());
        self.copy_folder(folder, &copy, &mut Vec::new())?;
        Ok(copy)
    }

    fn copy_folder(&self, folder: &Path, copy: &Path, above: &mut Vec<PathBuf>) -> Result<()> {
        let failure = |path: &Path, error| {
            Diagnostic::new(format!("cannot copy `{}`: {}", display_path(&self.locate(path)), cause(&error)))
        };
        fs::create_dir_all(copy).map_err(|error| failure(folder, error))?;
        above.push(folder.to_owned());
        for name in self.files().list(folder).map_err(|error| failure(folder, error))? {
            let entry = folder.join(&name);
            let (path, kind) = self.files().resolve(&entry, folder).map_err(|error| failure(&entry, error))?;
            self.require_within_repository(&name, &path)?;
            // An empty file counts too, so that links cannot multiply them without limit.
            self.run.ledger.borrow_mut().read(4096)?;
            if kind == EntryKind::File {
                let bytes = self.files().read(&path).map_err(|error| failure(&entry, error))?;
                self.run.ledger.borrow_mut().read(bytes.len())?;
                fs::write(copy.join(name), bytes).map_err(|error| failure(&entry, error))?;
            } else if kind == EntryKind::Folder && !above.contains(&path) {
                self.copy_folder(&path, &copy.join(name), above)?;
            }
        }
        above.pop();
        Ok(())
    }
}
