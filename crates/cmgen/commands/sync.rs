//! `cmgen sync`.

mod words;

use std::cell::RefCell;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use cmgen_cluster::{Event, PruneOptions, SyncOptions};
use cmgen_source::{Result, printable};

use crate::cluster::{ClusterFlags, Messages};
use crate::flags::LoadFlags;
use crate::terminal;

/// Make the cluster's ConfigMaps and Secrets exactly those of an overlay
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cmgen sync overlays/production --dry-run\n  cmgen sync overlays/production --prune --yes"
)]
pub(crate) struct Args {
    /// The folder with the kustomization
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Print what would change, and write nothing
    #[arg(long)]
    dry_run: bool,

    /// Also remove the extra keys of Secrets, whose values cannot be printed for recovery
    #[arg(long)]
    remove_secret_keys: bool,

    /// Also write to objects that a controller owns or Flux manages
    #[arg(long)]
    force: bool,

    /// Keep running, and undo each edit or deletion in the cluster
    #[arg(long, conflicts_with_all = ["dry_run", "prune", "yes", "keep", "min_age"])]
    watch: bool,

    /// Afterwards, list the superseded generations of the overlay's generators
    #[arg(long, help_heading = "Pruning")]
    prune: bool,

    /// Delete those that nothing needs
    #[arg(long, requires = "prune", help_heading = "Pruning")]
    yes: bool,

    /// Spare this many earlier generations of each generator
    #[arg(long, value_name = "N", default_value_t = 2, requires = "prune", help_heading = "Pruning")]
    keep: usize,

    /// Spare those superseded less than this long ago, such as 90s, 30m or 7d
    #[arg(long, value_name = "AGE", default_value = "1h", value_parser = humantime::parse_duration)]
    #[arg(requires = "prune", help_heading = "Pruning")]
    min_age: Duration,

    #[command(flatten)]
    cluster: ClusterFlags,

    #[command(flatten)]
    load: LoadFlags,
}

pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    let messages = Messages::default();
    let (cluster, wanted) = args.cluster.open(&args.folder, &args.load, &messages)?;
    let print = |text: String| {
        terminal::print(&printable(&text)).unwrap_or_else(|error| messages.tell(Event::Error(error)));
    };
    let tally = RefCell::new(words::Tally::default());
    let tell = |event| match event {
        Event::Synced(id, outcome) => {
            tally.borrow_mut().count(&outcome);
            print(words::synced(&id, &outcome, args.dry_run));
        }
        other => messages.tell(other),
    };
    let options = SyncOptions { dry_run: args.dry_run, force: args.force, remove_secret_keys: args.remove_secret_keys };
    if args.watch && !wanted.is_empty() {
        return cluster.watch(&wanted, options, &tell).map(|()| ExitCode::SUCCESS);
    }
    cluster.sync(&wanted, options, &tell);
    print(tally.borrow().summary(args.dry_run));
    if args.prune && tally.borrow().has_success() {
        let options = PruneOptions { keep: args.keep, min_age: args.min_age, delete: args.yes, dry_run: args.dry_run };
        if let Some(verdicts) = cluster.prune(&wanted, options, &tell) {
            print(words::pruned(&verdicts, options));
        }
    }
    Ok(ExitCode::from(u8::from(messages.has_error())))
}
