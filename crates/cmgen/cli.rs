//! The commands, and the exit status of each.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use cmgen_source::{Diagnostic, Result};

use crate::commands;
use crate::terminal;
use crate::words::Words;

/// These exit 1 for findings or differences, so they exit 2 when they cannot run. The rest follow kustomize.
const COMPARING_COMMANDS: [&str; 3] = ["check", "test", "diff"];

const UNSUPPORTED_COMMANDS: [&str; 5] = ["cfg", "fn", "localize", "openapi", "edit alpha-list-builtin-plugin"];

/// Builds kustomize overlays with the same output as kustomize, and traces every ConfigMap key to the cluster.
#[derive(Parser)]
#[command(name = "cmgen", version, args_override_self = true)]
#[command(after_help = "Example:\n  cmgen build overlays/production")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// The same as [`Cli`], for a command line that starts with `build`.
#[derive(Parser)]
#[command(name = "cmgen", args_override_self = true)]
enum BuildOnly {
    Build(commands::build::Args),
}

#[derive(Subcommand)]
enum Command {
    Build(commands::build::Args),
    Check(commands::check::Args),
    Rule(commands::rule::Args),
    List(commands::list::Args),
    Test(commands::test::Args),
    Explain(commands::explain::Args),
    Diff(commands::diff::Args),
    #[cfg(feature = "cluster")]
    Sync(commands::sync::Args),

    Create(commands::create::Args),
    Edit(commands::edit::Args),
    Version(commands::version::Args),
    Completion(commands::completion::Args),
}

fn dispatch(command: Command) -> Result<ExitCode> {
    match command {
        Command::Check(args) => commands::check::run(&args),
        Command::Rule(args) => commands::rule::run(&args),
        Command::Build(args) => commands::build::run(&args),
        Command::List(args) => commands::list::run(args),
        Command::Test(args) => commands::test::run(&args),
        Command::Explain(args) => commands::explain::run(&args),
        Command::Diff(args) => commands::diff::run(&args),
        #[cfg(feature = "cluster")]
        Command::Sync(args) => commands::sync::run(&args),

        Command::Create(args) => commands::create::run(args),
        Command::Edit(args) => commands::edit::run(args),
        Command::Version(args) => commands::version::run(&args),
        Command::Completion(args) => commands::completion::run(&args, Cli::command()),
    }
}

pub(crate) fn run() -> ExitCode {
    let mut arguments = std::env::args_os().peekable();
    let program = arguments.next().unwrap_or_default();
    // Defining every command would take a quarter of a typical build's time.
    let mut definition = match arguments.peek().and_then(|first| first.to_str()) {
        Some("build") => BuildOnly::command(),
        Some("--version") => BuildOnly::command().version(env!("CARGO_PKG_VERSION")),
        _ => Cli::command(),
    };
    let Words { commands, rest } = Words::read(&definition, arguments);
    let is_comparing = commands.first().is_some_and(|name| COMPARING_COMMANDS.contains(&name.as_str()));
    let cannot_run = ExitCode::from(if is_comparing { 2 } else { 1 });

    let outcome = refuse_unsupported(&commands.join(" ")).and_then(|()| {
        let words = [program].into_iter().chain(commands.into_iter().map(OsString::from)).chain(rest);
        match definition.try_get_matches_from_mut(words).and_then(|matches| Cli::from_arg_matches(&matches)) {
            Ok(cli) => dispatch(cli.command),
            Err(help_or_error) => {
                help_or_error.print().ok();
                Ok(if help_or_error.use_stderr() { cannot_run } else { ExitCode::SUCCESS })
            }
        }
    });
    outcome.unwrap_or_else(|error| {
        terminal::error(&error);
        cannot_run
    })
}

fn refuse_unsupported(command: &str) -> Result<()> {
    if UNSUPPORTED_COMMANDS.contains(&command) {
        return Err(Diagnostic::new(format!("cmgen does not have kustomize's command `{command}`"))
            .help("use kustomize for this command"));
    }
    Ok(())
}
