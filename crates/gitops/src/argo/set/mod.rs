//! Expands an ApplicationSet: its generators give rows of parameters, and its template makes an Application of each.

mod generators;
mod git;
mod parameters;

use std::path::PathBuf;

use cmgen_resource::{Id, Resource};
use cmgen_source::Source;
use cmgen_yaml::{Entry, Node};
use serde_json::Value;

use self::generators::Generators;
use super::template::{MissingKey, Renderer, Syntax};
use crate::app::ARGO_GROUP;
use crate::gap::Gap;
use crate::json::{given, is_true, items, merged};
use crate::repository::Repository;
use crate::urls::Urls;

/// An Application that a set makes.
pub(crate) struct Generated {
    pub object: Resource,
    /// The files that its parameters come from.
    pub files: Vec<PathBuf>,
}

pub(crate) fn is_set(id: &Id) -> bool {
    id.gvk.group == ARGO_GROUP && id.gvk.kind == "ApplicationSet"
}

/// Why none of a set's generators can be run offline, whatever its other fields are.
pub(crate) fn needs_outside(set: &Node) -> Option<Gap> {
    let gaps: Option<Vec<Gap>> = items(set, &["spec", "generators"]).iter().map(generators::unsupported).collect();
    Some(about(set, gaps?.into_iter().next()?))
}

/// The Applications of each generator, or why it gives none.
pub(crate) fn expand(set: &Resource, repository: &Repository, urls: &Urls) -> Vec<Result<Vec<Generated>, Gap>> {
    let Some(spec) = set.root.get("spec") else { return Vec::new() };
    let is_strict = items(spec, &["goTemplateOptions"]).iter().any(|option| option.text() == "missingkey=error");
    let renderer = Renderer::new(match (is_true(spec, &["goTemplate"]), is_strict) {
        (false, _) => Syntax::Plain,
        (true, false) => Syntax::Go(MissingKey::Ignored),
        (true, true) => Syntax::Go(MissingKey::Refused),
    });
    let generators = Generators { renderer: &renderer, repository, urls };
    let applications = |generator: &Node| {
        let template = template_for(spec, generator);
        let application = |row: parameters::Row| {
            let root = application(set, spec, &template, &Value::Object(row.parameters), &renderer)?;
            Ok(Generated { object: Resource::new(root)?, files: row.files })
        };
        generators.rows(generator, None)?.into_iter().map(application).collect::<Result<_, Gap>>()
    };
    items(spec, &["generators"]).iter().map(|it| applications(it).map_err(|gap| about(&set.root, gap))).collect()
}

fn about(set: &Node, gap: Gap) -> Gap {
    let name = set.get_in(&["metadata", "name"]).map_or("", cmgen_resource::secrecy::text_of);
    Gap { reason: gap.reason.context(format!("ApplicationSet {name}")), ..gap }
}

/// A generator's own template wins wherever it is not empty.
fn template_for(spec: &Node, generator: &Node) -> Node {
    let shared = spec.get("template").cloned().unwrap_or_else(|| Node::map(Vec::new(), spec.span()));
    let own = generator.entries().iter().find_map(|entry| given(&entry.value, &["template"]));
    own.map_or_else(|| shared.clone(), |own| merged(&shared, &without_empty_fields(own)))
}

fn without_empty_fields(node: &Node) -> Node {
    let kept = node.entries().iter().filter(|entry| given(&entry.value, &[]).is_some());
    let kept = kept.map(|entry| Entry { key: entry.key.clone(), value: without_empty_fields(&entry.value) });
    if node.is_map() { Node::map(kept.collect(), node.span()) } else { node.clone() }
}

fn application(
    set: &Resource,
    spec: &Node,
    template: &Node,
    parameters: &Value,
    renderer: &Renderer,
) -> Result<Node, Gap> {
    let mut root = renderer.tree(template, parameters)?;
    let at = template.span();
    let keeps_resources = is_true(spec, &["syncPolicy", "preserveResourcesOnDeletion"]);
    if let Some(metadata) =
        root.get_mut("metadata").filter(|it| !keeps_resources && given(it, &["finalizers"]).is_none())
    {
        metadata.insert("finalizers", Node::list(vec![Node::string("resources-finalizer.argocd.argoproj.io", at)], at));
    }
    if let Some(patch) = given(spec, &["templatePatch"]) {
        let text = Source::embedded(patch.span(), renderer.tree(patch, parameters)?.text());
        if let Some(mut patch) = cmgen_yaml::parse_first(&text)?.filter(Node::is_map) {
            patch.get_mut("spec").and_then(|spec| spec.remove("project"));
            root = merged(&root, &patch.as_yaml11()?);
        }
    }
    root.insert("apiVersion", Node::string("argoproj.io/v1alpha1", at));
    root.insert("kind", Node::string("Application", at));
    if let Some((metadata, namespace)) = root.get_mut("metadata").zip(set.root.get_in(&["metadata", "namespace"])) {
        metadata.insert("namespace", namespace.clone());
    }
    Ok(root)
}
