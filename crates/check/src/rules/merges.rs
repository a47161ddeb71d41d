//! What a generator's `behavior: merge` or `replace` drops from the object that was there.

use cmgen_formats::Format;
use cmgen_resource::{AppliedStep, Change, KeyOrigin, KeySource, StepKind};
use cmgen_source::{Diagnostic, Level, Source, Span};
use cmgen_yaml::{Entry, Node};

use super::strings::NOT_A_STRING;
use crate::checks::Checks;
use crate::tree::{by_key, listed, title};
use crate::{Finding, Rule};

pub(super) static CHECKS: Checks =
    Checks { rules: &[&MERGE_DROPS_FIELD, &MERGE_REPLACES_FILE], step: Some(check), ..Checks::NONE };

static MERGE_DROPS_FIELD: Rule = Rule {
    id: "merge-drops-field",
    severity: Level::Warning,
    summary: "A merge drops `immutable`, a Secret's `type`, or finalizers and owner references.",
    explanation: "A merge keeps the keys, name, labels and annotations of its target, and nothing else. Repeat \
        `immutable` and `type` on the merging generator, and add other fields with a patch.",
    fix: None,
};

static MERGE_REPLACES_FILE: Rule = Rule {
    id: "merge-replaces-file",
    severity: Level::Hint,
    summary: "A merge replaces a whole file, and drops the settings that the new file does not have.",
    explanation: "`behavior: merge` merges keys, not the text inside them. Repeat the settings, merge them \
        with `mergeValues`, or add lines with `append`.",
    fix: None,
};

fn check(applied: &AppliedStep, findings: &mut Vec<Finding>) {
    if !matches!(applied.step.kind, StepKind::GeneratorMerge | StepKind::GeneratorReplace) {
        return;
    }
    let is_merge = matches!(applied.step.kind, StepKind::GeneratorMerge);
    for Change { before, after, key_origins_before, key_origins_after, .. } in &applied.changes {
        let Some(after) = after else { continue };
        findings.extend(dropped_fields(before, after, &applied.step.at, is_merge));
        let Some((old, new)) = before.get("data").zip(after.get("data")).filter(|_| is_merge) else { continue };
        let is_large = |entry: &&Entry| {
            !entry.value.is_scalar()
                || key_origins_before.of(entry).is_some_and(KeyOrigin::is_whole_file)
                || entry.value.text().contains('\n')
        };
        let mut index = None;
        for old in old.entries().iter().filter(is_large) {
            let Some(new) = index.get_or_insert_with(|| by_key(new)).get(old.name()) else { continue };
            findings.extend(match new.value.span() == old.value.span() {
                true => blanked(old, before, &applied.step.at),
                false => replaced_file(old, new, key_origins_after.of(new), &applied.step.at),
            });
        }
    }
}

fn dropped_fields(before: &Node, after: &Node, generator: &Span, is_merge: bool) -> Option<Finding> {
    let paths: [&[&str]; 4] =
        [&["type"], &["immutable"], &["metadata", "finalizers"], &["metadata", "ownerReferences"]];
    // The `type` that a generator gives when none is asked for has no place.
    let is_kept =
        |path: &[&str]| after.get_in(path).is_some_and(|new| path != ["type"] || new.span().source().is_some());
    let dropped: Vec<(&[&str], &Node)> = (paths.into_iter().take(if is_merge { paths.len() } else { 1 }))
        .filter_map(|path| Some((path, before.get_in(path)?)))
        .filter(|(path, old)| !old.is_empty() && !matches!(old.text(), "false" | "Opaque") && !is_kept(path))
        .collect();
    let (_, first) = dropped.first()?;
    let names = listed(dropped.iter().map(|(path, _)| format!("`{}`", path.join("."))));
    let diagnostic = Diagnostic::new(format!("this generator drops {names} of {}", title(before)))
        .at(generator)
        .related(first.span().or(before.span()), "set here")
        .help("repeat `options.immutable` and `type` here; add other fields with a patch");
    Some(MERGE_DROPS_FIELD.finding(diagnostic))
}

fn blanked(old: &Entry, object: &Node, generator: &Span) -> Option<Finding> {
    (!old.value.is_scalar()).then(|| {
        let (key, what) = (old.name(), old.value.describe());
        let diagnostic =
            Diagnostic::new(format!("the key `{key}` of {} is {what}, so a merge makes it empty", title(object)))
                .at(old.key.span())
                .related(generator, "the merge")
                .help("to keep these lines as text, put `|` after the key");
        NOT_A_STRING.finding(diagnostic)
    })
}

fn replaced_file(old: &Entry, new: &Entry, origin: Option<&KeyOrigin>, generator: &Span) -> Option<Finding> {
    origin.filter(|origin| origin.source == KeySource::File && !origin.is_merged())?;
    // The value of a Secret is base64, whose lines mean nothing.
    if new.value.holds_secret() || new.value.text() == old.value.text() {
        return None;
    }
    let parse = |entry: &Entry| {
        let format = Format::of_name(entry.name()).unwrap_or(Format::Yaml);
        format.read(&Source::new("", entry.value.text())).ok()?.into_iter().next().filter(Node::is_map)
    };
    let mut dropped = Vec::new();
    match parse(old).zip(parse(new)) {
        Some((old, new)) => missing_fields(&old, &new, "", &mut dropped),
        None if new.value.text().lines().count() >= old.value.text().lines().count() => return None,
        None => dropped.push("the lines that it does not repeat".into()),
    }
    if dropped.is_empty() || old.value.holds_secret() {
        return None;
    }
    let diagnostic =
        Diagnostic::new(format!("this file replaces all of `{}`, and so drops {}", old.name(), listed(dropped)))
            .at(new.value.span())
            .related(old.value.span(), "the replaced value")
            .related(generator, "the merge")
            .help("repeat them, merge the settings with `mergeValues`, or add lines with `append`");
    Some(MERGE_REPLACES_FILE.finding(diagnostic))
}

fn missing_fields(old: &Node, new: &Node, prefix: &str, missing: &mut Vec<String>) {
    let index = by_key(new);
    for entry in old.entries() {
        let path = format!("{prefix}{}", entry.name());
        match index.get(entry.name()) {
            Some(kept) if kept.value.is_map() => missing_fields(&entry.value, &kept.value, &(path + "."), missing),
            Some(_) => {}
            None => missing.push(format!("`{path}`")),
        }
    }
}
