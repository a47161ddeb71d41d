//! The rules, one close family to a file, and what each family is shown.

mod build;
mod drops;
mod duplicates;
mod env_files;
mod file_values;
mod keys;
mod literals;
mod merges;
mod names;
mod no_effect;
mod options;
mod readings;
mod references;
mod replacements;
mod retyping;
mod secret_types;
mod sizes;
mod strings;
mod undeployed;
mod untracked;

use cmgen_kustomize::Generation;
use cmgen_kustomize::config::KustomizationFile;
use cmgen_resource::{AppliedStep, Resource, StepKind};
use cmgen_source::{Diagnostic, Result};

pub(crate) use self::build::{build_failed, check_portability};
pub(crate) use self::no_effect::soften;
pub use self::undeployed::Discovery;
pub(crate) use self::undeployed::excuse;
pub use self::untracked::Commit;
pub(crate) use self::untracked::check_commit;
use super::checker::Context;
use super::{Checked, Finding, Rule};

/// Every rule, in the order of the manual.
pub static RULES: &[&Rule] = &[
    &build::BUILD_FAILED,
    &undeployed::INCOMPLETE_OVERLAY,
    &undeployed::IN_FIXTURE,
    &build::BUILD_WARNING,
    &untracked::UNTRACKED_SOURCE,
    &build::NOT_PORTABLE,
    &no_effect::NO_EFFECT,
    &no_effect::IDLE_ENTRY,
    &options::IGNORED_OPTION,
    &options::UNKNOWN_BEHAVIOR,
    &references::STALE_REFERENCE,
    &undeployed::OPEN_REFERENCE,
    &references::REFERENCE_ACROSS_NAMESPACES,
    &readings::MISSING_KEY,
    &readings::ENV_FILE_AS_VALUE,
    &readings::VAR_OUTSIDE_HASH,
    &strings::NOT_A_STRING,
    &strings::NULL_VALUE,
    &strings::PLACEHOLDER_LOSES_QUOTES,
    &retyping::RETYPED_VALUE,
    &retyping::RESPELT_NUMBER,
    &env_files::ENV_QUOTES,
    &env_files::ENV_COMMENT,
    &env_files::ENV_WHITESPACE,
    &env_files::ENV_INCOMPLETE_LINE,
    &env_files::ENV_MULTI_LINE,
    &literals::LITERAL_CUT_AT_COMMENT,
    &literals::LONE_QUOTE,
    &literals::UNEXPANDED_VARIABLE,
    &file_values::CRLF_IN_SCRIPT,
    &file_values::CRLF,
    &file_values::NEWLINE_IN_SECRET,
    &file_values::TRAILING_WHITESPACE,
    &merges::MERGE_DROPS_FIELD,
    &merges::MERGE_REPLACES_FILE,
    &drops::PATCH_DROPS_DATA,
    &drops::PATCH_NOT_APPLIED,
    &drops::PATCH_REPLACES_LIST,
    &replacements::REPLACEMENT_DROPS_DATA,
    &duplicates::DUPLICATE_KEY,
    &keys::INVALID_KEY,
    &keys::INVALID_BASE64,
    &secret_types::INVALID_SECRET,
    &names::INVALID_NAME,
    &names::INVALID_LABEL,
    &sizes::TOO_LARGE,
    &sizes::TOO_LARGE_FOR_APPLY,
];

pub fn rule_named(id: &str) -> Result<&'static Rule> {
    RULES.iter().copied().find(|rule| rule.id == id).ok_or_else(|| {
        Diagnostic::new(format!("there is no rule `{id}`"))
            .help("a rule's id stands in brackets in each of its findings")
            .suggest(id, RULES.iter().map(|rule| rule.id))
    })
}

pub(crate) fn check_kustomization(file: &KustomizationFile, findings: &mut Vec<Finding>) {
    duplicates::in_kustomization(file, findings);
    options::in_kustomization(file, findings);
}

pub(crate) fn check_generation(generation: &Generation, findings: &mut Vec<Finding>) {
    env_files::check(generation, findings);
    literals::check(generation, findings);
    file_values::check(generation, findings);
    options::in_generator(generation, findings);
}

pub(crate) fn check_step(applied: &AppliedStep, findings: &mut Vec<Finding>) {
    match &applied.step.kind {
        StepKind::GeneratorMerge | StepKind::GeneratorReplace => merges::check(applied, findings),
        StepKind::MergePatch(patch) => {
            duplicates::in_patch(patch, findings);
            drops::check(applied, patch, findings);
        }
        StepKind::JsonPatch(operations) => duplicates::in_patch(operations, findings),
        StepKind::Replacement(value) => {
            options::in_replacement(applied, findings);
            replacements::check(applied, value, findings);
        }
        _ => {}
    }
}

/// Checks an object as it is printed.
pub(crate) fn check_object(object: &Resource, findings: &mut Vec<Finding>) {
    duplicates::in_object(object, findings);
    names::check(object, findings);
    sizes::check(object, findings);
    if object.holds_keys() {
        keys::check(object, findings);
        secret_types::check(object, findings);
        file_values::in_written_secret(object, findings);
        readings::vars_outside_hash(object, findings);
    }
    // A definition is large, and its schema holds no values of the user's.
    if object.kind() != "CustomResourceDefinition" {
        super::tree::walk(&object.root, &mut |value, trail| {
            drops::leftover_directive(object, value, findings);
            if !strings::check(object, value, trail, findings) {
                retyping::check(object, value, trail, findings);
            }
        });
    }
}

pub(crate) fn check_build(context: &Context<'_>, late_warnings: &[Diagnostic], checked: &mut Checked) {
    no_effect::check(context, checked);
    let findings = &mut checked.findings;
    build::warnings(context.build, late_warnings, findings);
    options::in_build(context, findings);
    references::check(context, findings);
    readings::check(context, findings);
}
