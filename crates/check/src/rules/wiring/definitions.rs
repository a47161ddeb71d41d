//! What a file defines as it is written, without a build.

use std::path::Path;

use cmgen_resource::{Resource, provided_by};
use cmgen_workspace::Workspace;
use cmgen_yaml::{Node, parse_documents};

use super::links::{Address, Definition};
use crate::tree::setting;

/// A file that is missing or is not YAML has none.
pub(super) fn documents_in(workspace: &Workspace, file: &Path) -> Vec<Node> {
    let documents = workspace.tree().source(file).and_then(|source| parse_documents(&source).ok());
    documents.into_iter().flatten().filter(|document| !document.is_empty()).collect()
}

/// The objects among the documents, and the generators of a kustomization.
pub(super) fn definitions_in(documents: &[Node]) -> Vec<Definition> {
    let mut definitions = Vec::new();
    for document in documents {
        if let Ok(object) = Resource::new(document.clone()) {
            definitions.extend(provided_by(&object).iter().map(Definition::of));
        }
        for (kind, field) in [("ConfigMap", "configMapGenerator"), ("Secret", "secretGenerator")] {
            let generators = setting(document, field).into_iter().flat_map(|entry| entry.value.items());
            definitions.extend(generators.filter_map(|generator| generator.get("name")).map(|name| Definition {
                address: Address { kind, name: name.text().into(), namespace: "".into() },
                at: name.span().clone(),
                is_by_product: false,
                keys: None,
            }));
        }
    }
    definitions
}
