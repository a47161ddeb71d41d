//! Names, labels and annotation keys that the API server refuses.

use cmgen_resource::secrecy::text_of;
use cmgen_resource::server::{self, Refusal};
use cmgen_resource::{Resource, StepKind};
use cmgen_schema::Violation;
use cmgen_source::{Diagnostic, Level};

use crate::checks::Checks;
use crate::tree::{final_name, first_title, has_placeholder};
use crate::{Finding, Rule};

pub(super) static CHECKS: Checks = Checks {
    rules: &[&INVALID_NAME, &INVALID_LABEL],
    need_final_objects: &[&INVALID_NAME, &INVALID_LABEL],
    object: Some(check),
    ..Checks::NONE
};

pub(super) static INVALID_NAME: Rule = Rule {
    id: "invalid-name",
    severity: Level::Error,
    summary: "The API server refuses an object's name or namespace.",
    explanation: "A name may contain lower-case letters, digits, `-` and `.`, and must start and end with a letter or \
        digit. It may have at most 253 characters, including prefix, suffix and hash. The limit is 63 for a Job, and \
        52 for a CronJob. A namespace and the name of a Service or a StatefulSet may have at most 63 characters, and \
        no `.`. Roles, bindings and a few other kinds may contain any character except `/` and `%`. The name of a \
        CustomResourceDefinition must consist of its plural and its group.\n\n\
        A [placeholder](../schemas.md#what-is-not-reported) is not reported, such as `${name}` or a namespace in \
        capital letters.",
    fix: None,
};

pub(super) static INVALID_LABEL: Rule = Rule {
    id: "invalid-label",
    severity: Level::Error,
    summary: "The API server refuses a label, or the key of an annotation.",
    explanation: "A label's value may have at most 63 letters, digits, `-`, `_` and `.`, and must start and end with \
        a letter or digit. The same rule applies to a key, after an optional DNS name and `/`. The labels of \
        templates and selectors are also checked. A placeholder is not reported.",
    fix: None,
};

fn check(object: &Resource, findings: &mut Vec<Finding>) {
    for refusal in server::label_refusals(object) {
        let is_placeholder = match refusal {
            Refusal::InvalidLabelKey(entry) | Refusal::InvalidAnnotationKey(entry) => has_placeholder(entry.name()),
            Refusal::InvalidLabelValue(entry) => has_placeholder(entry.value.text()),
            _ => false,
        };
        if !is_placeholder {
            findings.push(INVALID_LABEL.finding(refusal.describe(object, &first_title(object))));
        }
    }
}

/// The finding for a name or a namespace that the schema check refuses.
pub(super) fn invalid_name(object: &Resource, Violation { path, node: name, help, .. }: &Violation) -> Finding {
    let field = path.trim_start_matches("metadata.");
    // A kustomization's `namespace` is the one place to fix for all its objects.
    let moved = object.history().iter().rfind(|it| field == "namespace" && matches!(it.step.kind, StepKind::Namespace));
    let at = moved
        .map(|it| &it.step.at)
        .filter(|at| at.text().contains(name.text()))
        .unwrap_or(name.span().or(object.span()));
    let shown = if field == "name" { final_name(object) } else { text_of(name).into() };
    let message = format!("the API server refuses the {field} `{shown}` of a {}", object.kind());
    INVALID_NAME.finding(Diagnostic::new(message).at(at).help(help))
}
