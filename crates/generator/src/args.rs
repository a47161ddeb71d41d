//! An entry of `configMapGenerator` or `secretGenerator`, as written.

use std::collections::BTreeMap;

use cmgen_yaml::{Node, Spanned, Text};
use schemars::JsonSchema;
use serde::Deserialize;

pub type StringMap = BTreeMap<Text, Spanned<Text>>;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct GeneratorArgs {
    pub name: Option<Spanned<Text>>,
    pub namespace: Option<Spanned<Text>>,
    /// `create`, `merge` or `replace`.
    #[schemars(extend("enum" = ["create", "merge", "replace"]))]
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

    /// cmgen only: inherited keys to drop. Needs `behavior: merge`.
    pub remove: Vec<Spanned<Text>>,
    /// cmgen only: keys whose value is merged into the inherited one. Needs `behavior: merge`.
    pub merge_values: Vec<Spanned<MergeValue>>,
    /// cmgen only: files in dotenv syntax. A later one wins.
    pub dotenvs: Vec<Spanned<Text>>,
    /// cmgen only: Jinja templates, as `PATH` or `KEY=PATH`.
    pub templates: Vec<Spanned<Text>>,
    /// cmgen only: the values that templates see, merged into the inherited ones.
    pub template_values: Option<Node>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct MergeValue {
    pub key: Text,
    pub format: Option<Format>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Json,
    Yaml,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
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
    /// Any other word counts as `create`.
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
