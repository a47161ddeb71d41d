//! Turns targets into builds.

use std::sync::{Arc, Mutex, PoisonError};

use cmgen_kustomize::{Build, Builder, Options};
use cmgen_source::Result;
use foldhash::HashMap;

use crate::target::Target;
use crate::tree::Tree;

/// Builds targets from any number of threads. Those with equal options share their bases, so no file may change meanwhile.
pub struct Builders {
    tree: Arc<dyn Tree>,
    by_options: Mutex<HashMap<Options, Arc<Builder>>>,
}

impl Builders {
    pub(crate) fn new(tree: &Arc<dyn Tree>) -> Self {
        Self { tree: Arc::clone(tree), by_options: Mutex::default() }
    }

    /// Builds one of several targets.
    pub fn build(&self, target: &Target) -> Result<Build> {
        self.shared(&target.options).build(&target.folder)
    }

    /// Builds a target, and keeps nothing for others.
    pub(crate) fn build_once(self, target: &Target) -> Result<Build> {
        Builder::with_files(target.options.clone(), self.tree).build_once(&target.folder)
    }

    fn shared(&self, options: &Options) -> Arc<Builder> {
        let mut by_options = self.by_options.lock().unwrap_or_else(PoisonError::into_inner);
        let new = || Arc::new(Builder::with_files(options.clone(), self.tree.clone()));
        Arc::clone(by_options.entry(options.clone()).or_insert_with(new))
    }
}
