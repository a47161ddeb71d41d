//! Checks custom resources. That waits for the second phase, because another target may deploy their definitions.

use cmgen_resource::{Gvk, Resource};
use cmgen_schema::{CustomSchema, KUBERNETES_VERSION, ViolationKind, is_builtin, is_builtin_group};
use cmgen_source::{Diagnostic, Level};
use cmgen_yaml::Node;
use foldhash::{HashMap, HashSet};

use super::definitions::Definitions;
use super::findings::findings_of;
use super::schema_folders::SchemaFolders;
use crate::context::Context;
use crate::survey::{Summary, Survey};
use crate::{Finding, Rule};

pub(super) static NO_SCHEMA: Rule = Rule {
    id: "no-schema",
    severity: Level::Hint,
    summary: "Only the `metadata` of a kind is checked, because its schema is not known.",
    explanation: "It is reported once for each version of one of Kubernetes' own APIs that \
        [the built-in table](../schemas.md) lacks. Most of those are removed from today's clusters. A custom resource \
        is reported only if `.cmgen.yaml` lists folders under `schemas`, which shows that you want them all checked.",
    fix: None,
};

/// What the second phase needs of one build.
struct CustomObjects {
    /// Those of a kind that the built-in table lacks.
    objects: Vec<Resource>,
    definitions: Vec<Node>,
}

pub(super) fn summarise(context: &Context<'_>, summary: &mut Summary, _: &mut Vec<Finding>) {
    let all = || context.build.resources.iter();
    let definitions = all().filter(|object| object.kind() == "CustomResourceDefinition");
    summary.insert(CustomObjects {
        objects: all().filter(|object| !is_builtin(&object.id().gvk)).cloned().collect(),
        definitions: definitions.map(|object| object.root.clone()).collect(),
    });
}

pub(super) fn check(survey: &mut Survey<'_>) {
    let workspace = &survey.selection.workspace;
    let summaries = survey.checked.iter().enumerate();
    let builds: Vec<(usize, &CustomObjects)> =
        summaries.filter_map(|(target, it)| Some((target, it.summary.get()?))).collect();
    let objects = || builds.iter().flat_map(|(target, build)| build.objects.iter().map(|object| (*target, object)));
    let mut definitions = Definitions::wanted_for(objects().map(|(_, object)| &object.id().gvk));
    for (target, build) in &builds {
        build.definitions.iter().for_each(|definition| definitions.add(definition, Some(*target)));
    }
    if objects().any(|(target, object)| !definitions.is_deployed_by(&object.id().gvk, target)) {
        definitions.add_from_files(workspace);
    }

    let mut folders = SchemaFolders::of(workspace.settings());
    let mut from_folders: HashMap<&Gvk, Option<CustomSchema>> = HashMap::default();
    let (mut found, mut unchecked) = (Vec::new(), HashSet::default());
    for (target, object) in objects() {
        let gvk = &object.id().gvk;
        let mut schemas = definitions.schemas(gvk, target);
        if !definitions.is_deployed_by(gvk, target) {
            schemas.extend(from_folders.entry(gvk).or_insert_with(|| folders.read(gvk)).as_ref());
        }
        found.extend(check_against(object, &schemas).into_iter().map(|finding| (target, finding)));
        if schemas.is_empty() && unchecked.insert(gvk) {
            found.extend(no_schema(object, folders.are_in_use()).map(|finding| (target, finding)));
        }
    }
    found.into_iter().for_each(|(target, finding)| survey.checked[target].findings.push(finding));
    survey.without_target.append(&mut folders.findings);
}

/// It is not known which of several schemas the object's cluster has, so the one that fits best is taken.
fn check_against(object: &Resource, schemas: &[&CustomSchema]) -> Vec<Finding> {
    let results = schemas.iter().map(|schema| (schema, schema.validate(&object.root)));
    let best = results.min_by_key(|(_, violations)| violations.len());
    best.map_or_else(Vec::new, |(schema, violations)| findings_of(object, violations, &|root| schema.validate(root)))
}

fn no_schema(object: &Resource, wants_all: bool) -> Option<Finding> {
    let gvk = &object.id().gvk;
    let kind = format!("{} in `{}`", gvk.kind, gvk.api_version());
    let diagnostic = if is_builtin_group(&gvk.group) {
        Diagnostic::new(format!("Kubernetes {KUBERNETES_VERSION} has no {kind}, so its fields are not checked"))
            .help("make sure that your cluster serves this version")
    } else {
        Diagnostic::new(format!("there is no schema for {kind}, so its fields are not checked"))
            .help("add its schema to a folder under `schemas`, or its CustomResourceDefinition to the repository")
    };
    let is_meant = || cmgen_schema::validate(&object.root).iter().all(|it| it.kind != ViolationKind::ApiVersion);
    let at = object.root.get("apiVersion").unwrap_or(&object.root).span().or(object.span());
    ((wants_all || is_builtin_group(&gvk.group)) && is_meant()).then(|| NO_SCHEMA.finding(diagnostic.at(at)))
}
