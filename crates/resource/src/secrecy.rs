//! What may be shown of a build outside the output of `build`.

use cmgen_yaml::{Entry, Node};

/// Stands for text that came from a Secret.
pub const REDACTED: &str = "<redacted>";

/// The text of a scalar, unless it came from a Secret.
pub fn text_of(node: &Node) -> &str {
    if node.holds_secret() { REDACTED } else { node.text_or_empty() }
}

/// A key's name. In a Secret's env file, each further line of a long value becomes a key with no value.
pub fn key_name(entry: &Entry) -> &str {
    let is_from_secret = entry.key.span().source().is_some_and(|source| source.is_secret());
    let has_value = !entry.value.span().text().trim_matches('=').is_empty();
    let is_variable = || entry.name().bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
    if is_from_secret && !has_value && !is_variable() { REDACTED } else { entry.name() }
}
