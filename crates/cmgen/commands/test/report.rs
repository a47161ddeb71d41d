//! What `cmgen test` prints.

use std::io;

use cmgen_compare::diff::{Comparison, Wording};
use cmgen_compare::testing::{Outcome, Tested};
use cmgen_kustomize::Omission;
use cmgen_source::{Colour, Diagnostic, Result, display_path};
use serde_json::{Value, json};

use super::remark::{Remark, shown, title};
use crate::terminal;

/// In the order of the summary. These are promised, as values of `status`.
const STATUSES: [&str; 9] =
    ["failed", "error", "missing", "orphaned", "created", "updated", "passed", "skipped", "untested"];

pub(super) fn status(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Passed | Outcome::ShowsMore => "passed",
        Outcome::Created => "created",
        Outcome::Updated => "updated",
        Outcome::Untested => "untested",
        Outcome::Skipped(_) => "skipped",
        Outcome::Differs(_) | Outcome::Rearranged(_) => "failed",
        Outcome::Missing => "missing",
        Outcome::Orphaned => "orphaned",
        Outcome::Broken(_) | Outcome::Unwritten(_) => "error",
    }
}

fn diagnostic(outcome: &Outcome) -> Option<&Diagnostic> {
    match outcome {
        Outcome::Skipped(diagnostic) | Outcome::Broken(diagnostic) | Outcome::Unwritten(diagnostic) => Some(diagnostic),
        _ => None,
    }
}

/// What to do about a status.
pub(super) fn cure(status: &str) -> Option<&'static str> {
    match status {
        "failed" => Some("If the change is intended, run `cmgen test --update`."),
        "missing" => Some("To create snapshots, run `cmgen test --update PATH`."),
        "orphaned" => Some("An orphaned snapshot has no overlay. Delete it, or move it to its overlay's new location."),
        _ => None,
    }
}

pub(super) fn text(results: &[Tested]) -> Result<()> {
    let colour = terminal::colour_for(&io::stdout());
    let bold = if colour == Colour::On { anstyle::Style::new().bold() } else { anstyle::Style::new() };
    for tested in results {
        note_omissions(tested);
        if matches!(tested.outcome, Outcome::Created | Outcome::Updated) {
            terminal::print(&format!("{} {}\n", status(&tested.outcome), shown(&tested.snapshot)))?;
        }
        let Some(Remark { diagnostic, differences }) = Remark::on(tested, colour) else { continue };
        match (&tested.outcome, differences) {
            (_, Some(differences)) => {
                terminal::print(&format!("{bold}=== {}{bold:#}\n\n{differences}\n", diagnostic.message()))?;
            }
            (Outcome::Missing | Outcome::Orphaned, _) => terminal::print(&format!("{}\n", diagnostic.message()))?,
            (outcome, _) if outcome.is_failure() => terminal::error(&diagnostic),
            _ => terminal::warning(&diagnostic),
        }
    }
    terminal::print(&summary(results))
}

/// Prints a format that is for a program, and tells the person who reads the log how the run went.
pub(super) fn with_summary(document: &str, results: &[Tested]) -> Result<()> {
    terminal::print(document)?;
    results.iter().for_each(note_omissions);
    terminal::notice(summary(results).trim_end());
    Ok(())
}

fn note_omissions(tested: &Tested) {
    if !matches!(tested.outcome, Outcome::Skipped(_)) {
        for line in Omission::lines(&tested.omissions) {
            terminal::notice(&format!("skipped part of {}: {line}", title(tested)));
        }
    }
}

fn summary(results: &[Tested]) -> String {
    let count = |status| results.iter().filter(|result| self::status(&result.outcome) == status).count();
    let part = |status| match (count(status), status) {
        (0, _) => None,
        (count, "error") => Some(format!("{count} with an error")),
        (count, "untested") => Some(format!("{count} without a snapshot")),
        (count, status) => Some(format!("{count} {status}")),
    };
    let mut parts: Vec<_> = STATUSES.into_iter().filter_map(part).collect();
    let in_part = results.iter().filter(|it| !it.omissions.is_empty() && status(&it.outcome) != "skipped").count();
    parts.extend((in_part > 0).then(|| format!("{in_part} compared only in part")));
    let mut lines = vec![if parts.is_empty() { "no overlay is affected".into() } else { parts.join(", ") }];
    lines.extend(STATUSES.into_iter().filter(|status| count(status) > 0).filter_map(cure).map(String::from));
    let has_staged = results.iter().any(|result| result.is_staged);
    lines.extend(has_staged.then(|| {
        "The staged files differ from the working tree. Use `git add` to stage the files that belong in this \
                 commit."
            .into()
    }));
    lines.join("\n") + "\n"
}

pub(super) fn json(results: &[Tested]) -> Result<()> {
    let overlay = |Tested { target, snapshot, outcome, omissions, .. }: &Tested| {
        let differences = match outcome {
            Outcome::Differs(comparison) => Some(comparison.json(Wording::Revisions)),
            Outcome::Rearranged(_) => Some(Comparison::default().json(Wording::Revisions)),
            _ => None,
        };
        let error = diagnostic(outcome).map(|error| {
            json!({ "message": error.message(), "file": error.span().path().map(display_path), "line": error.span().line() })
        });
        json!({
            "path": target.name(),
            "snapshot": display_path(snapshot),
            "status": status(outcome),
            "differences": differences,
            "error": error,
            "leftOut": omissions.iter().map(Omission::json).collect::<Value>(),
        })
    };
    terminal::print(&format!("{:#}\n", json!({ "overlays": results.iter().map(overlay).collect::<Value>() })))
}
