//! Values that must be strings, and are not, or will not stay so.

use cmgen_resource::{DATA_FIELDS, Resource};
use cmgen_source::{Diagnostic, Level};
use cmgen_yaml::{Node, Style, Typed};

use super::quoting::quoting;
use crate::checks::Checks;
use crate::tree::{Trail, field_path, first_title, key_above};
use crate::{Finding, Rule};

pub(super) static CHECKS: Checks =
    Checks { rules: &[&NOT_A_STRING, &NULL_VALUE, &PLACEHOLDER_LOSES_QUOTES], value: Some(check), ..Checks::NONE };

pub(super) static NOT_A_STRING: Rule = Rule {
    id: "not-a-string",
    severity: Level::Error,
    summary: "A field that must be a string has a number, a boolean, a list or a map.",
    explanation: "The API server refuses the object. The rule checks the data of ConfigMaps and Secrets, names, \
        labels, annotations, a container's `env`, `args` and `command`, and every other field whose \
        [schema](../schemas.md) is known. A replacement that creates a field infers the type from the text. A JSON \
        patch does the same with `yes` or `on`.\n\n\
        A generator that merges into a map or a list under `data` makes that value empty, which is also reported.",
    fix: Some("`--unsafe-fixes` puts a number or a boolean in quotes."),
};

static NULL_VALUE: Rule = Rule {
    id: "null-value",
    severity: Level::Hint,
    summary: "A key of a ConfigMap or Secret has no value.",
    explanation: "`kubectl create` and server-side apply store an empty string, while client-side apply drops the \
        key. Write `\"\"` to get the same result from both.",
    fix: None,
};

static PLACEHOLDER_LOSES_QUOTES: Rule = Rule {
    id: "placeholder-loses-quotes",
    severity: Level::Hint,
    summary: "A quoted `${var}` is printed without its quotes.",
    explanation: "If Flux or `envsubst` then fills in `true` or `42`, the value is no longer a string. Put the quotes \
        into the variable's value, or build with `--style preserve`, which keeps them.",
    fix: None,
};

fn check(object: &Resource, value: &Node, trail: &Trail<'_>, findings: &mut Vec<Finding>) {
    findings.extend(mistake(object, value, trail));
}

/// Whether `not-a-string` reports the value, which leaves nothing more to say of it.
pub(super) fn is_refused(object: &Resource, value: &Node, trail: &Trail<'_>) -> bool {
    mistake(object, value, trail).is_some_and(|finding| finding.rule.id == NOT_A_STRING.id)
}

fn mistake(object: &Resource, value: &Node, trail: &Trail<'_>) -> Option<Finding> {
    let &(_, entry) = trail.last()?;
    let is_data = object.holds_keys() && DATA_FIELDS.contains(&trail[0].1.name());
    let subject = || match is_data && trail.len() == 2 {
        true => format!("the key `{}` of {}", entry.name(), first_title(object)),
        false => format!("`{}` of {}", field_path(trail), first_title(object)),
    };
    let diagnostic = |message: String| Diagnostic::new(message).at(value.span()).at(entry.key.span()).at(object.span());
    let is_item = !entry.value.is_same(value);

    let what = match value.is_scalar().then(|| value.typed()) {
        _ if is_data && (is_item || trail.len() > 2) => return None,
        Some(Ok(Typed::Null)) if is_data && trail.len() == 2 => {
            return Some(NULL_VALUE.finding(diagnostic(format!("{} is null", subject())).help("write `\"\"`")));
        }
        Some(Ok(Typed::Null) | Err(_)) => return None,
        _ if is_data && trail.len() == 1 => {
            let message = || format!("{} is {}, not a map of strings", subject(), value.describe());
            let help = "write `KEY: value` lines, without dashes";
            // A variable may stand for the whole map, as in Cluster API's templates.
            let is_fine = value.is_map() || value.text().starts_with("${");
            return (!is_fine).then(|| NOT_A_STRING.finding(diagnostic(message()).help(help)));
        }
        Some(Ok(Typed::Str(_))) => {
            if loses_quotes(value) && object.annotation("kustomize.toolkit.fluxcd.io/substitute").is_none() {
                let diagnostic = diagnostic(format!("{} is printed without its quotes", subject()))
                    .help("a value such as `true` or `42` will not be a string; `--style preserve` keeps the quotes");
                return Some(PLACEHOLDER_LOSES_QUOTES.finding(diagnostic));
            }
            return None;
        }
        _ if !is_data && !takes_only_strings(trail, is_item) => return None,
        Some(Ok(Typed::Bool(_))) => "a boolean",
        Some(Ok(Typed::Int(_) | Typed::Float(_))) => "a number",
        None => value.describe(),
    };
    let fix = quoting(value);
    let help = match value.is_scalar() {
        false => "to keep these lines as text, put `|` after the key",
        true if fix.is_some() || value.holds_secret() => "put it in quotes",
        true => "a replacement keeps the type of the field that it sets; put the field's original value in quotes",
    };
    let diagnostic = diagnostic(format!("{} is {what}, not a string", subject())).help(help);
    let diagnostic = if value.is_scalar() { diagnostic } else { diagnostic.related(entry.key.span(), "in this field") };
    Some(NOT_A_STRING.finding(diagnostic).with_fix(fix).about(entry.name()))
}

fn takes_only_strings(trail: &Trail<'_>, is_item: bool) -> bool {
    let is_container = |key| matches!(key, "containers" | "initContainers");
    match (key_above(trail, 2), key_above(trail, 1), key_above(trail, 0)) {
        (_, container, "args" | "command") if is_container(container) => is_item,
        (_, "", _) => false,
        ("", "metadata", "name" | "namespace")
        | ("metadata", "labels" | "annotations", _)
        | ("selector", "matchLabels", _)
        | ("spec", "nodeSelector", _) => !is_item && trail.last().is_some_and(|(_, entry)| entry.value.is_scalar()),
        (container, "env", "value") => is_container(container) && !is_item,
        _ => false,
    }
}

/// Whether the text is one quoted `${…}`, which the writer prints bare.
fn loses_quotes(value: &Node) -> bool {
    let inner = value.text().strip_prefix("${").and_then(|rest| rest.strip_suffix('}'));
    inner.is_some_and(|inner| !inner.contains(['}', ' ', '\n']))
        && value.as_scalar().is_some_and(|scalar| matches!(scalar.written, Style::SingleQuoted | Style::DoubleQuoted))
}
