//! The one way in which the user's `git` is started.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use cmgen_source::{Diagnostic, Result};

pub(crate) const CURE_IF_MISSING: &str = "install git, and put it on PATH";

/// A hook's variables that are relative to where it was started. `GIT_INDEX_FILE` is relative to the root.
const LOCATION_VARIABLES: [&str; 2] = ["GIT_DIR", "GIT_WORK_TREE"];

/// Under a git hook these point at the user's own repository, which a checkout would then overwrite.
const REPOSITORY_VARIABLES: &[&str] = &[
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_COMMON_DIR",
    "GIT_CONFIG",
    "GIT_DIR",
    "GIT_GRAFT_FILE",
    "GIT_IMPLICIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_NAMESPACE",
    "GIT_NO_REPLACE_OBJECTS",
    "GIT_OBJECT_DIRECTORY",
    "GIT_PREFIX",
    "GIT_QUARANTINE_PATH",
    "GIT_REPLACE_REF_BASE",
    "GIT_SHALLOW_FILE",
    "GIT_WORK_TREE",
];

/// The folder and the environment in which git runs.
#[derive(Clone)]
pub struct Git {
    folder: PathBuf,
    /// `None` removes a variable.
    variables: Vec<(&'static str, Option<OsString>)>,
}

impl Git {
    /// For the user's own repository. Under a hook it sees the index that is being committed.
    pub fn in_own_repository(root: &Path) -> Self {
        let absolute = |name| Some((name, Some(std::path::absolute(env::var_os(name)?).ok()?.into())));
        Self { folder: root.to_owned(), variables: LOCATION_VARIABLES.into_iter().filter_map(absolute).collect() }
    }

    /// For a submodule or a clone, which must not get the variables of a hook.
    pub fn in_other_repository(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), variables: REPOSITORY_VARIABLES.iter().map(|name| (*name, None)).collect() }
    }

    pub fn with_variable(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.variables.push((name, Some(value.into())));
        self
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// A command that only reads will not refresh the index.
    pub fn command(&self, arguments: &[impl AsRef<OsStr>]) -> Command {
        let mut command = Command::new("git");
        command.current_dir(&self.folder).args(arguments).env("GIT_OPTIONAL_LOCKS", "0").stdin(Stdio::null());
        for (name, value) in &self.variables {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command
    }

    /// Runs a local command to its end, whatever its status.
    pub fn output(&self, arguments: &[impl AsRef<OsStr>]) -> Result<Output> {
        let output = self.command(arguments).output();
        output.map_err(|error| Diagnostic::new(format!("cannot run git: {error}")).help(CURE_IF_MISSING))
    }

    /// What a local command prints. It must succeed.
    pub fn read(&self, arguments: &[impl AsRef<OsStr>]) -> Result<Vec<u8>> {
        let output = self.output(arguments)?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        Err(Self::failure(format!("`git {}` failed", arguments[0].as_ref().display()), &output))
    }

    /// An error with the first line of what git said.
    pub fn failure(message: String, output: &Output) -> Diagnostic {
        match String::from_utf8_lossy(&output.stderr).lines().next() {
            Some(line) => Diagnostic::new(message).note(format!("git reported: {line}")),
            None => Diagnostic::new(message),
        }
    }
}
