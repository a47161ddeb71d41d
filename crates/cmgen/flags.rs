//! The flags that every command that builds takes.

use clap::{Args, ValueEnum};
use cmgen_kustomize::{LoadRestrictor, Options};

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Loading")]
pub(crate) struct LoadFlags {
    /// Whether a kustomization may read files outside its folder [default: LoadRestrictionsRootOnly]
    #[arg(long, value_name = "RULE")]
    pub load_restrictor: Option<Restrictor>,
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
        Options { load_restrictor, ..Options::default() }
    }
}
