//! `replacements`: choosing the value, and the objects that it is copied to.

mod target;

use std::borrow::Cow;

use cmgen_resource::{Gvk, INTERNAL_PREFIX, Id, Matcher, Resource, ResourceSet, Selector, Slot, StepKind};
use cmgen_source::{Diagnostic, Result, Span};
use cmgen_yaml::{Node, Reading, Scalar, Spanned, Tag, Text, Value};

use self::target::FieldWriter;
use super::path::{self, DEFAULT_PATH};
use super::shared_values;
use crate::config::{Replacement, ReplacementSource, ReplacementTarget, given};
use crate::layer::Layer;

pub(crate) fn apply(layer: &Layer<'_>, entries: &[Spanned<Replacement>], set: &mut ResourceSet) -> Result<()> {
    for entry in entries {
        let Some(path) = given(&entry.path) else {
            replace(layer, entry, set)?;
            continue;
        };
        if entry.source.is_some() || !entry.targets.is_empty() {
            return Err(
                Diagnostic::new("a replacement has either a `path`, or a `source` and `targets`").at(entry.span())
            );
        }
        let root = layer.read_document(path)?;
        let in_file = if root.is_list() { root.items() } else { std::slice::from_ref(&root) };
        let applied =
            in_file.iter().try_for_each(|node| replace(layer, &cmgen_yaml::from_node(node, Reading::Lenient)?, set));
        applied.map_err(|error| error.included_from(entry.span()))?;
    }
    Ok(())
}

/// What a replacement copies.
struct SourceValue<'a> {
    value: Node,
    /// The field that it is. Later targets get what an earlier one has written there.
    field: Option<(Slot, &'a ReplacementSource)>,
}

fn replace(layer: &Layer<'_>, entry: &Spanned<Replacement>, set: &mut ResourceSet) -> Result<()> {
    let mut copied = match (&entry.source, &entry.source_value) {
        (Some(source), None) if !entry.targets.is_empty() => {
            let (slot, object) = source_object(source, set).map_err(|error| error.at(source.span()))?;
            let value = source_value(source, object).map_err(|error| error.at(source.span()))?;
            SourceValue { value, field: source.options.delimiter.is_empty().then_some((slot, source)) }
        }
        (None, Some(text)) if !entry.targets.is_empty() => {
            SourceValue { value: Node::scalar(Scalar::new(text.as_str(), Tag::Untagged), text.span()), field: None }
        }
        _ => {
            return Err(Diagnostic::new("a replacement needs `targets`, and either a `source` or a `sourceValue`")
                .at(entry.span()));
        }
    };
    entry
        .targets
        .iter()
        .try_for_each(|target| copy_to(layer, &mut copied, target, set).map_err(|error| error.at(target.span())))
}

fn source_value(source: &ReplacementSource, object: &Resource) -> Result<Node> {
    let (text, at) =
        given(&source.field_path).map_or((DEFAULT_PATH, Span::default()), |path| (path, path.span().clone()));
    let segments = path::split(text)?;
    let mut resource = Cow::Borrowed(object);
    if matches!(text, "metadata" | "metadata.annotations") || text.contains(INTERNAL_PREFIX.trim_end_matches('/')) {
        resource.to_mut().expose_state();
    }
    let explain =
        |error: Diagnostic| error.context(format_args!("cannot read `{text}` from {}", resource.id())).at(&at);
    let value = path::lookup(&resource.root, &segments).map_err(explain)?;
    if value.is_empty() {
        return Err(explain(Diagnostic::new("it is empty").related(value.span(), "the field")));
    }

    let options = &source.options;
    if options.delimiter.is_empty() {
        return Ok(value.clone());
    }
    let Some(scalar) = value.as_scalar() else {
        return Err(explain(Diagnostic::new(format!("`delimiter` cannot split {}", value.describe()))));
    };
    let parts = || scalar.text.split(options.delimiter.as_str());
    match usize::try_from(options.index).ok().and_then(|index| parts().nth(index)) {
        Some(part) => Ok(value.with_value(Value::Scalar(Scalar { text: part.into(), ..scalar.clone() }))),
        None => Err(explain(Diagnostic::new(format!(
            "`index` is {}, but the value has {} parts",
            options.index,
            parts().count()
        )))
        .help("parts are counted from 0")),
    }
}

/// Unlike a target, a source is named literally.
fn source_object<'a>(source: &ReplacementSource, set: &'a ResourceSet) -> Result<(Slot, &'a Resource)> {
    let wanted = Gvk::new(&source.group, &source.version, &source.kind);
    let is_source = |(_, resource): &(Slot, &Resource)| {
        let id = resource.id();
        let earlier = resource.state.earlier.iter().map(|id| (&id.kind, &id.name, &id.namespace));
        earlier.chain([(&id.gvk.kind, &id.name, &id.namespace)]).any(|(kind, name, namespace)| {
            wanted.admits_as(&id.gvk, kind)
                && (source.name.is_empty() || source.name == *name)
                && (source.namespace.is_empty() || source.namespace == Id::or_default(namespace))
        })
    };
    let found: Vec<(Slot, &Resource)> = match source.name.as_str() {
        "" => set.iter().filter(is_source).take(2).collect(),
        name => set.named(name).filter(is_source).take(2).collect(),
    };
    let described = || {
        let (group, version, kind) = (source.group.clone(), source.version.clone(), source.kind.clone());
        Selector {
            group,
            version,
            kind,
            name: source.name.clone(),
            namespace: source.namespace.clone(),
            ..Selector::default()
        }
    };
    match found[..] {
        [only] => Ok(only),
        [(_, one), (_, other), ..] => {
            Err(Diagnostic::new(format!("the source `{}` matches more than one object", described()))
                .related(one.span(), one.id().to_string())
                .related(other.span(), other.id().to_string())
                .help("add a `kind`, `name` or `namespace` that tells them apart"))
        }
        [] => {
            let of_type = set.iter().map(|(_, other)| other).filter(|other| wanted.admits(&other.id().gvk));
            Err(Diagnostic::new(format!("the source `{}` matches no object", described())).suggest(
                &source.name,
                of_type.flat_map(|other| other.ids().map(|id| id.name)).filter(|name| *name != source.name),
            ))
        }
    }
}

fn copy_to(
    layer: &Layer<'_>,
    copied: &mut SourceValue<'_>,
    target: &Spanned<ReplacementTarget>,
    set: &mut ResourceSet,
) -> Result<()> {
    let compile = |selector: &Spanned<Selector>| selector.compile().map_err(|error| error.at(selector.span()));
    let Some(select) = target.select.as_ref().map(compile).transpose()? else {
        return Err(Diagnostic::new("a replacement's target needs `select`")
            .help("add one, such as `select: {kind: Deployment}`"));
    };
    let rejects = target.reject.iter().map(compile).collect::<Result<Vec<Matcher>>>()?;
    let is_rejected = |resource: &Resource| {
        let by = |reject: &Matcher| {
            (reject.tests_id() && reject.matches_any_id(resource))
                || (reject.tests_metadata() && reject.matches_metadata(resource))
        };
        rejects.iter().any(by)
    };
    let slots = set.select(&select, |resource| {
        select.matches_any_id(resource) && select.matches_metadata(resource) && !is_rejected(resource)
    });

    let default_path = [Spanned { value: Text::from(DEFAULT_PATH), node: target.node.clone() }];
    let paths = if target.field_paths.is_empty() { &default_path[..] } else { &target.field_paths };
    set.begin_entry(StepKind::Replacement(copied.value.clone()), &target.node);
    slots.into_iter().try_for_each(|slot| {
        set.edit(slot, |resource| {
            paths.iter().try_for_each(|text| {
                let write = FieldWriter {
                    value: &copied.value,
                    options: &target.options,
                    at: target.span(),
                    ledger: &layer.run.ledger,
                };
                let written = path::split(text).and_then(|segments| write_field(&write, &segments, resource));
                written.map_err(|error| error.context(format_args!("cannot set `{}`", text.value)).at(text.span()))?;
                let own_source = copied.field.filter(|&(source_slot, _)| source_slot == slot);
                if let Some(value) = own_source.and_then(|(_, source)| source_value(source, resource).ok()) {
                    copied.value = value;
                }
                Ok(())
            })
        })
    })
}

fn write_field(write: &FieldWriter<'_>, segments: &[Text], resource: &mut Resource) -> Result<()> {
    let reaches_state = segments[0] == "metadata" && segments.get(1).is_none_or(|field| field == "annotations");
    let reaches_state = reaches_state && resource.state.is_visible();
    if reaches_state {
        resource.expose_state();
    }
    shared_values::keep_in_step(resource, |resource| write.apply(&mut resource.root, segments))?;
    if reaches_state {
        resource.absorb_state();
    }
    Ok(())
}
