//! `cmgen explain`.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use cmgen_compare::explain::explain;
use cmgen_kustomize::{Options, OutputStyle};
use cmgen_source::Result;

use crate::flags::{Format, LoadFlags};
use crate::progress::Progress;
use crate::selection::options_in_repository;
use crate::terminal;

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

    /// How the explanation is written
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    #[command(flatten)]
    load: LoadFlags,
}

pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    let options = Options { trace: true, ..options_in_repository(&args.folder, &args.load)? };
    let build = Progress::new(1).builder(options).build_once(&args.folder)?;
    // What `build` refuses has no values to explain, and some faults show only when the objects are written.
    build.render(OutputStyle::Kustomize)?;
    let explanation = explain(&build, args.name.as_deref(), args.key.as_deref())?;
    terminal::print(&match args.format {
        Format::Text => explanation.text(terminal::colour_for(&io::stdout())),
        Format::Json => format!("{:#}\n", explanation.json()),
    })?;
    explanation.warning.iter().for_each(terminal::warning);
    Ok(ExitCode::SUCCESS)
}
