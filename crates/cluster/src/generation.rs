//! Recognises the generations of a generator by their names and their content.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use cmgen_resource::{Kind, base64};
use cmgen_source::Span;
use cmgen_yaml::{Entry, Node};

use crate::object::Object;

/// Creation times are whole seconds, so versions, which count up, settle a tie.
pub(crate) fn sort_newest_first(objects: &mut [Object]) {
    objects.sort_by_cached_key(|Object { metadata, .. }| {
        let version = metadata.resource_version.as_deref().and_then(|version| version.parse::<u128>().ok());
        Reverse((metadata.creation_timestamp.clone(), version))
    });
}

/// Whether the name's suffix is the hash of the content, which shows that a generator made it and no one changed it.
///
/// The hash covers two things that the server does not keep, so each way of writing them is tried:
/// whether base64 had line breaks, and whether an empty `data` was there.
pub(crate) fn is_named_for_content(kind: Kind, object: &Object) -> bool {
    let Some((_, suffix)) = cmgen_namer::split_hash_suffix(object.name()) else { return false };
    [(true, false), (true, true), (false, false), (false, true)].into_iter().any(|(breaks_lines, has_empty_data)| {
        let manifest = as_built(kind, object, breaks_lines, has_empty_data);
        cmgen_namer::content_hash(&manifest).is_ok_and(|hash| hash == suffix)
    })
}

fn as_built(kind: Kind, object: &Object, breaks_lines: bool, has_empty_data: bool) -> Node {
    let nowhere = &Span::default();
    let map = |values: &BTreeMap<String, String>, is_base64: bool| {
        let node = |text: &str| match (is_base64 && breaks_lines).then(|| base64::decode(text)).flatten() {
            Some(bytes) => Node::string(base64::encode_lines(&bytes), nowhere),
            None => Node::string(text, nowhere),
        };
        Node::map(values.iter().map(|(key, text)| Entry::new(key.as_str(), node(text))).collect(), nowhere)
    };
    let mut fields = vec![Entry::new("kind", Node::string(kind.as_str(), nowhere))];
    if has_empty_data || !object.data.is_empty() {
        fields.push(Entry::new("data", map(&object.data, kind == Kind::Secret)));
    }
    if !object.binary_data.is_empty() {
        fields.push(Entry::new("binaryData", map(&object.binary_data, true)));
    }
    if kind == Kind::Secret {
        fields.push(Entry::new("type", Node::string(object.secret_type(), nowhere)));
    }
    Node::map(fields, nowhere)
}
