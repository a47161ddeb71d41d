//! All the apps of a repository, and which of them a change affects.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use cmgen_source::{Diagnostic, Result, words};
use cmgen_yaml::Node;
use foldhash::{HashMap, HashSet};

use crate::app::App;
use crate::argo::OVERRIDE_FILE_STEM;
use crate::flux::IGNORE_FILE;
use crate::gap::{Gap, GapKind};
use crate::json::for_each_scalar;
use crate::part::Part;
use crate::repository::{has_extension, is_kustomization};

#[derive(Default)]
pub struct Estate {
    /// Each stands after its parent.
    pub apps: Vec<App>,
    pub roots: Vec<PathBuf>,
    /// What may hold further apps, and could not be followed.
    pub gaps: Vec<Gap>,
    /// Whether all apps are known, so that a folder that none of them uses is not deployed.
    pub is_complete: bool,
    /// Whether every controller of the repository builds without the load restrictor.
    pub reads_anywhere: bool,
    /// The files in which the search found anything about apps.
    pub telling_files: Vec<PathBuf>,
    /// The roots that do not build, so that none of their apps is known.
    pub(crate) broken_roots: Vec<PathBuf>,
    pub(crate) by_id: HashMap<String, usize>,
    pub(crate) by_entry: HashMap<PathBuf, Vec<usize>>,
    /// The files from which parents read whole objects. A change to one concerns only the objects in it.
    pub(crate) object_files: HashSet<PathBuf>,
}

impl Estate {
    pub fn position_of_id(&self, id: &str) -> Option<usize> {
        self.by_id.get(id).copied()
    }

    /// The indexes of the apps that have this file or folder among their [entries](App::entries).
    pub fn starting_at(&self, entry: &Path) -> &[usize] {
        self.by_entry.get(entry).map_or(&[], Vec::as_slice)
    }

    /// Whether an app of another version of the repository may be missing here only because its root or an app
    /// above it does not build.
    pub fn hides(&self, app: &App, version: &Self) -> bool {
        let is_broken = |app: &App| app.has_failed || app.gaps.iter().any(|gap| gap.kind == GapKind::Fault);
        let ancestors = std::iter::successors(app.parent, |&index| version.apps[index].parent);
        let mut here = ancestors.filter_map(|index| self.position_of_id(&version.apps[index].id));
        self.broken_roots.contains(&app.root) || here.any(|index| is_broken(&self.apps[index]))
    }

    /// The index of the app with this id, or of the only one whose id ends in these segments.
    pub fn position(&self, wanted: &str) -> Result<usize> {
        let ends_in_it = |app: &App| app.id.strip_suffix(wanted).is_some_and(|start| start.ends_with('/'));
        let matching: Vec<usize> = (0..self.apps.len()).filter(|&index| ends_in_it(&self.apps[index])).collect();
        match (self.position_of_id(wanted), &matching[..]) {
            (Some(index), _) | (None, &[index]) => Ok(index),
            (None, []) => Err(Diagnostic::new(format!("there is no app `{wanted}`"))
                .help("`cmgen list --apps` lists the apps of this repository")
                .suggest(wanted, self.apps.iter().flat_map(|app| [app.id.as_str(), &app.name]))),
            (None, several) => {
                let error = Diagnostic::new(format!("{} are called `{wanted}`", words::counted(several.len(), "app")));
                let listed = several.iter().take(20).fold(error, |error, &index| error.note(&self.apps[index].id));
                Err(listed.help("specify a longer part of the id"))
            }
        }
    }

    /// The indexes of the apps that may deploy something else after these paths changed, came or went. `readers_of` gives the
    /// folders of the kustomizations whose builds read any of some paths.
    pub fn affected_by<'a>(
        &self,
        changed: &[PathBuf],
        readers_of: impl Fn(&[PathBuf]) -> HashSet<&'a Path>,
    ) -> Vec<usize> {
        let far_reaching: Vec<PathBuf> =
            changed.iter().filter(|it| !self.object_files.contains(*it)).cloned().collect();
        let all = Change::new(changed, readers_of(changed));
        let far_reaching = Change::new(&far_reaching, readers_of(&far_reaching));
        // These may change every object of their output, and so every child and every set of variables in it.
        let mut throughout: Vec<bool> =
            self.apps.iter().map(|app| far_reaching.touches(app) || all.redefines(app)).collect();
        let follows = |app: &App, throughout: &[bool]| {
            let sources = app.variable_sources().chain(app.source()).filter_map(|source| app.home.find(&source));
            let mut deployers =
                sources.filter(|it| it.variables.is_some()).map(|member| member.app).chain([app.parent]);
            deployers.any(|it| it.map_or_else(|| far_reaching.readers.contains(&*app.root), |index| throughout[index]))
        };
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (index, app) in self.apps.iter().enumerate() {
                if !throughout[index] && follows(app, &throughout) {
                    (throughout[index], has_grown) = (true, true);
                }
            }
        }
        (0..self.apps.len()).filter(|&index| throughout[index] || all.touches(&self.apps[index])).collect()
    }
}

struct Change<'a> {
    paths: BTreeSet<&'a Path>,
    /// The folders of the kustomizations that read any of the paths.
    readers: HashSet<&'a Path>,
}

impl<'a> Change<'a> {
    fn new(paths: &'a [PathBuf], readers: HashSet<&'a Path>) -> Self {
        Self { paths: paths.iter().map(PathBuf::as_path).collect(), readers }
    }

    fn below(&self, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
        self.paths.range(folder..).copied().take_while(move |path| path.starts_with(folder))
    }

    /// Whether it changes what the app reads, or would read.
    fn touches(&self, app: &'a App) -> bool {
        let mut missing = app.gaps.iter().filter_map(|gap| gap.reason.missing_path());
        missing.any(|folder| self.below(folder).next().is_some())
            || app.gaps.iter().filter_map(|gap| gap.reason.span().path()).any(|file| self.paths.contains(file))
            || app.parts.iter().any(|part| self.touches_part(part))
    }

    fn touches_part(&self, part: &'a Part) -> bool {
        let is_override = |path: &Path| {
            path.parent() == Some(&part.folder)
                && path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(OVERRIDE_FILE_STEM))
        };
        // A manifest that came or went changes the listing, unless a listed kustomization answers for it.
        let is_listable = |path: &Path| {
            let is_below_entry = |listing: &[PathBuf]| {
                path.ancestors().skip(1).any(|it| listing.binary_search_by_key(&it, |entry| entry).is_ok())
            };
            (has_extension(path, &["yaml", "yml", "json"]) || is_kustomization(path))
                && part.listing.as_deref().is_some_and(|listing| !is_below_entry(listing))
        };
        part.entries().any(|entry| self.readers.contains(entry))
            || part.components.iter().any(|folder| self.below(folder).any(is_kustomization))
            || self.below(&part.folder).any(|path| is_override(path) || is_listable(path))
            || part.folder.ancestors().any(|it| self.paths.contains(it) || self.paths.contains(&*it.join(IGNORE_FILE)))
    }

    /// Whether it changes a file from which the app's spec, source or variables come.
    fn redefines(&self, app: &App) -> bool {
        let sources = app.variable_sources().chain(app.source()).filter_map(|source| app.home.find(&source));
        self.wrote(&app.object)
            || app.parameter_files.iter().any(|file| self.paths.contains(file.as_path()))
            || sources.into_iter().any(|member| self.wrote(&member.object))
    }

    fn wrote(&self, object: &Node) -> bool {
        let (mut is_written, mut last) = (false, None);
        for_each_scalar(object, &mut |node| {
            let source = node.span().source();
            if source.map(std::sync::Arc::as_ptr) != std::mem::replace(&mut last, source.map(std::sync::Arc::as_ptr)) {
                is_written |= source.is_some_and(|source| self.paths.contains(source.path()));
            }
        });
        is_written
    }
}
