//! Generators and transformers that are not built in.

use cmgen_resource::{Resource, ResourceSet};
use cmgen_source::{Diagnostic, Requirement, Result};

use crate::layer::{Gathered, Layer};
use crate::origin::Origin;

pub(crate) fn generate(_: &Layer<'_>, config: &Resource, _: Option<&Origin>, _: &mut Gathered) -> Result<()> {
    Err(refusal(config))
}

pub(crate) fn transform(_: &Layer<'_>, config: &Resource, _: &mut ResourceSet) -> Result<()> {
    Err(refusal(config))
}

fn refusal(config: &Resource) -> Diagnostic {
    Diagnostic::new(format!("{} is a plugin, which is not supported", config.id())).requiring(Requirement::Plugins)
}
