//! What a replacement loses of the value that it writes into.

use cmgen_resource::{AppliedStep, Change, StepKind};
use cmgen_source::{Diagnostic, Level, Source};
use cmgen_yaml::Node;

use crate::checks::Checks;
use crate::tree::{by_key, set_scalars, setting, title};
use crate::{Finding, Rule};

pub(super) static CHECKS: Checks = Checks { rules: &[&REPLACEMENT_DROPS_DATA], step: Some(check), ..Checks::NONE };

static REPLACEMENT_DROPS_DATA: Rule = Rule {
    id: "replacement-drops-data",
    severity: Level::Error,
    summary: "A replacement loses a part of its target.",
    explanation: "- A path that continues into a JSON or YAML value ignores `delimiter`, and overwrites the whole \
        field.\n\
        - If a YAML value has several documents, only the first is kept.\n\
        - A map or a list that is copied to a string field makes that field empty.",
    fix: None,
};

fn check(applied: &AppliedStep, findings: &mut Vec<Finding>) {
    let StepKind::Replacement(value) = &applied.step.kind else { return };
    let options = applied.step.entry.as_ref().and_then(|target| setting(target, "options"));
    let delimiter = options.and_then(|options| setting(&options.value, "delimiter"));
    let delimiter = delimiter.filter(|delimiter| !delimiter.value.text_or_empty().is_empty());
    for Change { before, after, .. } in &applied.changes {
        let Some(after) = after else { continue };
        set_scalars(Some(before), after, "", &mut |key, old, new| {
            let Some(old) = old.filter(|old| old.is_scalar() && old.text() != new.text()) else { return };
            let mut report = |problem: String, help: &str| {
                let diagnostic = Diagnostic::new(format!("{problem} `{key}` in {}", title(before)))
                    .at(&applied.step.at)
                    .related(old.span(), "the value")
                    .help(help);
                findings.push(REPLACEMENT_DROPS_DATA.finding(diagnostic).about(problem + key));
            };
            if !value.is_scalar() && new.text().is_empty() && old.span() == new.span() {
                report(
                    format!("copying {} empties", value.describe()),
                    "copy one value, or make the target a map or list",
                );
            }
            if !goes_inside(applied, key) {
                return;
            }
            if documents(old) > 1 {
                report(
                    "this replacement drops all but the first document of".into(),
                    "put each document in its own key",
                );
            }
            if delimiter.is_some_and(|delimiter| has_lost_parts(old, new, delimiter.value.text())) {
                report(
                    "`delimiter` is ignored, so a whole field is overwritten inside".into(),
                    "copy the field's whole text",
                );
            }
        });
    }
}

/// Whether one of the target's paths goes on after this key.
fn goes_inside(applied: &AppliedStep, key: &str) -> bool {
    let paths = applied.step.entry.as_ref().and_then(|target| setting(target, "fieldPaths"));
    let has_more = |path: &Node| path.text().replace(['\\', '[', ']'], "").contains(&format!(".{key}."));
    paths.is_some_and(|paths| paths.value.items().iter().any(has_more))
}

fn parsed(holder: &Node) -> Vec<Node> {
    let documents = cmgen_yaml::parse_documents(&Source::new("", holder.text())).unwrap_or_default();
    documents.into_iter().filter(|document| !document.is_scalar()).collect()
}

fn documents(holder: &Node) -> usize {
    if holder.text().contains("\n---") { parsed(holder).len() } else { 1 }
}

/// Whether a field inside the text changed that had several parts.
fn has_lost_parts(old: &Node, new: &Node, delimiter: &str) -> bool {
    fn differs(old: &Node, new: &Node, delimiter: &str) -> bool {
        let index = by_key(new);
        let mut entries =
            old.entries().iter().filter_map(|entry| Some((&entry.value, &index.get(entry.name())?.value)));
        (old.text().contains(delimiter) && old.text() != new.text())
            || entries.any(|(old, new)| differs(old, new, delimiter))
            || old.items().iter().zip(new.items()).any(|(old, new)| differs(old, new, delimiter))
    }
    parsed(old).first().zip(parsed(new).first()).is_some_and(|(old, new)| differs(old, new, delimiter))
}
