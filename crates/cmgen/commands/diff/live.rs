//! `cmgen diff --live`.

use std::process::ExitCode;

use cmgen_compare::diff::{Report, Wording};
use cmgen_source::{Diagnostic, Result};

use crate::cluster::{ClusterFlags, Messages, desired_state};

#[derive(clap::Args)]
pub(super) struct Flags {
    /// Compare the ConfigMaps and Secrets in the cluster (old) with those of DIR (new)
    #[arg(long, group = "other_side")]
    live: bool,

    /// With --live, show long values in full
    #[arg(long)]
    full: bool,

    #[command(flatten)]
    cluster: ClusterFlags,
}

impl Flags {
    pub(super) fn are_given(&self) -> bool {
        self.live || self.full || self.cluster.are_given()
    }
}

pub(super) fn run(args: &super::Args) -> Result<ExitCode> {
    if !args.live.live {
        return Err(Diagnostic::new("--full, --kubeconfig, --context and --namespace can be used only with --live"));
    }
    let [given] = args.given()[..] else { return Err(super::needs_two_sides()) };
    let messages = Messages::default();
    let build = given.build(&args.load.build_flags())?;
    let cluster = args.live.cluster.connect(&messages)?;
    let state = desired_state(build, &cluster, &messages)?;
    let mut comparison = cluster.compare(&state, &|event| messages.tell(event))?;
    comparison.shortens_values = args.format == super::Format::Text && !args.live.full;
    let report = Report::of_one(given.name(), comparison, Wording::Live);
    if !messages.has_error() {
        return super::print(&report, args.format);
    }
    // An empty report would say that all is well.
    if report.has_differences() {
        super::print(&report, args.format)?;
    }
    Ok(ExitCode::from(2))
}
