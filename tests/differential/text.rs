//! Writes a `Value` as YAML in a random layout.
//!
//! A string is a scalar *as spelt*: `'010'` has quotes, `010` has none, and the empty string is a key without a value.
//! A string that ends in a newline becomes a block scalar. A null is left out, key and all.

use serde_json::Value;

use super::dice::Dice;

pub(super) fn yaml(dice: &Dice, value: &Value) -> String {
    let mut text = String::new();
    for (lead, child) in children(dice, value) {
        text += &lead;
        if let Some(block) = child.as_str().filter(|scalar| scalar.ends_with('\n')) {
            let header = if block.contains(':') { "|" } else { dice.word("| | |- > >-") };
            text += &format!(" {header}\n{}", indented(block));
        } else if is_leaf(child) || (fits_in_flow(child) && dice.chance(20)) {
            text += &format!(" {}{}\n", flow(dice, child), if dice.chance(2) { " # note" } else { "" });
        } else if value.is_array() {
            text += &indented(&yaml(dice, child))[1..];
        } else {
            text += &format!("\n{}", indented(&yaml(dice, child)));
        }
    }
    text
}

/// The spelling of a string that must stay one.
pub(super) fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

/// A map's entries that are written, in an order that does not depend on the features of `serde_json`.
pub(super) fn entries(value: &Value) -> Vec<(&String, &Value)> {
    let mut entries: Vec<_> = value.as_object().into_iter().flatten().filter(|(_, child)| !child.is_null()).collect();
    entries.sort_by_key(|(key, _)| *key);
    entries
}

pub(super) fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten().filter(|item| !item.is_null())
}

/// Each child, with the `key:` or `-` before it.
fn children<'a>(dice: &Dice, value: &'a Value) -> Vec<(String, &'a Value)> {
    let keyed = dice.shuffled(entries(value)).into_iter().map(|(key, child)| (format!("{key}:"), child));
    keyed.chain(items(value).map(|item| ("-".to_owned(), item))).collect()
}

fn is_leaf(value: &Value) -> bool {
    entries(value).is_empty() && items(value).next().is_none()
}

fn fits_in_flow(value: &Value) -> bool {
    match value {
        Value::String(text) => !text.is_empty() && !text.contains([',', '[', ']', '{', '}', ':', '?', '\n']),
        Value::Array(items) => items.iter().all(fits_in_flow),
        Value::Object(map) => map.values().all(|value| value == "" || fits_in_flow(value)),
        _ => true,
    }
}

fn flow(dice: &Dice, value: &Value) -> String {
    let part = |(lead, child): (String, &Value)| match value {
        Value::Array(_) => flow(dice, child),
        _ => format!("{lead} {}", flow(dice, child)),
    };
    let parts = children(dice, value).into_iter().map(part).collect::<Vec<_>>().join(", ");
    match value {
        Value::Array(_) => format!("[{parts}]"),
        Value::Object(_) => format!("{{{parts}}}"),
        Value::String(spelling) => spelling.clone(),
        _ => value.to_string(),
    }
}

fn indented(text: &str) -> String {
    text.lines().flat_map(|line| ["  ", line, "\n"]).collect()
}
