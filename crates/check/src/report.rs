//! The findings of many overlays: each once, silenced where that is asked for, in a fixed order.

use std::path::{Path, PathBuf};

use cmgen_source::{Diagnostic, Level, Span};
use foldhash::{HashMap, HashSet};

use super::allow::is_allowed_by_comment;
use super::finding::{Finding, Place};
use super::{Checked, Discovery, rules};

pub struct Report {
    /// By file and position.
    pub findings: Vec<Reported>,
    /// The overlays that need the network, helm or a plugin, and why.
    pub skipped: Vec<(PathBuf, Diagnostic)>,
    /// Every overlay that was not skipped.
    pub(crate) overlays: Vec<PathBuf>,
    /// How many of them cannot be built, and get only a hint for it.
    pub(crate) incomplete: usize,
}

pub struct Reported {
    pub finding: Finding,
    /// Indexes into the report's overlays.
    pub(crate) overlays: Vec<usize>,
}

/// What the caller knows beyond the builds.
pub struct Scope<'a> {
    /// The repository's.
    pub root: &'a Path,
    /// Whether a rule is switched off for a file, or for an overlay's folder.
    pub is_allowed: &'a dyn Fn(&str, &Path) -> bool,
    /// Every overlay that reads a file, checked or not. `None` if they are not known.
    pub users_of: &'a dyn Fn(&Path) -> Option<Vec<PathBuf>>,
    /// `None` for an overlay that was named or declared.
    pub discovery_of: &'a dyn Fn(&Path) -> Option<&'a Discovery>,
    /// Whether an overlay built before the changes that git reports.
    pub built_before: &'a dyn Fn(&Path) -> bool,
}

impl Report {
    pub fn new(checked: Vec<Checked>, scope: &Scope<'_>) -> Self {
        let effective: HashSet<Place> = checked.iter().flat_map(|it| it.effective.iter().cloned()).collect();
        let secret_files: HashSet<PathBuf> = checked.iter().flat_map(|it| it.secret_files.iter().cloned()).collect();
        let built: HashSet<PathBuf> = checked.iter().filter(|it| it.is_built).map(|it| it.folder.clone()).collect();

        let mut report = Self::merged(checked);
        report.findings.retain(|Reported { finding, .. }| {
            !finding.is_provisional || !effective.contains(&Place::of(finding.diagnostic.span()))
        });
        report.silence(scope);

        let mut is_settled: HashMap<PathBuf, bool> = HashMap::default();
        for Reported { finding, .. } in &mut report.findings {
            protect_secrets(finding, &secret_files);
            let Some(file) = finding.diagnostic.span().path().filter(|_| finding.is_provisional) else { continue };
            let are_all_built = |users: Vec<PathBuf>| !users.is_empty() && users.iter().all(|it| built.contains(it));
            if !*is_settled.entry(file.into()).or_insert_with(|| (scope.users_of)(file).is_some_and(are_all_built)) {
                rules::soften(finding);
            }
        }
        for Reported { finding, overlays } in &mut report.findings {
            let folders: Vec<&Path> = overlays.iter().map(|&index| report.overlays[index].as_path()).collect();
            if rules::excuse(finding, &folders, scope) {
                report.incomplete += overlays.len();
            }
        }
        // Those that became hints have other rules now, which may be silenced too.
        report.silence(scope);
        report.findings.sort_by_cached_key(|Reported { finding, .. }| {
            let span = finding.diagnostic.span().in_file();
            (span.path().map(Path::to_owned), span.range().start, finding.rule.id, finding.detail.clone())
        });
        report
    }

    fn merged(checked: Vec<Checked>) -> Self {
        let mut report = Self { findings: Vec::new(), skipped: Vec::new(), overlays: Vec::new(), incomplete: 0 };
        let mut known = HashMap::default();
        for Checked { folder, findings, skipped, .. } in checked {
            if let Some(reason) = skipped {
                report.skipped.push((folder, reason));
                continue;
            }
            let overlay = report.overlays.len();
            report.overlays.push(folder);
            for finding in findings {
                let key = (finding.rule.id, Place::of(finding.diagnostic.span()), finding.detail.clone());
                let index = *known.entry(key).or_insert(report.findings.len());
                match report.findings.get_mut(index) {
                    Some(reported) if reported.overlays.last() == Some(&overlay) => {}
                    Some(reported) => reported.overlays.push(overlay),
                    None => report.findings.push(Reported { finding, overlays: vec![overlay] }),
                }
            }
        }
        report
    }

    fn silence(&mut self, scope: &Scope<'_>) {
        self.findings.retain_mut(|Reported { finding, overlays }| {
            let is_allowed = |path: &Path| (scope.is_allowed)(finding.rule.id, path);
            overlays.retain(|&index| !is_allowed(&self.overlays[index]));
            !overlays.is_empty()
                && !finding.diagnostic.span().path().is_some_and(is_allowed)
                && !is_allowed_by_comment(finding.rule.id, &finding.diagnostic)
        });
    }

    /// Drops the findings that are less severe.
    pub fn keep_from(&mut self, severity: Level) {
        self.findings.retain(|reported| reported.finding.rule.severity >= severity);
    }

    /// Drops the fixes for which `cannot_be_made` holds. It is given the file, and whether the fix is safe.
    pub fn withdraw_fixes(&mut self, cannot_be_made: impl Fn(&Path, bool) -> bool) {
        for Reported { finding, .. } in &mut self.findings {
            finding.fix.take_if(|fix| fix.span.path().is_some_and(|file| cannot_be_made(file, fix.is_safe)));
        }
    }

    pub fn worst(&self) -> Option<Level> {
        self.findings.iter().map(|reported| reported.finding.rule.severity).max()
    }

    pub(crate) fn overlays_of<'a>(&'a self, reported: &'a Reported) -> impl ExactSizeIterator<Item = &'a Path> {
        reported.overlays.iter().map(|&index| self.overlays[index].as_path())
    }
}

/// A file may feed a ConfigMap here and a Secret there. Then it is neither quoted nor fixed.
fn protect_secrets(finding: &mut Finding, secret_files: &HashSet<PathBuf>) {
    let related = finding.diagnostic.labels().iter().map(|label| &label.span);
    let sources = [finding.diagnostic.span()].into_iter().chain(related).filter_map(Span::source);
    sources.filter(|source| secret_files.contains(source.path())).for_each(|source| source.mark_secret());
    let is_secret = |span: &Span| span.source().is_some_and(|source| source.is_secret());
    finding.fix.take_if(|fix| is_secret(&fix.span) || is_secret(finding.diagnostic.span()));
}
