//! `namePrefix` and `nameSuffix` extend the names of objects.

use cmgen_resource::{Create, FieldSpec, Resource, ResourceSet, StepKind, overwrite};
use cmgen_source::Result;
use cmgen_yaml::{Spanned, Tag, Text};

use super::{rows_for, shared_values};
use crate::layer::Layer;

#[derive(Clone, Copy)]
pub(crate) enum Affix {
    Prefix,
    Suffix,
}

pub(crate) fn apply(
    layer: &Layer<'_>,
    affix: Affix,
    text: &Spanned<Text>,
    rows: &[FieldSpec],
    set: &mut ResourceSet,
) -> Result<()> {
    let (step, before, after) = match affix {
        Affix::Prefix => (StepKind::Prefix, text.as_str(), ""),
        Affix::Suffix => (StepKind::Suffix, "", text.as_str()),
    };
    set.begin(step, text.span());
    set.edit_all(|resource| {
        if has_fixed_name(resource) {
            return Ok(());
        }
        for row in rows_for(rows, &resource.id().gvk) {
            let is_name = &*row.path == "metadata/name";
            if is_name && !text.is_empty() {
                resource.remember_id();
                let applied = match affix {
                    Affix::Prefix => &mut resource.state.prefixes,
                    Affix::Suffix => &mut resource.state.suffixes,
                };
                applied.push(text.value.clone());
            }
            let extend = |resource: &mut Resource| {
                row.update(&mut resource.root, Create::Scalar, |name| {
                    layer.run.ledger.borrow_mut().spread_name(text).map_err(|error| error.at(text.span()))?;
                    overwrite(name, Text::from_iter([before, name.text(), after]), Tag::Untagged).map(Some)
                })
            };
            if is_name { extend(resource) } else { shared_values::keep_in_step(resource, extend) }?;
        }
        Ok(())
    })
}

/// Kinds whose names have a meaning of their own.
fn has_fixed_name(resource: &Resource) -> bool {
    match resource.first_id().kind {
        "Namespace" | "CustomResourceDefinition" => true,
        "APIService" => resource.id().gvk.group == "apiregistration.k8s.io",
        _ => false,
    }
}
