//! Merge patches for objects that a partial build left out, such as those of a remote base or a chart.
//!
//! The patched object cannot be checked, but a field or a value that is wrong in the patch is wrong in the result.

use cmgen_resource::{AppliedStep, StepKind};
use cmgen_schema::ViolationKind;
use cmgen_yaml::{Entry, Node, Value};

use super::findings::{describe, rule_for};
use crate::Finding;
use crate::context::Context;
use crate::tree::{setting, title};

/// The object may supply what the patch lacks, and it decides whether a merged value is printed in quotes.
const CERTAIN: [ViolationKind; 4] = [
    ViolationKind::UnknownField,
    ViolationKind::NotInSchema,
    ViolationKind::InvalidValue,
    ViolationKind::DecimalFileMode,
];

pub(super) fn check(context: &Context<'_>, findings: &mut Vec<Finding>) {
    if !context.build.may_lack_objects() {
        return;
    }
    for patch in context.build.steps.iter().filter_map(|applied| unapplied_patch(applied)) {
        let violations = cmgen_schema::validate(&without_deletions(patch));
        for violation in violations.iter().filter(|violation| CERTAIN.contains(&violation.kind)) {
            let diagnostic = describe(&format!("the patch for {}", title(patch)), violation, None).at(patch.span());
            findings.push(rule_for(violation.kind).finding(diagnostic));
        }
    }
}

/// A merge patch that found no object. With a `target`, its own `kind` counts only if the target has the same.
fn unapplied_patch(AppliedStep { step, changes }: &AppliedStep) -> Option<&Node> {
    let StepKind::MergePatch(patch) = &step.kind else { return None };
    let target = step.entry.as_ref().and_then(|entry| setting(entry, "target"));
    let has_kind =
        |target: &Entry| setting(&target.value, "kind").is_some_and(|it| it.value.text() == patch.text_in(&["kind"]));
    (changes.is_empty() && patch.is_map() && target.is_none_or(has_kind)).then_some(patch)
}

/// A patch may delete a field that the schema does not have.
fn without_deletions(node: &Node) -> Node {
    let is_kept = |node: &Node| !node.is_null() && node.text_in(&["$patch"]) != "delete";
    match node.value() {
        Value::Scalar(_) => node.clone(),
        Value::List(items) => {
            Node::list(items.iter().filter(|item| is_kept(item)).map(without_deletions).collect(), node.span())
        }
        Value::Map(entries) => {
            let kept = entries.iter().filter(|entry| is_kept(&entry.value));
            let entries = kept.map(|entry| Entry { key: entry.key.clone(), value: without_deletions(&entry.value) });
            Node::map(entries.collect(), node.span())
        }
    }
}
