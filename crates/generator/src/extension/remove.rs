//! `remove`: drops inherited keys, before the generator adds its own.

use cmgen_resource::{DATA_FIELDS, Resource, ResourceSet, Slot, StepKind};
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Entry, Node, Spanned, Text};
use foldhash::HashSet;

pub(crate) fn apply(keys: &[Spanned<Text>], target: Slot, set: &mut ResourceSet) -> Result<()> {
    let Some(first) = keys.first() else { return Ok(()) };
    set.begin(StepKind::GeneratorMerge, first.span());
    set.edit(target, |resource| {
        let inherited = || Resource::data_of(&resource.root).map(Entry::name);
        let known: HashSet<&str> = inherited().collect();
        if let Some(unknown) = keys.iter().find(|key| !known.contains(key.as_str())) {
            return Err(Diagnostic::new(format!("there is no key `{}` to remove", unknown.value))
                .at(unknown.span())
                .help("delete it from `remove`")
                .suggest(unknown, inherited()));
        }
        let removed: HashSet<&str> = keys.iter().map(|key| key.as_str()).collect();
        for field in DATA_FIELDS {
            if let Some(entries) = resource.root.get_mut(field).and_then(Node::entries_mut) {
                entries.retain(|entry| !removed.contains(entry.name()));
            }
        }
        Ok(())
    })
}
