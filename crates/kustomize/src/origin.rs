//! `buildMetadata`: annotations that say where an object came from and what ran over it.

use std::path::Path;

use cmgen_external::RepoUrl;
use cmgen_resource::{Resource, string_value};
use cmgen_source::{Result, Source, Span};
use cmgen_yaml::{Entry, Node, Text};

use crate::clean_path;
use crate::config::Kustomization;

pub(crate) const ORIGIN: &str = "config.kubernetes.io/origin";
pub(crate) const TRANSFORMATIONS: &str = "alpha.config.kubernetes.io/transformations";

/// The options of `buildMetadata` that the top kustomization has set.
#[derive(Clone, Copy, Default)]
pub(crate) struct BuildMetadata {
    pub origins: bool,
    pub transformers: bool,
    pub managed_by: bool,
}

impl BuildMetadata {
    pub(crate) fn asked_by(top: &Kustomization) -> Self {
        let has = |option: &str| top.build_metadata.iter().any(|entry| entry.value == option);
        Self {
            origins: has("originAnnotations"),
            transformers: has("transformerAnnotations"),
            managed_by: has("managedByLabel"),
        }
    }

    /// Any option makes kustomize annotate origins, which patches can tell even if they are not printed.
    pub(crate) fn is_on(self) -> bool {
        self.origins || self.transformers || self.managed_by
    }
}

#[derive(Clone, Default)]
pub(crate) struct Origin {
    pub path: Text,
    pub repo: Text,
    pub git_ref: Text,
    pub configured_in: Text,
    /// The API version, kind, name and namespace of a generator's or transformer's configuration.
    pub configured_by: [Text; 4],
}

impl Origin {
    pub(crate) fn join(&self, entry: &str) -> Self {
        let Some(url) = RepoUrl::parse(entry) else { return self.join_path(entry) };
        let top =
            Self { path: Text::default(), repo: url.repository.into(), git_ref: url.reference.into(), ..self.clone() };
        match top.join_path(url.path.trim_start_matches('/')) {
            // kustomize's placeholder for the clone's folder shows through at the top of a repository.
            origin if origin.path == "." => top.join_path("notCloned"),
            origin => origin,
        }
    }

    fn join_path(&self, entry: &str) -> Self {
        let joined = if self.path.is_empty() { entry.to_owned() } else { format!("{}/{entry}", self.path) };
        let clean = clean_path(Path::new(&joined)).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        Self { path: if clean.is_empty() { ".".into() } else { clean.into() }, ..self.clone() }
    }

    /// The origin of what a configured generator or transformer does.
    pub(crate) fn of_plugin(config: &Resource) -> Result<Option<Self>> {
        let Some(annotation) = config.annotation(ORIGIN) else { return Ok(None) };
        let written = cmgen_yaml::parse_first(&Source::embedded(annotation.span(), annotation.text()))?;
        let field = |name: &str| written.as_ref().map_or("", |origin| origin.text_in(&[name])).into();
        let id = config.id();
        Ok(Some(Self {
            path: Text::default(),
            repo: field("repo"),
            git_ref: field("ref"),
            configured_in: field("path"),
            configured_by: [id.gvk.api_version().into(), id.gvk.kind.clone(), id.name.clone(), id.namespace.clone()],
        }))
    }

    pub(crate) fn is_on(resource: &Resource) -> bool {
        resource.annotation(ORIGIN).is_some()
    }

    pub(crate) fn annotate(&self, resource: &mut Resource) -> Result<()> {
        resource.set_annotation(ORIGIN, string_value(yaml(&self.to_node())?, &Span::default()));
        Ok(())
    }

    /// The text that this origin adds to the list of transformations.
    pub(crate) fn as_list_item(&self) -> Result<String> {
        yaml(&Node::list(vec![self.to_node()], &Span::default()))
    }

    fn to_node(&self) -> Node {
        let nowhere = Span::default();
        let entries = |names: [&str; 4], values: [&Text; 4]| -> Vec<Entry> {
            let given = names.into_iter().zip(values).filter(|(_, value)| !value.is_empty());
            given.map(|(name, value)| Entry::new(name, string_value(value.clone(), &nowhere))).collect()
        };
        let mut fields = entries(
            ["path", "repo", "ref", "configuredIn"],
            [&self.path, &self.repo, &self.git_ref, &self.configured_in],
        );
        let by = entries(["apiVersion", "kind", "name", "namespace"], self.configured_by.each_ref());
        if !by.is_empty() {
            fields.push(Entry::new("configuredBy", Node::map(by, &nowhere)));
        }
        Node::map(fields, &nowhere)
    }
}

fn yaml(node: &Node) -> Result<String> {
    let mut text = String::new();
    cmgen_yaml::write_restyled(node, &mut text)?;
    Ok(text)
}
