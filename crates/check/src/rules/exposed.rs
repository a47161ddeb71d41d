//! What belongs in a Secret, but is in a ConfigMap.

use std::borrow::Cow;

use aho_corasick::AhoCorasick;
use cmgen_formats::sops;
use cmgen_resource::secrecy::quoted_key_name;
use cmgen_resource::server::stored_values;
use cmgen_resource::{Resource, place_as_written, source_of_value};
use cmgen_source::{Diagnostic, Level};
use cmgen_yaml::Entry;

use crate::checks::Checks;
use crate::context::Context;
use crate::tree::{first_title, has_placeholder};
use crate::{Finding, Rule};

pub(super) static CHECKS: Checks =
    Checks { rules: &[&SECRET_IN_CONFIGMAP, &CIPHERTEXT_IN_CONFIGMAP], build: Some(check), ..Checks::NONE };

static SECRET_IN_CONFIGMAP: Rule = Rule {
    id: "secret-in-configmap",
    severity: Level::Warning,
    summary: "A ConfigMap contains a private key, or a password that is also in a Secret of the build.",
    explanation: "Everyone who may read ConfigMaps can read it, and `diff` and snapshots show it. Move the value to \
        the Secret, and let the container combine the values, for example with `$(NAME)` in `env`.\n\n\
        A Secret's value is treated as a password if its key's name ends in a word such as `password`, `token` or \
        `secret`, and it has at least eight characters and is more than plain words. The finding does not quote the \
        file.",
    fix: None,
};

static CIPHERTEXT_IN_CONFIGMAP: Rule = Rule {
    id: "ciphertext-in-configmap",
    severity: Level::Warning,
    summary: "A ConfigMap contains a value that SOPS has encrypted, and nothing decrypts it.",
    explanation: "The program gets `ENC[…]` instead of the value. Flux decrypts the files of a `secretGenerator`, and \
        cmgen decrypts the files under its `sops` field, but neither does so for a `configMapGenerator`. A manifest \
        that was encrypted as a whole is not reported.",
    fix: None,
};

const CREDENTIAL_ENDINGS: [&str; 11] = [
    "password",
    "passwd",
    "pass",
    "pwd",
    "passphrase",
    "token",
    "secret",
    "apikey",
    "secretkey",
    "secretaccesskey",
    "privatekey",
];
const SHORTEST_CREDENTIAL: usize = 8;
/// A longer value is a file, not a password.
const LONGEST_CREDENTIAL: usize = 1024;

/// A Secret's value that is worth looking for.
struct Credential<'a> {
    secret: &'a Resource,
    entry: &'a Entry,
    text: Cow<'a, str>,
}

fn check(context: &Context<'_>, findings: &mut Vec<Finding>) {
    let objects = || context.build.resources.iter().filter(|object| object.holds_keys());
    let credentials: Vec<Credential<'_>> =
        objects().filter(|object| object.is_secret()).flat_map(credentials).collect();
    let finder =
        (!credentials.is_empty()).then(|| AhoCorasick::new(credentials.iter().map(|it| it.text.trim())).ok()).flatten();
    for object in objects().filter(|object| !object.is_secret()) {
        for value in stored_values(object) {
            let Some(text) = value.text() else { continue };
            let key = quoted_key_name(value.entry);
            let diagnostic = |at: usize, what: &str| {
                let source = source_of_value(&text, value.entry.value.span(), false);
                let at = source.text().floor_char_boundary(at);
                let place = place_as_written(&source.span(at..at), &[]);
                // No finding may quote this file any more.
                if let Some(file) = place.source() {
                    file.mark_secret();
                }
                Diagnostic::new(format!("{key} of {} contains {what}", first_title(object))).at(&place)
            };
            let mut matches = finder.iter().flat_map(|finder| finder.find_overlapping_iter(&*text));
            let is_in_word = |c: char| c.is_alphanumeric();
            let copy = matches
                .find(|it| !text[..it.start()].ends_with(is_in_word) && !text[it.end()..].starts_with(is_in_word));
            let finding = if let Some(at) = private_key(&text) {
                SECRET_IN_CONFIGMAP.finding(diagnostic(at, "a private key").help("move it to a Secret"))
            } else if let Some(copy) = copy {
                let Credential { secret, entry, .. } = &credentials[copy.pattern()];
                let what = format!("the value of {} of {}", quoted_key_name(entry), first_title(secret));
                SECRET_IN_CONFIGMAP.finding(diagnostic(copy.start(), &what).help("move this key to the Secret"))
            } else if let Some(at) = sops::find_ciphertext(&text).filter(|_| !is_encrypted_manifest(object)) {
                let help = "list the file in a `secretGenerator`";
                CIPHERTEXT_IN_CONFIGMAP.finding(diagnostic(at, "SOPS ciphertext").help(help))
            } else {
                continue;
            };
            let is_per_file = finding.rule.id == CIPHERTEXT_IN_CONFIGMAP.id;
            findings.push(finding);
            // Every line of an encrypted env file is a key, and one finding says it all.
            if is_per_file {
                break;
            }
        }
    }
}

/// Flux and KSOPS decrypt a manifest that was encrypted as a whole.
fn is_encrypted_manifest(object: &Resource) -> bool {
    object.state.is_encrypted || object.root.get("sops").is_some()
}

fn credentials(secret: &Resource) -> impl Iterator<Item = Credential<'_>> {
    stored_values(secret).into_iter().filter_map(move |value| {
        let name = value.entry.name().to_ascii_lowercase().replace(['-', '_', '.'], "");
        CREDENTIAL_ENDINGS.iter().find(|ending| name.ends_with(*ending))?;
        let text = value.text().filter(|text| is_hard_to_guess(text.trim()))?;
        Some(Credential { secret, entry: value.entry, text })
    })
}

/// A value such as `postgres` or `my-release` is also a user, a host or a name.
fn is_hard_to_guess(text: &str) -> bool {
    let is_plain_words = text.chars().all(|c| c.is_ascii_lowercase() || matches!(c, '-' | '_' | '.' | '/'));
    let is_filled_in_later = has_placeholder(text) && (text.starts_with(['$', '<', '{']) || !text.contains(['$', '<']));
    (SHORTEST_CREDENTIAL..=LONGEST_CREDENTIAL).contains(&text.len()) && !is_plain_words && !is_filled_in_later
}

/// The offset of a PEM block or an age identity that has a body, and so is more than an example.
fn private_key(text: &str) -> Option<usize> {
    let has_body = |rest: &str| {
        let mut words =
            rest[..rest.floor_char_boundary(256)].split(|c: char| !c.is_ascii_alphanumeric() && !"+/".contains(c));
        words.any(|word| word.len() >= 48)
    };
    let pem = memchr::memmem::find_iter(text.as_bytes(), "PRIVATE KEY").filter(|&at| {
        let line = text[text.floor_char_boundary(at.saturating_sub(32))..at].rsplit("-----").next();
        line.is_some_and(|line| line.starts_with("BEGIN "))
    });
    pem.chain(memchr::memmem::find_iter(text.as_bytes(), "AGE-SECRET-KEY-1")).find(|&at| has_body(&text[at..]))
}
