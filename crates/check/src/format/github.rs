//! Workflow commands, which GitHub Actions shows as annotations.

use std::cmp::Reverse;
use std::ops::Range;

use cmgen_source::{Diagnostic, Level, printable};
use cmgen_workspace::{Location, Target, Workspace};

use super::message_lines;
use crate::{Report, Reported};

pub struct Annotation<'a> {
    pub level: Level,
    /// A rule's id, or the command's name.
    pub subject: &'a str,
    pub diagnostic: &'a Diagnostic,
    /// Where it is shown if the diagnostic has no place in the repository.
    pub target: Option<&'a Target>,
}

/// The most severe come first, because a step shows only a few.
pub(super) fn render(report: &Report, workspace: &Workspace) -> String {
    let mut findings: Vec<&Reported> = report.findings.iter().collect();
    findings.sort_by_key(|reported| Reverse(reported.finding.rule.severity));
    let command = |reported: &Reported| {
        let (rule, diagnostic) = (reported.finding.rule, &reported.finding.diagnostic);
        let target = report.targets_of(reported).next();
        Annotation { level: rule.severity, subject: rule.id, diagnostic, target }.command(workspace)
    };
    findings.into_iter().map(command).collect()
}

impl Annotation<'_> {
    /// One whole line.
    pub fn command(&self, workspace: &Workspace) -> String {
        let level = match self.level {
            Level::Hint => "notice",
            Level::Warning => "warning",
            Level::Error => "error",
        };
        let place = workspace.locate(self.diagnostic, self.target).map(properties_of).unwrap_or_default();
        let message = escaped(&message_lines(self.diagnostic, workspace).join("\n"));
        format!("::{level} {place}title=cmgen ({})::{message}\n", self.subject)
    }
}

fn properties_of(Location { file, positions: Range { start, end } }: Location) -> String {
    // Columns are refused for a span of several lines.
    let columns =
        if start.line == end.line { format!("col={},endColumn={},", start.column, end.column) } else { String::new() };
    let last_line = if end.column == 1 { start.line.max(end.line - 1) } else { end.line };
    format!("file={},line={},endLine={last_line},{columns}", property(&file), start.line)
}

fn escaped(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}

fn property(text: &str) -> String {
    escaped(text).replace(':', "%3A").replace(',', "%2C")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_cannot_end_the_command_or_start_another() {
        assert_eq!(super::property("a,b::%0A\r\n::error"), "a%2Cb%3A%3A%250A%0D%0A%3A%3Aerror");
    }
}
