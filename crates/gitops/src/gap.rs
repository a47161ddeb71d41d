//! What could not be followed.

use std::path::PathBuf;

use cmgen_source::{Diagnostic, Span};

/// An app, a source or an ApplicationSet that cmgen leaves out, and why.
#[derive(Clone, Debug)]
pub struct Gap {
    pub kind: GapKind,
    pub reason: Diagnostic,
    /// The files and directories in which the cause of a fault lies. If there are none, it may lie in any file.
    pub(crate) inputs: Vec<PathBuf>,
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
    pub(crate) fn new(kind: GapKind, reason: Diagnostic) -> Self {
        Self { kind, reason, inputs: Vec::new() }
    }

    pub(crate) fn elsewhere(reason: impl Into<String>, at: &Span) -> Self {
        Self::new(GapKind::Elsewhere, Diagnostic::new(reason).at(at))
    }

    pub(crate) fn unsupported(reason: impl Into<String>, at: &Span) -> Self {
        Self::new(GapKind::Unsupported, Diagnostic::new(reason).at(at))
    }

    pub(crate) fn fault(reason: impl Into<String>, at: &Span) -> Self {
        Diagnostic::new(reason).at(at).into()
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { reason: self.reason.help(help), ..self }
    }

    /// Whether a change to these paths may be its cause.
    pub fn may_come_from(&self, changed: &[PathBuf]) -> bool {
        let is_input = |path: &PathBuf| {
            self.reason.span().path() == Some(path.as_path()) || self.inputs.iter().any(|input| path.starts_with(input))
        };
        (self.kind == GapKind::Fault && self.inputs.is_empty()) || changed.iter().any(is_input)
    }
}

impl From<Diagnostic> for Gap {
    fn from(reason: Diagnostic) -> Self {
        Self::new(GapKind::Fault, reason)
    }
}
