//! Makes the object that one generator entry describes.

use cmgen_resource::{Resource, string_value};
use cmgen_source::{Diagnostic, Result, Span};
use cmgen_yaml::{Entry, Node, Scalar, Spanned, Style, Tag, Text, Value};

use crate::sources::read_pairs;
use crate::{GeneratorArgs, GeneratorOptions, Kind, Sources, StringMap};

/// `global` holds the kustomization's `generatorOptions`.
pub fn generate(
    kind: Kind,
    args: &Spanned<GeneratorArgs>,
    global: Option<&GeneratorOptions>,
    sources: &dyn Sources,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Resource> {
    let at = args.span();
    let Some(name) = args.name.as_ref().filter(|name| !name.is_empty()) else {
        return Err(Diagnostic::new(format!("a {} generator needs a `name`", kind.as_str())).at(at));
    };
    let pairs = read_pairs(args, kind, sources, warnings)
        .map_err(|error| error.context(format_args!("{} {}", kind.as_str(), name.value)))?;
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

    let mut resource = Resource::new(Node::map(fields, at))?;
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
        let scalar = Scalar { style: Style::SingleQuoted, ..Scalar::new(value.value.clone(), Tag::Str) };
        field(key, Node::new(Value::Scalar(scalar), value.span().clone()))
    });
    Some(field(name, Node::map(entries.collect(), &Span::default()))).filter(|map| !map.value.is_empty())
}
