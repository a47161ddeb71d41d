//! Sources that would be missing from a commit.

use std::path::Path;

use cmgen_kustomize::config::FILE_NAMES;
use cmgen_source::{Diagnostic, Level, Span, display_path};
use cmgen_workspace::git::Status;
use foldhash::HashSet;

use crate::checks::Checks;
use crate::survey::Survey;
use crate::{Finding, Rule};

pub(super) static CHECKS: Checks = Checks { rules: &[&UNTRACKED_SOURCE], all_targets: Some(check), ..Checks::NONE };

static UNTRACKED_SOURCE: Rule = Rule {
    id: "untracked-source",
    severity: Level::Error,
    summary: "The build reads a file that git neither tracks nor ignores.",
    explanation: "The overlay builds only on this machine. Add the file to the commit, or list it in `.gitignore` if \
        each machine is meant to have its own. The rule runs only with `--staged`. It skips an overlay that has no \
        committed or staged files yet.",
    fix: None,
};

fn check(Survey { selection, checked, .. }: &mut Survey<'_>) {
    let Some(status) = selection.changes.status.as_ref().filter(|_| !checked.is_empty()) else { return };
    for file in &status.untracked {
        let mut entries = Vec::from_iter(selection.workspace.graph().entries_naming(file));
        // A base's kustomization is reported where it is included, and only an overlay's in its own file.
        entries.sort_by_key(|(entry, _)| entry.path() == Some(file));
        let mut reported = HashSet::default();
        for (entry, readers) in entries {
            for overlay in readers.into_iter().filter(|overlay| !is_draft(&overlay.folder, status)) {
                let ids = selection.workspace.targets_starting_at(&overlay.folder);
                for position in ids.iter().filter_map(|id| selection.position_of(id)).filter(|&it| reported.insert(it))
                {
                    checked[position].findings.push(finding(file, entry));
                }
            }
        }
    }
}

/// Whether nothing of an overlay is in git or staged yet.
fn is_draft(folder: &Path, status: &Status) -> bool {
    FILE_NAMES.iter().any(|name| status.untracked.contains(&folder.join(name))) && !status.has_staged_below(folder)
}

fn finding(file: &Path, entry: &Span) -> Finding {
    let diagnostic = Diagnostic::new(format!("`{}` is not in git, so this builds only here", display_path(file)))
        .at(entry)
        .help("add it with `git add`, or list it in `.gitignore` if each machine has its own copy");
    UNTRACKED_SOURCE.finding(diagnostic).about(file.to_string_lossy())
}
