//! Creates the build's Namespaces on a first deploy, in which `sync` comes before `kubectl apply`.

use std::collections::HashSet;

use cmgen_resource::Resource;
use cmgen_source::Result;

use crate::api::Api;
use crate::applier::Applier;
use crate::desired::Desired;
use crate::desired_state::DesiredState;
use crate::event::Event;
use crate::object::Object;
use crate::plan::SyncOptions;
use crate::{handover, last_applied, manifest};

const PATH: &str = "/api/v1/namespaces";

/// Creates each Namespace that the build holds, the cluster lacks, and one of the `missing` objects needs.
pub(crate) async fn create_for(
    api: &Api,
    state: &DesiredState,
    missing: &[&Desired],
    options: &SyncOptions,
    tell: &dyn Fn(Event),
) {
    let needed: HashSet<_> = missing.iter().map(|desired| desired.id.collection.namespace.as_str()).collect();
    let is_needed =
        |it: &&Resource| it.kind() == "Namespace" && it.id().gvk.group.is_empty() && needed.contains(it.name());
    for namespace in state.resources().filter(is_needed) {
        // A user who may not read Namespaces usually works in one that exists. If not, creating the object says so.
        if let Ok(None) = api.get(PATH, namespace.name()).await
            && let Err(error) = create(api, namespace, options, tell).await
        {
            tell(Event::Error(error.at(namespace.span())));
        }
    }
}

async fn create(api: &Api, namespace: &Resource, options: &SyncOptions, tell: &dyn Fn(Event)) -> Result<()> {
    let (name, named) = (namespace.name(), options.field_manager.as_deref());
    let mut manifest = manifest::to_json(&namespace.root)?;
    let mut object = Object { metadata: manifest::clean_metadata(&mut manifest, None)?, ..Object::default() };
    if named.is_none() {
        last_applied::record(&mut object, manifest);
    }
    if options.dry_run {
        tell(Event::NamespaceCreated(name.into()));
        return Ok(());
    }
    let created = match api.create(PATH, &object).await {
        Ok(created) => created,
        Err(error) if error.is_race() => return Ok(()),
        Err(error) => return Err(api.explain(&error, format!("create Namespace {name}"))),
    };
    tell(Event::NamespaceCreated(name.into()));
    if let Some(applier) = Applier::expected(&created, named)
        && let Err(error) = handover::hand_over(api, PATH, created, &applier).await
    {
        tell(Event::Warning(api.explain(&error, format!("hand the fields of Namespace {name} to {}", applier.name))));
    }
    Ok(())
}
