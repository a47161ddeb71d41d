//! What a partial build leaves out, and what that means for the rest.

use std::path::Path;
use std::sync::Arc;

use cmgen_source::words::{counted, listed};
use cmgen_source::{Diagnostic, Requirement, display_path};

use crate::config::KustomizationFile;

/// One thing that a partial build left out.
#[derive(Clone, Debug)]
pub struct Omission {
    pub part: Part,
    /// Points at the entry, and says why it was left out. It is the error that a plain build stops at.
    pub diagnostic: Diagnostic,
    /// This kustomization lists the part, or lists its configuration.
    pub(crate) listed_in: Arc<KustomizationFile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// This is the URL of a file under `resources`.
    Resources,
    /// This is a remote base, which may also bring vars and `configurations`.
    Base,
    Component,
    Chart,
    Generator,
    /// This is a function, or a patch or table that comes from a URL.
    Transformer,
    Validator,
    /// The objects of a ksops generator are there, but their values are still encrypted.
    Decryption,
    /// This is a patch, replacement, var or merge that needs what another omission lacks.
    Step,
}

impl Part {
    /// Whether a full build may have objects that this one lacks.
    pub fn may_add_objects(self) -> bool {
        matches!(self, Self::Resources | Self::Base | Self::Chart | Self::Generator) || self.may_change_objects()
    }

    /// Whether the part may change any object that was gathered before it.
    pub(crate) fn may_change_objects(self) -> bool {
        matches!(self, Self::Component | Self::Transformer)
    }

    /// Whether the part may declare vars, or name more fields as references.
    pub fn may_configure(self) -> bool {
        self == Self::Base || self.may_change_objects()
    }

    fn as_str(self) -> &'static str {
        match self {
            Self::Resources => "resources",
            Self::Base => "base",
            Self::Component => "component",
            Self::Chart => "chart",
            Self::Generator => "generator",
            Self::Transformer => "transformer",
            Self::Validator => "validator",
            Self::Decryption => "decryption",
            Self::Step => "step",
        }
    }
}

impl Omission {
    /// What a full build needs. A step needs nothing of its own.
    pub fn requirement(&self) -> Option<Requirement> {
        self.diagnostic.requirement()
    }

    /// The object that stands for it in the JSON of every command. Its fields are promised.
    pub fn json(&self) -> serde_json::Value {
        let at = self.diagnostic.span();
        serde_json::json!({
            "part": self.part.as_str(),
            "needs": self.requirement().map(Requirement::as_str),
            "message": self.diagnostic.message(),
            "file": at.path().map(|path| display_path(path).replace(std::path::MAIN_SEPARATOR, "/")),
            "line": at.line(),
        })
    }

    /// One line for each part that was left out, and one for all the steps that needed them.
    pub fn lines(omissions: &[Self]) -> Vec<String> {
        let (steps, parts): (Vec<_>, Vec<_>) = omissions.iter().partition(|omission| omission.part == Part::Step);
        let steps: Vec<_> = steps.iter().map(|step| step.diagnostic.span().to_string()).collect();
        let unchecked = (!steps.is_empty()).then(|| {
            format!(
                "{} could not be checked without the skipped part: {}",
                counted(steps.len(), "step"),
                listed(&steps)
            )
        });
        parts.iter().map(|omission| omission.diagnostic.message().to_owned()).chain(unchecked).collect()
    }

    /// Whether this kustomization file lists the part, itself or through its bases.
    pub(crate) fn is_below(&self, file: &Path) -> bool {
        self.listed_in.source.path() == file || self.diagnostic.chain().iter().any(|entry| entry.path() == Some(file))
    }

    pub(crate) fn is_missing_file(&self) -> bool {
        self.diagnostic.missing_path().is_some()
    }
}
