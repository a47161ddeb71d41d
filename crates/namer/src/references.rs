//! Rewrites each field that names an object by a name that it no longer has.

use cmgen_resource::{Create, Gvk, Resource, ResourceSet, StepKind, overwrite, replace_items, set_field};
use cmgen_source::{Diagnostic, Result, Span};
use cmgen_yaml::{Node, Scalar, Tag, Value};
use foldhash::HashMap;

use crate::ReferenceRule;
use crate::hash::has_secret;
use crate::referent::Referrer;
use crate::renamed::RenamedObjects;

/// The names that one build may write into its references, in all.
const MAX_BYTES_WRITTEN: usize = 128 << 20;

pub fn update_references(set: &mut ResourceSet, rules: &[ReferenceRule], at: &Span) -> Result<()> {
    let renamed = RenamedObjects::index(set);
    let mut rules_by_type: HashMap<(&Gvk, &str), Vec<&ReferenceRule>> = HashMap::default();
    let (mut updates, mut bytes_written) = (Vec::new(), 0);
    for (slot, resource) in set.iter() {
        let (gvk, first_kind) = (&resource.id().gvk, resource.first_id().kind);
        let rules = rules_by_type
            .entry((gvk, first_kind))
            .or_insert_with(|| rules.iter().filter(|rule| rule.field.gvk.admits_as(gvk, first_kind)).collect());
        if rules.is_empty() {
            continue;
        }
        let root = updated_root(resource, rules, &renamed, &mut bytes_written)
            .map_err(|error| error.context(resource.id()))?;
        if !root.is_same(&resource.root) {
            updates.push((slot, root));
        }
    }
    set.begin(StepKind::References, at);
    for (slot, root) in updates {
        set.edit(slot, |resource| {
            resource.root = root;
            Ok(())
        })?;
    }
    Ok(())
}

fn updated_root(
    resource: &Resource,
    rules: &[&ReferenceRule],
    renamed: &RenamedObjects<'_>,
    bytes_written: &mut usize,
) -> Result<Node> {
    let referrer = Referrer::new(resource, renamed)?;
    let mut root = resource.root.clone();
    for rule in rules {
        let mut follow_within_limit = |reference: &Node| {
            let Some(updated) = follow(reference, rule, &referrer)? else { return Ok(None) };
            *bytes_written +=
                updated.text().len() + updated.text_in(&["name"]).len() + updated.text_in(&["namespace"]).len();
            if *bytes_written > MAX_BYTES_WRITTEN {
                let message = format!("the names in references exceed the limit of {} MiB", MAX_BYTES_WRITTEN >> 20);
                return Err(Diagnostic::new(message).at(reference.span()).help("look for a very long name"));
            }
            Ok(Some(updated))
        };
        rule.field.update(&mut root, Create::Nothing, |field| match field.value() {
            Value::List(_) => replace_items(field, &mut follow_within_limit),
            _ => follow_within_limit(field),
        })?;
    }
    Ok(root)
}

/// The reference with its object's current name, if that is another.
fn follow(reference: &Node, rule: &ReferenceRule, referrer: &Referrer<'_>) -> Result<Option<Node>> {
    match reference.value() {
        _ if reference.is_null() => Ok(None),
        Value::Scalar(_) => match referrer.resolve_name(reference, rule)? {
            Some(target) if target.name() != reference.text() => {
                let mut name = overwrite(reference, target.name(), Tag::Untagged)?;
                if has_secret(target, "name") {
                    name.mark_secret();
                }
                Ok(Some(name))
            }
            _ => Ok(None),
        },
        Value::Map(_) => follow_with_namespace(reference, rule, referrer),
        Value::List(_) => {
            Err(Diagnostic::new("expected a name or a map with a `name`, found a list").at(reference.span()))
        }
    }
}

fn follow_with_namespace(reference: &Node, rule: &ReferenceRule, referrer: &Referrer<'_>) -> Result<Option<Node>> {
    let Some(name) = reference.get("name") else {
        return Err(Diagnostic::new("this reference has no `name`").at(reference.span()));
    };
    let namespace = reference.get("namespace");
    let Some(target) = referrer.resolve_name_and_namespace(name, namespace.map(Node::text), rule)? else {
        return Ok(None);
    };
    let mut updated = reference.clone();
    for (key, old, new) in [("name", Some(name), target.name()), ("namespace", namespace, &target.id().namespace)] {
        if !new.is_empty() && old.is_none_or(|old| old.text() != new) {
            let nowhere = Span::default();
            let written = old.and_then(Node::as_scalar).map(|old| old.written).unwrap_or_default();
            let value = Scalar { written, secret: has_secret(target, key), ..Scalar::new(new, Tag::Untagged) };
            set_field(&mut updated, key, Node::scalar(value, old.map_or(&nowhere, Node::span)));
        }
    }
    Ok(Some(updated).filter(|updated| !updated.is_same(reference)))
}
