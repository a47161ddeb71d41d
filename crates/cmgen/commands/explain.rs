//! `cmgen explain`.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use cmgen_compare::explain::explain;
use cmgen_source::Result;

use crate::flags::{Format, LoadFlags};
use crate::{targets, terminal};

/// Show where each key came from, what it overrode and who reads it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cmgen explain overlays/production shop-env IMAP_PORT")]
pub(crate) struct Args {
    /// The folder with the kustomization
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Any name that the object has had, alone or after `KIND/` or `NAMESPACE/` [default: every ConfigMap and Secret]
    name: Option<String>,

    /// Only this key, with its whole value
    key: Option<String>,

    /// Only this setting in the key's file, such as `server.port`
    setting: Option<String>,

    /// How the explanation is written
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    #[command(flatten)]
    load: LoadFlags,
}

pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    let build = targets::build_one(&args.folder, &args.load.build_flags().without_decryption().traced())?;
    let explanation = explain(&build, args.name.as_deref(), args.key.as_deref(), args.setting.as_deref())?;
    terminal::print(&match args.format {
        Format::Text => explanation.text(terminal::colour_for(&io::stdout())),
        Format::Json => format!("{:#}\n", explanation.json()?),
    })?;
    explanation.warning.iter().for_each(terminal::warning);
    Ok(ExitCode::SUCCESS)
}
