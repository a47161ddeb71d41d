//! The targets that a change affects, each as it was at an earlier commit and as it is in the working tree.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cmgen_kustomize::config::FILE_NAMES;
use cmgen_kustomize::inputs::Inputs;
use cmgen_source::{Diagnostic, Result};

use crate::paths::real;
use crate::query::Query;
use crate::revision::Revision;
use crate::selection::Selection;
use crate::target::{BuildFlags, Target};
use crate::workspace::Workspace;

pub struct Since {
    pub old: Workspace,
    pub new: Workspace,
    /// The commit that the old side is read from.
    pub commit: String,
    /// In the order of their ids.
    pub targets: Vec<Versions>,
    pub warnings: Vec<Diagnostic>,
}

/// A target on both sides. It is missing from one if it was added or removed.
pub struct Versions {
    pub old: Option<Target>,
    pub new: Option<Target>,
}

impl Versions {
    pub fn name(&self) -> String {
        self.new.as_ref().or(self.old.as_ref()).map(Target::name).unwrap_or_default()
    }
}

impl Since {
    /// For the targets in and below a folder, which may be gone. The folder's own is there whatever changed.
    pub fn open(typed: &Path, reference: &str, flags: &BuildFlags) -> Result<Self> {
        let top = real(typed)?;
        let query = Query { folders: vec![typed.into()], since: Some(reference.into()), ..Query::default() };
        let Selection { workspace: new, targets, changes, warnings, .. } = Selection::even_if_gone(&query, flags)?;
        let (Some(repository), Some(commit), Some(changed)) =
            (&changes.repository, &changes.base_commit, &changes.paths)
        else {
            unreachable!("the query asks git for changes")
        };
        let old = new.with_tree(Arc::new(Revision::of_commit(repository, commit)?));

        let own = new.tree().has_kustomization(&top).then(|| new.overlay(&top));
        let removed = removed_folders(&old, &new, &top, changed).map(|folder| new.overlay(folder));
        let all: BTreeMap<_, _> = targets.into_iter().chain(own).chain(removed).map(|it| (it.id(), it)).collect();
        if all.is_empty() && new.graph_of(&top).kustomizations().next().is_none() {
            return Err(Diagnostic::new(format!("there is no kustomization in or below `{}`", typed.display()))
                .help("name an overlay, or a folder that has overlays below it"));
        }
        let versions = |target: Target| {
            let target = Target { is_named: target.folder == top, ..target };
            let side =
                |workspace: &Workspace| workspace.tree().has_kustomization(&target.folder).then(|| target.clone());
            Versions { old: side(&old), new: side(&new) }
        };
        let targets = all.into_values().map(versions).collect();
        Ok(Self { old, new, commit: commit.clone(), targets, warnings })
    }
}

/// The folders below `top` that had a kustomization, other than a component, and have none now.
fn removed_folders<'a>(
    old: &'a Workspace,
    new: &'a Workspace,
    top: &'a Path,
    changed: &'a [PathBuf],
) -> impl Iterator<Item = &'a Path> {
    let exclude = &new.settings().exclude;
    let was_component = |file: &Path| old.tree().source(file).is_some_and(|it| Inputs::of_file(&it).is_component);
    let files = changed.iter().filter(|path| FILE_NAMES.iter().any(|name| path.ends_with(name)));
    files.filter_map(move |file| {
        let folder = file.parent().filter(|folder| folder.starts_with(top))?;
        let is_wanted = exclude.covers_overlay(top) || !exclude.covers_overlay(folder);
        let is_removed = !new.tree().has_kustomization(folder) && old.tree().has_kustomization(folder);
        (is_wanted && is_removed && !was_component(file)).then_some(folder)
    })
}
