//! `mergeValues`: merges a JSON or YAML value into the inherited one, changing only the lines that differ.

use std::sync::Arc;

use cmgen_resource::{Resource, base64};
use cmgen_source::{Diagnostic, Result, Source, Span};
use cmgen_yaml::{Editor, Entry, Node, Spanned, Text};
use foldhash::HashMap;

use super::deep_merge::deep_merge;
use crate::Kind;
use crate::args::{Format, MergeValue};
use crate::pair::{Content, Pair};

const BOM: &str = "\u{feff}";

/// Replaces the value of each pair that is named with its merge into the inherited value.
///
/// `refreshed` holds inherited values that are newer than the target's: templates rendered again.
pub(crate) fn apply(
    entries: &[Spanned<MergeValue>],
    pairs: &mut [Pair],
    target: &Resource,
    refreshed: &mut Vec<Pair>,
    kind: Kind,
) -> Result<()> {
    if entries.is_empty() {
        return Ok(());
    }
    let own: HashMap<Text, usize> =
        pairs.iter().enumerate().map(|(index, pair)| (pair.key.text().into(), index)).collect();
    let inherited: HashMap<&str, &Node> =
        Resource::data_of(&target.root).map(|entry| (entry.name(), &entry.value)).collect();
    for entry in entries {
        let key = entry.key.as_str();
        let refuse = |message: String, help: &str| Diagnostic::new(message).at(entry.span()).help(help);
        let Some(format) = entry.format else {
            return Err(refuse(
                "an entry of `mergeValues` needs a `format`".into(),
                "write `format: json` or `format: yaml`",
            ));
        };
        let Some(&index) = own.get(key) else {
            let error =
                refuse(format!("this generator sets no key `{key}` to merge"), "set it under `files` or `literals`");
            return Err(error.suggest(key, own.keys().map(Text::as_str)));
        };
        let Some(old) = inherited.get(key) else {
            let error =
                refuse(format!("there is no inherited key `{key}` to merge into"), "drop it from `mergeValues`");
            return Err(error.suggest(key, Resource::data_of(&target.root).map(Entry::name)));
        };
        let holds_secret = old.holds_secret();
        let kind = if holds_secret { Kind::Secret } else { kind };
        let old = match refreshed.iter().position(|pair| pair.key.text() == key).map(|at| refreshed.remove(at)) {
            Some(pair) => (pair.value, pair.origin.value),
            None => (decoded(target, key, old), old.span().clone()),
        };
        let pair = &mut pairs[index];
        pair.holds_secret = holds_secret;
        pair.origin.is_merged = true;
        let merged = merge((&old.0, &old.1), (&pair.value, &pair.origin.value), format, kind);
        pair.value =
            Content::Text(merged.map_err(|error| error.context(format_args!("key `{key}`")).at(entry.span()))?.into());
    }
    Ok(())
}

/// The content of an inherited value.
fn decoded(target: &Resource, key: &str, value: &Node) -> Content {
    let is_plain = target.root.get_in(&[if target.is_secret() { "stringData" } else { "data" }, key]).is_some();
    if is_plain {
        return Content::Text(value.text_or_empty().into());
    }
    match base64::decode(value.text()) {
        Some(bytes) => String::from_utf8(bytes)
            .map_or_else(|error| Content::Binary(error.into_bytes()), |text| Content::Text(text.into())),
        None => Content::Binary(Vec::new()),
    }
}

fn merge(old: (&Content, &Span), new: (&Content, &Span), format: Format, kind: Kind) -> Result<String> {
    let (base, over) = (source_of(old, format, kind)?, source_of(new, format, kind)?);
    let mut editor = Editor::open(&base)?;
    if format == Format::Json {
        editor = editor.in_json();
    }
    // An empty override changes nothing.
    if let Some(over) = cmgen_yaml::parse_first(&over)?.filter(|over| !over.is_null()) {
        *editor.root_mut() = deep_merge(Some(editor.root()), &over);
    }
    let bom = if matches!(old.0, Content::Text(text) if text.starts_with(BOM)) { BOM } else { "" };
    Ok(format!("{bom}{}", editor.finish()?))
}

/// A value as a source of one valid document, whose positions are those of the user's own file.
fn source_of((content, span): (&Content, &Span), format: Format, kind: Kind) -> Result<Arc<Source>> {
    let Content::Text(text) = content else {
        return Err(Diagnostic::new("this value is not UTF-8 text, so it cannot be merged")
            .at(span)
            .help("save it as UTF-8"));
    };
    let document = text.strip_prefix(BOM).unwrap_or(text);
    let source = match span.source().filter(|file| file.host().is_none() && file.text() == text) {
        Some(file) => Source::new(file.path(), document),
        None => Source::embedded(span, document),
    };
    if kind == Kind::Secret {
        source.mark_secret();
    }
    if format == Format::Json && !document.trim().is_empty() {
        cmgen_yaml::require_json(&source)
            .map_err(|error| error.help("correct it; or, if it is YAML, write `format: yaml`"))?;
    }
    let documents = cmgen_yaml::parse_documents(&source)?;
    match documents.iter().filter(|document| !document.is_null()).nth(1) {
        Some(second) => Err(Diagnostic::new("a value of several documents cannot be merged")
            .at(second.span())
            .help("give each document a key of its own")),
        None => Ok(source),
    }
}
