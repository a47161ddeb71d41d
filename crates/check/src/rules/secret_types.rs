//! Secrets that lack what their type needs.

use cmgen_resource::Resource;
use cmgen_resource::server::{self, Refusal, StoredValue};
use cmgen_source::Level;

use crate::checks::Checks;
use crate::tree::{first_title, has_placeholder};
use crate::{Finding, Rule};

/// Each file that git-crypt has encrypted starts with these bytes.
const GIT_CRYPT: &[u8] = b"\0GITCRYPT";

pub(super) static CHECKS: Checks =
    Checks { rules: &[&INVALID_SECRET], need_final_objects: &[&INVALID_SECRET], object: Some(check), ..Checks::NONE };

static INVALID_SECRET: Rule = Rule {
    id: "invalid-secret",
    severity: Level::Error,
    summary: "The API server refuses a Secret that is missing something that its type requires.",
    explanation: "| type | needs |\n\
        | --- | --- |\n\
        | `kubernetes.io/tls` | The keys `tls.crt` and `tls.key`, which may be empty |\n\
        | `kubernetes.io/dockerconfigjson` | A JSON object under the key `.dockerconfigjson` |\n\
        | `kubernetes.io/dockercfg` | A JSON object under the key `.dockercfg` |\n\
        | `kubernetes.io/basic-auth` | The key `username` or the key `password` |\n\
        | `kubernetes.io/ssh-auth` | A value under the key `ssh-privatekey` |\n\
        | `kubernetes.io/service-account-token` | The annotation `kubernetes.io/service-account.name` |\n\n\
        A generator uses the file name as the key, unless the entry is written `KEY=FILE`. A placeholder such as \
        `${var}` and an encrypted value are not reported.",
    fix: None,
};

fn check(object: &Resource, findings: &mut Vec<Finding>) {
    for refusal in server::secret_type_refusals(object) {
        let values = server::stored_values(object);
        let is_filled_in_later = match refusal {
            Refusal::MissingKey(_) => values.iter().any(|value| value.entry.name().contains("${")),
            Refusal::NotJson(entry) => {
                values.into_iter().any(|value| value.entry.name() == entry.name() && is_unknown(value))
            }
            _ => false,
        };
        if !is_filled_in_later {
            let key = if let Refusal::MissingKey(keys) = refusal { keys[0] } else { "" };
            findings.push(INVALID_SECRET.finding(refusal.describe(object, &first_title(object))).about(key));
        }
    }
}

fn is_unknown(value: StoredValue<'_>) -> bool {
    let bytes = value.bytes().unwrap_or_default();
    bytes.starts_with(GIT_CRYPT)
        || has_placeholder(&String::from_utf8_lossy(&bytes))
        || has_placeholder(value.entry.value.text())
}
