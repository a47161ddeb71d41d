//! Pairs the items of two lists: by `name` where they have one, otherwise by content and place.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

use foldhash::HashMap;
use foldhash::fast::FixedState;
use similar::DiffTag;

use super::Change;
use super::fields::Walk;
use super::hashes::stem;
use crate::alignment::align;
use crate::printed::Printed;
use crate::shown::Shown;

impl Walk<'_, '_> {
    pub(super) fn lists(&mut self, field: &str, old: &[Printed<'_>], new: &[Printed<'_>]) {
        let identities = |items: &[Printed<'_>]| items.iter().map(identity).collect::<Vec<_>>();
        let steps = align(&identities(old), &identities(new));
        let steps: Vec<_> = steps.iter().map(similar::DiffOp::as_tag_tuple).collect();
        let moves = moves(&steps, old, new);
        let moved_to: foldhash::HashSet<_> = moves.values().collect();
        // An item without a partner may be the other side's secret in clear.
        let has_secret = old.iter().chain(new).any(Printed::holds_secret);

        for (tag, old_range, new_range) in steps {
            let mut arrivals = new_range.filter(|index| !moved_to.contains(index)).peekable();
            for from in old_range {
                let fits = |&to: &usize| tag == DiffTag::Equal || self.may_succeed(&old[from], &new[to]);
                let to = moves.get(&from).copied().or_else(|| arrivals.next_if(fits));
                if let Some(&to) = moves.get(&from) {
                    let [old_index, new_index] = [from, to].map(|index| Some(Shown::Plain(index.into())));
                    self.within(&segment(&new[to], to), |walk| walk.note(Change::Moved, old_index, new_index));
                }
                self.items(field, Some(&old[from]), to.map(|to| &new[to]), to.unwrap_or(from), has_secret);
            }
            arrivals.for_each(|to| self.items(field, None, Some(&new[to]), to, has_secret));
        }
    }

    fn may_succeed(&self, old: &Printed<'_>, new: &Printed<'_>) -> bool {
        match (name(old), name(new)) {
            (Some(old), Some(new)) => old == new || self.renames.explain("name", old, new),
            _ => true,
        }
    }

    fn items(&mut self, field: &str, old: Option<&Printed<'_>>, new: Option<&Printed<'_>>, index: usize, hide: bool) {
        let Some(item) = new.or(old).filter(|_| old != new) else { return };
        self.within(&segment(item, index), |walk| {
            if hide && name(item).is_none() && (!matches!(item, Printed::Map(_)) || old.zip(new).is_none()) {
                walk.note(Change::between(old, new), old.map(|_| Shown::Secret), new.map(|_| Shown::Secret));
            } else {
                walk.values(field, old, new);
            }
        });
    }
}

/// From old index to new, the named items that are in both lists but out of order.
fn moves(
    steps: &[(DiffTag, Range<usize>, Range<usize>)],
    old: &[Printed<'_>],
    new: &[Printed<'_>],
) -> HashMap<usize, usize> {
    let unequal = || steps.iter().filter(|(tag, ..)| *tag != DiffTag::Equal).cloned();
    let arrivals = unequal().flat_map(|(.., range)| range);
    let mut arrivals: HashMap<_, _> = arrivals.filter_map(|to| Some((stem(name(&new[to])?), to))).collect();
    let departures = unequal().flat_map(|(_, range, _)| range);
    departures.filter_map(|from| Some((from, arrivals.remove(stem(name(&old[from])?))?))).collect()
}

fn name<'a>(item: &'a Printed<'_>) -> Option<&'a str> {
    item.get("name").filter(|name| !name.holds_secret())?.as_text()
}

fn segment(item: &Printed<'_>, index: usize) -> String {
    name(item).map_or_else(|| format!("[{index}]"), |name| format!("[{}]", stem(name)))
}

/// Equal for items that are probably one. A collision does no harm, since paired items are compared in full.
fn identity(item: &Printed<'_>) -> u64 {
    fn feed(value: &Printed<'_>, hasher: &mut impl Hasher) {
        match (value.as_text(), value) {
            (Some(text), _) => stem(text).hash(hasher),
            (_, Printed::Scalar(atom, _)) => atom.hash(hasher),
            (_, Printed::List(items)) => items.iter().for_each(|item| feed(item, hasher)),
            (_, Printed::Map(fields)) => fields.iter().for_each(|(field, value)| {
                field.hash(hasher);
                feed(value, hasher);
            }),
        }
    }
    let mut hasher = FixedState::default().build_hasher();
    feed(item.get("name").unwrap_or(item), &mut hasher);
    hasher.finish()
}
