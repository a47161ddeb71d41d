//! `cmgen version`.

use std::process::ExitCode;

use clap::ValueEnum;
use cmgen_kustomize::KUSTOMIZE_VERSION;
use cmgen_source::Result;

use crate::terminal;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Print the kustomize version that cmgen is compatible with, and cmgen's own version
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cmgen version -o json")]
pub(crate) struct Args {
    /// Print the versions in braces, as kustomize does
    #[arg(long, conflicts_with = "output")]
    short: bool,

    /// Print the versions as a YAML or JSON object
    #[arg(short, long, value_name = "FORMAT")]
    output: Option<Format>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Json,
    Yaml,
}

/// kustomize's number comes first, because callers choose their flags by the first number they find.
pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    terminal::print(&match args.output {
        None if args.short => format!("{{{KUSTOMIZE_VERSION}  cmgen {VERSION}}}\n"),
        None => format!("{KUSTOMIZE_VERSION} (cmgen {VERSION})\n"),
        Some(Format::Json) => {
            format!("{{\n  \"version\": \"{KUSTOMIZE_VERSION}\",\n  \"cmgenVersion\": \"{VERSION}\"\n}}\n")
        }
        Some(Format::Yaml) => format!("version: {KUSTOMIZE_VERSION}\ncmgenVersion: {VERSION}\n"),
    })?;
    Ok(ExitCode::SUCCESS)
}
