//! `namePrefix` and `nameSuffix`.

use cmgen_resource::{Create, FieldSpec, Resource, ResourceSet, StepKind, overwrite};
use cmgen_source::Result;
use cmgen_yaml::{Spanned, Tag, Text};

use super::rows_for;

#[derive(Clone, Copy)]
pub(crate) enum Affix {
    Prefix,
    Suffix,
}

pub(crate) fn apply(affix: Affix, text: &Spanned<Text>, rows: &[FieldSpec], set: &mut ResourceSet) -> Result<()> {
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
            if &*row.path == "metadata/name" && !text.is_empty() {
                resource.remember_id();
                let applied = match affix {
                    Affix::Prefix => &mut resource.state.prefixes,
                    Affix::Suffix => &mut resource.state.suffixes,
                };
                applied.push(text.value.clone());
            }
            row.update(&mut resource.root, Create::Scalar, |name| {
                overwrite(name, Text::from_iter([before, name.text(), after]), Tag::Untagged).map(Some)
            })?;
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
