//! Reads a generator's sources in kustomize's order: env files, literals, files.

use std::path::PathBuf;

use cmgen_source::{Diagnostic, Result, Source};
use cmgen_yaml::{Node, Spanned, Text};
use foldhash::{HashMap, HashMapExt};

use crate::pair::{Content, Pair};
use crate::{GeneratorArgs, Kind, env};

/// Where a generator's files come from.
pub trait Sources {
    /// Reads the file or URL that an entry names.
    fn read(&self, path: &str) -> Result<File>;
}

pub struct File {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

pub(crate) fn read_pairs(
    args: &GeneratorArgs,
    kind: Kind,
    sources: &dyn Sources,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Pair>> {
    let mut pairs = Vec::new();
    for entry in args.env_files() {
        let file = sources.read(entry).map_err(|error| error.at(entry.span()))?;
        env::read(&file, kind, &mut pairs, warnings)?;
    }
    for entry in &args.literals {
        pairs.push(literal(entry)?);
    }
    for entry in &args.files {
        pairs.push(whole_file(entry, kind, sources).map_err(|error| error.at(entry.span()))?);
    }
    refuse_repeats(&pairs, kind)?;
    Ok(pairs)
}

fn literal(entry: &Spanned<Text>) -> Result<Pair> {
    let Some((key, value)) = entry.split_once('=').filter(|(key, _)| !key.is_empty()) else {
        return Err(Diagnostic::new("a literal needs a key, then `=`")
            .at(entry.span())
            .help("write it as `KEY=VALUE`"));
    };
    let unquoted = ['"', '\''].into_iter().find_map(|quote| value.strip_prefix(quote)?.strip_suffix(quote));
    Ok(Pair::text(Node::string(key, entry.span()), unquoted.unwrap_or(value), entry.span().clone()))
}

/// The key, if one is given, and the path in an entry of `files`.
pub fn split_file_source(entry: &str) -> Result<(Option<&str>, &str)> {
    match entry.split_once('=') {
        None => Ok((None, entry)),
        Some((key, path)) if !key.is_empty() && !path.is_empty() && !path.contains('=') => Ok((Some(key), path)),
        Some(_) => Err(Diagnostic::new("an entry of `files` is `PATH` or `KEY=PATH`, with no other `=`")
            .help("a `KEY=VALUE` entry belongs under `literals`")),
    }
}

fn whole_file(entry: &Spanned<Text>, kind: Kind, sources: &dyn Sources) -> Result<Pair> {
    let (key, path) = split_file_source(entry)?;
    let file = sources.read(path)?;
    let key = key.or_else(|| path.trim_end_matches('/').rsplit('/').next()).unwrap_or(path);
    let (value, source) = match String::from_utf8(file.bytes) {
        Ok(text) => (Content::Text(text.as_str().into()), Source::new(file.path, text)),
        Err(error) => (Content::Binary(error.into_bytes()), Source::new(file.path, "")),
    };
    if kind == Kind::Secret {
        source.mark_secret();
    }
    Ok(Pair { key: Node::string(key, entry.span()), value, value_span: source.whole() })
}

fn refuse_repeats(pairs: &[Pair], kind: Kind) -> Result<()> {
    let mut seen = HashMap::with_capacity(pairs.len());
    for pair in pairs {
        let Some(first) = seen.insert(pair.key.text(), pair) else { continue };
        // A line without `=` in a Secret's env file is likely part of a value.
        let may_be_value = kind == Kind::Secret && pair.value_span.text().trim_matches('=').is_empty();
        let key = if may_be_value { "a key".into() } else { format!("the key `{}`", pair.key.text()) };
        return Err(Diagnostic::new(format!("{key} is set twice"))
            .at(pair.key.span())
            .related(first.key.span(), "first set here")
            .help("remove one; to let a later file win, list the files under `dotenvs`, or use `behavior: merge`"));
    }
    Ok(())
}
