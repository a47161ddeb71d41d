//! `crds`: rows that come from the `x-kubernetes-…` marks in OpenAPI definitions.

use cmgen_resource::{FieldSpec, Gvk, MAX_PATH_SEGMENTS};
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Entry, Node};

use super::{Configuration, NameReference};

/// Definitions that refer to each other can multiply without bound.
const MAX_FIELDS: usize = 200_000;

pub(super) fn read(definitions: &Node) -> Result<Configuration> {
    let stray = definitions
        .entries()
        .iter()
        .map(|entry| &entry.value)
        .chain([definitions])
        .find(|node| !node.is_map() && !node.is_null());
    if let Some(stray) = stray {
        return Err(Diagnostic::new("a file under `crds` must map type names to OpenAPI definitions")
            .at(stray.span())
            .help("list a CustomResourceDefinition under `resources`"));
    }
    let mut reader = DefinitionReader { definitions, kind: "", found: Configuration::default(), fields_seen: 0 };
    for definition in definitions.entries() {
        let properties = properties(&definition.value);
        if ["apiVersion", "kind", "metadata"]
            .iter()
            .all(|name| properties.iter().any(|property| property.name() == *name))
        {
            reader.kind = definition.name().rsplit('.').next().unwrap_or_default();
            reader.visit(&definition.value, &mut Vec::new())?;
        }
    }
    Ok(reader.found)
}

fn properties(definition: &Node) -> &[Entry] {
    let schema = definition.entries().iter().find(|entry| entry.name().eq_ignore_ascii_case("schema"));
    schema.and_then(|schema| schema.value.get("properties")).map_or(&[], Node::entries)
}

struct DefinitionReader<'a> {
    definitions: &'a Node,
    kind: &'a str,
    found: Configuration,
    fields_seen: usize,
}

impl<'a> DefinitionReader<'a> {
    fn visit(&mut self, definition: &'a Node, path: &mut Vec<&'a str>) -> Result<()> {
        for Entry { key, value: property } in properties(definition) {
            self.fields_seen += 1;
            if path.len() == MAX_PATH_SEGMENTS || self.fields_seen > MAX_FIELDS {
                return Err(Diagnostic::new(format!(
                    "these definitions exceed the limit of {MAX_PATH_SEGMENTS} levels or {MAX_FIELDS} fields"
                ))
                .at(key.span())
                .help("look for a type that contains itself"));
            }
            path.push(key.text());
            self.add_rows(property, &path.join("/"));
            if let Some(inner) = property.get("$ref").and_then(|name| self.definitions.get(name.text())) {
                self.visit(inner, path)?;
            }
            path.pop();
        }
        Ok(())
    }

    fn add_rows(&mut self, property: &Node, path: &str) {
        let mark =
            |name: &str| property.get(&format!("x-kubernetes-{name}")).filter(|mark| mark.is_string()).map(Node::text);
        let row = |path: &str| FieldSpec {
            span: property.span().clone(),
            ..FieldSpec::new(Gvk::new("", "", self.kind), path, false)
        };
        self.found.common_annotations.extend(mark("annotation").map(|_| row(path)));
        self.found.common_labels.extend(mark("label-selector").map(|_| row(path)));
        self.found.name_prefix.extend(mark("identity").map(|_| row(path)));
        if let Some((version, kind)) = mark("object-ref-api-version").zip(mark("object-ref-kind")) {
            let field_specs = vec![row(&format!("{path}/{}", mark("object-ref-name-key").unwrap_or("name")))];
            let (group, version, kind) = ("".into(), version.into(), kind.into());
            self.found.name_reference.push(NameReference { group, version, kind, field_specs });
        }
    }
}
