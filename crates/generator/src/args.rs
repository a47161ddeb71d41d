//! An entry of `configMapGenerator` or `secretGenerator`, as written.

use std::collections::BTreeMap;

use cmgen_yaml::{Spanned, Text};
use serde::Deserialize;

pub type StringMap = BTreeMap<Text, Spanned<Text>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    ConfigMap,
    Secret,
}

impl Kind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::ConfigMap => "ConfigMap",
            Self::Secret => "Secret",
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct GeneratorArgs {
    pub name: Option<Spanned<Text>>,
    pub namespace: Option<Spanned<Text>>,
    /// `create`, `merge` or `replace`.
    pub behavior: Option<Spanned<Text>>,
    /// `KEY=VALUE` entries.
    pub literals: Vec<Spanned<Text>>,
    /// `PATH` or `KEY=PATH` entries. Each file is one value.
    pub files: Vec<Spanned<Text>>,
    /// Files of `KEY=VALUE` lines.
    pub envs: Vec<Spanned<Text>>,
    /// The old form of `envs`, with one file.
    pub env: Option<Spanned<Text>>,
    pub options: Option<Spanned<GeneratorOptions>>,
    /// A Secret's type; `Opaque` if left out.
    #[serde(rename = "type")]
    pub secret_type: Option<Spanned<Text>>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct GeneratorOptions {
    pub labels: StringMap,
    pub annotations: StringMap,
    pub disable_name_suffix_hash: bool,
    pub immutable: bool,
}

/// What to do when the object exists already.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Behavior {
    Create,
    Merge,
    Replace,
    /// Any other word. It counts as `create`.
    Unknown(Text),
}

impl Behavior {
    pub fn from_word(word: &str) -> Self {
        match word {
            "" | "create" => Self::Create,
            "merge" => Self::Merge,
            "replace" => Self::Replace,
            other => Self::Unknown(other.into()),
        }
    }
}

impl GeneratorArgs {
    pub fn name(&self) -> &str {
        self.name.as_ref().map_or("", |name| name)
    }

    pub fn behavior(&self) -> Behavior {
        Behavior::from_word(self.behavior.as_ref().map_or("", |word| word))
    }

    /// The entries of `envs`, then `env`.
    pub fn env_files(&self) -> impl Iterator<Item = &Spanned<Text>> {
        self.envs.iter().chain(self.env.iter().filter(|path| !path.is_empty()))
    }
}
