//! Each kind's rule for the name of an object, and the one rule for namespaces.

use cmgen_resource::server::{self, MAX_LABEL_LENGTH, MAX_NAME_LENGTH};
use cmgen_resource::{Gvk, Id};
use cmgen_yaml::Node;

use crate::placeholder::{has_placeholder, is_in_capitals};
use crate::violation::{Violation, ViolationKind};

/// A Job's name is its CronJob's and eleven more characters.
const MAX_CRON_JOB_LENGTH: usize = 52;

#[derive(Clone, Copy)]
enum NameRule {
    /// Lower-case words between dots, up to this length.
    Subdomain(usize),
    /// One lower-case word.
    Label,
    /// Anything that can be part of a URL's path.
    PathSegment,
}

pub(super) fn check(object: &Node, gvk: &Gvk) -> impl Iterator<Item = Violation> {
    let field = |name| object.get_in(&["metadata", name]).filter(|node| !node.text_or_empty().is_empty());
    // No one can have made a namespace `PROJECT`, so that asks to be replaced.
    let is_real_namespace = |name: &&Node| !is_in_capitals(name.text());
    let name = field("name").filter(|name| gvk.kind != "Namespace" || is_real_namespace(name)).and_then(|name| {
        violation(
            name,
            rule_for(gvk, name.text()).cure(name.text()).or_else(|| derived_name(object, gvk, name.text()))?,
        )
    });
    let namespace = field("namespace").filter(is_real_namespace).and_then(|namespace| {
        let cure = NameRule::Label.cure(namespace.text())?;
        violation(namespace, cure).filter(|_| !Id::of(object).cluster_scoped)
    });
    name.into_iter().chain(namespace)
}

fn violation(name: &Node, cure: String) -> Option<Violation> {
    (!has_placeholder(name.text()))
        .then(|| Violation::new(ViolationKind::InvalidName, name, "is not a valid name", cure))
}

fn rule_for(gvk: &Gvk, name: &str) -> NameRule {
    match (gvk.group.as_str(), gvk.kind.as_str()) {
        ("", "Namespace" | "Service") | ("apps", "StatefulSet") => NameRule::Label,
        ("batch", "CronJob") => NameRule::Subdomain(MAX_CRON_JOB_LENGTH),
        // The name becomes the value of a label.
        ("batch", "Job") => NameRule::Subdomain(MAX_LABEL_LENGTH),
        ("rbac.authorization.k8s.io" | "certificates.k8s.io" | "apiregistration.k8s.io" | "policy", _)
        | (_, "Event" | "IPAddress" | "CSIDriver" | "LeaseCandidate") => NameRule::PathSegment,
        (group, _) if super::is_builtin_group(group) => NameRule::Subdomain(MAX_NAME_LENGTH),
        // A server that extends the API has rules of its own, as for OpenShift's users, groups and image tags.
        (group, _)
            if name.contains([':', '@']) || matches!(group, "user.openshift.io" | "authorization.openshift.io") =>
        {
            NameRule::PathSegment
        }
        _ => NameRule::Subdomain(MAX_NAME_LENGTH),
    }
}

impl NameRule {
    /// `None` if the name is sound.
    fn cure(self, name: &str) -> Option<String> {
        let (is_well_formed, limit, form) = match self {
            Self::Subdomain(limit) => (server::is_dns_name(name), limit, "letters, digits, `-` and `.`"),
            Self::Label => {
                (server::is_dns_name(name) && !name.contains('.'), MAX_LABEL_LENGTH, "letters, digits and `-`")
            }
            Self::PathSegment => {
                let is_refused = name.contains(['/', '%']) || matches!(name, "." | "..");
                return is_refused.then(|| "it may not have `/` or `%`, nor be `.` or `..`".into());
            }
        };
        if !is_well_formed {
            return Some(format!("it may have lower-case {form}, with a letter or digit at each end"));
        }
        let length = name.len();
        (length > limit)
            .then(|| format!("it has {length} characters, prefix, suffix and hash included, and may have {limit}"))
    }
}

/// The cure for a name that must repeat two fields of its object, and does not.
fn derived_name(object: &Node, gvk: &Gvk, name: &str) -> Option<String> {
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
