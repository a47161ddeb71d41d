//! A scalar's text, type and quoting.

use crate::Text;

/// How a scalar is quoted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Plain,
    SingleQuoted,
    DoubleQuoted,
    Literal,
    Folded,
}

/// The type that a scalar was read with. It stays when only the text is replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    /// Set by a transformer: a string if quoted, otherwise whatever its text reads as.
    Untagged,
    Str,
    Int,
    Float,
    Bool,
    Null,
    Timestamp,
    Binary,
}

/// kustomize lets text, tag and style travel apart, and derives the type only when it prints.
#[derive(Clone, Debug)]
pub struct Scalar {
    /// The content, with quotes and escapes undone. Numbers keep their spelling; a blank is empty.
    pub text: Text,
    pub tag: Tag,
    /// Whether the source spelt the tag out, as in `!!str 5`.
    pub explicit_tag: bool,
    /// The style as kustomize tracks it: a patch inherits it, and a JSON patch resets it.
    pub style: Style,
    /// The style that its author chose, for the preserving writer.
    pub written: Style,
    /// Whether the text came from a Secret.
    pub secret: bool,
}

impl Scalar {
    pub fn new(text: impl Into<Text>, tag: Tag) -> Self {
        Self { text: text.into(), tag, explicit_tag: false, style: Style::Plain, written: Style::Plain, secret: false }
    }

    pub fn with_style(self, style: Style) -> Self {
        Self { style, written: style, ..self }
    }

    pub fn with_secret(self, secret: bool) -> Self {
        Self { secret, ..self }
    }
}
