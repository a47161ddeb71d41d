//! What a commit hook costs in a large real repository: `check FILE`, against kustomize building everything in turn.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use walkdir::WalkDir;

use crate::measure::{Cost, cmgen, command, median, once};
use crate::workloads::git_init;
use crate::{Options, Result};

pub(crate) const NAME: &str = "versus/check-one-file";
pub(crate) const REPOSITORY: &str = "../shared/conformance/real/infra-deployments";

/// The number of kustomizations and both costs, if the repository is there.
pub(crate) fn check_one_file(options: &Options) -> Result<Option<(usize, (Cost, Cost))>> {
    let original = Path::new(env!("CARGO_MANIFEST_DIR")).join(REPOSITORY);
    if !original.exists() {
        return Ok(None);
    }
    let copy = tempfile::tempdir()?;
    let tree = copy.path();
    let mut kustomizations = Vec::new();
    for entry in WalkDir::new(&original).sort_by_file_name() {
        let entry = entry?;
        let path = tree.join(entry.path().strip_prefix(&original)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(&path)?;
        } else {
            fs::copy(entry.path(), &path)?;
            kustomizations.extend(path.file_stem().is_some_and(|stem| stem == "kustomization").then_some(path));
        }
    }
    git_init(tree)?;

    let listed = String::from_utf8(cmgen(tree, &["list"]).stdout(Stdio::piped()).output()?.stdout)?;
    let middle = tree.join(listed.lines().nth(listed.lines().count() / 2).ok_or("cmgen lists no overlay")?);
    let file = kustomizations.iter().find(|file| file.parent() == Some(&middle)).ok_or("the overlay has no file")?;
    let ours = median(|| once(cmgen(tree, &["check", "--offline"]).arg(file), &[0, 1]))?;

    kustomizations.truncate((kustomizations.len() * options.size).div_ceil(100));
    let mut theirs = Cost::default();
    for folder in kustomizations.iter().filter_map(|file| file.parent()) {
        // Some do not build on their own, and finding that out is part of the job.
        theirs = theirs.then(once(&mut command("kustomize", folder, &["build"]), &[0, 1])?);
    }
    Ok(Some((kustomizations.len(), (ours, theirs))))
}
