//! Ways through a tree, and ways to speak of it, that several rules share.

use cmgen_resource::Resource;
use cmgen_resource::secrecy::{REDACTED, text_of};
pub(crate) use cmgen_schema::has_placeholder;
use cmgen_source::Span;
use cmgen_yaml::{Entry, Node, Value};
use foldhash::HashMap;

/// The maps on the way to a value, outermost first, each with the entry that was taken.
pub(crate) type Trail<'a> = [(&'a Node, &'a Entry)];

/// Visits every value, also lists and maps. The items of a list have the list's trail.
pub(crate) fn walk<'a>(root: &'a Node, visit: &mut impl FnMut(&'a Node, &Trail<'a>)) {
    fn descend<'a>(
        node: &'a Node,
        trail: &mut Vec<(&'a Node, &'a Entry)>,
        visit: &mut impl FnMut(&'a Node, &Trail<'a>),
    ) {
        visit(node, trail);
        node.items().iter().for_each(|item| descend(item, trail, visit));
        for entry in node.entries() {
            trail.push((node, entry));
            descend(&entry.value, trail, visit);
            trail.pop();
        }
    }
    descend(root, &mut Vec::new(), visit);
}

pub(crate) fn any_value(node: &Node, test: &impl Fn(&Node) -> bool) -> bool {
    test(node)
        || node.items().iter().any(|item| any_value(item, test))
        || node.entries().iter().any(|entry| any_value(&entry.value, test))
}

/// The key `steps` levels above the value; 0 is its own. Empty above the root.
pub(crate) fn key_above<'a>(trail: &Trail<'a>, steps: usize) -> &'a str {
    trail.iter().rev().nth(steps).map_or("", |(_, entry)| entry.name())
}

/// `spec.template.spec`.
pub(crate) fn field_path(trail: &Trail<'_>) -> String {
    trail.iter().map(|(_, entry)| entry.name()).collect::<Vec<_>>().join(".")
}

/// Of repeated keys the first counts, as in a patch.
pub(crate) fn by_key(map: &Node) -> HashMap<&str, &Entry> {
    map.entries().iter().rev().map(|entry| (entry.name(), entry)).collect()
}

/// Visits each scalar that a step set, with the one that was in its place. The step may add, but not reorder.
pub(crate) fn set_scalars<'a>(
    before: Option<&'a Node>,
    after: &'a Node,
    key: &'a str,
    visit: &mut impl FnMut(&'a str, Option<&'a Node>, &'a Node),
) {
    if before.is_some_and(|before| before.is_same(after)) {
        return;
    }
    match after.value() {
        Value::Scalar(_) => visit(key, before, after),
        Value::List(items) => {
            for (index, item) in items.iter().enumerate() {
                set_scalars(before.and_then(|list| list.items().get(index)), item, key, visit);
            }
        }
        Value::Map(entries) => {
            for (index, entry) in entries.iter().enumerate() {
                let old = before.and_then(|map| map.entries().get(index)).filter(|old| old.name() == entry.name());
                set_scalars(old.map(|old| &old.value), &entry.value, entry.name(), visit);
            }
        }
    }
}

/// Whether both would be printed alike.
pub(crate) fn same_content(one: &Node, other: &Node) -> bool {
    match (one.value(), other.value()) {
        _ if one.is_same(other) => true,
        (Value::Scalar(_), Value::Scalar(_)) => one.typed().ok() == other.typed().ok(),
        (Value::List(ones), Value::List(others)) => {
            ones.len() == others.len() && ones.iter().zip(others).all(|(one, other)| same_content(one, other))
        }
        (Value::Map(ones), Value::Map(others)) if ones.len() == others.len() => {
            let mut index = None;
            ones.iter().zip(others).all(|(one, beside)| {
                let twin = match one.name() == beside.name() {
                    true => Some(beside),
                    false => index.get_or_insert_with(|| by_key(other)).get(one.name()).copied(),
                };
                twin.is_some_and(|twin| same_content(&one.value, &twin.value))
            })
        }
        _ => false,
    }
}

/// A field of a kustomization, whose names ignore case.
pub(crate) fn setting<'a>(map: &'a Node, name: &str) -> Option<&'a Entry> {
    map.entries().iter().rfind(|entry| entry.name().eq_ignore_ascii_case(name))
}

/// The whole lines of a map's entry, if they hold nothing else and the map can do without it.
pub(crate) fn lines_of(map: &Node, entry: &Entry) -> Option<Span> {
    let source = entry.key.span().source().filter(|source| source.host().is_none())?;
    let (start, end) = (entry.key.span().range().start, entry.value.span().range().end);
    let line_start = source.line_range(source.line_index(start)).start;
    let next_line = source.line_range(source.line_index(end) + 1).start;
    let is_blank = |range| source.text().get(range).is_some_and(|text: &str| text.trim().is_empty());
    let is_alone = start < end && is_blank(line_start..start) && is_blank(end..next_line);
    let has_comment = || source.text()[start..end].contains('#');
    (is_alone && !has_comment() && !map.is_flow() && map.entries().len() > 1)
        .then(|| source.span(line_start..next_line))
}

/// `ConfigMap settings`.
pub(crate) fn title(root: &Node) -> String {
    format!("{} {}", root.text_in(&["kind"]), root.get_in(&["metadata", "name"]).map_or("", text_of))
}

/// The title that an object was defined with, which is the same in every overlay.
pub(crate) fn first_title(object: &Resource) -> String {
    title(object.history().first().map_or(&object.root, |outcome| &outcome.root))
}

/// The name that an object has now. A short password can be worked out from a hash, so that is left out.
pub(crate) fn final_name(object: &Resource) -> String {
    match object.root.get_in(&["metadata", "name"]) {
        Some(name) if name.holds_secret() => REDACTED.into(),
        _ if object.state.needs_hash => format!("{}-<hash>", object.unhashed_name()),
        _ => object.name().into(),
    }
}

/// `a, b and c`, cut short if there are many.
pub(crate) fn listed(names: impl IntoIterator<Item = String>) -> String {
    cmgen_source::words::listed(&Vec::from_iter(names))
}
