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

/// Name the overlays or the apps, or those that a change affects
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cmgen list --since origin/main")]
pub(crate) struct Args {
    /// The folder to search
    #[arg(value_name = "ROOT", default_value = ".")]
    root: PathBuf,

    /// How the overlays are printed
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    #[command(flatten)]
    filter: Filter,

    /// Only the overlays that this file affects, even if it is gone; may repeat
    #[arg(long, value_name = "FILE")]
    changed: Vec<PathBuf>,

    /// Name every other kustomization too: bases and components
    #[arg(long)]
    include_bases: bool,

    /// Name the Flux Kustomizations and Argo CD Applications, not the overlays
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
