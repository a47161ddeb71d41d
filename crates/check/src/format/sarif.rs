//! SARIF 2.1.0, for code scanning.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::Path;

use cmgen_source::{Level, Span};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{full_message, portable_path, positions, pretty};
use crate::{Report, Reported, Rule};

const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.').remove(b'~');

pub(super) fn render(report: &Report, root: &Path) -> String {
    let rules: BTreeMap<&str, &Rule> = report.findings.iter().map(|it| (it.finding.rule.id, it.finding.rule)).collect();
    let mut seen = HashMap::new();
    let results = report.findings.iter().map(|reported| {
        let file = portable_path(report.file_of(reported), Some(root));
        result(reported, &file, root, &mut seen)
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
    json!({
        "id": rule.id,
        "shortDescription": message(rule.summary),
        "fullDescription": message(rule.explanation),
        "help": message(rule.explanation),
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

/// The fingerprint has no line number, so that an alert outlives edits above it, and no source text, which may be secret.
fn result(Reported { finding, .. }: &Reported, file: &str, root: &Path, seen: &mut HashMap<String, usize>) -> Value {
    let diagnostic = &finding.diagnostic;
    let digest = Sha256::digest([finding.rule.id, file, diagnostic.message()].join("\n"));
    let digest: String = digest.iter().take(8).map(|byte| format!("{byte:02x}")).collect();
    let occurrence = *seen.entry(digest.clone()).and_modify(|count| *count += 1).or_insert(1);
    let related = diagnostic.labels().iter().zip(1..).filter_map(|(label, id)| {
        let place = location(&portable_path(label.span.path()?, Some(root)), &label.span);
        Some(json!({"id": id, "message": message(&label.text), "physicalLocation": place}))
    });
    json!({
        "ruleId": finding.rule.id,
        "level": level(finding.rule),
        "message": message(&full_message(diagnostic)),
        "locations": [{"physicalLocation": location(file, diagnostic.span())}],
        "relatedLocations": related.collect::<Vec<_>>(),
        "partialFingerprints": {"cmgen/v1": format!("{digest}:{occurrence}")},
    })
}

fn location(file: &str, span: &Span) -> Value {
    let Range { start, end } = positions(span);
    json!({
        "artifactLocation": {"uri": utf8_percent_encode(file, ESCAPED_IN_PATHS).to_string()},
        "region": {"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column},
    })
}

/// Braces would be read as a placeholder, and brackets as a link.
fn message(text: &str) -> Value {
    json!({"text": text.replace('{', "{{").replace('}', "}}").replace('[', r"\[").replace(']', r"\]")})
}
