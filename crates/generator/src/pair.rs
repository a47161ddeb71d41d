//! One key and its value, as a source gave them.

use cmgen_resource::{KeyOrigin, base64, string_value};
use cmgen_yaml::{Entry, Node, Text};

use crate::Kind;

#[derive(Clone)]
pub(crate) struct Pair {
    pub key: Node,
    pub value: Content,
    pub origin: KeyOrigin,
    /// Whether the value is secret though it is for a ConfigMap: it is an alias of a secret one, or was merged into one.
    pub holds_secret: bool,
}

#[derive(Clone)]
pub(crate) enum Content {
    Text(Text),
    Binary(Vec<u8>),
}

impl Content {
    pub(crate) fn of_bytes(bytes: Vec<u8>) -> Self {
        String::from_utf8(bytes).map_or_else(|error| Self::Binary(error.into_bytes()), |text| Self::Text(text.into()))
    }
}

impl Pair {
    pub(crate) fn new(key: Node, value: Content, origin: KeyOrigin) -> Self {
        Self { key, value, origin, holds_secret: false }
    }

    pub(crate) fn text(key: Node, value: &str, origin: KeyOrigin) -> Self {
        Self::new(key, Content::Text(value.into()), origin)
    }

    /// The entry, and whether it belongs in `binaryData`. Its value is a string from here on.
    pub(crate) fn into_entry(self, kind: Kind) -> (Entry, bool) {
        let (text, is_binary) = match (self.value, kind) {
            (Content::Text(text), Kind::ConfigMap) => (text, false),
            (Content::Text(text), Kind::Secret) => (base64::encode_lines(text.as_bytes()), false),
            (Content::Binary(bytes), kind) => (base64::encode_lines(&bytes), kind == Kind::ConfigMap),
        };
        let mut value = string_value(text, &self.origin.value);
        if self.holds_secret || kind == Kind::Secret {
            value.mark_secret();
        }
        (Entry { key: self.key, value }, is_binary)
    }
}
