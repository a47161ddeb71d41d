//! What the flags of `build` decide.

use std::path::PathBuf;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Options {
    pub load_restrictor: LoadRestrictor,
    /// `None` if the flag was not given.
    pub reorder: Option<Reorder>,
    pub managed_by_label: bool,
    /// Whether to record what each step did, for `check` and `explain`.
    pub trace: bool,
    /// Whether to use only the remote bases and charts that were fetched before.
    pub offline: bool,
    pub helm: HelmOptions,
    pub plugins: PluginOptions,
}

impl Options {
    pub(crate) fn may_run_programs(&self) -> bool {
        self.helm.enabled || self.plugins.enabled
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct HelmOptions {
    pub enabled: bool,
    /// `None` for the `helm` on `PATH`.
    pub command: Option<PathBuf>,
    pub kube_version: String,
    pub api_versions: Vec<String>,
    pub debug: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct PluginOptions {
    /// Allows exec plugins and, as in kustomize, helm.
    pub enabled: bool,
    /// Together with `enabled`, allows exec functions.
    pub exec: bool,
    /// `NAME=value` for each function.
    pub variables: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum LoadRestrictor {
    /// A file must be in or below its kustomization's folder.
    #[default]
    RootOnly,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reorder {
    Legacy,
    None,
}
