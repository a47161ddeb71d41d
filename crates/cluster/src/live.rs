//! What the cluster holds of a build, read with one list for each kind and namespace.

use std::collections::{BTreeMap, HashMap, HashSet};

use cmgen_source::Diagnostic;
use futures_util::{StreamExt, stream};

use crate::api::{Api, CONCURRENCY};
use crate::desired::Desired;
use crate::generation;
use crate::object::{Id, Object, Scope};
use crate::wanted::Wanted;

#[derive(Default)]
pub(crate) struct Live {
    scopes: HashMap<Scope, Contents>,
}

#[derive(Default)]
struct Contents {
    /// The objects that have a name of the build.
    built: HashMap<String, Object>,
    /// By generator, the other objects whose names end in something like a hash, newest first.
    generations: HashMap<String, Vec<Object>>,
}

impl Live {
    /// Also gives the errors of the scopes that could not be read, or the one error that all of them share.
    pub(crate) async fn read(api: &Api, wanted: &Wanted) -> (Self, Vec<Diagnostic>) {
        let mut generators: BTreeMap<&Scope, HashSet<&str>> = BTreeMap::new();
        for desired in wanted.objects() {
            generators.entry(&desired.id.scope).or_default().extend(desired.generator());
        }
        let lists = stream::iter(generators).map(|(scope, generators)| async move {
            let mut contents = Contents::default();
            let listed = api.for_each(&scope.path(), |object| contents.add(wanted, scope, &generators, object)).await;
            contents.generations.values_mut().for_each(|objects| generation::sort_newest_first(objects));
            (scope, listed.map(|_| contents))
        });
        let mut lists = lists.buffered(CONCURRENCY);
        let (mut live, mut errors) = (Self::default(), Vec::new());
        while let Some((scope, result)) = lists.next().await {
            match result {
                Ok(contents) => drop(live.scopes.insert(scope.clone(), contents)),
                Err(failure) => {
                    errors.push(api.explain(&failure, format!("list {scope}")));
                    if failure.is_general() {
                        return (Self::default(), errors);
                    }
                }
            }
        }
        (live, errors)
    }

    /// Whether the object's scope could be read.
    pub(crate) fn covers(&self, id: &Id) -> bool {
        self.scopes.contains_key(&id.scope)
    }

    pub(crate) fn get(&self, id: &Id) -> Option<&Object> {
        self.scopes.get(&id.scope)?.built.get(&id.name)
    }

    /// What may be other generations of a generated object, newest first.
    pub(crate) fn generations(&self, desired: &Desired) -> &[Object] {
        let found = || self.scopes.get(&desired.id.scope)?.generations.get(desired.generator()?);
        found().map_or(&[], Vec::as_slice)
    }
}

impl Contents {
    fn add(&mut self, wanted: &Wanted, scope: &Scope, generators: &HashSet<&str>, object: Object) {
        let id = Id { scope: scope.clone(), name: object.name().to_owned() };
        if wanted.has(&id) {
            self.built.insert(id.name, object);
        } else if let Some((generator, _)) = generation::split(&id.name).filter(|(name, _)| generators.contains(name)) {
            self.generations.entry(generator.to_owned()).or_default().push(object);
        }
    }
}
