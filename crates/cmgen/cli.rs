//! The commands, and the exit status of each.

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::commands::build;
use crate::terminal;

/// Builds kustomize overlays to kustomize's bytes, and follows every ConfigMap key to the cluster.
#[derive(Parser)]
#[command(name = "cmgen", version, args_override_self = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Build(build::Args),
}

pub(crate) fn run() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => {
            error.print().ok();
            return ExitCode::from(u8::from(error.use_stderr()));
        }
    };
    let outcome = match cli.command {
        Command::Build(args) => build::run(&args),
    };
    outcome.unwrap_or_else(|error| {
        terminal::error(&error);
        ExitCode::FAILURE
    })
}
