//! Maps merge deeply, anything else is replaced, and null removes: RFC 7386, on trees. Lists of maps can merge too.

use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Entry, Node, Text, Value};
use foldhash::{HashMap, HashSet};

/// What `over` leaves alone stays the same node, so that its text can stay too. Items of lists are paired by the
/// first of `list_keys` that they have.
pub fn deep_merge(base: Option<&Node>, over: &Node, list_keys: &[Text]) -> Result<Node> {
    match base {
        _ if over.is_map() => merge_maps(base.filter(|base| base.is_map()), over, list_keys),
        Some(base) if merges_by_key(base, over, list_keys) => merge_lists(base, over, list_keys),
        _ => Ok(over.clone()),
    }
}

/// The first of `keys` that an item has with a plain value, and that value.
pub fn list_key<'a>(item: &'a Node, keys: &[impl AsRef<str>]) -> Option<(&'a str, &'a str)> {
    let is_plain = |entry: &&Entry| entry.value.is_scalar() && !entry.value.is_null();
    let entry = keys.iter().find_map(|key| item.entry(key.as_ref()).filter(is_plain))?;
    Some((entry.name(), entry.value.text()))
}

/// Whether two trees hold the same values, whatever their order of keys, their quotes and their line ends.
pub fn same_data(a: &Node, b: &Node) -> bool {
    match (a.value(), b.value()) {
        _ if a.is_same(b) => true,
        (Value::Scalar(x), Value::Scalar(y)) => {
            let is_same_text = || x.text == y.text || x.text.replace("\r\n", "\n") == y.text.replace("\r\n", "\n");
            x.tag == y.tag && (a.is_null() || is_same_text()) && cmgen_yaml::own_tag(a) == cmgen_yaml::own_tag(b)
        }
        (Value::List(a), Value::List(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_data(a, b)),
        (Value::Map(_), Value::Map(_)) => {
            let (a, b) = (by_name(a), by_name(b));
            a.len() == b.len() && a.iter().all(|(name, a)| b.get(name).is_some_and(|b| same_data(&a.value, &b.value)))
        }
        _ => false,
    }
}

/// Of a repeated key the last counts.
pub(crate) fn by_name(map: &Node) -> HashMap<&str, &Entry> {
    map.entries().iter().map(|entry| (entry.name(), entry)).collect()
}

fn merge_maps(base: Option<&Node>, over: &Node, list_keys: &[Text]) -> Result<Node> {
    let overriding = by_name(over);
    let inherited = base.map_or(&[][..], Node::entries);
    let mut entries = Vec::with_capacity(inherited.len());
    // A key that the base repeats is changed in each place, because readers differ on which one counts.
    for old in inherited {
        match overriding.get(old.name()) {
            None => entries.push(old.clone()),
            Some(new) if new.value.is_null() => {}
            Some(new) => {
                entries
                    .push(Entry { key: old.key.clone(), value: deep_merge(Some(&old.value), &new.value, list_keys)? });
            }
        }
    }
    let mut taken: HashSet<&str> = inherited.iter().map(Entry::name).collect();
    for new in over.entries().iter().map(|entry| overriding[entry.name()]) {
        if !new.value.is_null() && taken.insert(new.name()) {
            entries.push(Entry { key: new.key.clone(), value: deep_merge(None, &new.value, list_keys)? });
        }
    }
    Ok(base.unwrap_or(over).with_value(Value::Map(entries)))
}

fn merges_by_key(base: &Node, over: &Node, list_keys: &[Text]) -> bool {
    let is_list_of_maps = |list: &Node| !list.items().is_empty() && list.items().iter().all(Node::is_map);
    let has_key = |item| list_key(item, list_keys).is_some();
    is_list_of_maps(base) && is_list_of_maps(over) && base.items().iter().chain(over.items()).any(has_key)
}

/// Inherited items keep their places, and the others follow them.
fn merge_lists(base: &Node, over: &Node, list_keys: &[Text]) -> Result<Node> {
    let (inherited, overriding) = (positions_by_key(base, list_keys), positions_by_key(over, list_keys));
    let mut items = base.items().to_vec();
    for (position, new) in over.items().iter().enumerate() {
        let Some((key, olds)) = list_key(new, list_keys).and_then(|key| inherited.get_key_value(&key)) else {
            items.push(deep_merge(None, new, list_keys)?);
            continue;
        };
        let news = &overriding[key];
        if news.len() != olds.len() {
            let (name, inherited, own) = (key.0, olds.len(), news.len());
            let message = format!("the inherited list has {inherited} with this `{name}`, and this list has {own}");
            return Err(Diagnostic::new(format!("cannot tell which items to merge: {message}"))
                .at(new.span())
                .related(items[olds[olds.len() - 1]].span(), "an inherited item is here")
                .help(
                    "list the same number of items here, in the same order; each needs only the key and the fields \
                     that you change",
                ));
        }
        let old = olds[news.partition_point(|&earlier| earlier < position)];
        items[old] = deep_merge(Some(&items[old]), new, list_keys)?;
    }
    Ok(base.with_value(Value::List(items)))
}

fn positions_by_key<'a>(list: &'a Node, list_keys: &[Text]) -> HashMap<(&'a str, &'a str), Vec<usize>> {
    let mut positions: HashMap<_, Vec<usize>> = HashMap::default();
    for (position, item) in list.items().iter().enumerate() {
        if let Some(key) = list_key(item, list_keys) {
            positions.entry(key).or_default().push(position);
        }
    }
    positions
}
