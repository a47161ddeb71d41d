//! From the paths that people type to those that the graph knows.

use std::path::{Path, PathBuf};

use cmgen_kustomize::clean_path;
use cmgen_kustomize::config::FILE_NAMES;
use cmgen_source::{Diagnostic, Result};
use cmgen_workspace::settings::Settings;

/// Absolute, with the links followed as far as the path exists.
pub(crate) fn real(path: &Path) -> Result<PathBuf> {
    let path = absolute(path)?;
    let resolved = path.ancestors().find_map(|known| {
        let rest = path.strip_prefix(known).ok()?;
        Some(dunce::canonicalize(known).ok()?.iter().chain(rest).collect())
    });
    Ok(resolved.unwrap_or(path))
}

/// Like [`real`], but a link at the end stays, since that is the file that changed.
pub(super) fn real_file(path: &Path) -> Result<PathBuf> {
    let path = absolute(path)?;
    match path.parent().zip(path.file_name()) {
        Some((folder, name)) => Ok(real(folder)?.join(name)),
        None => Ok(path),
    }
}

fn absolute(path: &Path) -> Result<PathBuf> {
    let absolute = std::path::absolute(path).map(|path| clean_path(&path));
    absolute.map_err(|error| Diagnostic::new(format!("cannot find `{}`: {error}", path.display())))
}

pub(crate) fn has_kustomization(folder: &Path) -> bool {
    FILE_NAMES.iter().any(|name| folder.join(name).exists())
}

/// The repository's root. Outside a repository, the working folder stands for it if it holds `path`.
pub(super) fn root_for(path: &Path, working_folder: &Path) -> PathBuf {
    let outermost_overlay = || path.ancestors().skip(1).filter(|folder| has_kustomization(folder)).last();
    let root = Settings::root_above(path)
        .or(Some(working_folder).filter(|folder| path.starts_with(folder)))
        .or(Some(path).filter(|path| path.is_dir()))
        .or_else(outermost_overlay);
    root.unwrap_or(working_folder).to_owned()
}
