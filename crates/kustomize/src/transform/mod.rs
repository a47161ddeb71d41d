//! The transformers, one to a module. The plain fields and the built-in configurations share them.

pub(crate) mod affix;
pub(crate) mod images;
mod json_patch;
pub(crate) mod labels;
pub(crate) mod merge;
pub(crate) mod namespace;
pub(crate) mod patch;
mod path;
pub(crate) mod replacement;
pub(crate) mod replicas;
mod shared_values;
pub(crate) mod value_add;
pub(crate) mod vars;

use cmgen_resource::{FieldSpec, Gvk};

/// The rows of a table that are for objects of this type.
fn rows_for<'a>(rows: &'a [FieldSpec], gvk: &Gvk) -> impl Iterator<Item = &'a FieldSpec> + use<'a> {
    let gvk = gvk.clone();
    rows.iter().filter(move |row| row.gvk.admits(&gvk))
}
