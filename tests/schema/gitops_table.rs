//! Derives the table of the kinds of Flux and Argo CD from their CustomResourceDefinitions: only names and types.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::Value;

use super::assert_is_stored;
use crate::support::{Project, repository};

const TABLE: &str = "crates/schema/src/gitops/flux_and_argocd.txt";
const HEADER: &str = "# Derived from the CustomResourceDefinitions of Flux and Argo CD (their authors, Apache-2.0).\n\
    # Generated: run `UPDATE=1 cargo test schema::gitops_table -- --ignored`.\n";

#[test]
#[ignore = "needs flux and ../shared"]
fn the_table_has_the_kinds_of_flux_and_argo_cd() {
    let project = Project::new();
    let export = ["install", "--export", "--components-extra=image-reflector-controller,image-automation-controller"];
    let flux = project.run(project.command("flux").args(export)).succeeds().stdout;
    let argo_cd = ["application", "applicationset", "appproject"].map(|kind| {
        fs::read_to_string(repository(&format!("../shared/conformance/real/argo-cd/manifests/crds/{kind}-crd.yaml")))
            .unwrap()
    });
    let documents = [&flux].into_iter().chain(&argo_cd).flat_map(|text| text.split("\n---\n"));

    let (mut kinds, mut types) = (BTreeSet::new(), Types::default());
    for definition in documents.map(|document| serde_yaml::from_str::<Value>(document).unwrap()) {
        let spec = &definition["spec"];
        for version in spec["versions"].as_array().into_iter().flatten().filter(|version| version["served"] == true) {
            let [group, name, kind] =
                [&spec["group"], &version["name"], &spec["names"]["kind"]].map(|it| it.as_str().unwrap());
            let mut schema = version["schema"]["openAPIV3Schema"].clone();
            // The server drops the status of a new object, and the other three are checked for every kind.
            for field in ["apiVersion", "kind", "metadata", "status"] {
                schema["properties"][field] = Value::Null;
            }
            kinds.insert(format!("kind {group}/{name} {kind} {}\n", types.written(kind, &schema)));
        }
    }
    let lines: BTreeSet<String> = types.names.iter().map(|(fields, name)| format!("{name}{fields}\n")).collect();
    assert_is_stored(TABLE, &[HEADER.to_owned()].into_iter().chain(kinds).chain(lines).collect::<String>());
}

/// A definition repeats its types, so maps with the same fields become one type here.
#[derive(Default)]
struct Types {
    /// The key is the type's list of fields.
    names: BTreeMap<String, String>,
}

impl Types {
    /// How the table writes the type of a field.
    fn written(&mut self, field: &str, schema: &Value) -> String {
        let is_open = schema["x-kubernetes-preserve-unknown-fields"] == true;
        match (schema["type"].as_str(), schema["properties"].as_object()) {
            (Some("object"), Some(properties)) if !is_open => {
                let properties: BTreeMap<_, _> = properties.iter().collect();
                let fields =
                    properties.into_iter().map(|(name, it)| format!(" {name}:{}", self.written(name, it))).collect();
                self.name(field, fields)
            }
            (Some("object"), _) => format!("{{{}}}", self.written(field, &schema["additionalProperties"])),
            (Some("array"), _) => format!("[{}]", self.written(field, &schema["items"])),
            (Some("integer"), _) => "int64".into(),
            (Some("boolean"), _) => "bool".into(),
            (Some("string"), _) => "string".into(),
            _ => "any".into(),
        }
    }

    /// A type is named after the first field that has it.
    fn name(&mut self, field: &str, fields: String) -> String {
        let stem = field[..1].to_uppercase() + &field[1..];
        let mut candidates = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}{number}")));
        let free = candidates.find(|name| !self.names.values().any(|taken| taken == name)).unwrap();
        self.names.entry(fields).or_insert(free).clone()
    }
}
