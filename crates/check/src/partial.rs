//! Drops the findings that a partial build may owe only to what it left out.

use cmgen_kustomize::Build;
use cmgen_resource::Resource;

use crate::checks::Checks;
use crate::finding::{Finding, Includer, Rule};
use crate::rules;

/// Filters the findings from `start` on, which are about one object.
pub(crate) fn keep_certain_of_object(object: &Resource, findings: &mut Vec<Finding>, start: usize) {
    if object.state.is_incomplete {
        drop_if(findings, start, |finding| is_listed(finding.rule, |checks| checks.need_final_objects));
    }
}

/// Filters the findings from `start` on, which are about the whole build.
pub(crate) fn keep_certain_of_build(build: &Build, findings: &mut Vec<Finding>, start: usize) {
    if build.omissions.is_empty() {
        return;
    }
    let may_lack_objects = build.may_lack_objects();
    let has_incomplete = build.resources.iter().any(|object| object.state.is_incomplete);
    let may_lack_tables = build.omissions.iter().any(|omission| omission.part.may_configure());
    drop_if(findings, start, |finding| {
        (may_lack_objects && is_listed(finding.rule, |checks| checks.need_all_objects))
            || (has_incomplete && is_listed(finding.rule, |checks| checks.need_final_objects))
            // A remote base can cure whatever a kustomization that includes this one can.
            || (may_lack_tables && !matches!(finding.includer, Includer::CannotCure))
    });
}

fn drop_if(findings: &mut Vec<Finding>, start: usize, is_uncertain: impl Fn(&Finding) -> bool) {
    findings.extract_if(start.., |finding| is_uncertain(finding)).for_each(drop);
}

fn is_listed(rule: &Rule, list: fn(&Checks) -> &'static [&'static Rule]) -> bool {
    rules::each(|checks| Some(list(checks))).flatten().any(|listed| listed.id == rule.id)
}
