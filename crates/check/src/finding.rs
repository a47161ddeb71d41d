//! A rule, what it found, and the edit that mends it.

use std::hash::{Hash, Hasher};

use cmgen_source::{Diagnostic, Level, Span};

/// One kind of mistake. Its page in the manual is made from these fields.
#[derive(Debug)]
pub struct Rule {
    /// Promised for ever: comments, settings and code scanning name it.
    pub id: &'static str,
    pub severity: Level,
    pub summary: &'static str,
    /// Markdown: why it matters, what is let pass, and the cure.
    pub explanation: &'static str,
    /// What `--fix` or `--unsafe-fixes` does about it.
    pub fix: Option<&'static str>,
}

impl Rule {
    pub(crate) fn finding(&'static self, diagnostic: Diagnostic) -> Finding {
        Finding {
            rule: self,
            diagnostic,
            fix: None,
            detail: String::new(),
            is_provisional: false,
            includer: Includer::CannotCure,
        }
    }
}

pub fn severity_name(severity: Level) -> &'static str {
    match severity {
        Level::Hint => "hint",
        Level::Warning => "warning",
        Level::Error => "error",
    }
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: &'static Rule,
    pub diagnostic: Diagnostic,
    pub fix: Option<Fix>,
    /// Tells apart findings of one rule at one place. Messages cannot, as they vary with the overlay.
    pub(crate) detail: String,
    /// Whether it is about an entry that may have an effect in another overlay.
    pub(crate) is_provisional: bool,
    pub(crate) includer: Includer,
}

/// What a kustomization that includes the overlay, from another repository or on another day, could do about it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Includer {
    CannotCure,
    CouldCure,
    /// It could cure it, and the build looks as if it waits for one.
    IsAwaited,
}

impl Finding {
    pub(crate) fn with_fix(self, fix: Option<Fix>) -> Self {
        Self { fix, ..self }
    }

    pub(crate) fn about(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    /// Hands it to a milder rule, with the reason.
    pub(crate) fn soften(&mut self, rule: &'static Rule, reason: impl Into<String>) {
        (self.rule, self.fix) = (rule, None);
        self.diagnostic = self.diagnostic.clone().note(reason);
    }
}

/// New text for a stretch of a file.
#[derive(Clone, Debug)]
pub struct Fix {
    /// Whether it is meant to leave every build's bytes the same.
    pub is_safe: bool,
    pub(crate) span: Span,
    pub(crate) text: String,
}

impl Fix {
    pub(crate) fn keeping_output(span: &Span, text: impl Into<String>) -> Option<Self> {
        Self::changing_output(span, text).map(|fix| Self { is_safe: true, ..fix })
    }

    /// `None` inside a quoted inline patch, where the new text would need escapes.
    pub(crate) fn changing_output(span: &Span, text: impl Into<String>) -> Option<Self> {
        let in_file = span.in_file();
        let is_verbatim = span.source()?.host().is_none_or(|host| host.text().starts_with('|'));
        (is_verbatim && in_file.text() == span.text()).then(|| Self {
            is_safe: false,
            span: in_file,
            text: text.into(),
        })
    }
}

/// A span as a key. It is the same in each build that reads the file.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Place(pub Span);

impl Hash for Place {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let host = self.0.source().and_then(|source| source.host()).map(Span::range);
        (self.0.range(), host, self.0.path().map(|path| path.as_os_str())).hash(state);
    }
}

impl Place {
    pub(crate) fn of(span: &Span) -> Self {
        Self(span.clone())
    }
}
