//! What the commands tell their user while they work.

use cmgen_source::Diagnostic;

use crate::object::ObjectId;

#[derive(Debug)]
pub enum Event {
    Synced(ObjectId, SyncOutcome),
    /// The Namespace of this name was created or, in a dry run, would have been.
    NamespaceCreated(String),
    Notice(String),
    Warning(Diagnostic),
    Error(Diagnostic),
}

impl Event {
    /// Gives the same text for two events that would tell the user the same.
    pub(crate) fn words(&self) -> String {
        match self {
            Self::Synced(id, _) => id.to_string(),
            Self::NamespaceCreated(text) | Self::Notice(text) => text.clone(),
            Self::Warning(diagnostic) | Self::Error(diagnostic) => diagnostic.message().to_owned(),
        }
    }
}

/// What happened to one object or, in a dry run, would have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SyncOutcome {
    Created,
    Updated(Vec<SyncChange>),
    Unchanged,
    /// It exists, and its data is someone else's.
    Skipped,
    Failed,
}

/// One thing that a write changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SyncChange {
    Added { key: String },
    Changed { key: String, was: OldValue },
    Removed { key: String, was: OldValue },
    Label(String),
    Annotation(String),
    MadeImmutable,
}

/// A value that is about to be lost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OldValue {
    Text(String),
    Base64(String),
    Secret,
}
