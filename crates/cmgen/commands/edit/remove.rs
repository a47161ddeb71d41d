//! `cmgen edit remove`.

use clap::{Args, Subcommand};
use cmgen_edit::{Draft, GeneratorId, Kind, Metadata, PathList};
use cmgen_source::Result;

use super::patch::Patch;
use super::{GeneratorName, split_at_commas};

#[derive(Subcommand)]
pub(super) enum Removal {
    /// Remove entries from `resources`
    #[command(after_help = "Example:\n  cmgen edit remove resource 'jobs/*.yaml'")]
    Resource(Patterns),

    /// Remove entries from `transformers`
    #[command(after_help = "Example:\n  cmgen edit remove transformer labels.yaml")]
    Transformer(Patterns),

    /// Remove entries from `configMapGenerator`; separate their names with commas
    #[command(after_help = "Example:\n  cmgen edit remove configmap shop,flags")]
    Configmap(GeneratorName),

    /// Remove entries from `secretGenerator`; separate their names with commas
    #[command(after_help = "Example:\n  cmgen edit remove secret tls --namespace staging")]
    Secret(GeneratorName),

    /// Remove the entry of `patches` that exactly matches the flags
    #[command(after_help = "Example:\n  cmgen edit remove patch --path limits.yaml --kind Deployment")]
    Patch(Patch),

    /// Remove labels from `commonLabels`
    #[command(after_help = "Example:\n  cmgen edit remove label team,tier")]
    Label(Keys),

    /// Remove annotations from `commonAnnotations`
    #[command(after_help = "Example:\n  cmgen edit remove annotation owner")]
    Annotation(Keys),

    /// Remove options from `buildMetadata`
    #[command(after_help = "Example:\n  cmgen edit remove buildmetadata originAnnotations")]
    Buildmetadata {
        /// A comma-separated list
        options: String,
    },
}

#[derive(Args)]
pub(super) struct Patterns {
    /// Entries, or patterns with `*`, `?` and `[…]`
    #[arg(value_name = "PATH", required = true)]
    patterns: Vec<String>,
}

#[derive(Args)]
pub(super) struct Keys {
    /// A comma-separated list
    keys: String,

    /// Ignore keys that do not exist
    #[arg(short, long)]
    ignore_non_existence: bool,
}

impl Removal {
    pub(super) fn apply(self, draft: &mut Draft) -> Result<()> {
        match self {
            Self::Resource(Patterns { patterns }) => draft.remove_matches(PathList::Resources, &patterns),
            Self::Transformer(Patterns { patterns }) => draft.remove_matches(PathList::Transformers, &patterns),
            Self::Configmap(names) => remove_generators(names.id(Kind::ConfigMap), draft),
            Self::Secret(names) => remove_generators(names.id(Kind::Secret), draft),
            Self::Patch(patch) => draft.remove_patch(&patch.entry()),
            Self::Label(keys) => keys.remove(Metadata::Labels, draft),
            Self::Annotation(keys) => keys.remove(Metadata::Annotations, draft),
            Self::Buildmetadata { options } => draft.remove_build_metadata(&split_at_commas(&options)),
        }
    }
}

impl Keys {
    fn remove(self, metadata: Metadata, draft: &mut Draft) -> Result<()> {
        draft.remove_metadata(metadata, &split_at_commas(&self.keys), self.ignore_non_existence)
    }
}

fn remove_generators(names: GeneratorId<'_>, draft: &mut Draft) -> Result<()> {
    draft.remove_generators(&names.name.split(',').map(|name| GeneratorId { name, ..names }).collect::<Vec<_>>())
}
