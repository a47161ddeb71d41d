//! Grouping that keeps the order in which things first appear, so that a report does not depend on hashing.

use std::hash::Hash;

use foldhash::HashMap;

/// The items that have the same key, together.
pub(super) fn gather<T, K: Hash + Eq>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let (mut positions, mut gathered) = (HashMap::default(), Vec::<Vec<T>>::new());
    for item in items {
        let position = *positions.entry(key(&item)).or_insert(gathered.len());
        gathered.resize_with(gathered.len().max(position + 1), Vec::new);
        gathered[position].push(item);
    }
    gathered
}

pub(super) fn distinct<T: Hash + Eq + Clone>(items: impl Iterator<Item = T>) -> Vec<T> {
    gather(items, T::clone).into_iter().filter_map(|same| same.into_iter().next()).collect()
}
