//! Keys that are written twice, where the build keeps one without a word.

use cmgen_kustomize::config::KustomizationFile;
use cmgen_resource::{AppliedStep, DATA_FIELDS, Resource, StepKind, as_string_map};
use cmgen_source::{Diagnostic, Level};
use cmgen_yaml::{Entry, Node};
use foldhash::{HashMap, HashMapExt};

use super::no_effect::IDLE_ENTRY;
use crate::checks::Checks;
use crate::tree::{key_above, lines_of, same_content, walk};
use crate::{Finding, Fix, Rule};

pub(super) static CHECKS: Checks = Checks {
    rules: &[&DUPLICATE_KEY],
    kustomization: Some(in_kustomization),
    step: Some(in_patch),
    object: Some(in_object),
    ..Checks::NONE
};

static DUPLICATE_KEY: Rule = Rule {
    id: "duplicate-key",
    severity: Level::Error,
    summary: "A key is written twice in one map, and one of its values is dropped.",
    explanation: "In a kustomization and in annotations, the last value is used, and the field names of a \
        kustomization are not case-sensitive. In a merge patch, in data that a generator merges into, and between two \
        blocks of annotations, the first value is used. Elsewhere the build fails. Combine the two keys into one.",
    fix: None,
};

#[derive(Clone, Copy, PartialEq)]
enum Winner {
    First,
    Last,
}

/// Maps in a kustomization whose keys are the user's own, so that their case counts.
const FREE_MAPS: [&str; 7] =
    ["labels", "annotations", "commonLabels", "commonAnnotations", "pairs", "valuesInline", "templateValues"];

fn in_kustomization(file: &KustomizationFile, findings: &mut Vec<Finding>) {
    walk(&file.root, &mut |map, trail| {
        let ignores_case = !(0..trail.len()).any(|steps| FREE_MAPS.contains(&key_above(trail, steps)));
        let is_secret = trail.first().is_some_and(|(_, field)| field.name().eq_ignore_ascii_case("secretGenerator"));
        repeats(map, Winner::Last, ignores_case, is_secret, findings);
    });
}

fn in_patch(applied: &AppliedStep, findings: &mut Vec<Finding>) {
    let (StepKind::MergePatch(patch) | StepKind::JsonPatch(patch)) = &applied.step.kind else { return };
    let winner = if patch.is_list() { Winner::Last } else { Winner::First };
    let is_secret = patch.text_in(&["kind"]) == "Secret";
    walk(patch, &mut |map, _| repeats(map, winner, false, is_secret, findings));
}

/// Looks at the object as it was read. It has been printed, so any repeat has been dropped since.
fn in_object(object: &Resource, findings: &mut Vec<Finding>) {
    let Some(loaded) = object.history().first().map(|outcome| &outcome.root) else { return };
    let metadata = ["labels", "annotations"].into_iter().filter_map(|field| loaded.get_in(&["metadata", field]));
    metadata.for_each(|map| repeats(map, Winner::Last, false, object.is_secret(), findings));
    in_joined_blocks(loaded, object.is_secret(), findings);
    let is_written = loaded.get("kind").is_some_and(|kind| kind.span().source().is_some());
    let data = DATA_FIELDS.into_iter().filter(|_| is_written).filter_map(|field| loaded.get(field));
    data.for_each(|map| repeats(map, Winner::First, false, object.is_secret(), findings));
}

/// The build joins two blocks of annotations, so only a key that both have is lost.
fn in_joined_blocks(object: &Node, is_secret: bool, findings: &mut Vec<Finding>) {
    let fields = object.get("metadata").map_or(&[][..], Node::entries);
    let blocks = || fields.iter().filter(|field| field.name() == "annotations");
    if blocks().count() > 1 {
        let entries = blocks().flat_map(|block| as_string_map(&block.value).entries().to_vec()).collect();
        repeats(&Node::map(entries, object.span()), Winner::First, false, is_secret, findings);
    }
}

fn repeats(map: &Node, winner: Winner, ignores_case: bool, is_secret: bool, findings: &mut Vec<Finding>) {
    if map.entries().len() < 2 {
        return;
    }
    let mut seen: HashMap<cmgen_yaml::Text, &Entry> = HashMap::with_capacity(map.entries().len());
    for entry in map.entries() {
        let name = if ignores_case { entry.name().to_ascii_lowercase().into() } else { entry.name().into() };
        let Some(earlier) = seen.insert(name, entry) else { continue };
        // Of two spellings, the one that sorts last wins.
        let keeps_earlier = winner == Winner::First || earlier.name() > entry.name();
        let (kept, dropped) = if keeps_earlier { (earlier, entry) } else { (entry, earlier) };
        let diagnostic = |message: String| {
            Diagnostic::new(message).at(dropped.key.span()).related(kept.key.span(), "this one is used")
        };
        findings.push(if dropped.value.is_empty() || same_content(&kept.value, &dropped.value) {
            let fix = lines_of(map, dropped).and_then(|lines| Fix::keeping_output(&lines, ""));
            let is_secret = is_secret || dropped.name().eq_ignore_ascii_case("secretGenerator");
            let diagnostic = diagnostic(format!("`{}` is written twice, with the same value", entry.name()));
            IDLE_ENTRY.finding(diagnostic).with_fix(fix.filter(|_| !is_secret))
        } else {
            let diagnostic = diagnostic(format!("`{}` is written twice, and this value is dropped", entry.name()));
            DUPLICATE_KEY.finding(diagnostic.help("combine the two into one"))
        });
    }
}
