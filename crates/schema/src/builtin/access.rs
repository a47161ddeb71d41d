//! What the API server demands of role bindings, and of a Namespace's labels for Pod security.

use cmgen_yaml::Node;

use super::pod::items;
use crate::format::Format;
use crate::placeholder::{has_placeholder, is_in_capitals};
use crate::violation::{Violation, joined};
use crate::walk::{Walk, is_set};

const POD_SECURITY_LABELS: [&str; 3] =
    ["pod-security.kubernetes.io/enforce", "pod-security.kubernetes.io/audit", "pod-security.kubernetes.io/warn"];
const POD_SECURITY_LEVELS: [&str; 3] = ["privileged", "baseline", "restricted"];

fn is_account(subject: &Node) -> bool {
    subject.text_in(&["kind"]) == "ServiceAccount"
}

/// Whether a value is there, and is not waiting to be filled in.
fn is_final(value: &&Node) -> bool {
    is_set(value) && !has_placeholder(value.text()) && !is_in_capitals(value.text())
}

/// A ClusterRoleBinding has no namespace that its role or its subjects could take as their own.
pub(super) fn binds_cluster_wide(binding: &Node, walk: &mut Walk<'_>) {
    if let Some(kind) = binding.get_in(&["roleRef", "kind"]).filter(|kind| kind.text() == "Role") {
        let help = "write `kind: ClusterRole`, or make this a RoleBinding";
        walk.report_below(binding, Violation::invalid(kind, "a ClusterRoleBinding cannot refer to", help));
    }
    for subject in
        items(binding, "subjects").iter().filter(|it| is_account(it) && !it.get("namespace").is_some_and(is_set))
    {
        let help = "add `namespace`, which a ServiceAccount needs in a ClusterRoleBinding";
        walk.report_below(binding, Violation::missing(subject, "namespace", help));
    }
}

pub(super) fn account_has_valid_name(subject: &Node, walk: &mut Walk<'_>) {
    let name = subject.get("name").filter(|name| is_account(subject) && is_final(name));
    if let Some(name) = name.filter(|name| !Format::DnsName.accepts(name.text())) {
        let help = Format::DnsName.describe().1;
        walk.report_below(subject, Violation::invalid(name, "is not a valid name for a ServiceAccount", help));
    }
}

pub(super) fn pod_security_levels_are_known(namespace: &Node, walk: &mut Walk<'_>) {
    let levels = POD_SECURITY_LABELS.iter().filter_map(|label| namespace.get_in(&["metadata", "labels", label]));
    for level in levels.filter(|level| is_final(level) && !POD_SECURITY_LEVELS.contains(&level.text())) {
        let help = format!("write {}", joined(POD_SECURITY_LEVELS, "or"));
        walk.report_below(namespace, Violation::invalid(level, "is not a Pod Security level", help));
    }
}
