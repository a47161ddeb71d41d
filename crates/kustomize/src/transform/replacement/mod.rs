//! `replacements`: choosing the value, and the objects that it is copied to.

mod respelling;
mod source;
mod target;

use cmgen_resource::{Matcher, Resource, ResourceSet, Selector, Slot, StepKind, secrecy};
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Node, Reading, Scalar, Spanned, Tag, Text};

use self::source::source_value;
use self::target::FieldWriter;
use super::path::{self, DEFAULT_PATH};
use super::shared_values;
use crate::Part;
use crate::config::{Replacement, ReplacementSource, ReplacementTarget, given};
use crate::layer::{Layer, is_incomplete, mark_incomplete};

pub(crate) fn apply(layer: &Layer<'_>, entries: &[Spanned<Replacement>], set: &mut ResourceSet) -> Result<()> {
    for entry in entries {
        let Some(path) = given(&entry.path) else {
            replace(layer, entry, set)?;
            continue;
        };
        if entry.source.is_some() || !entry.targets.is_empty() {
            return Err(Diagnostic::new("a replacement must have either a `path`, or a `source` and `targets`")
                .at(entry.span()));
        }
        layer.change_if_available(Part::Transformer, set, |set| {
            let root = layer.read_document(path)?;
            let in_file = if root.is_list() { root.items() } else { std::slice::from_ref(&root) };
            layer.within(entry.span(), || {
                in_file.iter().try_for_each(|node| replace(layer, &cmgen_yaml::from_node(node, Reading::Lenient)?, set))
            })
        })?;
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
            let found = source::find(layer, source, set)?;
            if found.as_ref().is_none_or(|&(slot, _)| is_incomplete(slot, set)) {
                for target in &entry.targets {
                    mark_incomplete(&selected(target, set).map_err(|error| error.at(target.span()))?, set)?;
                }
            }
            let Some((slot, value)) = found else { return Ok(()) };
            SourceValue { value, field: source.options.delimiter.is_empty().then_some((slot, source)) }
        }
        (None, Some(text)) if !entry.targets.is_empty() => SourceValue {
            value: Node::scalar(
                Scalar::new(text.as_str(), Tag::Untagged).with_secret(text.node.holds_secret()),
                text.span(),
            ),
            field: None,
        },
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

fn selected(target: &ReplacementTarget, set: &mut ResourceSet) -> Result<Vec<Slot>> {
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
    Ok(set.select(&select, |resource| {
        select.matches_any_id(resource) && select.matches_metadata(resource) && !is_rejected(resource)
    }))
}

fn copy_to(
    layer: &Layer<'_>,
    copied: &mut SourceValue<'_>,
    target: &Spanned<ReplacementTarget>,
    set: &mut ResourceSet,
) -> Result<()> {
    let slots = selected(target, set)?;
    let default_path = [Spanned { value: Text::from(DEFAULT_PATH), node: target.node.clone() }];
    let paths = if target.field_paths.is_empty() { &default_path[..] } else { &target.field_paths };
    set.begin_entry(StepKind::Replacement(copied.value.clone()), &target.node);
    slots.into_iter().try_for_each(|slot| {
        let is_uncertain = set.get(slot).is_some_and(|object| {
            object.state.is_incomplete
                || object.state.is_encrypted && paths.iter().any(|path| leads_into_ciphertext(path, object))
        });
        let written = set.edit(slot, |resource| {
            paths.iter().try_for_each(|text| {
                let write = FieldWriter {
                    value: &copied.value,
                    options: &target.options,
                    at: target.span(),
                    ledger: &layer.run.ledger,
                };
                let written = path::split(text).and_then(|segments| write_field(&write, &segments, resource));
                written.map_err(|error| {
                    let error = respelling::suggest(error, text, &resource.root);
                    error.context(format_args!("cannot set `{}`", text.value)).at(text.span())
                })?;
                let own_source = copied.field.filter(|&(source_slot, _)| source_slot == slot);
                if let Some(value) = own_source.and_then(|(_, source)| source_value(source, resource).ok()) {
                    copied.value = value;
                }
                Ok(())
            })
        });
        written.or_else(|error| layer.skip_if(is_uncertain, error))
    })
}

/// Whether a path goes on into JSON or YAML text that is still encrypted.
fn leads_into_ciphertext(text: &str, object: &Resource) -> bool {
    let segments = path::split(text).unwrap_or_default();
    (1..segments.len()).any(|end| path::lookup(&object.root, &segments[..end]).is_ok_and(secrecy::is_encrypted))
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
