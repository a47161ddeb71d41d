//! Takes out of a build all that tells of a secret, and so all that changes when a secret does.

use cmgen_kustomize::Build;
use cmgen_resource::Resource;
use cmgen_resource::secrecy::{REDACTED, is_hidden_key};
use cmgen_yaml::{Entry, Node, Value};

use crate::diff::SecretHashes;

/// The build's objects, each with its redacted tree, in an order that no secret has a part in.
pub(super) fn objects(build: &Build) -> Vec<(&Resource, Node)> {
    // An object that is left out of the output still gives its name to the references.
    let named = build.resources.iter().chain(&build.local_config);
    let hashes = SecretHashes::of(&named.map(|object| (None, Some(object))).collect::<Vec<_>>());
    let mut roots = Vec::with_capacity(build.resources.len());
    let are_sorted_by_name =
        |a: &Resource, b: &Resource| a.id().gvk == b.id().gvk && a.id().namespace == b.id().namespace;
    for run in build.resources.chunk_by(are_sorted_by_name) {
        let start = roots.len();
        roots.extend(
            run.iter().map(|object| (object, redact(&object.root, &hashes).unwrap_or_else(|| object.root.clone()))),
        );
        // Whether `db-<hash>` comes before `db-admin` would depend on the hash.
        if roots[start..].iter().any(|(object, root)| object.name() != name(root)) {
            roots[start..].sort_by(|(_, a), (_, b)| name(a).cmp(name(b)));
        }
    }
    roots
}

fn name(root: &Node) -> &str {
    root.text_in(&["metadata", "name"])
}

/// The keys that are really pieces of a value become a single one.
fn fold_hidden_keys(entries: &mut Vec<Entry>) {
    let first = entries.extract_if(.., |entry| is_hidden_key(entry)).reduce(|first, _| first);
    entries.extend(first.map(|piece| Entry { key: Node::string(REDACTED, &Default::default()), value: piece.value }));
}

/// Gives `None` if the tree has nothing to hide.
fn redact(node: &Node, hashes: &SecretHashes<'_>) -> Option<Node> {
    let mut changed: Option<Node> = None;
    match node.value() {
        Value::Scalar(scalar) if scalar.secret => return Some(Node::string(REDACTED, node.span())),
        Value::Scalar(scalar) => {
            let masked = hashes.mask(&scalar.text);
            return (masked != scalar.text).then(|| Node::string(masked, node.span()));
        }
        Value::List(items) => {
            for (index, item) in items.iter().enumerate().filter_map(|(at, item)| Some((at, redact(item, hashes)?))) {
                changed.get_or_insert_with(|| node.clone()).items_mut()?[index] = item;
            }
        }
        Value::Map(entries) if entries.iter().any(is_hidden_key) => {
            let mut folded = node.clone();
            fold_hidden_keys(folded.entries_mut()?);
            return redact(&folded, hashes).or(Some(folded));
        }
        Value::Map(entries) => {
            let values = entries.iter().map(|entry| redact(&entry.value, hashes));
            for (index, value) in values.enumerate().filter_map(|(at, value)| Some((at, value?))) {
                changed.get_or_insert_with(|| node.clone()).entries_mut()?[index].value = value;
            }
        }
    }
    changed
}
