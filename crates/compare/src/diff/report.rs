//! The comparisons of one or more overlays, ready to be written in any format.

use cmgen_kustomize::{Build, Omission};
use cmgen_source::Diagnostic;
use cmgen_source::words::counted;
use serde::Serialize;

use super::gather::{distinct, gather};
use super::partial::{left_out, pair_builds};
use super::{Change, Comparison, compare_pairs};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wording {
    /// Things are added and removed.
    #[default]
    Revisions,
    /// The earlier side is a cluster, in which things are missing or extra.
    Live,
}

impl Wording {
    pub(super) fn word(self, change: Change) -> &'static str {
        match (change, self) {
            (Change::Added, Self::Revisions) => "added",
            (Change::Removed, Self::Revisions) => "removed",
            (Change::Added, Self::Live) => "missing",
            (Change::Removed, Self::Live) => "extra",
            (Change::Changed, _) => "changed",
            (Change::Moved, _) => "moved",
        }
    }
}

#[derive(Default)]
pub struct Report {
    pub wording: Wording,
    pub overlays: Vec<OverlayDifference>,
}

pub struct OverlayDifference {
    /// The overlay's folder or the app's id, as it is shown.
    pub path: String,
    /// The folder of an app, as it is shown. `None` for an overlay.
    pub app_folder: Option<String>,
    /// Whether the overlay itself is added or removed.
    pub change: Change,
    pub outcome: Result<Comparison, Failure>,
    /// What the builds left out, and the comparison therefore did too.
    pub omissions: Vec<Omission>,
}

/// What the layout needs of an overlay that differs or failed.
#[derive(Clone, Copy)]
pub(super) struct Compared<'a> {
    pub path: &'a str,
    pub change: Change,
    pub outcome: Result<&'a Comparison, &'a Failure>,
}

/// The numbers that a report starts with. The first three count overlays, and the others objects.
#[derive(Serialize)]
pub(super) struct Counts {
    changed: usize,
    same: usize,
    failed: usize,
    deleted: usize,
    refused: usize,
}

/// Why an overlay could not be compared.
#[derive(Debug)]
pub enum Failure {
    Old(Diagnostic),
    New(Diagnostic),
}

impl Failure {
    pub fn diagnostic(&self) -> &Diagnostic {
        match self {
            Self::Old(diagnostic) | Self::New(diagnostic) => diagnostic,
        }
    }

    /// Equal for the overlays that fail for one reason, such as a base that they share.
    pub(super) fn cause(&self) -> (&'static str, &str, String) {
        (self.side(), self.diagnostic().message(), self.diagnostic().span().to_string())
    }

    pub(super) fn side(&self) -> &'static str {
        match self {
            Self::Old(_) => "old",
            Self::New(_) => "new",
        }
    }
}

impl Report {
    pub fn of_one(path: String, comparison: Comparison, wording: Wording) -> Self {
        Self {
            wording,
            overlays: vec![OverlayDifference {
                path,
                app_folder: None,
                change: Change::Changed,
                outcome: Ok(comparison),
                omissions: Vec::new(),
            }],
        }
    }

    pub fn of_builds(path: String, old: &Build, new: &Build) -> Self {
        let (old, new) = (Some(old), Some(new));
        let (outcome, omissions) = (Ok(compare_pairs(&pair_builds(old, new))), left_out(old, new));
        Self {
            overlays: vec![OverlayDifference { path, app_folder: None, change: Change::Changed, outcome, omissions }],
            ..Self::default()
        }
    }

    /// A line for each thing that was left out of the comparison, with the overlays that lack it.
    pub fn left_out(&self) -> Vec<(String, Vec<&str>)> {
        let all = self
            .overlays
            .iter()
            .flat_map(|it| Omission::lines(&it.omissions).into_iter().map(|line| (line, &*it.path)));
        let same_line = gather(all, |(line, _)| line.clone()).into_iter();
        same_line.map(|same| (same[0].0.clone(), distinct(same.into_iter().map(|(_, path)| path)))).collect()
    }

    pub fn has_differences(&self) -> bool {
        self.noteworthy().any(|overlay| overlay.outcome.is_ok())
    }

    /// The first failure of each cause.
    pub fn failures(&self) -> impl Iterator<Item = &Failure> {
        let all = self.overlays.iter().filter_map(|overlay| overlay.outcome.as_ref().err());
        gather(all, |failure| failure.cause()).into_iter().map(|same| same[0])
    }

    /// The overlays that differ or failed.
    pub(super) fn noteworthy(&self) -> impl Iterator<Item = &OverlayDifference> {
        let is_same = |it: &OverlayDifference| {
            it.change == Change::Changed && it.outcome.as_ref().is_ok_and(Comparison::is_empty)
        };
        self.overlays.iter().filter(move |overlay| !is_same(overlay))
    }

    pub(super) fn compared(&self) -> Vec<Compared<'_>> {
        self.noteworthy()
            .map(|it| Compared { path: &it.path, change: it.change, outcome: it.outcome.as_ref() })
            .collect()
    }

    pub(super) fn counts(&self) -> Counts {
        let (noteworthy, failed) =
            (self.noteworthy().count(), self.overlays.iter().filter(|it| it.outcome.is_err()).count());
        let comparisons = || self.overlays.iter().flat_map(|it| &it.outcome);
        Counts {
            changed: noteworthy - failed,
            same: self.overlays.len() - noteworthy,
            failed,
            deleted: comparisons().map(|it| it.deleted.len()).sum(),
            refused: comparisons().map(|it| it.refused.len()).sum(),
        }
    }

    /// `2 overlays changed, 1 the same, 1 not compared; 3 objects will be deleted`.
    pub(super) fn summary(&self) -> String {
        let Counts { changed, same, failed, deleted, refused } = self.counts();
        let mut summary = format!("{} changed", self.counted(changed));
        let others = [(same, "the same"), (failed, "not compared")].into_iter().filter(|(count, _)| *count > 0);
        summary.extend(others.map(|(count, words)| format!(", {count} {words}")));
        let dangers = [(deleted, "be deleted"), (refused, "fail on apply")].into_iter().filter(|(count, _)| *count > 0);
        summary.extend(dangers.map(|(count, words)| format!("; {} will {words}", counted(count, "object"))));
        summary
    }

    /// `3 overlays`, `1 app`.
    pub(super) fn counted(&self, count: usize) -> String {
        match self.noteworthy().filter(|it| it.app_folder.is_some()).count() {
            0 => counted(count, "overlay"),
            apps if apps == self.noteworthy().count() => counted(count, "app"),
            _ if count == 1 => "1 app or overlay".into(),
            _ => format!("{count} apps and overlays"),
        }
    }
}
