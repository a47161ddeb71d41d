//! The schemas of custom resources, from CustomResourceDefinitions and from files of JSON Schema.

mod json_schema;

use cmgen_resource::Gvk;
use cmgen_yaml::Node;

use self::json_schema::Dialect;
use crate::format::Format;
use crate::model::{Schema, TypeId};
use crate::violation::Violation;
use crate::walk::Walk;

/// The schema of one version of one kind.
pub struct CustomSchema {
    schema: Schema,
    root: TypeId,
}

impl CustomSchema {
    /// `None` unless the CustomResourceDefinition has a schema for this version.
    pub fn from_definition(definition: &Node, version: &str) -> Option<Self> {
        let version = versions(definition).find(|entry| entry.text_in(&["name"]) == version)?;
        let keeps_unknown = definition.text_in(&["spec", "preserveUnknownFields"]) == "true";
        let dialect = if keeps_unknown { Dialect::JsonSchema } else { Dialect::Structural };
        Some(Self::read(version.get_in(&["schema", "openAPIV3Schema"])?, dialect))
    }

    pub fn from_json_schema(document: &Node) -> Self {
        Self::read(document, Dialect::JsonSchema)
    }

    fn read(document: &Node, dialect: Dialect) -> Self {
        let (mut schema, root) = json_schema::read(document, dialect);
        if root != TypeId::ANY {
            // The server drops the status of a new object, and `validate` knows the other three for every kind.
            for field in ["apiVersion", "kind", "metadata", "status"] {
                schema[root].set_field(field, TypeId::ANY);
            }
            schema[root].required.retain(|field| field != "status");
        }
        Self { schema, root }
    }

    /// Checks what [`validate`](crate::validate) leaves out.
    pub fn validate(&self, object: &Node) -> Vec<Violation> {
        let mut walk = Walk::new(&self.schema, None);
        walk.visit(object, self.root);
        walk.finish()
    }
}

/// The group and the kind that a CustomResourceDefinition defines.
pub fn defined_kind(definition: &Node) -> (&str, &str) {
    (definition.text_in(&["spec", "group"]), definition.text_in(&["spec", "names", "kind"]))
}

/// The versions that a cluster serves. There are none unless the object is a CustomResourceDefinition.
pub fn served_versions(definition: &Node) -> impl Iterator<Item = &str> {
    versions(definition).map(|version| version.text_in(&["name"]))
}

fn versions(definition: &Node) -> impl Iterator<Item = &Node> {
    let is_definition = definition.text_in(&["kind"]) == "CustomResourceDefinition"
        && definition.text_in(&["apiVersion"]) == "apiextensions.k8s.io/v1";
    let versions = definition.get_in(&["spec", "versions"]).filter(|_| is_definition).into_iter().flat_map(Node::items);
    versions.filter(|version| version.text_in(&["served"]) != "false")
}

/// The paths at which a directory in kubeconform's layout may have a kind's schema, the most exact one first.
pub fn schema_file_names(gvk: &Gvk) -> Vec<String> {
    let (group, version, kind) = (&gvk.group, &gvk.version, gvk.kind.to_ascii_lowercase());
    // An object must not lead the search out of the directory.
    let is_name = |text: &str| Format::DnsName.accepts(text);
    if !is_name(version) || !is_name(&kind) || !is_name(group) {
        return Vec::new();
    }
    let short_group = group.split('.').next().unwrap_or_default();
    vec![
        format!("{group}/{kind}_{version}.json"),
        format!("{kind}-{short_group}-{version}.json"),
        format!("{kind}_{version}.json"),
    ]
}
