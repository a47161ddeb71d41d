//! Which kustomizations are overlays, and which of them a change to a file affects.
//!
//! It comes from a scan, without building, so it also knows the files that are missing. All its paths are
//! absolute, with no link among their folders.

mod references;
mod scan;
#[cfg(test)]
mod tests;
mod tree;

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use cmgen_generator::glob_matches;
use cmgen_kustomize::config::FILE_NAMES;
use foldhash::HashSet;

pub struct Graph {
    kustomizations: Vec<Kustomization>,
    snapshots: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Kustomization {
    pub folder: PathBuf,
    pub is_component: bool,
    /// Whether the walk found it. If not, it is ignored or elsewhere, and known only because it is included.
    is_listed: bool,
    is_top: bool,
    does_work: bool,
    patches: bool,
    includes: Vec<usize>,
    included_by: Vec<usize>,
    object_files: Vec<PathBuf>,
    inputs: Vec<Input>,
}

enum Input {
    /// A file, a link, or a folder with all that is below it. It need not exist.
    Path(PathBuf),
    /// The files that are not hidden and that a glob takes in, seen from `folder`.
    Files { folder: PathBuf, glob: String },
}

impl Graph {
    /// Scans the kustomizations below `root` that git does not ignore, and whatever they include.
    pub fn scan(root: &Path) -> Self {
        let (mut kustomizations, snapshots) = scan::scan(root);
        for index in 0..kustomizations.len() {
            for included in kustomizations[index].includes.clone() {
                kustomizations[included].included_by.push(index);
            }
        }
        let mut graph = Self { kustomizations, snapshots };
        graph.mark_tops();
        graph
    }

    /// A top is what nothing includes. Each cycle gets one too, so that its build fails where it is seen.
    fn mark_tops(&mut self) {
        let all = &mut self.kustomizations;
        let mut tops: Vec<_> = (0..all.len()).filter(|&index| all[index].included_by.is_empty()).collect();
        let mut reached: HashSet<_> = closure(tops.clone(), |index| &all[index].includes).into_iter().collect();
        for mut index in 0..all.len() {
            if reached.contains(&index) {
                continue;
            }
            let mut passed = HashSet::default();
            while passed.insert(index) {
                index = all[index].included_by[0];
            }
            tops.push(index);
            reached.extend(closure([index], |index| &all[index].includes));
        }
        tops.into_iter().for_each(|index| all[index].is_top = true);
    }

    /// Those in and below the root.
    pub fn kustomizations(&self) -> impl Iterator<Item = &Kustomization> {
        self.kustomizations.iter().filter(|kustomization| kustomization.is_listed)
    }

    /// The snapshot files below the root, in order.
    pub fn snapshots(&self) -> &[PathBuf] {
        &self.snapshots
    }

    /// Whether nothing includes it, and it is neither a component nor a collection of plugins' configurations.
    pub fn is_overlay(&self, kustomization: &Kustomization) -> bool {
        kustomization.is_top && !kustomization.is_component && !self.holds_only_plugins(kustomization)
    }

    fn holds_only_plugins(&self, top: &Kustomization) -> bool {
        let (mut pending, mut seen, mut has_any) = (vec![top], HashSet::default(), false);
        while let Some(part) = pending.pop() {
            if part.does_work || !part.object_files.iter().all(|file| references::holds_only_plugins(file)) {
                return false;
            }
            has_any |= !part.object_files.is_empty();
            let below = part.includes.iter().filter(|&&index| seen.insert(index));
            pending.extend(below.map(|&index| &self.kustomizations[index]));
        }
        has_any
    }

    /// The folders of the kustomizations whose build may differ after these paths changed, came or went.
    pub fn affected_by(&self, changed: &[PathBuf]) -> HashSet<&Path> {
        let changes = Changes::new(changed);
        let all = &self.kustomizations;
        let touched = (0..all.len()).filter(|&index| changes.touch(&all[index]));
        closure(touched, |index| &all[index].included_by).into_iter().map(|index| &*all[index].folder).collect()
    }
}

struct Changes<'a> {
    paths: HashSet<&'a OsStr>,
    sorted: BTreeSet<&'a Path>,
    /// The paths, and each folder above them.
    with_folders: HashSet<&'a OsStr>,
    /// The folders in which a kustomization file changed, under any of its names.
    kustomizations: HashSet<&'a OsStr>,
}

impl<'a> Changes<'a> {
    fn new(changed: &'a [PathBuf]) -> Self {
        let files = changed.iter().filter(|path| FILE_NAMES.iter().any(|name| path.ends_with(name)));
        Self {
            paths: changed.iter().map(|path| path.as_os_str()).collect(),
            sorted: changed.iter().map(PathBuf::as_path).collect(),
            with_folders: changed.iter().flat_map(|path| path.ancestors()).map(Path::as_os_str).collect(),
            kustomizations: files.filter_map(|file| file.parent()).map(Path::as_os_str).collect(),
        }
    }

    fn touch(&self, kustomization: &Kustomization) -> bool {
        self.kustomizations.contains(kustomization.folder.as_os_str())
            || kustomization.inputs.iter().any(|input| match input {
                Input::Path(path) => self.with_folders.contains(path.as_os_str()) || self.replace(path),
                Input::Files { folder, glob } => self.replace(folder) || self.fit(folder, glob),
            })
    }

    fn fit(&self, folder: &Path, glob: &str) -> bool {
        let below = self.sorted.range(folder..).map_while(|path| path.strip_prefix(folder).ok());
        let is_hidden = |path: &&Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        let mut visible = below.filter(|path| !is_hidden(path));
        visible.any(|path| glob_matches(glob, &path.to_string_lossy().replace(MAIN_SEPARATOR, "/")))
    }

    /// Whether a folder above `path` changed as a whole, as a submodule does.
    fn replace(&self, path: &Path) -> bool {
        path.ancestors().any(|folder| self.paths.contains(folder.as_os_str()))
    }
}

/// The starts, and all that can be reached from them.
fn closure<'a>(starts: impl IntoIterator<Item = usize>, next: impl Fn(usize) -> &'a Vec<usize>) -> Vec<usize> {
    let mut seen = HashSet::default();
    let mut reached: Vec<_> = starts.into_iter().filter(|&index| seen.insert(index)).collect();
    let mut done = 0;
    while let Some(&index) = reached.get(done) {
        reached.extend(next(index).iter().filter(|&&index| seen.insert(index)));
        done += 1;
    }
    reached
}
