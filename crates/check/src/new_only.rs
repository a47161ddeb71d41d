//! `check --new-only`: checks the repository as it was too, and keeps only the findings that the change brought.

mod pairing;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use cmgen_source::words::listed;
use cmgen_workspace::{Selection, Target, TargetId, Workspace};
use foldhash::{HashMap, HashSet};

use self::pairing::{ChangedFiles, pair};
use crate::finding::{Finding, SpanKey};
use crate::report::{Report, Reported};
use crate::rules::is_build_failure;

/// `before` is the same choice of targets, made before the change. `check` runs all rules over a selection.
pub(crate) fn keep_new(report: &mut Report, now: &Selection, before: &Selection, check: impl Fn(&Selection) -> Report) {
    let mut earlier = Earlier::new(&before.workspace);
    earlier.add(check(before));
    let changed_files = ChangedFiles::new(now);

    // A target that starts to read a file does not bring that file's findings, if its other readers had them.
    let partners = earlier.partners_of(report, &changed_files);
    let unpaired = report.findings.iter().zip(&partners).filter(|(_, partner)| partner.is_none());
    let others = earlier.other_readers(report, unpaired.map(|(reported, _)| reported));
    if !others.is_empty() {
        earlier.add(check(&Selection::of_targets(before.workspace.clone(), others)));
    }

    let partners = earlier.partners_of(report, &changed_files);
    for (mut reported, partner) in std::mem::take(&mut report.findings).into_iter().zip(partners) {
        let severity = reported.finding.rule.severity;
        if let Some(partner) = partner.filter(|&index| earlier.findings[index].0.rule.severity >= severity) {
            let newly_affected = earlier.newly_affected(partner, report.targets_of(&reported));
            if newly_affected.is_empty() {
                report.not_new.push(severity);
                continue;
            }
            let note = format!("this is new only in {}", listed(&newly_affected));
            reported.finding.diagnostic = reported.finding.diagnostic.note(note);
        }
        report.findings.push(reported);
    }
}

/// What is known of the repository before the change.
struct Earlier<'a> {
    workspace: &'a Workspace,
    /// Each finding, with the targets that had it.
    findings: Vec<(Finding, HashSet<TargetId>)>,
    /// Each target that was checked, and whether it built.
    checked: HashMap<TargetId, bool>,
    readers: HashMap<PathBuf, BTreeMap<TargetId, Target>>,
}

impl<'a> Earlier<'a> {
    fn new(workspace: &'a Workspace) -> Self {
        let (findings, checked, readers) = Default::default();
        Self { workspace, findings, checked, readers }
    }

    fn add(&mut self, report: Report) {
        let key = |it: &Finding| (it.rule.id, SpanKey::of(it.diagnostic.span()), it.detail.clone());
        let known: HashMap<_, usize> = self.findings.iter().map(|(finding, _)| key(finding)).zip(0..).collect();
        self.checked.extend(report.targets.iter().map(|target| (target.id(), true)));
        for reported in &report.findings {
            let (finding, targets) = (&reported.finding, || report.targets_of(reported).map(Target::id));
            if is_build_failure(finding) {
                self.checked.extend(targets().map(|id| (id, false)));
            }
            match known.get(&key(finding)) {
                Some(&index) => self.findings[index].1.extend(targets()),
                None => self.findings.push((finding.clone(), targets().collect())),
            }
        }
    }

    fn partners_of(&self, report: &Report, changed_files: &ChangedFiles<'_>) -> Vec<Option<usize>> {
        let old = self.findings.iter().map(|(finding, _)| finding);
        pair(old, report.findings.iter().map(|reported| &reported.finding), changed_files)
    }

    /// The targets that read the findings' files and are not checked yet, where no target of the finding did.
    fn other_readers<'r>(&mut self, report: &Report, findings: impl Iterator<Item = &'r Reported>) -> Vec<Target> {
        let mut files = HashSet::default();
        for reported in findings.filter(|reported| !reported.targets.is_empty()) {
            let Some(file) = reported.finding.diagnostic.span().path() else { continue };
            let readers = self.readers_of(file);
            if !report.targets_of(reported).any(|target| readers.contains_key(&target.id())) {
                files.insert(file);
            }
        }
        let readers = files.into_iter().flat_map(|file| &self.readers[file]);
        let unchecked: BTreeMap<_, _> = readers.filter(|(id, _)| !self.checked.contains_key(id)).collect();
        unchecked.into_values().cloned().collect()
    }

    /// The names of those targets that built, and read an earlier finding's file, without having that finding.
    fn newly_affected<'t>(&mut self, index: usize, targets: impl Iterator<Item = &'t Target>) -> Vec<String> {
        let (finding, affected) = &self.findings[index];
        let Some(file) = finding.diagnostic.span().path().map(Path::to_owned) else { return Vec::new() };
        let was_clean = |id: TargetId| self.checked.get(&id) == Some(&true) && !affected.contains(&id);
        let mut clean = Vec::from_iter(targets.filter(|target| was_clean(target.id())));
        clean.retain(|target| self.readers_of(&file).contains_key(&target.id()));
        clean.into_iter().map(Target::name).collect()
    }

    fn readers_of(&mut self, file: &Path) -> &BTreeMap<TargetId, Target> {
        let find = || self.workspace.targets_reading([file]).into_iter().map(|target| (target.id(), target)).collect();
        self.readers.entry(file.to_owned()).or_insert_with(find)
    }
}
