//! The text that a function or plugin is given. Scripts match it line by line, so it is kustomize's to the byte.

use cmgen_resource::{Resource, string_value};
use cmgen_source::{Result, Source, Span};
use cmgen_yaml::{Entry, Node, Scalar, Style, Tag, parse_documents, write_canonical, write_restyled};

const ID: &str = "kustomize.config.k8s.io/id";
const LOCAL_CONFIG: &str = "config.kubernetes.io/local-config";

/// The annotations that number the items of a `ResourceList`, and where each starts to count.
const NUMBERS: [(&str, usize); 5] = [
    ("config.kubernetes.io/index", 0),
    ("internal.config.kubernetes.io/index", 0),
    ("internal.config.kubernetes.io/annotations-migration-resource-id", 0),
    ("internal.config.kubernetes.io/id", 1),
    ("config.k8s.io/id", 1),
];

pub(super) fn config_text(config: &Resource) -> Result<String> {
    let mut config = config.clone();
    config.expose_state();
    let mut text = String::new();
    write_canonical(&config.root, &mut text)?;
    Ok(text)
}

/// The objects as documents. Each carries its build state, which thus follows it through a rename or a copy.
pub(super) fn stream(objects: &[&Resource]) -> Result<String> {
    let mut text = String::new();
    for (index, &object) in objects.iter().enumerate() {
        let mut object = object.clone();
        object.stringify_metadata("annotations");
        object.expose_state();
        object.set_annotation(ID, string_value(id_text(&object)?, &Span::default()));
        text.push_str(if index > 0 { "---\n" } else { "" });
        write_canonical(&object.root, &mut text).map_err(|error| error.context(object.id()))?;
    }
    Ok(text)
}

/// Without objects, the configuration is the one item.
pub(super) fn resource_list(config: &Resource, objects: &[&Resource]) -> Result<String> {
    let nowhere = &Span::default();
    let mut config = parse(config_text(config)?)?.remove(0);
    annotate(&mut config, LOCAL_CONFIG, "true");
    let mut items = if objects.is_empty() { vec![config.clone()] } else { parse(stream(objects)?)? };
    for (index, item) in items.iter_mut().enumerate() {
        for (name, first) in NUMBERS {
            annotate(item, name, &(first + index).to_string());
        }
    }
    let fields = vec![
        Entry::new("apiVersion", Node::string("config.kubernetes.io/v1", nowhere)),
        Entry::new("kind", Node::string("ResourceList", nowhere)),
        Entry::new("items", Node::list(items, nowhere)),
        Entry::new("functionConfig", config),
    ];
    let mut text = String::new();
    write_restyled(&Node::map(fields, nowhere), &mut text)?;
    Ok(text)
}

/// Removes from a returned object what only served the exchange.
pub(super) fn remove_marks(object: &mut Resource) {
    for name in NUMBERS.into_iter().map(|(name, _)| name).chain([ID]) {
        object.remove_annotation(name);
    }
    object.stringify_metadata("annotations");
}

fn id_text(object: &Resource) -> Result<String> {
    let id = object.id();
    let parts = [
        ("group", &id.gvk.group),
        ("kind", &id.gvk.kind),
        ("name", &id.name),
        ("namespace", &id.namespace),
        ("version", &id.gvk.version),
    ];
    let given = parts.into_iter().filter(|(_, value)| !value.is_empty());
    let entries = given.map(|(name, value)| Entry::new(name, string_value(value.clone(), &Span::default())));
    let mut text = String::new();
    write_canonical(&Node::map(entries.collect(), &Span::default()), &mut text)?;
    Ok(text)
}

/// Reading printed objects again gives their sorted keys and printed quotes.
fn parse(text: String) -> Result<Vec<Node>> {
    let source = Source::new("<input of a function>", text);
    source.mark_secret();
    parse_documents(&source)
}

fn annotate(object: &mut Node, name: &str, value: &str) {
    let Some(metadata) = object.get_mut("metadata") else { return };
    let nowhere = &Span::default();
    let known = metadata.get("annotations").filter(|annotations| !annotations.is_empty());
    let mut annotations = known.cloned().unwrap_or_else(|| Node::map(Vec::new(), nowhere));
    let value = Node::scalar(Scalar::new(value, Tag::Str).with_style(Style::SingleQuoted), nowhere);
    cmgen_resource::set_field(&mut annotations, name, value);
    metadata.insert("annotations", annotations);
}
