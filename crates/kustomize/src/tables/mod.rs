//! The tables of fields that transformers work on, and `configurations`, which adds rows to them.
//!
//! Which rows survive depends on the order of merging, so that order is kustomize's.

mod crds;
mod defaults;

use std::borrow::Cow;
use std::sync::Arc;

use cmgen_namer::ReferenceRule;
use cmgen_resource::{FieldSpec, Gvk};
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Node, Reading, Spanned, Text};
use serde::Deserialize;

use crate::config::{Kustomization, Labels};
use crate::order::default_type_order;

#[derive(Clone, Copy)]
pub(crate) enum Table {
    NamePrefix,
    NameSuffix,
    Namespace,
    CommonLabels,
    Labels,
    TemplateLabels,
    CommonAnnotations,
    VarReference,
    Images,
    Replicas,
}

impl Table {
    const ALL: [Self; 10] = [
        Self::NamePrefix,
        Self::NameSuffix,
        Self::Namespace,
        Self::CommonLabels,
        Self::Labels,
        Self::TemplateLabels,
        Self::CommonAnnotations,
        Self::VarReference,
        Self::Images,
        Self::Replicas,
    ];
}

#[derive(Clone, Default)]
pub(crate) struct Tables {
    fields: [Rows<FieldSpec>; Table::ALL.len()],
    references: Rows<ReferenceRule>,
}

/// Nearly every table stays the default one, which then costs nothing to pass upwards.
#[derive(Clone, Default)]
enum Rows<T> {
    #[default]
    None,
    Default,
    Custom(Arc<[T]>),
}

/// A file under `configurations`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Configuration {
    name_prefix: Vec<FieldSpec>,
    name_suffix: Vec<FieldSpec>,
    namespace: Vec<FieldSpec>,
    common_labels: Vec<FieldSpec>,
    labels: Vec<FieldSpec>,
    template_labels: Vec<FieldSpec>,
    common_annotations: Vec<FieldSpec>,
    var_reference: Vec<FieldSpec>,
    images: Vec<FieldSpec>,
    replicas: Vec<FieldSpec>,
    name_reference: Vec<NameReference>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct NameReference {
    group: Text,
    version: Text,
    kind: Text,
    field_specs: Vec<FieldSpec>,
}

impl From<Configuration> for Tables {
    fn from(file: Configuration) -> Self {
        let rules = file.name_reference.into_iter().flat_map(|NameReference { group, version, kind, field_specs }| {
            let target = Gvk { group, version, kind };
            field_specs.into_iter().map(move |field| ReferenceRule { target: target.clone(), field })
        });
        let fields = [
            file.name_prefix,
            file.name_suffix,
            file.namespace,
            file.common_labels,
            file.labels,
            file.template_labels,
            file.common_annotations,
            file.var_reference,
            file.images,
            file.replicas,
        ];
        Self { references: Rows::sorted(rules.collect()), fields: fields.map(Rows::sorted) }
    }
}

impl Tables {
    pub(crate) fn rows(&self, table: Table) -> &[FieldSpec] {
        self.fields[table as usize].resolve(|| defaults::rows(table))
    }

    pub(crate) fn reference_rules(&self) -> &[ReferenceRule] {
        self.references.resolve(cmgen_namer::default_rules)
    }

    /// Adds the default rows, and those of a kustomization's `configurations` and `crds`.
    pub(crate) fn configure(
        &mut self,
        fields: &Kustomization,
        mut read: impl FnMut(&Spanned<Text>) -> Result<Node>,
    ) -> Result<()> {
        let mut configured = Self::default();
        for entry in &fields.configurations {
            // Unlike in a kustomization, a key may not repeat here.
            let root = read(entry)?;
            let file: Result<Configuration> =
                cmgen_yaml::validate(&root).and_then(|()| cmgen_yaml::from_node(&root, Reading::Strict));
            configured.merge(&file.map_err(|error| error.included_from(entry.span()))?.into())?;
        }
        let mut own = Self { fields: std::array::from_fn(|_| Rows::Default), references: Rows::Default };
        own.merge(&configured)?;
        self.merge(&own)?;
        for entry in &fields.crds {
            self.merge(&crds::read(&read(entry)?)?.into())?;
        }
        Ok(())
    }

    pub(crate) fn merge(&mut self, other: &Tables) -> Result<()> {
        for table in Table::ALL {
            self.fields[table as usize].merge(&other.fields[table as usize], || defaults::rows(table))?;
        }
        self.references.merge(&other.references, cmgen_namer::default_rules)
    }

    /// Merges the tables into empty ones, as kustomize does after each component.
    pub(crate) fn settle(&mut self) -> Result<()> {
        let rows = std::mem::take(self);
        self.merge(&rows)
    }

    /// The fields that an entry of `labels` reaches.
    pub(crate) fn rows_for_labels(&self, entry: &Labels) -> Result<Cow<'_, [FieldSpec]>> {
        let is_default = |table: Table| matches!(self.fields[table as usize], Rows::Default);
        if entry.fields.is_empty()
            && is_default(Table::Labels)
            && entry.include_selectors
            && is_default(Table::CommonLabels)
        {
            return Ok(self.rows(Table::CommonLabels).into());
        }
        let mut rows = entry.fields.clone();
        add_rows(&mut rows, self.rows(Table::Labels))?;
        if entry.include_selectors {
            add_rows(&mut rows, self.rows(Table::CommonLabels))?;
            return Ok(rows.into());
        }
        if entry.include_templates {
            add_rows(&mut rows, self.rows(Table::TemplateLabels))?;
        }
        add_rows(&mut rows, &[FieldSpec::new(Gvk::default(), "metadata/labels", true)])?;
        Ok(rows.into())
    }
}

trait Row: Clone + 'static {
    fn field(&self) -> &FieldSpec;
    /// The type that the table is sorted by.
    fn sort_type(&self) -> &Gvk;
    /// Whether the two rows belong to one list, in which a repeated path is dropped.
    fn is_beside(&self, other: &Self) -> bool;
}

impl Row for FieldSpec {
    fn field(&self) -> &FieldSpec {
        self
    }

    fn sort_type(&self) -> &Gvk {
        &self.gvk
    }

    fn is_beside(&self, _: &Self) -> bool {
        true
    }
}

impl Row for ReferenceRule {
    fn field(&self) -> &FieldSpec {
        &self.field
    }

    fn sort_type(&self) -> &Gvk {
        &self.target
    }

    fn is_beside(&self, other: &Self) -> bool {
        self.target == other.target
    }
}

impl<T: Row> Rows<T> {
    fn sorted(mut rows: Vec<T>) -> Self {
        rows.sort_by_cached_key(|row| default_type_order(row.sort_type()));
        if rows.is_empty() { Self::None } else { Self::Custom(rows.into()) }
    }

    fn resolve(&self, default: impl Fn() -> &'static [T]) -> &[T] {
        match self {
            Self::None => &[],
            Self::Default => default(),
            Self::Custom(rows) => rows,
        }
    }

    fn merge(&mut self, other: &Self, default: impl Fn() -> &'static [T]) -> Result<()> {
        match (&*self, other) {
            (_, Self::None) => {}
            (Self::None | Self::Default, Self::Default) => *self = Self::Default,
            _ => {
                let mut rows = self.resolve(&default).to_vec();
                add_rows(&mut rows, other.resolve(&default))?;
                if matches!(self, Self::None) || rows.len() > self.resolve(&default).len() {
                    *self = Self::sorted(rows);
                }
            }
        }
        Ok(())
    }
}

/// Adds each new row, unless one with its path is there for a type that it covers.
fn add_rows<T: Row>(rows: &mut Vec<T>, new_rows: &[T]) -> Result<()> {
    let mut by_path: foldhash::HashMap<Arc<str>, Vec<usize>> = Default::default();
    for (index, row) in rows.iter().enumerate() {
        by_path.entry(Arc::clone(&row.field().path)).or_default().push(index);
    }
    for new in new_rows {
        let same_path = by_path.entry(Arc::clone(&new.field().path)).or_default();
        let mut known = same_path.iter().map(|&index| &rows[index]);
        match known.find(|old| old.is_beside(new) && new.field().gvk.admits(&old.field().gvk)).map(T::field) {
            Some(old) if old.create != new.field().create => {
                return Err(Diagnostic::new(format!(
                    "the path `{}` is configured both with and without `create`",
                    old.path
                ))
                .at(new.field().span.or(&old.span))
                .related(&old.span, "the other entry is here")
                .help("use the same `create` in both entries; the other entry may be a built-in one"));
            }
            Some(_) => {}
            None => {
                same_path.push(rows.len());
                rows.push(new.clone());
            }
        }
    }
    Ok(())
}
