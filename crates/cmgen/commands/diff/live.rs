//! `cmgen diff --live`.

use std::process::ExitCode;

use cmgen_compare::diff::{Report, Wording};
use cmgen_source::{Diagnostic, Result};

use crate::cluster::{ClusterFlags, Messages};

#[derive(clap::Args)]
pub(super) struct Flags {
    /// Compare the ConfigMaps and Secrets in the cluster, as the old side, with those of DIR
    #[arg(long, group = "other_side")]
    live: bool,

    #[command(flatten)]
    cluster: ClusterFlags,
}

impl Flags {
    pub(super) fn are_given(&self) -> bool {
        self.live || self.cluster.are_given()
    }
}

pub(super) fn run(args: &super::Args) -> Result<ExitCode> {
    if !args.live.live {
        return Err(Diagnostic::new("--kubeconfig, --context and --namespace have a meaning only with --live"));
    }
    let messages = Messages::default();
    let (cluster, wanted) = args.live.cluster.open(&args.folder, &args.load, &messages)?;
    let comparison = cluster.compare(&wanted, &|event| messages.tell(event))?;
    let report = Report::of_one(args.folder.display().to_string(), comparison, Wording::Live);
    if !messages.has_error() {
        return super::print(&report, args.format);
    }
    // An empty report would say that all is well.
    if report.has_differences() {
        super::print(&report, args.format)?;
    }
    Ok(ExitCode::from(2))
}
