//! Finds the object and the value that a replacement copies.

use std::borrow::Cow;

use cmgen_resource::{Gvk, INTERNAL_PREFIX, Id, Resource, ResourceSet, Selector, Slot, secrecy};
use cmgen_source::{Diagnostic, Result, Span};
use cmgen_yaml::{Node, Scalar, Spanned, Value};

use super::respelling;
use crate::config::{ReplacementSource, given};
use crate::layer::Layer;
use crate::transform::path::{self, DEFAULT_PATH};

/// The object and its value. It is `None` if a partial build cannot know the value.
pub(super) fn find(
    layer: &Layer<'_>,
    source: &Spanned<ReplacementSource>,
    set: &ResourceSet,
) -> Result<Option<(Slot, Node)>> {
    let located = |error: Diagnostic| error.at(source.span());
    let Some((slot, object)) = source_object(source, set).map_err(located)? else {
        return layer.skip_without_object(located(no_source(source, set))).map(|()| None);
    };
    let is_encrypted =
        object.state.is_encrypted && whole_value(source, object).is_ok_and(|it| secrecy::is_encrypted(&it));
    let value = match is_encrypted {
        true => Err(Diagnostic::new(format!("the value to copy from {} is encrypted", object.id()))),
        false => source_value(source, object),
    };
    match value {
        Ok(value) => Ok(Some((slot, value))),
        Err(error) => layer.skip_if(is_encrypted || object.state.is_incomplete, located(error)).map(|()| None),
    }
}

fn field_path(source: &ReplacementSource) -> (&str, Span) {
    given(&source.field_path).map_or((DEFAULT_PATH, Span::default()), |path| (path, path.span().clone()))
}

fn unreadable(error: Diagnostic, source: &ReplacementSource, object: &Resource) -> Diagnostic {
    let (text, at) = field_path(source);
    error.context(format_args!("cannot read `{text}` from {}", object.id())).at(&at)
}

fn whole_value(source: &ReplacementSource, object: &Resource) -> Result<Node> {
    let (text, _) = field_path(source);
    let segments = path::split(text)?;
    let mut resource = Cow::Borrowed(object);
    if matches!(text, "metadata" | "metadata.annotations") || text.contains(INTERNAL_PREFIX.trim_end_matches('/')) {
        resource.to_mut().expose_state();
    }
    let explain = |error| unreadable(error, source, object);
    let value = path::lookup(&resource.root, &segments);
    let value = value.map_err(|error| explain(respelling::suggest(error, text, &resource.root)))?;
    if value.is_empty() {
        return Err(explain(Diagnostic::new("it is empty").related(value.span(), "the field is here")));
    }
    Ok(value.clone())
}

/// The value of the field, or the part of it that `delimiter` and `index` pick.
pub(super) fn source_value(source: &ReplacementSource, object: &Resource) -> Result<Node> {
    let value = whole_value(source, object)?;
    let explain = |error| unreadable(error, source, object);
    let options = &source.options;
    if options.delimiter.is_empty() {
        return Ok(value);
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
fn source_object<'a>(source: &ReplacementSource, set: &'a ResourceSet) -> Result<Option<(Slot, &'a Resource)>> {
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
    match found[..] {
        [(_, one), (_, other), ..] => {
            Err(Diagnostic::new(format!("the source `{}` matches more than one object", as_selector(source)))
                .related(one.span(), one.id().to_string())
                .related(other.span(), other.id().to_string())
                .help("add a `kind`, `name` or `namespace` so that only one object matches"))
        }
        _ => Ok(found.first().copied()),
    }
}

fn no_source(source: &ReplacementSource, set: &ResourceSet) -> Diagnostic {
    let wanted = Gvk::new(&source.group, &source.version, &source.kind);
    let of_type = set.iter().map(|(_, other)| other).filter(|other| wanted.admits(&other.id().gvk));
    Diagnostic::new(format!("the source `{}` matches no object", as_selector(source))).suggest(
        &source.name,
        of_type.flat_map(|other| other.ids().map(|id| id.name)).filter(|name| *name != source.name),
    )
}

fn as_selector(source: &ReplacementSource) -> Selector {
    let (group, version, kind) = (source.group.clone(), source.version.clone(), source.kind.clone());
    Selector {
        group,
        version,
        kind,
        name: source.name.clone(),
        namespace: source.namespace.clone(),
        ..Selector::default()
    }
}
