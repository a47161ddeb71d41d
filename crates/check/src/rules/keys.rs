//! Keys and encoded values that the API server refuses in a ConfigMap or Secret.

use cmgen_resource::Resource;
use cmgen_resource::server::{self, Refusal, is_valid_key};
use cmgen_source::{Diagnostic, Level};
use cmgen_yaml::Entry;

use crate::checks::Checks;
use crate::tree::{first_title, has_placeholder};
use crate::{Finding, Fix, Rule};

pub(super) static CHECKS: Checks = Checks {
    rules: &[&INVALID_KEY, &INVALID_BASE64],
    need_final_objects: &[&INVALID_BASE64],
    object: Some(check),
    ..Checks::NONE
};

static INVALID_KEY: Rule = Rule {
    id: "invalid-key",
    severity: Level::Error,
    summary: "The API server refuses a key.",
    explanation: "A key may have at most 253 letters, digits, `-`, `_` and `.`. It must not be `.`, start with `..`, \
        or be in both `data` and `binaryData`. In an env file or a literal, `export` and a space before the `=` \
        become part of the key.",
    fix: Some("`--unsafe-fixes` removes `export` and the spaces before `=`."),
};

static INVALID_BASE64: Rule = Rule {
    id: "invalid-base64",
    severity: Level::Error,
    summary: "A value under a Secret's `data` or under `binaryData` is not valid base64.",
    explanation: "The API server needs standard base64 with its padding. Plain text belongs under `stringData`. A \
        placeholder such as `${var}` or `CHANGE_ME`, and a value that SOPS encrypted, are not reported.",
    fix: None,
};

fn check(object: &Resource, findings: &mut Vec<Finding>) {
    if !object.holds_keys() {
        return;
    }
    for refusal in server::key_refusals(object) {
        let diagnostic = refusal.describe(object, &first_title(object));
        findings.push(match refusal {
            Refusal::InvalidKey(entry) if entry.name().contains("${") => continue,
            Refusal::InvalidKey(entry) => invalid_key(object, entry, diagnostic),
            Refusal::NotBase64(entry) if has_placeholder(entry.value.text()) => continue,
            Refusal::NotBase64(_) => INVALID_BASE64.finding(diagnostic),
            _ => INVALID_KEY.finding(diagnostic),
        });
    }
}

/// Names the likely cause of an invalid key, and offers a fix where the key that was meant is clear.
fn invalid_key(object: &Resource, entry: &Entry, diagnostic: Diagnostic) -> Finding {
    let (key, at) = (entry.name(), entry.key.span());
    let meant = key.strip_prefix("export").filter(|rest| rest.starts_with([' ', '\t'])).unwrap_or(key).trim();
    let diagnostic = if is_valid_key(meant) && key.trim() != meant {
        diagnostic.help("remove `export`, which is read as part of the key")
    } else if is_valid_key(meant) {
        diagnostic.help("remove the spaces around `=`")
    } else if key.contains('/') && at.path() != entry.value.span().path() {
        diagnostic.help("a key cannot contain `/`; to mount the file at a path, use `items` in the volume")
    } else {
        diagnostic
    };
    // A literal's span is its whole entry.
    let start = at.range().start + usize::from(at.text().starts_with(['"', '\'']));
    let written = at.source().map(|source| source.span(start..start + key.len())).filter(|span| span.text() == key);
    let fix = written.filter(|_| is_valid_key(meant) && !object.is_secret());
    let fix = fix.and_then(|span| Fix::changing_output(&span, meant));
    INVALID_KEY.finding(diagnostic).with_fix(fix)
}
