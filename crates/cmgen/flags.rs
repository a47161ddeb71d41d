//! The flags that several commands take.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use cmgen_kustomize::{HelmOptions, LoadRestrictor, Options, PluginOptions};
use cmgen_workspace::BuildFlags;

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Format {
    /// Human-readable text
    Text,
    /// One JSON object
    Json,
}

#[derive(Args)]
#[command(next_help_heading = "Loading")]
pub(crate) struct LoadFlags {
    /// Whether a kustomization may read files outside its directory [default: LoadRestrictionsRootOnly]
    #[arg(long, value_name = "RULE")]
    pub load_restrictor: Option<Restrictor>,

    /// Do not download anything: use only cached remote bases, and charts that are already pulled
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true)]
    pub offline: Option<bool>,

    /// Render `helmCharts` with helm
    // An `Option`, so that `--enable-helm=false` can be told from no flag.
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true)]
    pub enable_helm: Option<bool>,

    /// The helm program to run [default: helm]
    #[arg(long, value_name = "PROGRAM")]
    pub helm_command: Option<PathBuf>,

    /// The Kubernetes version for charts that do not specify one
    #[arg(long, value_name = "VERSION")]
    pub helm_kube_version: Option<String>,

    /// An API version for charts that do not specify any; can be repeated
    #[arg(long, value_name = "API")]
    pub helm_api_versions: Vec<String>,

    /// Pass `--debug` to helm
    #[arg(long)]
    pub helm_debug: bool,

    /// Run exec plugins and helm
    #[arg(long)]
    pub enable_alpha_plugins: bool,

    /// With `--enable-alpha-plugins`, also run exec functions
    #[arg(long)]
    pub enable_exec: bool,

    /// An environment variable for exec functions; can be repeated
    #[arg(short, long, value_name = "NAME=VALUE")]
    pub env: Vec<String>,

    // These affect only container functions. Scripts pass them to builds that have none.
    #[arg(long, hide = true)]
    pub mount: Vec<String>,
    #[arg(long, hide = true)]
    pub network: bool,
    #[arg(long, hide = true)]
    pub network_name: Option<String>,
    #[arg(long, hide = true)]
    pub as_current_user: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Restrictor {
    #[value(name = "LoadRestrictionsRootOnly", alias = "")]
    RootOnly,
    #[value(name = "LoadRestrictionsNone")]
    None,
}

impl LoadFlags {
    pub(crate) fn build_flags(&self) -> BuildFlags {
        let load_restrictor = self.load_restrictor.map(|restrictor| match restrictor {
            Restrictor::RootOnly => LoadRestrictor::RootOnly,
            Restrictor::None => LoadRestrictor::None,
        });
        let helm = HelmOptions {
            command: self.helm_command.clone(),
            kube_version: self.helm_kube_version.clone().unwrap_or_default(),
            api_versions: self.helm_api_versions.clone(),
            debug: self.helm_debug,
            ..HelmOptions::default()
        };
        let plugins =
            PluginOptions { enabled: self.enable_alpha_plugins, exec: self.enable_exec, variables: self.env.clone() };
        let options = Options { helm, plugins, ..Options::default() };
        BuildFlags { options, load_restrictor, enable_helm: self.enable_helm, offline: self.offline }
    }
}
