//! Findings with their source lines.

use std::fmt::Write;

use cmgen_source::words::counted;
use cmgen_source::{Colour, Level, printable};
use cmgen_workspace::Target;

use crate::tree::listed;
use crate::{Report, Reported, severity_name};

/// After this many findings in one file, each further one takes a single line.
const MAX_QUOTED_PER_FILE: usize = 25;

pub(super) fn render(report: &Report, colour: Colour) -> String {
    let mut text = String::new();
    for of_file in report.findings.chunk_by(|one, other| report.file_of(one) == report.file_of(other)) {
        let (quoted, rest) = of_file.split_at(of_file.len().min(MAX_QUOTED_PER_FILE));
        quoted.iter().for_each(|reported| text.extend([&in_full(report, reported, colour), "\n\n"]));
        for Reported { finding, .. } in rest {
            let (rule, diagnostic) = (finding.rule, &finding.diagnostic);
            let line = format!(
                "{}: {}[{}]: {}",
                diagnostic.span(),
                severity_name(rule.severity),
                rule.id,
                diagnostic.message()
            );
            let _ = writeln!(text, "{}", printable(&line));
        }
        text.extend((!rest.is_empty()).then_some('\n'));
    }
    text
}

fn in_full(report: &Report, reported: &Reported, colour: Colour) -> String {
    let finding = &reported.finding;
    let mut diagnostic = finding.diagnostic.clone();
    if report.targets.len() > 1 && !reported.targets.is_empty() {
        let overlays = report.targets_of(reported).map(Target::name);
        diagnostic = diagnostic.note(format!("affects {}", listed(overlays)));
    }
    diagnostic.render(finding.rule.severity, Some(finding.rule.id), colour)
}

pub(super) fn summary(report: &Report) -> String {
    let count = |test: &dyn Fn(&Reported) -> bool| report.findings.iter().filter(|it| test(it)).count();
    let by_severity = [Level::Error, Level::Warning, Level::Hint].into_iter().filter_map(|severity| {
        let found = count(&|it| it.finding.rule.severity == severity);
        (found > 0).then(|| counted(found, severity_name(severity)))
    });
    let found = if report.findings.is_empty() { "no findings".into() } else { listed(by_severity) };
    let mut text = format!("{found} in {}", Target::counted(&report.targets));
    for (is_partial, words) in [(true, "checked only in part"), (false, "skipped")] {
        let found = report.skipped.iter().filter(|skipped| skipped.is_partial == is_partial).count();
        if found > 0 {
            let _ = write!(text, ", {found} {words}");
        }
    }
    if !report.not_new.is_empty() {
        let _ = write!(text, "; `--new-only` hides {} that existed before", counted(report.not_new.len(), "finding"));
    }
    if report.incomplete > 0 {
        let _ = write!(text, "; {} not built (reported only as hints)", report.incomplete);
    }
    for (is_safe, flags) in [(true, "--fix"), (false, "--fix --unsafe-fixes")] {
        let fixable = count(&|it| it.finding.fix.as_ref().is_some_and(|fix| fix.is_safe == is_safe));
        if fixable > 0 {
            let _ = write!(text, "; {fixable} fixable with `{flags}`");
        }
    }
    text
}
