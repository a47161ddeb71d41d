//! Turns PATHs, flags and the settings into the overlays that a command works on.

mod paths;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use cmgen_check::Discovery;
use cmgen_kustomize::Options;
use cmgen_source::{Diagnostic, Result, Span, display_path};
use cmgen_workspace::git::Repository;
use cmgen_workspace::graph::{Graph, Kustomization};
use cmgen_workspace::settings::{self, Globs, Settings};
use cmgen_workspace::snapshot_store::Store;
pub(crate) use paths::{has_kustomization, real};

use crate::flags::LoadFlags;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Choosing overlays")]
pub(crate) struct SelectionFlags {
    /// A folder means the overlays in and below it; a file, those that it affects [default: .]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    #[command(flatten)]
    pub filter: Filter,
}

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Choosing overlays")]
pub(crate) struct Filter {
    /// Only the overlays that the changes in git's index affect
    #[arg(long)]
    pub staged: bool,

    /// Only the overlays that were affected since the merge base of REF and HEAD
    #[arg(long, value_name = "REF")]
    pub since: Option<String>,

    /// Leave out the overlays that match, as a line of `.gitignore` would; may repeat
    #[arg(long, value_name = "GLOB")]
    pub exclude: Vec<String>,
}

/// What a command asks for. Paths are as they were typed.
#[derive(Default)]
pub(crate) struct Query {
    /// Without any, the working folder; or the whole repository, if changes are asked for.
    pub folders: Vec<PathBuf>,
    /// Whether a folder with a kustomization is chosen even if it is no overlay.
    pub takes_folders_as_overlays: bool,
    /// The overlays that these affect, anywhere in the repository, are added.
    pub files: Vec<PathBuf>,
    /// Narrows the choice, as `--staged` does.
    pub changed: Vec<PathBuf>,
    pub filter: Filter,
    pub include_bases: bool,
    pub snapshot_dir: Option<PathBuf>,
}

pub(crate) struct Overlay {
    /// Absolute, without links.
    pub folder: PathBuf,
    /// The flags, over the settings for this folder.
    pub options: Options,
    /// Whether a PATH is this very folder.
    pub is_named: bool,
    /// Whether it is in or below a PATH.
    pub is_below_path: bool,
    /// `None` if it was asked for itself, has a snapshot, or is named by the settings.
    pub discovery: Option<Discovery>,
}

pub(crate) struct Selection {
    /// In the order of their folders.
    pub overlays: Vec<Overlay>,
    pub settings: Settings,
    /// Known under `--staged` and `--since`.
    pub repository: Option<Repository>,
    /// The merge base, under `--since`.
    pub base_commit: Option<String>,
    pub store: Store,
    /// Each snapshot in the folders that were searched, by its overlay, which may be gone.
    pub snapshots: BTreeMap<PathBuf, PathBuf>,
}

impl Overlay {
    /// Its folder, as a person would type it.
    pub(crate) fn name(&self) -> String {
        display_path(&self.folder).into_owned()
    }
}

impl SelectionFlags {
    pub(crate) fn query(&self) -> Query {
        let (folders, files) = self.paths.iter().cloned().partition(|path| path.is_dir());
        Query { folders, files, takes_folders_as_overlays: true, filter: self.filter.clone(), ..Query::default() }
    }

    pub(crate) fn select(&self, load: &LoadFlags) -> Result<Selection> {
        self.query().select(load)
    }
}

impl Query {
    pub(crate) fn select(&self, load: &LoadFlags) -> Result<Selection> {
        let working_folder = real(Path::new("."))?;
        let folders = self.folders.iter().map(|folder| existing_folder(folder)).collect::<Result<Vec<_>>>()?;
        let files = self.files.iter().map(|file| paths::real_file(file)).collect::<Result<Vec<_>>>()?;
        let root = paths::root_for(folders.iter().chain(&files).next().unwrap_or(&working_folder), &working_folder);
        let mut selection = Selection::empty(&root, self)?;
        let changed = self.changes(&mut selection)?;

        let mut search = Search { query: self, load, working_folder, selection, chosen: BTreeMap::new() };
        for folder in &folders {
            search.add(folder, changed.as_deref(), true)?;
        }
        match (changed.filter(|_| folders.is_empty()), files.is_empty()) {
            (None, true) if folders.is_empty() => search.add(&search.working_folder.clone(), None, false)?,
            (None, true) => {}
            (changed, _) => {
                let changed = [changed.unwrap_or_default(), files.clone()].concat();
                let graph = Graph::scan(&root);
                self.refuse_unknown(&files, &graph, &search.selection.store)?;
                search.add_from(&graph, &root, Some(&changed), false)?;
            }
        }
        Ok(Selection { overlays: search.chosen.into_values().collect(), ..search.selection })
    }

    /// `None` if no flag asks for changes.
    fn changes(&self, selection: &mut Selection) -> Result<Option<Vec<PathBuf>>> {
        let mut changed = self.changed.iter().map(|file| paths::real_file(file)).collect::<Result<Vec<_>>>()?;
        if !self.filter.staged && self.filter.since.is_none() {
            return Ok(Some(changed).filter(|changed| !changed.is_empty()));
        }
        let repository = selection.repository.insert(Repository::discover(&selection.settings.root)?);
        if self.filter.staged {
            changed.extend(repository.staged()?);
        }
        if let Some(reference) = &self.filter.since {
            changed.extend(repository.changed_since(selection.base_commit.insert(repository.merge_base(reference)?))?);
        }
        Ok(Some(changed))
    }

    /// A missing file may have been deleted. If nothing names it either, it is a slip that must not pass for success.
    fn refuse_unknown(&self, files: &[PathBuf], graph: &Graph, store: &Store) -> Result<()> {
        let is_unknown = |file: &PathBuf| {
            file.symlink_metadata().is_err()
                && store.overlay_of(file).is_none()
                && graph.affected_by(std::slice::from_ref(file)).is_empty()
        };
        match self.files.iter().zip(files).find(|(_, file)| is_unknown(file)) {
            Some((typed, _)) => {
                Err(Diagnostic::new(format!("`{}` does not exist, and no kustomization names it", typed.display())))
            }
            None => Ok(()),
        }
    }
}

fn existing_folder(typed: &Path) -> Result<PathBuf> {
    if typed.is_dir() {
        return real(typed);
    }
    let fault = if typed.exists() { "is not a folder" } else { "does not exist" };
    Err(Diagnostic::new(format!("`{}` {fault}", typed.display())).help("name a folder that has overlays below it"))
}

impl Selection {
    pub(crate) fn overlay(&self, folder: &Path) -> Option<&Overlay> {
        self.overlays.get(self.overlays.binary_search_by_key(&folder, |overlay| &overlay.folder).ok()?)
    }

    fn empty(root: &Path, query: &Query) -> Result<Self> {
        let settings = Settings::load(root)?;
        let store = match query.snapshot_dir.as_ref().or(settings.snapshot_dir.as_ref()) {
            Some(folder) => Store::Apart { root: root.to_owned(), folder: real(folder)? },
            None => Store::BesideOverlays,
        };
        let (overlays, repository, base_commit, snapshots) = Default::default();
        Ok(Self { overlays, settings, repository, base_commit, store, snapshots })
    }
}

struct Search<'a> {
    query: &'a Query,
    load: &'a LoadFlags,
    working_folder: PathBuf,
    selection: Selection,
    chosen: BTreeMap<PathBuf, Overlay>,
}

impl Search<'_> {
    fn add(&mut self, folder: &Path, changed: Option<&[PathBuf]>, is_path: bool) -> Result<()> {
        self.add_from(&Graph::scan(folder), folder, changed, is_path)
    }

    /// Chooses from the graph of `folder`. `is_path` says that the user named that folder.
    fn add_from(&mut self, graph: &Graph, folder: &Path, changed: Option<&[PathBuf]>, is_path: bool) -> Result<()> {
        let Selection { settings, store, snapshots, .. } = &mut self.selection;
        let patterns = || self.query.filter.exclude.iter().map(|pattern| (pattern.as_str(), Span::default()));
        let by_flag = [Globs::new(folder, patterns())?, Globs::new(&self.working_folder, patterns())?];
        // Asking for a folder wins over settings that exclude it.
        let by_settings =
            Some(&settings.exclude).filter(|globs| folder == settings.root || !globs.covers_overlay(folder));
        let is_excluded = |overlay: &Path| by_flag.iter().chain(by_settings).any(|globs| globs.covers_overlay(overlay));

        let files = store.files_below(folder, graph);
        let found = files.into_iter().filter_map(|file| Some((store.overlay_of(&file)?, file)));
        snapshots.extend(found.filter(|(overlay, _)| !is_excluded(overlay)));

        let affected = changed.and_then(|changed| affected(graph, changed, settings, store));
        let is_own = |kustomization: &Kustomization| {
            self.query.takes_folders_as_overlays && kustomization.folder == folder && (is_path || changed.is_none())
        };
        for kustomization in graph.kustomizations() {
            let overlay = &kustomization.folder;
            if affected.as_ref().is_some_and(|affected| !affected.contains(overlay)) || is_excluded(overlay) {
                continue;
            }
            let is_declared =
                snapshots.contains_key(overlay) || (settings.overlays.names(overlay) && !kustomization.is_component);
            if self.query.include_bases || is_declared || is_own(kustomization) || graph.is_overlay(kustomization) {
                let chosen = self.chosen.entry(overlay.clone()).or_insert_with(|| Overlay {
                    folder: overlay.clone(),
                    options: options_for(overlay, self.load, settings),
                    is_named: false,
                    is_below_path: false,
                    discovery: Some(Discovery { below: PathBuf::new(), by_change: false }),
                });
                chosen.is_named |= is_path && overlay == folder;
                chosen.is_below_path |= is_path;
                chosen.discovery.take_if(|_| is_declared || *overlay == self.working_folder || overlay == folder);
                if let Some(Discovery { below, by_change }) = &mut chosen.discovery {
                    let asked = [folder, &self.working_folder].into_iter().filter(|it| overlay.starts_with(it));
                    *below = asked.fold(&**below, Ord::max).to_owned();
                    *by_change |= changed.is_some();
                }
            }
        }
        Ok(())
    }
}

/// `None` for all, since the settings decide how each is built.
fn affected(graph: &Graph, changed: &[PathBuf], settings: &Settings, store: &Store) -> Option<BTreeSet<PathBuf>> {
    if changed.contains(&settings.root.join(settings::FILE_NAME)) {
        return None;
    }
    let by_snapshot = changed.iter().filter_map(|file| store.overlay_of(file));
    Some(graph.affected_by(changed).into_iter().map(Path::to_owned).chain(by_snapshot).collect())
}

/// For a command that is given one overlay: the flags, over the settings of the repository that holds it.
pub(crate) fn options_in_repository(typed: &Path, load: &LoadFlags) -> Result<Options> {
    let folder = real(typed)?;
    match Settings::root_above(&folder) {
        Some(root) => Ok(options_for(&folder, load, &Settings::load(root)?)),
        None => Ok(load.options()),
    }
}

pub(crate) fn options_for(overlay: &Path, load: &LoadFlags, settings: &Settings) -> Options {
    let mut options = load.options();
    if load.load_restrictor.is_none() {
        options.load_restrictor = settings.load_restrictor(overlay).unwrap_or_default();
    }
    options.helm.enabled = load.enable_helm.or_else(|| settings.enable_helm(overlay)).unwrap_or(false);
    options
}
