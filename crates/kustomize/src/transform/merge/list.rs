//! Lists that are merged item by item.

use cmgen_resource::overwrite;
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Node, Tag, Value};
use foldhash::{HashMap, HashSet};

use super::keyed_items::KeyedItems;
use super::{DIRECTIVE, Directive, Merger, SMALL, in_layout};
use crate::schema::ValueSchema;

/// An item's value for each merge key; empty where it has none.
type MergeKeyValues<'a> = Vec<&'a str>;

impl<'a> Merger<'a> {
    pub(super) fn merge_list(
        self,
        old: Option<&Node>,
        patch: Option<&Node>,
        keys: &[&str],
        item_shape: Option<ValueSchema<'a>>,
    ) -> Result<Option<Node>> {
        let Some(first) = old.or(patch) else { return Ok(None) };
        if patch.is_none() && has_distinct_items(first, keys) {
            let tidy =
                |item: &Node| Ok(self.merge(Some(item), None, item_shape)?.filter(|tidied| !tidied.is_same(item)));
            return Ok(cmgen_resource::replace_items(first, tidy)?.or_else(|| old.cloned()));
        }

        let mut is_new = old.zip(patch).map_or(old.is_none(), |(old, patch)| old.is_same(patch));
        let mut patch_items = patch.map_or(&[][..], Node::items).to_vec();
        if old.is_some() {
            match take_directive(&mut patch_items)? {
                Directive::Delete => return Ok(None),
                Directive::Replace => is_new = true,
                Directive::Merge => {}
            }
        }
        let (old_items, patch_items) =
            if is_new { (&patch_items[..], None) } else { (first.items(), Some(&patch_items[..])) };
        let items = match keys {
            [] => merge_scalars(old_items, patch_items.unwrap_or_default())?,
            keys => self.merge_by_keys(old_items, patch_items, keys, item_shape)?,
        };
        Ok(Some(in_layout(first.with_value(Value::List(items)), old, patch)))
    }

    /// Without `patch`, the list is the patch's own and is merged with itself.
    ///
    /// The merged items are gathered, the patch's first, and then the old list is laid over them. That
    /// is what decides the order, and why an item without its key displaces others.
    fn merge_by_keys(
        self,
        old: &[Node],
        patch: Option<&[Node]>,
        all_keys: &[&str],
        shape: Option<ValueSchema<'a>>,
    ) -> Result<Vec<Node>> {
        let every_item = || patch.unwrap_or_default().iter().chain(old);
        if let Some(stray) = old.iter().find(|item| !item.is_map() && !item.is_null()) {
            return Err(Diagnostic::new(format!("expected a map with `{}`, found {}", all_keys[0], stray.describe()))
                .at(stray.span()));
        }
        let is_used = |key: &&str| every_item().any(|item| !item.text_in(&[key]).is_empty());
        let keys: Vec<&str> = all_keys.iter().copied().filter(is_used).collect();
        let keys = if keys.is_empty() { all_keys } else { &keys };

        let mut remaining = KeyedItems::new(keys, old);
        let patch_items = patch.map(|items| KeyedItems::new(keys, items));
        let mut gathered = KeyedItems::new(keys, &[]);
        for identity in identities(every_item(), keys, all_keys.len()) {
            let old_at = remaining.find(&identity);
            let old_item = old_at.and_then(|at| remaining.get(at)).cloned();
            let patch_item = match &patch_items {
                Some(items) => items.find(&identity).and_then(|at| items.get(at)),
                None => old_item.as_ref(),
            };
            let Some(merged) = self.merge(old_item.as_ref(), patch_item, shape)?.filter(|merged| !merged.is_empty())
            else {
                // An item of a new list that escapes its own deletion, for want of a key, still loses the directive.
                if let Some((at, mut item)) = old_at.zip(old_item).filter(|_| patch.is_none()) {
                    item.remove(DIRECTIVE);
                    remaining.replace(at, item);
                }
                remaining.remove(&identity);
                continue;
            };
            // `$patch: replace` in an item makes a new one, over which the untouched old one is laid.
            let leaves_old = patch.is_some() && patch_item.is_some_and(|item| item.text_in(&[DIRECTIVE]) == "replace");
            if let Some(at) = old_at.filter(|_| !leaves_old) {
                remaining.replace(at, merged.clone());
            }
            gathered.put(&identity, merged);
        }
        remaining.into_items().into_iter().for_each(|item| gathered.lay_over(item));
        Ok(gathered.into_items())
    }
}

/// Whether each item has all its keys and no other item has the same, so that nothing can collapse.
fn has_distinct_items(list: &Node, keys: &[&str]) -> bool {
    let items = list.items();
    let Some(&first_key) = keys.first() else { return false };
    let name = |item: &'_ Node| item.get(first_key).filter(|name| !name.text_or_empty().is_empty()).is_some();
    let is_uniform = |key: &&str| {
        items.iter().all(|item| !item.text_in(&[key]).is_empty()) || items.iter().all(|item| item.get(key).is_none())
    };
    if !items.iter().all(name) || !keys[1..].iter().all(is_uniform) {
        return false;
    }
    let names = items.iter().map(|item| item.text_in(&[first_key]));
    if items.len() > SMALL {
        return names.collect::<HashSet<_>>().len() == items.len();
    }
    names.clone().enumerate().all(|(at, name)| !names.clone().take(at).any(|earlier| earlier == name))
}

/// Removes an item that is only `$patch: …`, and returns what it says.
fn take_directive(items: &mut Vec<Node>) -> Result<Directive> {
    let marked = items.iter().find(|item| item.get(DIRECTIVE).is_some()).filter(|item| item.entries().len() == 1);
    let Some(word) = marked.and_then(|item| item.get(DIRECTIVE)).cloned() else { return Ok(Directive::Merge) };
    items.retain(|item| !item.is_empty() && item.text_in(&[DIRECTIVE]) != word.text());
    Directive::from_value(&word)
}

/// The distinct identities, in order. One that lacks a key takes it from another that it agrees with.
fn identities<'a>(items: impl Iterator<Item = &'a Node>, keys: &[&str], key_count: usize) -> Vec<MergeKeyValues<'a>> {
    let mut identities: Vec<MergeKeyValues<'a>> =
        items.map(|item| keys.iter().map(|key| item.text_in(&[key])).collect()).collect();
    if key_count > 1 {
        keep_distinct(&mut identities);
        absorb_keyless(&mut identities, key_count);
    }
    if keys.len() > 1 {
        let mut groups: HashMap<&str, Vec<usize>> = HashMap::default();
        identities.iter().enumerate().for_each(|(at, identity)| groups.entry(identity[0]).or_default().push(at));
        for at in 0..identities.len() {
            if !identities[at].contains(&"") {
                continue;
            }
            let agrees = |other: &MergeKeyValues<'a>| {
                let pairs = || identities[at].iter().zip(other);
                !other.contains(&"")
                    && pairs().all(|(own, other)| own.is_empty() || own == other)
                    && pairs().any(|(own, other)| own == other)
            };
            let complete = match identities[at][0] {
                "" => identities.iter().find(|other| agrees(other)),
                first => groups[first].iter().map(|&other| &identities[other]).find(|other| agrees(other)),
            };
            if let Some(complete) = complete.cloned() {
                identities[at] = complete;
            }
        }
    }
    keep_distinct(&mut identities);
    identities
}

fn keep_distinct(identities: &mut Vec<MergeKeyValues<'_>>) {
    let mut seen = HashSet::default();
    identities.retain(|identity| seen.insert(identity.clone()));
}

/// With two keys, an item that has neither is taken for one that lacks a key: an earlier one, or else the last.
fn absorb_keyless(identities: &mut Vec<MergeKeyValues<'_>>, key_count: usize) {
    let given = |identity: &MergeKeyValues<'_>| identity.iter().filter(|value| !value.is_empty()).count();
    let is_partial = |identity: &MergeKeyValues<'_>| (1..key_count).contains(&given(identity));
    let Some(keyless) = identities.iter().position(|identity| given(identity) == 0) else { return };
    if identities[..keyless].iter().any(is_partial) {
        identities.remove(keyless);
    } else if let Some(last) = identities.iter().rposition(is_partial) {
        identities[keyless] = identities.remove(last);
    }
}

/// The patch's values, then the others, each once.
fn merge_scalars(old: &[Node], patch: &[Node]) -> Result<Vec<Node>> {
    if let Some(stray) = patch.iter().chain(old).find(|item| !item.is_scalar()) {
        return Err(Diagnostic::new(format!("expected a single value in this list, found {}", stray.describe()))
            .at(stray.span()));
    }
    let as_before: HashMap<&str, &Node> = old.iter().map(|item| (item.text(), item)).collect();
    let mut seen = HashSet::default();
    let values = patch.iter().chain(old).filter(|item| !item.is_null() && seen.insert(item.text()));
    let in_patch: HashSet<&str> = patch.iter().map(Node::text).collect();
    // kustomize writes a value anew, without its type, unless both lists have it.
    let merged = |item: &Node| match as_before.get(item.text()) {
        Some(&old) if in_patch.contains(item.text()) => Ok(old.clone()),
        _ if item.as_scalar().is_some_and(|scalar| scalar.tag == Tag::Untagged) => Ok(item.clone()),
        _ => overwrite(item, item.text(), Tag::Untagged),
    };
    values.map(merged).collect()
}
