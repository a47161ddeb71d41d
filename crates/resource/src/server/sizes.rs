//! How large an object may be.

use cmgen_yaml::{Entry, Node};

use super::refusal::{Excess, Refusal};
use super::values::stored_values;
use crate::Resource;

/// This limits the annotations of an object together, keys included.
pub const MAX_ANNOTATION_BYTES: usize = 256 << 10;
/// This limits the values of a ConfigMap or Secret together.
const MAX_VALUE_BYTES: usize = 1 << 20;
/// This is etcd's default limit for a request.
const MAX_STORED_BYTES: usize = 3 << 19;
const MAX_REQUEST_BYTES: usize = 3 << 20;
/// In JSON a byte takes at most this many, and an entry no more beside its key and value.
const MAX_ESCAPE_BYTES: usize = 6;

/// Finds the first limit that an object is over. Only the limit of annotations applies to every kind.
pub fn size_refusal(object: &Resource) -> Option<Refusal<'_>> {
    let bytes = annotation_bytes(object);
    if bytes > MAX_ANNOTATION_BYTES {
        let entries = annotations(object).iter().map(|entry| (written_bytes(entry), entry)).collect();
        return Some(Refusal::TooLarge(Excess {
            counted: "of annotations",
            bytes,
            limit: MAX_ANNOTATION_BYTES,
            entries,
        }));
    }
    if is_surely_small(object) {
        return None;
    }
    let values = stored_values(object);
    let value_bytes: usize = values.iter().map(|value| value.size()).sum();
    let key_bytes: usize = values.iter().map(|value| value.entry.name().len()).sum();
    data_excess(object, "of values", value_bytes, MAX_VALUE_BYTES)
        .or_else(|| data_excess(object, "of keys and values", key_bytes + value_bytes, MAX_STORED_BYTES))
        .or_else(|| data_excess(object, "as JSON", json_bytes(object), MAX_REQUEST_BYTES))
        .map(Refusal::TooLarge)
}

/// Client-side apply copies a ConfigMap or Secret into one of its own annotations, where it may not fit.
pub fn client_side_apply_excess(object: &Resource) -> Option<Excess<'_>> {
    if is_surely_small(object) {
        return None;
    }
    let bytes = json_bytes(object) + annotation_bytes(object);
    data_excess(object, "in the annotation of client-side apply", bytes, MAX_ANNOTATION_BYTES)
}

fn data_excess<'a>(object: &'a Resource, counted: &'static str, bytes: usize, limit: usize) -> Option<Excess<'a>> {
    let entries = || stored_values(object).into_iter().map(|value| (value.size(), value.entry)).collect();
    (bytes > limit).then(|| Excess { counted, bytes, limit, entries: entries() })
}

/// This spares nearly every object the cost of being written as JSON.
fn is_surely_small(object: &Resource) -> bool {
    let data_bytes = || Resource::data_of(&object.root).map(|entry| written_bytes(entry) + 1).sum::<usize>();
    !object.holds_keys() || (data_bytes() + annotation_bytes(object)) * MAX_ESCAPE_BYTES < MAX_ANNOTATION_BYTES / 2
}

fn json_bytes(object: &Resource) -> usize {
    let mut json = String::new();
    cmgen_yaml::write_json(&object.root, &mut json).map_or(0, |()| json.len())
}

fn annotations(object: &Resource) -> &[Entry] {
    object.annotations().map_or(&[], Node::entries)
}

fn annotation_bytes(object: &Resource) -> usize {
    annotations(object).iter().map(written_bytes).sum()
}

fn written_bytes(entry: &Entry) -> usize {
    entry.name().len() + entry.value.text().len()
}
