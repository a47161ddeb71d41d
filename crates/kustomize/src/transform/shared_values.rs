//! A label that kustomize added to an object's metadata, selector and template is one value to it.
//! When a later step changes it in one of those places, it changes in all of them.

use cmgen_resource::{Create, Resource, SharedValue};
use cmgen_source::Result;
use cmgen_yaml::Node;

/// Runs `change`, then spreads what it did to a shared value to that value's other places.
pub(super) fn keep_in_step(resource: &mut Resource, change: impl FnOnce(&mut Resource) -> Result<()>) -> Result<()> {
    let known = resource.state.shared_values.len();
    if known == 0 {
        return change(resource);
    }
    let before = resource.root.clone();
    change(resource)?;
    if resource.root.is_same(&before) {
        return Ok(());
    }
    for shared in resource.state.shared_values.iter_mut().take(known) {
        let Some(new) = changed_value(shared, &before, &resource.root) else { continue };
        for place in shared.places.iter() {
            place.update(&mut resource.root, Create::Nothing, |map| {
                let is_shared = |value: &Node| is_shared_value(shared, value);
                let old_maps = place.find(&before);
                let was_shared = old_maps.iter().filter_map(|map| map.get(&shared.key)).any(is_shared);
                let holds_it =
                    map.get(&shared.key).is_some_and(|value| is_shared(value) || (was_shared && old_maps.len() == 1));
                Ok(holds_it.then(|| {
                    let mut map = map.clone();
                    map.insert(&shared.key, new.clone());
                    map
                }))
            })?;
        }
        shared.value = new;
    }
    Ok(())
}

/// Marking a value as secret makes a copy of it, which must not change what is built.
fn is_shared_value(shared: &SharedValue, value: &Node) -> bool {
    let is_marked_copy =
        value.holds_secret() && (value.span(), value.text()) == (shared.value.span(), shared.value.text());
    value.is_same(&shared.value) || is_marked_copy
}

/// What now stands where the shared value stood. Of several, the last by path counts, unless it only got quotes.
fn changed_value(shared: &SharedValue, before: &Node, after: &Node) -> Option<Node> {
    let changes = shared.places.iter().flat_map(|place| {
        let (old_maps, new_maps) = (place.find(before), place.find(after));
        let is_comparable = old_maps.len() == new_maps.len();
        old_maps.into_iter().zip(new_maps).filter(move |_| is_comparable).filter_map(move |(old, new)| {
            let (old, new) = (old.get(&shared.key)?, new.get(&shared.key)?);
            (is_shared_value(shared, old) && !new.is_same(old) && new.is_scalar()).then(|| (&place.path, new.clone()))
        })
    });
    let is_rewritten = |new: &Node| new.text() != shared.value.text() || new.span() != shared.value.span();
    changes.max_by_key(|&(path, ref new)| (is_rewritten(new), path)).map(|(_, value)| value)
}
