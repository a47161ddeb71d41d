//! Files that SOPS has encrypted. Their keys are in clear, so they can be listed without the means to decrypt.

use std::sync::Arc;

use cmgen_source::{Result, Source};
use cmgen_yaml::{Entry, Node, Value};

use crate::Format;

const CIPHERTEXT_START: &str = "ENC[AES256_GCM,data:";

/// Whether a value is one that SOPS has encrypted.
pub fn is_ciphertext(value: &str) -> bool {
    value.starts_with(CIPHERTEXT_START) && value.trim_end().ends_with(']')
}

/// The offset of the first encrypted value in a text.
pub fn find_ciphertext(text: &str) -> Option<usize> {
    let is_whole = |at: &usize| {
        text[at + CIPHERTEXT_START.len()..].split([',', '\n']).nth(1).is_some_and(|part| part.starts_with("iv:"))
    };
    text.match_indices(CIPHERTEXT_START).map(|(at, _)| at).find(is_whole)
}

/// Whether a file of any format is encrypted.
pub fn is_encrypted(text: &str) -> bool {
    checksum(text).is_some()
}

/// The ciphertext called `mac`, which every encrypted file has, and which changes whenever its content does.
pub fn checksum(text: &str) -> Option<&str> {
    let is_checksum = |at: &usize| text[..*at].trim_end_matches([' ', '"', '\'', ':', '=']).ends_with("mac");
    let start = text.rmatch_indices(CIPHERTEXT_START).map(|(at, _)| at).find(is_checksum)?;
    text[start..].split_inclusive(']').next()
}

/// The format that SOPS takes a file to have. `None` for one that it encrypts as a whole.
pub fn format_of(path: &str) -> Option<Format> {
    Format::of_name(path).filter(|format| matches!(format, Format::Yaml | Format::Json | Format::Dotenv | Format::Ini))
}

/// The documents of a file, encrypted or decrypted, without what SOPS has added. A file that was encrypted as a
/// whole has the one key `data`. The source is marked as secret.
pub fn read(source: &Arc<Source>) -> Result<Vec<Node>> {
    source.mark_secret();
    let (documents, is_metadata): (_, fn(&str) -> bool) = match format_of(&source.path().to_string_lossy()) {
        Some(Format::Dotenv) => (vec![env_lines(source)], |name| name.starts_with("sops_")),
        format => (format.unwrap_or(Format::Json).read(source)?, |name| name == "sops"),
    };
    let own_entries = |root: &Node| root.entries().iter().filter(|entry| !is_metadata(entry.name())).cloned().collect();
    let without_metadata =
        |root: Node| if root.is_map() { root.with_value(Value::Map(own_entries(&root))) } else { root };
    Ok(documents.into_iter().map(without_metadata).collect())
}

/// SOPS takes the lines of an env file literally, as kustomize does: quotes are part of the value.
fn env_lines(source: &Arc<Source>) -> Node {
    let (mut entries, mut start) = (Vec::new(), 0);
    for line in source.text().split_inclusive('\n') {
        let content = line.trim_start().trim_end_matches(['\r', '\n']);
        let at = start + line.len() - line.trim_start().len();
        start += line.len();
        let Some((key, value)) = content.split_once('=').filter(|_| !content.starts_with(['#', '='])) else { continue };
        let end = at + content.len();
        let key = Node::string(key, &source.span(at..at + key.len()));
        entries.push(Entry { key, value: Node::string(value, &source.span(end - value.len()..end)) });
    }
    Node::map(entries, &source.whole())
}
