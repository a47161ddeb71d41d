//! From the paths that people type to those that the workspace knows.

use std::path::{Path, PathBuf};

use cmgen_kustomize::{Disk, clean_path};
use cmgen_source::{Diagnostic, Result};

use crate::git::superproject_of;
use crate::settings::Settings;
use crate::tree::Tree;

/// Absolute, with the links followed as far as the path exists.
pub fn real(path: &Path) -> Result<PathBuf> {
    let path = absolute(path)?;
    let resolved = path.ancestors().find_map(|known| {
        let rest = path.strip_prefix(known).ok()?;
        Some(dunce::canonicalize(known).ok()?.iter().chain(rest).collect())
    });
    Ok(resolved.unwrap_or(path))
}

/// Like [`real`], but a link at the end stays, since that is the file that changed.
pub(crate) fn real_file(path: &Path) -> Result<PathBuf> {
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

/// The repository's root. Outside a repository, the working folder stands for it if it holds `path`.
pub(crate) fn root_for<'a>(path: &'a Path, working_folder: &'a Path) -> &'a Path {
    let disk: &dyn Tree = &Disk;
    let outermost_overlay = || path.ancestors().skip(1).filter(|folder| disk.has_kustomization(folder)).last();
    let root = Settings::root_above(path)
        .or(Some(working_folder).filter(|folder| path.starts_with(folder)))
        .or(Some(path).filter(|path| path.is_dir()))
        .or_else(outermost_overlay);
    root.unwrap_or(working_folder)
}

/// A submodule's file affects the overlays above it. Work inside the submodule, such as its own hook, stays there.
pub(crate) fn root_for_file<'a>(file: &'a Path, working_folder: &'a Path) -> &'a Path {
    let mut root = root_for(file, working_folder);
    while let Some(outer) = Some(root).filter(|root| !working_folder.starts_with(root)).and_then(superproject_of) {
        root = outer;
    }
    root
}
