//! What a ksops generator makes, read without decrypting. SOPS leaves the keys in clear, and usually the names too.

use std::sync::Arc;

use cmgen_formats::sops;
use cmgen_generator::split_file_source;
use cmgen_resource::{Resource, base64, secrecy};
use cmgen_source::{Diagnostic, Requirement, Result, Source, Span};
use cmgen_yaml::{Entry, Node, Spanned, Text, Value};

use crate::Part;
use crate::config::{Ksops, SecretFrom};
use crate::layer::Layer;

/// The objects, with the ciphertext in place of each encrypted value.
pub(super) fn read_encrypted(layer: &Layer<'_>, config: &Resource, generator: &Ksops) -> Result<Vec<Resource>> {
    let mut documents = Vec::new();
    for entry in &generator.files {
        let Some(source) = open(layer, entry, entry)? else { continue };
        let (named, unnamed): (Vec<_>, Vec<_>) =
            sops::read(&source).map_err(|error| error.included_from(entry.span()))?.into_iter().partition(has_clear_id);
        if !unnamed.is_empty() {
            layer.omit(
                Part::Generator,
                needs_ksops(format!("the names of the objects in `{}` are encrypted", entry.value), entry.span()),
            );
        }
        documents.extend(named);
    }
    for entry in &generator.secret_from {
        documents.push(secret(layer, entry)?);
    }
    documents.iter_mut().for_each(mark_ciphertext);
    let mut objects = layer.objects(documents)?;
    objects.iter_mut().for_each(|object| object.state.is_encrypted = true);
    if !objects.is_empty() {
        layer.omit(
            Part::Decryption,
            needs_ksops(format!("the values that {} decrypts were not read", config.id()), config.span()),
        );
    }
    Ok(objects)
}

fn needs_ksops(message: String, at: &Span) -> Diagnostic {
    Diagnostic::new(message)
        .at(at)
        .help("to run ksops, pass `--enable-alpha-plugins --enable-exec`")
        .requiring(Requirement::Plugins)
}

/// Gives `None` for a missing file, which fails the build at its end.
fn open(layer: &Layer<'_>, entry: &Spanned<Text>, path: &str) -> Result<Option<Arc<Source>>> {
    let file = layer.loader.read_unrestricted(path).map_err(|error| error.at(entry.span()));
    let Some(file) = layer.if_available(Part::Generator, file)? else { return Ok(None) };
    let source = Source::decode(file.path, &file.bytes).map_err(|error| error.included_from(entry.span()))?;
    source.mark_secret();
    if !sops::is_encrypted(source.text()) {
        return Err(Diagnostic::new(format!("`{path}` is not encrypted with SOPS, so ksops refuses it"))
            .at(entry.span())
            .help(
                "encrypt it with `sops --encrypt --in-place`; if it contains no secrets, list it under `resources`",
            ));
    }
    Ok(Some(source))
}

fn has_clear_id(document: &Node) -> bool {
    let fields: [&[&str]; 4] = [&["apiVersion"], &["kind"], &["metadata", "name"], &["metadata", "namespace"]];
    let annotations = document.get_in(&["metadata", "annotations"]).map_or(&[][..], Node::entries);
    let instructions = annotations.iter().filter(|entry| [super::BEHAVIOR, super::NEEDS_HASH].contains(&entry.name()));
    let values = fields.into_iter().filter_map(|path| document.get_in(path));
    !values.chain(instructions.map(|entry| &entry.value)).any(secrecy::is_encrypted)
}

fn secret(layer: &Layer<'_>, entry: &Spanned<SecretFrom>) -> Result<Node> {
    let at = entry.span();
    let mut string_data = whole_files(layer, &entry.files, str::to_owned)?;
    for path in &entry.envs {
        let Some(source) = open(layer, path, path)? else { continue };
        string_data.extend(sops::read(&source)?.iter().flat_map(Node::entries).cloned());
    }
    let data = whole_files(layer, &entry.binary_files, |text| base64::encode(text))?;

    let mut fields =
        vec![Entry::new("apiVersion", Node::string("v1", at)), Entry::new("kind", Node::string("Secret", at))];
    fields.extend(entry.metadata.clone().map(|metadata| Entry::new("metadata", metadata)));
    fields.extend(entry.secret_type.clone().map(|secret_type| Entry::new("type", secret_type)));
    for (field, keys) in [("stringData", string_data), ("data", data)] {
        if !keys.is_empty() {
            // Of two sources for one key, the later wins.
            fields.push(Entry::new(field, cmgen_resource::as_string_map(&Node::map(keys, at))));
        }
    }
    Ok(Node::map(fields, at))
}

/// The whole encrypted file stands for each value, so that the value changes when the file does.
fn whole_files(layer: &Layer<'_>, entries: &[Spanned<Text>], encode: fn(&str) -> String) -> Result<Vec<Entry>> {
    let mut keys = Vec::new();
    for entry in entries {
        let (key, path) = split_file_source(entry).map_err(|error| error.at(entry.span()))?;
        let Some(source) = open(layer, entry, path)? else { continue };
        let key = Node::string(key.or(path.rsplit('/').next()).unwrap_or(path), entry.span());
        keys.push(Entry { key, value: Node::string(encode(source.text()), &source.whole()) });
    }
    Ok(keys)
}

/// What someone chose to encrypt is a secret, whatever kind of object it is in.
fn mark_ciphertext(node: &mut Node) {
    match node.value_mut() {
        Value::Scalar(scalar) => scalar.secret |= sops::is_ciphertext(&scalar.text),
        Value::List(items) => items.iter_mut().for_each(mark_ciphertext),
        Value::Map(entries) => entries.iter_mut().for_each(|entry| mark_ciphertext(&mut entry.value)),
    }
}
