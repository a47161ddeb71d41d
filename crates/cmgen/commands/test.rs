//! `cmgen test`.

mod github;
mod junit;
mod remark;
mod report;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::ValueEnum;
use cmgen_compare::testing::{Outcome, TestFlags, Tested, test};
use cmgen_source::{Diagnostic, Result};
use cmgen_workspace::{Query, Wanted};

use crate::flags::LoadFlags;
use crate::targets::{self, SelectionFlags};
use crate::{left_out, progress};

/// Compare overlays with their snapshots, which are saved copies of their output
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cmgen test --update overlays\n  cmgen test --since origin/main")]
pub(crate) struct Args {
    /// Update the existing snapshots. Also create snapshots for the overlays under a PATH, or for all overlays if there
    /// are no snapshots yet
    #[arg(long)]
    update: bool,

    /// Test the Flux Kustomizations and Argo CD Applications instead of the overlays
    #[arg(long)]
    apps: bool,

    /// Fail for each overlay that has no snapshot
    #[arg(long)]
    require_snapshots: bool,

    /// Store the snapshots in this directory instead of next to the kustomizations
    #[arg(long, value_name = "DIR")]
    snapshot_dir: Option<PathBuf>,

    /// Fail if an overlay, or a part of one, is skipped because it needs the network, helm or a plugin
    #[arg(long)]
    fail_on_skip: bool,

    /// The output format
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    #[command(flatten)]
    selection: SelectionFlags,

    #[command(flatten)]
    load: LoadFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Human-readable text
    Text,
    /// Annotations in GitHub Actions
    Github,
    /// JUnit XML, for a CI system's test report
    Junit,
    /// One JSON object
    Json,
}

pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    let (snapshot_dir, writes) = (args.snapshot_dir.clone(), args.update);
    let wanted = if args.apps { Wanted::BuildableApps } else { Wanted::Overlays };
    let query = Query { wanted, snapshot_dir, writes, hides_untracked: true, ..args.selection.query() };
    let selection = targets::select(&query, &args.load.build_flags().partial())?;
    if selection.targets.is_empty() && selection.snapshots.is_empty() && !query.is_about_changes() {
        let noun = if args.apps { "app" } else { "overlay" };
        return Err(Diagnostic::new(format!("there is no {noun} to test"))
            .help(format!("specify a directory that contains {noun}s")));
    }
    left_out::summarise(&selection.left_out);
    let has_faults = left_out::tell_faults(&selection.left_out);
    let flags = TestFlags { update: args.update, require_snapshots: args.require_snapshots };
    let results = progress::show(selection.workspace.progress(), || test(&selection, flags))?;
    match args.format {
        Format::Text => report::text(&results)?,
        Format::Github => report::with_summary(&github::render(&results, &selection.workspace), &results)?,
        Format::Junit => report::with_summary(&junit::render(&results, args.fail_on_skip), &results)?,
        Format::Json => report::json(&results)?,
    }
    Ok(ExitCode::from(
        results.iter().map(|tested| exit_status(tested, args.fail_on_skip)).fold(has_faults.into(), u8::max),
    ))
}

fn exit_status(Tested { outcome, omissions, .. }: &Tested, fail_on_skip: bool) -> u8 {
    match outcome {
        Outcome::Unwritten(_) => 2,
        Outcome::Skipped(_) => fail_on_skip.into(),
        other => (other.is_failure() || (fail_on_skip && !omissions.is_empty())).into(),
    }
}
