//! The built-in `ValueAddTransformer`: sets a field, or inserts a folder into a path.

use cmgen_resource::{Create, FieldSpec, Gvk, MAX_PATH_SEGMENTS, Resource, ResourceSet, Selector, StepKind, overwrite};
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Reading, Spanned, Tag, Text};
use serde::Deserialize;

use super::namespace::Namespace;
use crate::config::given;
use crate::layer::Layer;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct ValueAdd {
    /// The default is the name of the kustomization's folder.
    value: Text,
    targets: Vec<Spanned<ValueAddTarget>>,
    target_file_path: Option<Spanned<Text>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ValueAddTarget {
    selector: Selector,
    field_path: Text,
    /// Positions are counted from 1, and 0 replaces the whole value.
    file_path_position: i64,
}

pub(crate) fn apply(layer: &Layer<'_>, config: &Spanned<ValueAdd>, set: &mut ResourceSet) -> Result<()> {
    let folder_name = layer.loader.root().file_name().unwrap_or_default().to_string_lossy();
    let value = Some(config.value.value.trim()).filter(|value| !value.is_empty()).unwrap_or(&folder_name);
    let value = Spanned { value: Text::from(value), node: config.node.clone() };
    let from_file: ValueAdd = match given(&config.target_file_path) {
        Some(path) => cmgen_yaml::from_node(&layer.read_document(path)?, Reading::Lenient)?,
        None => ValueAdd::default(),
    };
    if config.targets.is_empty() && from_file.targets.is_empty() {
        return Err(Diagnostic::new("a ValueAddTransformer needs `targets` or a `targetFilePath`"));
    }
    for target in config.targets.iter().chain(&from_file.targets) {
        if target.field_path.is_empty()
            || target.field_path.matches('/').count() >= MAX_PATH_SEGMENTS
            || target.file_path_position < 0
        {
            return Err(Diagnostic::new(format!(
                "a target needs a `fieldPath` of at most {MAX_PATH_SEGMENTS} fields, and no negative `filePathPosition`"
            ))
            .at(target.span()));
        }
        let matcher = target.selector.compile().map_err(|error| error.at(target.span()))?;
        set.begin(StepKind::ValueAdd, target.span());
        for slot in set.select(&matcher, |resource| matcher.targets(resource)) {
            set.edit(slot, |resource| add_value(layer, &value, target, resource))
                .map_err(|error| error.at(target.span()))?;
        }
    }
    Ok(())
}

fn add_value(layer: &Layer<'_>, value: &Spanned<Text>, target: &ValueAddTarget, resource: &mut Resource) -> Result<()> {
    if target.field_path == "metadata/namespace" {
        return Namespace::new(&layer.run.ledger, value, &[]).move_object(resource);
    }
    // Items of lists are picked one by one, and the fields after the last of them may be created.
    let segments = cmgen_resource::split_path(&target.field_path, b'/');
    let picked = segments.iter().rposition(|segment| super::path::is_into_list(segment)).map_or(0, |last| last + 1);
    let mut node = &mut resource.root;
    for segment in &segments[..picked] {
        let index = super::path::step(node, segment)?.ok_or_else(|| super::path::missing(node, segment))?;
        node = super::path::child_mut(node, index);
    }
    let set = |old: &cmgen_yaml::Node| {
        layer.run.ledger.borrow_mut().spread_name(value)?;
        let text = match usize::try_from(target.file_path_position - 1) {
            Ok(position) => with_folder(old.text(), position, value),
            Err(_) => value.to_string(),
        };
        overwrite(old, text, Tag::Untagged)
    };
    if picked == segments.len() {
        *node = set(node)?;
        return Ok(());
    }
    let fields: Vec<String> = segments[picked..].iter().map(|field| field.replace('/', r"\/")).collect();
    FieldSpec::new(Gvk::default(), &fields.join("/"), true).update(node, Create::Scalar, |old| set(old).map(Some))
}

fn with_folder(path: &str, position: usize, folder: &str) -> String {
    let mut parts: Vec<&str> = path.split('/').filter(|part| !part.is_empty()).collect();
    parts.insert(position.min(parts.len()), folder);
    format!("{}{}", if path.starts_with('/') { "/" } else { "" }, parts.join("/"))
}
