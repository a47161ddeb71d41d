//! `cmgen completion`.

use std::path::Path;
use std::process::ExitCode;

use clap_complete::Shell;
use cmgen_source::Result;

use crate::terminal;

/// Print a shell completion script
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(cmgen completion bash)")]
pub(crate) struct Args {
    shell: Shell,
}

pub(crate) fn run(args: &Args, mut program: clap::Command) -> Result<ExitCode> {
    let invoked_as = std::env::args_os().next().unwrap_or_default();
    let is_linked = Path::new(&invoked_as).file_stem().is_some_and(|name| name == "kustomize");
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, if is_linked { "kustomize" } else { "cmgen" }, &mut script);
    terminal::print(&String::from_utf8_lossy(&script))?;
    Ok(ExitCode::SUCCESS)
}
