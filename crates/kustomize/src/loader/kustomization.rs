//! Finds the kustomization in a folder.

use cmgen_source::{Diagnostic, Result, Source, display_path};

use super::Loader;
use crate::EntryKind;
use crate::config::{FILE_NAMES, KustomizationFile};

impl KustomizationFile {
    pub(crate) fn load(loader: &Loader<'_>) -> Result<Self> {
        let is_readable = |(_, (_, kind)): &(_, (_, EntryKind))| *kind != EntryKind::Folder;
        let mut found =
            FILE_NAMES.into_iter().filter_map(|name| Some((name, loader.resolve(name).ok()?))).filter(is_readable);
        let folder = || display_path(&loader.locate(loader.root())).into_owned();
        let Some((name, (path, kind))) = found.next() else {
            return Err(Diagnostic::new(format!("the folder `{}` has no kustomization", folder()))
                .help("it needs a `kustomization.yaml`; `cmgen create --autodetect` writes one"));
        };
        if let Some((other, _)) = found.next() {
            return Err(
                Diagnostic::new(format!("the folder `{}` has both `{name}` and `{other}`", folder())).help("keep one")
            );
        }
        let file = loader.read_resolved(name, path, kind)?;
        Self::parse(loader.root(), name, Source::decode(file.path, &file.bytes)?)
    }
}
