//! cmgen under the name `kustomize`: its edits, its flags, and the tools that call it.

mod callers;
mod command_line;
mod edits;
#[cfg(unix)]
mod real_callers;
mod same_builds;

use crate::support::{Project, Run};

/// Splits a command line as a shell does.
fn words(line: &str) -> Vec<String> {
    shlex::split(line).unwrap()
}

#[track_caller]
fn run(project: &Project, program: impl AsRef<std::ffi::OsStr>, folder: &str, line: &str) -> Run {
    project.run(project.command(program).current_dir(project.path(folder)).args(words(line)))
}

/// Puts cmgen under the name `kustomize` in the home folder, and returns that path.
fn link_as_kustomize(project: &Project) -> std::path::PathBuf {
    let link = project.home().join("kustomize").with_extension(std::env::consts::EXE_EXTENSION);
    #[cfg(unix)]
    std::os::unix::fs::symlink(crate::support::CMGEN, &link).unwrap();
    #[cfg(not(unix))]
    std::fs::copy(crate::support::CMGEN, &link).unwrap();
    link
}
