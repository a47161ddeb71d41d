//! One line for each finding, in the form of a compiler's message, which editors can jump to.

use std::path::Path;

use cmgen_source::{Position, display_path, printable};
use cmgen_workspace::Workspace;

use super::positions;
use crate::{Report, Reported, severity_name};

pub(super) fn render(report: &Report, workspace: &Workspace) -> String {
    report.findings.iter().map(|reported| line(report, reported, workspace)).collect()
}

fn line(report: &Report, reported: &Reported, workspace: &Workspace) -> String {
    let (rule, diagnostic) = (reported.finding.rule, &reported.finding.diagnostic);
    // An editor opens any file on the disk, but neither a URL nor a chart's output.
    let is_on_disk = diagnostic.span().path().is_some_and(Path::is_absolute);
    let (file, Position { line, column }) = match (!is_on_disk).then(|| report.locate(reported, workspace)).flatten() {
        Some(location) => (workspace.root().join(location.file), location.positions.start),
        None => (report.file_of(reported).to_owned(), positions(diagnostic.span()).start),
    };
    let (file, severity) = (display_path(&file), severity_name(rule.severity));
    let text = format!("{file}:{line}:{column}: {severity}[{}]: {}", rule.id, diagnostic.message());
    printable(&text).replace('\n', r"\n") + "\n"
}
