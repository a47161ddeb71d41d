//! Keeps the annotation true in which client-side apply remembers the last manifest.
//!
//! Client-side apply removes only the keys that it finds there. kubectl's server-side apply takes a field from another
//! manager without a conflict if the annotation has the field's value.

use cmgen_resource::DATA_FIELDS;
use serde_json::{Value, json};

use crate::object::{LAST_APPLIED, Object};

/// Lists the keys that the annotation has.
pub(crate) fn keys(object: &Object) -> Vec<String> {
    let manifest = read(object);
    DATA_FIELDS.iter().filter_map(|field| manifest[field].as_object()).flatten().map(|(key, _)| key.clone()).collect()
}

/// Brings the annotation up to date where there is one. A stale one keeps removed values, a Secret's too.
pub(crate) fn refresh(object: &mut Object, built: &Value) {
    let earlier = read(object);
    if object.metadata.annotations.as_mut().and_then(|all| all.remove(LAST_APPLIED)).is_none() {
        return;
    }
    // kubectl must still know what it once set and cmgen has left in place, or it would never remove it.
    let mut manifest = built.clone();
    for field in ["labels", "annotations"] {
        for (name, value) in earlier["metadata"][field].as_object().into_iter().flatten() {
            if built["metadata"][field].get(name).is_none() {
                manifest["metadata"][field][name] = value.clone();
            }
        }
    }
    for field in DATA_FIELDS {
        for (key, value) in earlier[field].as_object().into_iter().flatten() {
            if object.get(key).is_some() && DATA_FIELDS.iter().all(|field| built[field].get(key).is_none()) {
                manifest[field][key] = value.clone();
            }
        }
    }
    // Client-side apply writes this map even when it is empty. Server-side apply does not.
    if earlier["metadata"]["annotations"].is_object() && manifest["metadata"]["annotations"].is_null() {
        manifest["metadata"]["annotations"] = json!({});
    }
    record(object, manifest);
}

/// Adds the annotation, if there is room for it. It is spelt as kubectl would, which then finds nothing to change.
pub(crate) fn record(object: &mut Object, mut manifest: Value) {
    manifest.sort_all_objects();
    let text = format!("{manifest}\n").replace('<', "\\u003c").replace('>', "\\u003e").replace('&', "\\u0026");
    object.annotate_if_room(LAST_APPLIED, text);
}

fn read(object: &Object) -> Value {
    object.annotations().get(LAST_APPLIED).and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default()
}
