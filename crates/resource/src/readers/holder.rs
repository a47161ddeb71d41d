//! The keys of a ConfigMap or Secret, as the cluster holds them.

use std::cell::OnceCell;

use cmgen_yaml::Entry;

use crate::{DATA_FIELDS, Resource};

/// A ConfigMap or Secret, with an index of its keys that is made on first use.
pub struct Holder<'a> {
    pub object: &'a Resource,
    /// The entries of each of the [`DATA_FIELDS`].
    maps: [&'a [Entry]; 3],
    /// The map and the position of each key, sorted by name.
    sorted: OnceCell<Vec<(usize, usize)>>,
}

#[derive(Clone, Copy)]
pub struct Key<'a> {
    pub object: &'a Resource,
    pub entry: &'a Entry,
    /// The one of the [`DATA_FIELDS`] that has it.
    pub field: &'static str,
}

impl Key<'_> {
    /// Whether it is under `binaryData`, which the kubelet mounts as a file but never reads into a variable.
    pub fn is_binary(&self) -> bool {
        self.field == "binaryData"
    }
}

impl<'a> Holder<'a> {
    pub fn new(object: &'a Resource) -> Self {
        let maps = DATA_FIELDS.map(|field| object.root.get(field).map_or(&[][..], |map| map.entries()));
        Self { object, maps, sorted: OnceCell::new() }
    }

    pub fn key(&self, name: &str) -> Option<Key<'a>> {
        let found = self.sorted().binary_search_by_key(&name, |&position| self.at(position).entry.name());
        found.ok().map(|index| self.at(self.sorted()[index]))
    }

    /// Sorted by name. A key under `stringData` hides the same key under `data`.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = Key<'a>> {
        self.sorted().iter().map(|&position| self.at(position))
    }

    pub fn binary_keys(&self) -> impl Iterator<Item = Key<'a>> {
        (0..self.maps[1].len()).map(|index| self.at((1, index)))
    }

    fn at(&self, (map, index): (usize, usize)) -> Key<'a> {
        Key { object: self.object, entry: &self.maps[map][index], field: DATA_FIELDS[map] }
    }

    fn sorted(&self) -> &[(usize, usize)] {
        self.sorted.get_or_init(|| {
            let latest_first = self.maps.iter().enumerate().rev();
            let mut all: Vec<_> =
                latest_first.flat_map(|(map, keys)| (0..keys.len()).map(move |at| (map, at))).collect();
            all.sort_by_key(|&position| self.at(position).entry.name());
            all.dedup_by_key(|&mut position| self.at(position).entry.name());
            all
        })
    }
}
