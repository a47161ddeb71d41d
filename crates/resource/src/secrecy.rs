//! Decides what may be shown of a build outside the output of `build`.
//!
//! A secret scalar carries a mark, which follows it through every step. Whoever prints a value or a key asks this
//! module for its text. Only the quoting of source lines is decided elsewhere, in `cmgen_source`, because it must also
//! work for a file that does not parse.

mod marks;
mod pieces;
mod texts;

use cmgen_formats::sops;
use cmgen_yaml::{Entry, Node};

pub use marks::mark_aliases;
pub(crate) use marks::mark_object;
pub use pieces::{EnvLines, is_malformed_pair, is_piece, misplaced_value};
pub use texts::SecretTexts;

/// Stands for text that came from a Secret.
pub const REDACTED: &str = "<redacted>";

/// The text of a scalar, unless it came from a Secret.
pub fn text_of(node: &Node) -> &str {
    if node.holds_secret() { REDACTED } else { node.text_or_empty() }
}

/// Whether a key may really be a piece of a secret value, as each further line of a long value in an env file is.
pub fn is_hidden_key(entry: &Entry) -> bool {
    let is_from_secret_file = || entry.key.span().source().is_some_and(|source| source.is_secret());
    let lacks_value = || entry.value.span().text().trim_matches('=').is_empty();
    let is_odd = || !pieces::is_plausible_key(entry.name()) || (lacks_value() && !pieces::is_variable(entry.name()));
    entry.key.holds_secret() || (is_from_secret_file() && entry.value.holds_secret() && is_odd())
}

/// The name of a key or field, unless it is hidden.
pub fn key_name(entry: &Entry) -> &str {
    if is_hidden_key(entry) { REDACTED } else { entry.name() }
}

/// Like [`key_name`], but with the backticks that a name has in a message.
pub fn quoted_key_name(entry: &Entry) -> String {
    if is_hidden_key(entry) { REDACTED.into() } else { format!("`{}`", entry.name()) }
}

/// Whether a value is still as SOPS encrypted it, so that nothing is known of it. A generator may have encoded it.
pub fn is_encrypted(node: &Node) -> bool {
    let holds_ciphertext = |text: &str| sops::find_ciphertext(text).is_some();
    let decoded = || crate::base64::decode(node.text()).and_then(|bytes| String::from_utf8(bytes).ok());
    holds_ciphertext(node.text()) || (node.holds_secret() && decoded().is_some_and(|text| holds_ciphertext(&text)))
}
