//! The rules, one close family to a file. Each file has a [`Checks`], and one line in the list below.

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
mod quoting;
mod readings;
mod references;
mod replacements;
mod retyping;
mod secret_types;
mod sizes;
mod strings;
mod undeployed;
mod untracked;

use cmgen_source::{Diagnostic, Result};

pub(crate) use self::build::build_failed;
pub(crate) use self::undeployed::downgrade_if_undeployed;
use crate::checks::Checks;
use crate::finding::Rule;

/// In the order of the manual.
static CHECKS: &[&Checks] = &[
    &build::CHECKS,
    &undeployed::CHECKS,
    &untracked::CHECKS,
    &no_effect::CHECKS,
    &options::CHECKS,
    &references::CHECKS,
    &readings::CHECKS,
    &strings::CHECKS,
    &retyping::CHECKS,
    &env_files::CHECKS,
    &literals::CHECKS,
    &file_values::CHECKS,
    &merges::CHECKS,
    &drops::CHECKS,
    &replacements::CHECKS,
    &duplicates::CHECKS,
    &keys::CHECKS,
    &secret_types::CHECKS,
    &names::CHECKS,
    &sizes::CHECKS,
];

/// Every rule, in the order of the manual.
pub fn all_rules() -> impl Iterator<Item = &'static Rule> {
    CHECKS.iter().flat_map(|checks| checks.rules).copied()
}

pub fn rule_named(id: &str) -> Result<&'static Rule> {
    all_rules().find(|rule| rule.id == id).ok_or_else(|| {
        Diagnostic::new(format!("there is no rule `{id}`"))
            .help("a rule's id stands in brackets in each of its findings")
            .suggest(id, all_rules().map(|rule| rule.id))
    })
}

/// The functions that are registered for one part of a build.
pub(crate) fn each<F>(part: impl Fn(&Checks) -> Option<F>) -> impl Iterator<Item = F> {
    CHECKS.iter().filter_map(move |checks| part(checks))
}
