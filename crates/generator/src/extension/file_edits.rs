//! `mergeValues` and `append`: changes inside the text of an inherited key.

use std::path::Path;
use std::sync::Arc;

use cmgen_formats::{Format, Merge, Missing, sops};
use cmgen_resource::server::stored_values;
use cmgen_resource::{FileEdit, KeyOrigin, KeySource, Resource, source_of_value};
use cmgen_source::{Diagnostic, Result, Source, Span};
use cmgen_yaml::{Node, Spanned, Text};
use foldhash::HashMap;

use crate::pair::{Content, Pair};
use crate::{GeneratorArgs, Kind, MergeValue, Request};

const BOM: &str = "\u{feff}";

/// An entry of `mergeValues` or `append`.
pub(crate) struct Wanted {
    pub key: Text,
    at: Span,
    merge: Option<Merge>,
}

pub(crate) fn wanted(args: &GeneratorArgs) -> Result<Vec<Wanted>> {
    let merges = args.merge_values.iter().map(|entry| {
        let MergeValue { key, format, document, list_keys, remove } = MergeValue::read(entry)?;
        let merge = Merge { format: format.map_or_else(|| format_of(&key, entry), Ok)?, document, list_keys, remove };
        Ok(Wanted { key, at: entry.span().clone(), merge: Some(merge) })
    });
    let appended = |key: &Spanned<Text>| Ok(Wanted { key: key.value.clone(), at: key.span().clone(), merge: None });
    let wanted: Vec<Wanted> = merges.chain(args.append.iter().map(appended)).collect::<Result<_>>()?;
    let mut seen: HashMap<&str, &Span> = HashMap::default();
    for entry in &wanted {
        if let Some(first) = seen.insert(&entry.key, &entry.at).filter(|_| entry.merge.is_none()) {
            return Err(Diagnostic::new(format!("the text of `{}` would be added twice", entry.key))
                .at(&entry.at)
                .related(first, "first listed here")
                .help("list it once, under `mergeValues` or under `append`"));
        }
    }
    Ok(wanted)
}

fn format_of(key: &str, entry: &Node) -> Result<Format> {
    Format::of_name(key).ok_or_else(|| {
        Diagnostic::new(format!("cannot detect the file format from the name `{key}`")).at(entry.span()).help(format!(
            "write `{{key: {key}, format: …}}` with json, yaml, toml, properties, ini or dotenv; \
             or add lines to a file of another format with `append`"
        ))
    })
}

/// Replaces the value of each pair that is named with the inherited value, changed by it.
///
/// `refreshed` holds inherited values that are newer than the target's: templates rendered again.
pub(crate) fn apply(
    wanted: &[Wanted],
    pairs: &mut Vec<Pair>,
    target: &Resource,
    refreshed: &mut Vec<Pair>,
    request: &Request<'_>,
) -> Result<()> {
    if wanted.is_empty() {
        return Ok(());
    }
    let mut own: HashMap<Text, usize> = pairs.iter().zip(0..).map(|(pair, at)| (pair.key.text().into(), at)).collect();
    let stored = stored_values(target);
    let stored: HashMap<&str, _> = stored.iter().map(|value| (value.entry.name(), value)).collect();
    let mut results: HashMap<&str, Pair> = HashMap::default();
    for entry in wanted {
        let key = entry.key.as_str();
        let refuse = |message: String, help: &str| Diagnostic::new(message).at(&entry.at).help(help);
        if !own.contains_key(key) && entry.merge.as_ref().is_some_and(|merge| !merge.remove.is_empty()) {
            own.insert(key.into(), pairs.len());
            let origin = KeyOrigin::new(KeySource::Literal, &entry.at, entry.at.clone());
            pairs.push(Pair::text(Node::string(key, &entry.at), "", origin));
        }
        let (verb, field) = if entry.merge.is_some() { ("merge", "mergeValues") } else { ("append", "append") };
        let Some(&index) = own.get(key) else {
            let error =
                refuse(format!("this generator sets no key `{key}` to {verb}"), "set it under `files` or `literals`");
            return Err(error.suggest(key, own.keys().map(Text::as_str)));
        };
        let Some(old) = stored.get(key) else {
            let to = if entry.merge.is_some() { "into" } else { "to" };
            let error = refuse(
                format!("there is no inherited key `{key}` to {verb} {to}"),
                &format!("delete it from `{field}`"),
            );
            return Err(error.suggest(key, stored.keys().copied()));
        };
        let newer = refreshed.iter().position(|pair| pair.key.text() == key).map(|at| refreshed.remove(at));
        let inherited = results.remove(key).or(newer).unwrap_or_else(|| {
            let origin = KeyOrigin::new(KeySource::Literal, &entry.at, old.entry.value.span().clone());
            let content = old.bytes().map_or(Content::Binary(Vec::new()), |bytes| Content::of_bytes(bytes.into()));
            Pair::new(old.entry.key.clone(), content, origin)
        });
        let holds_secret = request.kind == Kind::Secret || old.entry.value.holds_secret() || pairs[index].holds_secret;
        let result = edited(entry, inherited, &pairs[index], holds_secret, request.sources.keeps_encrypted());
        results.insert(key, result.map_err(|error| error.context(format_args!("key `{key}`")).at(&entry.at))?);
    }
    results.into_iter().for_each(|(key, result)| pairs[own[key]] = result);
    Ok(())
}

fn edited(entry: &Wanted, inherited: Pair, own: &Pair, holds_secret: bool, keeps_encrypted: bool) -> Result<Pair> {
    let (old_text, own_text) = (text_of(&inherited)?, text_of(own)?);
    let mut origin = KeyOrigin { edits: inherited.origin.edits.clone(), ..own.origin.clone() };
    let text = match [old_text, own_text].into_iter().find(|text| sops::is_ciphertext(text)) {
        // The result is not known either. It stays ciphertext, and differs whenever a part does.
        Some(ciphertext) if keeps_encrypted => format!("{ciphertext}{old_text}{own_text}]"),
        Some(_) => {
            let help = "list its file under `sops` in a `secretGenerator`, which decrypts it first";
            return Err(Diagnostic::new("this value is encrypted, so its text cannot be changed").help(help));
        }
        None => {
            let edit = FileEdit {
                entry: entry.at.clone(),
                inherited: source_of_value(old_text, &inherited.origin.value, holds_secret),
                own: source_of_value(own_text, &own.origin.value, holds_secret),
                template: own.origin.file().filter(|_| own.origin.source == KeySource::Template).cloned(),
                merge: entry.merge.clone(),
            };
            let text = text_after(&edit, Missing::Refuse)?;
            origin.edits.push(edit);
            [if old_text.starts_with(BOM) { BOM } else { "" }, &text].concat()
        }
    };
    Ok(Pair { holds_secret, ..Pair::new(own.key.clone(), Content::Text(text.into()), origin) })
}

fn text_of(pair: &Pair) -> Result<&str> {
    match &pair.value {
        Content::Text(text) => Ok(text),
        Content::Binary(bytes) => Err(not_text(bytes, &pair.origin.value)),
    }
}

/// `written` is the span of the value, which for a binary file is an empty text with that file's path.
fn not_text(bytes: &[u8], written: &Span) -> Diagnostic {
    let path = written.path().unwrap_or(Path::new(""));
    let error = match Source::decode(path, bytes) {
        Err(error) if written.text().is_empty() => error,
        decoded => {
            let encoding = decoded.ok().and_then(|source| source.bom()).unwrap_or("binary");
            Diagnostic::new(format!("this value is {encoding}, not UTF-8 text")).at(written).help("save it as UTF-8")
        }
    };
    match Format::of_name(&path.to_string_lossy()) {
        Some(Format::Properties) => {
            error.note(r"if Java reads the file as Latin-1, write the letters outside ASCII as escapes, like `\u00e9`")
        }
        _ => error,
    }
}

pub(super) fn text_after(edit: &FileEdit, missing: Missing) -> Result<String> {
    match &edit.merge {
        Some(merge) => merge.apply(&edit.inherited, &edit.own, missing),
        None => Ok(appended(&edit.inherited, &edit.own)),
    }
}

/// The overlay's text starts on a line of its own, and gets the line ends of the inherited text.
fn appended(inherited: &Arc<Source>, own: &Arc<Source>) -> String {
    let (inherited, own) = (inherited.text(), own.text());
    let is_unterminated = !inherited.is_empty() && !inherited.ends_with('\n') && !own.is_empty();
    let added = [if is_unterminated { "\n" } else { "" }, own].concat().replace("\r\n", "\n");
    let has_crlf = inherited.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
    [inherited, &if has_crlf { added.replace('\n', "\r\n") } else { added }].concat()
}
