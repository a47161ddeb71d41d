//! What a partial build leaves out, and what that means for the rest.

use cmgen_source::{Diagnostic, Requirement};

/// One thing that a partial build left out.
#[derive(Clone, Debug)]
pub struct Omission {
    pub part: Part,
    /// Points at the entry, and says why it was left out. It is the error that a plain build stops at.
    pub diagnostic: Diagnostic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// This is a URL under `resources`.
    Resources,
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
        matches!(self, Self::Resources | Self::Chart | Self::Generator) || self.may_change_objects()
    }

    /// Whether the part may change any object that was gathered before it.
    pub(crate) fn may_change_objects(self) -> bool {
        matches!(self, Self::Component | Self::Transformer)
    }

    /// The word for it in JSON.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Resources => "resources",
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

    pub(crate) fn is_missing_file(&self) -> bool {
        self.diagnostic.missing_path().is_some()
    }
}
