//! Checks custom resources. That waits for the second phase, because another target may deploy their definitions.

use cmgen_resource::Resource;
use cmgen_resource::secrecy::SecretTexts;
use cmgen_schema::{
    CustomSchema, KUBERNETES_VERSION, ViolationKind, is_builtin, is_builtin_group, is_gitops_kind, served_versions,
    validate_gitops,
};
use cmgen_source::{Diagnostic, Level, Span};
use cmgen_yaml::Node;
use foldhash::{HashMap, HashSet};

use super::definitions::{Definition, Definitions};
use super::directories::SchemaDirectories;
use super::findings::{INVALID_API_VERSION, NOT_IN_SCHEMA, findings_of};
use crate::context::Context;
use crate::finding::SpanKey;
use crate::survey::{Summary, Survey};
use crate::tree::{first_title, listed};
use crate::{Finding, Rule};

pub(super) static NO_SCHEMA: Rule = Rule {
    id: "no-schema",
    severity: Level::Hint,
    summary: "Only the `metadata` of a kind is checked, because its schema is not known.",
    explanation: "It is reported once for each version of a Kubernetes API that is not in [the built-in \
        table](../schemas.md). Most of those versions were removed from current clusters. A custom resource is \
        reported only if `.cmgen.yaml` lists directories under `schemas`, because that shows that you want all custom \
        resources checked.",
    fix: None,
};

/// What the second phase needs of one build.
struct CustomObjects {
    /// These are of a kind that the built-in table lacks.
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
    let objects: Vec<(usize, &Resource)> =
        builds.iter().flat_map(|(target, build)| build.objects.iter().map(|object| (*target, object))).collect();
    let mut definitions = Definitions::wanted_for(objects.iter().map(|(_, object)| &object.id().gvk));
    definitions.add(builds.iter().flat_map(|(target, build)| build.definitions.iter().map(|it| (it, Some(*target)))));

    let (mut directories, mut json_schemas) = (SchemaDirectories::of(workspace.settings()), HashMap::default());
    for (target, object) in &objects {
        let gvk = &object.id().gvk;
        if !definitions.is_deployed_by(gvk, *target) {
            json_schemas.entry(gvk).or_insert_with(|| directories.read(gvk));
        }
    }
    if !json_schemas.is_empty() {
        definitions.add_from_files(workspace);
    }

    let results = cmgen_parallel::map(&objects, |&(target, object)| {
        let gvk = &object.id().gvk;
        let json_schema = json_schemas.get(gvk).filter(|_| !definitions.is_deployed_by(gvk, target));
        check_object(object, target, &definitions.of(gvk, target), json_schema.and_then(Option::as_ref))
    });
    let (mut found, mut unchecked) = (Vec::new(), HashSet::default());
    for (&(target, object), result) in objects.iter().zip(results) {
        let findings = result.unwrap_or_else(|| {
            Vec::from_iter(
                unchecked.insert(&object.id().gvk).then(|| no_schema(object, directories.are_in_use())).flatten(),
            )
        });
        found.extend(without_secrets(object, findings).map(|finding| (target, finding)));
    }
    survey.without_target.append(&mut directories.findings);
    add_new(survey, found);
}

/// `None` if nothing is known of the object's kind.
fn check_object(
    object: &Resource,
    target: usize,
    definitions: &[&Definition],
    json_schema: Option<&CustomSchema>,
) -> Option<Vec<Finding>> {
    let gvk = &object.id().gvk;
    let schemas = definitions.iter().filter_map(|definition| definition.schema(gvk)).chain(json_schema);
    // It is not known which of several schemas the object's cluster has, so the one that fits best is taken.
    let mut best: Option<(&CustomSchema, Vec<_>)> = None;
    for schema in schemas {
        let violations = schema.validate(&object.root);
        if violations.is_empty() {
            return Some(Vec::new());
        } else if best.as_ref().is_none_or(|(_, fewest)| violations.len() < fewest.len()) {
            best = Some((schema, violations));
        }
    }
    if let Some((schema, violations)) = best {
        return Some(findings_of(object, violations, &|root| schema.validate(root)));
    }
    if let Some(finding) = unserved_version(object, target, definitions) {
        return Some(vec![finding]);
    }
    is_gitops_kind(gvk).then(|| findings_of(object, validate_gitops(&object.root), &validate_gitops))
}

fn unserved_version(object: &Resource, target: usize, definitions: &[&Definition]) -> Option<Finding> {
    let (gvk, definition) = (&object.id().gvk, definitions.first()?);
    let is_served = definitions.iter().flat_map(|it| served_versions(&it.root)).any(|version| version == gvk.version);
    if is_served || cmgen_schema::has_placeholder(&gvk.version) {
        return None;
    }
    let served = listed(served_versions(&definition.root).map(|version| format!("`{version}`")));
    let message = format!("{} is in `{}`, which its definition does not serve", first_title(object), gvk.api_version());
    let versions = definition.root.get("spec")?.entry("versions")?;
    let diagnostic = Diagnostic::new(message)
        .at(api_version_span(object))
        .related(versions.key.span(), format!("this definition serves {served}"))
        .help("change `apiVersion`, or update the CustomResourceDefinition");
    Some(if definition.is_deployed_by(target) { &INVALID_API_VERSION } else { &NOT_IN_SCHEMA }.finding(diagnostic))
}

/// A step may have copied a Secret's value into a name or a key, which messages print.
fn without_secrets(object: &Resource, findings: Vec<Finding>) -> impl Iterator<Item = Finding> {
    let secrets = if findings.is_empty() { SecretTexts::default() } else { SecretTexts::copied_in([object]) };
    findings.into_iter().map(move |finding| Finding { diagnostic: secrets.strike_from(finding.diagnostic), ..finding })
}

/// Adds findings to their targets, except where a rule that knows the kind better has reported an error already.
fn add_new(survey: &mut Survey<'_>, found: Vec<(usize, Finding)>) {
    let place = |finding: &Finding| SpanKey::of(finding.diagnostic.span());
    let earlier = survey.checked.iter().flat_map(|checked| &checked.findings);
    let reported: HashSet<SpanKey> = earlier.filter(|it| it.rule.severity == Level::Error).map(place).collect();
    for (target, finding) in found.into_iter().filter(|(_, finding)| !reported.contains(&place(finding))) {
        survey.checked[target].findings.push(finding);
    }
}

fn api_version_span(object: &Resource) -> &Span {
    object.root.get("apiVersion").unwrap_or(&object.root).span().or(object.span())
}

fn no_schema(object: &Resource, wants_all: bool) -> Option<Finding> {
    let gvk = &object.id().gvk;
    let kind = format!("{} in `{}`", gvk.kind, gvk.api_version());
    let diagnostic = if is_builtin_group(&gvk.group) {
        Diagnostic::new(format!("Kubernetes {KUBERNETES_VERSION} has no {kind}, so its fields are not checked"))
            .help("make sure that your cluster serves this version")
    } else {
        Diagnostic::new(format!("there is no schema for {kind}, so its fields are not checked"))
            .help("add its schema to a directory under `schemas`, or its CustomResourceDefinition to the repository")
    };
    let is_meant = || cmgen_schema::validate(&object.root).iter().all(|it| it.kind != ViolationKind::ApiVersion);
    ((wants_all || is_builtin_group(&gvk.group)) && is_meant())
        .then(|| NO_SCHEMA.finding(diagnostic.at(api_version_span(object))))
}
