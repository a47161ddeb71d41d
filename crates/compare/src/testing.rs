//! Compares targets with their snapshots, and writes the snapshots.

use std::io;
use std::path::{Path, PathBuf};

use cmgen_kustomize::{Build, Omission};
use cmgen_source::{Diagnostic, Result, display_path};
use cmgen_workspace::atomic::Sources;
use cmgen_workspace::{Selection, Target, TargetId, Workspace, atomic};

use crate::diff::Comparison;
use crate::snapshot::{IgnoredFields, Snapshot, Verdict};

#[derive(Clone, Copy)]
pub struct TestFlags {
    pub update: bool,
    pub require_snapshots: bool,
}

pub struct Tested {
    pub target: TargetId,
    pub snapshot: PathBuf,
    pub outcome: Outcome,
    /// Whether the outcome is that of git's index, where the working tree has another.
    pub is_staged: bool,
    /// What the build left out, and the comparison therefore did too.
    pub omissions: Vec<Omission>,
}

pub enum Outcome {
    Passed,
    /// It passed, but an earlier release wrote the snapshot, and hid less in it.
    ShowsMore,
    Created,
    Updated,
    /// It has no snapshot, and needs none.
    Untested,
    Skipped(Diagnostic),
    Differs(Comparison),
    /// The objects are the same, but not from this line of the text on.
    Rearranged(usize),
    Missing,
    /// The snapshot's overlay or app is gone.
    Orphaned,
    /// The overlay does not build, or its snapshot cannot be read.
    Broken(Diagnostic),
    /// The snapshot cannot be written.
    Unwritten(Diagnostic),
}

impl Outcome {
    pub fn is_failure(&self) -> bool {
        !matches!(
            self,
            Self::Passed | Self::ShowsMore | Self::Created | Self::Updated | Self::Untested | Self::Skipped(_)
        )
    }
}

/// The results are in the order of the overlays.
pub fn test(selection: &Selection, flags: TestFlags) -> Result<Vec<Tested>> {
    IgnoredFields::new(selection.workspace.settings().all_ignored_fields())?;
    // A repository without any snapshot is being set up: `--update` makes them all, and a plain run must not pass.
    let has_none = selection.snapshots.is_empty();
    let mut results = test_targets(selection, flags, has_none)?;
    let orphans = selection.snapshots.iter().filter(|(id, _)| selection.workspace.target(id).is_none());
    results.extend(orphans.map(|(id, snapshot)| Tested::new(id.clone(), snapshot.clone(), Outcome::Orphaned)));
    results.sort_by(|one, other| one.target.cmp(&other.target));

    let Some(staged) = &selection.staged else { return Ok(results) };
    let of_index = test_targets(staged, TestFlags { update: false, ..flags }, false)?;
    for failure in of_index.into_iter().filter(|tested| tested.outcome.is_failure()) {
        let failure = Tested { is_staged: true, ..failure };
        match results.binary_search_by(|tested| tested.target.cmp(&failure.target)) {
            Ok(index) if results[index].outcome.is_failure() => {}
            Ok(index) => results[index] = failure,
            Err(index) => results.insert(index, failure),
        }
    }
    Ok(results)
}

impl Tested {
    fn new(target: TargetId, snapshot: PathBuf, outcome: Outcome) -> Self {
        Self { target, snapshot, outcome, is_staged: false, omissions: Vec::new() }
    }
}

fn test_targets(selection: &Selection, flags: TestFlags, has_none: bool) -> Result<Vec<Tested>> {
    let workspace = &selection.workspace;
    let (mut results, mut to_build) = (Vec::new(), Vec::new());
    for target in &selection.targets {
        let file = file_of(workspace, target)?;
        if workspace.tree().file_type(&file).is_ok() || (flags.update && (target.is_below_path || has_none)) {
            to_build.push(target.clone());
        } else {
            let outcome = if target.is_named || flags.require_snapshots { Outcome::Missing } else { Outcome::Untested };
            results.push(Tested::new(target.id(), file, outcome));
        }
    }
    if to_build.is_empty() && has_none {
        results.iter_mut().for_each(|result| result.outcome = Outcome::Missing);
    }
    let built = workspace.build_each(&to_build, |target, build| {
        let file = file_of(workspace, target)?;
        let omissions = build.as_ref().map(|build| build.omissions.clone()).unwrap_or_default();
        let ignored = IgnoredFields::new(workspace.settings().ignored_fields(&target.folder))?;
        let outcome = test_build(workspace, build, ignored, &file, flags.update).unwrap_or_else(|error| {
            match error.requirement() {
                Some(_) => Outcome::Skipped(error),
                None => Outcome::Broken(error),
            }
        });
        Ok(Tested { omissions, ..Tested::new(target.id(), file, outcome) })
    });
    results.into_iter().map(Ok).chain(built).collect()
}

fn file_of(workspace: &Workspace, target: &Target) -> Result<PathBuf> {
    workspace.snapshot_store().file_of_target(workspace.root(), &target.id()).ok_or_else(|| {
        Diagnostic::new(format!("`{}` cannot be stored in the snapshot directory", target.name()))
            .help("test the overlays of one repository at a time")
    })
}

fn test_build(
    workspace: &Workspace,
    build: Result<Build>,
    ignored: IgnoredFields,
    file: &Path,
    update: bool,
) -> Result<Outcome> {
    let build = build?;
    let snapshot = Snapshot::of(&build)?;
    let write = |snapshot: &Snapshot, done| {
        let written = Sources::of(&build)
            .refuse(file)
            .and_then(|()| atomic::write_with_folders(file, snapshot.text().as_bytes()));
        written.map_or_else(Outcome::Unwritten, |()| done)
    };
    let skipped = build.omissions.first().map(|first| Outcome::Skipped(first.diagnostic.clone()));
    if build.resources.is_empty()
        && let Some(skipped) = skipped
    {
        return Ok(skipped);
    }
    let stored = match workspace.tree().read_snapshot(file, snapshot.text().len()) {
        Ok(stored) => stored,
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            return Ok(if update { write(&snapshot.ignoring(ignored)?, Outcome::Created) } else { Outcome::Missing });
        }
        Err(error) => {
            return Err(Diagnostic::new(format!("cannot read `{}`: {error}", display_path(file)))
                .help("delete it, and run `cmgen test --update` on its overlay"));
        }
    };
    // A snapshot that cannot be read is not written anew from less than it may hold.
    let (snapshot, not_compared) = snapshot.completed_from(file, &stored)?;
    let snapshot = snapshot.ignoring(ignored)?;
    match snapshot.compare_with(file, &stored) {
        Ok(Verdict::Same) => Ok(skipped.filter(|_| not_compared == snapshot.object_count()).unwrap_or(Outcome::Passed)),
        _ if update => Ok(write(&snapshot, Outcome::Updated)),
        Ok(Verdict::ShowsMore) => Ok(Outcome::ShowsMore),
        Ok(Verdict::Differs(comparison)) => Ok(Outcome::Differs(comparison)),
        Ok(Verdict::Rearranged { line }) => Ok(Outcome::Rearranged(line)),
        Err(error) => Err(error.note("run `cmgen test --update` to write the snapshot again")),
    }
}
