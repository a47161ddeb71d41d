//! `patches`, `patchesStrategicMerge` and `patchesJson6902`: reading a patch and finding its targets.

use cmgen_generator::Sources;
use cmgen_resource::{Resource, ResourceSet, Selector, Slot, StepKind};
use cmgen_source::{Diagnostic, Result, Source, Span};
use cmgen_yaml::{Node, Scalar, Spanned, Tag, Text};

use super::json_patch::JsonPatch;
use super::merge;
use crate::Part;
use crate::config::{Patch, PatchOptions, given};
use crate::layer::{Layer, is_incomplete};

/// An entry of `patches`, which may be of either kind.
pub(crate) fn apply(layer: &Layer<'_>, entry: &Spanned<Patch>, set: &mut ResourceSet) -> Result<()> {
    apply_entry(layer, entry.span(), set, |set| {
        let targets = entry.target.as_ref().map(|target| select(target, set)).transpose()?;
        let documents = read(layer, entry, true, targets.as_deref(), set)?;
        if let Some(operations) =
            documents.iter().find(|document| !document.is_null()).filter(|first| !first.items().is_empty())
        {
            let Some(targets) = targets else {
                return Err(Diagnostic::new("a JSON patch needs a `target`")
                    .help("add one, such as `target: {kind: Deployment, name: web}`"));
            };
            return apply_json(layer, operations, &targets, true, &entry.node, set);
        }
        match (layer.objects(documents)?.as_mut_slice(), targets) {
            ([], _) => {
                set.begin_entry(StepKind::MergePatch(Node::null(entry.span())), &entry.node);
                Ok(())
            }
            (patches, None) => patches.iter_mut().try_for_each(|patch| {
                let target = find_target(layer, patch, set)?;
                apply_merge(layer, patch, entry.options, target.as_slice(), &entry.node, set)
            }),
            ([patch], Some(targets)) => {
                apply_merge_with_strings(layer, patch, entry.options, &targets, &entry.node, set)
            }
            ([_, second, ..], Some(_)) => Err(Diagnostic::new("a patch with a `target` must be a single document")
                .at(second.root.span())
                .help("put each document in a separate entry, or remove `target`")),
        }
    })
}

/// `patchesStrategicMerge`, whose entries are paths or inline YAML.
pub(crate) fn apply_merge_list(layer: &Layer<'_>, entries: &[Spanned<Text>], set: &mut ResourceSet) -> Result<()> {
    let (mut is_empty, omissions) = (true, layer.omission_count());
    for entry in entries {
        apply_entry(layer, entry.span(), set, |set| {
            let patches = match layer.inline_objects(entry)? {
                Some(inline) => inline,
                None => layer.objects(layer.documents_of(layer.loader.read(entry)?, false)?)?,
            };
            is_empty &= patches.is_empty();
            patches.into_iter().try_for_each(|mut patch| {
                let target = find_target(layer, &patch, set)?;
                apply_merge_with_strings(
                    layer,
                    &mut patch,
                    PatchOptions::default(),
                    target.as_slice(),
                    &entry.node,
                    set,
                )
            })
        })?;
    }
    if is_empty && layer.omission_count() == omissions {
        let at = entries.first().map_or(layer.file.root.span(), |entry| entry.span());
        return Err(Diagnostic::new("these strategic merge patches are all empty").at(at).help("remove them"));
    }
    Ok(())
}

/// An entry of `patchesJson6902`.
pub(crate) fn apply_json6902(layer: &Layer<'_>, entry: &Spanned<Patch>, set: &mut ResourceSet) -> Result<()> {
    apply_entry(layer, entry.span(), set, |set| {
        let Some(target) = entry.target.as_ref().filter(|target| !target.name.is_empty()) else {
            return Err(Diagnostic::new("this patch needs a `target` with a `name`")
                .help("add a `name`, or move the patch to `patches`, where a target does not need one"));
        };
        let targets = select(target, set)?;
        match read(layer, entry, false, Some(&targets), set)?.iter().find(|document| !document.is_null()) {
            Some(operations) if !operations.items().is_empty() => {
                apply_json(layer, operations, &targets, false, &entry.node, set)
            }
            other => Err(Diagnostic::new("expected a list of JSON patch operations")
                .at(other.map_or(entry.span(), Node::span))
                .help(
                    "write each operation like `- {op: replace, path: /spec/replicas, value: 2}`; list other patches \
                     under `patches`",
                )),
        }
    })
}

/// Runs one entry, whose text may come from a URL that a partial build cannot fetch.
fn apply_entry(
    layer: &Layer<'_>,
    entry: &Span,
    set: &mut ResourceSet,
    apply: impl FnOnce(&mut ResourceSet) -> Result<()>,
) -> Result<()> {
    layer.change_if_available(Part::Transformer, set, |set| layer.within(entry, || apply(set)))
}

fn select(target: &Spanned<Selector>, set: &mut ResourceSet) -> Result<Vec<Slot>> {
    let matcher = target.compile().map_err(|error| error.at(target.span()))?;
    Ok(set.select(&matcher, |resource| matcher.targets(resource)))
}

/// The documents of a patch. One for a Secret is kept out of messages, as it need not say what it is for.
fn read(
    layer: &Layer<'_>,
    entry: &Patch,
    trim: bool,
    targets: Option<&[Slot]>,
    set: &ResourceSet,
) -> Result<Vec<Node>> {
    let is_secret = entry.target.as_ref().is_some_and(|target| target.kind == "Secret")
        || targets.unwrap_or_default().iter().filter_map(|&slot| set.get(slot)).any(Resource::is_secret);
    match (given(&entry.path), entry.patch.as_ref().filter(|text| !text.trim().is_empty())) {
        (Some(path), None) => {
            layer.documents_of(layer.loader.read(path).map_err(|error| error.at(path.span()))?, is_secret)
        }
        (None, Some(text)) => {
            let source = Source::embedded(text.span(), if trim { text.trim() } else { text });
            if is_secret {
                source.mark_secret();
            }
            cmgen_yaml::parse_documents(&source)
        }
        _ => Err(Diagnostic::new("a patch needs either `path` or `patch`")
            .help("use `path` for a patch file, or `patch` for inline text")),
    }
}

/// The one object that a patch without a `target` is for. It is `None` if a partial build may have left it out.
fn find_target(layer: &Layer<'_>, patch: &Resource, set: &ResourceSet) -> Result<Option<Slot>> {
    let id = patch.id();
    let matches = set.with_any_id(id);
    if let [only] = matches[..] {
        return Ok(Some(only));
    }
    if !matches.is_empty() {
        let error = Diagnostic::new(format!("{} objects have or had the name {id}", matches.len())).at(patch.span());
        let others = matches.iter().take(3).filter_map(|&slot| set.get(slot));
        let error = others.fold(error, |error, other| error.related(other.span(), format!("now named {}", other.id())));
        return Err(error.help("use the object's current name and namespace, or add a `target`"));
    }
    layer.skip_without_object(no_target(patch, set)).map(|()| None)
}

fn no_target(patch: &Resource, set: &ResourceSet) -> Diagnostic {
    let id = patch.id();
    let error = Diagnostic::new(format!("there is no {id} to patch")).at(patch.span());
    let of_kind = || set.iter().map(|(_, other)| other).filter(|other| other.kind() == patch.kind());
    match of_kind().find(|other| other.ids().any(|had| had.name == id.name)) {
        Some(other) if other.id().gvk != id.gvk => error
            .related(other.span(), "this object has a different `apiVersion`")
            .help(format!("write `apiVersion: {}` in the patch", other.id().gvk.api_version())),
        Some(other) => {
            let namespace = other.id().effective_namespace();
            error
                .related(other.span(), format!("this object is in namespace `{namespace}`"))
                .help(format!("write `namespace: {namespace}` in the patch"))
        }
        None => error
            .help("a patch changes only what this kustomization includes; list a new object under `resources`")
            .suggest(&id.name, of_kind().flat_map(|other| other.ids().map(|had| had.name))),
    }
}

/// With a `target` and in `patchesStrategicMerge`, a patch's own labels and annotations become strings.
fn apply_merge_with_strings(
    layer: &Layer<'_>,
    patch: &mut Resource,
    options: PatchOptions,
    targets: &[Slot],
    entry: &Node,
    set: &mut ResourceSet,
) -> Result<()> {
    patch.stringify_metadata("labels");
    patch.stringify_metadata("annotations");
    apply_merge(layer, patch, options, targets, entry, set)?;
    for &slot in targets {
        // kustomize gives the patch its target's `apiVersion`, and so adds a blank one where there is none.
        if set.get(slot).is_some_and(|target| target.root.get("apiVersion").is_none()) {
            set.edit(slot, |target| {
                target.root.insert("apiVersion", Node::scalar(Scalar::new("", Tag::Untagged), entry.span()));
                Ok(())
            })?;
        }
    }
    targets.iter().try_for_each(|&slot| set.require_unique(slot))
}

fn apply_merge(
    layer: &Layer<'_>,
    patch: &mut Resource,
    options: PatchOptions,
    targets: &[Slot],
    entry: &Node,
    set: &mut ResourceSet,
) -> Result<()> {
    if options.allow_name_change || options.allow_kind_change {
        patch.stringify_metadata("annotations");
    }
    layer.run.ledger.borrow_mut().usage.counts.builtin_schema_uses += targets.len();
    layer.run.ledger.borrow_mut().spread_tree(&patch.root, targets.len())?;
    set.begin_entry(StepKind::MergePatch(patch.root.clone()), entry);
    targets
        .iter()
        .try_for_each(|&slot| set.edit(slot, |target| merge::apply(target, &patch.root, options, &layer.run.schemas)))
}

fn apply_json(
    layer: &Layer<'_>,
    operations: &Node,
    targets: &[Slot],
    keeps_ids: bool,
    entry: &Node,
    set: &mut ResourceSet,
) -> Result<()> {
    let patch = JsonPatch::new(operations)?;
    set.begin_entry(StepKind::JsonPatch(operations.clone()), entry);
    targets.iter().try_for_each(|&slot| {
        let applied = set.edit(slot, |target| {
            if keeps_ids {
                target.remember_id();
            }
            patch.apply(target, &mut layer.run.ledger.borrow_mut())
        });
        applied.or_else(|error| layer.skip_if(is_incomplete(slot, set), error))
    })
}
