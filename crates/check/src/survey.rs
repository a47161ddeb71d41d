//! What is left of each target when its build is gone, as the second phase sees it.

use std::any::Any;
use std::path::PathBuf;

use cmgen_kustomize::Omission;
use cmgen_source::Diagnostic;
use cmgen_workspace::{Selection, Target};

use crate::finding::Finding;

pub(crate) struct Survey<'a> {
    pub selection: &'a Selection,
    /// One for each of the selection's targets, in their order.
    pub checked: Vec<Checked<'a>>,
    /// The findings about what is a part of no target.
    pub without_target: Vec<Finding>,
}

pub(crate) struct Checked<'a> {
    pub target: &'a Target,
    pub findings: Vec<Finding>,
    pub summary: Summary,
    /// The files that a Secret's generator read.
    pub secret_files: Vec<PathBuf>,
    pub skipped: Option<Skipped>,
    pub is_built: bool,
}

/// A target that could not be built in full here, though it may be sound.
pub struct Skipped {
    pub target: Target,
    /// A plain build stops at this.
    pub reason: Diagnostic,
    pub omissions: Vec<Omission>,
    /// Whether some of its objects were built and checked.
    pub is_partial: bool,
}

impl Skipped {
    /// What to tell a person, one line for each thing that was left out.
    pub fn notices(&self) -> Vec<String> {
        let what = format!("{}{}", if self.is_partial { "part of " } else { "" }, self.target.name());
        let lines = if self.omissions.is_empty() {
            vec![self.reason.message().to_owned()]
        } else {
            Omission::lines(&self.omissions)
        };
        lines.iter().map(|line| format!("skipped {what}: {line}")).collect()
    }
}

/// What the rules kept of one build. Each file of rules stores a type of its own.
#[derive(Default)]
pub(crate) struct Summary(Vec<Box<dyn Any + Send + Sync>>);

impl Summary {
    pub(crate) fn insert<T: Any + Send + Sync>(&mut self, value: T) {
        self.0.push(Box::new(value));
    }

    /// `None` if nothing was kept, as for a target that does not build.
    pub(crate) fn get<T: Any>(&self) -> Option<&T> {
        self.0.iter().find_map(|value| value.downcast_ref())
    }
}
