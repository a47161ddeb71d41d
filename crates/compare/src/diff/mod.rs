//! Compares two lists of objects: ConfigMaps and Secrets by key, the rest by field.
//!
//! It needs no history, so the objects may come from a build, a snapshot or a cluster. A snapshot is compared with
//! objects that were redacted in the same way. Texts that differ can still mean the same: `data: {}` and no `data`,
//! a key in `stringData` or in `data`, objects in another order.

mod dangers;
mod deletions;
mod fields;
mod gather;
mod groups;
mod hashes;
mod immutable;
mod json;
mod layout;
mod lists;
mod markdown;
mod model;
mod moved;
mod outline;
mod pairing;
mod partial;
mod reloader;
mod report;
mod settings;
mod since;
mod sops;
#[cfg(test)]
mod tests;
mod text;
mod unread;
mod workloads;

use std::collections::BTreeMap;

use cmgen_resource::secrecy::{REDACTED, is_hidden_key};
use cmgen_resource::{DATA_FIELDS, Resource};
use cmgen_yaml::Node;

pub use crate::shown::{ObjectName, Shown};
pub use model::{Change, Comparison, Danger, Difference, Follower, Impact, ObjectDifference};
pub use report::{Failure, OverlayDifference, Report, Wording};
pub use since::compare_since;

use crate::printed::{Fields, Printed, fields_of, keys_of};
use fields::{Renames, Walk};
pub(crate) use hashes::{SecretHashes, stem};
use moved::MovedSecrets;

/// An object's earlier and later self. One of them may be missing.
pub type Pair<'a> = (Option<&'a Resource>, Option<&'a Resource>);

/// Pairs the objects across changes of hash, prefix, suffix and namespace, and compares them.
pub fn compare(old: &[Resource], new: &[Resource]) -> Comparison {
    compare_pairs(&pairing::pair(old, new))
}

/// Compares redacted objects. `unredacted` are the new ones in clear, whose secrets the old ones may still show.
pub(crate) fn compare_redacted(old: &[Resource], new: &[Resource], unredacted: Vec<&Node>) -> Comparison {
    let pairs = pairing::pair(old, new);
    dangers::added_to(compare_hiding(&pairs, &MovedSecrets::new(&pairs, unredacted)), &pairs)
}

/// Compares objects that the caller has paired. For a cluster, its object is the earlier one.
pub fn compare_pairs(pairs: &[Pair<'_>]) -> Comparison {
    compare_hiding(pairs, &MovedSecrets::new(pairs, pairs.iter().filter_map(|pair| Some(&pair.1?.root)).collect()))
}

fn compare_hiding<'a>(pairs: &'a [Pair<'a>], moved: &'a MovedSecrets<'a>) -> Comparison {
    let hashes = SecretHashes::of(pairs);
    let renames = Renames::of(pairs);
    let mut comparison = Comparison::default();
    let mut changed_holders = workloads::ChangedHolders::default();
    for &(old, new) in pairs {
        let Some(object) = new.or(old).map(|object| hashes.name_of(object)) else { continue };
        let mut walk = Walk::new(&renames, &hashes, moved);
        let (changed_keys, keys): (Vec<_>, Vec<_>) = compare_keys(old, new, &walk).into_iter().unzip();
        if let Some(new) = new {
            walk.objects(old.map(other_fields), other_fields(new));
        }
        let (fields, followed) = walk.finish();
        let is_renamed = |(old, new): &(&Resource, &Resource)| ObjectName::of(old) != ObjectName::of(new);
        let was = old.zip(new).filter(is_renamed).map(|(old, _)| hashes.name_of(old));
        let change = Change::between(old, new);

        if !followed.is_empty() {
            comparison.followers.push(Follower { object: object.clone(), fields: followed });
        }
        if change != Change::Changed || was.is_some() || !keys.is_empty() || !fields.is_empty() {
            changed_holders.add((old, new), changed_keys);
            comparison.objects.push(ObjectDifference { object, change, was, keys, fields });
        }
    }
    workloads::assess(pairs, &changed_holders, &hashes, &mut comparison);
    comparison
}

/// Each key that differs: its name, and what may be shown of it.
fn compare_keys<'a>(
    old: Option<&'a Resource>,
    new: Option<&'a Resource>,
    walk: &Walk<'_, '_>,
) -> Vec<(&'a str, Difference)> {
    let mut keys: BTreeMap<&str, (bool, [Option<Printed<'_>>; 2])> = BTreeMap::new();
    for (side, object) in [old, new].into_iter().enumerate() {
        for (entry, value) in object.iter().filter(|it| it.holds_keys()).flat_map(|object| keys_of(&object.root)) {
            let (is_hidden, values) = keys.entry(entry.name()).or_default();
            *is_hidden |= is_hidden_key(entry);
            values[side] = Some(value);
        }
    }
    let was_secret = old.is_some_and(Resource::is_secret);
    let changed = keys.into_iter().filter(|(_, (_, [old, new]))| old != new);
    let differences = changed.map(|(key, (is_hidden, [old, new]))| {
        let is_removed = new.is_none();
        let is_hidden = is_hidden || (is_removed && was_secret && walk.moved.have_piece(key));
        let mut difference = walk.difference(if is_hidden { REDACTED } else { key }.into(), old.as_ref(), new.as_ref());
        if is_removed && walk.moved.have_key(key) {
            difference.old = Some(Shown::Secret);
        }
        (key, difference)
    });
    differences.collect()
}

/// What is neither a key nor part of the object's name.
fn other_fields(object: &Resource) -> Fields<'_> {
    let mut fields = fields_of(&object.root, false, |entry| {
        let is_keys = DATA_FIELDS.contains(&entry.name()) && (entry.value.is_map() || entry.value.is_null());
        entry.name() != "kind" && !(is_keys && object.holds_keys())
    });
    if let Some(Printed::Map(metadata)) = fields.get_mut("metadata") {
        metadata.remove("name");
        if !object.id().cluster_scoped {
            metadata.remove("namespace");
        }
    }
    fields
}
