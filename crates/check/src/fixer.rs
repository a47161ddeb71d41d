//! `check --fix`: each edit is tried on every target that reads the file before it is written.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use cmgen_formats::sops;
use cmgen_kustomize::OutputStyle;
use cmgen_source::{Level, Result};
use cmgen_workspace::{Builders, Selection, Target, TargetId, atomic};

use crate::checker::{Checker, secret_files};
use crate::context::CheckFlags;
use crate::fix::Fix;
use crate::report::Report;
use crate::rewrite::{Rewrite, rewrites};
use crate::run::check;
use crate::side_effects::unreported_change;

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
    flags: &'a CheckFlags,
    /// The files whose safe, or else unsafe, fixes cannot be made.
    withdrawn: BTreeSet<(PathBuf, bool)>,
    fixed: &'a mut Fixed,
}

/// Why some fixes must not be made.
struct Objection {
    reason: String,
    /// Whether it lies in what the fixes do, so that others in the same file may still be sound.
    is_about_edits: bool,
}

/// Fixes what it can, and returns the report of what is left. `fixed` is true to the files even after an error.
pub fn fix(selection: &Selection, flags: &CheckFlags, fix_flags: FixFlags, fixed: &mut Fixed) -> Result<Report> {
    let mut report = check(selection, flags)?;
    let mut fixer = Fixer { selection, flags, withdrawn: BTreeSet::new(), fixed };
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
    fn apply(&mut self, batch: &[Rewrite<'_>], safe: bool) -> Result<()> {
        match (self.objection(batch, safe), batch) {
            (None, _) => self.write(batch),
            (Some(objection), [only]) => {
                let sound = if objection.is_about_edits { self.sound_among(&only.fixes, safe) } else { Vec::new() };
                let smaller = rewrites(sound.into_iter());
                // The next round meets the others again, and then refuses them.
                if !smaller.is_empty() && self.objection(&smaller, safe).is_none() {
                    return self.write(&smaller);
                }
                self.fixed.refused.push((only.path.clone(), objection.reason));
                self.withdrawn.insert((only.path.clone(), safe));
                Ok(())
            }
            (Some(_), _) => {
                let (first, second) = batch.split_at(batch.len() / 2);
                self.apply(first, safe)?;
                self.apply(second, safe)
            }
        }
    }

    /// Of some fixes to one file that do not pass together, those that pass.
    fn sound_among<'f>(&self, fixes: &[&'f Fix], safe: bool) -> Vec<&'f Fix> {
        if fixes.len() < 2 {
            return Vec::new();
        }
        let sound_of = |half: &[&'f Fix]| match self.objection(&rewrites(half.iter().copied()), safe) {
            None => half.to_vec(),
            Some(_) => self.sound_among(half, safe),
        };
        fixes.chunks(fixes.len().div_ceil(2)).flat_map(sound_of).collect()
    }

    fn write(&mut self, batch: &[Rewrite<'_>]) -> Result<()> {
        let staged: Vec<_> = batch.iter().map(|it| atomic::stage(&it.path, &it.after)).collect::<Result<_>>()?;
        for (staged, rewrite) in staged.into_iter().zip(batch) {
            staged.commit_over(&rewrite.before)?;
            *self.fixed.made.entry(rewrite.path.clone()).or_default() += rewrite.fixes.len();
        }
        Ok(())
    }

    fn objection(&self, batch: &[Rewrite<'_>], safe: bool) -> Option<Objection> {
        let workspace = &self.selection.workspace;
        // The graph follows no URL, so it knows no file of a remote base or of a chart's output.
        if batch.iter().any(|rewrite| !workspace.is_read(&rewrite.path)) {
            return Objection::to_file("it is not a file of this repository");
        }
        if batch.iter().any(|rewrite| workspace.tree().read(&rewrite.path).ok().as_ref() != Some(&rewrite.before)) {
            return Objection::to_file("it has changed since it was checked");
        }
        if batch.iter().any(|rewrite| str::from_utf8(&rewrite.before).is_ok_and(sops::is_encrypted)) {
            return Objection::to_file("it is encrypted with SOPS, and could not be decrypted after an edit");
        }
        if batch.iter().any(|rewrite| atomic::is_read_only(&rewrite.path)) {
            return Objection::to_file("it is read-only");
        }
        let files: BTreeSet<&Path> = batch.iter().map(|rewrite| &*rewrite.path).collect();
        let edited = workspace.with_edits(batch.iter().map(|it| (it.path.clone(), it.after.clone())).collect());
        let (before, after) = (workspace.builders(), edited.builders());
        self.readers_of(&files).values().find_map(|target| {
            let objection = self.compare(target, &before, &after, &files, safe)?;
            Some(Objection { reason: format!("{} {}", target.name(), objection.reason), ..objection })
        })
    }

    /// The repository's targets that read the files, and the chosen ones, which may be bases.
    fn readers_of(&self, files: &BTreeSet<&Path>) -> BTreeMap<TargetId, Target> {
        let Selection { workspace, targets, .. } = self.selection;
        let affected = workspace.graph().affected_by(files).into_iter().map(|it| TargetId::of_overlay(&it.folder));
        let chosen = affected.filter_map(|id| Some(targets[self.selection.position_of(&id)?].clone()));
        workspace.targets_reading(files).into_iter().chain(chosen).map(|target| (target.id(), target)).collect()
    }

    /// What an edit of these files would do to a target that it must not.
    fn compare(
        &self,
        target: &Target,
        before: &Builders,
        after: &Builders,
        files: &BTreeSet<&Path>,
        safe: bool,
    ) -> Option<Objection> {
        let Ok(old) = before.build(target) else {
            return Objection::to_file("also reads it, and cannot be built here");
        };
        if secret_files(&old).any(|file| files.contains(file)) {
            return Objection::to_file("generates a Secret from it");
        }
        if !old.omissions.is_empty() && !old.files_read.iter().any(|file| files.contains(&**file)) {
            return Objection::to_file("may read it in a part that cannot be built here");
        }
        let Ok(new) = after.build(target) else { return Objection::to_edits("would no longer build") };
        if safe {
            let differs = new.text(OutputStyle::Kustomize).ok() != old.text(OutputStyle::Kustomize).ok();
            return Objection::to_edits("would build a different output").filter(|_| differs);
        }
        let findings = Checker::new(&self.selection.workspace, self.flags).check(target, Ok(&old)).findings;
        Objection::to_edits(&format!("would also change {}", unreported_change(&old, &new, &findings)?))
    }
}

impl Objection {
    fn to_file(reason: &str) -> Option<Self> {
        Some(Self { reason: reason.into(), is_about_edits: false })
    }

    fn to_edits(reason: &str) -> Option<Self> {
        Some(Self { reason: reason.into(), is_about_edits: true })
    }
}
