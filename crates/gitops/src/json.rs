//! The controllers handle specs and parameters as JSON. These are the ways between that and the tree.

use cmgen_source::{Result, Span};
use cmgen_yaml::{Entry, Node, Reading, Scalar, Tag};
use serde_json::Value;

pub(crate) fn from_node(node: &Node) -> Result<Value> {
    cmgen_yaml::from_node(node, Reading::Lenient)
}

pub(crate) fn to_node(value: &Value, at: &Span) -> Node {
    match value {
        Value::String(text) => Node::string(text, at),
        Value::Array(items) => Node::list(items.iter().map(|item| to_node(item, at)).collect(), at),
        Value::Object(map) => Node::map(map.iter().map(|(key, it)| Entry::new(key, to_node(it, at))).collect(), at),
        Value::Null | Value::Bool(_) | Value::Number(_) => {
            let text = value.to_string();
            Node::scalar(Scalar::new(&text, Tag::of(&text)), at)
        }
    }
}

/// A JSON merge patch: maps merge, null deletes, and anything else replaces.
pub(crate) fn merged(target: &Node, patch: &Node) -> Node {
    if !patch.is_map() || !target.is_map() {
        return patch.clone();
    }
    let mut result = target.clone();
    for entry in patch.entries() {
        match target.get(entry.name()) {
            _ if entry.value.is_null() => drop(result.remove(entry.name())),
            Some(old) => result.insert(entry.name(), merged(old, &entry.value)),
            None => result.insert(entry.name(), entry.value.clone()),
        }
    }
    result
}

/// The field at a path, unless it is missing, null or empty.
pub(crate) fn given<'a>(node: &'a Node, path: &[&str]) -> Option<&'a Node> {
    node.get_in(path)
        .filter(|field| if field.is_scalar() { !field.text_or_empty().is_empty() } else { !field.is_empty() })
}

/// The items of the list at a path. Empty if there is none.
pub(crate) fn items<'a>(node: &'a Node, path: &[&str]) -> &'a [Node] {
    node.get_in(path).map_or(&[], Node::items)
}

/// The entries of the map at a path. Empty if there is none.
pub(crate) fn entries<'a>(node: &'a Node, path: &[&str]) -> &'a [Entry] {
    node.get_in(path).map_or(&[], Node::entries)
}

pub(crate) fn is_true(node: &Node, path: &[&str]) -> bool {
    node.text_in(path).eq_ignore_ascii_case("true")
}

/// Calls `visit` for each key and each single value in a tree.
pub fn for_each_scalar<'a>(node: &'a Node, visit: &mut impl FnMut(&'a Node)) {
    if node.is_scalar() {
        return visit(node);
    }
    let members = node.entries().iter().flat_map(|entry| [&entry.key, &entry.value]);
    members.chain(node.items()).for_each(|member| for_each_scalar(member, visit));
}

/// Sets one of the `labels` or `annotations` of an object.
pub(crate) fn set_metadata(root: &mut Node, field: &str, key: &str, value: Node) {
    let Some(metadata) = root.get_mut("metadata") else { return };
    let mut map = metadata.get(field).filter(|it| it.is_map()).cloned().unwrap_or(Node::map(Vec::new(), value.span()));
    map.insert(key, value);
    metadata.insert(field, map);
}

/// The name under which a kustomization has a field. kustomize reads names in any case.
pub(crate) fn spelling_in(kustomization: &Node, field: &str) -> cmgen_yaml::Text {
    let mut names = kustomization.entries().iter().map(Entry::name);
    names.rfind(|name| name.eq_ignore_ascii_case(field)).unwrap_or(field).into()
}

/// Adds items to the end of one of a kustomization's lists.
pub(crate) fn append(kustomization: &mut Node, field: &str, added: impl IntoIterator<Item = Node>) {
    let field = spelling_in(kustomization, field);
    let old = kustomization.get(&field).filter(|old| !old.is_null());
    let all: Vec<Node> = old.map_or(&[][..], Node::items).iter().cloned().chain(added).collect();
    if let Some(first) = all.first().filter(|_| old.is_none_or(Node::is_list)) {
        let at = old.unwrap_or(first).span().clone();
        kustomization.insert(&field, Node::list(all, &at));
    }
}
