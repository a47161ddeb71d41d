//! `cmgen edit add`.

use clap::{Args, Subcommand};
use cmgen_edit::{Additions, Draft, Kind, Metadata, Overwrite, PathList};
use cmgen_source::Result;

use super::patch::Patch;
use super::{GeneratorName, split_at_commas};

#[derive(Subcommand)]
pub(super) enum Addition {
    /// Add files, directories or git URLs to `resources`
    #[command(after_help = "Example:\n  cmgen edit add resource service.yaml 'jobs/*.yaml'")]
    Resource {
        #[command(flatten)]
        paths: Paths,

        /// Add the paths without checking that they exist
        #[arg(long)]
        no_verify: bool,
    },

    /// Add directories to `resources`
    #[command(after_help = "Example:\n  cmgen edit add base ../shop,../cache")]
    Base {
        /// The directories, separated by commas
        paths: String,
    },

    /// Add directories or git URLs to `components`
    #[command(after_help = "Example:\n  cmgen edit add component ../../components/metrics")]
    Component(Paths),

    /// Add files to `generators`
    #[command(after_help = "Example:\n  cmgen edit add generator settings.yaml")]
    Generator(Paths),

    /// Add files to `transformers`
    #[command(after_help = "Example:\n  cmgen edit add transformer labels.yaml")]
    Transformer(Paths),

    /// Add an entry to `configMapGenerator`, or add sources to an existing entry
    #[command(after_help = "Example:\n  cmgen edit add configmap shop --behavior merge --from-literal LOG_LEVEL=debug")]
    Configmap {
        #[command(flatten)]
        generator: Generator,

        /// What to do if a base also defines this ConfigMap
        #[arg(long, value_parser = ["create", "merge", "replace"])]
        behavior: Option<String>,
    },

    /// Add an entry to `secretGenerator`, or add sources to an existing entry
    #[command(
        after_help = "Example:\n  cmgen edit add secret tls --type kubernetes.io/tls --from-file tls.crt,tls.key"
    )]
    Secret {
        #[command(flatten)]
        generator: Generator,

        /// The type of a new Secret
        #[arg(long = "type", value_name = "TYPE", default_value = "Opaque")]
        secret_type: String,
    },

    /// Add an entry to `patches`
    #[command(after_help = "Example:\n  cmgen edit add patch --path limits.yaml --kind Deployment")]
    Patch(Patch),

    /// Add labels to `commonLabels` or `labels`
    #[command(after_help = "Example:\n  cmgen edit add label --without-selector team:checkout")]
    Label {
        #[command(flatten)]
        pairs: Pairs,

        /// Add the labels to `labels`, which does not change selectors
        #[arg(long)]
        without_selector: bool,

        /// With `--without-selector`, also add the labels to Pod templates
        #[arg(long, requires = "without_selector")]
        include_templates: bool,
    },

    /// Add annotations to `commonAnnotations`
    #[command(after_help = "Example:\n  cmgen edit add annotation owner:checkout")]
    Annotation(Pairs),

    /// Add options to `buildMetadata`
    #[command(after_help = "Example:\n  cmgen edit add buildmetadata originAnnotations,managedByLabel")]
    Buildmetadata {
        /// The directories, separated by commas
        options: String,
    },
}

#[derive(Args)]
pub(super) struct Paths {
    /// Paths, or patterns with `*`, `?` and `[…]`
    #[arg(value_name = "PATH", required = true)]
    patterns: Vec<String>,
}

#[derive(Args)]
pub(super) struct Pairs {
    /// KEY:VALUE pairs; each is split at its first colon
    #[arg(value_name = "KEY:VALUE", required = true)]
    pairs: Vec<String>,

    /// Overwrite a key that is already set
    #[arg(short, long)]
    force: bool,
}

#[derive(Args)]
pub(super) struct Generator {
    #[command(flatten)]
    name: GeneratorName,

    /// Add to `literals`
    #[arg(long, value_name = "KEY=VALUE")]
    from_literal: Vec<String>,

    /// Add to `files`: paths or patterns, separated by commas
    #[arg(long, value_name = "[KEY=]PATH", value_delimiter = ',')]
    from_file: Vec<String>,

    /// Add to `envs`
    #[arg(long, value_name = "PATH")]
    from_env_file: Option<String>,

    /// Disable the name suffix hash; as in kustomize, this removes the entry's other options
    #[arg(long = "disableNameSuffixHash")]
    disable_name_suffix_hash: bool,
}

impl Addition {
    pub(super) fn apply(self, draft: &mut Draft) -> Result<()> {
        match self {
            Self::Resource { paths, no_verify: true } => {
                draft.add_paths(PathList::Resources, &paths.patterns);
                Ok(())
            }
            Self::Resource { paths, .. } => draft.add_matches(PathList::Resources, &paths.patterns),
            Self::Base { paths } => draft.add_bases(&split_at_commas(&paths)),
            Self::Component(paths) => draft.add_matches(PathList::Components, &paths.patterns),
            Self::Generator(paths) => draft.add_matches(PathList::Generators, &paths.patterns),
            Self::Transformer(paths) => draft.add_matches(PathList::Transformers, &paths.patterns),
            Self::Configmap { generator, behavior } => {
                let additions = Additions { behavior: &behavior.unwrap_or_default(), ..generator.additions() };
                draft.add_to_generator(generator.name.id(Kind::ConfigMap), &additions)
            }
            Self::Secret { generator, secret_type } => {
                let additions = Additions { secret_type: &secret_type, ..generator.additions() };
                draft.add_to_generator(generator.name.id(Kind::Secret), &additions)
            }
            Self::Patch(patch) => draft.add_patch(&patch.entry()),
            Self::Label { pairs, without_selector: true, include_templates } => {
                draft.add_labels_without_selector(&pairs.pairs, include_templates, pairs.overwrite())
            }
            Self::Label { pairs, .. } => draft.add_metadata(Metadata::Labels, &pairs.pairs, pairs.overwrite()),
            Self::Annotation(pairs) => draft.add_metadata(Metadata::Annotations, &pairs.pairs, pairs.overwrite()),
            Self::Buildmetadata { options } => draft.add_build_metadata(&split_at_commas(&options)),
        }
    }
}

impl Pairs {
    fn overwrite(&self) -> Overwrite {
        if self.force { Overwrite::Yes } else { Overwrite::No }
    }
}

impl Generator {
    fn additions(&self) -> Additions<'_> {
        Additions {
            literals: &self.from_literal,
            files: &self.from_file,
            env_file: self.from_env_file.as_deref().unwrap_or_default(),
            disable_name_suffix_hash: self.disable_name_suffix_hash,
            ..Additions::default()
        }
    }
}
