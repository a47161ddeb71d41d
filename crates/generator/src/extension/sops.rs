//! `sops`: encrypted files, as keys or as one value. Without decryption each value stays its ciphertext.

use std::sync::Arc;

use cmgen_formats::{Format, sops};
use cmgen_resource::{KeyOrigin, KeySource};
use cmgen_source::{Diagnostic, Result, Source};
use cmgen_yaml::{Entry, Node, Spanned, Text};
use foldhash::HashMap;

use crate::pair::{Content, Pair};
use crate::{Kind, Request, split_file_source};

const WHOLE_FILE_CURE: &str = "to make the whole file one value, list it as `KEY=PATH`";

pub(crate) fn read(entry: &Spanned<Text>, request: &Request<'_>) -> Result<Vec<Pair>> {
    if request.kind != Kind::Secret {
        return Err(
            Diagnostic::new("`sops` would put decrypted values into a ConfigMap").help("use a `secretGenerator`")
        );
    }
    let (key, path) = split_file_source(entry)?;
    request.sources.allow_decryption(path)?;
    let file = request.sources.read(path)?;
    let source = Source::decode(&file.path, &file.bytes)?;
    source.mark_secret();
    let Some(checksum) = sops::checksum(source.text()) else {
        return Err(Diagnostic::new(format!("`{path}` is not encrypted with SOPS"))
            .help(format!("encrypt it with `sops --encrypt --in-place {path}`, or list it under `envs` or `files`")));
    };
    let decrypt = || (!request.sources.keeps_encrypted()).then(|| request.sources.decrypt(&file)).transpose();
    let origin = |value| KeyOrigin::new(KeySource::Sops, entry.span(), value);
    if let Some(key) = key {
        let value = decrypt()?.map_or_else(|| Content::Text(checksum.into()), Content::of_bytes);
        return Ok(vec![Pair::new(Node::string(key, entry.span()), value, origin(source.whole()))]);
    }
    let encrypted = keys(&source)?;
    let decrypted = decrypt()?.map(|bytes| keys(&Source::decode(&file.path, &bytes)?)).transpose()?;
    let decrypted: HashMap<&str, &Node> = decrypted.iter().flatten().map(|it| (it.name(), &it.value)).collect();
    // Keys and values keep their places in the encrypted file, which is the one that people open.
    let pair = |entry: &Entry| {
        let value = decrypted.get(entry.name()).copied().unwrap_or(&entry.value);
        Pair::text(
            Node::string(entry.name(), entry.key.span()),
            value.text_or_empty(),
            origin(entry.value.span().clone()),
        )
    };
    Ok(encrypted.iter().map(pair).collect())
}

fn keys(source: &Arc<Source>) -> Result<Vec<Entry>> {
    if sops::format_of(&source.path().to_string_lossy()).is_none_or(|format| format == Format::Ini) {
        return Err(
            Diagnostic::new("keys can be read only from a `.env`, `.yaml` or `.json` file").help(WHOLE_FILE_CURE)
        );
    }
    let documents = sops::read(source)?;
    let entries: Vec<Entry> = documents.iter().flat_map(Node::entries).cloned().collect();
    match entries.iter().find(|entry| !entry.value.is_scalar()) {
        Some(nested) => {
            Err(Diagnostic::new(format!("this is {}, but a key's value must be text", nested.value.describe()))
                .at(nested.key.span())
                .help(WHOLE_FILE_CURE))
        }
        None => Ok(entries),
    }
}
