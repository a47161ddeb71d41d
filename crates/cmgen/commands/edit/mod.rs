//! `cmgen edit`.

mod add;
mod fix;
mod patch;
mod remove;
mod set;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Subcommand;
use cmgen_edit::Draft;
use cmgen_source::{Diagnostic, Result};
use cmgen_workspace::atomic::{self, FolderLock};

use crate::terminal;

/// Edit the kustomization in the current directory, and keep its comments and formatting
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cmgen edit set image shop=registry.example.com/shop:1.4.2")]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Add an entry to a field
    #[command(subcommand, after_help = "Example:\n  cmgen edit add resource service.yaml")]
    Add(add::Addition),

    /// Set a field
    #[command(subcommand, after_help = "Example:\n  cmgen edit set namespace staging")]
    Set(set::Setting),

    /// Remove an entry from a field
    #[command(subcommand, after_help = "Example:\n  cmgen edit remove resource service.yaml")]
    Remove(remove::Removal),

    Fix(fix::Args),
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let folder = working_folder()?;
    let _turn = FolderLock::wait_for(&folder);
    let mut draft = Draft::open(&folder)?;
    match args.action {
        Action::Add(addition) => addition.apply(&mut draft)?,
        Action::Set(setting) => setting.apply(&mut draft)?,
        Action::Remove(removal) => removal.apply(&mut draft)?,
        Action::Fix(args) => return fix::run(&args, &folder, draft),
    }
    save(draft)?;
    Ok(ExitCode::SUCCESS)
}

pub(super) fn working_folder() -> Result<PathBuf> {
    std::env::current_dir().map_err(|error| Diagnostic::new(format!("cannot open the current directory: {error}")))
}

pub(super) fn save(draft: Draft) -> Result<()> {
    let edited = draft.finish()?;
    edited.warnings.iter().for_each(terminal::warning);
    edited.bytes.map_or(Ok(()), |bytes| atomic::stage(&edited.path, &bytes)?.commit_over(&edited.before))
}

pub(super) fn split_at_commas(list: &str) -> Vec<String> {
    list.split(',').map(str::to_owned).collect()
}

/// An entry of `configMapGenerator` or `secretGenerator`.
#[derive(clap::Args)]
struct GeneratorName {
    /// The entry's name
    name: String,

    /// The entry's namespace; no namespace is the same as `default`
    #[arg(long, default_value = "", hide_default_value = true)]
    namespace: String,
}

impl GeneratorName {
    fn id(&self, kind: cmgen_edit::Kind) -> cmgen_edit::GeneratorId<'_> {
        cmgen_edit::GeneratorId { kind, name: &self.name, namespace: &self.namespace }
    }
}
