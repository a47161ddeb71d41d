//! One JSON object. Its fields are promised; new ones may be added.

use std::collections::BTreeSet;

use cmgen_kustomize::Omission;
use serde::Serialize;

use super::{portable_path, positions, pretty};
use crate::{Report, Reported, severity_name};

#[derive(Serialize)]
struct Document<'a> {
    findings: Vec<Finding<'a>>,
    skipped: Vec<Skipped<'a>>,
}

#[derive(Serialize)]
struct Finding<'a> {
    rule: &'a str,
    severity: &'a str,
    message: &'a str,
    file: String,
    line: usize,
    column: usize,
    notes: &'a [String],
    help: Option<&'a str>,
    related: Vec<Related<'a>>,
    overlays: Vec<String>,
    apps: Vec<String>,
    fix: Option<&'a str>,
}

#[derive(Serialize)]
struct Related<'a> {
    message: &'a str,
    file: String,
    line: usize,
    column: usize,
}

#[derive(Serialize)]
struct Skipped<'a> {
    overlay: String,
    app: Option<&'a str>,
    reason: &'a str,
    partial: bool,
    #[serde(rename = "leftOut")]
    left_out: Vec<serde_json::Value>,
}

pub(super) fn render(report: &Report) -> String {
    let findings = report.findings.iter().map(|reported| finding(report, reported)).collect();
    let skipped = report.skipped.iter().map(|skipped| Skipped {
        overlay: portable_path(&skipped.target.folder),
        app: skipped.target.app().map(|app| app.id.as_str()),
        reason: skipped.reason.message(),
        partial: skipped.is_partial,
        left_out: skipped.omissions.iter().map(Omission::json).collect(),
    });
    pretty(&Document { findings, skipped: skipped.collect() })
}

fn finding<'a>(report: &Report, reported: &'a Reported) -> Finding<'a> {
    let (rule, diagnostic) = (reported.finding.rule, &reported.finding.diagnostic);
    let related = diagnostic.labels().iter().filter_map(|label| {
        let (file, start) = (portable_path(label.span.path()?), positions(&label.span).start);
        Some(Related { message: &label.text, file, line: start.line, column: start.column })
    });
    let start = positions(diagnostic.span()).start;
    let folders: BTreeSet<_> = report.targets_of(reported).map(|target| &target.folder).collect();
    Finding {
        rule: rule.id,
        severity: severity_name(rule.severity),
        message: diagnostic.message(),
        file: portable_path(report.file_of(reported)),
        line: start.line,
        column: start.column,
        notes: diagnostic.notes(),
        help: diagnostic.help_text(),
        related: related.collect(),
        overlays: folders.into_iter().map(|folder| portable_path(folder)).collect(),
        apps: report.targets_of(reported).filter_map(|target| Some(target.app()?.id.clone())).collect(),
        fix: reported.finding.fix.as_ref().map(|fix| if fix.is_safe { "safe" } else { "unsafe" }),
    }
}
