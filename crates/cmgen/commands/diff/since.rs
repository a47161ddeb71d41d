//! `cmgen diff --since`: the overlays that a change affects, each against its earlier self.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cmgen_compare::diff::{Change, Failure, OverlayDifference, Report, compare};
use cmgen_kustomize::config::{FILE_NAMES, KustomizationFile};
use cmgen_kustomize::{Build, Builder, EntryKind, FileSystem, Options};
use cmgen_source::{Diagnostic, Result, Source, display_path};
use cmgen_workspace::git::Repository;
use cmgen_workspace::graph::Graph;
use cmgen_workspace::revision::Revision;
use cmgen_workspace::settings::Settings;

use super::objects;
use crate::flags::LoadFlags;
use crate::parallel;
use crate::progress::Progress;
use crate::selection::{Filter, Query, has_kustomization, options_for, real};

struct Candidate {
    folder: PathBuf,
    options: Options,
    change: Change,
}

pub(super) fn report(typed: &Path, reference: &str, load: &LoadFlags) -> Result<Report> {
    let top = real(typed)?;
    let existing = top.ancestors().find(|folder| folder.is_dir()).unwrap_or(&top);
    let repository = Repository::discover(existing)?;
    let commit = repository.merge_base(reference)?;
    let revision = Arc::new(Revision::open(&repository, &commit)?);
    let settings = Settings::load(Settings::root_above(existing).unwrap_or(repository.root()))?;

    let mut folders = affected(typed, &top, reference, load)?;
    folders.extend(deleted(&top, &repository.changed_since(&commit)?, &revision, &settings));
    folders.sort();
    folders.dedup();
    if folders.is_empty() && Graph::scan(&top).kustomizations().next().is_none() {
        return Err(Diagnostic::new(format!("there is no kustomization in or below `{}`", typed.display()))
            .help("name an overlay, or a folder that has overlays below it"));
    }
    let candidate = |folder: PathBuf| Candidate {
        options: options_for(&folder, load, &settings),
        change: Change::between(old_file(&revision, &folder).map(drop), has_kustomization(&folder).then_some(())),
        folder,
    };
    let candidates: Vec<_> = folders.into_iter().map(candidate).collect();

    let mut builders = HashMap::new();
    for Candidate { options, .. } in &candidates {
        let both = || (Builder::with_files(options.clone(), revision.clone()), Builder::new(options.clone()));
        builders.entry(options).or_insert_with(both);
    }
    let results = parallel::map(&candidates, &Progress::new(candidates.len()), |candidate| {
        let (old, new) = &builders[&candidate.options];
        candidate.compare(old, new, &commit)
    });

    // A deleted kustomization that another one included was a base, and is part of that one's difference.
    let (overlays, bases): (Vec<_>, Vec<_>) = results.into_iter().unzip();
    let bases: HashSet<&Path> = bases.iter().flatten().map(|folder| &**folder).collect();
    let was_base = |it: &Candidate| it.change == Change::Removed && it.folder != top && bases.contains(&*it.folder);
    let overlays = overlays.into_iter().zip(&candidates).filter(|(_, candidate)| !was_base(candidate));
    Ok(Report { overlays: overlays.map(|(overlay, _)| overlay).collect(), ..Report::default() })
}

/// The overlays of the working tree. The folder that was named is compared whatever changed.
fn affected(typed: &Path, top: &Path, reference: &str, load: &LoadFlags) -> Result<Vec<PathBuf>> {
    if !top.exists() {
        return Ok(Vec::new());
    }
    let filter = Filter { since: Some(reference.into()), ..Filter::default() };
    let selection = Query { folders: vec![typed.into()], filter, ..Query::default() }.select(load)?;
    let named = has_kustomization(top).then(|| top.to_owned());
    Ok(selection.overlays.into_iter().map(|overlay| overlay.folder).chain(named).collect())
}

/// The folders below `top` that had a kustomization, other than a component, and have none now.
fn deleted(top: &Path, changed: &[PathBuf], revision: &Revision, settings: &Settings) -> Vec<PathBuf> {
    let was_component = |folder: &Path, (name, path): (&'static str, PathBuf)| {
        let source = revision.read(&path).ok().and_then(|bytes| Source::decode(&path, &bytes).ok());
        let file = source.and_then(|source| KustomizationFile::parse(folder, name, source).ok());
        file.is_some_and(|file| file.fields.is_component())
    };
    let files = changed.iter().filter(|path| FILE_NAMES.iter().any(|name| path.ends_with(name)));
    let folders = files.filter_map(|file| file.parent()).filter(|folder| {
        let is_wanted = settings.exclude.covers_overlay(top) || !settings.exclude.covers_overlay(folder);
        (folder.starts_with(top) && is_wanted && !has_kustomization(folder))
            && old_file(revision, folder).is_some_and(|file| !was_component(folder, file))
    });
    folders.map(Path::to_owned).collect()
}

/// The name and the resolved path of the kustomization that a folder had.
fn old_file(revision: &Revision, folder: &Path) -> Option<(&'static str, PathBuf)> {
    FILE_NAMES.into_iter().find_map(|name| match revision.resolve(&folder.join(name), Path::new("")) {
        Ok((path, EntryKind::File)) => Some((name, path)),
        // Where git cannot say, the build will say why.
        Err(error) if error.kind() == std::io::ErrorKind::Other => Some((name, folder.join(name))),
        _ => None,
    })
}

impl Candidate {
    /// Also gives the folders that the old side included.
    fn compare(&self, old: &Builder, new: &Builder, commit: &str) -> (OverlayDifference, Vec<Arc<Path>>) {
        let path = display_path(&self.folder).into_owned();
        let old = (self.change != Change::Added).then(|| old.build(&self.folder));
        let new = (self.change != Change::Removed).then(|| new.build(&self.folder));
        let included = old.iter().flatten().flat_map(|build| build.kustomizations.iter().skip(1));
        let bases = included.map(|file| Arc::clone(&file.folder)).collect();

        let side = |build: Option<Result<Build>>| build.map_or(Ok(Vec::new()), |build| objects(build?));
        let outcome = match (side(old), side(new)) {
            (Ok(old), Ok(new)) => Ok(compare(&old, &new)),
            (_, Err(error)) => Err(Failure::New(error.note(format!("`{path}` does not build in the working tree")))),
            (Err(error), _) => Err(Failure::Old(error.note(format!("this is `{path}` as it was at {commit:.12}")))),
        };
        (OverlayDifference { path, change: self.change, outcome }, bases)
    }
}
