//! Strategic merge patches, as kustomize's own implementation has them.
//!
//! The whole object is walked, not just the patched part: that is where blank values and repeated
//! list items disappear.

mod keyed_items;
mod list;

use cmgen_resource::{Resource, quote_if_ambiguous};
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Entry, Node, Style, Value};
use foldhash::HashMap;

use super::shared_values;
use crate::config::PatchOptions;
use crate::schema::{Schemas, ValueSchema, schema_beside};

const DIRECTIVE: &str = "$patch";

/// Up to this size, searching a map or list beats indexing it.
const SMALL: usize = 16;

pub(super) fn apply(target: &mut Resource, patch: &Node, options: PatchOptions, schemas: &Schemas) -> Result<()> {
    if options.allow_name_change || options.allow_kind_change {
        target.remember_id();
    }
    let metadata = patch.get("metadata").unwrap_or(patch);
    let reaches_state =
        [patch, metadata].iter().any(|map| map.get(DIRECTIVE).is_some()) || metadata.get("annotations").is_some();
    let reaches_state = reaches_state && target.state.is_visible();
    if reaches_state {
        target.expose_state();
    }
    let before = target.root.clone();
    shared_values::keep_in_step(target, |target| {
        let merged = Merger { schemas }.merge(Some(&before), Some(patch), None)?;
        target.root = merged.unwrap_or_else(|| Node::null(patch.span()));
        Ok(())
    })?;
    if target.root.is_empty() {
        return Ok(());
    }
    restore_identity(&mut target.root, &before, options);
    if reaches_state {
        target.absorb_state();
    }
    target.state.allow_name_change |= options.allow_name_change;
    target.state.allow_kind_change |= options.allow_kind_change;
    Ok(())
}

/// Merges two trees that are not objects, such as a chart's values. It gives `None` if nothing is left.
pub(crate) fn trees(old: &Node, patch: &Node, schemas: &Schemas) -> Result<Option<Node>> {
    Merger { schemas }.merge(Some(old), Some(patch), None)
}

/// A patch may name any object; only its options let it rename one.
fn restore_identity(root: &mut Node, before: &Node, options: PatchOptions) {
    let restore =
        |map: &mut Node, old: &Node, key: &str| match old.get(key).filter(|value| !value.text_or_empty().is_empty()) {
            Some(value) => map.insert(key, value.clone()),
            None => drop(map.remove(key)),
        };
    match before.get("apiVersion") {
        Some(api_version) if !api_version.is_null() => root.insert("apiVersion", api_version.clone()),
        _ => drop(root.remove("apiVersion")),
    }
    if !options.allow_kind_change {
        restore(root, before, "kind");
    }
    let Some(old_metadata) = before.get("metadata") else { return };
    if root.get("metadata").is_none() {
        root.insert("metadata", Node::map(Vec::new(), old_metadata.span()));
    }
    if let Some(metadata) = root.get_mut("metadata") {
        if !options.allow_name_change {
            restore(metadata, old_metadata, "name");
        }
        restore(metadata, old_metadata, "namespace");
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Directive {
    Merge,
    Replace,
    Delete,
}

impl Directive {
    fn from_value(value: &Node) -> Result<Self> {
        match value.text() {
            "merge" => Ok(Self::Merge),
            "replace" => Ok(Self::Replace),
            "delete" => Ok(Self::Delete),
            _ => Err(Diagnostic::new("unknown `$patch` directive")
                .at(value.span())
                .help("write `delete`, `replace` or `merge`")),
        }
    }
}

#[derive(Clone, Copy)]
struct Merger<'a> {
    schemas: &'a Schemas,
}

impl<'a> Merger<'a> {
    /// The merged value, or `None` if the field goes.
    fn merge(self, old: Option<&Node>, patch: Option<&Node>, shape: Option<ValueSchema<'a>>) -> Result<Option<Node>> {
        let patch = match patch {
            Some(patch) if patch.is_null() => return Ok(None),
            // A key without a value goes, while one that spells out its null stays.
            None if old.is_some_and(Node::is_null) => return Ok(old.filter(|null| !null.text().is_empty()).cloned()),
            patch => patch,
        };
        let old = old.filter(|old| !old.is_null());
        let Some(first) = old.or(patch) else { return Ok(None) };
        if let Some(patch) =
            patch.filter(|patch| std::mem::discriminant(patch.value()) != std::mem::discriminant(first.value()))
        {
            return Err(Diagnostic::new(format!("cannot merge {} into {}", patch.describe(), first.describe()))
                .at(patch.span())
                .related(first.span(), "this is the value that it patches")
                .help("check the patch's indentation and dashes; a JSON patch can change a value's type"));
        }
        match first.value() {
            Value::Scalar(_) => Ok(patch.or(old).cloned()),
            Value::List(_) => match shape.and_then(ValueSchema::merge_keys) {
                Some(keys) => self.merge_list(old, patch, &keys, shape.and_then(ValueSchema::item)),
                None => Ok(patch.or(old).cloned()),
            },
            Value::Map(_) => {
                let shape =
                    shape.or_else(|| [old, patch].into_iter().flatten().find_map(|map| self.schemas.of_object(map)));
                self.merge_map(old, patch, shape)
            }
        }
    }

    fn merge_map(
        self,
        old: Option<&Node>,
        patch: Option<&Node>,
        shape: Option<ValueSchema<'a>>,
    ) -> Result<Option<Node>> {
        // A map that is new is merged with itself, which removes its nulls and obeys its directives.
        let mut is_new = old.zip(patch).map_or(old.is_none(), |(old, patch)| old.is_same(patch));
        let mut patch = patch.cloned();
        if let Some(map) = patch.as_mut()
            && let Some(directive) =
                map.get(DIRECTIVE).map(Directive::from_value).filter(|known| old.is_some() || known.is_ok())
        {
            map.remove(DIRECTIVE);
            match directive? {
                Directive::Delete => return Ok(None),
                Directive::Replace => is_new = true,
                Directive::Merge => {}
            }
        }
        let Some(base) = (if is_new { patch.as_ref() } else { old }) else { return Ok(None) };
        let merged = self.merge_entries(base, patch.as_ref().map_or(&[], Node::entries), shape)?;
        Ok(Some(in_layout(merged, old, patch.as_ref())))
    }

    fn merge_entries(self, base: &Node, patch: &[Entry], shape: Option<ValueSchema<'a>>) -> Result<Node> {
        let index: Option<HashMap<&str, usize>> = (patch.len() > SMALL)
            .then(|| patch.iter().enumerate().rev().map(|(at, entry)| (entry.name(), at)).collect());
        let first_with = |key: &str| match &index {
            Some(index) => index.get(key).copied(),
            None => patch.iter().position(|entry| entry.name() == key),
        };
        let field_shape =
            |entry: &Entry| shape.filter(|_| !entry.value.is_scalar()).and_then(|shape| shape.field(entry.name()));

        let old = base.entries();
        let mut is_used = vec![false; patch.len()];
        let mut changed: Option<Vec<Entry>> = None;
        for (at, entry) in old.iter().enumerate() {
            let patched = first_with(entry.name())
                .filter(|&index| !std::mem::replace(&mut is_used[index], true))
                .map(|index| &patch[index]);
            let commented = patched.filter(|patched| !patched.value.is_scalar());
            let comment =
                commented.and_then(|patched| schema_beside(&entry.key).or_else(|| schema_beside(&patched.key)));
            let shape = match &comment {
                Some(schema) => self.schemas.of_comment(schema),
                None => patched.and_then(field_shape).or_else(|| field_shape(entry)),
            };
            let merged = self.merge(Some(&entry.value), patched.map(|entry| &entry.value), shape)?;
            let merged = merged.map(|value| in_place_of(value, &entry.value));
            if changed.is_some() || !merged.as_ref().is_some_and(|value| value.is_same(&entry.value)) {
                let entries = changed.get_or_insert_with(|| old[..at].to_vec());
                entries.extend(merged.map(|value| Entry { key: entry.key.clone(), value }));
            }
        }
        for (_, entry) in
            patch.iter().enumerate().filter(|&(at, entry)| !is_used[at] && first_with(entry.name()) == Some(at))
        {
            if let Some(value) = self.merge(None, Some(&entry.value), field_shape(entry))? {
                let value = quote_if_ambiguous(&value).unwrap_or(value);
                changed.get_or_insert_with(|| old.to_vec()).push(Entry { key: entry.key.clone(), value });
            }
        }
        Ok(changed.map_or_else(|| base.clone(), |entries| base.with_value(Value::Map(entries))))
    }
}

/// A patched scalar takes the quoting of the value that it replaces, and with that often its type.
fn in_place_of(mut value: Node, old: &Node) -> Node {
    if value.is_same(old) {
        return quote_if_ambiguous(&value).unwrap_or(value);
    }
    let style = old.as_scalar().map_or(Style::Plain, |old| old.style);
    if value.as_scalar().is_some_and(|scalar| scalar.style != style)
        && let Some(scalar) = value.scalar_mut()
    {
        scalar.style = style;
    }
    if value.is_list() && !old.is_empty() {
        value.set_flow(old.is_flow());
    }
    value
}

/// A list or map keeps its brackets, unless it was empty and so has them only by need.
fn in_layout(mut merged: Node, old: Option<&Node>, patch: Option<&Node>) -> Node {
    if let Some((old, patch)) = old.zip(patch) {
        merged.set_flow(if old.is_empty() { patch } else { old }.is_flow());
    }
    merged
}
