//! One walk over a folder. What it saw answers most later questions about paths without a system call.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cmgen_external::Git;
use cmgen_kustomize::clean_path;
use cmgen_source::{Diagnostic, display_path};

use crate::case::{Case, in_other_case};
use crate::git::enclosing_root;
use crate::ignored::{self, Ignored};
use crate::path_index::PathIndex;
use crate::tree::{FileType, Resolved, Tree, follow_links};

/// Fewer folders or files than this are not worth a thread.
pub(crate) const MANY: usize = 64;

/// What is below a folder and not ignored. Links to folders are not followed.
pub(crate) struct Listing {
    pub tree: Arc<dyn Tree>,
    root: PathBuf,
    /// They are spelt as the disk lists them.
    entries: PathIndex<FileType>,
    pub case: Case,
    /// What may be missing from it, and why.
    pub gaps: Vec<Diagnostic>,
}

/// The entries of one folder.
#[derive(Default)]
struct Visit {
    entries: Vec<(PathBuf, FileType)>,
    folders: Vec<(PathBuf, Arc<Ignored>)>,
    has_skipped: bool,
    error: Option<Diagnostic>,
}

impl Listing {
    pub(crate) fn walk(tree: &Arc<dyn Tree>, root: &Path) -> Self {
        let asked = enclosing_root(root).map(|repository| Ignored::below(&Git::in_own_repository(repository), root));
        let (ignored, git_error) = match asked.transpose() {
            Ok(ignored) => (ignored.unwrap_or(Ignored::NOTHING), None),
            Err(error) => (Ignored::NOTHING, Some(error)),
        };
        let (mut entries, mut gaps, mut has_skipped) = (Vec::new(), Vec::new(), false);
        let mut level = vec![(root.to_owned(), Arc::new(ignored))];
        while !level.is_empty() {
            let visit = |(folder, ignored): &(PathBuf, _)| visit(&**tree, folder, folder == root, ignored);
            let visits = cmgen_parallel::map_if(level.len() > MANY, &level, visit);
            level.clear();
            for visit in visits {
                entries.extend(visit.entries);
                level.extend(visit.folders);
                gaps.extend(visit.error);
                has_skipped |= visit.has_skipped;
            }
        }
        if let Some(error) = git_error.filter(|_| has_skipped) {
            gaps.push(
                error.note("as a result, everything that matches a `.gitignore` is skipped, even if git tracks it"),
            );
        }
        let entries = PathIndex::new(entries, Case::Sensitive);
        Self { tree: Arc::clone(tree), root: root.to_owned(), case: case_of(&**tree, &entries), entries, gaps }
    }

    /// The files and links, each with its type.
    pub(crate) fn files(&self) -> impl Iterator<Item = (&Path, FileType)> {
        let files = self.entries.all().iter().filter(|(_, found)| *found != FileType::FOLDER);
        files.map(|(path, found)| (path.as_path(), *found))
    }

    pub(crate) fn files_below<'a>(&'a self, folder: &Path) -> impl Iterator<Item = &'a Path> + use<'a> {
        let files = self.entries.below(folder).iter().filter(|(_, found)| *found != FileType::FOLDER);
        files.map(|(path, _)| path.as_path())
    }

    pub(crate) fn has(&self, path: &Path) -> bool {
        self.entries.at(path).next().is_some()
    }

    /// Follows the links in `entry` as a build in `folder` does.
    pub(crate) fn resolve(&self, folder: &Path, entry: &Path) -> Resolved {
        follow_links(&*self.tree, &clean_path(&folder.join(entry)), folder, |path| self.file_type(path))
    }

    pub(crate) fn file_type(&self, path: &Path) -> io::Result<FileType> {
        self.entries.at(path).next().map_or_else(|| self.tree.file_type(path), |found| Ok(*found))
    }

    pub(crate) fn links_below(&self, folder: &Path) -> Vec<PathBuf> {
        let links = |entries: &[(PathBuf, FileType)]| {
            entries.iter().filter(|(_, found)| *found == FileType::Link).map(|(path, _)| path.clone()).collect()
        };
        if folder == self.root || self.has(folder) {
            links(self.entries.below(folder))
        } else {
            links(&all_below(&*self.tree, folder))
        }
    }
}

/// A disk ignores case if it finds a listed name in a spelling that its directory does not have.
fn case_of(tree: &dyn Tree, entries: &PathIndex<FileType>) -> Case {
    let Some(other) = entries.all().iter().find_map(|(path, _)| in_other_case(path)) else { return Case::Sensitive };
    let is_another_entry = || {
        let siblings = other.parent().and_then(|folder| tree.children(folder).ok()).unwrap_or_default();
        siblings.iter().any(|(name, _)| other.ends_with(name))
    };
    if tree.file_type(&other).is_ok() && !is_another_entry() { Case::Insensitive } else { Case::Sensitive }
}

fn visit(tree: &(dyn Tree + 'static), folder: &Path, is_root: bool, outer: &Arc<Ignored>) -> Visit {
    let children = match tree.children(folder) {
        Ok(children) => children,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Visit::default(),
        Err(error) => {
            let error = Diagnostic::new(format!("cannot search `{}`: {error}", display_path(folder)));
            return Visit { error: Some(error), ..Visit::default() };
        }
    };
    let has = |wanted: &str| children.iter().any(|(name, _)| name == wanted);
    let own = if has(".git") && !is_root {
        Ignored::below(&Git::in_other_repository(folder), folder).ok()
    } else if has(ignored::FILE_NAME) {
        outer.with_file_in(tree, folder)
    } else {
        None
    };
    let ignored = own.map_or_else(|| Arc::clone(outer), Arc::new);
    let mut visit = Visit::default();
    for (name, file_type) in children.into_iter().filter(|(name, _)| name != ".git") {
        let path = folder.join(name);
        if ignored.contains(&path, file_type == FileType::FOLDER) {
            visit.has_skipped = true;
            continue;
        }
        if file_type == FileType::FOLDER {
            visit.folders.push((path.clone(), Arc::clone(&ignored)));
        }
        visit.entries.push((path, file_type));
    }
    visit
}

/// Every entry below a folder, ignored or not.
pub(crate) fn all_below(tree: &dyn Tree, folder: &Path) -> Vec<(PathBuf, FileType)> {
    let (mut entries, mut pending) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = pending.pop() {
        let children: Vec<(OsString, FileType)> = tree.children(&folder).unwrap_or_default();
        for (name, file_type) in children {
            pending.extend((file_type == FileType::FOLDER).then(|| folder.join(&name)));
            entries.push((folder.join(name), file_type));
        }
    }
    entries
}
