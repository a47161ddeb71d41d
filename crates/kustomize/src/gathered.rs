//! What a build has gathered so far: the objects, and all else that a base hands upwards with them.

use std::collections::BTreeMap;
use std::sync::Arc;

use cmgen_generator::{GeneratorArgs, GeneratorOptions};
use cmgen_resource::secrecy::SecretTexts;
use cmgen_resource::{Resource, ResourceSet};
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Spanned, Text};

use crate::config::Var;
use crate::tables::Tables;

/// What a base hands to the kustomization that includes it.
#[derive(Clone, Default)]
pub(crate) struct Gathered {
    pub resources: ResourceSet,
    pub tables: Tables,
    pub vars: Vars,
    pub warnings: Vec<Diagnostic>,
    pub generations: Vec<Arc<Generation>>,
}

impl Gathered {
    pub(crate) fn new(trace: bool) -> Self {
        Self { resources: ResourceSet::new(trace), ..Self::default() }
    }

    pub(crate) fn append(&mut self, base: &Gathered) -> Result<()> {
        self.resources.append(&base.resources)?;
        self.tables.merge(&base.tables)?;
        self.warnings.extend(base.warnings.iter().cloned());
        self.generations.extend(base.generations.iter().cloned());
        self.vars.append(&base.vars)
    }
}

/// A generator entry, and its object before any merge.
pub struct Generation {
    pub args: Spanned<GeneratorArgs>,
    /// The `generatorOptions` that hold for it.
    pub global: Option<Spanned<GeneratorOptions>>,
    pub object: Resource,
}

/// The vars that have been declared, by name.
#[derive(Clone, Default)]
pub(crate) struct Vars(pub BTreeMap<Text, Spanned<Var>>);

impl Vars {
    pub(crate) fn add(&mut self, var: &Spanned<Var>) -> Result<()> {
        let Some(other) = self.0.insert(var.name.clone(), var.clone()) else { return Ok(()) };
        Err(Diagnostic::new(format!("the var `{}` is declared twice", var.name))
            .at(var.span())
            .related(other.span(), "also declared here")
            .help("a var's name must be unique in the whole build, so a base with vars can be included only once"))
    }

    fn append(&mut self, other: &Vars) -> Result<()> {
        other.0.values().try_for_each(|var| self.add(var))
    }
}

/// An error names objects and keys, and a step may have copied a secret value into one of those.
pub(crate) fn without_secrets(error: Diagnostic, set: &ResourceSet) -> Diagnostic {
    SecretTexts::copied_in(set.iter().map(|(_, object)| object)).strike_from(error)
}
