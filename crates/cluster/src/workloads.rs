//! Finds the live workloads that read another generation than the build's, as they do before a rollback is applied.

use std::collections::{BTreeSet, HashSet};

use cmgen_resource::readers::Readers;
use cmgen_resource::{Kind, Resource};
use cmgen_source::Result;
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use crate::api::Api;
use crate::connection::CONCURRENCY;
use crate::desired::Desired;
use crate::desired_state::DesiredState;
use crate::event::Event;
use crate::live::LiveState;
use crate::object::{Collection, ObjectId};
use crate::referrers::WORKLOADS;
use crate::{generation, manifest};

pub(crate) struct StaleWorkload<'a> {
    /// This has the workload's identity and its `spec`.
    manifest: Value,
    pub(crate) readings: Vec<StaleReading<'a>>,
}

pub(crate) struct StaleReading<'a> {
    /// The workload reads the object of this name in place of `desired`.
    pub(crate) name: String,
    pub(crate) desired: &'a Desired,
}

impl StaleWorkload<'_> {
    /// Gives the workload with each stale name replaced by the one that `new_name` chooses.
    pub(crate) fn renamed(&self, new_name: impl Fn(&StaleReading<'_>) -> String) -> Result<Resource> {
        let mut manifest = self.manifest.clone();
        for reading in &self.readings {
            replace_text(&mut manifest["spec"], &reading.name, &new_name(reading));
        }
        manifest::from_json(&manifest)
    }
}

/// Kinds that the user may not list are named in a notice.
pub(crate) async fn find_stale<'a>(
    api: &Api,
    state: &'a DesiredState,
    live: &LiveState,
    tell: &dyn Fn(Event),
) -> Vec<StaleWorkload<'a>> {
    let finder = &Finder::new(state, live);
    let lists =
        finder.namespaces().into_iter().flat_map(|namespace| WORKLOADS.iter().map(move |kind| (namespace, kind)));
    let lists = stream::iter(lists).map(|(namespace, kind)| async move {
        let mut found = Vec::new();
        let visit = |object: Value| {
            let metadata = json!({"name": object["metadata"]["name"], "namespace": namespace});
            let manifest = json!({"apiVersion": kind.versions[0], "kind": kind.name, "metadata": metadata, "spec": object["spec"]});
            found.extend(finder.judge(manifest).transpose());
        };
        let listed = api.for_each(&kind.paths(Some(namespace))[0], visit).await;
        (namespace, kind.name, listed.map(|_| found))
    });
    let (mut stale, mut forbidden) = (Vec::new(), BTreeSet::new());
    for (namespace, kind, result) in lists.buffered(CONCURRENCY).collect::<Vec<_>>().await {
        match result {
            Ok(found) => stale.extend(found.into_iter().filter_map(|it| it.map_err(|it| tell(Event::Error(it))).ok())),
            Err(error) if error.code() == Some(403) => drop(forbidden.insert(kind)),
            Err(error) => {
                tell(Event::Error(api.explain(&error, format!("list {kind} objects in namespace {namespace}"))))
            }
        }
    }
    if !forbidden.is_empty() {
        let kinds = Vec::from_iter(forbidden).join(", ");
        tell(Event::Notice(format!(
            "cmgen did not check which generation these kinds read, because you do not have permission to list them: \
             {kinds}"
        )));
    }
    stale
}

struct Finder<'a, 'live> {
    state: &'a DesiredState,
    live: &'live LiveState,
    /// Each entry is the kind and the name of a workload of the build, and an object that it reads there.
    built_readings: HashSet<(&'a str, &'a str, ObjectId)>,
}

impl<'a, 'live> Finder<'a, 'live> {
    fn new(state: &'a DesiredState, live: &'live LiveState) -> Self {
        let readers = Readers::index(state.resources());
        let readings = readers.all().iter().map(|reading| {
            let read = object_id(reading.kind, state.namespace_of(reading.workload), reading.name.text());
            (reading.workload.kind(), reading.workload.name(), read)
        });
        Self { state, live, built_readings: readings.collect() }
    }

    /// Lists the namespaces in which a workload can be stale at all.
    fn namespaces(&self) -> BTreeSet<&'a str> {
        let read: HashSet<_> = self.built_readings.iter().map(|(.., id)| id).collect();
        let generated = self.state.objects().iter().filter(|it| it.generator().is_some() && self.live.covers(&it.id));
        let at_risk = generated.filter(|it| read.contains(&it.id) || !self.live.candidates(it).is_empty());
        at_risk.map(|desired| desired.id.collection.namespace.as_str()).collect()
    }

    fn judge(&self, manifest: Value) -> Result<Option<StaleWorkload<'a>>> {
        let workload = manifest::from_json(&manifest)?;
        let stale = |id: ObjectId| {
            let desired = self.state.generated_like(&id).filter(|_| !self.state.has(&id))?;
            let is_ours = self.built_readings.contains(&(workload.kind(), workload.name(), desired.id.clone()));
            let is_generation = || {
                let candidate = self.live.candidates(desired).iter().find(|candidate| candidate.name() == id.name);
                candidate
                    .is_some_and(|it| generation::mismatch(desired, self.live.get(&desired.id), it, None).is_none())
            };
            (is_ours || is_generation()).then(|| StaleReading { name: id.name.clone(), desired })
        };
        let readers = Readers::index([&workload]);
        let read = readers.all().iter().map(|it| object_id(it.kind, &workload.id().namespace, it.name.text()));
        let readings: Vec<_> = read.filter_map(stale).collect();
        Ok((!readings.is_empty()).then_some(StaleWorkload { manifest, readings }))
    }
}

fn object_id(kind: Kind, namespace: &str, name: &str) -> ObjectId {
    ObjectId { collection: Collection { kind, namespace: namespace.into() }, name: name.into() }
}

fn replace_text(value: &mut Value, old: &str, new: &str) {
    match value {
        Value::String(text) if text == old => *text = new.into(),
        Value::Array(items) => items.iter_mut().for_each(|item| replace_text(item, old, new)),
        Value::Object(fields) => fields.values_mut().for_each(|field| replace_text(field, old, new)),
        _ => {}
    }
}
