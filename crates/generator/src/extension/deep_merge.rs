//! Maps merge deeply, anything else is replaced, and null removes: RFC 7386, on trees.

use cmgen_yaml::{Entry, Node, Value};
use foldhash::HashMap;

/// What `over` leaves alone stays the same node, so that its text can stay too.
pub(super) fn deep_merge(base: Option<&Node>, over: &Node) -> Node {
    if !over.is_map() {
        return over.clone();
    }
    let base = base.filter(|base| base.is_map());
    let mut unused: HashMap<&str, &Entry> = over.entries().iter().map(|entry| (entry.name(), entry)).collect();
    let merged = |key: &Node, old: Option<&Node>, new: &Node| {
        (!new.is_null()).then(|| Entry { key: key.clone(), value: deep_merge(old, new) })
    };
    let mut entries = Vec::new();
    for old in base.map_or(&[][..], Node::entries) {
        entries.extend(match unused.remove(old.name()) {
            Some(new) => merged(&old.key, Some(&old.value), &new.value),
            None => Some(old.clone()),
        });
    }
    let added = over.entries().iter().filter_map(|entry| unused.remove(entry.name()));
    entries.extend(added.filter_map(|new| merged(&new.key, None, &new.value)));
    base.unwrap_or(over).with_value(Value::Map(entries))
}
