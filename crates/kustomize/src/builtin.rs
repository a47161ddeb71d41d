//! Configurations with `apiVersion: builtin`. They drive the same code as the plain fields.

use cmgen_generator::{Behavior, EXTENSION_FIELDS, GeneratorArgs, Kind, Request, StringMap};
use cmgen_resource::{FieldSpec, Resource, ResourceSet, Selector, StepKind, string_value};
use cmgen_source::{Diagnostic, Result, Span};
use cmgen_yaml::{Entry, Node, Reading, Spanned, Text};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::config::{Image, ObjectMeta, Patch, Replacement, Replicas, given, read_builtin};
use crate::gathered::Gathered;
use crate::helm;
use crate::layer::Layer;
use crate::origin::Origin;
use crate::transform::affix::Affix;
use crate::transform::namespace::{Namespace, Subjects};
use crate::transform::{affix, images, labels, patch, replacement, replicas, value_add};

const GENERATORS: &[&str] = &["ConfigMapGenerator", "SecretGenerator", helm::GENERATOR, "IAMPolicyGenerator"];
const TRANSFORMERS: &[&str] = &[
    "AnnotationsTransformer",
    "HashTransformer",
    "ImageTagTransformer",
    "LabelTransformer",
    "NamespaceTransformer",
    "PatchJson6902Transformer",
    "PatchStrategicMergeTransformer",
    "PatchTransformer",
    "PrefixSuffixTransformer",
    "PrefixTransformer",
    "ReplacementTransformer",
    "ReplicaCountTransformer",
    "SuffixTransformer",
    "ValueAddTransformer",
];

pub(crate) fn is_builtin(config: &Resource) -> bool {
    config.id().gvk.group.is_empty() && config.id().gvk.version == "builtin"
}

/// One field of a configuration.
fn field<T: DeserializeOwned>(config: &Resource, name: &str) -> Result<Option<T>> {
    let entry = config.root.entries().iter().rfind(|entry| entry.name().eq_ignore_ascii_case(name));
    let value = entry.map(|entry| &entry.value).filter(|value| !value.is_null());
    value.map(|value| cmgen_yaml::from_node(&value.through_json()?, Reading::Lenient)).transpose()
}

pub(crate) fn generate(
    layer: &Layer<'_>,
    config: &Resource,
    origin: Option<&Origin>,
    gathered: &mut Gathered,
) -> Result<()> {
    let kind = match config.kind() {
        "ConfigMapGenerator" => Kind::ConfigMap,
        "SecretGenerator" => Kind::Secret,
        "IAMPolicyGenerator" => {
            let at = config.span();
            return layer.absorb(service_account(config)?, &Behavior::Create, origin, (at, at), gathered);
        }
        helm::GENERATOR => return helm::generate_configured(layer, config, origin, gathered),
        _ => return Err(unknown(config, "generator", GENERATORS, TRANSFORMERS, "transformers")),
    };
    let mut config = config.clone();
    let is_extension = |entry: &Entry| EXTENSION_FIELDS.iter().any(|name| name.eq_ignore_ascii_case(entry.name()));
    if let Some(entries) = config.root.entries_mut() {
        entries.retain(|entry| !is_extension(entry));
    }
    let config = &config;
    let mut args: Spanned<GeneratorArgs> = read_builtin(config)?;
    let metadata: ObjectMeta = field(config, "metadata")?.unwrap_or_default();
    args.value.name = given(&args.name).cloned().or(metadata.name);
    args.value.namespace = given(&args.namespace).cloned().or(metadata.namespace);
    // The old spelling is understood only in a kustomization.
    args.value.env = None;
    let request = Request { kind, args: &args, global: None, sources: &layer.loader, allows_extensions: false };
    layer.generate(&request, origin, gathered)
}

/// A ServiceAccount that is bound to a Google one.
fn service_account(config: &Resource) -> Result<Resource> {
    #[derive(Default, Deserialize)]
    #[serde(default, rename_all = "camelCase")]
    struct Account {
        name: Text,
        namespace: Text,
        project_id: Text,
    }
    if field::<Text>(config, "cloud")?.is_none_or(|cloud| cloud != "gke") {
        return Err(Diagnostic::new("an IAMPolicyGenerator needs a known `cloud`")
            .help("write `cloud: gke`, which is the only supported value"));
    }
    let inner: Account = field(config, "kubernetesService")?.unwrap_or_default();
    let google: Account = field(config, "serviceAccount")?.unwrap_or_default();
    let text = |key: &str, value: &str| Entry::new(key, string_value(value, &Span::default()));
    let map = |key: &str, entries| Entry::new(key, Node::map(entries, &Span::default()));
    let email = format!("{}@{}.iam.gserviceaccount.com", google.name, google.project_id);
    let mut metadata =
        vec![map("annotations", vec![text("iam.gke.io/gcp-service-account", &email)]), text("name", &inner.name)];
    metadata.extend((!inner.namespace.is_empty()).then(|| text("namespace", &inner.namespace)));
    let fields = vec![text("apiVersion", "v1"), text("kind", "ServiceAccount"), map("metadata", metadata)];
    Resource::new(Node::map(fields, config.span()))
}

pub(crate) fn transform(layer: &Layer<'_>, config: &Resource, set: &mut ResourceSet) -> Result<()> {
    let at = config.span();
    let rows = || field::<Vec<FieldSpec>>(config, "fieldSpecs");
    let pairs = |name| field::<StringMap>(config, name).map(Option::unwrap_or_default);
    let add_affix = |affix, name, set: &mut ResourceSet| {
        let rows = rows()?.ok_or_else(|| {
            Diagnostic::new(format!("a {} needs `fieldSpecs`", config.kind()))
                .help("add `fieldSpecs: [{path: metadata/name}]`")
        })?;
        affix::apply(layer, affix, &field(config, name)?.unwrap_or_default(), &rows, set)
    };
    match config.kind() {
        "AnnotationsTransformer" => {
            labels::apply(layer, StepKind::Annotations, &pairs("annotations")?, &rows()?.unwrap_or_default(), at, set)
        }
        "LabelTransformer" => {
            labels::apply(layer, StepKind::Labels, &pairs("labels")?, &rows()?.unwrap_or_default(), at, set)
        }
        "HashTransformer" => cmgen_namer::add_hash_suffixes(set, at, false),
        "ImageTagTransformer" => {
            let image: Spanned<Image> = field(config, "imageTag")?.unwrap_or_default();
            images::apply(layer, [&image].into_iter(), &rows()?.unwrap_or_default(), set)
        }
        "NamespaceTransformer" => {
            let subjects = Subjects::from_word(field(config, "setRoleBindingSubjects")?.unwrap_or_default())?;
            let unset_only = field(config, "unsetOnly")?.unwrap_or_default();
            let metadata: ObjectMeta = field(config, "metadata")?.unwrap_or_default();
            let Some(name) = given(&metadata.namespace) else { return Ok(()) };
            Namespace { ledger: &layer.run.ledger, name, rows: &rows()?.unwrap_or_default(), unset_only, subjects }
                .apply(set)
        }
        "PatchTransformer" => patch::apply(layer, &read_builtin(config)?, set),
        "PatchJson6902Transformer" => {
            let target: Option<Spanned<Selector>> = field(config, "target")?;
            let value =
                Patch { path: field(config, "path")?, patch: field(config, "jsonOp")?, target, ..Patch::default() };
            patch::apply_json6902(layer, &Spanned { value, node: config.root.clone() }, set)
        }
        "PatchStrategicMergeTransformer" => {
            let mut entries: Vec<Spanned<Text>> = field(config, "paths")?.unwrap_or_default();
            entries.extend(given(&field(config, "patches")?).cloned());
            patch::apply_merge_list(layer, &entries, set)
        }
        "PrefixTransformer" => add_affix(Affix::Prefix, "prefix", set),
        "SuffixTransformer" => add_affix(Affix::Suffix, "suffix", set),
        "PrefixSuffixTransformer" => {
            add_affix(Affix::Prefix, "prefix", set).and_then(|()| add_affix(Affix::Suffix, "suffix", set))
        }
        "ReplacementTransformer" => {
            let entries: Vec<Spanned<Replacement>> = field(config, "replacements")?.unwrap_or_default();
            replacement::apply(layer, &entries, set)
        }
        "ReplicaCountTransformer" => {
            let entry: Spanned<Replicas> = field(config, "replica")?.unwrap_or_default();
            replicas::apply(layer, &entry, &rows()?.unwrap_or_default(), set)
        }
        "ValueAddTransformer" => value_add::apply(layer, &read_builtin(config)?, set),
        _ => Err(unknown(config, "transformer", TRANSFORMERS, GENERATORS, "generators")),
    }
}

fn unknown(config: &Resource, role: &str, known: &[&str], others: &[&str], other_field: &str) -> Diagnostic {
    let kind = config.kind();
    let error = Diagnostic::new(format!("there is no built-in {role} `{kind}`"));
    let error = error.at(config.root.get("kind").unwrap_or(&config.root).span());
    if others.contains(&kind) {
        return error.help(format!("list it under `{other_field}`"));
    }
    error.help(format!("the available kinds are {}", known.join(", "))).suggest(kind, known.iter().copied())
}
