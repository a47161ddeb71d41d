//! A user's OpenAPI v2 document, from `openapi: path:`.

use cmgen_resource::Gvk;
use cmgen_yaml::{Node, Text};
use foldhash::HashMap;

const TYPE_MARK: &str = "x-kubernetes-group-version-kind";

#[derive(Default)]
pub(crate) struct OpenApi {
    definitions: HashMap<Text, Node>,
    types: HashMap<Gvk, Node>,
    is_namespaced: HashMap<Gvk, bool>,
}

fn marked_type(mark: &Node) -> Gvk {
    Gvk::new(mark.text_in(&["group"]), mark.text_in(&["version"]), mark.text_in(&["kind"]))
}

impl OpenApi {
    pub(super) fn new(root: &Node) -> Self {
        let section = |name| root.get(name).map_or(&[][..], Node::entries);
        let mut document = Self::default();
        for definition in section("definitions") {
            document.definitions.insert(definition.name().into(), definition.value.clone());
            for mark in definition.value.get(TYPE_MARK).map_or(&[][..], Node::items) {
                document.types.insert(marked_type(mark), definition.value.clone());
            }
        }
        for path in section("paths") {
            if let Some(mark) = path.value.get_in(&["get", TYPE_MARK]) {
                *document.is_namespaced.entry(marked_type(mark)).or_default() |=
                    path.name().contains("namespaces/{namespace}");
            }
        }
        document
    }

    pub(super) fn of_type(&self, gvk: &Gvk) -> Option<&Node> {
        self.types.get(gvk)
    }

    pub(super) fn is_cluster_scoped(&self, gvk: &Gvk) -> bool {
        self.is_namespaced.get(gvk) == Some(&false)
    }

    /// Follows `$ref`s. The error is the name of a definition that the document lacks.
    pub(super) fn resolve<'a>(&'a self, mut schema: &'a Node) -> Result<&'a Node, &'a str> {
        // More steps than there are definitions would be a cycle.
        for _ in 0..=self.definitions.len() {
            let Some(reference) = schema.get("$ref") else { return Ok(schema) };
            let name = reference.text().trim_start_matches("#/definitions/");
            schema = self.definitions.get(name).ok_or(name)?;
        }
        Err("")
    }
}
