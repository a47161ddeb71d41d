//! What the spec of a Flux Kustomization or HelmRelease names, and what Kustomizations wait for.

use cmgen_gitops::{App, Cluster, GapKind, Member, Reference};
use cmgen_resource::Resource;
use cmgen_resource::secrecy::text_of;
use cmgen_source::{Diagnostic, Level};
use cmgen_yaml::Node;
use foldhash::{HashMap, HashSet};

use crate::checks::Checks;
use crate::context::Context;
use crate::survey::Survey;
use crate::tree::{has_placeholder, slip_of};
use crate::{Finding, Rule};

pub(super) static CHECKS: Checks = Checks {
    rules: &[&APP_REFERENCE, &APP_CYCLE],
    need_all_objects: &[&APP_REFERENCE],
    build: Some(check_build),
    all_targets: Some(check_apps),
    ..Checks::NONE
};

static APP_REFERENCE: Rule = Rule {
    id: "app-reference",
    severity: Level::Warning,
    summary: "A Flux Kustomization or HelmRelease names something that is not there.",
    explanation: "Flux waits for it without end, and applies nothing. The rule reads `dependsOn`, `sourceRef`, \
        `substituteFrom` and `healthChecks` of a Kustomization, and `chartRef` of a HelmRelease.\n\n\
        A missing dependency or source is reported when all apps of the cluster are known. Anything else may be made \
        outside the repository, so it is reported only if an object has the same name in another namespace, or \
        nearly the same name. Correct the name or the namespace, or add the object.",
    fix: None,
};

static APP_CYCLE: Rule = Rule {
    id: "app-cycle",
    severity: Level::Error,
    summary: "Flux Kustomizations wait for each other, or deploy each other.",
    explanation: "With a cycle in `dependsOn`, none of them ever becomes ready. Two that deploy each other can \
        never be removed, and each overwrites the other. Remove one link of the cycle. A Kustomization that deploys \
        only itself, as `flux-system` does, is normal.",
    fix: None,
};

/// These need no build, so they are checked also for an app that fails.
fn check_apps(survey: &mut Survey<'_>) {
    let mut cycles = Cycles::default();
    for checked in &mut survey.checked {
        let Some(app) = checked.target.app().filter(|app| app.source().is_some()) else { continue };
        let source = app.source().filter(|source| source.name.text() != "flux-system" && !app.is_implied);
        let required = app.dependencies().chain(source).map(|reference| (reference, app.home.is_complete));
        let variables = app.variable_sources().map(|reference| (reference, false));
        let missing = required.chain(variables).filter_map(|(it, is_certain)| missing(&it, &app.home, is_certain));
        checked.findings.extend(missing.chain(cycles.through(app)));
        checked.findings.extend(app.deploys_ancestor.iter().map(|at| {
            let message = format!("`{}` deploys a Kustomization that deploys `{0}` in turn", app.name);
            APP_CYCLE.finding(Diagnostic::new(message).at(at).help("let only one of them deploy the other"))
        }));
    }
    let faults = survey.selection.left_out.iter().filter(|it| it.gap.kind == GapKind::Fault);
    survey.without_target.extend(faults.map(|it| super::build::BUILD_FAILED.finding(it.gap.reason.clone())));
}

/// `is_certain` says that nothing outside the repository is likely to make the object.
fn missing(reference: &Reference<'_>, cluster: &Cluster, is_certain: bool) -> Option<Finding> {
    let Reference { kind, namespace, name, .. } = *reference;
    if cluster.find(reference).is_some() || has_placeholder(name.text()) || name.holds_secret() {
        return None;
    }
    let is_public = |member: &&Member| !member.object.get("metadata").is_some_and(Node::holds_secret);
    let beside = || cluster.of_kind(kind).filter(|member| member.namespace == namespace).filter(is_public);
    let error = Diagnostic::new(format!("no app deploys the {kind} `{}` in namespace `{namespace}`", name.text()))
        .at(name.span());
    let diagnostic = match cluster.named(kind, name.text()) {
        namesakes if namesakes.iter().any(is_copied) => return None,
        [other, ..] if !reference.is_optional => {
            let help = match kind {
                "ConfigMap" | "Secret" => "Flux reads variables only from the Kustomization's own namespace".into(),
                _ => format!("add `namespace: {}`", other.namespace),
            };
            error.related(&other.at, format!("this one is in namespace `{}`", other.namespace)).help(help)
        }
        _ => {
            match beside().find(|it| it.name.rsplit_once('-').is_some_and(|it| it.0 == name.text()) && is_hashed(it)) {
                Some(hashed) => error
                    .related(&hashed.at, "this one gets a hash suffix")
                    .help("give its generator `disableNameSuffixHash: true`"),
                None => match slip_of(name.text(), beside().map(|member| member.name.as_str())) {
                    Some(meant) => error.help(format!("did you mean `{meant}`?")),
                    None if is_certain => error.help("correct the name, or add it to the cluster"),
                    None => return None,
                },
            }
        }
    };
    Some(APP_REFERENCE.finding(diagnostic))
}

fn is_hashed(member: &Member) -> bool {
    cmgen_namer::split_hash_suffix(&member.name).is_some()
}

/// Whether a controller such as Reflector copies the object to other namespaces.
fn is_copied(member: &Member) -> bool {
    let mut annotations = member.object.get_in(&["metadata", "annotations"]).into_iter().flat_map(Node::entries);
    annotations.any(|entry| ["reflect", "replicat", "sync"].iter().any(|word| entry.name().contains(word)))
}

/// Finds cycles of `dependsOn`. What is known to lead to none is not followed again, so the search stays linear.
#[derive(Default)]
struct Cycles {
    without_cycle: HashSet<*const Member>,
}

impl Cycles {
    /// The first cycle that the app waits for. It is placed at its first name, so that each app gives the same finding.
    fn through(&mut self, app: &App) -> Option<Finding> {
        let own = Reference {
            kind: "Kustomization",
            namespace: &app.namespace,
            name: app.object.get_in(&["metadata", "name"])?,
            is_optional: false,
        };
        let start = app.home.find(&own)?;
        let mut path = vec![(start, start.dependencies(), own.name)];
        let mut on_path = HashMap::from_iter([(std::ptr::from_ref(start), 0)]);
        while let Some((member, rest, link)) = path.last_mut() {
            let Some(next) = rest.next() else {
                self.without_cycle.insert(*member);
                on_path.remove(&std::ptr::from_ref(*member));
                path.pop();
                continue;
            };
            *link = next.name;
            let Some(found) = app.home.find(&next).filter(|it| !self.without_cycle.contains(&std::ptr::from_ref(*it)))
            else {
                continue;
            };
            if let Some(first) = on_path.insert(found, path.len()) {
                let mut links: Vec<&Node> = path[first..].iter().map(|(_, _, link)| *link).collect();
                let least = (0..links.len()).min_by_key(|&index| links[index].text())?;
                links.rotate_left(least);
                let names = Vec::from_iter(links.iter().take(20).map(|link| text_of(link))).join(" → ");
                let message = format!("`dependsOn` makes a cycle: {names} → {}", text_of(links[0]));
                return Some(
                    APP_CYCLE
                        .finding(Diagnostic::new(message).at(links[0].span()).help("remove one of these dependencies")),
                );
            }
            path.push((found, found.dependencies(), next.name));
        }
        None
    }
}

/// Health checks and charts mostly name objects of the same build.
fn check_build(context: &Context<'_>, findings: &mut Vec<Finding>) {
    let Some(app) = context.target.app().filter(|app| app.source().is_some()) else { return };
    let objects = &context.build.resources;
    let checks = app.object.get_in(&["spec", "healthChecks"]).into_iter().flat_map(Node::items);
    let checks = checks.filter_map(|entry| Reference::of(entry, "", &app.namespace));
    let releases = objects.iter().filter(|object| object.kind() == "HelmRelease");
    let charts =
        releases.filter_map(|it| Reference::of(it.root.get_in(&["spec", "chartRef"])?, "", &it.id().namespace));
    let references: Vec<Reference<'_>> = checks.chain(charts).collect();
    let names = |reference: &Reference<'_>, object: &Resource| {
        let id = object.id();
        (id.gvk.kind == reference.kind && id.name == reference.name.text())
            && (id.namespace == reference.namespace || id.namespace.is_empty() || id.cluster_scoped)
    };
    for reference in references.iter().filter(|it| app.home.find(it).is_none() && !has_placeholder(it.name.text())) {
        if objects.iter().any(|object| names(reference, object)) || !context.may_search() {
            continue;
        }
        let unnamed =
            objects.iter().filter(|it| it.kind() == reference.kind && !references.iter().any(|other| names(other, it)));
        let wanted = reference.name.text();
        let is_meant = |it: &&Resource| it.ids().any(|id| id.name == wanted) || slip_of(wanted, [it.name()]).is_some();
        if let Some(meant) = { unnamed }.find(is_meant) {
            let message = format!(
                "this app has no {} `{}` in namespace `{}`",
                reference.kind,
                text_of(reference.name),
                reference.namespace
            );
            let diagnostic = Diagnostic::new(message)
                .at(reference.name.span())
                .related(meant.span(), format!("it has {}", meant.id()));
            findings.push(
                APP_REFERENCE
                    .finding(diagnostic.help("write the name and the namespace that the object has in the cluster")),
            );
        }
    }
}
