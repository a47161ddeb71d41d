//! Turns targets into builds.

use std::sync::Arc;

use cmgen_gitops::Estate;
use cmgen_kustomize::{Build, Builder, FileSystem};
use cmgen_source::{Diagnostic, Result};

use crate::target::Target;

type FindEstate = Box<dyn Fn() -> Option<Arc<Estate>> + Send + Sync>;

/// Builds targets from any number of threads. Those with equal options share their bases, so no file may change meanwhile.
pub struct Builders {
    files: Arc<dyn FileSystem>,
    /// Gives the apps of this version of the files. A target may come from another.
    estate: FindEstate,
    shared: cmgen_gitops::Builders,
}

impl Builders {
    pub(crate) fn new(files: Arc<dyn FileSystem>, estate: FindEstate) -> Self {
        Self { files, estate, shared: Default::default() }
    }

    /// Builds one of several targets.
    pub fn build(&self, target: &Target) -> Result<Build> {
        let Some(app) = target.app() else {
            return self.shared.get(target.options.clone(), &self.files).build(&target.folder);
        };
        let estate = (self.estate)();
        let here = estate.as_ref().and_then(|estate| Some(&estate.apps[estate.position_of_id(&app.id)?]));
        self.shared
            .build(here.ok_or_else(|| Diagnostic::new(format!("there is no app `{}`", app.id)))?, &target.options)
    }

    /// Builds a target, and keeps nothing for others.
    pub(crate) fn build_once(self, target: &Target) -> Result<Build> {
        if target.app().is_some() {
            return self.build(target);
        }
        Builder::with_files(target.options.clone(), self.files).build_once(&target.folder)
    }
}
