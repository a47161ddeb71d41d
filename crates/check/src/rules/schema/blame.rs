//! Finds the step that made a valid object invalid, where no single value shows who wrote the mistake.

use cmgen_resource::{Resource, StepOutcome};
use cmgen_schema::{Violation, ViolationKind};
use cmgen_source::{Diagnostic, Span};
use cmgen_yaml::Node;

/// Each step that is looked at costs one more validation of the object.
const MAX_STEPS: usize = 64;

/// An object just before and just after the step that brought in a violation.
pub(super) type Culprit<'a> = Option<&'a [StepOutcome; 2]>;

/// For each violation its culprit. `None` if the object was written so, or if the violation lies in one value.
pub(super) fn culprits<'a>(
    object: &'a Resource,
    violations: &[Violation],
    validate: &dyn Fn(&Node) -> Vec<Violation>,
) -> Vec<Culprit<'a>> {
    let mut culprits = vec![None; violations.len()];
    let has_parties =
        |index: &usize| matches!(violations[*index].kind, ViolationKind::MissingField | ViolationKind::Conflict);
    let mut open: Vec<usize> = (0..violations.len()).filter(has_parties).collect();
    for pair in object.history().array_windows::<2>().rev().take(MAX_STEPS) {
        if open.is_empty() {
            break;
        }
        let earlier = validate(&pair[0].root);
        let is_new = |index: &mut usize| !earlier.iter().any(|old| is_same(old, &violations[*index]));
        open.extract_if(.., is_new).for_each(|index| culprits[index] = Some(pair));
    }
    culprits
}

/// A step may rename what a violation is about, so that only its place stays, or rewrite the place and keep the names.
fn is_same(one: &Violation, other: &Violation) -> bool {
    one.kind == other.kind && one.help == other.help && (one.path == other.path || one.spans == other.spans)
}

/// Points at what the culprit wrote, or else at the culprit's own entry. The other parties are shown beside it.
pub(super) fn place(diagnostic: Diagnostic, violation: &Violation, culprit: Culprit<'_>) -> Diagnostic {
    let primary = match culprit {
        Some([before, after]) => {
            Some(violation.spans.iter().find(|span| !has_span(&before.root, span)).unwrap_or(&after.step.at))
        }
        None => violation.spans.first(),
    };
    let diagnostic = primary.into_iter().fold(diagnostic, Diagnostic::at);
    let label = match violation.kind {
        ViolationKind::Conflict => "this is part of the conflict",
        _ => "it is missing here",
    };
    let has_others = culprit.is_some() || violation.kind == ViolationKind::Conflict;
    violation
        .spans
        .iter()
        .filter(|_| has_others)
        .fold(diagnostic, |diagnostic, span| diagnostic.at(span).related(span, label))
}

fn has_span(node: &Node, span: &Span) -> bool {
    node.span() == span
        || node.items().iter().any(|item| has_span(item, span))
        || node.entries().iter().any(|entry| entry.key.span() == span || has_span(&entry.value, span))
}
