//! What the API server accepts of a ConfigMap or Secret, and of any object's labels.
//!
//! A build enforces none of it. `check` reports it, and `sync` asks before it writes.

mod keys;
mod labels;
mod refusal;
mod secret_types;
mod sizes;
mod values;

pub use crate::name_syntax::{
    MAX_LABEL_LENGTH, MAX_NAME_LENGTH, NameRule, is_annotation_key, is_dns_name, is_key_character, is_label_key,
    is_label_value, is_valid_key,
};
pub use keys::key_refusals;
pub use labels::label_refusals;
pub use refusal::{Excess, Refusal};
pub use secret_types::{SERVICE_ACCOUNT_TOKEN, secret_type_refusals};
pub use sizes::{MAX_ANNOTATION_BYTES, client_side_apply_excess, size_refusal};
pub use values::{StoredValue, stored_values};

use crate::Resource;

/// Lists why the server would refuse a ConfigMap or Secret whose name is valid and whose fields have the right types.
pub fn refusals(object: &Resource) -> Vec<Refusal<'_>> {
    let mut refusals = key_refusals(object);
    refusals.extend(label_refusals(object));
    refusals.extend(size_refusal(object));
    refusals.extend(secret_type_refusals(object));
    refusals
}
