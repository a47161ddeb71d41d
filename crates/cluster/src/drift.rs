//! Compares the cluster with the build. Each side is cut down to what `sync` looks after.

use std::collections::{BTreeMap, HashMap};

use cmgen_compare::diff::{Comparison, compare_pairs};
use cmgen_resource::{Kind, Resource};
use cmgen_source::{Result, Span};
use cmgen_yaml::{Entry, Node, Scalar, Tag};

use crate::api::Api;
use crate::desired::Desired;
use crate::desired_state::DesiredState;
use crate::event::Event;
use crate::generation;
use crate::live::LiveState;
use crate::object::Object;
use crate::owners::TRACKING_ID;
use crate::workloads::{self, StaleReading, StaleWorkload};

pub(crate) async fn compare(api: &Api, state: &DesiredState, tell: &dyn Fn(Event)) -> Result<Comparison> {
    let (live, errors) = LiveState::read(api, state).await;
    for error in errors {
        tell(Event::Error(error));
    }
    let stale = workloads::find_stale(api, state, &live, tell).await;
    let in_use: HashMap<_, _> = stale.iter().flat_map(|it| &it.readings).map(|it| (&it.desired.id, &it.name)).collect();
    let counterpart = |desired: &Desired| counterpart(desired, &live, in_use.get(&desired.id).copied());
    let mut pairs = Vec::new();
    for desired in state.objects().iter().filter(|desired| live.covers(&desired.id)) {
        if let Some(error) = desired.unfinished.clone() {
            tell(Event::Error(error));
        } else if let Some(notice) = live.get(&desired.id).and_then(|_| desired.left_to_others()) {
            tell(Event::Notice(notice));
        } else {
            let (old, new) =
                (counterpart(desired).map(|live| in_view(desired, live)), in_view(desired, &desired.object));
            if old.as_ref() != Some(&new) {
                let old = old.map(|old| as_resource(state, desired, &redacted(state, desired, old)));
                pairs.push((old.transpose()?, as_resource(state, desired, &new)?));
            }
        }
    }
    for workload in &stale {
        pairs.push(workload_pair(workload, |it| counterpart(it.desired).is_some_and(|old| old.name() == it.name))?);
    }
    Ok(compare_pairs(&pairs.iter().map(|(old, new)| (old.as_ref(), Some(new))).collect::<Vec<_>>()))
}

/// Finds the live object to compare with: that of the same name, or else the generation `in_use`, or else the newest.
fn counterpart<'a>(desired: &Desired, live: &'a LiveState, in_use: Option<&String>) -> Option<&'a Object> {
    let candidates = || live.candidates(desired).iter();
    live.get(&desired.id)
        .or_else(|| candidates().find(|candidate| in_use.is_some_and(|name| name == candidate.name())))
        .or_else(|| candidates().find(|candidate| generation::mismatch(desired, None, candidate, None).is_none()))
}

/// The comparison hides the hash of a Secret only where that Secret `is_paired`. Elsewhere it is hidden here.
fn workload_pair(
    workload: &StaleWorkload<'_>,
    is_paired: impl Fn(&StaleReading<'_>) -> bool,
) -> Result<(Option<Resource>, Resource)> {
    let shown = |reading: &StaleReading<'_>, name: &str, hidden: &str| match reading.desired.generator() {
        Some(generator) if reading.desired.hashes_secret() && !is_paired(reading) => format!("{generator}-{hidden}"),
        _ => name.to_owned(),
    };
    let old = workload.renamed(|reading| shown(reading, &reading.name, "<another hash>"))?;
    Ok((Some(old), workload.renamed(|reading| shown(reading, &reading.desired.id.name, "<hash>"))?))
}

/// Gives the object without ignored keys, and without the metadata and fields that the build does not set.
fn in_view(desired: &Desired, object: &Object) -> Object {
    let only = |map: &BTreeMap<String, String>, keep: &dyn Fn(&str) -> bool| {
        map.iter().filter(|(name, _)| keep(name)).map(|(name, value)| (name.clone(), value.clone())).collect()
    };
    let built = &desired.object;
    let mut view = Object {
        data: only(&object.data, &|key| !desired.ignores(key)),
        binary_data: only(&object.binary_data, &|key| !desired.ignores(key)),
        immutable: built.immutable.map(|_| object.immutable == Some(true)),
        secret_type: (desired.id.kind() == Kind::Secret).then(|| object.secret_type().into()),
        ..Object::default()
    };
    view.metadata.name.clone_from(&object.metadata.name);
    view.metadata.labels = Some(only(object.labels(), &|name| built.labels().contains_key(name)));
    let mut annotations: BTreeMap<String, String> =
        only(object.annotations(), &|name| built.annotations().contains_key(name));
    // Argo CD's tracking id ends with the object's name, so it would only repeat that the hash is new.
    if let Some(id) = annotations.get_mut(TRACKING_ID) {
        *id = id.replace(object.name(), &desired.id.name);
    }
    view.metadata.annotations = Some(annotations);
    view
}

fn redacted(state: &DesiredState, desired: &Desired, mut live: Object) -> Object {
    for (_, value) in live.data.iter_mut().filter(|(key, _)| !desired.is_secret(key)) {
        *value = state.redact(value);
    }
    live
}

/// Each entry takes the span and the secrecy of the build's entry of that name, which decide what is shown.
fn as_resource(state: &DesiredState, desired: &Desired, object: &Object) -> Result<Resource> {
    let (built, nowhere) = (&desired.resource, &Span::default());
    let string = |text: &str| Node::string(text, nowhere);
    let map = |values: &BTreeMap<String, String>, models: &BTreeMap<&str, &Entry>| {
        let entry = |(name, text): (&String, &String)| match models.get(name.as_str()) {
            Some(Entry { key, value }) => {
                let scalar = Scalar::new(text.as_str(), Tag::Str).with_secret(value.holds_secret());
                Entry { key: key.clone(), value: Node::scalar(scalar, value.span()) }
            }
            None => {
                let mut entry = Entry::new(name.as_str(), string(text));
                if object.data.contains_key(name) && state.hides_key(desired, object, name) {
                    entry.key.mark_secret();
                }
                entry
            }
        };
        Node::map(values.iter().map(entry).collect(), nowhere)
    };
    let fields = |fields: Vec<(&str, Node)>| {
        let present = fields.into_iter().filter(|(_, value)| !value.is_empty());
        Node::map(present.map(|(name, value)| Entry::new(name, value)).collect(), nowhere)
    };
    let keys = by_name(Resource::data_of(&built.root));
    let metadata = vec![
        ("name", string(object.name())),
        ("namespace", string(&desired.id.collection.namespace)),
        ("labels", map(object.labels(), &by_name(built.labels().into_iter().flat_map(Node::entries)))),
        ("annotations", map(object.annotations(), &by_name(built.annotations().into_iter().flat_map(Node::entries)))),
    ];
    let mut root = vec![
        ("apiVersion", string("v1")),
        ("kind", string(desired.id.kind().as_str())),
        ("metadata", fields(metadata)),
        ("data", map(&object.data, &keys)),
        ("binaryData", map(&object.binary_data, &keys)),
    ];
    root.extend(object.secret_type.as_deref().map(|name| ("type", string(name))));
    root.extend(
        object.immutable.map(|flag| ("immutable", Node::scalar(Scalar::new(flag.to_string(), Tag::Bool), nowhere))),
    );
    Resource::new(fields(root))
}

fn by_name<'a>(entries: impl Iterator<Item = &'a Entry>) -> BTreeMap<&'a str, &'a Entry> {
    entries.map(|entry| (entry.name(), entry)).collect()
}
