//! What could not be followed.

use cmgen_source::{Diagnostic, Span};

/// An app, a source or an ApplicationSet that cmgen leaves out, and why.
#[derive(Clone, Debug)]
pub struct Gap {
    pub kind: GapKind,
    pub reason: Diagnostic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GapKind {
    /// It comes from another repository, or another revision of this one.
    Elsewhere,
    /// It needs Helm, a plugin, a cluster or a value from outside. It may use any folder of this repository.
    Unsupported,
    /// An app or an overlay that may hold apps does not build. It has an error of its own.
    BrokenParent,
    /// The controller fails on it too, or it is past a limit.
    Fault,
}

impl Gap {
    pub(crate) fn elsewhere(reason: impl Into<String>, at: &Span) -> Self {
        Self { kind: GapKind::Elsewhere, reason: Diagnostic::new(reason).at(at) }
    }

    pub(crate) fn unsupported(reason: impl Into<String>, at: &Span) -> Self {
        Self { kind: GapKind::Unsupported, reason: Diagnostic::new(reason).at(at) }
    }

    pub(crate) fn fault(reason: impl Into<String>, at: &Span) -> Self {
        Diagnostic::new(reason).at(at).into()
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { reason: self.reason.help(help), ..self }
    }
}

impl From<Diagnostic> for Gap {
    fn from(reason: Diagnostic) -> Self {
        Self { kind: GapKind::Fault, reason }
    }
}
