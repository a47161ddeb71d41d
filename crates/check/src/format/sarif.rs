//! SARIF 2.1.0, for code scanning.

use std::collections::BTreeMap;
use std::ops::Range;

use cmgen_source::Level;
use cmgen_workspace::{Location, Workspace};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::fingerprint::Fingerprints;
use super::{message_lines, pretty};
use crate::{Finding, Report, Rule};

const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.').remove(b'~');

pub(super) fn render(report: &Report, workspace: &Workspace) -> String {
    let rules: BTreeMap<&str, &Rule> = report.findings.iter().map(|it| (it.finding.rule.id, it.finding.rule)).collect();
    let mut fingerprints = Fingerprints::default();
    let results = report.findings.iter().map(|reported| {
        let location = report.locate_somewhere(reported, workspace);
        result(&reported.finding, &location, &fingerprints.next(&reported.finding, &location.file), workspace)
    });
    let driver = json!({
        "name": "cmgen",
        "version": env!("CARGO_PKG_VERSION"),
        "rules": rules.into_values().map(descriptor).collect::<Vec<_>>(),
    });
    pretty(&json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results.collect::<Vec<_>>()}],
    }))
}

fn descriptor(rule: &Rule) -> Value {
    let explanation = message(&without_links(rule.explanation));
    json!({
        "id": rule.id,
        "shortDescription": message(rule.summary),
        "fullDescription": explanation,
        "help": explanation,
        "defaultConfiguration": {"level": level(rule)},
    })
}

fn level(rule: &Rule) -> &'static str {
    match rule.severity {
        Level::Hint => "note",
        Level::Warning => "warning",
        Level::Error => "error",
    }
}

fn result(finding: &Finding, location: &Location, fingerprint: &str, workspace: &Workspace) -> Value {
    let related = finding.diagnostic.labels().iter().zip(1..).filter_map(|(label, id)| {
        let place = physical(&workspace.location_of(&label.span)?);
        Some(json!({"id": id, "message": message(&label.text), "physicalLocation": place}))
    });
    json!({
        "ruleId": finding.rule.id,
        "level": level(finding.rule),
        "message": message(&message_lines(&finding.diagnostic, workspace).join("\n")),
        "locations": [{"physicalLocation": physical(location)}],
        "relatedLocations": related.collect::<Vec<_>>(),
        // GitHub reads no other name than the second.
        "partialFingerprints": {"cmgen/v1": fingerprint, "primaryLocationLineHash": fingerprint},
    })
}

fn physical(Location { file, positions: Range { start, end } }: &Location) -> Value {
    json!({
        "artifactLocation": {"uri": utf8_percent_encode(file, ESCAPED_IN_PATHS).to_string()},
        "region": {"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column},
    })
}

/// Single braces would be read as a placeholder, and `[text](target)` as a link. SARIF has no escape for a link.
fn message(text: &str) -> Value {
    json!({"text": text.replace('{', "{{").replace('}', "}}").replace("](", "] (")})
}

/// Keeps only the text of each link, since its target is a page of the manual.
fn without_links(mut markdown: &str) -> String {
    let mut text = String::new();
    while let Some((before, after)) = markdown.split_once("](") {
        let (prose, words) = before.rsplit_once('[').unwrap_or((before, ""));
        text.extend([prose, words]);
        markdown = after.split_once(')').map_or("", |(_, rest)| rest);
    }
    text + markdown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_becomes_a_link() {
        assert_eq!(without_links("`a[0]`: see [this](a.md#b) (or [`that`](c.md))."), "`a[0]`: see this (or `that`).");
        assert_eq!(message("a[0] [b](c)")["text"], "a[0] [b] (c)");
    }
}
