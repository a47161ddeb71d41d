//! The marks by which a deployment tool shows that an object is its own.

use std::collections::BTreeSet;

use crate::last_applied;
use crate::managed_fields::Manager;
use crate::object::{LAST_APPLIED, Object};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tool {
    ArgoCd,
    Flux,
    Helm,
    /// The mark names an owner, but does not tell which tool set it.
    Unknown,
}

pub(crate) const FLUX_KUSTOMIZATION: &str = "kustomize.toolkit.fluxcd.io/name";
const MANAGED_BY: &str = "app.kubernetes.io/managed-by";
pub(crate) const TRACKING_ID: &str = "argocd.argoproj.io/tracking-id";

/// These labels and annotations are added by the tool that applies a manifest.
const MARKS: [(&str, Tool); 12] = [
    (FLUX_KUSTOMIZATION, Tool::Flux),
    ("kustomize.toolkit.fluxcd.io/namespace", Tool::Flux),
    ("helm.toolkit.fluxcd.io/name", Tool::Flux),
    ("helm.toolkit.fluxcd.io/namespace", Tool::Flux),
    ("meta.helm.sh/release-name", Tool::Helm),
    ("meta.helm.sh/release-namespace", Tool::Helm),
    (TRACKING_ID, Tool::ArgoCd),
    ("argocd.argoproj.io/instance", Tool::ArgoCd),
    ("app.kubernetes.io/instance", Tool::Unknown),
    (MANAGED_BY, Tool::Unknown),
    ("applyset.kubernetes.io/part-of", Tool::Unknown),
    ("config.k8s.io/owning-inventory", Tool::Unknown),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct OwnerMark<'a> {
    pub(crate) name: &'static str,
    /// This is the same on all objects of one owner.
    pub(crate) owner: &'a str,
    pub(crate) tool: Tool,
}

pub(crate) fn marks(object: &Object) -> impl Iterator<Item = OwnerMark<'_>> {
    MARKS.into_iter().filter_map(|(name, tool)| {
        let value = object.labels().get(name).or(object.annotations().get(name))?;
        // A tracking id is the Application's name, a colon, and then the object's own identity.
        let owner = if name == TRACKING_ID { value.split(':').next()? } else { value };
        Some(OwnerMark { name, owner, tool: if (name, owner) == (MANAGED_BY, "Helm") { Tool::Helm } else { tool } })
    })
}

/// Lists the marks that do not come from the build. A chart's output has Helm's label whoever applies it.
pub(crate) fn added_marks<'a>(live: &'a Object, built: &Object) -> Vec<OwnerMark<'a>> {
    marks(live).filter(|mark| marks(built).all(|own| own != *mark)).collect()
}

/// Gives the name of Helm and of Argo CD, each with the keys that it has put into `live`.
pub(crate) fn keys_by_tool(live: &Object, built: &Object) -> [(&'static str, BTreeSet<String>); 2] {
    let marks = added_marks(live, built);
    [("Helm", Tool::Helm, "helm"), ("Argo CD", Tool::ArgoCd, "argocd")].map(|(title, tool, usual_manager)| {
        let marks = || marks.iter().filter(|mark| mark.tool == tool);
        // A program that embeds Helm writes under its own name, and is known by having set the marks.
        let is_tool =
            |it: &Manager<'_>| it.name().starts_with(usual_manager) || marks().any(|mark| it.owns_metadata(mark.name));
        let mut keys = BTreeSet::new();
        for manager in Manager::all(live).filter(is_tool) {
            keys.extend(manager.keys().map(String::from));
            if manager.owns_metadata(LAST_APPLIED) {
                keys.extend(last_applied::keys(live));
            }
        }
        // Without a record of who wrote what, any key of a marked object may be the tool's.
        if keys.is_empty() && marks().next().is_some() {
            keys.extend(live.keys().into_iter().map(String::from));
        }
        (title, keys)
    })
}
