//! The API server's rules for ConfigMaps and Secrets, so that a bad build is refused before any of it is written.

use cmgen_resource::DATA_FIELDS;
use cmgen_resource::server::{self, MAX_ANNOTATION_BYTES, MAX_DATA_BYTES, MAX_LABEL_LENGTH, MAX_NAME_LENGTH};
use cmgen_source::{Diagnostic, Result, Span};
use cmgen_yaml::Node;
use serde_json::Value;

use crate::desired::Desired;
use crate::object::{Id, Kind};

/// For each type of Secret, sets of keys of which it must have one each.
const REQUIRED_KEYS: [(&str, &[&[&str]]); 5] = [
    ("kubernetes.io/tls", &[&["tls.crt"], &["tls.key"]]),
    ("kubernetes.io/basic-auth", &[&["username", "password"]]),
    ("kubernetes.io/ssh-auth", &[&["ssh-privatekey"]]),
    ("kubernetes.io/dockercfg", &[&[".dockercfg"]]),
    ("kubernetes.io/dockerconfigjson", &[&[".dockerconfigjson"]]),
];

/// Where the key at the end of `path` was written.
pub(crate) fn place<'a>(root: &'a Node, path: &[&str]) -> &'a Span {
    let entry = path.split_last().and_then(|(key, parents)| root.get_in(parents)?.entry(key));
    entry.map_or(root.span(), |entry| entry.key.span())
}

pub(crate) fn identity(id: &Id, root: &Node) -> Result<()> {
    if root.text_in(&["apiVersion"]) != "v1" {
        return Err(Diagnostic::new("its apiVersion must be `v1`"));
    }
    if id.name.len() > MAX_NAME_LENGTH || !server::is_dns_name(&id.name) {
        return Err(Diagnostic::new("Kubernetes does not allow this name").help(format!(
            "use at most {MAX_NAME_LENGTH} lower-case letters, digits, `-` and `.`, hash suffix included"
        )));
    }
    let namespace = &id.scope.namespace;
    if namespace.len() > MAX_LABEL_LENGTH || namespace.contains('.') || !server::is_dns_name(namespace) {
        return Err(Diagnostic::new(format!("`{namespace}` is not a valid namespace"))
            .help(format!("use at most {MAX_LABEL_LENGTH} lower-case letters, digits and `-`")));
    }
    Ok(())
}

/// Checks the fields, their types and the spelling of keys.
pub(crate) fn manifest(desired: &Desired) -> Result<()> {
    let (kind, manifest, root) = (desired.id.kind(), &desired.manifest, &desired.resource.root);
    let own_fields: &[&str] = if kind == Kind::Secret { &["stringData", "type"] } else { &["binaryData"] };
    let known =
        || ["apiVersion", "kind", "metadata", "data", "immutable"].into_iter().chain(own_fields.iter().copied());
    for (field, value) in entries(manifest) {
        let refusal = |message| Diagnostic::new(message).at(place(root, &[field]));
        match field {
            _ if known().all(|name| name != field) => {
                return Err(refusal(format!("a {} has no field `{field}`", kind.name())).suggest(field, known()));
            }
            _ if value.is_null() => {}
            "immutable" if !value.is_boolean() => return Err(refusal("`immutable` must be true or false".into())),
            "type" if !value.is_string() => return Err(refusal("`type` must be a string".into())),
            _ => {}
        }
    }
    for field in DATA_FIELDS {
        strings(&manifest[field], root, &[field], |key, _| {
            let is_repeated = field == "binaryData" && manifest["data"].get(key).is_some();
            if is_repeated {
                return Err(Diagnostic::new(format!("the key `{key}` is in both `data` and `binaryData`")));
            }
            data_key(key, desired.shown_key(key))
        })?;
    }
    strings(&manifest["metadata"]["labels"], root, &["metadata", "labels"], label)?;
    strings(&manifest["metadata"]["annotations"], root, &["metadata", "annotations"], |name, _| {
        qualified_name("annotation", name, server::is_annotation_key)
    })
}

/// Checks sizes, and what a Secret's type asks for.
pub(crate) fn content(desired: &Desired) -> Result<()> {
    let object = &desired.object;
    let decoded = |text: &String| text.len() / 4 * 3 - (text.len() - text.trim_end_matches('=').len());
    let data =
        object.data.values().map(|text| if desired.id.kind() == Kind::Secret { decoded(text) } else { text.len() });
    let bytes: usize = data.chain(object.binary_data.values().map(decoded)).sum();
    if bytes > MAX_DATA_BYTES {
        return Err(Diagnostic::new(format!(
            "its values take {bytes} bytes, and at most {MAX_DATA_BYTES} are allowed"
        ))
        .help("split it into several objects"));
    }
    let bytes: usize = object.annotations().iter().map(|(name, value)| name.len() + value.len()).sum();
    if bytes > MAX_ANNOTATION_BYTES {
        let limit = MAX_ANNOTATION_BYTES;
        return Err(Diagnostic::new(format!("its annotations take {bytes} bytes, and at most {limit} are allowed")));
    }
    let secret_type = object.secret_type();
    let required = REQUIRED_KEYS.iter().filter(|(name, _)| *name == secret_type).flat_map(|(_, sets)| *sets);
    let is_provided = |key: &&str| object.data.is_empty() || object.data.contains_key(*key) || desired.ignores(key);
    match required.into_iter().find(|keys| !keys.iter().any(is_provided)) {
        Some(keys) => Err(Diagnostic::new(format!("the type {secret_type} needs the key `{}`", keys.join("` or `")))),
        None => Ok(()),
    }
}

fn entries(map: &Value) -> impl Iterator<Item = (&str, &Value)> {
    map.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value))
}

/// Checks a map of strings, in which null stands for the empty one.
fn strings(map: &Value, root: &Node, path: &[&str], check: impl Fn(&str, &str) -> Result<()>) -> Result<()> {
    if !map.is_object() && !map.is_null() {
        return Err(Diagnostic::new(format!("`{}` must be a map", path.join("."))).at(place(root, path)));
    }
    entries(map).try_for_each(|(key, value)| {
        let checked = match value {
            Value::String(text) => check(key, text),
            Value::Null => check(key, ""),
            _ => Err(Diagnostic::new(format!("the value of `{key}` must be a string")).help("put it in quotes")),
        };
        checked.map_err(|error| error.at(place(root, &[path, &[key]].concat())))
    })
}

fn data_key(key: &str, shown: &str) -> Result<()> {
    if server::is_valid_key(key) {
        return Ok(());
    }
    Err(Diagnostic::new(format!("Kubernetes does not allow the key `{shown}`"))
        .help(format!("use at most {MAX_NAME_LENGTH} letters, digits, `-`, `_` and `.`, and do not start with `..`")))
}

fn label(name: &str, value: &str) -> Result<()> {
    qualified_name("label", name, server::is_label_key)?;
    if server::is_label_value(value) {
        return Ok(());
    }
    Err(Diagnostic::new(format!("Kubernetes does not allow the value of the label `{name}`")).help(label_rule()))
}

fn qualified_name(what: &str, name: &str, is_valid: fn(&str) -> bool) -> Result<()> {
    if is_valid(name) {
        return Ok(());
    }
    Err(Diagnostic::new(format!("Kubernetes does not allow the {what} name `{name}`")).help(label_rule()))
}

fn label_rule() -> String {
    format!("use at most {MAX_LABEL_LENGTH} letters, digits, `-`, `_` and `.`, with a letter or digit at each end")
}
