//! Objects that Flux cannot apply, because nothing gives them a namespace.

use cmgen_gitops::is_kind_of_flux;
use cmgen_resource::Resource;
use cmgen_source::{Diagnostic, Level};

use crate::checks::Checks;
use crate::context::Context;
use crate::tree::first_title;
use crate::{Finding, Rule};

pub(super) static CHECKS: Checks = Checks {
    rules: &[&MISSING_NAMESPACE],
    need_final_objects: &[&MISSING_NAMESPACE],
    build: Some(check),
    ..Checks::NONE
};

static MISSING_NAMESPACE: Rule = Rule {
    id: "missing-namespace",
    severity: Level::Warning,
    summary: "Flux deploys an object that needs a namespace and has none.",
    explanation: "Unlike kubectl, Flux has no default namespace. It fails with `namespace not specified`, and applies \
        no part of the Kustomization. Set `targetNamespace` in the Flux Kustomization, or `namespace` in the \
        kustomization or in the object.\n\n\
        The rule knows the common kinds of Kubernetes and those of Flux. It reports an app only if another of its \
        objects has a namespace, or if another app of the cluster has `targetNamespace`.",
    fix: None,
};

const COMMON_KINDS: [&str; 12] = [
    "ConfigMap",
    "CronJob",
    "DaemonSet",
    "Deployment",
    "Ingress",
    "Job",
    "PersistentVolumeClaim",
    "RoleBinding",
    "Secret",
    "Service",
    "ServiceAccount",
    "StatefulSet",
];

fn needs_namespace(object: &Resource) -> bool {
    match object.id().gvk.group.as_str() {
        "" | "apps" | "batch" | "networking.k8s.io" | "rbac.authorization.k8s.io" => {
            COMMON_KINDS.contains(&object.kind())
        }
        group => group.ends_with(".toolkit.fluxcd.io") && is_kind_of_flux(object.kind()),
    }
}

fn check(context: &Context<'_>, findings: &mut Vec<Finding>) {
    let (Some(app), objects) = (context.target.flux_app(), &context.build.resources) else { return };
    let Some(object) = objects.iter().find(|it| it.id().namespace.is_empty() && needs_namespace(it)) else { return };
    let mut others = context.target.apps_of_cluster();
    if objects.iter().any(|it| !it.id().namespace.is_empty())
        || others.any(|other| other.object.get_in(&["spec", "targetNamespace"]).is_some())
    {
        let diagnostic =
            Diagnostic::new(format!("Flux cannot apply {}, because it has no namespace", first_title(object)))
                .at(object.span())
                .related(app.span(), "this Kustomization has no `targetNamespace`")
                .help("set `targetNamespace`, or give the object a namespace");
        findings.push(MISSING_NAMESPACE.finding(diagnostic));
    }
}
