//! One key and its value, as a source gave them.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use cmgen_resource::string_value;
use cmgen_source::Span;
use cmgen_yaml::{Entry, Node, Text};

use crate::Kind;

const BASE64_LINE_LENGTH: usize = 70;

#[derive(Clone)]
pub(crate) struct Pair {
    pub key: Node,
    pub value: Content,
    pub value_span: Span,
    /// Whether the value was merged into one that came from a Secret.
    pub holds_secret: bool,
}

#[derive(Clone)]
pub(crate) enum Content {
    Text(Text),
    Binary(Vec<u8>),
}

impl Pair {
    pub(crate) fn new(key: Node, value: Content, value_span: Span) -> Self {
        Self { key, value, value_span, holds_secret: false }
    }

    pub(crate) fn text(key: Node, value: &str, value_span: Span) -> Self {
        Self::new(key, Content::Text(value.into()), value_span)
    }

    /// The entry, and whether it belongs in `binaryData`. Its value is a string from here on.
    pub(crate) fn into_entry(self, kind: Kind) -> (Entry, bool) {
        let (text, is_binary) = match (self.value, kind) {
            (Content::Text(text), Kind::ConfigMap) => (text, false),
            (Content::Text(text), Kind::Secret) => (base64_lines(text.as_bytes()), false),
            (Content::Binary(bytes), kind) => (base64_lines(&bytes), kind == Kind::ConfigMap),
        };
        let mut value = string_value(text, &self.value_span);
        if self.holds_secret {
            value.mark_secret();
        }
        (Entry { key: self.key, value }, is_binary)
    }
}

/// Base64, in lines that each end in a newline unless it is shorter than one line.
pub fn base64_lines(bytes: &[u8]) -> Text {
    let encoded = STANDARD.encode(bytes);
    if encoded.len() < BASE64_LINE_LENGTH {
        return encoded.into();
    }
    let mut lines = Text::with_capacity(encoded.len() + encoded.len() / BASE64_LINE_LENGTH + 1);
    for start in (0..encoded.len()).step_by(BASE64_LINE_LENGTH) {
        lines.push_str(&encoded[start..encoded.len().min(start + BASE64_LINE_LENGTH)]);
        lines.push('\n');
    }
    lines
}
