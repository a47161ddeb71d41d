//! Converts between a build's trees and the JSON that the API server speaks.

use cmgen_resource::Resource;
use cmgen_source::{Diagnostic, Result, Source};
use cmgen_yaml::Node;
use kube::api::ObjectMeta;
use serde::Deserialize;
use serde_json::Value;

use crate::object::{LAST_APPLIED, SYNCED_AT};

/// Only the server sets these fields of the metadata, but an exported manifest still has them.
const SERVER_FIELDS: [&str; 7] =
    ["uid", "resourceVersion", "generation", "creationTimestamp", "deletionTimestamp", "managedFields", "selfLink"];

pub(crate) fn to_json(root: &Node) -> Result<Value> {
    let mut text = String::new();
    cmgen_yaml::write_json(root, &mut text)?;
    serde_json::from_str(&text).map_err(|_| Diagnostic::new("this object is nested too deeply").at(root.span()))
}

pub(crate) fn from_json(manifest: &Value) -> Result<Resource> {
    let root = cmgen_yaml::parse_first(&Source::new("<cluster>", manifest.to_string()))?;
    Resource::new(root.expect("JSON is never an empty document"))
}

/// Leaves in the manifest's metadata only what a client may send, and reads that.
pub(crate) fn clean_metadata(manifest: &mut Value, namespace: Option<&str>) -> Result<ObjectMeta> {
    let metadata = &mut manifest["metadata"];
    if let Some(fields) = metadata.as_object_mut() {
        fields.retain(|name, _| name != "namespace" && !SERVER_FIELDS.contains(&name.as_str()));
        fields.extend(namespace.map(|namespace| ("namespace".into(), namespace.into())));
    }
    if let Some(annotations) = metadata.get_mut("annotations").and_then(Value::as_object_mut) {
        annotations.retain(|name, _| name != LAST_APPLIED && name != SYNCED_AT);
    }
    if let Some(labels) = metadata.get_mut("labels").and_then(Value::as_object_mut) {
        for value in labels.values_mut().filter(|value| value.is_null()) {
            *value = "".into();
        }
    }
    ObjectMeta::deserialize(&*metadata).map_err(|_| {
        Diagnostic::new("`metadata` has a field of the wrong type")
            .help("check `labels`, `annotations`, `finalizers` and `ownerReferences`")
    })
}
