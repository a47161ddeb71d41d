//! The keys of a ConfigMap or Secret, and the values that must be base64.

use cmgen_yaml::{Entry, Typed};
use foldhash::HashMap;

use super::refusal::Refusal;
use super::values::{encoded_field, entries};
use crate::name_syntax::is_valid_key;
use crate::{Resource, base64};

pub fn key_refusals(object: &Resource) -> Vec<Refusal<'_>> {
    let invalid = Resource::data_of(&object.root).filter(|entry| !is_valid_key(entry.name()));
    let mut refusals: Vec<_> = invalid.map(Refusal::InvalidKey).collect();

    let encoded = entries(object, encoded_field(object));
    let is_garbled =
        |entry: &&Entry| matches!(entry.value.typed(), Ok(Typed::Str(text)) if base64::decode(&text).is_none());
    refusals.extend(encoded.iter().filter(is_garbled).map(Refusal::NotBase64));

    if !object.is_secret() && !encoded.is_empty() {
        let texts: HashMap<_, _> = entries(object, "data").iter().rev().map(|entry| (entry.name(), entry)).collect();
        let in_both = |binary| Some(Refusal::KeyInBothMaps { text: texts.get(Entry::name(binary))?, binary });
        refusals.extend(encoded.iter().filter_map(in_both));
    }
    refusals
}
