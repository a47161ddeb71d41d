//! `behavior: merge` and `behavior: replace`.

use cmgen_resource::{Resource, as_string_map, base64, string_value};
use cmgen_source::{Diagnostic, Span};
use cmgen_yaml::{Entry, Node, Scalar, Style, Tag, Value};
use foldhash::{HashMap, HashSet};

use crate::generate::field;

/// Makes `old` the generated object, keeping its name, labels, annotations and past, and on a merge its keys.
pub(crate) fn overlay(old: &mut Resource, generated: &Resource, is_merge: bool, warnings: &mut Vec<Diagnostic>) {
    let mut metadata = Vec::new();
    for name in ["name", "namespace"] {
        let value = old.root.get_in(&["metadata", name]).filter(|value| !value.text_or_empty().is_empty());
        metadata.extend(value.map(|value| field(name, as_string(value))));
    }
    for (name, old, new) in
        [("labels", old.labels(), generated.labels()), ("annotations", old.annotations(), generated.annotations())]
    {
        let entries = united(old.map(as_string_map).as_ref().map_or(&[], Node::entries), entries_of(new));
        let entries: Vec<_> =
            entries.into_iter().map(|entry| Entry { value: as_string(&entry.value), ..entry }).collect();
        metadata.extend((!entries.is_empty()).then(|| field(name, Node::map(entries, &Span::default()))));
    }

    let mut root = generated.root.clone();
    let old_metadata = old.root.get("metadata").unwrap_or(&old.root);
    root.insert("metadata", in_layout_of(old_metadata, metadata));
    if is_merge {
        merge_keys(&mut root, old, warnings);
    }
    old.root = in_layout_of(&old.root, root.entries().to_vec());
    old.state.needs_hash &= generated.state.needs_hash;
    old.state.is_encrypted |= generated.state.is_encrypted;
    old.state.shared_values.clear();
    old.state.rollout = generated.state.rollout.clone().or(old.state.rollout.take());
    old.state.shadowed.extend(generated.state.shadowed.iter().cloned());
    old.state.key_origins.merge(&generated.state.key_origins);
    if !is_merge || generated.state.templated.is_some() {
        old.state.templated = generated.state.templated.clone();
    }
}

fn merge_keys(root: &mut Node, old: &Resource, warnings: &mut Vec<Diagnostic>) {
    let mut old_data = inherited(old.root.get("data"));
    if let Some(string_data) = old.root.entry("stringData").filter(|entry| old.is_secret() && !entry.value.is_empty()) {
        warnings.push(
            Diagnostic::new(format!("kustomize drops the `stringData` of {} in this merge; cmgen keeps it", old.id()))
                .at(root.span())
                .related(string_data.key.span(), "cmgen moves these keys to `data`")
                .help("to get the same output from both tools, move these keys to `data` or to a generator"),
        );
        let encode = |entry: Entry| Entry {
            value: string_value(base64::encode_lines(entry.value.text().as_bytes()), entry.value.span()),
            ..entry
        };
        old_data = united(&old_data, &inherited(Some(&string_data.value)).into_iter().map(encode).collect::<Vec<_>>());
    }

    let generated = root.clone();
    let old_binary_data = inherited(old.root.get("binaryData"));
    for (name, mut kept, other) in [("data", old_data, "binaryData"), ("binaryData", old_binary_data, "data")] {
        if !kept.is_empty() {
            drop_moved_keys(&mut kept, entries_of(generated.get(other)), warnings);
        }
        let entries = united(&kept, entries_of(generated.get(name)));
        match old.root.get(name) {
            _ if entries.is_empty() => drop(root.remove(name)),
            Some(old_map) if !old_map.is_flow() => root.insert(name, old_map.with_value(Value::Map(entries))),
            _ => root.insert(name, Node::map(entries, &Span::default())),
        }
    }
}

/// Drops inherited keys that the generator sets in the other map, since no key may be in both.
fn drop_moved_keys(kept: &mut Vec<Entry>, elsewhere: &[Entry], warnings: &mut Vec<Diagnostic>) {
    let moved: HashMap<&str, &Entry> = elsewhere.iter().map(|entry| (entry.name(), entry)).collect();
    kept.retain(|old| {
        let Some(new) = moved.get(old.name()) else { return true };
        warnings.push(
            Diagnostic::new(format!(
                "kustomize prints the key `{}` in both `data` and `binaryData`; cmgen keeps the later one",
                old.name()
            ))
            .at(new.key.span())
            .related(old.key.span(), "one of these is UTF-8 text, and the other is not"),
        );
        false
    });
}

fn entries_of(map: Option<&Node>) -> &[Entry] {
    map.map_or(&[], Node::entries)
}

/// The target's keys, each a string as it was spelt. Of repeated keys the first counts.
fn inherited(map: Option<&Node>) -> Vec<Entry> {
    let mut seen = HashSet::with_capacity_and_hasher(entries_of(map).len(), Default::default());
    let entries = entries_of(map).iter().filter(|entry| seen.insert(entry.name()));
    let as_key = |key: &Node| match key.as_scalar() {
        Some(scalar) if scalar.tag == Tag::Str => key.clone(),
        _ => Node::string(key.text(), key.span()),
    };
    entries.map(|entry| Entry { key: as_key(&entry.key), value: as_string(&entry.value) }).collect()
}

/// A value as a freshly set string, but remembering how it was written. Null, a list and a map are empty.
fn as_string(value: &Node) -> Node {
    let Some(old) = value.as_scalar().filter(|_| !value.is_null()) else { return Node::string("", value.span()) };
    let style = cmgen_resource::string_style(&old.text);
    if old.tag == Tag::Str && !old.explicit_tag && old.style == style {
        return value.clone();
    }
    let written = if old.tag == Tag::Str { old.written } else { Style::Plain };
    value.with_value(Value::Scalar(Scalar { tag: Tag::Str, explicit_tag: false, style, written, ..old.clone() }))
}

/// The old entries with the new ones over them, in place; then the keys that are only new.
fn united(old: &[Entry], new: &[Entry]) -> Vec<Entry> {
    let mut overriding: HashMap<&str, &Entry> = new.iter().map(|entry| (entry.name(), entry)).collect();
    let mut entries = Vec::with_capacity(old.len() + new.len());
    entries.extend(old.iter().map(|entry| match overriding.remove(entry.name()) {
        Some(new) => Entry { key: entry.key.clone(), value: new.value.clone() },
        None => entry.clone(),
    }));
    entries.extend(new.iter().filter(|entry| overriding.contains_key(entry.name())).cloned());
    entries
}

/// A map of `entries` in the order and with the keys of `old`, so that its comments are kept.
fn in_layout_of(old: &Node, mut entries: Vec<Entry>) -> Node {
    entries.sort_by_key(|entry| old.position(entry.name()).unwrap_or(usize::MAX));
    for entry in &mut entries {
        if let Some(old) = old.entry(entry.name()) {
            entry.key = old.key.clone();
        }
    }
    Node::map(entries, old.span())
}
