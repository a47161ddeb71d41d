//! `cmgen edit fix`.

use std::borrow::Cow;
use std::path::Path;
use std::process::ExitCode;

use cmgen_edit::Draft;
use cmgen_kustomize::{Builder, Options, OutputStyle};
use cmgen_source::{Diagnostic, Result};

use crate::terminal;

/// Replace deprecated fields with their current equivalents
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cmgen edit fix")]
pub(super) struct Args {
    #[arg(long, hide = true)]
    vars: bool,
}

pub(super) fn run(args: &Args, folder: &Path, mut draft: Draft) -> Result<ExitCode> {
    if args.vars {
        return Err(Diagnostic::new("`edit fix --vars` is not supported")
            .help("cmgen can still build `vars`; to convert them to `replacements`, run `kustomize edit fix --vars`"));
    }
    let fixed = draft.fix()?;
    // Patches and labels move to another step of the build, which can change what they do.
    let build =
        || Builder::new(Options::default()).build_once(folder)?.text(OutputStyle::Kustomize).map(Cow::into_owned);
    let before = if fixed.is_empty() { None } else { build().ok() };
    super::save(draft)?;
    terminal::print(&fixed.iter().map(|(old, new)| format!("{old} -> {new}\n")).collect::<String>())?;
    match before.map(|before| build().map(|after| after == before)) {
        None | Some(Ok(true)) => {}
        Some(Ok(false)) => terminal::warning(
            &Diagnostic::new("the fixed kustomization builds a different output")
                .help("to see the differences, run `cmgen diff . --since HEAD`"),
        ),
        Some(Err(error)) => terminal::warning(&error.context("the fixed kustomization does not build")),
    }
    Ok(ExitCode::SUCCESS)
}
