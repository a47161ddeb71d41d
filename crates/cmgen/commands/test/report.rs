//! What `cmgen test` prints.

use std::io;
use std::path::Path;

use cmgen_compare::diff::{Comparison, Wording};
use cmgen_compare::testing::{Outcome, Tested};
use cmgen_kustomize::Omission;
use cmgen_source::{Colour, Diagnostic, Result, display_path, printable};
use serde_json::{Value, json};

use crate::terminal;

/// In the order of the summary. These are promised, as values of `status`.
const STATUSES: [&str; 9] =
    ["failed", "error", "missing", "orphaned", "created", "updated", "passed", "skipped", "untested"];

fn status(outcome: &Outcome) -> &'static str {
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

pub(super) fn text(results: &[Tested]) -> Result<()> {
    let colour = terminal::colour_for(&io::stdout());
    for Tested { overlay, snapshot, outcome, is_staged, omissions } in results {
        let (overlay, snapshot) =
            (shown(overlay) + if *is_staged { ", as it is staged," } else { "" }, shown(snapshot));
        if !matches!(outcome, Outcome::Skipped(_)) {
            Omission::lines(omissions)
                .iter()
                .for_each(|line| terminal::notice(&format!("skipped part of {overlay}: {line}")));
        }
        match outcome {
            Outcome::Passed | Outcome::Untested => {}
            Outcome::ShowsMore => terminal::warning(
                &Diagnostic::new(format!("{snapshot} shows text that may be secret, and that cmgen now hides"))
                    .help("run `cmgen test --update`; if what it removes was a secret, change that secret"),
            ),
            Outcome::Skipped(cause) => terminal::warning(&cause.clone().context(format!("skipped {overlay}"))),
            Outcome::Broken(error) | Outcome::Unwritten(error) => {
                terminal::error(&error.clone().context(overlay.trim_end_matches(',')))
            }
            Outcome::Created | Outcome::Updated => terminal::print(&format!("{} {snapshot}\n", status(outcome)))?,
            Outcome::Missing => terminal::print(&format!("{overlay} has no snapshot\n"))?,
            Outcome::Orphaned => terminal::print(&format!("{snapshot} is left from an overlay that is gone\n"))?,
            Outcome::Differs(comparison) => {
                terminal::print(&failure(&overlay, &comparison.text(Wording::Revisions, colour), colour))?;
            }
            Outcome::Rearranged(line) => {
                let detail =
                    format!("The objects are the same, but their order or form is not: see {snapshot}:{line}.\n");
                terminal::print(&failure(&overlay, &detail, colour))?;
            }
        }
    }
    terminal::print(&summary(results))
}

fn failure(overlay: &str, detail: &str, colour: Colour) -> String {
    let bold = if colour == Colour::On { anstyle::Style::new().bold() } else { anstyle::Style::new() };
    format!("{bold}=== {overlay} differs from its snapshot{bold:#}\n\n{detail}\n")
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
    let cures = [
        ("failed", "If the change is meant, run `cmgen test --update`."),
        ("missing", "To create snapshots, run `cmgen test --update PATH`."),
        ("orphaned", "Delete an orphaned snapshot, or move it after its overlay."),
    ];
    lines.extend(cures.into_iter().filter(|(status, _)| count(status) > 0).map(|(_, cure)| cure.into()));
    let has_staged = results.iter().any(|result| result.is_staged);
    lines.extend(
        has_staged
            .then(|| "The staged files differ from the working tree: `git add` what belongs in this commit.".into()),
    );
    lines.join("\n") + "\n"
}

fn shown(path: &Path) -> String {
    printable(&display_path(path)).replace('\n', r"\n")
}

pub(super) fn json(results: &[Tested]) -> Result<()> {
    let overlay = |Tested { overlay, snapshot, outcome, omissions, .. }: &Tested| {
        let differences = match outcome {
            Outcome::Differs(comparison) => Some(comparison.json(Wording::Revisions)),
            Outcome::Rearranged(_) => Some(Comparison::default().json(Wording::Revisions)),
            _ => None,
        };
        let error = diagnostic(outcome).map(|error| {
            json!({ "message": error.message(), "file": error.span().path().map(display_path), "line": error.span().line() })
        });
        json!({
            "path": display_path(overlay),
            "snapshot": display_path(snapshot),
            "status": status(outcome),
            "differences": differences,
            "error": error,
            "leftOut": omissions.iter().map(Omission::json).collect::<Value>(),
        })
    };
    terminal::print(&format!("{:#}\n", json!({ "overlays": results.iter().map(overlay).collect::<Value>() })))
}
