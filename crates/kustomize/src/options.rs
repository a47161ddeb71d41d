//! What the flags of `build` decide.

use std::path::PathBuf;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Options {
    pub load_restrictor: LoadRestrictor,
    /// This is `None` if `--reorder` was not given.
    pub reorder: Option<Reorder>,
    pub managed_by_label: bool,
    /// Whether to record what each step did, for `check` and `explain`.
    pub trace: bool,
    /// Whether to use only the remote bases and charts that were fetched before.
    pub offline: bool,
    /// Whether to leave out what cannot be had, such as a chart without helm, and build the rest. Such a build also
    /// goes on after a missing file, so that its error names them all.
    pub partial: bool,
    /// Whether to leave the values of a generator's `sops` files encrypted, so that no key is needed.
    pub keeps_encrypted: bool,
    /// The style in which the build will be printed, if it will. Writing finds the same errors as validating, so such a
    /// build writes its text at once and keeps it.
    pub output: Option<OutputStyle>,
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
    /// The program to run in place of the `helm` on `PATH`.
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
    /// The `NAME=value` pairs that every function gets in its environment.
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum OutputStyle {
    /// kustomize's bytes.
    #[default]
    Kustomize,
    /// Comments, key order and quotes as their authors wrote them.
    Preserve,
}
