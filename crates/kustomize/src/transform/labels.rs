//! `labels`, `commonLabels` and `commonAnnotations` add pairs to objects, and to their selectors and templates.

use std::sync::Arc;

use cmgen_generator::StringMap;
use cmgen_resource::{Create, FieldSpec, Resource, ResourceSet, SharedValue, StepKind, set_field, string_value};
use cmgen_source::{Diagnostic, Result, Span};
use cmgen_yaml::{Entry, Node};

use super::{rows_for, shared_values};
use crate::layer::Layer;

/// `step` says whether the pairs are labels or annotations.
pub(crate) fn apply(
    layer: &Layer<'_>,
    step: StepKind,
    pairs: &StringMap,
    rows: &[FieldSpec],
    at: &Span,
    set: &mut ResourceSet,
) -> Result<()> {
    set.begin(step, at);
    let entries = pairs.iter().map(|(key, given)| {
        let mut value = string_value(given.as_str(), given.span());
        if given.node.holds_secret() {
            value.mark_secret();
        }
        Entry { key: Node::string(key.clone(), &Span::default()), value }
    });
    let entries: Vec<Entry> = entries.collect();
    if entries.is_empty() {
        return Ok(());
    }
    set.edit_all(|resource| {
        shared_values::keep_in_step(resource, |resource| add_to_object(layer, &entries, rows, resource))
    })
    .map_err(|error| error.at(at))
}

fn add_to_object(layer: &Layer<'_>, entries: &[Entry], rows: &[FieldSpec], resource: &mut Resource) -> Result<()> {
    let mut times_added = vec![0; entries.len()];
    let bytes = entries.iter().map(|entry| size_of::<Entry>() + entry.name().len() + entry.value.text().len()).sum();
    let mut places = Vec::new();
    for row in rows_for(rows, &resource.id().gvk) {
        // kustomize needs no `create` where it has annotations of its own, or where they are null.
        if row.is_own_annotations()
            && (resource.state.is_visible() || resource.annotations().is_some_and(Node::is_null))
        {
            resource.annotations_mut();
        }
        let mut is_present = false;
        row.update(&mut resource.root, Create::Map, |map| {
            is_present = true;
            layer.run.ledger.borrow_mut().spread(bytes)?;
            add_to_map(entries, map, &mut times_added)
        })?;
        places.extend(is_present.then_some(row));
    }
    if times_added.iter().any(|&times| times > 1) {
        let places: Arc<[FieldSpec]> = places.into_iter().cloned().collect();
        for (entry, _) in entries.iter().zip(times_added).filter(|&(_, times)| times > 1) {
            let shared =
                SharedValue { key: entry.name().into(), value: entry.value.clone(), places: Arc::clone(&places) };
            resource.state.shared_values.push(shared);
        }
    }
    Ok(())
}

fn add_to_map(entries: &[Entry], map: &Node, times_added: &mut [usize]) -> Result<Option<Node>> {
    if map.is_null() {
        return Ok(None);
    }
    if !map.is_map() {
        return Err(Diagnostic::new(format!("expected a map, found {}", map.describe())).at(map.span()));
    }
    let mut map = map.clone();
    for (entry, times) in entries.iter().zip(times_added) {
        if map.get(entry.name()).is_some() {
            // This sets a copy, so that it is not taken for the shared value.
            set_field(&mut map, entry.name(), entry.value.with_value(entry.value.value().clone()));
        } else if let Some(entries) = map.entries_mut() {
            entries.push(entry.clone());
            *times += 1;
        }
    }
    Ok(Some(map))
}
