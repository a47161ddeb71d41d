//! `cmgen sync`.

mod words;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use cmgen_cluster::{Event, PruneOptions, SyncOptions, SyncOutcome, WatchEnd};
use cmgen_source::{Result, printable};
use cmgen_workspace::{BuildFlags, WatchedFiles};

use crate::cluster::{ClusterFlags, Messages, desired_state};
use crate::flags::LoadFlags;
use crate::targets::Given;
use crate::terminal;

/// Update the ConfigMaps and Secrets in the cluster to match an overlay exactly
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cmgen sync overlays/production --dry-run\n  cmgen sync overlays/production --prune --yes"
)]
pub(crate) struct Args {
    /// The directory that contains the kustomization
    #[arg(value_name = "DIR", required_unless_present = "app")]
    folder: Option<PathBuf>,

    /// Sync this app as Flux or Argo CD deploys it, instead of DIR
    #[arg(long, value_name = "ID", conflicts_with = "folder")]
    app: Option<String>,

    /// Print what would change, and write nothing
    #[arg(long)]
    dry_run: bool,

    /// Also remove the keys that someone else added to a Secret. Their values are not printed, so you cannot recover
    /// them
    #[arg(long)]
    remove_secret_keys: bool,

    /// Also write to objects that a controller owns or Flux manages, and remove keys that Helm or Argo CD set
    #[arg(long)]
    force: bool,

    /// The field manager that applies the build server-side, and that will own new objects [default: kubectl]
    #[arg(long, value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    field_manager: Option<String>,

    /// Keep running: undo each edit or deletion in the cluster, and sync again when the files change
    #[arg(long, conflicts_with_all = ["dry_run", "prune", "yes", "keep", "min_age"])]
    watch: bool,

    /// After the sync, list the superseded generations: generated ConfigMaps and Secrets with an earlier hash suffix
    #[arg(long, help_heading = "Pruning")]
    prune: bool,

    /// Delete the superseded generations that are no longer used
    #[arg(long, requires = "prune", help_heading = "Pruning")]
    yes: bool,

    /// Keep this many earlier generations of each generator
    #[arg(long, value_name = "N", default_value_t = 2, requires = "prune", help_heading = "Pruning")]
    keep: usize,

    /// Keep generations that were superseded less than this long ago, such as 90s, 30m or 7d
    #[arg(long, value_name = "AGE", default_value = "1h", value_parser = humantime::parse_duration)]
    #[arg(requires = "prune", help_heading = "Pruning")]
    min_age: Duration,

    #[command(flatten)]
    cluster: ClusterFlags,

    #[command(flatten)]
    load: LoadFlags,
}

impl Args {
    fn given(&self) -> Given<'_> {
        self.app.as_deref().map_or(Given::Overlay(self.folder.as_deref().unwrap_or(Path::new("."))), Given::App)
    }
}

pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    let Args { dry_run, force, remove_secret_keys, .. } = *args;
    let options = SyncOptions { dry_run, force, remove_secret_keys, field_manager: args.field_manager.clone() };
    let output = Output { dry_run, ..Output::default() };
    let flags = args.load.build_flags();
    if args.watch { watch(args, &flags, &options, &output) } else { sync_once(args, &flags, &options, &output) }
}

fn sync_once(args: &Args, flags: &BuildFlags, options: &SyncOptions, output: &Output) -> Result<ExitCode> {
    let build = args.given().build(flags)?;
    let cluster = args.cluster.connect(&output.messages)?;
    let state = desired_state(build, &cluster, &output.messages)?;
    cluster.sync(&state, options, &|event| output.tell(event))?;
    output.print(&output.tally.borrow().summary(args.dry_run));
    if args.prune && output.tally.borrow().has_success() {
        let Args { keep, min_age, yes: delete, dry_run, .. } = *args;
        let options = PruneOptions { keep, min_age, delete, dry_run, field_manager: args.field_manager.as_deref() };
        if let Some(outcomes) = cluster.prune(&state, options, &|event| output.tell(event)) {
            output.print(&words::pruned(&outcomes, options));
        }
    }
    Ok(ExitCode::from(u8::from(output.messages.has_error())))
}

fn watch(args: &Args, flags: &BuildFlags, options: &SyncOptions, output: &Output) -> Result<ExitCode> {
    let build_watched = || match args.given() {
        Given::Overlay(typed) => WatchedFiles::build(typed, flags),
        Given::App(id) => WatchedFiles::build_app(id, flags),
    };
    let (mut files, mut build) = build_watched();
    let first_build = build?;
    let cluster = args.cluster.connect(&output.messages)?;
    let mut state = desired_state(first_build, &cluster, &output.messages)?;
    if state.is_empty() {
        return Ok(ExitCode::SUCCESS);
    }
    let mut watch = cluster.watch(options)?;
    // A signal ends the watch with success. Only during a build must it stop programs and end cmgen at once.
    cmgen_external::clean_up_on_signals(false);
    while watch.run(&state, &|| files.have_changed(), &|event| output.tell(event))? == WatchEnd::FilesChanged {
        files.wait_until_quiet();
        output.tell(Event::Notice("the files have changed; building again".into()));
        cmgen_external::clean_up_on_signals(true);
        (files, build) = build_watched();
        cmgen_external::clean_up_on_signals(false);
        match build.and_then(|build| desired_state(build, &cluster, &output.messages)) {
            Ok(new_state) => state = new_state,
            Err(error) => output.tell(Event::Error(error.note("the watch continues with the last successful build"))),
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Prints results on standard output as they come, and counts them.
#[derive(Default)]
struct Output {
    dry_run: bool,
    messages: Messages,
    tally: RefCell<words::Tally>,
}

impl Output {
    fn tell(&self, event: Event) {
        let (title, outcome) = match event {
            Event::Synced(id, outcome) => (id.to_string(), outcome),
            Event::NamespaceCreated(name) => (format!("Namespace {name}"), SyncOutcome::Created),
            other => return self.messages.tell(other),
        };
        self.tally.borrow_mut().count(&outcome);
        self.print(&words::synced(&title, &outcome, self.dry_run));
    }

    fn print(&self, text: &str) {
        terminal::print(&printable(text)).unwrap_or_else(|error| self.messages.tell(Event::Error(error)));
    }
}
