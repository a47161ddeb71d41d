//! `cmgen explain`.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use cmgen_compare::explain::explain;
use cmgen_source::Result;

use crate::flags::{Format, LoadFlags};
use crate::targets::Given;
use crate::terminal;

/// Show where each key or field came from, what it overrode and which workloads read it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cmgen explain overlays/production shop-env IMAP_PORT\n  cmgen explain overlays/production IMAP_PORT\n  cmgen explain overlays/production HelmRelease/shop spec.values.image.tag"
)]
pub(crate) struct Args {
    /// The directory that contains the kustomization
    #[arg(value_name = "DIR", required_unless_present = "app")]
    folder: Option<PathBuf>,

    /// The object's current or earlier name, optionally after `KIND/` or `NAMESPACE/`. If no object has this name, it
    /// is treated as a key [default: every ConfigMap and Secret]
    name: Option<String>,

    /// Show only this key, with its full value, or only the field at this path, such as `spec.replicas`
    key: Option<String>,

    /// Show only this setting of the file in the key, such as `server.port`
    setting: Option<String>,

    /// Explain this app as Flux or Argo CD deploys it; omit DIR with this option
    #[arg(long, value_name = "ID", conflicts_with = "setting")]
    app: Option<String>,

    /// The output format
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    #[command(flatten)]
    load: LoadFlags,
}

pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    let first = args.folder.clone().unwrap_or_default();
    let (name, key, setting) = (args.name.as_deref(), args.key.as_deref(), args.setting.as_deref());
    // With `--app` there is no DIR, so each argument is one place further to the left.
    let (given, [name, key, setting]) = match &args.app {
        Some(id) => (Given::App(id), [args.folder.as_deref().and_then(Path::to_str), name, key]),
        None => (Given::Overlay(&first), [name, key, setting]),
    };
    let build = given.build(&args.load.build_flags().without_decryption().traced())?;
    let explanation = explain(&build, name, key, setting)?;
    terminal::print(&match args.format {
        Format::Text => explanation.text(terminal::colour_for(&io::stdout())),
        Format::Json => format!("{:#}\n", explanation.json()?),
    })?;
    explanation.warning.iter().for_each(terminal::warning);
    Ok(ExitCode::SUCCESS)
}
