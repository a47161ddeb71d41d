//! Values of Secrets that reach a program in base64.

use std::cell::LazyCell;

use cmgen_resource::secrecy::quoted_key_name;
use cmgen_resource::{Resource, StepKind, base64};
use cmgen_source::{Diagnostic, Level, Span};
use cmgen_yaml::Node;
use foldhash::HashSet;

use crate::checks::Checks;
use crate::context::Context;
use crate::finding::SpanKey;
use crate::tree::{Trail, field_path, set_scalars, title, walk};
use crate::{Finding, Rule};

pub(super) static CHECKS: Checks =
    Checks { rules: &[&STILL_BASE64, &ENCODED_TWICE], object: Some(in_secret), build: Some(copies), ..Checks::NONE };

/// Fewer characters are the base64 of some text by chance.
const MIN_ENCODED_LENGTH: usize = 12;

/// A field, variable or key with one of these words in its name wants base64, or takes any text.
const WANTS_BASE64: [&str; 7] = ["base64", "b64", "cabundle", "binarydata", "-data", "checksum", "hash"];

static STILL_BASE64: Rule = Rule {
    id: "still-base64",
    severity: Level::Warning,
    summary: "A var or a replacement copies from a Secret's `data`, which is base64.",
    explanation: "kustomize does not decode the value, so the program gets the encoded text. Let the container read \
        the key with `secretKeyRef`, and use `$(NAME)` to build a longer value from it.\n\n\
        It is not reported for a target that expects base64, such as another Secret's `data` or a `caBundle`.",
    fix: None,
};

static ENCODED_TWICE: Rule = Rule {
    id: "encoded-twice",
    severity: Level::Hint,
    summary: "A Secret's value is already encoded in base64, so it is encoded twice.",
    explanation: "A `secretGenerator` and `stringData` take plain text and encode it. If the value was encoded \
        before, the program gets base64. That is correct only if the program decodes it.",
    fix: None,
};

fn encoded_values(root: &Node) -> impl Iterator<Item = &Node> {
    root.get("data").into_iter().flat_map(Node::entries).map(|entry| &entry.value).filter(|it| !it.text().is_empty())
}

fn copies(context: &Context<'_>, findings: &mut Vec<Finding>) {
    let build = context.build;
    let encoded = LazyCell::new(|| {
        let objects = build.resources.iter().chain(build.generations.iter().map(|generation| &generation.object));
        let secrets = objects.filter(|object| object.is_secret());
        let roots = secrets.flat_map(|it| it.history().iter().map(|outcome| &outcome.root).chain([&it.root]));
        HashSet::from_iter(roots.flat_map(encoded_values).map(|value| SpanKey::of(value.span())))
    });
    for applied in &build.steps {
        let StepKind::Replacement(value) = &applied.step.kind else { continue };
        if value.holds_secret() && encoded.contains(&SpanKey::of(value.span())) {
            for (before, after) in applied.changes.iter().filter_map(|it| Some((&it.before, it.after.as_ref()?))) {
                copied_into(before, after, &[value], Some(&applied.step.at), findings);
            }
        }
    }
    let owners = build.resources.iter().filter(|object| object.is_secret() && !object.state.vars.is_empty());
    let values: Vec<&Node> = owners.flat_map(|owner| encoded_values(&owner.root)).collect();
    for object in build.resources.iter().filter(|_| !values.is_empty()) {
        for pair in object.history().windows(2).filter(|pair| matches!(pair[1].step.kind, StepKind::Vars)) {
            copied_into(&pair[0].root, &pair[1].root, &values, None, findings);
        }
    }
}

/// `entry` is the replacement's target. A var has none, and is reported where it is used.
fn copied_into(before: &Node, after: &Node, values: &[&Node], entry: Option<&Span>, findings: &mut Vec<Finding>) {
    let mut changed = HashSet::default();
    set_scalars(Some(before), after, "", &mut |_, _, field| {
        if field.holds_secret() && values.iter().any(|value| field.text().contains(value.text())) {
            changed.insert(std::ptr::from_ref(field));
        }
    });
    walk(after, &mut |field, trail| {
        if changed.contains(&std::ptr::from_ref(field)) && !takes_base64(after, field, trail) {
            let message = format!(
                "`{}` of {} gets a Secret's value that is still encoded in base64",
                field_path(trail),
                title(after)
            );
            let diagnostic = Diagnostic::new(message)
                .at(entry.unwrap_or(field.span()))
                .help("read the key with `secretKeyRef` in an `env` entry, and refer to that entry as `$(NAME)`");
            findings.push(STILL_BASE64.finding(diagnostic));
        }
    });
}

fn takes_base64(root: &Node, field: &Node, trail: &Trail<'_>) -> bool {
    let path = field_path(trail);
    let variable = trail.last().map_or("", |(map, _)| map.text_in(&["name"]));
    (root.text_in(&["kind"]) == "Secret" && path.starts_with("data."))
        || path.contains("metadata.annotations.")
        || field.text().contains("Basic ")
        || asks_for_base64(&path)
        || asks_for_base64(variable)
}

fn asks_for_base64(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    WANTS_BASE64.iter().any(|word| name.contains(word))
}

fn in_secret(object: &Resource, findings: &mut Vec<Finding>) {
    for field in ["data", "stringData"].into_iter().filter(|_| object.is_secret()) {
        for entry in object.root.get(field).into_iter().flat_map(Node::entries) {
            let text = entry.value.text();
            let stored = if field == "data" { base64::decode(text) } else { Some(text.into()) };
            let stored = stored.and_then(|bytes| String::from_utf8(bytes).ok());
            if stored.is_some_and(|text| is_base64_of_text(text.trim())) && !asks_for_base64(entry.name()) {
                let origin = object.state.key_origins.of(entry);
                let help =
                    if origin.is_none() && field == "data" { "encode it only once" } else { "write it as plain text" };
                let diagnostic = Diagnostic::new(format!("the program gets {} in base64", quoted_key_name(entry)))
                    .at(entry.value.span())
                    .help(format!("{help}, unless the program decodes it"));
                findings.push(ENCODED_TWICE.finding(diagnostic));
            }
        }
    }
}

fn is_base64_of_text(text: &str) -> bool {
    let is_text = |bytes: Vec<u8>| bytes.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
    text.len() >= MIN_ENCODED_LENGTH && base64::decode(text).is_some_and(is_text)
}
