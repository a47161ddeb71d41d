//! Snapshots of earlier releases, which hid less. Most of what they show in addition is no secret, so they still pass.

use cmgen_resource::secrecy::{REDACTED, is_hidden_key};
use cmgen_yaml::{Entry, Node, Value};
use foldhash::HashMap;

use super::Object;
use crate::printed::Printed;

/// Whether the stored objects are the built ones, except that they show in clear some of what is hidden now.
pub(super) fn shows_more(stored: &[Node], built: &[Object]) -> bool {
    let mut shows_more = false;
    let mut agree = |(stored, built): (&Node, &Object)| agrees(stored, &built.redacted, &built.clear, &mut shows_more);
    stored.len() == built.len() && stored.iter().zip(built).all(&mut agree) && shows_more
}

fn agrees(stored: &Node, redacted: &Node, clear: &Node, shows_more: &mut bool) -> bool {
    let is_spelt_as = |other: &Node| Printed::of(stored, false) == Printed::of(other, false);
    match (stored.value(), clear.value()) {
        (Value::Scalar(_), _) if is_spelt_as(redacted) => true,
        (Value::Scalar(_), _) => {
            *shows_more = true;
            is_spelt_as(clear)
        }
        (Value::List(items), Value::List(clear_items)) => {
            let mut triples = items.iter().zip(redacted.items()).zip(clear_items);
            items.len() == clear_items.len()
                && triples.all(|((stored, redacted), clear)| agrees(stored, redacted, clear, shows_more))
        }
        (Value::Map(_), Value::Map(_)) => maps_agree(stored, redacted, clear, shows_more),
        _ => false,
    }
}

fn maps_agree(stored: &Node, redacted: &Node, clear: &Node, shows_more: &mut bool) -> bool {
    fn by_name(map: &Node) -> HashMap<&str, &Entry> {
        map.entries().iter().map(|entry| (entry.name(), entry)).collect()
    }
    let (stored, redacted, clear) = (by_name(stored), by_name(redacted), by_name(clear));
    let has_hidden_keys = |map: &HashMap<&str, &Entry>| map.contains_key(REDACTED);
    let is_accounted_for = |(name, entry): (&&str, &&Entry)| match (stored.contains_key(name), is_hidden_key(entry)) {
        (false, is_hidden) => is_hidden && has_hidden_keys(&stored),
        (true, _) => true,
    };
    clear.iter().all(is_accounted_for)
        && stored.iter().all(|(name, entry)| match (redacted.get(name), clear.get(name)) {
            (Some(redacted), Some(clear)) => agrees(&entry.value, &redacted.value, &clear.value, shows_more),
            (None, Some(_)) => {
                *shows_more = true;
                true
            }
            (redacted, None) => redacted.is_some(),
        })
}
