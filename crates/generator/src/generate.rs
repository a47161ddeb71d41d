//! Makes the object that one generator entry describes.

use std::sync::Arc;

use cmgen_resource::{Gvk, Id, KeyOrigins, Resource, ResourceSet, Rollout, Slot, string_value};
use cmgen_source::{Diagnostic, Result, Span};
use cmgen_yaml::{Entry, Node, Scalar, Spanned, Style, Tag, Text, Value};
use foldhash::HashSet;

use crate::extension::templates::Templates;
use crate::extension::{file_edits, remove, rollout};
use crate::pair::Pair;
use crate::sources::{Read, read_pairs, refuse_repeats};
use crate::{Behavior, GeneratorArgs, GeneratorOptions, Kind, Sources, StringMap};

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub kind: Kind,
    pub args: &'a Spanned<GeneratorArgs>,
    /// The kustomization's `generatorOptions`.
    pub global: Option<&'a GeneratorOptions>,
    pub sources: &'a dyn Sources,
    /// False for a built-in's configuration, which means just what it means to kustomize.
    pub allows_extensions: bool,
}

/// Makes the object, for [`absorb`](crate::absorb) to add. Only `remove` changes the set at once.
pub fn generate(request: &Request<'_>, set: &mut ResourceSet, warnings: &mut Vec<Diagnostic>) -> Result<Resource> {
    let Request { kind, args, .. } = *request;
    let Some(name) = args.name.as_ref().filter(|name| !name.is_empty()) else {
        return Err(Diagnostic::new(format!("a {} generator needs a `name`", kind.as_str())).at(args.span()));
    };
    let target = merge_target(request, set)?;
    if let Some(target) = target {
        remove::apply(&args.remove, target, set)?;
    }
    let (read, templates) = contents(request, target.and_then(|slot| set.get(slot)), warnings)
        .map_err(|error| error.context(format_args!("{} {}", kind.as_str(), name.value)))?;

    let origins = read.pairs.iter().map(|pair| (pair.key.text().into(), pair.origin.clone()));
    let key_origins = if set.is_traced() { origins.collect() } else { KeyOrigins::default() };
    let mut resource = object(request, name, read.pairs)?;
    resource.state.key_origins = key_origins;
    resource.state.rollout = rollout_of(request, set)?;
    resource.state.templated = templates.map(Templates::into_state);
    resource.state.shadowed =
        read.shadowed.into_iter().map(|pair| (args.span().clone(), pair.into_entry(kind).0)).collect();
    Ok(resource)
}

/// The object that a merge is for. If there is not exactly one, `absorb` says so.
fn merge_target(request: &Request<'_>, set: &ResourceSet) -> Result<Option<Slot>> {
    let args = request.args;
    if args.behavior() != Behavior::Merge {
        let fields = [
            ("remove", args.remove.first().map(Spanned::span)),
            ("mergeValues", args.merge_values.first().map(Node::span)),
            ("append", args.append.first().map(Spanned::span)),
        ];
        return match fields.into_iter().find_map(|(field, at)| Some((field, at?))) {
            Some((field, at)) => Err(Diagnostic::new(format!("`{field}` needs `behavior: merge`"))
                .at(at)
                .help("add `behavior: merge`; without it, the generator inherits no keys")),
            None => Ok(None),
        };
    }
    Ok(earlier_object(request, set))
}

fn earlier_object(request: &Request<'_>, set: &ResourceSet) -> Option<Slot> {
    let args = request.args;
    let namespace = args.namespace.as_ref().map(|namespace| namespace.value.clone()).unwrap_or_default();
    let id = Id {
        gvk: Gvk::new("", "v1", request.kind.as_str()),
        name: args.name().into(),
        namespace,
        cluster_scoped: false,
    };
    <[Slot; 1]>::try_from(set.with_any_id(&id)).ok().map(|[only]| only)
}

/// The inherited rollout, as `generatorOptions` and then the entry's own options change it. `None` if neither does.
fn rollout_of(request: &Request<'_>, set: &ResourceSet) -> Result<Option<Arc<Rollout>>> {
    let mut changed = None;
    let options = request.global.into_iter().chain(request.args.options.as_deref());
    for option in options.filter_map(|options| options.rollout.as_ref()).filter(|_| request.allows_extensions) {
        let inherited = changed.or_else(|| set.get(earlier_object(request, set)?)?.state.rollout.clone());
        changed = Some(Arc::new(rollout::after(option, inherited.as_deref())?));
    }
    Ok(changed)
}

fn contents(
    request: &Request<'_>,
    target: Option<&Resource>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(Read, Option<Templates>)> {
    let Request { kind, args, sources, .. } = *request;
    let mut read = read_pairs(request, warnings)?;
    // Without its target the merge fails anyway, and an undefined name would hide why.
    let lacks_target = args.behavior() == Behavior::Merge && target.is_none();
    let mut templates = Templates::new(args, kind, target)?.filter(|_| !lacks_target);
    let edits = file_edits::wanted(args)?;
    let mut refreshed = Vec::new();
    if let Some(templates) = &mut templates {
        read.pairs.extend(templates.render_own(&args.templates, sources)?);
        let edited: HashSet<&str> = edits.iter().map(|edit| edit.key.as_str()).collect();
        let overridden: HashSet<&str> =
            read.pairs.iter().map(|pair| pair.key.text()).filter(|key| !edited.contains(key)).collect();
        refreshed = templates.render_inherited(|key| !overridden.contains(key))?;
    }
    refuse_repeats(&read.pairs, kind)?;
    if let Some(target) = target {
        file_edits::apply(&edits, &mut read.pairs, target, &mut refreshed, request)?;
    }
    if let Some(templates) = &mut templates {
        templates.record_edits(&read.pairs);
    }
    read.pairs.extend(refreshed);
    Ok((read, templates))
}

fn object(request: &Request<'_>, name: &Spanned<Text>, pairs: Vec<Pair>) -> Result<Resource> {
    let Request { kind, args, global, .. } = *request;
    let (mut data, mut binary_data) = (Vec::with_capacity(pairs.len()), Vec::new());
    for (entry, is_binary) in pairs.into_iter().map(|pair| pair.into_entry(kind)) {
        if is_binary { &mut binary_data } else { &mut data }.push(entry);
    }

    let options: Vec<&GeneratorOptions> = global.into_iter().chain(args.options.as_deref()).collect();
    let mut metadata = vec![field("name", string_value(name.value.clone(), name.span()))];
    metadata.extend(given(&args.namespace).map(|namespace| field("namespace", namespace)));
    metadata.extend(metadata_map("labels", options.iter().map(|options| &options.labels)));
    metadata.extend(metadata_map("annotations", options.iter().map(|options| &options.annotations)));

    let nowhere = Span::default();
    let mut fields = vec![
        field("apiVersion", Node::string("v1", &nowhere)),
        field("kind", Node::string(kind.as_str(), &nowhere)),
        field("metadata", Node::map(metadata, &nowhere)),
    ];
    if kind == Kind::Secret {
        fields.push(field("type", given(&args.secret_type).unwrap_or_else(|| Node::string("Opaque", &nowhere))));
    }
    if options.iter().any(|options| options.immutable) {
        fields.push(field("immutable", Node::scalar(Scalar::new("true", Tag::Bool), &nowhere)));
    }
    if kind == Kind::Secret || !data.is_empty() {
        fields.push(field("data", Node::map(data, &nowhere)));
    }
    if !binary_data.is_empty() {
        fields.push(field("binaryData", Node::map(binary_data, &nowhere)));
    }

    let mut resource = Resource::new(Node::map(fields, args.span()))?;
    resource.state.generated = true;
    resource.state.needs_hash = !options.iter().any(|options| options.disable_name_suffix_hash);
    Ok(resource)
}

/// An entry whose key no one wrote.
pub(crate) fn field(key: &str, value: Node) -> Entry {
    Entry { key: Node::string(key, &Span::default()), value }
}

fn given(text: &Option<Spanned<Text>>) -> Option<Node> {
    text.as_ref().filter(|text| !text.is_empty()).map(|text| string_value(text.value.clone(), text.span()))
}

/// Labels or annotations; a later map wins.
fn metadata_map<'a>(name: &str, maps: impl Iterator<Item = &'a StringMap>) -> Option<Entry> {
    let merged: std::collections::BTreeMap<_, _> = maps.flatten().collect();
    let entries = merged.into_iter().map(|(key, value)| {
        // kustomize quotes these, which a later patch's value inherits.
        let scalar = Scalar {
            style: Style::SingleQuoted,
            secret: value.node.holds_secret(),
            ..Scalar::new(value.value.clone(), Tag::Str)
        };
        field(key, Node::new(Value::Scalar(scalar), value.span().clone()))
    });
    Some(field(name, Node::map(entries.collect(), &Span::default()))).filter(|map| !map.value.is_empty())
}
