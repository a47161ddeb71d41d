//! Finds the kustomization in a folder.

use std::path::PathBuf;

use cmgen_source::{Diagnostic, Result, Source, display_path};

use super::Loader;
use crate::EntryKind;
use crate::config::{FILE_NAMES, KustomizationFile};

impl KustomizationFile {
    pub(crate) fn load(loader: &Loader<'_>) -> Result<Self> {
        let Some((name, (path, kind))) = Self::find(loader)? else {
            return Err(Diagnostic::new(format!("the directory `{}` has no kustomization", shown_folder(loader)))
                .help("add a `kustomization.yaml`, or create one with `cmgen create --autodetect`"));
        };
        let file = loader.read_resolved(name, path, kind)?;
        Self::parse(loader.root(), name, Source::decode(file.path, &file.bytes)?)
    }

    /// The name of the folder's kustomization, and what it leads to. A folder may not have two.
    pub(crate) fn find(loader: &Loader<'_>) -> Result<Option<(&'static str, (PathBuf, EntryKind))>> {
        let is_readable = |(_, (_, kind)): &(_, (_, EntryKind))| *kind != EntryKind::Folder;
        let mut found =
            FILE_NAMES.into_iter().filter_map(|name| Some((name, loader.resolve(name).ok()?))).filter(is_readable);
        match (found.next(), found.next()) {
            (Some((name, _)), Some((other, _))) => {
                let message = format!("the directory `{}` has both `{name}` and `{other}`", shown_folder(loader));
                Err(Diagnostic::new(message).help("remove one of them"))
            }
            (only, _) => Ok(only),
        }
    }
}

fn shown_folder(loader: &Loader<'_>) -> String {
    display_path(&loader.locate(loader.root())).into_owned()
}
