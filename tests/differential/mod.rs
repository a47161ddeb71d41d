//! Compares cmgen with kustomize on random overlay trees: both must print the same bytes, or both must refuse.
//!
//! A seed decides a tree. `CMGEN_SEED` is the first seed (0) and `CMGEN_TREES` the number of trees (200):
//!
//! ```sh
//! CMGEN_SEED=1000 CMGEN_TREES=5000 cargo test differential -- --ignored --nocapture
//! ```
//!
//! The trees avoid only the differences that `docs/compatibility.md` lists.

mod builtins;
mod dice;
mod fields;
mod generators;
mod layers;
mod objects;
mod patches;
mod patterns;
mod pods;
mod replacements;
mod scalars;
mod text;

use crate::support::{Project, Run, number_from_environment as setting};

/// Differences that a tree runs into by chance: a name with a comma, and a generated object patched to another kind.
fn is_documented(kustomize: &Run, cmgen: &Run) -> bool {
    (kustomize.stderr.contains("number of previous names") && cmgen.code == Some(0))
        || cmgen.stderr.contains("hash suffix only to a ConfigMap or a Secret")
}

#[test]
#[ignore = "needs kustomize"]
fn random_trees_build_as_in_kustomize() {
    let (first, trees) = (setting("CMGEN_SEED", 0), setting("CMGEN_TREES", 200));
    let mut built = 0;
    let mut failed = Vec::new();
    for seed in first..first + trees {
        let project = Project::new();
        let top = layers::write_tree(&project, seed);
        let (theirs, ours) = (project.kustomize(&["build", &top]), project.cmgen(&["build", &top]));
        built += u64::from(theirs.code == Some(0));
        if let Some(mismatch) = ours.mismatch_with(&theirs).filter(|_| !is_documented(&theirs, &ours)) {
            println!("=== seed {seed}, kept in {}\n{mismatch}", project.keep().join(top).display());
            failed.push(seed);
        }
    }
    println!("{trees} trees, of which kustomize built {built}");
    assert!(failed.is_empty(), "mismatches with the seeds {failed:?}");
    assert!(trees < 50 || built * 2 > trees, "two refusals agree too easily: most trees must be valid");
}
