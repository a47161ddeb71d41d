//! Finds objects by a name, or by a pattern in which dots are the only operators.

use std::hash::{BuildHasher, Hash};

use cmgen_yaml::Text;
use foldhash::HashMap;
use foldhash::fast::FixedState;
use smallvec::SmallVec;

use crate::{Pattern, Slot};

/// Maps names to slots. It only narrows a search: callers test what it returns.
#[derive(Clone, Default)]
pub struct NameIndex {
    postings: Postings,
    names: Vec<(Text, Slot)>,
    /// For each layout of dots that was asked for, how many of `names` are filed under it.
    masks: HashMap<Mask, usize>,
}

/// Which characters of a pattern are dots.
type Mask = Vec<bool>;

/// Lists of slots in order, by the hash of a key. Two keys may share a list.
#[derive(Clone, Default)]
pub(crate) struct Postings(HashMap<u64, SmallVec<[Slot; 4]>>);

impl Postings {
    /// Returns whether the slot is new in its list.
    pub(crate) fn insert(&mut self, key: impl Hash, slot: Slot) -> bool {
        let slots = self.0.entry(FixedState::default().hash_one(key)).or_default();
        slots.binary_search(&slot).map_err(|index| slots.insert(index, slot)).is_err()
    }

    pub(crate) fn get(&self, key: impl Hash) -> &[Slot] {
        self.0.get(&FixedState::default().hash_one(key)).map_or(&[], |slots| slots)
    }
}

impl NameIndex {
    pub fn insert(&mut self, name: &str, slot: Slot) {
        if self.postings.insert(name, slot) {
            self.names.push((name.into(), slot));
        }
    }

    /// Also files the slot by namespace, for builds that have one name in many namespaces.
    pub(crate) fn insert_in(&mut self, namespace: &str, name: &str, slot: Slot) {
        self.insert(name, slot);
        self.postings.insert((namespace, name), slot);
    }

    pub(crate) fn named(&self, name: &str) -> &[Slot] {
        self.postings.get(name)
    }

    pub(crate) fn named_in(&self, namespace: &str, name: &str) -> &[Slot] {
        self.postings.get((namespace, name))
    }

    /// The slots that may match, in order. `None` if the pattern cannot be looked up.
    pub fn candidates(&mut self, pattern: &Pattern) -> Option<&[Slot]> {
        let Pattern::Dotted(pattern) = pattern else { return None };
        if !pattern.contains('.') {
            return Some(self.named(pattern));
        }
        let mask: Mask = pattern.chars().map(|c| c == '.').collect();
        let masked = |name: &str| {
            let dotted: Text = name.chars().zip(&mask).map(|(c, &is_dot)| if is_dot { '.' } else { c }).collect();
            [dotted]
        };
        let filed = self.masks.insert(mask.clone(), self.names.len()).unwrap_or(0);
        for index in filed..self.names.len() {
            let (name, slot) = &self.names[index];
            if name.chars().count() == mask.len() {
                self.postings.insert(masked(name), *slot);
            }
        }
        Some(self.postings.get(masked(pattern)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dot_finds_any_character_also_in_names_added_later() {
        let mut index = NameIndex::default();
        let pattern = Pattern::new("a.c").unwrap();
        index.insert("abc", Slot(1));
        index.insert("abd", Slot(2));
        assert_eq!(index.candidates(&pattern), Some(&[Slot(1)][..]));
        index.insert("a.c", Slot(0));
        assert_eq!(index.candidates(&pattern), Some(&[Slot(0), Slot(1)][..]));
    }
}
