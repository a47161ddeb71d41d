//! Workflow commands, which GitHub Actions shows as annotations.

use std::cmp::Reverse;
use std::ops::Range;
use std::path::Path;

use cmgen_source::{Level, printable};

use super::{full_message, portable_path, positions};
use crate::{Report, Reported};

/// The most severe come first, because a step shows only a few.
pub(super) fn render(report: &Report, root: &Path) -> String {
    let mut findings: Vec<&Reported> = report.findings.iter().collect();
    findings.sort_by_key(|reported| Reverse(reported.finding.rule.severity));
    findings
        .into_iter()
        .map(|reported| command(reported, &portable_path(report.file_of(reported), Some(root))))
        .collect()
}

fn command(Reported { finding, .. }: &Reported, file: &str) -> String {
    let level = match finding.rule.severity {
        Level::Hint => "notice",
        Level::Warning => "warning",
        Level::Error => "error",
    };
    let Range { start, end } = positions(finding.diagnostic.span());
    // Columns are refused for a span of several lines.
    let columns =
        if start.line == end.line { format!(",col={},endColumn={}", start.column, end.column) } else { String::new() };
    let last_line = if end.column == 1 { start.line.max(end.line - 1) } else { end.line };
    let place = format!("file={},line={},endLine={last_line}{columns}", property(file), start.line);
    let message = escaped(&full_message(&finding.diagnostic));
    format!("::{level} {place},title=cmgen ({})::{message}\n", finding.rule.id)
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
