//! What happens once, at the top: hashes, references, vars, order, and the last of the metadata.

use std::sync::Arc;

use cmgen_parallel::LARGE_BYTES;
use cmgen_resource::{Create, FieldSpec, Gvk, INTERNAL_PREFIX, Resource, ResourceSet, StepKind, set_field};
use cmgen_source::{Result, Span};
use cmgen_yaml::Node;

use crate::gathered::{Gathered, without_secrets};
use crate::layer::Layer;
use crate::origin::{BuildMetadata, ORIGIN, TRANSFORMATIONS};
use crate::run::Concurrency;
use crate::tables::Table;
use crate::transform::vars;
use crate::{Build, KUSTOMIZE_VERSION, order};

const LOCAL_CONFIG: &str = "config.kubernetes.io/local-config";
const MANAGED_BY: &str = "app.kubernetes.io/managed-by";

/// The annotations under `internal.config.kubernetes.io/` that kustomize removes from its output.
const INTERNAL_ANNOTATIONS: &[&str] = &[
    "previousKinds",
    "previousNames",
    "previousNamespaces",
    "prefixes",
    "suffixes",
    "allowNameChange",
    "allowKindChange",
    "refBy",
    "generatorBehavior",
    "needsHashSuffix",
    "helm-generated",
    "path",
    "index",
    "seqindent",
    "id",
    "annotations-migration-resource-id",
];
const LEGACY_ANNOTATIONS: &[&str] = &["config.kubernetes.io/path", "config.kubernetes.io/index", "config.k8s.io/id"];

pub(crate) fn finish(top: &Layer<'_>, gathered: Gathered) -> Result<Build> {
    let Gathered { resources: mut set, tables, vars, mut warnings, generations } = gathered;
    let at = top.file.root.span();
    let options = &top.run.builder.options;
    let build_metadata = top.run.build_metadata.get().copied().unwrap_or_default();

    let bytes_read = top.run.ledger.borrow().bytes_read();
    let is_large = top.run.concurrency == Concurrency::Single && bytes_read >= LARGE_BYTES;

    let local_config = cmgen_namer::add_hash_suffixes(&mut set, at, is_large)
        .and_then(|()| cmgen_namer::update_references(&mut set, tables.reference_rules(), at))
        .and_then(|()| vars::expand(&vars, top, || tables.rows(Table::VarReference), &mut set, &mut warnings))
        .and_then(|()| cmgen_namer::add_checksums(&mut set, top.may_lack_objects(), &mut warnings))
        .and_then(|()| take_local_config(&mut set))
        .map_err(|error| without_secrets(error, &set))?;

    set.begin(StepKind::Metadata, at);
    let label = options.managed_by_label || build_metadata.managed_by;
    set.edit_all(|resource| {
        if label {
            add_managed_by_label(resource)?;
        }
        tidy_annotations(resource, build_metadata);
        Ok(())
    })?;

    let (mut resources, steps) = set.into_parts();
    order::sort(&mut resources, top.fields().sort_options.as_ref(), options.reorder, &mut warnings)?;
    let mut seen = foldhash::HashSet::default();
    warnings.retain(|warning| seen.insert((warning.message().to_owned(), warning.span().to_string())));
    let files_read = std::mem::take(&mut top.run.ledger.borrow_mut().usage.files);
    let mut kustomizations = std::mem::take(&mut top.run.ledger.borrow_mut().usage.included);
    let mut seen = foldhash::HashSet::default();
    kustomizations.retain(|file| seen.insert(file.folder.clone()));
    Build {
        resources,
        local_config,
        warnings,
        omissions: Vec::new(),
        files_read,
        steps,
        generations,
        kustomizations,
        tables,
        bytes_read,
        is_large,
        written: None,
    }
    .validated(options.output)
}

fn take_local_config(set: &mut ResourceSet) -> Result<Vec<Resource>> {
    let mut taken = Vec::new();
    for slot in set.slots() {
        if set
            .get(slot)
            .and_then(|resource| resource.annotation(LOCAL_CONFIG))
            .is_some_and(|value| value.text() != "false")
        {
            taken.extend(set.remove(slot).map(Arc::unwrap_or_clone));
        }
    }
    set.iter().try_for_each(|(slot, resource)| resource.validate().and_then(|()| set.require_unique(slot)))?;
    Ok(taken)
}

fn add_managed_by_label(resource: &mut Resource) -> Result<()> {
    FieldSpec::new(Gvk::default(), "metadata/labels", true).update(&mut resource.root, Create::Map, |labels| {
        let mut labels = labels.clone();
        set_field(&mut labels, MANAGED_BY, Node::string(format!("kustomize-{KUSTOMIZE_VERSION}"), &Span::default()));
        Ok(Some(labels))
    })
}

fn tidy_annotations(resource: &mut Resource, build_metadata: BuildMetadata) {
    // Only a `List` without `items` gets this far without metadata.
    if resource.root.get("metadata").is_none() {
        resource.root.insert("metadata", Node::map(Vec::new(), &Span::default()));
    }
    let is_bookkeeping = |name: &str| match name.strip_prefix(INTERNAL_PREFIX) {
        Some(name) => INTERNAL_ANNOTATIONS.contains(&name),
        None if name == ORIGIN => !build_metadata.origins,
        None if name == TRANSFORMATIONS => !build_metadata.transformers,
        None => LEGACY_ANNOTATIONS.contains(&name),
    };
    if resource.annotations().is_some_and(|map| map.entries().iter().any(|entry| is_bookkeeping(entry.name())))
        && let Some(entries) = resource.annotations_mut().and_then(Node::entries_mut)
    {
        entries.retain(|entry| !is_bookkeeping(entry.name()));
    }
    resource.stringify_metadata("annotations");
}
