//! `cmgen list`.

mod apps;

use std::path::PathBuf;
use std::process::ExitCode;

use cmgen_source::{Result, printable};
use cmgen_workspace::{BuildFlags, Query, Target, Wanted};
use serde_json::json;

use crate::flags::Format;
use crate::targets::{self, Filter};
use crate::terminal;

/// List the overlays or the Flux and Argo CD apps, or only those that a change affects
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cmgen list --since origin/main")]
pub(crate) struct Args {
    /// The directory to search
    #[arg(value_name = "ROOT", default_value = ".")]
    root: PathBuf,

    /// The output format
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    #[command(flatten)]
    filter: Filter,

    /// List only the overlays that this file affects, even if it was deleted; can be repeated
    #[arg(long, value_name = "FILE")]
    changed: Vec<PathBuf>,

    /// Also list bases and components
    #[arg(long)]
    include_bases: bool,

    /// List the Flux Kustomizations and Argo CD Applications instead of the overlays
    #[arg(long, conflicts_with = "include_bases")]
    apps: bool,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let Args { root, format, filter, changed, include_bases, apps } = args;
    let wanted = if apps { Wanted::AllApps } else { Wanted::Overlays };
    let query = filter.narrow(Query { wanted, folders: vec![root], changed, include_bases, ..Query::default() });
    let selection = targets::select(&query, &BuildFlags::default())?;
    if apps {
        return apps::run(&selection, format);
    }
    let names = selection.targets.iter().map(Target::name);
    terminal::print(&match format {
        Format::Text => names.map(|name| printable(&name).replace('\n', r"\n") + "\n").collect(),
        Format::Json => {
            let overlays: Vec<_> = names.map(|name| json!({ "path": name })).collect();
            format!("{:#}\n", json!({ "overlays": overlays }))
        }
    })?;
    Ok(ExitCode::SUCCESS)
}
