//! Patches, images and replacements that do nothing.

use std::path::{Path, PathBuf};

use cmgen_kustomize::config::Image;
use cmgen_resource::secrecy::text_of;
use cmgen_resource::{AppliedStep, Resource, Selector, Step, StepKind};
use cmgen_source::{Diagnostic, Level, Span};
use cmgen_workspace::Selection;
use cmgen_yaml::{Node, Reading, from_node};
use foldhash::{HashMap, HashSet};

use crate::checks::Checks;
use crate::context::Context;
use crate::finding::SpanKey;
use crate::survey::{Checked, Summary, Survey};
use crate::tree::{any_value, same_content, setting, title, walk};
use crate::{Finding, Rule};

pub(super) static CHECKS: Checks = Checks {
    rules: &[&NO_EFFECT, &IDLE_ENTRY],
    summarise: Some(check),
    all_targets: Some(check_shared_entries),
    ..Checks::NONE
};

static NO_EFFECT: Rule = Rule {
    id: "no-effect",
    severity: Level::Warning,
    summary: "A patch, an image or a replacement refers to something that does not exist.",
    explanation: "kustomize silently skips such an entry, so its change never reaches the cluster. Correct the name, \
        or remove the entry.\n\n\
        An entry in a component, or in a file of transformers or replacements, may apply to only some overlays. It is \
        reported when every overlay that uses it has been checked and it has no effect in any of them. If some were \
        not checked, it is reported as an `idle-entry`.",
    fix: None,
};

pub(super) static IDLE_ENTRY: Rule = Rule {
    id: "idle-entry",
    severity: Level::Hint,
    summary: "An entry changes nothing here, which is often intentional.",
    explanation: "The rule reports:\n\n\
        - a patch or a replacement for all objects of a kind or with a label, when there are none;\n\
        - a patch or a replacement for an object that another patch deletes;\n\
        - a patch that sets only values that are already set, or that is empty;\n\
        - an entry of a component that does nothing in the overlays that were checked;\n\
        - `generatorOptions` in a kustomization without generators, because they do not apply to the generators of a \
        base;\n\
        - a var that is never replaced;\n\
        - a key that is written twice with the same value.",
    fix: Some("`--fix` removes a repeated key whose value is the same."),
};

/// What the entries that overlays share, such as a component's, did in one build.
#[derive(Default)]
struct SharedEntries {
    effective: Vec<SpanKey>,
    idle: Vec<Finding>,
}

fn check(context: &Context<'_>, summary: &mut Summary, findings: &mut Vec<Finding>) {
    let mut shared = SharedEntries::default();
    // A base sees only its own objects, so what its entries do is the same in every overlay.
    let closed = context.build.kustomizations.iter().filter(|file| !file.fields.is_component());
    let closed: HashSet<&Path> = closed.map(|file| file.source.path()).collect();
    let entry_steps: Vec<_> = context.build.steps.iter().filter(|it| it.step.entry.is_some()).collect();

    // A patch of several documents is several steps of one entry.
    for steps in entry_steps.chunk_by(|one, other| one.step.at == other.step.at) {
        let at = &steps[0].step.at;
        let is_shared = at.path().is_some_and(|path| !closed.contains(path));
        // In a partial build, the entry may do its work on an object that was left out.
        let is_uncertain = match at.path() {
            Some(file) if !is_shared => context.build.may_lack_objects_in(file),
            _ => context.build.may_lack_objects(),
        };
        let verdicts: Option<Vec<Finding>> =
            steps.iter().map(|applied| (!is_uncertain).then(|| verdict(context, applied))?).collect();
        let worst = verdicts.and_then(|found| found.into_iter().max_by_key(|finding| finding.rule.severity));
        // A shared patch that finds its object is in use, even where that object needs no change.
        let finds_object = || steps.iter().any(|applied| !applied.changes.is_empty());
        match worst.filter(|finding| !(is_shared && finding.rule.severity == Level::Hint && finds_object())) {
            Some(finding) if is_shared => shared.idle.push(finding),
            Some(finding) => findings.push(finding),
            None if is_shared => shared.effective.push(SpanKey::of(at)),
            None => {}
        }
    }
    summary.insert(shared);
}

/// Reports each shared entry that has an effect in no target.
fn check_shared_entries(Survey { selection, checked, .. }: &mut Survey<'_>) {
    let summaries = checked.iter().filter_map(|it| it.summary.get::<SharedEntries>());
    let effective: HashSet<SpanKey> = summaries.flat_map(|shared| shared.effective.iter().cloned()).collect();
    let is_built: Vec<bool> = checked.iter().map(|it| it.is_built).collect();
    let mut is_settled: HashMap<PathBuf, bool> = HashMap::default();
    for Checked { summary, findings, .. } in checked {
        let idle = summary.get::<SharedEntries>().into_iter().flat_map(|shared| &shared.idle);
        for mut finding in idle.filter(|it| !effective.contains(&SpanKey::of(it.diagnostic.span()))).cloned() {
            let file = finding.diagnostic.span().path().map(Path::to_owned).unwrap_or_default();
            if !*is_settled.entry(file).or_insert_with_key(|file| are_all_readers_built(selection, &is_built, file)) {
                finding.downgrade(&IDLE_ENTRY, "an overlay that was not checked may need it");
            }
            findings.push(finding);
        }
    }
}

/// Of a file outside the repository there may be readers that no scan finds.
fn are_all_readers_built(selection: &Selection, is_built: &[bool], file: &Path) -> bool {
    let workspace = &selection.workspace;
    let readers = if file.starts_with(workspace.root()) { workspace.targets_reading([file]) } else { Vec::new() };
    !readers.is_empty() && readers.iter().all(|it| selection.position_of(&it.id()).is_some_and(|at| is_built[at]))
}

/// `None` if the step did its work.
fn verdict(context: &Context<'_>, applied: &AppliedStep) -> Option<Finding> {
    let AppliedStep { step, changes } = applied;
    let entry = step.entry.as_ref()?;
    let found = |rule: &'static Rule, message: String| rule.finding(Diagnostic::new(message).at(&step.at));
    let is_unchanged =
        || changes.iter().all(|it| it.after.as_ref().is_some_and(|after| same_content(&it.before, after)));
    match (&step.kind, changes.first()) {
        (StepKind::MergePatch(patch), _) if patch.is_null() => Some(found(&IDLE_ENTRY, "this patch is empty".into())),
        (StepKind::Image, None) => unmatched_image(context, entry),
        (StepKind::Replacement(_), None) => unmatched(context, step, "replacement", &setting(entry, "select")?.value),
        (_, None) => unmatched(context, step, "patch", &setting(entry, "target")?.value),
        (StepKind::MergePatch(patch), Some(first)) if is_unchanged() => {
            let target = title(&first.before);
            Some(match any_value(patch, &|node| node.text_in(&["$patch"]) == "delete") {
                true => {
                    found(&NO_EFFECT, format!("this patch changes nothing: what it deletes is not found in {target}"))
                }
                false => found(&IDLE_ENTRY, format!("this patch changes nothing in {target}")),
            })
        }
        (StepKind::JsonPatch(operations), Some(first)) if is_unchanged() => {
            let only_tests = operations.items().iter().all(|operation| operation.text_in(&["op"]) == "test");
            (!only_tests).then(|| found(&IDLE_ENTRY, format!("this patch changes nothing in {}", title(&first.before))))
        }
        (StepKind::Replacement(value), Some(first)) if value.is_scalar() && is_unchanged() => {
            let has_value = |node: &Node| node.text().contains(value.text());
            let message = || format!("this replacement's value is never written to {}", title(&first.before));
            (!changes.iter().any(|it| any_value(&it.before, &has_value))).then(|| found(&NO_EFFECT, message()))
        }
        _ => None,
    }
}

fn unmatched(context: &Context<'_>, step: &Step, what: &str, selector: &Node) -> Option<Finding> {
    let selector: Selector = from_node(selector, Reading::Lenient).ok()?;
    let diagnostic = Diagnostic::new(format!("this {what} matches no object: `{selector}`")).at(&step.at);
    let objects = &context.build.resources;
    let is_literal = |text: &str| !text.is_empty() && !text.contains(['*', '+', '|', '(', '[']);
    let mut kinds = objects.iter().map(Resource::kind);
    if let Some(labels) = added_later(context, step, &selector) {
        let diagnostic = diagnostic
            .related(labels, "the label or annotation that it selects is added here, after the patches")
            .help("select by `kind` and `name`, or move the patch to an overlay of this kustomization");
        return Some(NO_EFFECT.finding(diagnostic));
    }
    if !is_literal(&selector.name) {
        // A slip of case or number, since many real kinds differ by one short word.
        let is_slip = |kind: &&str| {
            *kind != selector.kind
                && kind.trim_end_matches('s').eq_ignore_ascii_case(selector.kind.trim_end_matches('s'))
        };
        return Some(match context.may_search().then(|| kinds.find(is_slip)).flatten() {
            Some(kind) => NO_EFFECT.finding(diagnostic.help(format!("did you mean `kind: {kind}`?"))),
            None => IDLE_ENTRY.finding(diagnostic),
        });
    }
    if let Some(deletion) = context.deletion_of(&selector.kind, &selector.name) {
        return Some(IDLE_ENTRY.finding(diagnostic.related(deletion, "this deletes it")));
    }
    let cure = context.may_search().then(|| explain_miss(objects, &selector, diagnostic.clone())).flatten();
    Some(NO_EFFECT.finding(cure.unwrap_or_else(|| diagnostic.help("correct it, or remove the entry"))))
}

/// The later entry of the same kustomization that gives an object the labels or annotations which a selector asks for.
fn added_later<'a>(context: &Context<'a>, step: &Step, selector: &Selector) -> Option<&'a Span> {
    let matcher = selector.compile().ok().filter(|matcher| matcher.tests_metadata() && context.may_search())?;
    let selected = context.build.resources.iter().filter(|object| matcher.targets(object));
    let mut steps = selected.flat_map(Resource::history).map(|outcome| &outcome.step);
    let adds = |later: &Step| matches!(later.kind, StepKind::Labels | StepKind::Annotations);
    steps.find(|later| adds(later) && later.at.path() == step.at.path()).map(|later| &later.at)
}

/// Points at the object that was probably meant, and says in what it differs.
fn explain_miss(objects: &[Resource], selector: &Selector, diagnostic: Diagnostic) -> Option<Diagnostic> {
    let is_public = |object: &&Resource| !object.root.get("metadata").is_some_and(Node::holds_secret);
    let of_kind = |object: &&Resource| selector.kind.is_empty() || object.kind().eq_ignore_ascii_case(&selector.kind);
    let public = || objects.iter().filter(is_public);
    let has_name = |name: &str, object: &Resource| object.ids().any(|id| id.name == name);
    let names = public().filter(of_kind).flat_map(|object| [object.first_id().name, object.unhashed_name()]);
    let name = cmgen_source::nearest(&selector.name, names)?;
    let object = public().filter(of_kind).find(|object| has_name(name, object))?;

    let (id, gvk) = (object.id(), &object.id().gvk);
    let differs = |wanted: &str, actual: &str| !wanted.is_empty() && wanted != actual;
    let help = match () {
        () if name != selector.name => format!("did you mean `{name}`?"),
        () if differs(&selector.kind, &gvk.kind) => format!("did you mean `kind: {}`?", gvk.kind),
        () if differs(&selector.group, &gvk.group) || differs(&selector.version, &gvk.version) => {
            format!("its `apiVersion` is `{}`", gvk.api_version())
        }
        () if name != object.first_id().name => {
            format!("it is renamed later; write `name: {}`", object.first_id().name)
        }
        () if !selector.namespace.is_empty() && id.cluster_scoped => "it has no namespace".into(),
        () if !selector.namespace.is_empty() => {
            format!(
                "it is defined in namespace `{}`; use that namespace, or omit `namespace`",
                object.first_id().namespace
            )
        }
        () => {
            "an entry applies only to the objects that its own kustomization includes, with the names and labels that \
             they have at that step"
                .into()
        }
    };
    Some(diagnostic.related(object.span(), format!("the closest match is {} {name}", gvk.kind)).help(help))
}

fn unmatched_image(context: &Context<'_>, entry: &Node) -> Option<Finding> {
    let image: Image = from_node(entry, Reading::Lenient).ok()?;
    let diagnostic = Diagnostic::new(format!("no container has the image `{}`", image.name)).at(entry.span());
    let mut images = Vec::new();
    for object in context.build.resources.iter().take(if context.may_search() { usize::MAX } else { 0 }) {
        walk(&object.root, &mut |node, _| images.extend(node.get("image").filter(|image| image.is_scalar())));
    }
    let last_part = |name: &'_ str| name.rsplit('/').next().unwrap_or(name).to_owned();
    let names = || images.iter().map(|image| untagged(text_of(image)));
    let similar = names().find(|name| last_part(name) == last_part(untagged(&image.name)));
    let diagnostic = match similar.or_else(|| cmgen_source::nearest(&image.name, names())) {
        Some(name) if name == image.name => diagnostic.help(
            "an entry applies only to the `containers` and `initContainers` of what its own kustomization includes",
        ),
        Some(name) => diagnostic.help(format!("did you mean `{name}`?")),
        None => diagnostic.help(
            "`name` must be the image name that the objects have at this step, after the changes made by the bases",
        ),
    };
    Some(NO_EFFECT.finding(diagnostic))
}

fn untagged(image: &str) -> &str {
    let image = image.split('@').next().unwrap_or(image);
    image.rsplit_once(':').filter(|(_, tag)| !tag.contains('/')).map_or(image, |(name, _)| name)
}
