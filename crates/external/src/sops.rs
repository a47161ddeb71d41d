//! Decrypts a file with the user's sops, so that their keys and agents work unchanged.

use std::path::Path;
use std::process::Command;

use cmgen_source::{Result, display_path};

use crate::duration;
use crate::program::Program;

/// `path` is absolute. sops takes the format from its ending, and prints the same format.
pub fn decrypt(path: &Path) -> Result<Vec<u8>> {
    let mut command = Command::new("sops");
    command.arg("--decrypt").arg(path);
    let name = format!("`sops` for `{}`", display_path(path));
    let help = "install sops; `check`, `test`, `diff` and `explain` work without it";
    Ok(Program::new(command, name, duration::limit()?, help).run()?.stdout)
}
