//! Keeps `kubectl apply` working on what cmgen has written.
//!
//! Client-side apply remembers the last manifest in an annotation, and removes only keys that it finds there.
//! Server-side apply refuses to change a field that another manager wrote, unless that annotation has its value.

use cmgen_resource::Kind;
use cmgen_resource::server::MAX_ANNOTATION_BYTES;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{FieldsV1, ManagedFieldsEntry};
use kube::api::ObjectMeta;
use serde_json::{Value, json};

use crate::api::FIELD_MANAGER;
use crate::desired::Desired;
use crate::object::{LAST_APPLIED, Object};

/// The object to create. A ConfigMap gets the annotation, which serves both kinds of apply in one write.
/// A Secret does not, since that would copy its values to where they are less guarded.
pub(crate) fn first_version(desired: &Desired) -> Object {
    let mut object = desired.object.clone();
    if desired.id.kind() == Kind::ConfigMap {
        record(&mut object, desired.manifest.clone());
    }
    object
}

/// Brings the annotation up to date where there is one. A stale one keeps removed values, a Secret's too.
pub(crate) fn refresh_last_applied(desired: &Desired, object: &mut Object) {
    let Some(earlier) = object.metadata.annotations.as_mut().and_then(|all| all.remove(LAST_APPLIED)) else { return };
    let earlier: Value = serde_json::from_str(&earlier).unwrap_or_default();
    let mut manifest = desired.manifest.clone();
    // cmgen removes no label or annotation, so kubectl must still know which of them it once set.
    for field in ["labels", "annotations"] {
        for (name, value) in earlier["metadata"][field].as_object().into_iter().flatten() {
            if manifest["metadata"][field].get(name).is_none() {
                manifest["metadata"][field][name] = value.clone();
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
fn record(object: &mut Object, mut manifest: Value) {
    manifest.sort_all_objects();
    let text = format!("{manifest}\n").replace('<', "\\u003c").replace('>', "\\u003e").replace('&', "\\u0026");
    let others: usize = object.annotations().iter().map(|(name, value)| name.len() + value.len()).sum();
    if others + LAST_APPLIED.len() + text.len() <= MAX_ANNOTATION_BYTES {
        object.metadata.annotations.get_or_insert_default().insert(LAST_APPLIED.into(), text);
    }
}

/// The manager that applies an object, and so should own what cmgen writes to it.
pub(crate) struct Applier {
    manager: String,
    operation: &'static str,
}

impl Applier {
    /// Whoever wrote the annotation applies client-side. Without one, `kubectl apply --server-side` is assumed.
    pub(crate) fn of(metadata: &ObjectMeta) -> Self {
        let annotation = format!("f:{LAST_APPLIED}");
        let wrote_annotation = |entry: &&ManagedFieldsEntry| {
            let owns = |fields: &FieldsV1| fields.0["f:metadata"]["f:annotations"].get(&annotation).is_some();
            entry.operation.as_deref() == Some("Update") && entry.fields_v1.as_ref().is_some_and(owns)
        };
        match metadata.managed_fields.iter().flatten().find(wrote_annotation).and_then(|entry| entry.manager.clone()) {
            Some(manager) => Self { manager, operation: "Update" },
            None => Self { manager: "kubectl".into(), operation: "Apply" },
        }
    }

    /// Moves cmgen's fields to this manager. Returns whether there were any.
    pub(crate) fn take_over(&self, metadata: &mut ObjectMeta) -> bool {
        let is = |entry: &ManagedFieldsEntry, manager: &str, operation: &str| {
            entry.manager.as_deref() == Some(manager) && entry.operation.as_deref() == Some(operation)
        };
        let Some(entries) = metadata.managed_fields.as_mut().filter(|_| self.manager != FIELD_MANAGER) else {
            return false;
        };
        let Some(index) = entries.iter().position(|entry| is(entry, FIELD_MANAGER, "Update")) else { return false };
        let ours = entries.remove(index);
        match entries.iter_mut().find(|entry| is(entry, &self.manager, self.operation)) {
            Some(theirs) => {
                unite(&mut theirs.fields_v1.get_or_insert_default().0, ours.fields_v1.unwrap_or_default().0)
            }
            None => entries.push(ManagedFieldsEntry {
                manager: Some(self.manager.clone()),
                operation: Some(self.operation.into()),
                ..ours
            }),
        }
        true
    }
}

/// Adds one set of fields to another. A set is a tree of maps.
fn unite(set: &mut Value, more: Value) {
    match (set, more) {
        (Value::Object(set), Value::Object(more)) => {
            for (field, below) in more {
                unite(set.entry(field).or_insert(Value::Null), below);
            }
        }
        (set, more) => *set = more,
    }
}
