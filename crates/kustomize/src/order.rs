//! The order in which objects are printed.

use std::cmp::Reverse;

use cmgen_resource::{Gvk, Resource};
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::Spanned;

use crate::Reorder;
use crate::config::SortOptions;

/// What others depend on comes first.
const FIRST: &[&str] = &[
    "Namespace",
    "ResourceQuota",
    "StorageClass",
    "CustomResourceDefinition",
    "ServiceAccount",
    "PodSecurityPolicy",
    "Role",
    "ClusterRole",
    "RoleBinding",
    "ClusterRoleBinding",
    "ConfigMap",
    "Secret",
    "Endpoints",
    "Service",
    "LimitRange",
    "PriorityClass",
    "PersistentVolume",
    "PersistentVolumeClaim",
    "Deployment",
    "StatefulSet",
    "CronJob",
    "PodDisruptionBudget",
];
const LAST: &[&str] = &["MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"];

pub(crate) fn sort(
    resources: &mut [Resource],
    options: Option<&Spanned<SortOptions>>,
    flag: Option<Reorder>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<()> {
    let Some(options) = options else {
        if flag != Some(Reorder::None) {
            sort_by_kind(resources, FIRST, LAST);
        }
        return Ok(());
    };
    if flag.is_some() {
        warnings.push(Diagnostic::new("`--reorder` has no effect, because `sortOptions` is set").at(options.span()));
    }
    let refuse = |message: &str, help: &str| Err(Diagnostic::new(message).at(options.span()).help(help));
    match (options.order.as_str(), &options.legacy_sort_options) {
        ("legacy", Some(kinds)) => sort_by_kind(resources, &kinds.order_first, &kinds.order_last),
        ("legacy", None) => sort_by_kind(resources, FIRST, LAST),
        ("fifo", None) => {}
        ("fifo", Some(_)) => {
            return refuse("`legacySortOptions` needs `order: legacy`", "change the order, or remove the options");
        }
        _ => return refuse("`sortOptions` needs a known `order`", "write `order: legacy` or `order: fifo`"),
    }
    Ok(())
}

fn sort_by_kind(resources: &mut [Resource], first: &[impl AsRef<str>], last: &[impl AsRef<str>]) {
    resources.sort_by_cached_key(|resource| sort_key(resource, first, last));
}

/// Sorts as a build does that has no `sortOptions`.
pub fn default_order(resource: &Resource) -> impl Ord + use<> {
    sort_key(resource, FIRST, LAST)
}

fn sort_key(
    resource: &Resource,
    first: &[impl AsRef<str>],
    last: &[impl AsRef<str>],
) -> (isize, Reverse<bool>, String, String) {
    let id = resource.id();
    // Among kinds called Namespace, and only there, Kubernetes' own comes before other groups.
    let rank = rank(&id.gvk.kind, first, last);
    let is_core_namespace = rank != 0 && id.gvk.kind == "Namespace" && id.gvk.group.is_empty();
    let address = [or(&id.namespace, "~X"), "|", or(&id.name, "~N")].concat();
    (rank, Reverse(is_core_namespace), type_key(&id.gvk), address)
}

/// The default order of types, which also orders the rows of the transformers' tables.
pub(crate) fn default_type_order(gvk: &Gvk) -> (isize, String) {
    (rank(&gvk.kind, FIRST, LAST), type_key(gvk))
}

fn rank(kind: &str, first: &[impl AsRef<str>], last: &[impl AsRef<str>]) -> isize {
    let from_end = first.iter().rev().position(|listed| listed.as_ref() == kind);
    match (last.iter().rposition(|listed| listed.as_ref() == kind), from_end) {
        (Some(index), _) => index as isize + 1,
        (None, Some(index)) => -(index as isize) - 1,
        (None, None) => 0,
    }
}

fn type_key(gvk: &Gvk) -> String {
    [or(&gvk.group, "~G"), "_", or(&gvk.version, "~V"), "_", or(&gvk.kind, "~K")].concat()
}

fn or<'a>(text: &'a str, placeholder: &'a str) -> &'a str {
    if text.is_empty() { placeholder } else { text }
}
