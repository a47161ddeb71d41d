//! The mistakes that people make in a manifest, at a random place.

use fastrand::Rng;
use serde_json::{Value, json};

/// Each is given the map or list and the key or index. It returns `None` if it does not apply there.
type Mistake = fn(&mut Value, &str, &str, &mut Rng) -> Option<()>;

const MISTAKES: [(&str, Mistake); 8] = [
    ("misspell the key", misspell_key),
    ("remove", remove),
    ("indent less", indent_less),
    ("indent more", indent_more),
    ("change the type", change_type),
    ("misspell the value", misspell_value),
    ("change the number", change_number),
    ("repeat the item", repeat_item),
];

/// A copy of the object with one mistake, and what that was. Each kind of mistake is as likely as any other.
pub(super) fn mutate(object: &Value, rng: &mut Rng) -> Option<(Value, String)> {
    let (name, mistake) = rng.choice(MISTAKES)?;
    let mut places = Vec::new();
    collect_places(object, "", &mut places);
    rng.shuffle(&mut places);
    let mut mutant = object.clone();
    let (parent, key) = places.iter().find(|(parent, key)| mistake(&mut mutant, parent, key, rng).is_some())?;
    Some((mutant, format!("{name} at {parent}/{key}")))
}

/// Each value, as the JSON pointer of its parent and its own key or index.
fn collect_places(value: &Value, pointer: &str, places: &mut Vec<(String, String)>) {
    let items = value.as_array().into_iter().flatten().enumerate().map(|(index, item)| (index.to_string(), item));
    for (key, child) in items.chain(value.as_object().into_iter().flatten().map(|(key, child)| (key.clone(), child))) {
        collect_places(child, &child_pointer(pointer, &key), places);
        places.push((pointer.into(), key));
    }
}

fn child_pointer(parent: &str, key: &str) -> String {
    format!("{parent}/{}", key.replace('~', "~0").replace('/', "~1"))
}

fn misspelt(text: &str, rng: &mut Rng) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    let at = rng.usize(..letters.len().max(1));
    match rng.u8(..4) {
        0 if letters.len() > 1 => drop(letters.remove(at)),
        1 if at > 0 => letters.swap(at - 1, at),
        2 if !letters.is_empty() => letters[at] = letters[at].to_ascii_uppercase(),
        _ => letters.insert(at, rng.choice(['_', ' ', 's', 'B']).unwrap()),
    }
    letters.into_iter().collect()
}

fn misspell_key(root: &mut Value, parent: &str, key: &str, rng: &mut Rng) -> Option<()> {
    let map = root.pointer_mut(parent)?.as_object_mut()?;
    let value = map.remove(key)?;
    map.insert(misspelt(key, rng), value);
    Some(())
}

fn remove(root: &mut Value, parent: &str, key: &str, _: &mut Rng) -> Option<()> {
    root.pointer_mut(parent)?.as_object_mut()?.remove(key).map(drop)
}

fn indent_less(root: &mut Value, parent: &str, key: &str, _: &mut Rng) -> Option<()> {
    let mut above = parent.rmatch_indices('/').map(|(end, _)| &parent[..end]);
    let outer = above.find(|pointer| root.pointer(pointer).is_some_and(Value::is_object))?;
    let value = root.pointer_mut(parent)?.as_object_mut()?.remove(key)?;
    root.pointer_mut(outer)?[key] = value;
    Some(())
}

fn indent_more(root: &mut Value, parent: &str, key: &str, rng: &mut Rng) -> Option<()> {
    let map = root.pointer_mut(parent)?.as_object_mut()?;
    let siblings: Vec<_> = map.iter().filter(|(name, value)| *name != key && value.is_object()).collect();
    let sibling = rng.choice(siblings)?.0.clone();
    let value = map.remove(key)?;
    map[&sibling][key] = value;
    Some(())
}

fn change_type(root: &mut Value, parent: &str, key: &str, rng: &mut Rng) -> Option<()> {
    let value = root.pointer_mut(&child_pointer(parent, key))?;
    *value = match &*value {
        Value::Null | Value::Object(_) => json!([value]),
        Value::Bool(_) | Value::Number(_) => json!(value.to_string()),
        Value::String(_) => rng.choice([json!(8080), json!(true), json!([value])])?,
        Value::Array(items) => items.first()?.clone(),
    };
    Some(())
}

fn misspell_value(root: &mut Value, parent: &str, key: &str, rng: &mut Rng) -> Option<()> {
    let value = root.pointer_mut(&child_pointer(parent, key))?;
    *value = misspelt(value.as_str()?, rng).into();
    Some(())
}

fn change_number(root: &mut Value, parent: &str, key: &str, rng: &mut Rng) -> Option<()> {
    let value = root.pointer_mut(&child_pointer(parent, key))?;
    *value = value.as_i64()?.saturating_mul(rng.choice([-1, 0, 10, 100])?).into();
    Some(())
}

fn repeat_item(root: &mut Value, parent: &str, key: &str, _: &mut Rng) -> Option<()> {
    let items = root.pointer_mut(parent)?.as_array_mut()?;
    items.push(items[key.parse::<usize>().ok()?].clone());
    Some(())
}
