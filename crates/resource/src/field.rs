//! Setting values as kustomize does. Quoting matters, because it decides the type that is printed.

use cmgen_source::{Diagnostic, Result, Span};
use cmgen_yaml::{Entry, Node, Scalar, Style, Tag, Text, Value, is_yaml11_non_string};

/// A new string, in the style that kustomize gives it.
pub fn string_value(text: impl Into<Text>, span: &Span) -> Node {
    Node::scalar(string_scalar(text.into()), span)
}

fn string_scalar(text: Text) -> Scalar {
    Scalar { style: string_style(&text), ..Scalar::new(text, Tag::Str) }
}

/// The style that kustomize gives a string that it sets.
pub fn string_style(text: &str) -> Style {
    match text {
        text if text.contains('\n') => Style::Literal,
        text if is_yaml11_non_string(text) => Style::DoubleQuoted,
        _ => Style::Plain,
    }
}

/// Quotes plain text that YAML 1.1 would read as something else. `None` if it needs no quotes.
pub fn quote_if_ambiguous(node: &Node) -> Option<Node> {
    let scalar = node.as_scalar()?;
    let is_bare_text = scalar.style == Style::Plain && matches!(scalar.tag, Tag::Str | Tag::Untagged);
    (is_bare_text && !scalar.explicit_tag && is_yaml11_non_string(&scalar.text))
        .then(|| node.with_value(Value::Scalar(Scalar { style: Style::DoubleQuoted, ..scalar.clone() })))
}

/// New text in an old scalar's place and quotes.
pub fn overwrite(old: &Node, text: impl Into<Text>, tag: Tag) -> Result<Node> {
    let Some(scalar) = old.as_scalar() else {
        return Err(Diagnostic::new(format!("expected a single value, found {}", old.describe())).at(old.span()));
    };
    Ok(old.with_value(Value::Scalar(Scalar { text: text.into(), tag, explicit_tag: false, ..scalar.clone() })))
}

/// Sets a key of a map. A scalar takes over the quoting of the value that it replaces.
pub fn set_field(map: &mut Node, key: &str, mut value: Node) {
    match map.get(key).map(|old| old.as_scalar().map_or(Style::Plain, |old| old.style)) {
        Some(style) if value.as_scalar().is_some_and(|new| new.style != style) => {
            if let Some(scalar) = value.scalar_mut() {
                scalar.style = style;
            }
        }
        Some(_) => {}
        None => value = quote_if_ambiguous(&value).unwrap_or(value),
    }
    map.insert(key, value);
}

/// A map with each value made a string by its spelling; of repeated keys the last counts.
///
/// That is what happens to labels and annotations whenever kustomize handles them as a whole.
pub fn as_string_map(map: &Node) -> Node {
    let as_string = |value: &Node| match value.as_scalar() {
        Some(scalar) if scalar.tag == Tag::Str && scalar.style == string_style(&scalar.text) => None,
        Some(scalar) => {
            let (written, secret) = (scalar.written, scalar.secret);
            Some(value.with_value(Value::Scalar(Scalar { written, secret, ..string_scalar(scalar.text.clone()) })))
        }
        None => Some(Node::string("", value.span())),
    };
    let mut last = foldhash::HashMap::default();
    if map.entries().len() > 1 {
        last.extend(map.entries().iter().enumerate().map(|(index, entry)| (entry.name(), index)));
    }
    let entries = map.entries().iter().enumerate();
    let entries = entries.filter(|(index, entry)| last.get(entry.name()).is_none_or(|last| last == index));
    let entries = entries.map(|(_, Entry { key, value })| Entry {
        key: as_string(key).unwrap_or_else(|| key.clone()),
        value: as_string(value).unwrap_or_else(|| value.clone()),
    });
    map.with_value(Value::Map(entries.collect()))
}

/// Where a field of the metadata stands twice, kustomize's rewriting of the first lays it over the next.
pub(crate) fn join_repeats(root: &mut Node, field: &str) {
    let is_block = |entry: &Entry| entry.name() == field;
    let is_repeated = |metadata: &Node| metadata.entries().iter().filter(|entry| is_block(entry)).count() > 1;
    if !root.get("metadata").is_some_and(is_repeated) {
        return;
    }
    let Some(fields) = root.get_mut("metadata").and_then(Node::entries_mut) else { return };
    if fields.iter().any(|entry| is_block(entry) && !entry.value.is_map() && !entry.value.is_null()) {
        return;
    }
    let blocks: Vec<Entry> = fields.extract_if(.., |entry| is_block(entry)).collect();
    let (mut joined, mut taken) = (Vec::new(), foldhash::HashSet::default());
    for entries in blocks.iter().map(|block| block.value.entries()) {
        joined.extend(entries.iter().filter(|entry| !taken.contains(entry.name())).cloned());
        taken.extend(entries.iter().map(Entry::name));
    }
    fields.push(Entry { key: blocks[0].key.clone(), value: Node::map(joined, blocks[0].value.span()) });
}

/// Copies a list with the items that `change` replaces. `None` if it replaces none.
pub fn replace_items(list: &Node, mut change: impl FnMut(&Node) -> Result<Option<Node>>) -> Result<Option<Node>> {
    let mut items: Option<Vec<Node>> = None;
    for (index, item) in list.items().iter().enumerate() {
        if let Some(new) = change(item)? {
            items.get_or_insert_with(|| list.items().to_vec())[index] = new;
        }
    }
    Ok(items.map(|items| list.with_value(Value::List(items))))
}

/// Copies a map with the values that `change` replaces. `None` if it replaces none.
pub fn replace_entries(map: &Node, mut change: impl FnMut(&Entry) -> Result<Option<Node>>) -> Result<Option<Node>> {
    let mut entries: Option<Vec<Entry>> = None;
    for (index, entry) in map.entries().iter().enumerate() {
        if let Some(new) = change(entry)? {
            entries.get_or_insert_with(|| map.entries().to_vec())[index].value = new;
        }
    }
    Ok(entries.map(|entries| map.with_value(Value::Map(entries))))
}
