//! Checks out one commit with the user's git.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use cmgen_source::{Diagnostic, Result};

use crate::git_runner::{CURE_IF_MISSING, Git};
use crate::program::Program;
use crate::{RepoUrl, scratch};

/// Fills the empty `folder` with the files of a ref. Git's own data, which holds the URL with its
/// credentials, is kept elsewhere and removed.
pub(crate) fn check_out(url: &RepoUrl, folder: &Path) -> Result<()> {
    refuse_options(url)?;
    let reference = if url.reference.is_empty() { "HEAD" } else { &url.reference };
    let git_data = scratch::folder()?;
    let git = |arguments: &[&str]| run(arguments, None, url, folder);

    run(&["init", "--quiet", "--separate-git-dir"], Some(git_data.path().join("git").as_os_str()), url, folder)?;
    // Relative submodules, Git LFS and settings under `includeIf` all look for this remote.
    git(&["remote", "add", "--", "origin", &url.repository])?;
    git(&["fetch", "--quiet", "--depth=1", "--", &url.repository, reference])?;
    git(&["checkout", "--quiet", "FETCH_HEAD", "--"])?;
    if url.submodules && folder.join(".gitmodules").exists() {
        git(&["submodule", "--quiet", "update", "--init", "--recursive"])?;
    }
    fs::remove_file(folder.join(".git")).map_err(|error| scratch::cannot_write(folder, &error))
}

/// Git hands the user, the host and the path on to ssh, where `--` no longer guards them.
fn refuse_options(url: &RepoUrl) -> Result<()> {
    let address = url.repository.split_once("://").map_or(&*url.repository, |(_, address)| address);
    let host = address.split('/').next().and_then(|authority| authority.rsplit('@').next()).unwrap_or("");
    let is_ssh_option = address.starts_with('-') || host.starts_with('-') || host.contains(":-");
    match (is_ssh_option, url.reference.starts_with('-')) {
        (true, _) => Err(Diagnostic::new("a user, host or repository must not start with `-`")),
        (_, true) => Err(Diagnostic::new("a ref must not start with `-`").help("specify a branch, a tag or a commit")),
        _ => Ok(()),
    }
}

fn run(arguments: &[&str], path_argument: Option<&OsStr>, url: &RepoUrl, folder: &Path) -> Result<()> {
    // Maintenance would go on in the background, in a folder that is about to be removed.
    let mut command = Git::in_other_repository(folder).command(&["-c", "maintenance.auto=false", "-c", "gc.auto=0"]);
    command.args(arguments).args(path_argument);
    let name = format!("`git {}`", arguments[0]);
    let mut program = Program::new(command, name, url.timeout, CURE_IF_MISSING);
    program.help_for_timeout = "if it needs more time, add a parameter such as `timeout=120` to the URL's query";
    program.run().map(drop)
}
