//! SOPS keeps its own data beside what it encrypts, and rewrites it at every edit. A reader needs one line of that.

use super::model::Difference;

/// The fields that say who can decrypt a file.
const RECIPIENT_FIELDS: [&str; 6] = ["recipient", "fp", "arn", "resource_id", "vault_url", "key_name"];
/// SOPS writes its data into an env file as keys that start with `sops_` and one of these.
const ENV_KEYS: [&str; 11] = [
    "age__",
    "azure_kv__",
    "encrypted_",
    "gcp_kms__",
    "hc_vault__",
    "kms__",
    "lastmodified",
    "mac",
    "pgp__",
    "unencrypted_",
    "version",
];

pub(super) fn is_own_field(field: &Difference) -> bool {
    field.name == "sops" || field.name.starts_with("sops.")
}

pub(super) fn is_own_key(key: &Difference) -> bool {
    key.name.strip_prefix("sops_").is_some_and(|rest| ENV_KEYS.iter().any(|start| rest.starts_with(start)))
}

/// The line that stands for all of these.
pub(super) fn summary(folded: &[&Difference]) -> Option<&'static str> {
    let is_about_access = |it: &&Difference| {
        it.name.ends_with(']')
            || RECIPIENT_FIELDS.iter().any(|field| it.name.ends_with(field))
            || it.old.is_none() != it.new.is_none()
    };
    match folded {
        [] => None,
        _ if folded.iter().all(|it| it.old.is_none()) => Some("encrypted with SOPS"),
        _ if folded.iter().all(|it| it.new.is_none()) => Some("no longer encrypted with SOPS"),
        _ if folded.iter().any(is_about_access) => Some("encrypted again with SOPS, with other keys or settings"),
        _ => Some("encrypted again with SOPS"),
    }
}
