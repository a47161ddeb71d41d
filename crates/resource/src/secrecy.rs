//! What may be shown of a build outside the output of `build`.

use cmgen_yaml::{Entry, Node};

use crate::name_syntax::is_valid_key;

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

/// A key of a ConfigMap or Secret, in backticks. In a Secret's env file, an odd key may be a line of a value.
pub fn quoted_key_name(entry: &Entry) -> String {
    let (key, source) = (entry.name(), entry.key.span().source().filter(|source| source.is_secret()));
    let is_plausible = is_valid_key(key.strip_prefix("export ").unwrap_or(key).trim());
    let is_doubtful = entry.value.span().text().trim_matches('=').is_empty() || !is_plausible;
    if source.is_some() && is_doubtful { REDACTED.into() } else { format!("`{key}`") }
}
