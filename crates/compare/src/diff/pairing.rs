//! Finds each object's earlier self: by the surest sign first, and only where the sign fits one object on each side.

use std::hash::{BuildHasher, Hash};

use cmgen_resource::Resource;
use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};

use super::hashes::stem;
use super::{Pair, other_fields};
use crate::printed::Printed;

/// How many words at each end of a name may be a prefix or a suffix.
const AFFIX_WORDS: usize = 3;

pub(super) fn pair<'a>(old: &'a [Resource], new: &'a [Resource]) -> Vec<Pair<'a>> {
    let mut matching = Matching { old, new, partners: vec![None; new.len()], is_taken: vec![false; old.len()] };
    let always = |_: &Resource, _: &Resource| true;
    matching.by(|it| vec![(&it.id().gvk.version, namespace(it), it.name())], always);
    matching.by(|it| vec![(namespace(it), it.name())], always);
    matching.by(|it| vec![(namespace(it), unhashed(it))], always);
    matching.by(|it| vec![unhashed(it)], always);
    matching.by(|it| latest_first(it).collect(), always);
    matching.by(|it| latest_first(it).map(|(_, name)| name).collect(), always);
    // Without a history, as in a snapshot, only the spelling is left to go by.
    matching.by(|it| cores(unhashed(it)).into_iter().map(|core| (namespace(it), core)).collect(), are_alike);
    matching.by(|it| cores(unhashed(it)), are_alike);

    let kept = new.iter().zip(&matching.partners).map(|(new, partner)| (partner.map(|index| &old[index]), Some(new)));
    let removed = old.iter().zip(&matching.is_taken).filter(|(_, is_taken)| !**is_taken);
    let mut pairs: Vec<_> = kept.chain(removed.map(|(old, _)| (Some(old), None))).collect();
    pairs.sort_by_key(|(old, new)| !new.or(*old).is_some_and(Resource::holds_keys));
    pairs
}

struct Matching<'a> {
    old: &'a [Resource],
    new: &'a [Resource],
    /// For each new object, the index of the old one.
    partners: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl<'a> Matching<'a> {
    /// Pairs objects of one kind that share a sign with each other alone. `signs` gives the best first.
    fn by<S: Hash + Eq>(
        &mut self,
        signs: impl Fn(&'a Resource) -> Vec<S>,
        accept: impl Fn(&Resource, &Resource) -> bool,
    ) {
        let signs = |object: &'a Resource| {
            signs(object).into_iter().map(move |sign| (object.id().gvk.group.as_str(), object.kind(), sign))
        };
        let open_old: Vec<_> = (0..self.old.len()).filter(|&index| !self.is_taken[index]).collect();
        let open_new: Vec<_> = (0..self.new.len()).filter(|&index| self.partners[index].is_none()).collect();
        let sole_owners = |objects: &'a [Resource], open: &[usize]| {
            let mut owners = HashMap::default();
            for &index in open {
                for sign in signs(&objects[index]) {
                    owners.entry(sign).or_insert(Some(index)).take_if(|owner| *owner != index);
                }
            }
            owners
        };
        let (old_owners, new_owners) = (sole_owners(self.old, &open_old), sole_owners(self.new, &open_new));
        for index in open_new {
            let new = &self.new[index];
            let mut candidates = signs(new).filter_map(|sign| new_owners[&sign].and(*old_owners.get(&sign)?));
            let candidate = candidates.find(|&old| !self.is_taken[old]);
            if let Some(old) = candidate.filter(|&old| accept(&self.old[old], new)) {
                self.partners[index] = Some(old);
                self.is_taken[old] = true;
            }
        }
    }
}

fn namespace(object: &Resource) -> &str {
    object.id().effective_namespace()
}

fn unhashed(object: &Resource) -> &str {
    if object.holds_keys() { stem(object.name()) } else { object.name() }
}

fn latest_first(object: &Resource) -> impl Iterator<Item = (&str, &str)> {
    let earlier = object.state.earlier.iter().rev().map(|id| (id.namespace.as_str(), id.name.as_str()));
    std::iter::once((namespace(object), unhashed(object))).chain(earlier)
}

/// What may be left of a name without its prefix and suffix, the longest first. The last is empty.
fn cores(name: &str) -> Vec<&str> {
    let dashes = || name.match_indices('-').map(|(at, _)| at);
    let starts = std::iter::once(0).chain(dashes().take(AFFIX_WORDS).map(|at| at + 1));
    let ends = || std::iter::once(name.len()).chain(dashes().rev().take(AFFIX_WORDS));
    let cores = starts.flat_map(|start| ends().filter_map(move |end| name.get(start..end)));
    let mut cores: Vec<_> = cores.chain([""]).collect();
    cores.sort_by_key(|core| std::cmp::Reverse(core.len()));
    cores
}

/// Whether at least half of the keys, or of the other objects' values, are the same.
fn are_alike(old: &Resource, new: &Resource) -> bool {
    let (old, new) = (traits(old), traits(new));
    2 * old.intersection(&new).count() >= old.len().max(new.len())
}

fn traits(object: &Resource) -> HashSet<u64> {
    fn gather(field: &str, value: &Printed<'_>, traits: &mut HashSet<u64>) {
        match value {
            Printed::Scalar(atom, _) => drop(traits.insert(FixedState::default().hash_one((field, atom)))),
            Printed::List(items) => items.iter().for_each(|item| gather(field, item, traits)),
            Printed::Map(fields) => fields.iter().for_each(|(field, value)| gather(field, value, traits)),
        }
    }
    if object.holds_keys() {
        return Resource::data_of(&object.root).map(|entry| FixedState::default().hash_one(entry.name())).collect();
    }
    let mut traits = HashSet::default();
    let fields = other_fields(object).into_iter().filter(|(field, _)| *field != "apiVersion");
    fields.for_each(|(field, value)| gather(field, &value, &mut traits));
    traits
}
