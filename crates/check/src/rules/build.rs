//! What concerns the build as a whole: that it fails, warns, or works only here or only with cmgen.

use cmgen_generator::{PathKind, extensions_used};
use cmgen_gitops::GapKind;
use cmgen_kustomize::config::KustomizationFile;
use cmgen_kustomize::{Build, EntryKind, clean_path};
use cmgen_source::{Diagnostic, Level};
use cmgen_workspace::Target;
use foldhash::HashSet;

use super::no_effect::IDLE_ENTRY;
use crate::checks::Checks;
use crate::context::Context;
use crate::finding::SpanKey;
use crate::survey::Survey;
use crate::{Finding, Rule};

pub(super) static CHECKS: Checks = Checks {
    rules: &[&BUILD_FAILED, &BUILD_WARNING, &NOT_PORTABLE],
    build: Some(check),
    all_targets: Some(report_faults_of_apps),
    ..Checks::NONE
};

pub(super) static BUILD_FAILED: Rule = Rule {
    id: "build-failed",
    severity: Level::Error,
    summary: "An overlay or an app cannot be built.",
    explanation: "The finding is the error that `cmgen build` reports. No other rule checks the overlay until it \
        builds, but the other overlays are still checked.",
    fix: None,
};

static BUILD_WARNING: Rule = Rule {
    id: "build-warning",
    severity: Level::Warning,
    summary: "The build reports a warning.",
    explanation: "The finding is a warning that `cmgen build` reports. Most warnings say that kustomize loses data on \
        this input and cmgen keeps it, so the two tools print different manifests.",
    fix: None,
};

static NOT_PORTABLE: Rule = Rule {
    id: "not-portable",
    severity: Level::Error,
    summary: "A generator uses a feature that only cmgen supports.",
    explanation: "kustomize, `kubectl -k` and Flux refuse the kustomization. Remove the extension, or deploy the \
        output of `cmgen build`. The rule always checks what Flux builds. With `--portable`, it checks everything \
        else too.",
    fix: None,
};

pub(crate) fn build_failed(error: Diagnostic, target: &Target) -> Finding {
    let detail = if error.span().source().is_some() { String::new() } else { target.name() };
    BUILD_FAILED.finding(error).about(detail)
}

pub(crate) fn is_build_failure(finding: &Finding) -> bool {
    finding.downgraded_from.unwrap_or(finding.rule).id == BUILD_FAILED.id
}

/// An ApplicationSet or a file of apps that cannot be read is a part of no target.
fn report_faults_of_apps(survey: &mut Survey<'_>) {
    let faults = survey.selection.left_out.iter().filter(|it| it.gap.kind == GapKind::Fault);
    survey.without_target.extend(faults.map(|it| BUILD_FAILED.finding(it.gap.reason.clone())));
}

fn check(context: &Context<'_>, findings: &mut Vec<Finding>) {
    warnings(context.build, findings);
    let is_for_flux = context.target.flux_app().is_some();
    if is_for_flux {
        let refused = context.build.omissions.iter().filter_map(|it| cmgen_gitops::refusal_by_flux(&it.diagnostic));
        findings.extend(refused.map(|refusal| BUILD_FAILED.finding(refusal)));
    }
    if context.flags.portable || is_for_flux {
        context.build.kustomizations.iter().for_each(|file| check_portability(context, file, findings));
    }
}

/// A base often declares vars for its overlays to use, so a warning about one is only a hint.
fn warnings(build: &Build, findings: &mut Vec<Finding>) {
    let vars = build.kustomizations.iter().flat_map(|file| &file.fields.vars);
    let vars: HashSet<SpanKey> = vars.map(|var| SpanKey::of(var.span())).collect();
    findings.extend(build.warnings.iter().map(|warning| {
        let rule = if vars.contains(&SpanKey::of(warning.span())) { &IDLE_ENTRY } else { &BUILD_WARNING };
        rule.finding(warning.clone())
    }));
}

fn check_portability(context: &Context<'_>, file: &KustomizationFile, findings: &mut Vec<Finding>) {
    let kind_of =
        |path: &str| match context.workspace.tree().resolve(&clean_path(&file.folder.join(path)), &file.folder).ok()?.1
        {
            EntryKind::File => Some(PathKind::File),
            EntryKind::Folder => Some(PathKind::Folder),
            EntryKind::Special => Some(PathKind::Other),
        };
    for args in file.fields.config_map_generator.iter().chain(&file.fields.secret_generator) {
        for (extension, at) in extensions_used(args, file.fields.generator_options.as_deref(), kind_of) {
            let extension = if extension.contains(' ') { extension.to_owned() } else { format!("`{extension}`") };
            let diagnostic =
                Diagnostic::new(format!("generator {} uses {extension}, which kustomize refuses", args.name()))
                    .at(&at)
                    .help("remove it, or deploy the output of `cmgen build`");
            findings.push(NOT_PORTABLE.finding(diagnostic));
        }
    }
}
