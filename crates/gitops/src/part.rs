//! One folder of this repository that an app deploys.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cmgen_kustomize::FileSystem;
use cmgen_yaml::Node;

/// A Flux Kustomization has at most one; an Argo CD Application has one for each of its `sources`.
pub struct Part {
    pub folder: PathBuf,
    /// What the controller takes from the folder, unless it builds the folder's kustomization. For Flux, these
    /// are files and folders with a kustomization.
    pub listing: Option<Vec<PathBuf>>,
    /// The folders of the components that the app adds.
    pub components: Vec<PathBuf>,
    /// Flux's `spec`, or Argo CD's source with the overrides from the folder.
    pub(crate) settings: Node,
    /// The files as the controller sees them.
    pub(crate) files: Arc<dyn FileSystem>,
}

impl Part {
    /// The files, and the folders with a kustomization, at which a build starts.
    pub fn entries(&self) -> impl Iterator<Item = &Path> {
        let own = self.listing.as_deref().unwrap_or(std::slice::from_ref(&self.folder));
        own.iter().chain(&self.components).map(PathBuf::as_path)
    }
}
