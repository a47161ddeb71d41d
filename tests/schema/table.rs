//! Derives the table of built-in kinds from the API server's OpenAPI document: names and types, and no prose.

use std::collections::{BTreeMap, BTreeSet};

use cmgen_schema::KUBERNETES_VERSION;
use serde_json::{Map, Value};

use super::api::{Api, type_named_by};
use super::assert_is_stored;

const TABLE: &str = "crates/schema/src/builtin/kubernetes.txt";

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn the_table_is_the_api_servers() {
    let api = Api::start();
    let version = api.openapi["info"]["version"].as_str().unwrap();
    assert!(version.trim_start_matches('v').starts_with(KUBERNETES_VERSION), "the API server is {version}");
    assert_is_stored(TABLE, &derive(&api));
}

fn derive(api: &Api) -> String {
    let definitions = api.openapi["definitions"].as_object().unwrap();
    let mut writer = Writer { definitions, pending: Vec::new() };
    let mut kinds = BTreeSet::new();
    for (id, definition) in definitions {
        let gvks = definition["x-kubernetes-group-version-kind"].as_array().into_iter().flatten();
        for (api_version, kind) in gvks.map(type_named_by).filter(|kind| api.collections.contains_key(kind)) {
            kinds.insert(format!("kind {api_version} {kind} {}\n", writer.reference(id)));
        }
    }
    let mut types = BTreeMap::new();
    while let Some(id) = writer.pending.pop() {
        types.entry(writer.name(id)).or_insert_with(|| writer.fields(&definitions[id]));
    }
    let header = format!(
        "# Derived from the OpenAPI document of Kubernetes {KUBERNETES_VERSION} (the Kubernetes Authors, Apache-2.0).\n\
         # Generated: run `UPDATE=1 cargo test schema::table -- --ignored`.\n"
    );
    [header].into_iter().chain(kinds).chain(types.iter().map(|(name, fields)| format!("{name}{fields}\n"))).collect()
}

struct Writer<'a> {
    definitions: &'a Map<String, Value>,
    /// The definitions that have been referred to.
    pending: Vec<&'a str>,
}

impl<'a> Writer<'a> {
    /// The last part of an id, with its group and version if that is not unique.
    fn name(&self, id: &str) -> String {
        let parts: Vec<&str> = id.split('.').collect();
        let suffix = format!(".{}", parts[parts.len() - 1]);
        let is_unique = self.definitions.keys().filter(|other| other.ends_with(&suffix)).count() == 1;
        parts[parts.len() - if is_unique { 1 } else { 3 }..].join(".")
    }

    fn fields(&mut self, definition: &'a Value) -> String {
        let required = definition["required"].as_array().map_or(&[][..], Vec::as_slice);
        let properties: BTreeMap<_, _> = definition["properties"].as_object().unwrap().iter().collect();
        let field = |(name, property): (&String, &'a Value)| match name.as_str() {
            // The server drops the status of a new object.
            "status" => " status:any".into(),
            _ if required.iter().any(|it| it == name) => format!(" {name}!:{}", self.written(property)),
            _ => format!(" {name}:{}", self.written(property)),
        };
        properties.into_iter().map(field).collect()
    }

    fn written(&mut self, property: &'a Value) -> String {
        if let Some(reference) = property["$ref"].as_str() {
            return self.reference(reference.trim_start_matches("#/definitions/"));
        }
        if let Some(choices) = property["enum"].as_array() {
            return format!("({})", choices.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("|"));
        }
        match property["type"].as_str().unwrap() {
            "array" => format!("[{}]", self.written(&property["items"])),
            "object" => format!("{{{}}}", self.written(&property["additionalProperties"])),
            "integer" => property["format"].as_str().unwrap().into(),
            "boolean" => "bool".into(),
            "string" => "string".into(),
            other => panic!("the table cannot express the type {other}"),
        }
    }

    fn reference(&mut self, id: &'a str) -> String {
        match self.name(id).as_str() {
            "Quantity" => "quantity".into(),
            "IntOrString" => "int-or-string".into(),
            "Time" | "MicroTime" => "time".into(),
            // The schema inside a CustomResourceDefinition is very large, and nearly always written by a program.
            "JSONSchemaProps" => "{any}".into(),
            _ if self.definitions[id].get("properties").is_none() => "any".into(),
            name => {
                self.pending.push(id);
                name.into()
            }
        }
    }
}
