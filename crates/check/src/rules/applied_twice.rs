//! Objects that two apps apply to one cluster.

use cmgen_resource::Resource;
use cmgen_source::{Diagnostic, Level, Span};
use cmgen_yaml::{Node, Text};
use foldhash::HashMap;

use crate::checks::Checks;
use crate::context::Context;
use crate::survey::{Summary, Survey};
use crate::tree::{has_placeholder, title};
use crate::{Finding, Rule};

pub(super) static CHECKS: Checks =
    Checks { rules: &[&APPLIED_TWICE], summarise: Some(summarise), all_targets: Some(check), ..Checks::NONE };

static APPLIED_TWICE: Rule = Rule {
    id: "applied-twice",
    severity: Level::Warning,
    summary: "Two apps apply the same object to one cluster.",
    explanation: "Each overwrites the other at every reconciliation, and when one drops the object, it deletes it for \
        both. Keep the object in one app, or give each its own name.\n\n\
        The rule compares the apps that are checked in one run. It does not report Namespaces, hooks, or an object \
        whose annotation `kustomize.toolkit.fluxcd.io/ssa` tells Flux to share it.",
    fix: None,
};

struct Applied {
    /// The group, kind, namespace and name.
    address: [Text; 4],
    title: String,
    at: Span,
}

fn summarise(context: &Context<'_>, summary: &mut Summary, _: &mut Vec<Finding>) {
    if context.target.app().is_none() {
        return;
    }
    let applied = |object: &Resource| {
        let id = object.id();
        let namespace = if id.cluster_scoped { Text::default() } else { id.namespace.clone() };
        let address = [id.gvk.group.clone(), id.gvk.kind.clone(), namespace, id.name.clone()];
        Applied { address, title: title(&object.root), at: object.span().clone() }
    };
    summary.insert(Vec::from_iter(context.build.resources.iter().filter(|it| !may_be_shared(it)).map(applied)));
}

fn may_be_shared(object: &Resource) -> bool {
    let policy = object.annotation("kustomize.toolkit.fluxcd.io/ssa").map_or("", Node::text);
    object.kind() == "Namespace"
        || object.name().is_empty()
        || object.state.is_incomplete
        || [object.name(), &object.id().namespace].into_iter().any(has_placeholder)
        || object.annotation("argocd.argoproj.io/hook").is_some()
        || !(policy.is_empty() || policy.eq_ignore_ascii_case("override"))
}

fn check(Survey { checked, .. }: &mut Survey<'_>) {
    let mut first = HashMap::default();
    let mut found = Vec::new();
    for (index, one) in checked.iter().enumerate() {
        let Some((app, objects)) = one.target.app().zip(one.summary.get::<Vec<Applied>>()) else { continue };
        for object in objects {
            let (other, other_object) = *first.entry((&app.cluster, &object.address)).or_insert((app, object));
            if other.id != app.id {
                let diagnostic =
                    Diagnostic::new(format!("{} is applied by both `{}` and `{}`", object.title, other.name, app.name))
                        .at(&object.at)
                        .related(&other_object.at, format!("`{}` applies this one", other.name))
                        .help("keep it in one app, or give each its own name");
                found.push((index, APPLIED_TWICE.finding(diagnostic)));
            }
        }
    }
    found.into_iter().for_each(|(index, finding)| checked[index].findings.push(finding));
}
