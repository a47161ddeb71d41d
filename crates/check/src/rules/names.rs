//! Names, labels and annotation keys that the API server refuses.

use cmgen_resource::secrecy::text_of;
use cmgen_resource::server::{self, MAX_LABEL_LENGTH, MAX_NAME_LENGTH};
use cmgen_resource::{Resource, StepKind};
use cmgen_source::{Diagnostic, Level};
use cmgen_yaml::Node;

use crate::tree::{final_name, first_title, has_placeholder};
use crate::{Finding, Rule};

/// A Job's name is its CronJob's and eleven more characters.
const MAX_CRON_JOB: usize = 52;

pub(super) static INVALID_NAME: Rule = Rule {
    id: "invalid-name",
    severity: Level::Error,
    summary: "The API server refuses an object's name or namespace.",
    explanation: "A name has lower-case letters, digits, `-` and `.`, with a letter or digit at each end. It has at \
        most 253 characters, prefix, suffix and hash included; a CronJob's has at most 52. A namespace and a Service's \
        name have at most 63, and no `.`. Only built-in kinds with such rules are checked, and a placeholder is let pass, \
        such as `${name}` or a namespace in capitals.",
    fix: None,
};

pub(super) static INVALID_LABEL: Rule = Rule {
    id: "invalid-label",
    severity: Level::Error,
    summary: "The API server refuses a label, or the key of an annotation.",
    explanation: "A label's value has at most 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each \
        end. A key is the same, after an optional DNS name and `/`. A placeholder is let pass.",
    fix: None,
};

pub(super) fn check(object: &Resource, findings: &mut Vec<Finding>) {
    let gvk = &object.id().gvk;
    let own_rule = match (gvk.group.as_str(), gvk.kind.as_str()) {
        ("", "Namespace" | "Service") => Some((MAX_LABEL_LENGTH, false)),
        ("batch", "CronJob") => Some((MAX_CRON_JOB, true)),
        ("", "ConfigMap" | "Secret" | "Pod" | "ServiceAccount" | "PersistentVolumeClaim") | ("apps" | "batch", _) => {
            Some((MAX_NAME_LENGTH, true))
        }
        _ => None,
    };
    let namespace_rule = (!object.id().cluster_scoped).then_some((MAX_LABEL_LENGTH, false));
    for (field, rule) in [("name", own_rule), ("namespace", namespace_rule)] {
        let Some((name, (limit, has_dots))) = object.root.get_in(&["metadata", field]).zip(rule) else { continue };
        findings.extend(invalid_name(object, field, name, limit, has_dots));
    }

    for (map, is_label) in [(object.labels(), true), (object.annotations(), false)] {
        let is_key = if is_label { server::is_label_key } else { server::is_annotation_key };
        for entry in map.map_or(&[][..], Node::entries) {
            let (key, value) = (entry.name(), entry.value.text_or_empty());
            let (at, problem) = match () {
                () if !is_key(key) && !has_placeholder(key) => (&entry.key, "key"),
                () if is_label && !server::is_label_value(value) && !has_placeholder(value) => {
                    (&entry.value, "value of")
                }
                () => continue,
            };
            let what = if is_label { "label" } else { "annotation" };
            let subject = if problem == "key" { format!("{what} key") } else { format!("{problem} the {what}") };
            let diagnostic =
                Diagnostic::new(format!("the API server refuses the {subject} `{key}` of {}", first_title(object)))
                    .at(at.span().or(entry.value.span()).or(object.span()))
                    .help(
                        "it may have at most 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end",
                    );
            findings.push(INVALID_LABEL.finding(diagnostic));
        }
    }
}

fn invalid_name(object: &Resource, field: &str, name: &Node, limit: usize, has_dots: bool) -> Option<Finding> {
    let text = name.text_or_empty();
    let is_well_formed = server::is_dns_name(text) && (has_dots || !text.contains('.'));
    // No one can have made a namespace `PROJECT`, so that asks to be replaced.
    let is_namespace = field == "namespace" || object.kind() == "Namespace";
    let is_placeholder = has_placeholder(text) || (is_namespace && is_in_capitals(text));
    if text.is_empty() || (is_well_formed && text.len() <= limit) || is_placeholder {
        return None;
    }
    let help = match (is_well_formed, has_dots) {
        (true, _) => {
            format!("it has {} characters, prefix, suffix and hash included, and may have {limit}", text.len())
        }
        (false, true) => {
            "it may have lower-case letters, digits, `-` and `.`, with a letter or digit at each end".into()
        }
        (false, false) => "it may have lower-case letters, digits and `-`, with a letter or digit at each end".into(),
    };
    // A kustomization's `namespace` is the one place to mend for all its objects.
    let moved = object.history().iter().rfind(|it| field == "namespace" && matches!(it.step.kind, StepKind::Namespace));
    let at = moved.map(|it| &it.step.at).filter(|at| at.text().contains(text)).unwrap_or(name.span().or(object.span()));
    let shown = if field == "name" { final_name(object) } else { text_of(name).into() };
    let message = format!("the API server refuses the {field} `{shown}` of a {}", object.kind());
    Some(INVALID_NAME.finding(Diagnostic::new(message).at(at).help(help)))
}

fn is_in_capitals(text: &str) -> bool {
    text.contains(char::is_uppercase) && !text.contains(char::is_lowercase)
}
