//! kustomize's name suffix: ten characters of a hash of the object's data.

use cmgen_resource::{Resource, ResourceSet, StepKind, set_field};
use cmgen_source::{Diagnostic, Result, Span};
use cmgen_yaml::{Entry, Node, Scalar, Tag, Value};
use sha2::{Digest, Sha256};

/// Hex digits, with those changed that could spell a word or make the suffix a number.
const ALPHABET: &[u8; 16] = b"gh2k456789mbcdtf";

/// A hash suffix has this many characters after its dash.
pub const HASH_LENGTH: usize = 10;

/// Splits a name into its stem and its hash, if it ends in what could be a hash suffix.
pub fn split_hash_suffix(name: &str) -> Option<(&str, &str)> {
    let could_be_hash = |text: &str| text.len() == HASH_LENGTH && text.bytes().all(|byte| ALPHABET.contains(&byte));
    name.rsplit_once('-').filter(|(_, suffix)| could_be_hash(suffix))
}

/// The suffix for a ConfigMap or Secret with this content.
pub fn content_hash(root: &Node) -> Result<String> {
    let kind = root.text_in(&["kind"]);
    let (always, if_a_map): (&[&str], _) = match kind {
        "ConfigMap" => (&["data"], "binaryData"),
        "Secret" => (&["data", "type"], "stringData"),
        _ => {
            return Err(Diagnostic::new("cmgen can add a hash suffix only to a ConfigMap or a Secret")
                .at(root.span())
                .help("disable the name suffix hash for this object"));
        }
    };
    let string = |text: &str| Node::string(text, &Span::default());
    let mut fields = vec![Entry::new("kind", string(kind)), Entry::new("name", string(""))];
    for &name in always.iter().chain(root.get(if_a_map).filter(|map| !map.is_scalar()).map(|_| &if_a_map)) {
        let value = match root.get(name) {
            Some(map) if map.is_map() && map.entries().iter().all(|entry| is_tagged_as_string(&entry.value)) => {
                map.clone()
            }
            Some(map) if map.is_map() => map.through_json()?,
            Some(list) if list.is_list() => Node::null(list.span()),
            scalar => string(scalar.map_or("", Node::text)),
        };
        fields.push(Entry::new(name, value));
    }
    let mut json = String::new();
    cmgen_yaml::write_json(&Node::map(fields, root.span()), &mut json)?;
    let digits = Sha256::digest(json).into_iter().flat_map(|byte| [byte >> 4, byte & 0xf]);
    Ok(digits.take(HASH_LENGTH).map(|digit| char::from(ALPHABET[usize::from(digit)])).collect())
}

fn is_tagged_as_string(node: &Node) -> bool {
    matches!(node.value(), Value::Scalar(Scalar { tag: Tag::Str, .. }))
}

/// Whether a field of the metadata was copied from a Secret's value.
pub(crate) fn has_secret(resource: &Resource, field: &str) -> bool {
    resource.root.get_in(&["metadata", field]).is_some_and(Node::holds_secret)
}

/// Renames each object that is to get a suffix. `is_large` lets the hashing use all cores.
pub fn add_hash_suffixes(set: &mut ResourceSet, at: &Span, is_large: bool) -> Result<()> {
    let marked: Vec<_> = set.iter().filter(|(_, resource)| resource.state.needs_hash).collect();
    let hash = |resource: &Resource| content_hash(&resource.root).map_err(|error| error.context(resource.id()));
    let suffixes = cmgen_parallel::map_if(is_large, &marked, |&(slot, resource)| Ok((slot, hash(resource)?)));
    let suffixes = suffixes.into_iter().collect::<Result<Vec<_>>>()?;
    set.begin(StepKind::Hash, at);
    for (slot, suffix) in suffixes {
        set.edit(slot, |resource| {
            resource.remember_id();
            let name = Scalar::new(format!("{}-{suffix}", resource.name()), Tag::Str);
            let name = Node::scalar(name.with_secret(has_secret(resource, "name")), resource.span());
            if let Some(metadata) = resource.root.get_mut("metadata") {
                set_field(metadata, "name", name);
            }
            Ok(())
        })?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use cmgen_source::Source;

    use super::*;

    #[test]
    fn a_suffix_that_was_made_is_recognised() {
        let object = cmgen_yaml::parse_first(&Source::new("", "{kind: ConfigMap, data: {a: b}}")).unwrap().unwrap();
        let hash = content_hash(&object).unwrap();
        assert_eq!(split_hash_suffix(&format!("my-app-{hash}")), Some(("my-app", hash.as_str())));
        for name in [hash.as_str(), "app-production", "app-2456789bc", "app-0123456789"] {
            assert_eq!(split_hash_suffix(name), None, "{name}");
        }
    }
}
