//! The results as annotations in GitHub Actions.

use std::cmp::Reverse;

use cmgen_check::Annotation;
use cmgen_compare::testing::{Outcome, Tested};
use cmgen_source::{Colour, Diagnostic, Level, Source};
use cmgen_workspace::Workspace;

use super::remark::Remark;
use super::report::{cure, status};

/// An annotation is for a glance. `--format text` has all the differences.
const MAX_LINES: usize = 20;

/// Failures come first, because a step shows only a few.
pub(super) fn render(results: &[Tested], workspace: &Workspace) -> String {
    let mut results = Vec::from_iter(results);
    results.sort_by_key(|tested| Reverse(tested.outcome.is_failure()));
    let command = |tested: &Tested| {
        let level = if tested.outcome.is_failure() { Level::Error } else { Level::Warning };
        let (diagnostic, target) = (&diagnostic(tested)?, workspace.target(&tested.target));
        Some(Annotation { level, subject: "test", diagnostic, target: target.as_ref() }.command(workspace))
    };
    results.into_iter().filter_map(command).collect()
}

fn diagnostic(tested: &Tested) -> Option<Diagnostic> {
    let Remark { mut diagnostic, differences } = Remark::on(tested, Colour::Off)?;
    if matches!(tested.outcome, Outcome::Differs(_) | Outcome::Rearranged(_) | Outcome::Orphaned | Outcome::ShowsMore) {
        diagnostic = diagnostic.at(&Source::new(&tested.snapshot, "").whole());
    }
    if let Some(differences) = differences {
        let mut lines = differences.lines();
        let first = Vec::from_iter(lines.by_ref().take(MAX_LINES)).join("\n");
        diagnostic = diagnostic.note(first + if lines.next().is_some() { "\n…" } else { "" });
    }
    Some(cure(status(&tested.outcome)).into_iter().fold(diagnostic, Diagnostic::help))
}
