//! The overlays as they were before the changes that `--staged` or `--since` reports.

use std::cell::OnceCell;
use std::sync::Arc;

use cmgen_kustomize::Builder;
use cmgen_workspace::revision::Revision;

use crate::selection::{Overlay, Selection};

pub(super) struct Earlier<'a> {
    selection: &'a Selection,
    /// Most runs never need it.
    revision: OnceCell<Option<Arc<Revision>>>,
}

impl<'a> Earlier<'a> {
    pub(super) fn new(selection: &'a Selection) -> Self {
        Self { selection, revision: OnceCell::new() }
    }

    /// One that lacked only the network, helm or a plugin counts as built.
    pub(super) fn builds(&self, overlay: &Overlay) -> bool {
        self.revision.get_or_init(|| self.open()).as_ref().is_some_and(|revision| {
            let build = Builder::with_files(overlay.options.clone(), revision.clone()).build_once(&overlay.folder);
            build.err().is_none_or(|error| error.requirement().is_some())
        })
    }

    /// `None` if git was not asked, and before the first commit.
    fn open(&self) -> Option<Arc<Revision>> {
        let repository = self.selection.repository.as_ref()?;
        let commit = self.selection.base_commit.clone().or_else(|| repository.merge_base("HEAD").ok())?;
        Revision::open(repository, &commit).ok().map(Arc::new)
    }
}
