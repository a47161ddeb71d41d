//! Keys and encoded values that the API server refuses in a ConfigMap or Secret.

use cmgen_resource::Resource;
use cmgen_resource::server::is_valid_key;
use cmgen_source::{Diagnostic, Level};
use cmgen_yaml::{Entry, Node, Tag};

use crate::tree::{by_key, first_title, has_placeholder, key_name};
use crate::{Finding, Fix, Rule};

pub(super) static INVALID_KEY: Rule = Rule {
    id: "invalid-key",
    severity: Level::Error,
    summary: "The API server refuses a key.",
    explanation: "A key has at most 253 letters, digits, `-`, `_` and `.`, is not `.`, does not start with `..`, and \
        is not in both `data` and `binaryData`. In an env file or a literal, `export` and a space before the `=` \
        become part of the key.",
    fix: Some("`--unsafe-fixes` removes `export` and the spaces before `=`."),
};

pub(super) static INVALID_BASE64: Rule = Rule {
    id: "invalid-base64",
    severity: Level::Error,
    summary: "A value of a Secret's `data` or of `binaryData` is not base64.",
    explanation: "The API server needs standard base64 with its padding. Plain text belongs under `stringData`. A \
        placeholder such as `${var}` or `CHANGE_ME`, and a value that SOPS encrypted, are let pass.",
    fix: None,
};

pub(super) fn check(object: &Resource, findings: &mut Vec<Finding>) {
    let is_invalid = |entry: &&Entry| !is_valid_key(entry.name()) && !entry.name().contains("${");
    findings.extend(Resource::data_of(&object.root).filter(is_invalid).map(|entry| invalid_key(object, entry)));

    let field = if object.is_secret() { "data" } else { "binaryData" };
    let encoded = object.root.get(field).map_or(&[][..], Node::entries);
    for entry in encoded.iter().filter(|entry| entry.value.as_scalar().is_some_and(|it| it.tag == Tag::Str)) {
        if cmgen_resource::base64::decode(entry.value.text()).is_none() && !has_placeholder(entry.value.text()) {
            let diagnostic =
                Diagnostic::new(format!("the value of {} in {} is not base64", key_name(entry), first_title(object)))
                    .at(entry.value.span())
                    .help(if object.is_secret() {
                        "encode it, or move it to `stringData`"
                    } else {
                        "move it to `data`"
                    });
            findings.push(INVALID_BASE64.finding(diagnostic));
        }
    }

    let Some(text) = object.root.get("data").filter(|_| !object.is_secret() && !encoded.is_empty()) else { return };
    let text = by_key(text);
    for (binary, text) in encoded.iter().filter_map(|entry| Some((entry, text.get(entry.name())?))) {
        let diagnostic = Diagnostic::new(format!("the key `{}` is in both `data` and `binaryData`", binary.name()))
            .at(binary.key.span())
            .related(text.key.span(), "also here")
            .help("remove one");
        findings.push(INVALID_KEY.finding(diagnostic));
    }
}

fn invalid_key(object: &Resource, entry: &Entry) -> Finding {
    let (key, at) = (entry.name(), entry.key.span());
    let meant = key.strip_prefix("export").filter(|rest| rest.starts_with([' ', '\t'])).unwrap_or(key).trim();
    let help = match key {
        _ if is_valid_key(meant) && key.trim() != meant => "remove `export`, which is taken as part of the key",
        _ if is_valid_key(meant) => "remove the spaces around `=`",
        _ if key.contains('/') && at.path() != entry.value.span().path() => {
            "a key cannot have a `/`; give the file a path with `items` in the volume"
        }
        _ => "a key has at most 253 letters, digits, `-`, `_` and `.`, and does not start with `..`",
    };
    let diagnostic =
        Diagnostic::new(format!("the API server refuses the key {} of {}", key_name(entry), first_title(object)));
    // A literal's span is its whole entry.
    let start = at.range().start + usize::from(at.text().starts_with(['"', '\'']));
    let written = at.source().map(|source| source.span(start..start + key.len())).filter(|span| span.text() == key);
    let fix = written.filter(|_| is_valid_key(meant) && !object.is_secret());
    let fix = fix.and_then(|span| Fix::changing_output(&span, meant));
    INVALID_KEY.finding(diagnostic.at(at).at(object.span()).help(help)).with_fix(fix)
}
