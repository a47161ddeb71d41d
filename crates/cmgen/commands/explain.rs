//! `cmgen explain`.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use cmgen_compare::explain::explain;
use cmgen_source::Result;

use crate::flags::{Format, LoadFlags};
use crate::targets::Given;
use crate::terminal;

/// Show where each key or field came from, what it overrode and who reads it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cmgen explain overlays/production shop-env IMAP_PORT\n  cmgen explain overlays/production IMAP_PORT\n  cmgen explain overlays/production HelmRelease/shop spec.values.image.tag"
)]
pub(crate) struct Args {
    /// The folder with the kustomization
    #[arg(value_name = "DIR", required_unless_present = "app")]
    folder: Option<PathBuf>,

    /// Any name that the object has had, alone or after `KIND/` or `NAMESPACE/`; if no object has it, a key [default: every ConfigMap and Secret]
    name: Option<String>,

    /// Only this key, with its whole value; or the path of a field, such as `spec.replicas`
    key: Option<String>,

    /// Only this setting in the key's file, such as `server.port`
    setting: Option<String>,

    /// Explain this app as Flux or Argo CD deploys it; DIR is then left out
    #[arg(long, value_name = "ID", conflicts_with = "setting")]
    app: Option<String>,

    /// How the explanation is written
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
