//! Asks the user's `git` what changed. Nothing here writes to the repository or its index.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use cmgen_source::{Diagnostic, Result, display_path};

/// A hook's variables that are relative to where it was started. `GIT_INDEX_FILE` is relative to the root.
const LOCATION_VARIABLES: [&str; 2] = ["GIT_DIR", "GIT_WORK_TREE"];

/// All paths that it takes and gives are absolute, with no link among their folders.
pub struct Repository {
    root: PathBuf,
}

/// The nearest folder at or above `path` that has a `.git`. Starts no process.
pub fn enclosing_root(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

impl Repository {
    /// The repository that holds the absolute `folder`.
    pub fn discover(folder: &Path) -> Result<Self> {
        // Under `GIT_DIR`, git takes the folder that it starts in for the root.
        let guess = Self { root: enclosing_root(folder).unwrap_or(folder).to_owned() };
        let output = guess.output(&["rev-parse", "--show-toplevel"])?;
        if !output.status.success() {
            return Err(failure(format!("`{}` is not in a git repository", display_path(folder)), &output));
        }
        let root = path_from(output.stdout.strip_suffix(b"\n").unwrap_or(&output.stdout));
        Ok(Self { root: dunce::canonicalize(&root).unwrap_or(root) })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// `git`, at the root, with the repository and index that a hook was given.
    pub fn command(&self) -> Command {
        let mut command = Command::new("git");
        command.current_dir(&self.root).env("GIT_OPTIONAL_LOCKS", "0").stdin(Stdio::null());
        for name in LOCATION_VARIABLES {
            command.envs(env::var_os(name).and_then(|path| Some((name, std::path::absolute(path).ok()?))));
        }
        command
    }

    /// What the next commit adds, changes or deletes. A rename gives both its names.
    pub fn staged(&self) -> Result<Vec<PathBuf>> {
        Ok(self.paths(&self.read(&["diff", "--cached", "--name-only", "--no-renames", "-z"])?).collect())
    }

    /// The id of the last commit that `reference` and `HEAD` have in common.
    pub fn merge_base(&self, reference: &str) -> Result<String> {
        let id = |output: &Output| String::from_utf8_lossy(&output.stdout).trim().to_owned();
        let named = self.output(&["rev-parse", "--verify", "--quiet", "--end-of-options", reference])?;
        if !named.status.success() || !id(&named).bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Err(Diagnostic::new(format!("git knows no commit `{reference}`"))
                .help("name a branch, a tag or a commit; in CI, fetch it first"));
        }
        let base = self.output(&["merge-base", &id(&named), "HEAD"])?;
        if !base.status.success() {
            return Err(failure(format!("`{reference}` and HEAD have no commit in common"), &base)
                .help("in a shallow clone, run `git fetch --unshallow` first"));
        }
        Ok(id(&base))
    }

    /// Where the working tree differs from a [merge base](Self::merge_base): deleted and untracked files too.
    pub fn changed_since(&self, commit: &str) -> Result<Vec<PathBuf>> {
        // `git diff` may rewrite the index, and `--name-only` here would list files that were only touched.
        let counts = self.read(&["diff-index", "--numstat", "--no-renames", "-z", "--end-of-options", commit, "--"])?;
        let tracked = records(&counts).filter_map(|record| record.splitn(3, |&byte| byte == b'\t').nth(2));
        Ok(tracked.map(|name| self.root.join(path_from(name))).chain(self.untracked()?).collect())
    }

    /// The files that git neither tracks nor ignores, so that they are missing from every other checkout.
    pub fn untracked(&self) -> Result<Vec<PathBuf>> {
        Ok(self.paths(&self.read(&["ls-files", "--others", "--exclude-standard", "-z"])?).collect())
    }

    fn paths(&self, listing: &[u8]) -> impl Iterator<Item = PathBuf> {
        records(listing).map(|name| self.root.join(path_from(name)))
    }

    fn read(&self, arguments: &[&str]) -> Result<Vec<u8>> {
        let output = self.output(arguments)?;
        if output.status.success() {
            Ok(output.stdout)
        } else {
            Err(failure(format!("`git {}` failed", arguments[0]), &output))
        }
    }

    fn output(&self, arguments: &[&str]) -> Result<Output> {
        self.command().args(arguments).output().map_err(|error| {
            Diagnostic::new(format!("cannot run git: {error}")).help("install git, and put it on PATH")
        })
    }
}

fn failure(message: String, output: &Output) -> Diagnostic {
    let said = String::from_utf8_lossy(&output.stderr);
    said.lines().take(1).fold(Diagnostic::new(message), |error, line| error.note(format!("git said: {line}")))
}

pub(crate) fn records(listing: &[u8]) -> impl Iterator<Item = &[u8]> {
    listing.split(|&byte| byte == 0).filter(|record| !record.is_empty())
}

#[cfg(unix)]
pub(crate) fn path_from(bytes: &[u8]) -> PathBuf {
    <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into()
}

#[cfg(not(unix))]
pub(crate) fn path_from(bytes: &[u8]) -> PathBuf {
    Path::new(OsStr::new(&*String::from_utf8_lossy(bytes))).components().collect()
}
