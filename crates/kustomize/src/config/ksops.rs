//! The configuration of ksops, the generator that decrypts files with SOPS.

use cmgen_resource::Resource;
use cmgen_source::Result;
use cmgen_yaml::{Node, Spanned, Text};
use serde::Deserialize;

use super::read_builtin;

/// Paths are relative to the kustomization that lists the generator, because ksops runs in its folder.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Ksops {
    /// Each of these files holds objects.
    pub files: Vec<Spanned<Text>>,
    pub secret_from: Vec<Spanned<SecretFrom>>,
}

/// One Secret, made from whole files and env files.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct SecretFrom {
    pub metadata: Option<Node>,
    #[serde(rename = "type")]
    pub secret_type: Option<Node>,
    /// Each entry is `PATH` or `KEY=PATH`, and gives a key of `stringData`.
    pub files: Vec<Spanned<Text>>,
    /// These are like `files`, but give keys of `data`.
    pub binary_files: Vec<Spanned<Text>>,
    pub envs: Vec<Spanned<Text>>,
}

impl Ksops {
    pub(crate) const KINDS: [&str; 2] = ["ksops", "ksops-exec"];

    /// Gives `None` for the configuration of any other generator.
    pub(crate) fn of(config: &Resource) -> Result<Option<Self>> {
        Self::KINDS.contains(&config.kind()).then(|| read_builtin(config)).transpose()
    }
}
