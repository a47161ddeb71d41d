//! Compares two texts of one key setting by setting, if they are files of a known format.

use std::hash::{BuildHasher, Hash, Hasher};

use cmgen_formats::{Format, Member, members};
use cmgen_source::Source;
use cmgen_yaml::{Node, Value};
use foldhash::HashMap;
use foldhash::fast::FixedState;
use similar::DiffTag;

use super::{Change, Difference};
use crate::alignment::align;
use crate::shown::Shown;

/// A setting that differs. Its name is its path.
pub(super) struct SettingDifference {
    /// Counted from 1. `None` if the file has only one document.
    pub document: Option<usize>,
    pub difference: Difference,
}

/// Empty if the texts are better compared by lines: their settings are not known, or only comments or layout differ.
pub(super) fn of(key: &Difference) -> Vec<SettingDifference> {
    let read = |side: &Option<Shown>| {
        let text = side.as_ref()?.as_text()?.trim_start_matches('\u{feff}');
        let documents = Format::of_file(&key.name, text)?.read_with_placeholders(&Source::new("", text)).ok()??;
        documents.iter().all(|root| !root.is_scalar() && has_plain_keys(root)).then_some(documents)
    };
    let both = key.new.as_ref().and(key.old.as_ref()).and_then(|_| read(&key.old).zip(read(&key.new)));
    let Some((old, new)) = both.filter(|(old, new)| old.len() == new.len()) else { return Vec::new() };
    let mut settings = Vec::new();
    for (index, (old_root, new_root)) in old.iter().zip(&new).enumerate() {
        if old_root.is_map() != new_root.is_map() {
            return Vec::new();
        }
        let mut found = Vec::new();
        compare("", Some(old_root), Some(new_root), &mut found);
        let document = (old.len() > 1).then_some(index + 1);
        settings.extend(found.into_iter().map(|difference| SettingDifference { document, difference }));
    }
    settings
}

/// YAML reads an unquoted `{{ name }}` as a map whose key is a map.
fn has_plain_keys(node: &Node) -> bool {
    node.items().iter().all(has_plain_keys)
        && node.entries().iter().all(|it| it.key.is_scalar() && has_plain_keys(&it.value))
}

fn compare(path: &str, old: Option<&Node>, new: Option<&Node>, found: &mut Vec<Difference>) {
    match old.zip(new) {
        Some((old, new)) if old.is_map() && new.is_map() => compare_maps(path, old, new, found),
        Some((old, new)) if old.is_list() && new.is_list() => compare_lists(path, &members(old), &members(new), found),
        _ => {
            let (change, [old, new]) = (Change::between(old, new), [old, new].map(|it| it.map(Shown::of_setting)));
            if old != new {
                found.push(Difference { name: path.into(), change, old, new });
            }
        }
    }
}

/// A repeated key is paired by its turn, since some programs read every one.
fn compare_maps(path: &str, old: &Node, new: &Node, found: &mut Vec<Difference>) {
    let old = members(old);
    let mut unpaired: HashMap<&str, Vec<usize>> = HashMap::default();
    old.iter().enumerate().rev().for_each(|(index, member)| unpaired.entry(&member.step).or_default().push(index));
    for member in members(new) {
        let earlier = unpaired.get_mut(member.step.as_str()).and_then(Vec::pop);
        compare(&member.path_below(path), earlier.map(|index| old[index].value), Some(member.value), found);
    }
    let mut removed: Vec<usize> = unpaired.into_values().flatten().collect();
    removed.sort_unstable();
    removed.into_iter().for_each(|index| compare(&old[index].path_below(path), Some(old[index].value), None, found));
}

/// Items are paired by name, or else by content and place. A named item that changes its place is reported as moved.
fn compare_lists(path: &str, old: &[Member<'_>], new: &[Member<'_>], found: &mut Vec<Difference>) {
    let [old_ids, new_ids] = [old, new].map(|items| items.iter().map(identity).collect::<Vec<_>>());
    let [old_names, new_names] = [old, new].map(|items| {
        items
            .iter()
            .zip(0..)
            .filter(|(item, _)| item.is_named())
            .map(|(item, at)| (&item.step, at))
            .collect::<HashMap<_, usize>>()
    });
    for step in align(&old_ids, &new_ids) {
        let (tag, olds, news) = step.as_tag_tuple();
        let mut departures =
            olds.filter(|&at| tag == DiffTag::Equal || !new_names.contains_key(&old[at].step)).peekable();
        for to in news {
            let path = new[to].path_below(path);
            let moved = old_names.get(&new[to].step).copied().filter(|_| tag != DiffTag::Equal);
            if let Some(from) = moved {
                let [old, new] = [from, to].map(|index| Some(Shown::Plain(index.into())));
                found.push(Difference { name: path.clone(), change: Change::Moved, old, new });
            }
            let fits = |&from: &usize| tag == DiffTag::Equal || !(old[from].is_named() && new[to].is_named());
            let from = moved.or_else(|| departures.next_if(fits));
            compare(&path, from.map(|from| old[from].value), Some(new[to].value), found);
        }
        departures.for_each(|from| compare(&old[from].path_below(path), Some(old[from].value), None, found));
    }
}

/// A collision does no harm, since paired items are compared in full.
fn identity(item: &Member<'_>) -> u64 {
    fn feed(node: &Node, hasher: &mut impl Hasher) {
        match node.value() {
            Value::Scalar(scalar) => scalar.text.hash(hasher),
            Value::List(items) => items.iter().for_each(|item| feed(item, hasher)),
            Value::Map(entries) => entries.iter().flat_map(|it| [&it.key, &it.value]).for_each(|it| feed(it, hasher)),
        }
    }
    let mut hasher = FixedState::default().build_hasher();
    if item.is_named() {
        item.step.hash(&mut hasher)
    } else {
        feed(item.value, &mut hasher)
    }
    hasher.finish()
}
