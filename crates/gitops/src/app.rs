//! One Flux Kustomization or Argo CD Application.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cmgen_resource::{Id, Resource};
use cmgen_source::Span;
use cmgen_yaml::{Node, Text};

use crate::cluster::{Cluster, Reference};
use crate::gap::{Gap, GapKind};
use crate::json::{given, items};
use crate::part::Part;
use crate::variables::Variables;

pub(crate) const FLUX_GROUP: &str = "kustomize.toolkit.fluxcd.io";
pub(crate) const ARGO_GROUP: &str = "argoproj.io";

/// The namespace, the source and the first Kustomization that a bootstrap of Flux makes.
pub(crate) const FLUX_SYSTEM: &str = "flux-system";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Controller {
    Flux,
    ArgoCd,
}

impl Controller {
    /// The controller for which this object is an app.
    pub fn of(id: &Id) -> Option<Self> {
        match (id.gvk.group.as_str(), id.gvk.kind.as_str()) {
            (FLUX_GROUP, "Kustomization") => Some(Self::Flux),
            (ARGO_GROUP, "Application") => Some(Self::ArgoCd),
            _ => None,
        }
    }

    /// Its name in JSON and in ids.
    pub fn word(self) -> &'static str {
        match self {
            Self::Flux => "flux",
            Self::ArgoCd => "argocd",
        }
    }
}

pub struct App {
    /// `ROOT/NAMESPACE/NAME`. It is unique in the repository, and safe as a relative path.
    pub id: String,
    pub controller: Controller,
    pub namespace: Text,
    pub name: Text,
    /// The name of the cluster that gets the app's objects.
    pub cluster: String,
    /// The cluster that holds the app itself, in which the names in its spec are looked up.
    pub home: Arc<Cluster>,
    /// The Kustomization or Application, as its parent deploys it.
    pub object: Node,
    /// The parent's index in [`Estate::apps`](crate::Estate::apps).
    pub parent: Option<usize>,
    /// The folder of the root that leads to it.
    pub root: PathBuf,
    pub parts: Vec<Part>,
    /// The sources that are not among the parts.
    pub gaps: Vec<Gap>,
    /// `None` if Flux substitutes nothing in this app.
    pub variables: Option<Variables>,
    /// Where this app's output holds an app that deploys this one.
    pub deploys_ancestor: Option<Span>,
    /// Whether no file holds the app, because Flux Operator makes it.
    pub is_implied: bool,
    /// Whether the search for its children built it, and that failed.
    pub(crate) has_failed: bool,
    /// Whether Argo CD lets kustomize read files outside a kustomization's folder.
    pub(crate) reads_anywhere: bool,
    /// The variables that the parent left in the spec, because their values are not known.
    pub(crate) unknown_variables: Vec<(Text, Span)>,
    /// The files that an ApplicationSet's generator read for this app.
    pub(crate) parameter_files: Vec<PathBuf>,
}

impl App {
    pub(crate) fn new(controller: Controller, object: &Resource) -> Self {
        let namespace = match (object.id().namespace.as_str(), controller) {
            ("", Controller::Flux) => FLUX_SYSTEM,
            ("", Controller::ArgoCd) => "argocd",
            (written, _) => written,
        };
        Self {
            id: String::new(),
            controller,
            namespace: namespace.into(),
            name: object.name().into(),
            cluster: String::new(),
            home: Arc::default(),
            object: object.root.clone(),
            parent: None,
            root: PathBuf::new(),
            parts: Vec::new(),
            gaps: Vec::new(),
            variables: None,
            deploys_ancestor: None,
            is_implied: false,
            has_failed: false,
            reads_anywhere: false,
            unknown_variables: object.state.unknown_variables.clone(),
            parameter_files: Vec::new(),
        }
    }

    /// Where the app is declared.
    pub fn span(&self) -> &Span {
        self.object.get_in(&["metadata", "name"]).unwrap_or(&self.object).span().or(self.object.span())
    }

    /// The folder that the app deploys, or would deploy if it were there. Of several, the first.
    pub fn folder(&self) -> Option<&Path> {
        let missing = || self.gaps.iter().find_map(|gap| gap.reason.missing_path());
        self.parts.first().map(|part| part.folder.as_path()).or_else(missing)
    }

    /// The `path` of its first source that has one, as it is written.
    pub fn path(&self) -> Option<&Node> {
        match self.controller {
            Controller::Flux => given(&self.object, &["spec", "path"]),
            Controller::ArgoCd => crate::argo::sources(&self.object).iter().find_map(|it| given(it, &["path"])),
        }
    }

    /// Whether building it gives objects, or an error that the controller has too.
    pub fn is_buildable(&self) -> bool {
        !self.parts.is_empty() || self.gaps.iter().any(|gap| gap.kind == GapKind::Fault)
    }

    /// The files, and the folders with a kustomization, at which its builds start.
    pub fn entries(&self) -> impl Iterator<Item = &Path> {
        self.parts.iter().flat_map(Part::entries)
    }

    /// A Flux Kustomization's `sourceRef`.
    pub fn source(&self) -> Option<Reference<'_>> {
        let entry = self.object.get_in(&["spec", "sourceRef"]).filter(|_| self.controller == Controller::Flux)?;
        Reference::of(entry, "", &self.namespace)
    }

    /// The entries of `postBuild.substituteFrom`. Flux looks for them in the app's own namespace.
    pub fn variable_sources(&self) -> impl Iterator<Item = Reference<'_>> {
        let entries = items(&self.object, &["spec", "postBuild", "substituteFrom"]).iter();
        let references = entries.filter_map(|entry| Reference::of(entry, "", &self.namespace));
        references.map(|reference| Reference { namespace: &self.namespace, ..reference })
    }

    /// Whether an Application's `syncOptions` contain this one.
    pub fn has_sync_option(&self, option: &str) -> bool {
        items(&self.object, &["spec", "syncPolicy", "syncOptions"]).iter().any(|given| given.text() == option)
    }

    /// The entries of `dependsOn`.
    pub fn dependencies(&self) -> impl Iterator<Item = Reference<'_>> {
        crate::cluster::dependencies(&self.object, &self.namespace)
    }

    /// The cluster that it deploys to, unless that is the one that holds it.
    pub(crate) fn destination(&self) -> Option<&str> {
        let fields: [&[&str]; 4] = [
            &["spec", "kubeConfig", "secretRef", "name"],
            &["spec", "kubeConfig", "configMapRef", "name"],
            &["spec", "destination", "name"],
            &["spec", "destination", "server"],
        ];
        let written = cmgen_resource::secrecy::text_of(fields.iter().find_map(|field| given(&self.object, field))?);
        let name = written.rsplit_once('@').or_else(|| written.split_once("://")).map_or(written, |(_, host)| host);
        Some(name.trim_end_matches('/')).filter(|it| *it != "in-cluster" && !it.starts_with("kubernetes.default.svc"))
    }
}
