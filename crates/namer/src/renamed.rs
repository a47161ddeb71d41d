//! The objects that have a past, by earlier name. No others can be referred to.

use cmgen_resource::{Resource, ResourceSet};
use foldhash::{HashMap, HashSet};

/// An object, and its index in the build's order.
pub(crate) type OrderedObject<'a> = (usize, &'a Resource);

/// The objects among which a name is looked up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum SearchScope<'a> {
    Anywhere,
    /// The objects that are now in this namespace, or with `None` the cluster-scoped ones.
    In(Option<&'a str>),
}

/// The last prefix and suffix that an object got.
pub(crate) type Affixes<'a> = [Option<&'a str>; 2];

#[derive(Default)]
pub(crate) struct RenamedObjects<'a> {
    by_name: HashMap<(SearchScope<'a>, &'a str), Vec<OrderedObject<'a>>>,
    /// This has only the names that many objects had, as when one base is included under many prefixes.
    by_affixes: HashMap<(SearchScope<'a>, &'a str, Affixes<'a>), Vec<OrderedObject<'a>>>,
    /// Each pair of the namespace that an object was first in and the one that it is in.
    moves: HashSet<(&'a str, SearchScope<'a>)>,
}

/// From this many objects of one name on, they are filed by their affixes too.
const MANY: usize = 8;

pub(crate) fn namespace_of(resource: &Resource) -> Option<&str> {
    (!resource.id().cluster_scoped).then(|| resource.id().effective_namespace())
}

pub(crate) fn affixes_of(resource: &Resource) -> Affixes<'_> {
    [&resource.state.prefixes, &resource.state.suffixes].map(|affixes| affixes.last().map(|last| last.as_str()))
}

impl<'a> RenamedObjects<'a> {
    pub(crate) fn index(set: &'a ResourceSet) -> Self {
        let mut index = Self::default();
        for (order, (_, resource)) in set.iter().enumerate() {
            for scope in [SearchScope::Anywhere, SearchScope::In(namespace_of(resource))] {
                index.moves.insert((resource.first_id().namespace, scope));
                for earlier in &resource.state.earlier {
                    let named = index.by_name.entry((scope, &earlier.name)).or_default();
                    if named.last().is_none_or(|&(last, _)| last != order) {
                        named.push((order, resource));
                    }
                }
            }
        }
        for (&(scope, name), named) in index.by_name.iter().filter(|(_, named)| named.len() >= MANY) {
            for &candidate in named {
                index.by_affixes.entry((scope, name, affixes_of(candidate.1))).or_default().push(candidate);
            }
        }
        index
    }

    /// The objects in a scope that once had a name. With `affixes`, those that have others may be left out.
    pub(crate) fn named<'s>(
        &'s self,
        scope: SearchScope<'s>,
        name: &'s str,
        affixes: Option<Affixes<'s>>,
    ) -> &'s [OrderedObject<'s>] {
        let named = self.by_name.get(&(scope, name)).map_or(&[][..], Vec::as_slice);
        match affixes.filter(|_| named.len() >= MANY) {
            Some(affixes) => self.by_affixes.get(&(scope, name, affixes)).map_or(&[], Vec::as_slice),
            None => named,
        }
    }

    /// Whether any object that is in `scope` was first in `namespace`.
    pub(crate) fn has_moved(&self, namespace: &str, scope: SearchScope<'_>) -> bool {
        self.moves.contains(&(namespace, scope))
    }
}
