//! cmgen beside `flux build kustomization --recursive`. The row counts only if both give the same objects.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use serde::Deserialize;
use walkdir::WalkDir;

use crate::measure::{cmgen, command, median, once};
use crate::workloads::{FLUX, FLUX_ROOT_FILE};
use crate::{Options, Result, Table};

const NAME: &str = "versus/flux";

pub(crate) fn run(options: &Options) -> Result {
    if !options.wants(NAME) {
        return Ok(());
    }
    let size = options.size_of(&FLUX);
    let (tree, out) = (FLUX.write(size)?, tempfile::tempdir()?);
    let (built, printed) = (out.path().join("cmgen"), out.path().join("flux.yaml"));
    let ours = median(|| {
        if built.exists() {
            fs::remove_dir_all(&built)?;
        }
        once(cmgen(tree.path(), &["build", "--all", "--apps", "-o"]).arg(&built), &[0])
    })?;
    let mut flux = command("flux", tree.path(), &["build", "kustomization", "flux-system", "--dry-run", "--recursive"]);
    flux.args(["--path=cluster", "--local-sources=GitRepository/flux-system/flux-system=."]);
    flux.args(["--kustomization-file", FLUX_ROOT_FILE]);
    let theirs = median(|| once(flux.stdout(File::create(&printed)?), &[0]))?;
    if object_hashes(&built)? != object_hashes(&printed)? {
        return Err("cmgen's objects differ from those of flux".into());
    }
    let ratio = format!("{:.0}", theirs.time.div_duration_f64(ours.time));
    Table::new("workload | size | cmgen | flux | times as fast | cmgen's memory | flux's").row(&[
        NAME.into(),
        size.to_string(),
        ours.time_cell(),
        theirs.time_cell(),
        ratio,
        ours.memory_cell(),
        theirs.memory_cell(),
    ]);
    Ok(())
}

/// A hash of each object in a file, or in the files below a directory.
fn object_hashes(path: &Path) -> Result<BTreeSet<u64>> {
    let mut hashes = BTreeSet::new();
    for entry in WalkDir::new(path).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        for document in serde_yaml::Deserializer::from_reader(File::open(entry.path())?) {
            let (object, mut hasher) = (serde_yaml::Value::deserialize(document)?, DefaultHasher::new());
            object.hash(&mut hasher);
            hashes.extend((!object.is_null()).then(|| hasher.finish()));
        }
    }
    Ok(hashes)
}
