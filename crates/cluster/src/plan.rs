//! Decides what one object needs. Nothing here talks to a cluster.

use std::collections::BTreeMap;

use cmgen_resource::Kind;
use cmgen_source::{Diagnostic, Result};

use crate::desired::Desired;
use crate::desired_state::DesiredState;
use crate::event::{OldValue, SyncChange};
use crate::object::{Object, Stored};

/// Labels that Flux puts on what it applies.
const FLUX_LABELS: [&str; 2] = ["kustomize.toolkit.fluxcd.io/name", "helm.toolkit.fluxcd.io/name"];

#[derive(Clone, Copy, Debug, Default)]
pub struct SyncOptions {
    pub dry_run: bool,
    /// Write also to objects that a controller owns or Flux manages.
    pub force: bool,
    pub remove_secret_keys: bool,
}

/// How a live object becomes the built one.
pub(crate) struct Update {
    /// The keys to write. A change has its key only as it may be shown.
    keys: Vec<String>,
    pub(crate) changes: Vec<SyncChange>,
    /// Keys that the build does not have, and that stay because they are a Secret's.
    pub(crate) kept: Vec<String>,
}

pub(crate) fn plan(
    desired_state: &DesiredState,
    desired: &Desired,
    live: &Object,
    options: SyncOptions,
) -> Result<Update> {
    let built = &desired.object;
    let may_remove = desired.id.kind() == Kind::ConfigMap || options.remove_secret_keys;
    let (mut keys, mut changes, mut kept) = (Vec::new(), Vec::new(), Vec::new());
    for key in built.keys().union(&live.keys()).filter(|key| !desired.ignores(key)) {
        let was = |old| match old {
            _ if desired.is_secret(key) => OldValue::Secret,
            Stored::Data(text) => OldValue::Text(desired_state.redact_old_value(desired, key, text)),
            Stored::BinaryData(base64) => OldValue::Base64(desired_state.redact(base64)),
        };
        let (old, new) = (live.get(key), built.get(key));
        if old == new {
            continue;
        }
        let mut change = |change| {
            keys.push((*key).to_owned());
            changes.push(change);
        };
        let key = desired.shown_key(key).to_owned();
        match (old, new) {
            (None, _) => change(SyncChange::Added { key }),
            (Some(old), Some(_)) => change(SyncChange::Changed { key, was: was(old) }),
            (Some(old), None) if may_remove => change(SyncChange::Removed { key, was: was(old) }),
            (Some(_), None) => kept.push(key),
        }
    }
    check_possible(desired, live, !changes.is_empty())?;

    changes.extend(differing(built.labels(), live.labels()).map(SyncChange::Label));
    changes.extend(differing(built.annotations(), live.annotations()).map(SyncChange::Annotation));
    if built.immutable == Some(true) && live.immutable != Some(true) {
        changes.push(SyncChange::MadeImmutable);
    }
    if !changes.is_empty() && !options.force {
        check_unclaimed(desired, live)?;
    }
    Ok(Update { keys, changes, kept })
}

impl Update {
    /// The live object with the changes made, and all else as it was read.
    pub(crate) fn apply(&self, desired: &Desired, live: &Object) -> Object {
        let (built, mut next) = (&desired.object, live.clone());
        self.keys.iter().for_each(|key| next.set(key, built.get(key)));
        for change in &self.changes {
            match change {
                SyncChange::Added { .. } | SyncChange::Changed { .. } | SyncChange::Removed { .. } => {}
                SyncChange::Label(name) => {
                    next.metadata.labels.get_or_insert_default().insert(name.clone(), built.labels()[name].clone());
                }
                SyncChange::Annotation(name) => {
                    let value = built.annotations()[name].clone();
                    next.metadata.annotations.get_or_insert_default().insert(name.clone(), value);
                }
                SyncChange::MadeImmutable => next.immutable = Some(true),
            }
        }
        next
    }
}

fn differing(built: &BTreeMap<String, String>, live: &BTreeMap<String, String>) -> impl Iterator<Item = String> {
    built.iter().filter(|(name, value)| live.get(*name) != Some(value)).map(|(name, _)| name.clone())
}

/// Refuses what the server would refuse, or would soon undo.
fn check_possible(desired: &Desired, live: &Object, changes_data: bool) -> Result<()> {
    let (id, built) = (&desired.id, &desired.object);
    let delete =
        || format!("kubectl delete {} {} -n {}", id.kind().as_str().to_lowercase(), id.name, id.collection.namespace);
    let frozen = |message: String| {
        let cure = format!("give it a new name, or delete it and sync again: {}", delete());
        Err(Diagnostic::new(message).at(desired.span()).help(cure))
    };
    if live.metadata.deletion_timestamp.is_some() {
        let finalizers = live.metadata.finalizers.as_deref().unwrap_or_default().join(", ");
        return Err(Diagnostic::new(format!("{id} is being deleted, and waits for its finalizers: {finalizers}"))
            .help("sync again when it is gone"));
    }
    if live.secret_type() != built.secret_type() {
        let (old, new) = (live.secret_type(), built.secret_type());
        return frozen(format!("{id} has type {old} in the cluster, which cannot change to {new}"));
    }
    if live.immutable == Some(true) && (changes_data || built.immutable == Some(false)) {
        return frozen(format!("{id} is immutable in the cluster, and differs from the build"));
    }
    Ok(())
}

fn check_unclaimed(desired: &Desired, live: &Object) -> Result<()> {
    let controller = live.metadata.owner_references.iter().flatten().find(|owner| owner.controller == Some(true));
    let flux = FLUX_LABELS.iter().find_map(|label| live.labels().get_key_value(*label));
    let claim = match (controller, flux) {
        (Some(owner), _) => format!("owned by its controller, {} {}", owner.kind, owner.name),
        (None, Some((label, value))) => format!("managed by Flux ({label}: {value})"),
        (None, None) => return Ok(()),
    };
    Err(Diagnostic::new(format!("{} differs from the build, but is {claim}", desired.id))
        .at(desired.span())
        .help("change it through its owner, or pass --force to write it all the same"))
}
