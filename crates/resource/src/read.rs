//! From the documents of a file to objects.

use std::collections::VecDeque;
use std::sync::Arc;

use cmgen_source::{Diagnostic, Result, Source};
use cmgen_yaml::Node;

use crate::set::check_object_count;
use crate::{MAX_OBJECTS, Resource, secrecy};

/// Reads the objects in a file, a patch or a program's output.
pub fn read_resources(source: &Arc<Source>) -> Result<Vec<Resource>> {
    objects_in(cmgen_yaml::parse_documents(source)?)
}

/// Drops empty documents, and puts the items of each `…List` after the other objects.
pub fn objects_in(documents: Vec<Node>) -> Result<Vec<Resource>> {
    let has_list = documents.iter().any(|document| document.get("items").is_some());
    let mut pending = match &documents[..] {
        [only] if is_plain_wrapper(only) => only.get("items").map_or(&[][..], Node::items).iter().cloned().collect(),
        _ => VecDeque::from(documents),
    };
    let mut objects = Vec::with_capacity(pending.len().min(MAX_OBJECTS));
    while let Some(document) = pending.pop_front() {
        if document.is_empty() {
            continue;
        }
        match document.get("items").filter(|_| document.text_in(&["kind"]).ends_with("List")) {
            None => {
                let object = Resource::new(document)?;
                check_object_count(objects.len(), &object)?;
                objects.push(object);
            }
            Some(items) if items.is_list() || items.is_null() => {
                for item in items.items() {
                    pending.push_back(item.as_json_text()?);
                }
            }
            Some(items) => {
                return Err(
                    Diagnostic::new(format!("`items` must be a list, not {}", items.describe())).at(items.span())
                );
            }
        }
    }
    // An alias reaches no further than its document, so only the items of a list can share a value.
    if has_list && objects.iter().any(Resource::is_secret) {
        let mut roots: Vec<_> = objects.iter().map(|object| object.root.clone()).collect();
        secrecy::mark_aliases(&mut roots);
        objects.iter_mut().zip(roots).for_each(|(object, root)| object.root = root);
    }
    Ok(objects)
}

/// A file that is one `List` is unwrapped as it stands; other lists pass through JSON.
fn is_plain_wrapper(document: &Node) -> bool {
    matches!(document.text_in(&["kind"]), "List" | "ResourceList")
        && (document.get("items").is_some() || document.get("functionConfig").is_some())
}
