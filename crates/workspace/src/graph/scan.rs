//! Turns the paths that kustomizations name into the graph's edges and inputs.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use cmgen_generator::is_glob;
use cmgen_yaml::Text;
use foldhash::{HashMap, HashSet};

use super::references::{References, Role, documents_in};
use super::tree::{Resolved, Tree};
use super::{Input, Kustomization, closure};

#[derive(Default)]
struct Scan {
    tree: Tree,
    found: Vec<Kustomization>,
    by_folder: HashMap<OsString, usize>,
    /// Entries that are yet to be followed, by the kustomization that they are relative to.
    pending: Vec<(usize, Vec<(Role, Text)>)>,
    /// Each kustomization that includes another for its plugins' configurations, with that other.
    plugin_folders: Vec<(usize, usize)>,
    plugin_files: HashMap<PathBuf, Vec<(Role, Text)>>,
}

/// The kustomizations below `root`, then those that they include from elsewhere; and the snapshots.
pub(super) fn scan(root: &Path) -> (Vec<Kustomization>, Vec<PathBuf>) {
    let (tree, files) = Tree::walk(root);
    let mut scan = Scan { tree, ..Scan::default() };
    for (file, references) in files {
        let index = scan.add(&file, references);
        scan.found[index].is_listed = true;
    }
    // The root was asked for, so its own kustomization counts even if git ignores it.
    if let Some(own) = scan.kustomization_in(root) {
        scan.found[own].is_listed = true;
    }
    scan.follow_pending();
    for (user, folder) in std::mem::take(&mut scan.plugin_folders) {
        scan.add_plugin_folder(user, folder);
    }
    scan.follow_pending();
    (scan.found, scan.tree.snapshots)
}

impl Scan {
    fn add(&mut self, file: &Path, references: References) -> usize {
        let References { mut paths, is_component, does_work, patches } = references;
        let folder = file.parent().unwrap_or(file);
        let index = *self.by_folder.entry(folder.into()).or_insert(self.found.len());
        if index == self.found.len() {
            let folder = folder.to_owned();
            self.found.push(Kustomization { folder, is_component, does_work, patches, ..Kustomization::default() });
        }
        paths.extend(file.file_name().map(|name| (Role::Content, name.to_string_lossy().into())));
        self.pending.push((index, paths));
        index
    }

    fn follow_pending(&mut self) {
        while let Some((index, entries)) = self.pending.pop() {
            entries.iter().for_each(|(role, entry)| self.follow(index, *role, entry));
        }
    }

    fn follow(&mut self, index: usize, role: Role, entry: &str) {
        let Resolved { path, file_type, links } = self.tree.resolve(&self.found[index].folder, entry);
        self.found[index].inputs.extend(links.into_iter().map(Input::Path));
        let is_folder = file_type.is_some_and(|found| found.is_dir());
        match role {
            Role::Objects | Role::Plugins if is_folder => {
                if let Some(included) = self.kustomization_in(&path) {
                    self.found[index].includes.push(included);
                    self.plugin_folders.extend((role == Role::Plugins).then_some((index, included)));
                    return;
                }
            }
            Role::Objects if file_type.is_some_and(|found| found.is_file()) => {
                self.found[index].object_files.push(path.clone());
            }
            Role::Plugins if file_type.is_some_and(|found| found.is_file()) => self.add_plugin_file(index, &path),
            Role::Files if is_folder => return self.add_files(index, path, "*"),
            Role::Files if file_type.is_none() && is_glob(entry) => self.add_glob(index, entry),
            Role::Content if is_folder => self.add_links_below(index, &path),
            _ => {}
        }
        self.found[index].inputs.push(Input::Path(path));
    }

    fn kustomization_in(&mut self, folder: &Path) -> Option<usize> {
        if let Some(&known) = self.by_folder.get(folder.as_os_str()) {
            return Some(known);
        }
        let (file, references) = self.tree.kustomization_in(folder)?;
        Some(self.add(&file, references))
    }

    fn add_glob(&mut self, index: usize, entry: &str) {
        let literal = entry.split_inclusive('/').take_while(|segment| !is_glob(segment));
        let (folder, glob) = entry.split_at(literal.map(str::len).sum());
        let steps_up = glob.split('/').filter(|segment| *segment == "..").count();
        if steps_up > 0 {
            return self.follow(index, Role::Content, &format!("{folder}{}", "../".repeat(steps_up)));
        }
        let Resolved { path, links, .. } = self.tree.resolve(&self.found[index].folder, folder);
        self.found[index].inputs.extend(links.into_iter().map(Input::Path));
        let segments: Vec<_> = glob.split('/').filter(|segment| !["", "."].contains(segment)).collect();
        self.add_files(index, path, &segments.join("/"));
    }

    fn add_files(&mut self, index: usize, folder: PathBuf, glob: &str) {
        self.add_links_below(index, &folder);
        self.found[index].inputs.push(Input::Files { folder, glob: glob.to_owned() });
    }

    /// What the links in a folder lead to is as good as in it.
    fn add_links_below(&mut self, index: usize, folder: &Path) {
        let (mut folders, mut seen) = (vec![folder.to_owned()], HashSet::default());
        while let Some(folder) = folders.pop() {
            for link in self.tree.links_below(&folder).into_iter().filter(|link| seen.insert(link.clone())) {
                let Resolved { path, file_type, links } = self.tree.resolve(&folder, &link.to_string_lossy());
                folders.extend(file_type.filter(|found| found.is_dir()).map(|_| path.clone()));
                self.found[index].inputs.extend(links.into_iter().chain([path]).map(Input::Path));
            }
        }
    }

    fn add_plugin_file(&mut self, user: usize, file: &Path) {
        let paths = self.plugin_files.entry(file.to_owned()).or_insert_with(|| {
            let mut references = References::default();
            documents_in(file).iter().for_each(|config| references.add_plugin(config));
            references.paths
        });
        self.pending.push((user, paths.clone()));
    }

    fn add_plugin_folder(&mut self, user: usize, folder: usize) {
        for part in closure([folder], |index| &self.found[index].includes) {
            for file in self.found[part].object_files.clone() {
                self.add_plugin_file(user, &file);
            }
            // Only a build can tell which files a patched configuration names.
            if self.found[part].patches {
                self.pending.push((user, vec![(Role::Content, ".".into())]));
            }
        }
    }
}
