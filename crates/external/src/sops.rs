//! Decrypts a file with the user's sops, so that their keys and agents work unchanged.

use std::path::Path;
use std::process::Command;

use cmgen_source::{Result, display_path};

use crate::duration;
use crate::program::Program;

/// sops exits so when it has no key. At other failures, it quotes the lines and values that are not encrypted.
const NO_KEY_STATUS: i32 = 128;

/// `path` is absolute. sops takes the format from its ending, and prints the same format.
pub fn decrypt(path: &Path) -> Result<Vec<u8>> {
    let mut command = Command::new("sops");
    command.arg("--decrypt").arg(path);
    let name = format!("`sops` for `{}`", display_path(path));
    let help = "install sops; `check`, `test`, `diff` and `explain` work without it";
    let program = Program::new(command, name, duration::limit()?, help);
    Ok(Program { only_safe_status: Some(NO_KEY_STATUS), ..program }.run()?.stdout)
}
