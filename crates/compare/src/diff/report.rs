//! The comparisons of one or more overlays, ready to be written in any format.

use cmgen_kustomize::{Build, Omission};
use cmgen_source::Diagnostic;
use cmgen_source::words::counted;

use super::{Change, Comparison, compare_builds, left_out};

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
        let (outcome, omissions) = (Ok(compare_builds(Some(old), Some(new))), left_out(Some(old), Some(new)));
        Self {
            overlays: vec![OverlayDifference { path, app_folder: None, change: Change::Changed, outcome, omissions }],
            ..Self::default()
        }
    }

    /// Each overlay that was compared only in part, with a line for each thing that was left out.
    pub fn left_out(&self) -> impl Iterator<Item = (&str, String)> {
        self.overlays
            .iter()
            .flat_map(|it| Omission::lines(&it.omissions).into_iter().map(|line| (it.path.as_str(), line)))
    }

    pub fn has_differences(&self) -> bool {
        self.noteworthy().any(|overlay| overlay.outcome.is_ok())
    }

    pub fn failures(&self) -> impl Iterator<Item = &Failure> {
        self.overlays.iter().filter_map(|overlay| overlay.outcome.as_ref().err())
    }

    /// The overlays that differ or failed.
    pub(super) fn noteworthy(&self) -> impl Iterator<Item = &OverlayDifference> {
        let is_same = |it: &OverlayDifference| {
            it.change == Change::Changed && it.outcome.as_ref().is_ok_and(Comparison::is_empty)
        };
        self.overlays.iter().filter(move |overlay| !is_same(overlay))
    }

    /// `2 overlays differ, 1 the same, 1 not compared`.
    pub(super) fn tally(&self) -> String {
        let (noteworthy, failed) = (self.noteworthy().count(), self.failures().count());
        let others = [(self.overlays.len() - noteworthy, "the same"), (failed, "not compared")];
        let others =
            others.into_iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!(", {count} {word}"));
        format!("{} changed{}", counted(noteworthy - failed, "overlay"), others.collect::<String>())
    }
}

impl OverlayDifference {
    /// `2 objects changed, 1 added`.
    pub(super) fn tally(&self, wording: Wording) -> String {
        let comparison = match &self.outcome {
            Ok(comparison) => comparison,
            Err(failure) => return format!("not compared: the {} side does not build", failure.side()),
        };
        if self.change != Change::Changed {
            return format!(
                "overlay {}, with {}",
                wording.word(self.change),
                counted(comparison.objects.len(), "object")
            );
        }
        let mut parts = Vec::new();
        for change in [Change::Changed, Change::Added, Change::Removed] {
            match comparison.objects.iter().filter(|object| object.change == change).count() {
                0 => {}
                count if parts.is_empty() => {
                    parts.push(format!("{} {}", counted(count, "object"), wording.word(change)))
                }
                count => parts.push(format!("{count} {}", wording.word(change))),
            }
        }
        parts.join(", ")
    }
}
