//! `cmgen diff`.

#[cfg(feature = "cluster")]
mod live;
mod since;

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ValueEnum;
use cmgen_compare::diff::{Report, Wording, compare};
use cmgen_kustomize::{Build, OutputStyle};
use cmgen_resource::Resource;
use cmgen_source::Result;

use crate::flags::LoadFlags;
use crate::progress::Progress;
use crate::selection::options_in_repository;
use crate::terminal;

/// Show what differs between two builds, key by key, and which workloads will restart
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cmgen diff overlays/staging overlays/production\n  cmgen diff . --since origin/main --format markdown\n  cmgen diff overlays/production --live"
)]
#[command(group = clap::ArgGroup::new("other_side").required(true))]
pub(crate) struct Args {
    /// The overlay that is the old side; with `--since`, an overlay or a folder above many
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// The overlay that is the new side
    #[arg(value_name = "NEW_DIR", group = "other_side")]
    other: Option<PathBuf>,

    /// Compare the working tree with the merge base of REF and HEAD
    #[arg(long, value_name = "REF", group = "other_side")]
    since: Option<String>,

    /// How the differences are written
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    #[cfg(feature = "cluster")]
    #[command(flatten)]
    live: live::Flags,

    #[command(flatten)]
    load: LoadFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    /// For a pull request's comment
    Markdown,
}

pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    #[cfg(feature = "cluster")]
    if args.live.are_given() {
        return live::run(args);
    }
    let report = match &args.since {
        Some(reference) => since::report(&args.folder, reference, &args.load)?,
        None => between(&args.folder, args.other.as_deref().unwrap_or(&args.folder), &args.load)?,
    };
    print(&report, args.format)
}

fn between(old: &Path, new: &Path, load: &LoadFlags) -> Result<Report> {
    let side = |folder| objects(Progress::new(1).builder(options_in_repository(folder, load)?).build_once(folder)?);
    let comparison = compare(&side(old)?, &side(new)?);
    Ok(Report::of_one(new.display().to_string(), comparison, Wording::Revisions))
}

/// Fails where `build` would: some faults show only when the objects are written.
fn objects(build: Build) -> Result<Vec<Resource>> {
    build.render(OutputStyle::Kustomize)?;
    Ok(build.resources)
}

/// Prints a report, and gives the exit status for it.
fn print(report: &Report, format: Format) -> Result<ExitCode> {
    terminal::print(&match format {
        Format::Text => report.text(terminal::colour_for(&io::stdout())),
        Format::Json => format!("{:#}\n", report.json()),
        Format::Markdown => report.markdown(),
    })?;
    report.failures().for_each(|failure| terminal::error(failure.diagnostic()));
    Ok(ExitCode::from(if report.failures().next().is_some() { 2 } else { u8::from(report.has_differences()) }))
}
