//! Holds a fix that changes the output to its word: no value changes but those that were reported.

use std::ops::Range;

use cmgen_kustomize::Build;
use cmgen_resource::Resource;
use cmgen_resource::secrecy::key_name;
use cmgen_source::Span;
use cmgen_yaml::{Entry, Node, Value};
use foldhash::HashMap;

use crate::finding::{Finding, SpanKey};
use crate::tree::first_title;

/// The first value that differs between two builds although none of the old one's findings is about it.
///
/// An anchor and its aliases share one span, so each value that changes there must have a finding of its own.
pub(crate) fn unreported_change(old: &Build, new: &Build, findings: &[Finding]) -> Option<String> {
    fn address(object: &Resource) -> (&str, &str, &str) {
        (object.kind(), object.id().effective_namespace(), object.unhashed_name())
    }
    let new_objects: HashMap<_, _> = new.resources.iter().map(|object| (address(object), object)).collect();
    let pairs: Vec<_> = old.resources.iter().filter_map(|old| Some((old, *new_objects.get(&address(old))?))).collect();
    let renames = pairs.iter().map(|(old, new)| (old.name(), new.name())).filter(|(old, new)| old != new).collect();
    let mut changes = Changes { renames, reports: Reports::of(findings), counts: HashMap::default(), path: Vec::new() };
    pairs.iter().find_map(|(old, new)| Some(format!("{} in {}", changes.find(&old.root, &new.root)?, first_title(old))))
}

struct Changes<'a> {
    /// A new value gives a new hash, which the object's name and the references to it follow.
    renames: HashMap<&'a str, &'a str>,
    reports: Reports,
    /// How many values have changed at each span so far.
    counts: HashMap<SpanKey, usize>,
    path: Vec<&'a str>,
}

impl<'a> Changes<'a> {
    fn find(&mut self, old: &'a Node, new: &Node) -> Option<String> {
        match (old.value(), new.value()) {
            (Value::List(old), Value::List(new)) => old.iter().zip(new).find_map(|(old, new)| self.find(old, new)),
            (Value::Map(old), Value::Map(new)) => {
                let new: HashMap<&str, &Entry> = new.iter().map(|entry| (entry.name(), entry)).collect();
                old.iter().find_map(|entry| {
                    let new = new.get(entry.name())?;
                    self.path.push(key_name(entry));
                    let found = self.find(&entry.value, &new.value);
                    self.path.pop();
                    found
                })
            }
            _ if old.is_scalar() && old.typed().ok() == new.typed().ok() => None,
            _ if self.is_expected(old, new) => None,
            // The findings do not tell which of the values that share an anchor is the reported one.
            _ if self.reports.touching(&old.span().in_file()) > 0 => {
                Some(format!("another use of the anchor at {}", old.span()))
            }
            _ => Some(format!("`{}`", self.path.join("."))),
        }
    }

    fn is_expected(&mut self, old: &Node, new: &Node) -> bool {
        let span = old.span().in_file();
        let follows_hash = || {
            let mut words = old.text().split(|c: char| !c.is_alphanumeric() && !matches!(c, '-' | '.'));
            words.any(|word| self.renames.get(word).is_some_and(|name| new.text().contains(name)))
        };
        let is_checksum = self.path.last().is_some_and(|key| key.contains("checksum"));
        if span.source().is_none() || is_checksum || follows_hash() {
            return true;
        }
        let count = self.counts.entry(SpanKey::of(&span)).or_default();
        *count += 1;
        *count <= self.reports.touching(&span)
    }
}

/// For each file, the stretches that findings point at or edit. Starts and ends are each sorted by themselves.
struct Reports(HashMap<std::path::PathBuf, [Vec<usize>; 2]>);

impl Reports {
    fn of(findings: &[Finding]) -> Self {
        let mut by_file: HashMap<_, [Vec<usize>; 2]> = HashMap::default();
        for finding in findings {
            let own = finding.diagnostic.span().in_file();
            let edits = || finding.fix.iter().flat_map(|fix| &fix.edits).map(|edit| &edit.span);
            let Some(file) = edits().next().unwrap_or(&own).path() else { continue };
            let ranges = edits().chain([&own]).filter(|span| span.path() == Some(file)).map(Span::range);
            if let Some(Range { start, end }) = ranges.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)) {
                let [starts, ends] = by_file.entry(file.to_owned()).or_default();
                starts.push(start);
                ends.push(end);
            }
        }
        by_file.values_mut().flatten().for_each(|offsets| offsets.sort_unstable());
        Self(by_file)
    }

    fn touching(&self, span: &Span) -> usize {
        let Some([starts, ends]) = span.path().and_then(|file| self.0.get(file)) else { return 0 };
        starts.partition_point(|&start| start <= span.range().end)
            - ends.partition_point(|&end| end < span.range().start)
    }
}
