//! Checks that a ConfigMap or Secret has only its own fields, and that each has the right type.

use cmgen_resource::{DATA_FIELDS, Resource};
use cmgen_source::{Diagnostic, Result};
use serde_json::Value;

/// `manifest` is the object as JSON, which settles the type of each value.
pub(crate) fn check(resource: &Resource, manifest: &Value) -> Result<()> {
    let refuse = |path: &[&str], message: String| {
        let entry = path.split_last().and_then(|(key, parents)| resource.root.get_in(parents)?.entry(key));
        Diagnostic::new(message).at(entry.map_or(resource.span(), |entry| entry.key.span()))
    };
    if manifest["apiVersion"] != "v1" {
        return Err(refuse(&["apiVersion"], "its apiVersion must be `v1`".into()));
    }
    let own_fields: &[&str] = if resource.is_secret() { &["stringData", "type"] } else { &["binaryData"] };
    let known = [&["apiVersion", "kind", "metadata", "data", "immutable"], own_fields].concat();
    for (field, value) in manifest.as_object().into_iter().flatten() {
        let message = match field.as_str() {
            field if !known.contains(&field) => {
                let message = format!("a {} has no field `{field}`", resource.kind());
                return Err(refuse(&[field], message).suggest(field, known));
            }
            "immutable" if !value.is_boolean() && !value.is_null() => "`immutable` must be true or false",
            "type" if !value.is_string() && !value.is_null() => "`type` must be a string",
            _ => continue,
        };
        return Err(refuse(&[field], message.into()));
    }
    let string_maps = DATA_FIELDS.map(|field| vec![field]);
    for path in string_maps.into_iter().chain([vec!["metadata", "labels"], vec!["metadata", "annotations"]]) {
        let map = path.iter().fold(manifest, |value, field| &value[field]);
        if !map.is_object() && !map.is_null() {
            return Err(refuse(&path, format!("`{}` must be a map", path.join("."))));
        }
        let mut entries = map.as_object().into_iter().flatten();
        if let Some((key, _)) = entries.find(|(_, value)| !value.is_string() && !value.is_null()) {
            let message = format!("the value of `{key}` must be a string");
            return Err(refuse(&[&path[..], &[key]].concat(), message).help("put it in quotes"));
        }
    }
    Ok(())
}
