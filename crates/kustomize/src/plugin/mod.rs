//! Generators and transformers that are not built in: exec KRM functions, and the older exec plugins.

mod exchange;
mod ksops;
mod provenance;
mod runner;

use cmgen_generator::Behavior;
use cmgen_resource::{Resource, ResourceSet, StepKind};
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::Node;
use foldhash::HashSet;

use self::provenance::SecretValues;
use self::runner::Runner;
use crate::config::Ksops;
use crate::gathered::Gathered;
use crate::layer::Layer;
use crate::origin::Origin;

const BEHAVIOR: &str = "kustomize.config.k8s.io/behavior";
const NEEDS_HASH: &str = "kustomize.config.k8s.io/needs-hash";

pub(crate) fn generate(
    layer: &Layer<'_>,
    config: &Resource,
    origin: Option<&Origin>,
    gathered: &mut Gathered,
) -> Result<()> {
    let at = config.span();
    let objects = match Runner::new(layer, config) {
        Ok(runner) => runner.run(&[], &SecretValues::default(), &mut gathered.warnings)?,
        Err(error) if layer.is_partial() && error.requirement().is_some() => match Ksops::of(config)? {
            Some(generator) => ksops::read_encrypted(layer, config, &generator)?,
            None => return Err(error),
        },
        Err(error) => return Err(error),
    };
    for mut object in objects {
        let behavior = match object.remove_annotation(BEHAVIOR).as_ref().map(Node::text) {
            Some("merge") => Behavior::Merge,
            Some("replace") => Behavior::Replace,
            _ => Behavior::Create,
        };
        object.state.generated = true;
        object.state.needs_hash |= match object.remove_annotation(NEEDS_HASH).as_ref().map(Node::text) {
            Some("1" | "t" | "T" | "true" | "True" | "TRUE") => true,
            Some("0" | "f" | "F" | "false" | "False" | "FALSE") | None => false,
            Some(_) => return Err(Diagnostic::new(format!("`{NEEDS_HASH}` on {} must be true or false", object.id()))),
        };
        layer.absorb(object, &behavior, origin, (at, at), gathered).map_err(|error| error.included_from(at))?;
    }
    Ok(())
}

/// An object that comes back with its id keeps its place. Any other is new, and goes last.
pub(crate) fn transform(
    layer: &Layer<'_>,
    config: &Resource,
    set: &mut ResourceSet,
    warnings: &mut Vec<Diagnostic>,
) -> Result<()> {
    let objects: Vec<_> = set.iter().map(|(_, object)| object).collect();
    let secrets = SecretValues::of(&objects);
    let output = Runner::new(layer, config)?.run(&objects, &secrets, warnings)?;

    set.begin(StepKind::Function, config.span());
    let mut unanswered: HashSet<_> = set.slots().into_iter().collect();
    for mut new in output {
        secrets.mark_in(&mut new.root);
        let id = new.id();
        let same = set.named_in(id.effective_namespace(), &id.name).find(|(_, old)| old.id().is_same_object(id));
        match same.map(|(slot, _)| slot) {
            None => drop(set.push(new)?),
            Some(slot) => {
                unanswered.remove(&slot);
                set.edit(slot, |old| {
                    old.root = provenance::carry_over(&new.root, &old.root);
                    new.state.vars = std::mem::take(&mut old.state.vars);
                    old.state = new.state;
                    Ok(())
                })?;
            }
        }
    }
    for slot in set.slots().into_iter().filter(|slot| unanswered.contains(slot)) {
        set.edit(slot, |old| {
            old.root = Node::null(config.span());
            Ok(())
        })?;
    }
    Ok(())
}
