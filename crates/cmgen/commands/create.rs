//! `cmgen create`.

use std::process::ExitCode;

use cmgen_edit::{Detection, Draft, NewKustomization};
use cmgen_source::Result;
use cmgen_workspace::atomic::FolderLock;

use super::edit::{save, split_at_commas, working_folder};

/// Create a kustomization in the current directory
#[derive(clap::Args)]
#[command(alias = "init", after_help = "Example:\n  cmgen create --resources ../../base --namespace staging")]
pub(crate) struct Args {
    /// Files, directories, patterns and git URLs, separated by commas
    #[arg(long, value_name = "PATHS")]
    resources: Option<String>,

    /// Also add each file in the current directory that contains Kubernetes objects
    #[arg(long)]
    autodetect: bool,

    /// With `--autodetect`, also search subdirectories
    #[arg(long)]
    recursive: bool,

    /// Set `namespace`
    #[arg(long)]
    namespace: Option<String>,

    /// Set `namePrefix`
    #[arg(long, value_name = "PREFIX")]
    nameprefix: Option<String>,

    /// Set `nameSuffix`
    #[arg(long, value_name = "SUFFIX")]
    namesuffix: Option<String>,

    /// Set `commonLabels` to KEY:VALUE pairs, separated by commas
    #[arg(long, value_name = "PAIRS")]
    labels: Option<String>,

    /// Set `commonAnnotations` to KEY:VALUE pairs, separated by commas
    #[arg(long, value_name = "PAIRS")]
    annotations: Option<String>,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let list =
        |flag: Option<String>| flag.filter(|text| !text.is_empty()).as_deref().map(split_at_commas).unwrap_or_default();
    let new = NewKustomization {
        resources: &list(args.resources),
        detection: match (args.autodetect, args.recursive) {
            (false, _) => Detection::Nowhere,
            (true, false) => Detection::Folder,
            (true, true) => Detection::Recursive,
        },
        name_prefix: &args.nameprefix.unwrap_or_default(),
        name_suffix: &args.namesuffix.unwrap_or_default(),
        namespace: &args.namespace.unwrap_or_default(),
        labels: &list(args.labels),
        annotations: &list(args.annotations),
    };
    let folder = working_folder()?;
    let _turn = FolderLock::wait_for(&folder);
    save(Draft::create(&folder, &new)?)?;
    Ok(ExitCode::SUCCESS)
}
