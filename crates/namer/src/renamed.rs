//! The objects that have a past, by earlier name. No others can be referred to.

use cmgen_resource::{Resource, ResourceSet};
use foldhash::{HashMap, HashSet};

/// An object, and its place in the build's order.
pub(crate) type Candidate<'a> = (usize, &'a Resource);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Place<'a> {
    Anywhere,
    /// A current namespace; `None` for cluster-scoped objects.
    In(Option<&'a str>),
}

/// The last prefix and suffix that an object got.
pub(crate) type Affixes<'a> = [Option<&'a str>; 2];

#[derive(Default)]
pub(crate) struct Renamed<'a> {
    by_name: HashMap<(Place<'a>, &'a str), Vec<Candidate<'a>>>,
    /// Only for names that many objects had, as when one base is included under many prefixes.
    by_affixes: HashMap<(Place<'a>, &'a str, Affixes<'a>), Vec<Candidate<'a>>>,
    /// Each pair of the namespace that an object was first in and the one that it is in.
    moves: HashSet<(&'a str, Place<'a>)>,
}

/// From this many objects of one name on, they are filed by their affixes too.
const MANY: usize = 8;

pub(crate) fn namespace_of(resource: &Resource) -> Option<&str> {
    (!resource.id().cluster_scoped).then(|| resource.id().effective_namespace())
}

pub(crate) fn affixes_of(resource: &Resource) -> Affixes<'_> {
    [&resource.state.prefixes, &resource.state.suffixes].map(|affixes| affixes.last().map(|last| last.as_str()))
}

impl<'a> Renamed<'a> {
    pub(crate) fn index(set: &'a ResourceSet) -> Self {
        let mut index = Self::default();
        for (order, (_, resource)) in set.iter().enumerate() {
            for place in [Place::Anywhere, Place::In(namespace_of(resource))] {
                index.moves.insert((resource.first_id().namespace, place));
                for earlier in &resource.state.earlier {
                    let named = index.by_name.entry((place, &earlier.name)).or_default();
                    if named.last().is_none_or(|&(last, _)| last != order) {
                        named.push((order, resource));
                    }
                }
            }
        }
        for (&(place, name), named) in index.by_name.iter().filter(|(_, named)| named.len() >= MANY) {
            for &candidate in named {
                index.by_affixes.entry((place, name, affixes_of(candidate.1))).or_default().push(candidate);
            }
        }
        index
    }

    /// The objects in a place that once had a name. With `affixes`, those that have others may be left out.
    pub(crate) fn named<'s>(
        &'s self,
        place: Place<'s>,
        name: &'s str,
        affixes: Option<Affixes<'s>>,
    ) -> &'s [Candidate<'s>] {
        let named = self.by_name.get(&(place, name)).map_or(&[][..], Vec::as_slice);
        match affixes.filter(|_| named.len() >= MANY) {
            Some(affixes) => self.by_affixes.get(&(place, name, affixes)).map_or(&[], Vec::as_slice),
            None => named,
        }
    }

    /// Whether any object that is in `place` was first in `namespace`.
    pub(crate) fn has_moved(&self, namespace: &str, place: Place<'_>) -> bool {
        self.moves.contains(&(namespace, place))
    }
}
