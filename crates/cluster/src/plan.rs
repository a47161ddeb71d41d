//! Decides what one object needs. Nothing here talks to a cluster.

use std::collections::BTreeMap;

use cmgen_resource::Kind;
use cmgen_source::{Diagnostic, Result};

use crate::applier::{self, Applier};
use crate::desired::Desired;
use crate::desired_state::DesiredState;
use crate::event::{OldValue, SyncChange};
use crate::object::{Object, Stored};
use crate::owners::{self, Tool};

#[derive(Clone, Debug, Default)]
pub struct SyncOptions {
    pub dry_run: bool,
    /// This allows writes to what a controller or Flux manages, and the removal of Helm's and Argo CD's keys.
    pub force: bool,
    pub remove_secret_keys: bool,
    /// The build is applied server-side under this name.
    pub field_manager: Option<String>,
}

/// How a live object becomes the built one.
#[derive(Default)]
pub(crate) struct Update {
    /// These keys are written. A change has its key only as it may be shown.
    keys: Vec<String>,
    pub(crate) changes: Vec<SyncChange>,
    /// These name the keys that stay although the build does not have them.
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) applier: Option<Applier>,
}

/// Why a key stays although the build does not have it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Protection {
    SetByTool(&'static str),
    CannotBeRecovered,
}

pub(crate) fn plan(state: &DesiredState, desired: &Desired, live: &Object, options: &SyncOptions) -> Result<Update> {
    let built = &desired.object;
    let applier = Applier::of(desired, live, options.field_manager.as_deref());
    let mut update = Update { applier, ..Update::default() };
    let protected = protected_keys(desired, live, update.applier.as_ref(), options);
    for key in built.keys().union(&live.keys()).filter(|key| !desired.ignores(key)) {
        let (old, new) = (live.get(key), built.get(key));
        if old != new && !protected.contains_key(key) {
            update.keys.push((*key).to_owned());
            update.changes.push(key_change(state, desired, live, key));
        }
    }
    check_possible(desired, live, !update.changes.is_empty())?;

    update.changes.extend(differing(built.labels(), live.labels()).map(SyncChange::Label));
    update.changes.extend(differing(built.annotations(), live.annotations()).map(SyncChange::Annotation));
    if built.immutable == Some(true) && live.immutable != Some(true) {
        update.changes.push(SyncChange::MadeImmutable);
    }
    if !update.changes.is_empty() && !options.force {
        check_unclaimed(desired, live)?;
    }
    let mut kept: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (key, protection) in protected {
        kept.entry(protection).or_default().push(state.shown_key(desired, live, key));
    }
    update.warnings = kept.iter().map(|(protection, keys)| kept_keys(desired, protection, keys)).collect();
    Ok(update)
}

impl Update {
    /// Gives the live object with the changes made, and all else as it was read.
    pub(crate) fn apply(&self, desired: &Desired, live: &Object) -> Object {
        let (built, mut next) = (&desired.object, live.clone());
        for key in &self.keys {
            next.set(key, built.get(key));
        }
        next.metadata.labels.get_or_insert_default().extend(built.labels().clone());
        next.metadata.annotations.get_or_insert_default().extend(built.annotations().clone());
        if built.immutable == Some(true) {
            next.immutable = Some(true);
        }
        next
    }
}

/// Finds the extra keys of `live` that must stay.
fn protected_keys<'a>(
    desired: &Desired,
    live: &'a Object,
    applier: Option<&Applier>,
    options: &SyncOptions,
) -> BTreeMap<&'a str, Protection> {
    let mut extra = live.keys();
    extra.retain(|key| desired.object.get(key).is_none() && !desired.ignores(key));
    if extra.is_empty() {
        return BTreeMap::new();
    }
    let (by_tool, applied) = (owners::keys_by_tool(live, &desired.object), applier::applied_keys(applier, live));
    let is_guarded = desired.id.kind() == Kind::Secret && !options.remove_secret_keys;
    let protection = |key: &str| match by_tool.iter().find(|(_, keys)| keys.contains(key)) {
        Some((tool, _)) if !options.force => Some(Protection::SetByTool(tool)),
        _ => (is_guarded && !applied.contains(key)).then_some(Protection::CannotBeRecovered),
    };
    extra.into_iter().filter_map(|key| Some((key, protection(key)?))).collect()
}

fn key_change(state: &DesiredState, desired: &Desired, live: &Object, key: &str) -> SyncChange {
    let shown = state.shown_key(desired, live, key).to_owned();
    let was = match live.get(key) {
        None => return SyncChange::Added { key: shown },
        Some(_) if desired.is_secret(key) => OldValue::Secret,
        Some(Stored::Data(text)) => OldValue::Text(state.redact(text)),
        Some(Stored::BinaryData(base64)) => OldValue::Base64(state.redact(base64)),
    };
    match desired.object.get(key) {
        Some(_) => SyncChange::Changed { key: shown, was },
        None => SyncChange::Removed { key: shown, was },
    }
}

fn kept_keys(desired: &Desired, protection: &Protection, keys: &[&str]) -> Diagnostic {
    let (note, flag) = match protection {
        Protection::SetByTool(tool) => (format!("{tool} added them"), "--force"),
        Protection::CannotBeRecovered => (
            "they were not set by applying this build, and you could not recover them because a Secret's values are \
             not printed"
                .into(),
            "--remove-secret-keys",
        ),
    };
    Diagnostic::new(format!("{} keeps keys that the build does not have: {}", desired.id, keys.join(", ")))
        .note(note)
        .help(format!("pass {flag} to remove them, or list them in the annotation cmgen/ignore-keys"))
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
            .help("sync again after it has been deleted"));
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
    let flux = owners::marks(live).find(|mark| mark.tool == Tool::Flux);
    let claim = match (controller, flux) {
        (Some(owner), _) => format!("owned by its controller, {} {}", owner.kind, owner.name),
        (None, Some(mark)) => format!("managed by Flux ({}: {})", mark.name, mark.owner),
        (None, None) => return Ok(()),
    };
    Err(Diagnostic::new(format!("{} differs from the build, but is {claim}", desired.id))
        .at(desired.span())
        .help("change it through its owner, or pass --force to write it anyway"))
}
