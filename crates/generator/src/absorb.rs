//! Adds a generated object to the build: as a new one, or over the one that it names.

use cmgen_resource::{Resource, ResourceSet, Slot, StepKind};
use cmgen_source::{Diagnostic, Result, Span};

use crate::{Behavior, merge};

/// `entry` is the generator's entry, and `behavior_at` the place of its `behavior`, if it has one.
pub fn absorb(
    set: &mut ResourceSet,
    generated: Resource,
    behavior: &Behavior,
    entry: &Span,
    behavior_at: &Span,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Slot> {
    let targets = set.with_any_id(generated.id());
    let span_of = |slot: Slot| set.get(slot).map_or_else(Span::default, |target| target.span().clone());
    match (behavior, &targets[..]) {
        (Behavior::Create | Behavior::Unknown(_), []) => {
            set.begin(StepKind::Generate, entry);
            set.push(generated)
        }
        (Behavior::Create, &[target, ..]) => Err(Diagnostic::new(format!("{} already exists", generated.id()))
            .at(generated.span())
            .related(&span_of(target), "defined here")
            .help("add `behavior: merge` to change some of its keys, or `behavior: replace` to replace them all")),
        (Behavior::Unknown(word), &[target, ..]) => {
            Err(Diagnostic::new(format!("unknown behavior `{word}` for {}, which already exists", generated.id()))
                .at(behavior_at.or(entry))
                .related(&span_of(target), "defined here")
                .help("the behaviors are `create`, `merge` and `replace`"))
        }
        (_, []) => Err(no_target(set, &generated, behavior)),
        (_, &[target]) => {
            let is_merge = *behavior == Behavior::Merge;
            set.begin(if is_merge { StepKind::GeneratorMerge } else { StepKind::GeneratorReplace }, entry);
            set.edit(target, |old| {
                merge::overlay(old, &generated, is_merge, warnings);
                Ok(())
            })?;
            Ok(target)
        }
        (_, several) => {
            let error = Diagnostic::new(format!("{} objects have or had the name {}", several.len(), generated.id()))
                .at(generated.span())
                .help("use the object's current name and namespace");
            Err(several.iter().take(3).fold(error, |error, &slot| error.related(&span_of(slot), "one is defined here")))
        }
    }
}

fn no_target(set: &ResourceSet, generated: &Resource, behavior: &Behavior) -> Diagnostic {
    let verb = if *behavior == Behavior::Merge { "merge into" } else { "replace" };
    let error = Diagnostic::new(format!("there is no {} to {verb}", generated.id())).at(generated.span());
    let of_kind = || set.iter().map(|(_, other)| other).filter(|other| other.kind() == generated.kind());
    match of_kind().find(|other| other.ids().any(|id| id.name == generated.name())) {
        Some(other) if other.id().gvk != generated.id().gvk => {
            error.related(other.span(), "this object has a different `apiVersion`").help("give it `apiVersion: v1`")
        }
        Some(other) => {
            let namespace = other.id().effective_namespace();
            error
                .related(other.span(), format!("this object is in namespace `{namespace}`"))
                .note("a kustomization's own `namespace` is applied after its generators")
                .help(format!("set `namespace: {namespace}` on the generator"))
        }
        None => error
            .help("list the base that defines it under `resources`, or remove `behavior` to create it")
            .suggest(generated.name(), of_kind().flat_map(|other| other.ids().map(|id| id.name))),
    }
}
