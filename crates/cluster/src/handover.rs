//! Hands the fields that cmgen has written to the manager that applies the object.
//!
//! Server-side apply refuses to change a field that another manager owns, and removes only the fields that it owns.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{FieldsV1, ManagedFieldsEntry};
use serde_json::{Value, json};

use crate::api::{Api, Reply, WRITE_ATTEMPTS, pause_before};
use crate::applier::Applier;
use crate::managed_fields::{CMGEN, Manager};
use crate::object::{Object, SYNCED_AT};

/// Makes a second write to `object`, which cmgen has just written. It changes only who owns the fields.
pub(crate) async fn hand_over(api: &Api, path: &str, mut object: Object, applier: &Applier) -> Reply<()> {
    let mut attempt = 1;
    while move_fields(object.metadata.managed_fields.get_or_insert_default(), applier) {
        match api.replace(path, &object).await {
            Err(error) if error.is_race() && attempt < WRITE_ATTEMPTS => attempt += 1,
            reply => return reply.map(drop),
        }
        pause_before(attempt).await;
        let Some(live) = api.get(path, object.name()).await? else { break };
        object = live;
    }
    Ok(())
}

/// Returns whether cmgen had any field to give.
fn move_fields(entries: &mut Vec<ManagedFieldsEntry>, applier: &Applier) -> bool {
    let is_ours = |entry: &ManagedFieldsEntry| Manager(entry).name() == CMGEN && !Manager(entry).is_server_side_apply();
    let Some(index) = entries.iter().position(is_ours) else { return false };
    let ours = entries.remove(index);
    let mut fields = ours.fields_v1.clone().unwrap_or_default().0;

    // cmgen keeps its own annotation, because the next apply would otherwise remove it.
    if Manager(&ours).owns_metadata(SYNCED_AT) {
        let kept = json!({"f:metadata": {"f:annotations": {".": {}, format!("f:{SYNCED_AT}"): {}}}});
        subtract(&mut fields, &kept);
        entries.push(ManagedFieldsEntry { fields_v1: Some(FieldsV1(kept)), ..ours.clone() });
    }
    if fields == json!({}) {
        return false;
    }
    match entries.iter_mut().find(|entry| applier.is(Manager(entry))) {
        Some(theirs) => unite(&mut theirs.fields_v1.get_or_insert_default().0, fields),
        None => entries.push(ManagedFieldsEntry {
            manager: Some(applier.name.clone()),
            operation: Some(if applier.is_server_side { "Apply" } else { "Update" }.into()),
            fields_v1: Some(FieldsV1(fields)),
            ..ours
        }),
    }
    true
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

fn subtract(set: &mut Value, less: &Value) {
    let Some(set) = set.as_object_mut() else { return };
    set.retain(|field, below| {
        let Some(less) = less.get(field) else { return true };
        subtract(below, less);
        *below != json!({})
    });
}
