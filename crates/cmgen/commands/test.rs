//! `cmgen test`.

mod report;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, io};

use cmgen_compare::diff::Comparison;
use cmgen_compare::snapshot::{Snapshot, Verdict};
use cmgen_kustomize::Build;
use cmgen_source::{Diagnostic, MAX_FILE_BYTES, Result, display_path};
use cmgen_workspace::snapshot_store::Store;

use crate::flags::{Format, LoadFlags};
use crate::selection::{Overlay, Query, SelectionFlags, has_kustomization};
use crate::{atomic, parallel};

/// Compare overlays with their snapshots
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cmgen test --update overlays\n  cmgen test --since origin/main")]
pub(crate) struct Args {
    /// Rewrite the snapshots, and create them for the overlays under a PATH
    #[arg(long)]
    update: bool,

    /// Fail for each overlay that has no snapshot
    #[arg(long)]
    require_snapshots: bool,

    /// Keep the snapshots in this folder, not beside the kustomizations
    #[arg(long, value_name = "DIR")]
    snapshot_dir: Option<PathBuf>,

    /// Fail for an overlay that is skipped because it needs the network, helm or a plugin
    #[arg(long)]
    fail_on_skip: bool,

    /// How the results are printed
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    #[command(flatten)]
    selection: SelectionFlags,

    #[command(flatten)]
    load: LoadFlags,
}

struct Tested {
    overlay: PathBuf,
    snapshot: PathBuf,
    outcome: Outcome,
}

enum Outcome {
    Passed,
    Created,
    Updated,
    /// It has no snapshot, and needs none.
    Untested,
    Skipped(Diagnostic),
    Differs(Comparison),
    /// The objects are the same, but not from this line of the text on.
    Rearranged(usize),
    Missing,
    /// The snapshot's overlay is gone.
    Orphaned,
    /// The overlay does not build, or its snapshot cannot be read.
    Broken(Diagnostic),
    /// The snapshot cannot be written.
    Unwritten(Diagnostic),
}

pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    let query = Query { snapshot_dir: args.snapshot_dir.clone(), ..args.selection.query() };
    let selection = query.select(&args.load)?;
    let store = &selection.store;
    let is_about_changes = selection.repository.is_some() || !query.files.is_empty();
    let has_nothing_to_test = selection.overlays.is_empty() && selection.snapshots.is_empty();
    if has_nothing_to_test && !is_about_changes {
        return Err(Diagnostic::new("there is no overlay to test").help("name a folder that has overlays below it"));
    }

    let mut results = Vec::new();
    let mut to_build = Vec::new();
    for overlay in selection.overlays {
        let snapshot = file_of(&overlay, store)?;
        if snapshot.symlink_metadata().is_ok() || (args.update && overlay.is_below_path) {
            to_build.push(overlay);
        } else {
            let outcome = if overlay.is_named || args.require_snapshots { Outcome::Missing } else { Outcome::Untested };
            results.push(Tested { overlay: overlay.folder, snapshot, outcome });
        }
    }
    if to_build.is_empty() && selection.snapshots.is_empty() {
        results.iter_mut().for_each(|result| result.outcome = Outcome::Missing);
    }
    for tested in parallel::build_each(&to_build, |overlay, build| {
        let snapshot = file_of(overlay, store)?;
        let outcome = test(build, &snapshot, args.update).unwrap_or_else(|error| match error.requirement() {
            Some(_) => Outcome::Skipped(error),
            None => Outcome::Broken(error),
        });
        Result::<_>::Ok(Tested { overlay: overlay.folder.clone(), snapshot, outcome })
    }) {
        results.push(tested?);
    }
    let orphans = selection.snapshots.into_iter().filter(|(overlay, _)| !has_kustomization(overlay));
    results.extend(orphans.map(|(overlay, snapshot)| Tested { overlay, snapshot, outcome: Outcome::Orphaned }));
    results.sort_by(|a, b| a.overlay.cmp(&b.overlay));

    match args.format {
        Format::Text => report::text(&results)?,
        Format::Json => report::json(&results)?,
    }
    Ok(ExitCode::from(results.iter().map(|result| result.outcome.exit_status(args)).max().unwrap_or(0)))
}

impl Outcome {
    fn exit_status(&self, args: &Args) -> u8 {
        match self {
            Self::Passed | Self::Created | Self::Updated | Self::Untested => 0,
            Self::Skipped(_) => args.fail_on_skip.into(),
            Self::Differs(_) | Self::Rearranged(_) | Self::Missing | Self::Orphaned | Self::Broken(_) => 1,
            Self::Unwritten(_) => 2,
        }
    }
}

fn file_of(overlay: &Overlay, store: &Store) -> Result<PathBuf> {
    store.file_of(&overlay.folder).ok_or_else(|| {
        Diagnostic::new(format!("`{}` has no place in the snapshot folder", overlay.name()))
            .help("test the overlays of one repository at a time")
    })
}

fn test(build: Result<Build>, file: &Path, update: bool) -> Result<Outcome> {
    let build = build?;
    // Without a function that was not run, the output is not the overlay's.
    if let Some(left_out) = build.warnings.iter().find(|warning| warning.requirement().is_some()) {
        return Err(left_out.clone());
    }
    let snapshot = Snapshot::of(&build)?;
    drop(build);
    let write =
        |done| atomic::write_with_folders(file, snapshot.text().as_bytes()).map_or_else(Outcome::Unwritten, |()| done);
    let Some(stored) = read(file, &snapshot)? else {
        return Ok(if update { write(Outcome::Created) } else { Outcome::Missing });
    };
    match snapshot.compare_with(file, &stored) {
        Ok(Verdict::Same) => Ok(Outcome::Passed),
        _ if update => Ok(write(Outcome::Updated)),
        Ok(Verdict::Differs(comparison)) => Ok(Outcome::Differs(comparison)),
        Ok(Verdict::Rearranged { line }) => Ok(Outcome::Rearranged(line)),
        Err(error) => Err(error.note("`cmgen test --update` writes the snapshot anew")),
    }
}

/// A snapshot may be as large as its build. A link is refused, since `--update` would write where it leads.
fn read(file: &Path, fresh: &Snapshot) -> Result<Option<Vec<u8>>> {
    let content = file.symlink_metadata().and_then(|found| match found.len() {
        _ if !found.is_file() => Err(io::Error::other("it is not a regular file")),
        size if size > MAX_FILE_BYTES + 2 * fresh.text().len() as u64 => Err(io::ErrorKind::FileTooLarge.into()),
        _ => fs::read(file),
    });
    match content {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Diagnostic::new(format!("cannot read `{}`: {error}", display_path(file)))
            .help("delete it, and run `cmgen test --update` on its overlay")),
        Ok(content) => Ok(Some(content)),
    }
}
