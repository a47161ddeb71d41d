//! The values that the API server stores for a ConfigMap or Secret.

use std::borrow::Cow;

use cmgen_yaml::{Entry, Node};
use foldhash::HashSet;

use crate::{DATA_FIELDS, Resource, base64};

/// An entry of `data`, `binaryData` or `stringData`.
#[derive(Clone, Copy)]
pub struct StoredValue<'a> {
    pub entry: &'a Entry,
    is_base64: bool,
}

impl<'a> StoredValue<'a> {
    /// Gives `None` for a value that must be base64 and is not.
    pub fn bytes(self) -> Option<Cow<'a, [u8]>> {
        let text = self.entry.value.text_or_empty();
        if self.is_base64 { base64::decode(text).map(Cow::Owned) } else { Some(text.as_bytes().into()) }
    }

    /// Gives `None` also for a value that is not UTF-8.
    pub fn text(self) -> Option<Cow<'a, str>> {
        let text = self.entry.value.text_or_empty();
        if self.is_base64 { String::from_utf8(base64::decode(text)?).ok().map(Cow::Owned) } else { Some(text.into()) }
    }

    /// Counts the bytes without decoding them.
    pub(super) fn size(self) -> usize {
        let text = self.entry.value.text_or_empty();
        if self.is_base64 { base64::decoded_len(text) } else { text.len() }
    }
}

/// Lists the entries whose values the server keeps. A key of `stringData` replaces the same key of `data`.
pub fn stored_values(object: &Resource) -> Vec<StoredValue<'_>> {
    let replacing: HashSet<_> = entries(object, "stringData").iter().map(Entry::name).collect();
    let mut values = Vec::new();
    for field in DATA_FIELDS {
        let kept = entries(object, field).iter().filter(|entry| field != "data" || !replacing.contains(entry.name()));
        values.extend(kept.map(|entry| StoredValue { entry, is_base64: field == encoded_field(object) }));
    }
    values
}

pub(super) fn encoded_field(object: &Resource) -> &'static str {
    if object.is_secret() { "data" } else { "binaryData" }
}

pub(super) fn entries<'a>(object: &'a Resource, field: &str) -> &'a [Entry] {
    object.root.get(field).map_or(&[], Node::entries)
}
