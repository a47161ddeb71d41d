//! Marks what is secret in an object. In a Secret that is everything which is not known to be safe.

use std::ops::Range;
use std::path::Path;

use cmgen_yaml::{Entry, Node, Value};
use foldhash::HashSet;

use super::pieces::is_plausible_key;
use crate::Gvk;

/// The fields of a Secret that hold no secret. `sops` describes the encryption, and the last three are metadata that
/// has lost its indentation.
const SAFE_FIELDS: &[&str] = &["sops", "namespace", "labels", "annotations"];
/// The fields of a Secret, and of its metadata, that are safe as long as they hold one word.
const SAFE_WORDS: &[&str] = &["apiVersion", "kind", "type", "immutable"];
const SAFE_METADATA_WORDS: &[&str] = &[
    "name",
    "namespace",
    "generateName",
    "uid",
    "resourceVersion",
    "generation",
    "selfLink",
    "creationTimestamp",
    "deletionTimestamp",
    "deletionGracePeriodSeconds",
];
const SAFE_METADATA: &[&str] = &["finalizers", "ownerReferences", "managedFields"];

/// The annotations in which tools keep a copy of a Secret's data.
const COPYING_ANNOTATIONS: &[&str] = &[
    "kubectl.kubernetes.io/last-applied-configuration",
    "kapp.k14s.io/original",
    "objectset.rio.cattle.io/applied",
    "openshift.io/token-secret.value",
];

/// Marks what a step has added to an object. A tree that needs no new mark is not copied.
pub(crate) fn mark_object(root: &mut Node, gvk: &Gvk) {
    if !gvk.kind.eq_ignore_ascii_case("Secret") {
        // Only a Secret has this field, so the object is one whose kind is misspelt.
        hide_fields(root, &[], |entry| entry.name() == "stringData");
        return;
    }
    // A custom resource of this name has a group with a dot, and fields of its own.
    let is_custom = gvk.group.contains('.');
    let changes = [
        hide_fields(root, &[], |entry| match entry.name() {
            "data" | "binaryData" | "stringData" => true,
            name => !is_custom && name != "metadata" && !SAFE_FIELDS.contains(&name) && !is_word_of(SAFE_WORDS, entry),
        }),
        hide_fields(root, &["metadata"], |entry| match entry.name() {
            "labels" | "annotations" => !entry.value.is_map() && !entry.value.is_empty(),
            name => !SAFE_METADATA.contains(&name) && !is_word_of(SAFE_METADATA_WORDS, entry),
        }),
        hide_fields(root, &["metadata", "labels"], |entry| !entry.value.is_scalar()),
        hide_fields(root, &["metadata", "annotations"], |entry| {
            !entry.value.is_scalar() || COPYING_ANNOTATIONS.contains(&entry.name())
        }),
    ];
    let has_pairs = ["labels", "annotations"].into_iter().any(|field| root.get_in(&["metadata", field]).is_some());
    if has_pairs && changes.contains(&true) {
        mark_aliases(std::slice::from_mut(root));
    }
}

/// A line of a value that has lost its key continues the value above it, after a space.
fn is_word_of(fields: &[&str], entry: &Entry) -> bool {
    let text = entry.value.text();
    let is_template = || text.contains(['{', '<']);
    fields.contains(&entry.name()) && entry.value.is_scalar() && (!text.contains(char::is_whitespace) || is_template())
}

/// Hides the chosen fields of the map at `path`, and tells whether one of them was not hidden yet.
fn hide_fields(root: &mut Node, path: &[&str], is_secret: impl Fn(&Entry) -> bool) -> bool {
    let needs_mark = |entry: &Entry| is_secret(entry) && !is_all_marked(&entry.value);
    if !root.get_in(path).is_some_and(|map| map.entries().iter().any(needs_mark)) {
        return false;
    }
    let map = path.iter().try_fold(root, |node, key| node.get_mut(key));
    for entry in map.and_then(Node::entries_mut).into_iter().flatten().filter(|entry| needs_mark(entry)) {
        if !COPYING_ANNOTATIONS.contains(&entry.name()) {
            hide_odd_key(entry);
        }
        hide_data(&mut entry.value);
    }
    true
}

/// Hides a map's values, and of its keys those that are pieces of a value.
fn hide_data(data: &mut Node) {
    let Value::Map(entries) = data.value_mut() else { return hide_whole(data) };
    for entry in entries.iter_mut().filter(|entry| !is_all_marked(&entry.value)) {
        hide_odd_key(entry);
        hide_whole(&mut entry.value);
    }
}

/// In brackets, what follows a comma in a value becomes a key without a colon.
fn hide_odd_key(entry: &mut Entry) {
    let span = entry.key.span();
    let after_key = span.source().and_then(|source| source.text().get(span.range().end..)).unwrap_or(":");
    let lacks_colon = entry.value.is_null() && after_key.trim_start().starts_with([',', '}']);
    if lacks_colon || !is_plausible_key(entry.name()) {
        entry.key.mark_secret();
    }
}

fn hide_whole(node: &mut Node) {
    match node.value_mut() {
        Value::Scalar(scalar) => scalar.secret = true,
        Value::List(items) => items.iter_mut().for_each(hide_whole),
        Value::Map(entries) => entries.iter_mut().flat_map(|it| [&mut it.key, &mut it.value]).for_each(hide_whole),
    }
}

fn is_all_marked(node: &Node) -> bool {
    match node.value() {
        Value::Scalar(scalar) => scalar.secret,
        Value::List(items) => items.iter().all(is_all_marked),
        Value::Map(entries) => entries.iter().all(|entry| is_all_marked(&entry.value)),
    }
}

/// An anchor and its aliases have one span and one text.
type Spelling<'a> = (&'a Path, Range<usize>, &'a str);

fn spelling(node: &Node) -> Option<Spelling<'_>> {
    Some((node.span().path()?, node.span().range(), node.text())).filter(|_| !node.text_or_empty().is_empty())
}

/// Marks each value that an alias makes one with a secret value. An object's name and namespace are public, so an alias
/// of them in a Secret does not hide them.
pub fn mark_aliases(roots: &mut [Node]) {
    let before = roots.to_vec();
    let mut secrets = HashSet::default();
    before.iter().for_each(|root| gather_marked(root, &mut secrets));
    let names = before.iter().flat_map(|root| ["name", "namespace"].map(|field| root.get_in(&["metadata", field])));
    for name in names.flatten().filter_map(spelling) {
        secrets.remove(&name);
    }
    roots.iter_mut().for_each(|root| mark_spellings(root, &secrets));
}

fn gather_marked<'a>(node: &'a Node, found: &mut HashSet<Spelling<'a>>) {
    match node.value() {
        Value::Scalar(scalar) => found.extend(spelling(node).filter(|_| scalar.secret)),
        Value::List(items) => items.iter().for_each(|item| gather_marked(item, found)),
        Value::Map(entries) => entries.iter().for_each(|entry| gather_marked(&entry.value, found)),
    }
}

fn mark_spellings(node: &mut Node, secrets: &HashSet<Spelling<'_>>) {
    if node.is_scalar() {
        if !node.holds_secret() && spelling(node).is_some_and(|it| secrets.contains(&it)) {
            node.mark_secret();
        }
        return;
    }
    match node.value_mut() {
        Value::List(items) => items.iter_mut().for_each(|item| mark_spellings(item, secrets)),
        Value::Map(entries) => entries.iter_mut().for_each(|entry| mark_spellings(&mut entry.value, secrets)),
        Value::Scalar(_) => {}
    }
}
