//! The edits that cure a finding.

use cmgen_source::Span;

/// Edits to one file, which are made together or not at all.
#[derive(Clone, Debug)]
pub struct Fix {
    /// Whether it is meant to leave every build's bytes the same.
    pub is_safe: bool,
    /// There is at least one, and they do not overlap.
    pub(crate) edits: Vec<Edit>,
}

/// New text for a stretch of a file.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub span: Span,
    pub text: String,
}

impl Fix {
    pub(crate) fn keeping_output(span: &Span, text: impl Into<String>) -> Option<Self> {
        Self::changing_output(span, text).map(|fix| Self { is_safe: true, ..fix })
    }

    /// `None` inside a quoted inline patch, where the new text would need escapes.
    pub(crate) fn changing_output(span: &Span, text: impl Into<String>) -> Option<Self> {
        let in_file = span.in_file();
        let is_verbatim = span.source()?.host().is_none_or(|host| host.text().starts_with('|'));
        let can_be_made = is_verbatim && in_file.text() == span.text();
        can_be_made.then(|| Self { is_safe: false, edits: vec![Edit { span: in_file, text: text.into() }] })
    }

    /// Adds another edit. `None` if it cannot be made, or is in another file.
    pub(crate) fn and(mut self, span: &Span, text: impl Into<String>) -> Option<Self> {
        let other = Self::changing_output(span, text).filter(|other| other.span().path() == self.span().path())?;
        self.edits.extend(other.edits);
        Some(self)
    }

    /// Where its first edit is.
    pub(crate) fn span(&self) -> &Span {
        &self.edits[0].span
    }
}
