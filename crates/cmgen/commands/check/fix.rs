//! `check --fix`: each edit is tried on every overlay that reads the file before it is written.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cmgen_check::{Edited, Report, Rewrite, rewrites, secret_files};
use cmgen_kustomize::{Builder, Options, OutputStyle};
use cmgen_source::{Result, display_path};

use super::Run;
use crate::selection::Query;
use crate::{atomic, terminal};

/// One fix can uncover another, as when a line has a comment, quotes and `export`.
const MAX_ROUNDS: usize = 16;

struct Mender<'a> {
    run: &'a Run<'a>,
    /// Every overlay that may read a file which is being fixed, chosen or not.
    overlays: BTreeMap<PathBuf, Options>,
    /// The files whose safe, or else unsafe, fixes cannot be made.
    refused: BTreeSet<(PathBuf, bool)>,
    /// How many fixes each file got.
    made: BTreeMap<PathBuf, usize>,
}

/// Returns the report of what is left.
pub(super) fn mend(run: &Run<'_>, mut report: Report) -> Result<Report> {
    let overlays = run.selection.overlays.iter().map(|it| (it.folder.clone(), it.options.clone())).collect();
    let mut mender = Mender { run, overlays, refused: BTreeSet::new(), made: BTreeMap::new() };
    for _ in 0..MAX_ROUNDS {
        let pending =
            |safe| Some((rewrites(&report, run.args.min_severity.into(), safe), safe)).filter(|it| !it.0.is_empty());
        let Some((batch, safe)) = pending(true).or_else(|| pending(false).filter(|_| run.args.unsafe_fixes)) else {
            break;
        };
        mender.add_readers(&batch)?;
        mender.apply(&batch, safe)?;
        report = run.report()?;
        report.withdraw_fixes(|file, safe| mender.refused.contains(&(file.to_owned(), safe)));
    }
    for (file, count) in &mender.made {
        terminal::notice(&format!("fixed {count} in {}", display_path(file)));
    }
    Ok(report)
}

impl Mender<'_> {
    fn add_readers(&mut self, batch: &[Rewrite]) -> Result<()> {
        let is_near = |file: &PathBuf| file.starts_with(&self.run.selection.settings.root);
        let files: Vec<PathBuf> = batch.iter().map(|rewrite| rewrite.path.clone()).filter(is_near).collect();
        if !files.is_empty() {
            for overlay in (Query { files, ..Query::default() }).select(&self.run.args.load)?.overlays {
                self.overlays.entry(overlay.folder).or_insert(Options { trace: true, ..overlay.options });
            }
        }
        Ok(())
    }

    /// Writes the batch if it passes as a whole, and else tries each half.
    fn apply(&mut self, batch: &[Rewrite], safe: bool) -> Result<()> {
        match (self.objection(batch, safe), batch) {
            (None, _) => {
                let staged: Result<Vec<_>> = batch.iter().map(|it| atomic::stage(&it.path, &it.after)).collect();
                staged?.into_iter().try_for_each(atomic::Staged::commit)?;
                batch.iter().for_each(|it| *self.made.entry(it.path.clone()).or_default() += it.fixes);
            }
            (Some(reason), [only]) => {
                terminal::notice(&format!("did not fix {}: {reason}", display_path(&only.path)));
                self.refused.insert((only.path.clone(), safe));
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
        let files: Vec<PathBuf> = batch.iter().map(|rewrite| rewrite.path.clone()).collect();
        // The graph follows no URL, so it knows no file of a remote base or of a chart's output.
        if files.iter().any(|file| self.run.graph.affected_by(std::slice::from_ref(file)).is_empty()) {
            return Some("it is not a file of this repository".into());
        }
        if batch.iter().any(|rewrite| std::fs::read(&rewrite.path).ok().as_ref() != Some(&rewrite.before)) {
            return Some("it has changed since it was checked".into());
        }
        let edited = Arc::new(Edited(batch.iter().map(|it| (it.path.clone(), it.after.clone())).collect()));
        let affected = self.run.graph.affected_by(&files);
        let mut builders = HashMap::new();
        self.overlays.iter().filter(|(folder, _)| affected.contains(folder.as_path())).find_map(|(folder, options)| {
            let both = || (Builder::new(options.clone()), Builder::with_files(options.clone(), edited.clone()));
            let (before, after) = builders.entry(options).or_insert_with(both);
            let problem = compare(folder, before, after, &edited, safe)?;
            Some(format!("{} {problem}", display_path(folder)))
        })
    }
}

fn compare(folder: &Path, before: &Builder, after: &Builder, edited: &Edited, safe: bool) -> Option<&'static str> {
    let built = |builder: &Builder| {
        let build = builder.build(folder).ok()?;
        Some((build.render(OutputStyle::Kustomize).ok()?.text, build))
    };
    let Some((old_text, old_build)) = built(before) else { return Some("reads it too, and cannot be built here") };
    if secret_files(&old_build).any(|file| edited.0.contains_key(file)) {
        return Some("makes a Secret of it");
    }
    match built(after) {
        None => Some("would no longer build"),
        Some((new_text, _)) if safe && new_text != old_text => Some("would print other bytes"),
        Some(_) => None,
    }
}
