//! Objects that are too large for the API server, or for client-side apply.

use std::cmp::Reverse;

use cmgen_resource::server::{MAX_ANNOTATION_BYTES, MAX_DATA_BYTES};
use cmgen_resource::{DATA_FIELDS, Resource};
use cmgen_source::{Diagnostic, Level};
use cmgen_yaml::{Entry, Node};

use crate::tree::{first_title, key_name, listed};
use crate::{Finding, Rule};

/// etcd's default limit for a request.
const MAX_STORED_BYTES: usize = 3 << 19;
const MAX_REQUEST_BYTES: usize = 3 << 20;
/// In JSON a byte takes at most this many, and an entry no more beside its key and value.
const MAX_ESCAPE_BYTES: usize = 6;

pub(super) static TOO_LARGE: Rule = Rule {
    id: "too-large",
    severity: Level::Error,
    summary: "The API server refuses an object for its size.",
    explanation: "The values of a ConfigMap or Secret may have 1,048,576 bytes together, counted without base64. With \
        its keys the object may have 1.5 MiB, and as JSON 3 MiB. The annotations of any object may have 262,144 bytes. \
        Split the object, or put the files into an image or a volume.",
    fix: None,
};

pub(super) static TOO_LARGE_FOR_APPLY: Rule = Rule {
    id: "too-large-for-apply",
    severity: Level::Hint,
    summary: "A ConfigMap or Secret is too large for client-side apply.",
    explanation: "`kubectl apply` keeps a copy of the manifest as JSON in an annotation, which may have 262,144 bytes. \
        Server-side apply, which Flux always uses, keeps none, and the files seldom show which is used. An object \
        that asks Argo CD for `ServerSideApply=true` or `Replace=true` is let pass.",
    fix: None,
};

pub(super) fn check(object: &Resource, findings: &mut Vec<Finding>) {
    let annotations = object.annotations().map_or(&[][..], Node::entries);
    let annotation_bytes = annotations.iter().map(bytes_as_written).sum();
    let mut report = |rule: &'static Rule, what: &str, size: usize, limit: usize, sizes: Vec<(usize, &Entry)>| {
        let message = format!("{} has {size} bytes {what}, over the limit of {limit}", first_title(object));
        let help =
            if rule.severity == Level::Error { "split it" } else { "apply it with `--server-side`, or split it" };
        findings.push(rule.finding(Diagnostic::new(message).at(object.span()).note(largest(sizes)).help(help)));
    };
    if annotation_bytes > MAX_ANNOTATION_BYTES {
        let sizes = annotations.iter().map(|entry| (bytes_as_written(entry), entry)).collect();
        return report(&TOO_LARGE, "of annotations", annotation_bytes, MAX_ANNOTATION_BYTES, sizes);
    }
    let written = || Resource::data_of(&object.root).map(|entry| bytes_as_written(entry) + 1).sum::<usize>();
    if !object.holds_keys() || (written() + annotation_bytes) * MAX_ESCAPE_BYTES < MAX_ANNOTATION_BYTES / 2 {
        return;
    }

    let sizes = stored_sizes(object);
    let values: usize = sizes.iter().map(|(size, _)| size).sum();
    let stored = values + sizes.iter().map(|(_, entry)| entry.name().len()).sum::<usize>();
    if values > MAX_DATA_BYTES {
        return report(&TOO_LARGE, "of values", values, MAX_DATA_BYTES, sizes);
    }
    if stored > MAX_STORED_BYTES {
        return report(&TOO_LARGE, "of keys and values", stored, MAX_STORED_BYTES, sizes);
    }
    let mut json = String::new();
    cmgen_yaml::write_json(&object.root, &mut json).ok();
    let sync_options = object.annotation("argocd.argoproj.io/sync-options").map_or("", Node::text);
    let keeps_no_copy = ["ServerSideApply=true", "Replace=true"].iter().any(|option| sync_options.contains(option));
    if json.len() > MAX_REQUEST_BYTES {
        report(&TOO_LARGE, "as JSON", json.len(), MAX_REQUEST_BYTES, sizes);
    } else if json.len() + annotation_bytes > MAX_ANNOTATION_BYTES && !keeps_no_copy {
        let size = json.len() + annotation_bytes;
        report(&TOO_LARGE_FOR_APPLY, "in the annotation of client-side apply", size, MAX_ANNOTATION_BYTES, sizes);
    }
}

fn bytes_as_written(entry: &Entry) -> usize {
    entry.name().len() + entry.value.text().len()
}

/// The size of each value, without base64.
fn stored_sizes(object: &Resource) -> Vec<(usize, &Entry)> {
    let mut sizes = Vec::new();
    for field in DATA_FIELDS {
        let is_encoded = field == "binaryData" || (field == "data" && object.is_secret());
        let size = |text: &str| match is_encoded {
            true => cmgen_resource::base64::decoded_len(text),
            false => text.len(),
        };
        let entries = object.root.get(field).map_or(&[][..], Node::entries);
        sizes.extend(entries.iter().map(|entry| (size(entry.value.text()), entry)));
    }
    sizes
}

fn largest(mut sizes: Vec<(usize, &Entry)>) -> String {
    sizes.sort_by_key(|&(size, _)| Reverse(size));
    let named = sizes.iter().take(3).map(|(size, entry)| format!("{} ({size} bytes)", key_name(entry)));
    format!("the largest: {}", listed(named))
}
