//! Creates the build's Namespaces on a first deploy, in which `sync` comes before `kubectl apply`.

use cmgen_resource::Resource;
use cmgen_source::Result;

use crate::api::Api;
use crate::applier::{self, Applier};
use crate::desired_state::DesiredState;
use crate::event::Event;
use crate::live::LiveState;
use crate::object::Object;
use crate::plan::SyncOptions;
use crate::{handover, last_applied, manifest, validation};

const PATH: &str = "/api/v1/namespaces";

/// Lists the Namespaces that the build holds and the cluster lacks.
pub(crate) async fn find_missing<'a>(api: &Api, state: &'a DesiredState, live: &LiveState) -> Vec<&'a Resource> {
    let mut missing = Vec::new();
    for namespace in state.resources().filter(|it| it.kind() == "Namespace" && it.id().gvk.group.is_empty()) {
        if live.has_object_in(namespace.name()) {
            continue;
        }
        match api.get(PATH, namespace.name()).await {
            Ok(None) => missing.push(namespace),
            Err(error) if error.is_general() => break,
            // A user who may not read Namespaces usually works in one that exists. If not, creating an object says so.
            Ok(Some(_)) | Err(_) => {}
        }
    }
    missing
}

pub(crate) fn validate(namespace: &Resource) -> Result<()> {
    let title = format!("Namespace {}", namespace.name());
    validation::unfinished(namespace, &title).map_or_else(|| validation::check_schema(namespace, &title), Err)
}

pub(crate) async fn create(api: &Api, namespace: &Resource, options: &SyncOptions, tell: &dyn Fn(Event)) -> Result<()> {
    let name = namespace.name();
    let mut manifest = manifest::to_json(&namespace.root)?;
    let mut object = Object { metadata: manifest::clean_metadata(&mut manifest, None)?, ..Object::default() };
    let named = applier::named_manager(&object, options.field_manager.as_deref());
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
        tell(Event::Warning(
            api.explain(&error, format!("transfer the fields of Namespace {name} to {}", applier.name)),
        ));
    }
    Ok(())
}
