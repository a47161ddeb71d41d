//! Each kind's rule for the name of an object, and the one rule for namespaces.

use cmgen_resource::server::{MAX_LABEL_LENGTH, NameRule};
use cmgen_resource::{Gvk, Id};
use cmgen_yaml::Node;

use crate::placeholder::{has_placeholder, is_in_capitals};
use crate::violation::{Violation, ViolationKind};

/// A Job's name becomes the value of a label.
const JOB: NameRule = NameRule { max_length: MAX_LABEL_LENGTH, ..NameRule::SUBDOMAIN };
/// The name of each of its Jobs has eleven more characters.
const CRON_JOB: NameRule = NameRule { max_length: JOB.max_length - 11, ..JOB };

pub(super) fn check(object: &Node, gvk: &Gvk) -> impl Iterator<Item = Violation> {
    let field = |name| object.get_in(&["metadata", name]).filter(|node| !node.text_or_empty().is_empty());
    // No one can have made a namespace `PROJECT`, so that asks to be replaced.
    let is_real_namespace = |name: &&Node| !is_in_capitals(name.text());
    let name = field("name").filter(|name| gvk.kind != "Namespace" || is_real_namespace(name)).and_then(|name| {
        violation(name, name_fault(gvk, name.text()).or_else(|| derived_name_fault(object, gvk, name.text()))?)
    });
    let namespace = field("namespace").filter(is_real_namespace).and_then(|namespace| {
        let cure = NameRule::LABEL.fault(namespace.text())?;
        violation(namespace, cure).filter(|_| !Id::of(object).cluster_scoped)
    });
    name.into_iter().chain(namespace)
}

fn violation(name: &Node, cure: String) -> Option<Violation> {
    (!has_placeholder(name.text()))
        .then(|| Violation::new(ViolationKind::InvalidName, name, "is not a valid name", cure))
}

fn name_fault(gvk: &Gvk, name: &str) -> Option<String> {
    let rule = match (gvk.group.as_str(), gvk.kind.as_str()) {
        ("", "Namespace" | "Service") | ("apps", "StatefulSet") => NameRule::LABEL,
        ("batch", "CronJob") => CRON_JOB,
        ("batch", "Job") => JOB,
        ("rbac.authorization.k8s.io" | "certificates.k8s.io" | "apiregistration.k8s.io" | "policy", _)
        | (_, "Event" | "IPAddress" | "CSIDriver" | "LeaseCandidate") => return path_segment_fault(name),
        // A server that extends the API has rules of its own, as for OpenShift's users, groups and image tags.
        ("user.openshift.io" | "image.openshift.io" | "oauth.openshift.io" | "authorization.openshift.io", _) => {
            return path_segment_fault(name);
        }
        (group, _) if name.contains([':', '@']) && !super::is_builtin_group(group) => return path_segment_fault(name),
        _ => NameRule::SUBDOMAIN,
    };
    rule.fault(name)
}

/// Every name must at least be valid as a part of a URL.
fn path_segment_fault(name: &str) -> Option<String> {
    let is_refused = name.contains(['/', '%']) || matches!(name, "." | "..");
    is_refused.then(|| "it must not contain `/` or `%`, and must not be `.` or `..`".into())
}

/// Some names must repeat two fields of their object.
fn derived_name_fault(object: &Node, gvk: &Gvk, name: &str) -> Option<String> {
    let first: &[&str] = match (gvk.group.as_str(), gvk.kind.as_str()) {
        ("apiextensions.k8s.io", "CustomResourceDefinition") => &["spec", "names", "plural"],
        ("apiregistration.k8s.io", "APIService") => &["spec", "version"],
        _ => return None,
    };
    let (start, group) = (object.text_in(first), object.text_in(&["spec", "group"]));
    let is_known = [start, group].iter().all(|part| !part.is_empty() && !has_placeholder(part));
    (is_known && name != format!("{start}.{group}"))
        .then(|| format!("it must be `{}`, a dot, and `spec.group`", first.join(".")))
}
