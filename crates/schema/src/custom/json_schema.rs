//! Reads the part of JSON Schema that describes a tree: types, fields, choices, bounds and patterns.

use std::sync::Arc;

use cmgen_yaml::Node;
use foldhash::{HashMap, HashSet};

use crate::model::{JsonTypes, Pattern, Schema, Type, TypeId};

/// A longer chain of references is taken for a circle.
const MAX_REFERENCES: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    /// A map may have any further fields, unless its schema says otherwise.
    JsonSchema,
    /// As in a CustomResourceDefinition: a map has only the fields that its schema lists, unless that says otherwise.
    Structural,
}

struct Reader<'a> {
    dialect: Dialect,
    schema: Schema,
    /// What `$ref` can name, by section and name.
    definitions: HashMap<(&'a str, &'a str), &'a Node>,
    referenced: HashMap<&'a str, TypeId>,
    /// Types that have an id, and are yet to be read. A list, because references can lead arbitrarily deep.
    pending: Vec<(TypeId, &'a Node)>,
}

/// The types of a document, and which of them is its root.
pub(super) fn read(document: &Node, dialect: Dialect) -> (Schema, TypeId) {
    let sections = ["definitions", "$defs"].into_iter().filter_map(|name| Some((name, document.get(name)?)));
    let definitions = sections
        .flat_map(|(section, map)| map.entries().iter().map(move |it| ((section, it.name()), &it.value)))
        .collect();
    let mut reader =
        Reader { dialect, schema: Schema::new(), definitions, referenced: HashMap::default(), pending: Vec::new() };
    let root = reader.id_of(Some(document));
    while let Some((id, node)) = reader.pending.pop() {
        reader.schema[id] = reader.read_type(node);
    }
    (reader.schema, root)
}

impl<'a> Reader<'a> {
    fn id_of(&mut self, node: Option<&'a Node>) -> TypeId {
        let Some(node) = node.filter(|node| node.is_map()) else { return TypeId::ANY };
        let reference = node.get("$ref").map(Node::text);
        if let Some(id) = reference.and_then(|reference| self.referenced.get(reference)) {
            return *id;
        }
        let Some(target) = self.resolve(node) else { return TypeId::ANY };
        let id = self.schema.add(Type::of(JsonTypes::ALL));
        self.referenced.extend(reference.map(|reference| (reference, id)));
        self.pending.push((id, target));
        id
    }

    /// `None` for a reference that leaves the document's own definitions.
    fn resolve(&self, mut node: &'a Node) -> Option<&'a Node> {
        for _ in 0..MAX_REFERENCES {
            let Some(reference) = node.get("$ref") else { return Some(node) };
            node = self.definitions.get(&reference.text().strip_prefix("#/")?.split_once('/')?)?;
        }
        None
    }

    fn read_type(&mut self, node: &'a Node) -> Type {
        let bound = |field| node.text_in(&[field]).parse::<f64>().ok();
        let length = |fields: [&str; 2]| fields.into_iter().find_map(|field| node.text_in(&[field]).parse().ok());
        let choices = list(node, "enum").iter().filter(|choice| JsonTypes::of(choice) == JsonTypes::STRING);
        let mut new = Type {
            values: choices.map(|choice| choice.text().into()).collect(),
            pattern: node.get("pattern").map(|pattern| Arc::new(Pattern::new(pattern.text()))),
            range: bound("minimum").unwrap_or(f64::NEG_INFINITY)..=bound("maximum").unwrap_or(f64::INFINITY),
            length: length(["minLength", "minItems"]).unwrap_or(0)
                ..=length(["maxLength", "maxItems"]).unwrap_or(usize::MAX),
            unique_field: match list(node, "x-kubernetes-list-map-keys") {
                [key] => Some(key.text().into()),
                _ => None,
            },
            items: self.id_of(node.get("items")),
            ..Type::of(accepted_types(node))
        };
        self.read_fields(node, &mut new);
        new
    }

    fn read_fields(&mut self, node: &'a Node, new: &mut Type) {
        let properties = node.get("properties").map_or(&[][..], Node::entries);
        new.fields = properties.iter().map(|entry| (entry.name().into(), self.id_of(Some(&entry.value)))).collect();
        new.fields.sort_by(|(one, _), (other, _)| one.cmp(other));
        if is_true(node, "x-kubernetes-embedded-resource") {
            ["apiVersion", "kind", "metadata"].into_iter().for_each(|field| new.set_field(field, TypeId::ANY));
        }
        // The server fills in defaults before it looks for what is missing, and a nullable field may be null.
        let optional =
            properties.iter().filter(|it| it.value.get("default").is_some() || is_true(&it.value, "nullable"));
        let optional: HashSet<&str> = optional.map(|entry| entry.name()).collect();
        let required = list(node, "required").iter().map(Node::text).filter(|name| !optional.contains(name));
        new.required = required.map(Into::into).collect();
        let is_open = is_true(node, "x-kubernetes-preserve-unknown-fields") || node.get("patternProperties").is_some();
        new.other_fields = match node.get("additionalProperties") {
            Some(others) if others.text() != "false" => Some(self.id_of(Some(others))),
            None if self.dialect == Dialect::JsonSchema => Some(TypeId::ANY),
            _ => is_open.then_some(TypeId::ANY),
        };
    }
}

fn list<'a>(node: &'a Node, field: &str) -> &'a [Node] {
    node.get(field).map_or(&[], Node::items)
}

fn is_true(node: &Node, field: &str) -> bool {
    node.text_in(&[field]) == "true"
}

/// Of alternatives, only the types are looked at.
fn accepted_types(node: &Node) -> JsonTypes {
    let union = |types: &mut dyn Iterator<Item = JsonTypes>| types.reduce(|one, other| one | other);
    let accepted = match node.get("type") {
        _ if is_true(node, "x-kubernetes-int-or-string") || node.text_in(&["format"]) == "int-or-string" => {
            Some(JsonTypes::INTEGER | JsonTypes::STRING)
        }
        Some(names) if names.is_list() => union(&mut names.items().iter().map(type_named)),
        Some(name) => Some(type_named(name)),
        None => union(&mut list(node, "oneOf").iter().chain(list(node, "anyOf")).map(accepted_types)),
    };
    accepted.filter(|accepted| *accepted != JsonTypes::NONE).unwrap_or(JsonTypes::ALL)
}

fn type_named(name: &Node) -> JsonTypes {
    match name.text() {
        "null" => JsonTypes::NONE,
        "boolean" => JsonTypes::BOOLEAN,
        "integer" => JsonTypes::INTEGER,
        "number" => JsonTypes::NUMBER,
        "string" => JsonTypes::STRING,
        "array" => JsonTypes::LIST,
        "object" => JsonTypes::MAP,
        _ => JsonTypes::ALL,
    }
}
