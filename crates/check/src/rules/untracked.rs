//! Sources that would be missing from a commit.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use cmgen_kustomize::config::FILE_NAMES;
use cmgen_kustomize::{Build, Disk, FileSystem, clean_path};
use cmgen_resource::{Resource, StepKind};
use cmgen_source::{Diagnostic, Level, Span, display_path};

use crate::tree::{key_above, walk};
use crate::{Finding, Rule};

pub(super) static UNTRACKED_SOURCE: Rule = Rule {
    id: "untracked-source",
    severity: Level::Error,
    summary: "The build reads a file that git neither tracks nor ignores.",
    explanation: "The overlay builds on this machine and nowhere else. Add the file to the commit, or list it in \
        `.gitignore` if each machine is meant to have its own. The rule runs only under `--staged`, and lets pass an \
        overlay of which nothing is in git or staged yet.",
    fix: None,
};

/// The fields of a kustomization that hold paths, in lower case.
const PATH_FIELDS: &str = "resources bases components env envs dotenvs files templates path patchesstrategicmerge \
    configurations crds generators transformers validators valuesfile additionalvaluesfiles";

/// What git says of the next commit.
#[derive(Default)]
pub struct Commit {
    pub staged: Vec<PathBuf>,
    /// Neither tracked nor ignored.
    pub untracked: BTreeSet<PathBuf>,
}

pub(crate) fn check_commit(build: &Build, commit: &Commit, findings: &mut Vec<Finding>) {
    let Some(top) = build.kustomizations.first().filter(|_| !commit.untracked.is_empty()) else { return };
    let is_draft = || !commit.staged.iter().any(|file| file.starts_with(&top.folder));
    if commit.untracked.contains(top.source.path()) && is_draft() {
        return;
    }
    let mut reported = BTreeSet::new();
    let mut read = |file: Option<&Path>, entry: &Span| {
        let Some(file) = file.and_then(|file| commit.untracked.get(file)).filter(|it| reported.insert(*it)) else {
            return;
        };
        let diagnostic = Diagnostic::new(format!("`{}` is not in git, so this builds only here", display_path(file)))
            .at(entry)
            .help("`git add` it, or list it in `.gitignore` if each machine has its own");
        findings.push(UNTRACKED_SOURCE.finding(diagnostic).about(file.to_string_lossy()));
    };
    read(Some(top.source.path()), top.root.span());
    for file in &build.kustomizations {
        walk(&file.root, &mut |entry, trail| {
            let field = key_above(trail, 0);
            if entry.is_scalar() && PATH_FIELDS.split(' ').any(|known| known.eq_ignore_ascii_case(field)) {
                let named = clean_path(&file.folder.join(entry.text().rsplit('=').next().unwrap_or_default()));
                let resolved = Disk.resolve(&named, &file.folder).ok().map(|(path, _)| path);
                let inside = resolved.iter().flat_map(|folder| FILE_NAMES.map(|name| folder.join(name)));
                inside.chain(resolved.clone()).chain([named]).for_each(|path| read(Some(&path), entry.span()));
            }
        });
    }
    // These are the files that a glob, a folder or a plugin's configuration names.
    for generation in &build.generations {
        Resource::data_of(&generation.object.root).for_each(|it| read(it.value.span().path(), generation.args.span()));
    }
    for step in build.steps.iter().map(|applied| &applied.step) {
        if let StepKind::MergePatch(patch) | StepKind::JsonPatch(patch) = &step.kind {
            read(patch.span().path(), &step.at);
        }
    }
}
