//! Options that are accepted and then ignored.

use cmgen_generator::{Behavior, GeneratorOptions};
use cmgen_kustomize::Generation;
use cmgen_kustomize::config::KustomizationFile;
use cmgen_resource::{AppliedStep, Resource, StepKind};
use cmgen_source::{Diagnostic, Level};
use cmgen_yaml::{Entry, Spanned};
use foldhash::HashMap;

use super::no_effect::IDLE_ENTRY;
use crate::checks::Checks;
use crate::context::Context;
use crate::finding::SpanKey;
use crate::tree::{first_title, lines_of, setting};
use crate::{Finding, Fix, Rule};

const NO_HASH: &str = "disableNameSuffixHash";

pub(super) static CHECKS: Checks = Checks {
    rules: &[&IGNORED_OPTION, &UNKNOWN_BEHAVIOR],
    kustomization: Some(in_kustomization),
    generation: Some(in_generator),
    step: Some(in_replacement),
    build: Some(in_build),
    ..Checks::NONE
};

static IGNORED_OPTION: Rule = Rule {
    id: "ignored-option",
    severity: Level::Warning,
    summary: "An option is ignored.",
    explanation: "- `disableNameSuffixHash: false` or `immutable: false` on a generator is overridden by `true` under \
        `generatorOptions`.\n\
        - A merge never adds a hash to an object that had none, so Pods do not restart when it changes.\n\
        - A replacement ignores `encoding`, and `index` without `delimiter`.",
    fix: Some("`--fix` removes a generator's ignored option, if it is on its own line and is not the only option."),
};

static UNKNOWN_BEHAVIOR: Rule = Rule {
    id: "unknown-behavior",
    severity: Level::Warning,
    summary: "A generator's `behavior` is not `create`, `merge` or `replace`.",
    explanation: "Any other word is treated as `create`. A generator that was meant to change an object then creates \
        a second object.",
    fix: None,
};

fn in_kustomization(file: &KustomizationFile, findings: &mut Vec<Finding>) {
    let fields = &file.fields;
    let has_generators = !fields.config_map_generator.is_empty() || !fields.secret_generator.is_empty();
    if let Some(options) = setting(&file.root, "generatorOptions").filter(|_| !has_generators) {
        let diagnostic = Diagnostic::new("these options do not apply to any generator")
            .at(options.key.span())
            .help("they apply only to the generators in this file, not to those of a base");
        findings.push(IDLE_ENTRY.finding(diagnostic));
    }
}

fn in_generator(Generation { args, global, object }: &Generation, findings: &mut Vec<Finding>) {
    let Some((own, global)) = args.options.as_ref().zip(global.as_ref()) else { return };
    for (name, own_value, global_value) in [
        (NO_HASH, own.disable_name_suffix_hash, global.disable_name_suffix_hash),
        ("immutable", own.immutable, global.immutable),
    ] {
        let Some((ignored, winner)) = setting(&own.node, name).zip(setting(&global.node, name)) else { continue };
        if global_value && !own_value {
            let diagnostic = Diagnostic::new(format!("`{name}: false` of generator {} is ignored", args.name()))
                .at(ignored.key.span())
                .related(winner.key.span(), "this overrides it")
                .help("move the option from `generatorOptions` to the generators that need it");
            let fix = lines_of(&own.node, ignored).and_then(|lines| Fix::keeping_output(&lines, ""));
            findings.push(IGNORED_OPTION.finding(diagnostic).with_fix(fix.filter(|_| !object.is_secret())));
        }
    }
}

fn in_replacement(applied: &AppliedStep, findings: &mut Vec<Finding>) {
    if !matches!(applied.step.kind, StepKind::Replacement(_)) {
        return;
    }
    let Some(options) = applied.step.entry.as_ref().and_then(|target| setting(target, "options")) else { return };
    let given = |name| setting(&options.value, name).filter(|entry| !matches!(entry.value.text_or_empty(), "" | "0"));
    let index = given("index").filter(|_| setting(&options.value, "delimiter").is_none());
    for (entry, message) in
        [(given("encoding"), "`encoding` does nothing"), (index, "`index` does nothing without `delimiter`")]
    {
        findings.extend(entry.map(|entry| IGNORED_OPTION.finding(Diagnostic::new(message).at(entry.key.span()))));
    }
}

fn in_build(context: &Context<'_>, findings: &mut Vec<Finding>) {
    let build = context.build;
    build.generations.iter().for_each(|generation| unknown_behavior(context, generation, findings));
    let mut by_entry = None;
    for object in build.resources.iter().filter(|object| object.holds_keys() && !object.state.needs_hash) {
        let by_entry: &HashMap<SpanKey, &Generation> = by_entry
            .get_or_insert_with(|| build.generations.iter().map(|it| (SpanKey::of(it.args.span()), &**it)).collect());
        let mut is_hashed = false;
        for outcome in object.history() {
            let Some(generation) = by_entry.get(&SpanKey::of(&outcome.step.at)) else { continue };
            let wants_hash = generation.object.state.needs_hash;
            if matches!(outcome.step.kind, StepKind::Generate) {
                is_hashed = wants_hash;
                continue;
            }
            if !is_hashed && wants_hash {
                findings.extend(hash_not_added(generation, object));
            }
            is_hashed &= wants_hash;
        }
    }
}

fn hash_not_added(generation: &Generation, object: &Resource) -> Option<Finding> {
    fn request(options: &Option<Spanned<GeneratorOptions>>) -> Option<&Entry> {
        setting(&options.as_ref()?.node, NO_HASH)
    }
    let option = request(&generation.args.options).or(request(&generation.global))?;
    let message = format!(
        "`{NO_HASH}: false` does not add a hash to {}, so Pods do not restart when it changes",
        first_title(object)
    );
    let diagnostic = Diagnostic::new(message)
        .at(generation.args.span())
        .related(option.key.span(), "requested here")
        .related(object.span(), "defined without a hash")
        .help("create the object with a generator that does not disable the hash");
    Some(IGNORED_OPTION.finding(diagnostic))
}

fn unknown_behavior(context: &Context<'_>, Generation { args, object, .. }: &Generation, findings: &mut Vec<Finding>) {
    let (Behavior::Unknown(word), Some(written)) = (args.behavior(), &args.behavior) else { return };
    let mut diagnostic = Diagnostic::new(format!(
        "generator {} has the unknown behavior `{word}`, which counts as `create`",
        args.name()
    ))
    .at(written.span())
    .help("the behaviors are `create`, `merge` and `replace`");
    let is_namesake = |other: &&Resource| {
        other.kind() == object.kind() && other.first_id().name == object.name() && other.span() != object.span()
    };
    if let Some(other) = context.may_search().then(|| context.build.resources.iter().find(is_namesake)).flatten() {
        let label = format!("{} already exists, in namespace `{}`", first_title(other), other.first_id().namespace);
        diagnostic = diagnostic.related(other.span(), label);
    }
    findings.push(UNKNOWN_BEHAVIOR.finding(diagnostic));
}
