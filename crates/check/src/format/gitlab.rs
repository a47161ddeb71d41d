//! GitLab's code quality report.

use cmgen_source::Level;
use cmgen_workspace::Workspace;
use serde_json::json;

use super::fingerprint::Fingerprints;
use super::{message_lines, pretty};
use crate::Report;

pub(super) fn render(report: &Report, workspace: &Workspace) -> String {
    let mut fingerprints = Fingerprints::default();
    let issues = report.findings.iter().map(|reported| {
        let (finding, location) = (&reported.finding, report.locate_somewhere(reported, workspace));
        json!({
            "check_name": finding.rule.id,
            "description": message_lines(&finding.diagnostic, workspace).join("; "),
            "fingerprint": fingerprints.next(finding, &location.file),
            "severity": severity(finding.rule.severity),
            "location": {"path": location.file, "lines": {"begin": location.positions.start.line}},
        })
    });
    pretty(&issues.collect::<Vec<_>>())
}

fn severity(level: Level) -> &'static str {
    match level {
        Level::Hint => "info",
        Level::Warning => "major",
        Level::Error => "critical",
    }
}
