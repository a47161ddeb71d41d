//! `check --fix`: each edit is tried on every target that reads the file before it is written.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use cmgen_kustomize::OutputStyle;
use cmgen_source::{Level, Result};
use cmgen_workspace::{Builders, Selection, Target, TargetId, atomic};

use crate::checker::secret_files;
use crate::context::CheckFlags;
use crate::report::Report;
use crate::rewrite::{Rewrite, rewrites};
use crate::run::check;

/// One fix can uncover another, as when a line has a comment, quotes and `export`.
const MAX_ROUNDS: usize = 16;

#[derive(Clone, Copy)]
pub struct FixFlags {
    /// Findings that are less severe are left alone.
    pub min_severity: Level,
    pub unsafe_fixes: bool,
}

/// What was done to the files.
#[derive(Default)]
pub struct Fixed {
    /// How many fixes each file got.
    pub made: BTreeMap<PathBuf, usize>,
    /// Each file that was left as it is, and why.
    pub refused: Vec<(PathBuf, String)>,
}

struct Fixer<'a> {
    selection: &'a Selection,
    /// The files whose safe, or else unsafe, fixes cannot be made.
    withdrawn: BTreeSet<(PathBuf, bool)>,
    fixed: &'a mut Fixed,
}

/// Fixes what it can, and returns the report of what is left. `fixed` is true to the files even after an error.
pub fn fix(selection: &Selection, flags: &CheckFlags, fix_flags: FixFlags, fixed: &mut Fixed) -> Result<Report> {
    let mut report = check(selection, flags)?;
    let mut fixer = Fixer { selection, withdrawn: BTreeSet::new(), fixed };
    for _ in 0..MAX_ROUNDS {
        let pending = |safe| {
            let findings = report.findings.iter().map(|it| &it.finding);
            let fixes =
                findings.filter(|it| it.rule.severity >= fix_flags.min_severity).filter_map(|it| it.fix.as_ref());
            Some((rewrites(fixes.filter(|fix| fix.is_safe == safe)), safe)).filter(|(batch, _)| !batch.is_empty())
        };
        let Some((batch, safe)) = pending(true).or_else(|| pending(false).filter(|_| fix_flags.unsafe_fixes)) else {
            break;
        };
        fixer.apply(&batch, safe)?;
        report = check(selection, flags)?;
        report.withdraw_fixes(|file, safe| fixer.withdrawn.contains(&(file.to_owned(), safe)));
    }
    Ok(report)
}

impl Fixer<'_> {
    /// Writes the batch if it passes as a whole, and else tries each half.
    fn apply(&mut self, batch: &[Rewrite], safe: bool) -> Result<()> {
        match (self.objection(batch, safe), batch) {
            (None, _) => {
                let staged: Result<Vec<_>> = batch.iter().map(|it| atomic::stage(&it.path, &it.after)).collect();
                staged?.into_iter().try_for_each(atomic::Staged::commit)?;
                batch.iter().for_each(|it| *self.fixed.made.entry(it.path.clone()).or_default() += it.fixes);
            }
            (Some(reason), [only]) => {
                self.fixed.refused.push((only.path.clone(), reason));
                self.withdrawn.insert((only.path.clone(), safe));
            }
            (Some(_), _) => {
                let (first, second) = batch.split_at(batch.len() / 2);
                self.apply(first, safe)?;
                self.apply(second, safe)?;
            }
        }
        Ok(())
    }

    fn objection(&self, batch: &[Rewrite], safe: bool) -> Option<String> {
        let workspace = &self.selection.workspace;
        // The graph follows no URL, so it knows no file of a remote base or of a chart's output.
        if batch.iter().any(|rewrite| !workspace.graph().is_read(&rewrite.path)) {
            return Some("it is not a file of this repository".into());
        }
        if batch.iter().any(|rewrite| workspace.tree().read(&rewrite.path).ok().as_ref() != Some(&rewrite.before)) {
            return Some("it has changed since it was checked".into());
        }
        let files: BTreeSet<&Path> = batch.iter().map(|rewrite| &*rewrite.path).collect();
        let edited = workspace.with_edits(batch.iter().map(|it| (it.path.clone(), it.after.clone())).collect());
        let (before, after) = (workspace.builders(), edited.builders());
        self.readers_of(&files).values().find_map(|target| {
            let problem = compare(target, &before, &after, &files, safe)?;
            Some(format!("{} {problem}", target.name()))
        })
    }

    /// The repository's targets that read the files, and the chosen ones, which may be bases.
    fn readers_of(&self, files: &BTreeSet<&Path>) -> BTreeMap<TargetId, Target> {
        let Selection { workspace, targets, .. } = self.selection;
        let affected = workspace.graph().affected_by(files).into_iter().map(|it| TargetId::of_overlay(&it.folder));
        let chosen = affected.filter_map(|id| Some(targets[self.selection.position_of(&id)?].clone()));
        workspace.targets_reading(files).into_iter().chain(chosen).map(|target| (target.id(), target)).collect()
    }
}

/// What an edit of these files would do to a target that it must not.
fn compare(
    target: &Target,
    before: &Builders,
    after: &Builders,
    files: &BTreeSet<&Path>,
    safe: bool,
) -> Option<&'static str> {
    let Ok(old) = before.build(target) else { return Some("reads it too, and cannot be built here") };
    if secret_files(&old).any(|file| files.contains(file)) {
        return Some("makes a Secret of it");
    }
    let Ok(new) = after.build(target) else { return Some("would no longer build") };
    let differs = || new.text(OutputStyle::Kustomize).ok() != old.text(OutputStyle::Kustomize).ok();
    (safe && differs()).then_some("would print other bytes")
}
