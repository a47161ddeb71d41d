//! `cmgen diff`.

#[cfg(feature = "cluster")]
mod live;

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ValueEnum;
use cmgen_compare::diff::{Report, compare_since};
use cmgen_source::Result;
use cmgen_workspace::{BuildFlags, Since};

use crate::flags::LoadFlags;
use crate::{progress, targets, terminal};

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

    /// Exit 2 if a part of an overlay is skipped because it needs the network, helm or a plugin
    #[arg(long)]
    fail_on_skip: bool,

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
    let flags = args.load.build_flags().partial();
    let report = match &args.since {
        Some(reference) => since(&args.folder, reference, &flags)?,
        None => between(&args.folder, args.other.as_deref().unwrap_or(&args.folder), &flags)?,
    };
    report.left_out().for_each(|(overlay, line)| terminal::notice(&format!("skipped part of {overlay}: {line}")));
    let status = print(&report, args.format)?;
    Ok(if args.fail_on_skip && report.left_out().next().is_some() { ExitCode::from(2) } else { status })
}

fn since(folder: &Path, reference: &str, flags: &BuildFlags) -> Result<Report> {
    let since = Since::open(folder, reference, flags)?;
    since.warnings.iter().for_each(terminal::warning);
    Ok(progress::show(since.new.progress(), || compare_since(&since)))
}

fn between(old: &Path, new: &Path, flags: &BuildFlags) -> Result<Report> {
    Ok(Report::of_builds(new.display().to_string(), &targets::build_one(old, flags)?, &targets::build_one(new, flags)?))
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
