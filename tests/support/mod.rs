//! What the end-to-end tests share: a scratch project, and assertions on what a program did in it.
//!
//! ```ignore
//! let project = Project::with(&[("kustomization.yaml", "configMapGenerator: [{name: app, literals: [A=1]}]")]);
//! project.cmgen(&["build"]).succeeds().stdout_has("A: \"1\"");
//! insta::assert_snapshot!(project.cmgen(&["build", "nowhere"]));
//! project.same_as_kustomize(&["build"]);
//! ```

mod project;
mod run;
#[cfg(unix)]
mod server;

use std::path::{Path, PathBuf};

pub(crate) use project::Project;
pub(crate) use run::Run;
#[cfg(unix)]
pub(crate) use server::Server;

/// The binary under test.
pub(crate) const CMGEN: &str = env!("CARGO_BIN_EXE_cmgen");

/// A path in this repository.
pub(crate) fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A unified diff, for the message of a failed comparison.
pub(crate) fn diff((old_name, old): (&str, &str), (new_name, new): (&str, &str)) -> String {
    similar::TextDiff::from_lines(old, new).unified_diff().header(old_name, new_name).to_string()
}

/// The number in an environment variable, by which a person asks for a longer run of a seeded test.
pub(crate) fn number_from_environment(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} must be a number")))
}
