//! The flags that several commands take.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use cmgen_kustomize::{HelmOptions, LoadRestrictor, Options, PluginOptions};

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Format {
    /// For a person
    Text,
    /// One JSON object
    Json,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Loading")]
pub(crate) struct LoadFlags {
    /// Whether a kustomization may read files outside its folder [default: LoadRestrictionsRootOnly]
    #[arg(long, value_name = "RULE")]
    pub load_restrictor: Option<Restrictor>,

    /// Fetch nothing: use only cached remote bases, and charts that are already pulled
    #[arg(long)]
    pub offline: bool,

    /// Render `helmCharts` with helm
    // An `Option`, so that `--enable-helm=false` can be told from no flag.
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true)]
    pub enable_helm: Option<bool>,

    /// The helm to run [default: helm]
    #[arg(long, value_name = "PROGRAM")]
    pub helm_command: Option<PathBuf>,

    /// The Kubernetes version for charts that name none
    #[arg(long, value_name = "VERSION")]
    pub helm_kube_version: Option<String>,

    /// An API version for charts that name none; may repeat
    #[arg(long, value_name = "API")]
    pub helm_api_versions: Vec<String>,

    /// Pass `--debug` to helm
    #[arg(long)]
    pub helm_debug: bool,

    /// Run exec plugins and helm
    #[arg(long)]
    pub enable_alpha_plugins: bool,

    /// With `--enable-alpha-plugins`, run the programs that exec functions name
    #[arg(long)]
    pub enable_exec: bool,

    /// An environment variable for exec functions; may repeat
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
    pub(crate) fn options(&self) -> Options {
        let load_restrictor = match self.load_restrictor {
            Some(Restrictor::None) => LoadRestrictor::None,
            Some(Restrictor::RootOnly) | None => LoadRestrictor::RootOnly,
        };
        let helm = HelmOptions {
            enabled: self.enable_helm == Some(true),
            command: self.helm_command.clone(),
            kube_version: self.helm_kube_version.clone().unwrap_or_default(),
            api_versions: self.helm_api_versions.clone(),
            debug: self.helm_debug,
        };
        let plugins =
            PluginOptions { enabled: self.enable_alpha_plugins, exec: self.enable_exec, variables: self.env.clone() };
        Options { load_restrictor, offline: self.offline, helm, plugins, ..Options::default() }
    }
}
