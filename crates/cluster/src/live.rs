//! What the cluster holds of a build, read with one list for each kind and namespace.

use std::collections::{BTreeMap, HashMap, HashSet};

use cmgen_source::Diagnostic;
use futures_util::{StreamExt, stream};

use crate::api::{Api, CONCURRENCY};
use crate::desired::Desired;
use crate::desired_state::DesiredState;
use crate::generation;
use crate::object::{Collection, Object, ObjectId};

#[derive(Default)]
pub(crate) struct LiveState {
    collections: HashMap<Collection, Contents>,
}

#[derive(Default)]
struct Contents {
    /// The objects that have a name of the build.
    built: HashMap<String, Object>,
    /// By generator, the other objects whose names end in something like a hash, newest first.
    generations: HashMap<String, Vec<Object>>,
}

impl LiveState {
    /// Also gives the errors of the collections that could not be read, or the one error that all of them share.
    pub(crate) async fn read(api: &Api, desired_state: &DesiredState) -> (Self, Vec<Diagnostic>) {
        let mut generators: BTreeMap<&Collection, HashSet<&str>> = BTreeMap::new();
        for desired in desired_state.objects() {
            generators.entry(&desired.id.collection).or_default().extend(desired.generator());
        }
        let lists = stream::iter(generators).map(|(collection, generators)| async move {
            let mut contents = Contents::default();
            let listed = api
                .for_each(&collection.path(), |object| contents.add(desired_state, collection, &generators, object))
                .await;
            contents.generations.values_mut().for_each(|objects| generation::sort_newest_first(objects));
            (collection, listed.map(|_| contents))
        });
        let mut lists = lists.buffered(CONCURRENCY);
        let (mut live, mut errors) = (Self::default(), Vec::new());
        while let Some((collection, result)) = lists.next().await {
            match result {
                Ok(contents) => drop(live.collections.insert(collection.clone(), contents)),
                Err(failure) => {
                    errors.push(api.explain(&failure, format!("list {collection}")));
                    if failure.is_general() {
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

    pub(crate) fn get(&self, id: &ObjectId) -> Option<&Object> {
        self.collections.get(&id.collection)?.built.get(&id.name)
    }

    /// What may be other generations of a generated object, newest first.
    pub(crate) fn generations(&self, desired: &Desired) -> &[Object] {
        let found = || self.collections.get(&desired.id.collection)?.generations.get(desired.generator()?);
        found().map_or(&[], Vec::as_slice)
    }
}

impl Contents {
    fn add(
        &mut self,
        desired_state: &DesiredState,
        collection: &Collection,
        generators: &HashSet<&str>,
        object: Object,
    ) {
        let id = ObjectId { collection: collection.clone(), name: object.name().to_owned() };
        if desired_state.has(&id) {
            self.built.insert(id.name, object);
        } else if let Some((generator, _)) =
            cmgen_namer::split_hash_suffix(&id.name).filter(|(name, _)| generators.contains(name))
        {
            self.generations.entry(generator.to_owned()).or_default().push(object);
        }
    }
}
