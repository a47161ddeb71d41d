//! Which members of a new collection are members of the old one.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use crate::{Entry, Node, Style, Tag, Value, is_yaml11_non_string, own_tag};

/// For each new member, the index of the old member that it continues.
pub(super) type Pairing = Vec<Option<usize>>;

/// Whether two trees mean the same, whatever their layout and order of keys.
pub(super) fn same_data(old: &Node, new: &Node) -> bool {
    old.is_same(new)
        || match (old.value(), new.value()) {
            (Value::Scalar(a), Value::Scalar(b)) => {
                type_of(old) == type_of(new)
                    && (old.is_null() || a.text == b.text)
                    && is_ambiguous(old) == is_ambiguous(new)
                    && own_tag(old) == own_tag(new)
            }
            (Value::List(a), Value::List(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_data(a, b)),
            (Value::Map(a), Value::Map(b)) => {
                let is_kept = |(index, entry): (Option<usize>, &Entry)| {
                    index.is_some_and(|index| same_data(&a[index].value, &entry.value))
                };
                a.len() == b.len() && pair_by_key(a, b).into_iter().zip(b).all(is_kept)
            }
            _ => false,
        }
}

/// The type that a scalar must read back as.
pub(super) fn type_of(node: &Node) -> Option<Tag> {
    node.as_scalar().map(|scalar| match scalar.tag {
        Tag::Untagged if scalar.style == Style::Plain => Tag::of(&scalar.text),
        Tag::Untagged => Tag::Str,
        tag => tag,
    })
}

/// Whether someone wrote a bare word such as `yes`, whose type depends on who reads it.
pub(super) fn is_ambiguous(node: &Node) -> bool {
    node.as_scalar().is_some_and(|scalar| {
        scalar.tag == Tag::Str
            && scalar.written == Style::Plain
            && !scalar.explicit_tag
            && !scalar.text.is_empty()
            && node.span().text() == scalar.text
            && is_yaml11_non_string(&scalar.text)
    })
}

/// The innermost old node that holds the first change.
pub(super) fn first_difference<'a>(old: &'a Node, new: &Node) -> &'a Node {
    let pairs = pair_by_key(old.entries(), new.entries()).into_iter().zip(new.entries());
    pairs
        .filter_map(|(index, entry)| Some((&old.entries()[index?].value, &entry.value)))
        .find(|(old, new)| !same_data(old, new))
        .map_or(old, |(old, new)| first_difference(old, new))
}

fn pair_by_key(old: &[Entry], new: &[Entry]) -> Pairing {
    if old.len() == new.len() && old.iter().zip(new).all(|(old, new)| old.name() == new.name()) {
        return (0..old.len()).map(Some).collect();
    }
    let mut unpaired = queues(old.iter().map(Entry::name));
    new.iter().map(|entry| unpaired.get_mut(entry.name())?.pop_front()).collect()
}

/// Pairs entries by key, and a renamed key by its span.
pub(super) fn pair_entries(old: &[Entry], new: &[Entry]) -> Pairing {
    let mut pairing = pair_by_key(old, new);
    let mut unpaired: HashMap<_, _> =
        old.iter().enumerate().map(|(index, entry)| (identity(&entry.key), index)).collect();
    for &index in pairing.iter().flatten() {
        unpaired.remove(&identity(&old[index].key));
    }
    for (index, entry) in pairing.iter_mut().zip(new).filter(|(index, _)| index.is_none()) {
        *index = unpaired.remove(&identity(&entry.key));
    }
    pairing
}

/// Pairs items so that the old indexes ascend.
pub(super) fn pair_items(old: &[Node], new: &[Node]) -> Pairing {
    let mut unpaired = queues(old.iter().map(identity));
    let mut pairing = vec![None; new.len()];
    let mut moved = vec![false; new.len()];
    let (mut old_start, mut new_start) = (0, 0);
    let mut gaps = Vec::new();
    for (position, item) in new.iter().enumerate() {
        match unpaired.get_mut(&identity(item)).and_then(VecDeque::pop_front) {
            Some(index) if index >= old_start => {
                pairing[position] = Some(index);
                gaps.push((old_start..index, new_start..position));
                (old_start, new_start) = (index + 1, position + 1);
            }
            Some(_) => moved[position] = true,
            None => {}
        }
    }
    gaps.push((old_start..old.len(), new_start..new.len()));
    for (olds, news) in gaps {
        let from_the_end = || olds.clone().rev().zip(news.clone().rev());
        let tail = from_the_end().take_while(|&(index, position)| same_data(&old[index], &new[position])).count();
        let from_the_start = (olds.start..olds.end - tail).zip(news.start..news.end - tail);
        for (index, position) in from_the_start.chain(from_the_end().take(tail)) {
            pairing[position] = Some(index).filter(|_| !moved[position]);
        }
    }
    pairing
}

/// Tells a node, changed or not, from its equals elsewhere.
fn identity(node: &Node) -> (Option<usize>, Range<usize>) {
    (node.span().source().map(|source| Arc::as_ptr(source).addr()), node.span().range())
}

fn queues<K: Eq + std::hash::Hash>(keys: impl Iterator<Item = K>) -> HashMap<K, VecDeque<usize>> {
    let mut queues = HashMap::<K, VecDeque<usize>>::default();
    for (index, key) in keys.enumerate() {
        queues.entry(key).or_default().push_back(index);
    }
    queues
}
