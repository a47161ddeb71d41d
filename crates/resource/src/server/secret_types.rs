//! What each built-in type of Secret must hold. The facts are those of `ValidateSecret` in Kubernetes.

use std::collections::HashMap;

use cmgen_yaml::Node;
use serde::de::IgnoredAny;

use super::refusal::Refusal;
use super::values::{StoredValue, stored_values};
use crate::Resource;

pub const SERVICE_ACCOUNT_TOKEN: &str = "kubernetes.io/service-account-token";
const SERVICE_ACCOUNT_NAME: &str = "kubernetes.io/service-account.name";

#[derive(Clone, Copy)]
enum Content {
    Anything,
    NotEmpty,
    JsonObject,
}

/// Each row has a type, the keys of which it needs one, and what that key must hold.
const REQUIRED_KEYS: [(&str, &[&str], Content); 6] = [
    ("kubernetes.io/basic-auth", &["username", "password"], Content::Anything),
    ("kubernetes.io/dockercfg", &[".dockercfg"], Content::JsonObject),
    ("kubernetes.io/dockerconfigjson", &[".dockerconfigjson"], Content::JsonObject),
    ("kubernetes.io/ssh-auth", &["ssh-privatekey"], Content::NotEmpty),
    ("kubernetes.io/tls", &["tls.crt"], Content::Anything),
    ("kubernetes.io/tls", &["tls.key"], Content::Anything),
];

pub fn secret_type_refusals(object: &Resource) -> Vec<Refusal<'_>> {
    let secret_type = if object.is_secret() { object.root.text_in(&["type"]) } else { "" };
    if secret_type == SERVICE_ACCOUNT_TOKEN {
        let account = object.annotation(SERVICE_ACCOUNT_NAME).map_or("", Node::text_or_empty);
        return Vec::from_iter(account.is_empty().then_some(Refusal::MissingAnnotation(SERVICE_ACCOUNT_NAME)));
    }
    let required = REQUIRED_KEYS.into_iter().filter(|(name, ..)| *name == secret_type);
    required
        .filter_map(|(_, keys, content)| {
            match stored_values(object).into_iter().rfind(|value| keys.contains(&value.entry.name())) {
                Some(value) => content_refusal(value, content),
                None => Some(Refusal::MissingKey(keys)),
            }
        })
        .collect()
}

/// A value that is not base64 is refused for that already.
fn content_refusal(value: StoredValue<'_>, content: Content) -> Option<Refusal<'_>> {
    match content {
        Content::Anything => None,
        Content::NotEmpty => value.bytes()?.is_empty().then_some(Refusal::EmptyValue(value.entry)),
        Content::JsonObject => (!is_json_object(&value.bytes()?)).then_some(Refusal::NotJson(value.entry)),
    }
}

/// Go also reads `null` as a map, and accepts invalid UTF-8 inside a string.
fn is_json_object(bytes: &[u8]) -> bool {
    serde_json::from_str::<Option<HashMap<String, IgnoredAny>>>(&String::from_utf8_lossy(bytes)).is_ok()
}
