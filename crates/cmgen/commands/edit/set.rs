//! `cmgen edit set`.

use clap::{Args, Subcommand};
use cmgen_edit::{Draft, Kind, Metadata};
use cmgen_source::Result;

use super::{GeneratorName, split_at_commas};

#[derive(Subcommand)]
pub(super) enum Setting {
    /// Set entries of `images`
    #[command(after_help = "Example:\n  cmgen edit set image shop=registry.example.com/shop:1.4.2 'redis=*:8.2'")]
    Image {
        /// NAME[=NEW_NAME][:TAG][@DIGEST]. A part that you omit is removed; write `*` to keep its current value
        #[arg(value_name = "IMAGE", required = true)]
        images: Vec<String>,
    },

    /// Set entries of `replicas`
    #[command(after_help = "Example:\n  cmgen edit set replicas shop=3")]
    Replicas {
        #[arg(value_name = "NAME=COUNT", required = true)]
        counts: Vec<String>,
    },

    /// Set `namePrefix`
    #[command(after_help = "Example:\n  cmgen edit set nameprefix staging-")]
    Nameprefix { prefix: String },

    /// Set `nameSuffix`
    #[command(after_help = "Example:\n  cmgen edit set namesuffix -- -v2")]
    Namesuffix { suffix: String },

    /// Set `namespace`
    #[command(after_help = "Example:\n  cmgen edit set namespace staging")]
    Namespace { namespace: String },

    /// Set labels in `commonLabels`
    #[command(after_help = "Example:\n  cmgen edit set label team:checkout")]
    Label(Pairs),

    /// Set annotations in `commonAnnotations`
    #[command(after_help = "Example:\n  cmgen edit set annotation example.com/owner:checkout")]
    Annotation(Pairs),

    /// Change the literals or the namespace of an entry of `configMapGenerator`
    #[command(after_help = "Example:\n  cmgen edit set configmap shop --from-literal LOG_LEVEL=info")]
    Configmap(Generator),

    /// Change the literals or the namespace of an entry of `secretGenerator`
    #[command(after_help = "Example:\n  cmgen edit set secret tls --new-namespace staging")]
    Secret(Generator),

    /// Replace the options of `buildMetadata`
    #[command(after_help = "Example:\n  cmgen edit set buildmetadata originAnnotations")]
    Buildmetadata {
        /// A comma-separated list
        options: String,
    },
}

#[derive(Args)]
pub(super) struct Pairs {
    /// KEY:VALUE pairs; each is split at its first colon
    #[arg(value_name = "KEY:VALUE", required = true)]
    pairs: Vec<String>,
}

#[derive(Args)]
pub(super) struct Generator {
    #[command(flatten)]
    name: GeneratorName,

    /// Set a new value for a key that is already in `literals`
    #[arg(long, value_name = "KEY=VALUE")]
    from_literal: Vec<String>,

    /// Move the entry to this namespace
    #[arg(long, value_name = "NAMESPACE")]
    new_namespace: Option<String>,
}

impl Setting {
    pub(super) fn apply(self, draft: &mut Draft) -> Result<()> {
        match self {
            Self::Image { images } => draft.set_images(&images)?,
            Self::Replicas { counts } => draft.set_replicas(&counts)?,
            Self::Nameprefix { prefix } => draft.set_text("namePrefix", &prefix),
            Self::Namesuffix { suffix } => draft.set_text("nameSuffix", &suffix),
            Self::Namespace { namespace } => draft.set_text("namespace", &namespace),
            Self::Label(Pairs { pairs }) => draft.set_metadata(Metadata::Labels, &pairs)?,
            Self::Annotation(Pairs { pairs }) => draft.set_metadata(Metadata::Annotations, &pairs)?,
            Self::Configmap(generator) => generator.apply(Kind::ConfigMap, draft)?,
            Self::Secret(generator) => generator.apply(Kind::Secret, draft)?,
            Self::Buildmetadata { options } => draft.set_build_metadata(&split_at_commas(&options))?,
        }
        Ok(())
    }
}

impl Generator {
    fn apply(self, kind: Kind, draft: &mut Draft) -> Result<()> {
        draft.set_in_generator(self.name.id(kind), &self.from_literal, &self.new_namespace.unwrap_or_default())
    }
}
