//! What the cluster holds of a build, read with one list for each kind and namespace.

use std::collections::HashMap;

use cmgen_source::Diagnostic;
use futures_util::{StreamExt, stream};

use crate::api::{Api, Reply};
use crate::connection::CONCURRENCY;
use crate::desired::Desired;
use crate::desired_state::DesiredState;
use crate::generation;
use crate::object::{Collection, Object, ObjectId};

#[derive(Default)]
pub(crate) struct LiveState {
    pub(crate) collections: HashMap<Collection, Contents>,
}

/// What one collection holds of a build.
#[derive(Default)]
pub(crate) struct Contents {
    /// These objects have a name of the build.
    pub(crate) built: HashMap<String, Object>,
    /// For each generator, these are the other objects that have its name and a hash, the newest first.
    pub(crate) candidates: HashMap<String, Vec<Object>>,
    /// A watch must start here to miss nothing.
    pub(crate) version: String,
}

impl LiveState {
    /// Also gives the errors of the collections that could not be read, or the one error that all of them share.
    pub(crate) async fn read(api: &Api, state: &DesiredState) -> (Self, Vec<Diagnostic>) {
        let lists = stream::iter(state.collections())
            .map(|collection| async move { (collection, Contents::read(api, state, collection).await) });
        let mut lists = lists.buffered(CONCURRENCY);
        let (mut live, mut errors) = (Self::default(), Vec::new());
        while let Some((collection, result)) = lists.next().await {
            match result {
                Ok(contents) => drop(live.collections.insert(collection.clone(), contents)),
                Err(error) => {
                    errors.push(api.explain(&error, format!("list {collection}")));
                    if error.is_general() {
                        return (Self::default(), errors);
                    }
                }
            }
        }
        (live, errors)
    }

    /// Whether the object's collection could be read.
    pub(crate) fn covers(&self, id: &ObjectId) -> bool {
        self.collections.contains_key(&id.collection)
    }

    /// Whether an object of the build was found in this namespace, which shows that the namespace exists.
    pub(crate) fn has_object_in(&self, namespace: &str) -> bool {
        self.collections.iter().any(|(collection, found)| collection.namespace == namespace && !found.built.is_empty())
    }

    pub(crate) fn get(&self, id: &ObjectId) -> Option<&Object> {
        self.collections.get(&id.collection)?.built.get(&id.name)
    }

    /// Lists what may be other generations of a generated object, the newest first.
    pub(crate) fn candidates(&self, desired: &Desired) -> &[Object] {
        let found = || self.collections.get(&desired.id.collection)?.candidates.get(desired.generator()?);
        found().map_or(&[], Vec::as_slice)
    }
}

impl Contents {
    pub(crate) async fn read(api: &Api, state: &DesiredState, collection: &Collection) -> Reply<Self> {
        let mut contents = Self::default();
        let add = |object: Object| {
            let id = ObjectId { collection: collection.clone(), name: object.name().to_owned() };
            if state.has(&id) {
                contents.built.insert(id.name, object);
            } else if let Some(generator) = state.generated_like(&id).and_then(Desired::generator) {
                contents.candidates.entry(generator.to_owned()).or_default().push(object);
            }
        };
        contents.version = api.for_each(&collection.path(), add).await?;
        for candidates in contents.candidates.values_mut() {
            generation::sort_newest_first(candidates);
        }
        Ok(contents)
    }
}
