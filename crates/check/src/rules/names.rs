//! Names, labels and annotation keys that the API server refuses.

use cmgen_resource::secrecy::text_of;
use cmgen_resource::server::{self, NameRule, Refusal};
use cmgen_resource::{Resource, StepKind};
use cmgen_source::{Diagnostic, Level};
use cmgen_yaml::Node;

use crate::checks::Checks;
use crate::tree::{final_name, first_title, has_placeholder};
use crate::{Finding, Rule};

/// A Job's name is its CronJob's and eleven more characters.
const CRON_JOB: NameRule = NameRule { max_length: 52, ..NameRule::SUBDOMAIN };

pub(super) static CHECKS: Checks = Checks {
    rules: &[&INVALID_NAME, &INVALID_LABEL],
    need_final_objects: &[&INVALID_NAME, &INVALID_LABEL],
    object: Some(check),
    ..Checks::NONE
};

static INVALID_NAME: Rule = Rule {
    id: "invalid-name",
    severity: Level::Error,
    summary: "The API server refuses an object's name or namespace.",
    explanation: "A name has lower-case letters, digits, `-` and `.`, with a letter or digit at each end. It has at \
        most 253 characters, prefix, suffix and hash included; a CronJob's has at most 52. A namespace and a Service's \
        name have at most 63, and no `.`. Only built-in kinds with such rules are checked, and a placeholder is not reported, \
        such as `${name}` or a namespace in capitals.",
    fix: None,
};

static INVALID_LABEL: Rule = Rule {
    id: "invalid-label",
    severity: Level::Error,
    summary: "The API server refuses a label, or the key of an annotation.",
    explanation: "A label's value has at most 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each \
        end. A key is the same, after an optional DNS name and `/`. A placeholder is not reported.",
    fix: None,
};

fn check(object: &Resource, findings: &mut Vec<Finding>) {
    let gvk = &object.id().gvk;
    let own_rule = match (gvk.group.as_str(), gvk.kind.as_str()) {
        ("", "Namespace" | "Service") => Some(NameRule::LABEL),
        ("batch", "CronJob") => Some(CRON_JOB),
        ("", "ConfigMap" | "Secret" | "Pod" | "ServiceAccount" | "PersistentVolumeClaim") | ("apps" | "batch", _) => {
            Some(NameRule::SUBDOMAIN)
        }
        _ => None,
    };
    let namespace_rule = (!object.id().cluster_scoped).then_some(NameRule::LABEL);
    for (field, rule) in [("name", own_rule), ("namespace", namespace_rule)] {
        let Some((name, rule)) = object.root.get_in(&["metadata", field]).zip(rule) else { continue };
        findings.extend(invalid_name(object, field, name, rule));
    }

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

fn invalid_name(object: &Resource, field: &str, name: &Node, rule: NameRule) -> Option<Finding> {
    let text = name.text_or_empty();
    let help = rule.fault(text)?;
    // No one can have made a namespace `PROJECT`, so that asks to be replaced.
    let is_namespace = field == "namespace" || object.kind() == "Namespace";
    let is_placeholder = has_placeholder(text) || (is_namespace && is_in_capitals(text));
    if text.is_empty() || is_placeholder {
        return None;
    }
    // A kustomization's `namespace` is the one place to fix for all its objects.
    let moved = object.history().iter().rfind(|it| field == "namespace" && matches!(it.step.kind, StepKind::Namespace));
    let at = moved.map(|it| &it.step.at).filter(|at| at.text().contains(text)).unwrap_or(name.span().or(object.span()));
    let shown = if field == "name" { final_name(object) } else { text_of(name).into() };
    let message = format!("the API server refuses the {field} `{shown}` of a {}", object.kind());
    Some(INVALID_NAME.finding(Diagnostic::new(message).at(at).help(help)))
}

fn is_in_capitals(text: &str) -> bool {
    text.contains(char::is_uppercase) && !text.contains(char::is_lowercase)
}
