//! A Flux HelmRelease reads ConfigMaps and Secrets as the values of its chart.

use super::pod::is_optional;
use super::{How, Reading};
use crate::{Kind, Resource};

/// The key that an entry of `valuesFrom` reads unless it has a `valuesKey`.
pub const DEFAULT_VALUES_KEY: &str = "values.yaml";

pub(super) fn readings(object: &Resource) -> impl Iterator<Item = Reading<'_>> {
    let is_release = object.kind() == "HelmRelease" && object.id().gvk.group == "helm.toolkit.fluxcd.io";
    let entries = is_release.then(|| object.root.get_in(&["spec", "valuesFrom"])).flatten();
    entries.into_iter().flat_map(|list| list.items()).filter_map(move |entry| {
        let kind =
            [Kind::ConfigMap, Kind::Secret].into_iter().find(|kind| kind.as_str() == entry.text_in(&["kind"]))?;
        let how = How::HelmValues { entry, key: entry.get("valuesKey").filter(|key| !key.text_or_empty().is_empty()) };
        Some(Reading {
            workload: object,
            kind,
            name: entry.get("name")?,
            target: None,
            optional: is_optional(entry),
            how,
        })
    })
}
