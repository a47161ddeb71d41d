//! `replicas` sets the number of pods of a workload.

use cmgen_resource::{Create, FieldSpec, Resource, ResourceSet, StepKind, overwrite};
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Spanned, Tag};

use super::rows_for;
use crate::config::Replicas;
use crate::layer::Layer;

pub(crate) fn apply(
    layer: &Layer<'_>,
    entry: &Spanned<Replicas>,
    rows: &[FieldSpec],
    set: &mut ResourceSet,
) -> Result<()> {
    let is_scalable =
        |resource: &Resource, kind: &str| rows.iter().any(|row| row.gvk.admits_as(&resource.id().gvk, kind));
    let is_named =
        |resource: &Resource| resource.ids().any(|id| id.name == entry.name && is_scalable(resource, id.kind));
    let targets: Vec<_> =
        set.named(&entry.name).filter(|(_, resource)| is_named(resource)).map(|(slot, _)| slot).collect();
    if targets.is_empty() {
        let workloads =
            set.iter().map(|(_, resource)| resource).filter(|resource| is_scalable(resource, resource.kind()));
        let kinds: Vec<&str> = rows.iter().map(|row| row.gvk.kind.as_str()).collect();
        return layer.skip_without_object(
            Diagnostic::new(format!("`replicas` lists `{}`, but no workload has that name", entry.name))
                .at(entry.span())
                .help(format!("`replicas` can scale these kinds: {}", kinds.join(", ")))
                .suggest(&entry.name, workloads.flat_map(|workload| workload.ids().map(|id| id.name))),
        );
    }
    set.begin(StepKind::Replicas, entry.span());
    let count = entry.count.to_string();
    targets.into_iter().try_for_each(|slot| {
        set.edit(slot, |resource| {
            rows_for(rows, &resource.id().gvk).try_for_each(|row| {
                row.update(&mut resource.root, Create::Scalar, |old| overwrite(old, count.as_str(), Tag::Int).map(Some))
            })
        })
    })
}
