//! Reads a generator's sources in kustomize's order: env files, dotenv files, literals, files, encrypted files.

use std::path::PathBuf;

use cmgen_resource::{KeyOrigin, KeySource, secrecy};
use cmgen_source::{Diagnostic, Result, Source};
use cmgen_yaml::{Node, Spanned, Text};
use foldhash::{HashMap, HashMapExt};

use crate::extension::{dotenv, file_set, sops};
use crate::pair::{Content, Pair};
use crate::{Kind, Request, env};

/// Where a generator's files come from.
pub trait Sources {
    /// Reads the file or URL that an entry names.
    fn read(&self, path: &str) -> Result<File>;

    /// What a path leads to. `None` if it does not exist.
    fn kind_of(&self, path: &str) -> Option<PathKind>;

    /// The names in a folder, sorted.
    fn list(&self, folder: &str) -> Result<Vec<String>>;

    /// Fails if a file may not be decrypted, whether or not this build would do so.
    fn allow_decryption(&self, path: &str) -> Result<()>;

    /// Whether the build does without the values of encrypted files.
    fn keeps_encrypted(&self) -> bool;

    fn decrypt(&self, file: &File) -> Result<Vec<u8>>;
}

pub struct File {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathKind {
    File,
    Folder,
    Other,
}

#[derive(Default)]
pub(crate) struct Read {
    pub pairs: Vec<Pair>,
    /// What a later dotenv file overrode, in order.
    pub shadowed: Vec<Pair>,
}

pub(crate) fn read_pairs(request: &Request<'_>, warnings: &mut Vec<Diagnostic>) -> Result<Read> {
    let Request { kind, args, sources, .. } = *request;
    let read = |entry: &Spanned<Text>| sources.read(entry).map_err(|error| error.at(entry.span()));
    let Read { mut pairs, mut shadowed } = Read::default();
    for entry in args.env_files() {
        env::read(&read(entry)?, entry.span(), kind, &mut pairs, warnings)?;
    }
    let mut index_of_key: HashMap<Text, usize> = HashMap::new();
    for entry in &args.dotenvs {
        for pair in dotenv::read(&read(entry)?, entry.span(), kind)? {
            match *index_of_key.entry(pair.key.text().into()).or_insert(pairs.len()) {
                new if new == pairs.len() => pairs.push(pair),
                earlier => shadowed.push(std::mem::replace(&mut pairs[earlier], pair)),
            }
        }
    }
    for entry in &args.literals {
        pairs.push(literal(entry, kind)?);
    }
    for entry in &args.files {
        files(entry, request, &mut pairs).map_err(|error| error.at(entry.span()))?;
    }
    for entry in &args.sops {
        pairs.extend(sops::read(entry, request).map_err(|error| error.included_from(entry.span()))?);
    }
    Ok(Read { pairs, shadowed })
}

fn literal(entry: &Spanned<Text>, kind: Kind) -> Result<Pair> {
    let Some((key, value)) = entry.split_once('=').filter(|(key, _)| !key.is_empty()) else {
        return Err(Diagnostic::new("a literal needs a key, then `=`")
            .at(entry.span())
            .help("write it as `KEY=VALUE`"));
    };
    let unquoted = ['"', '\''].into_iter().find_map(|quote| value.strip_prefix(quote)?.strip_suffix(quote));
    let origin = KeyOrigin::new(KeySource::Literal, entry.span(), entry.span().clone());
    let mut pair = Pair::text(Node::string(key, entry.span()), unquoted.unwrap_or(value), origin);
    // A ConfigMap's literal may be an alias of a Secret's.
    pair.holds_secret = entry.node.holds_secret();
    if (kind == Kind::Secret || pair.holds_secret) && secrecy::is_malformed_pair(key, value) {
        pair.key.mark_secret();
    }
    Ok(pair)
}

/// The key, if one is given, and the path in an entry of `files`.
pub fn split_file_source(entry: &str) -> Result<(Option<&str>, &str)> {
    match entry.split_once('=') {
        None => Ok((None, entry)),
        Some((key, path)) if !key.is_empty() && !path.is_empty() && !path.contains('=') => Ok((Some(key), path)),
        Some(_) => Err(Diagnostic::new("an entry of `files` must be `PATH` or `KEY=PATH`, with no other `=`")
            .help("a `KEY=VALUE` entry belongs under `literals`")),
    }
}

fn files(entry: &Spanned<Text>, request: &Request<'_>, pairs: &mut Vec<Pair>) -> Result<()> {
    let Request { kind, sources, .. } = *request;
    let (key, path) = split_file_source(entry)?;
    match sources.read(path) {
        Ok(file) => pairs.push(whole_file(key.unwrap_or(file_name(path)), file, entry, kind)),
        Err(error) if !request.allows_extensions => return Err(error),
        Err(error) => {
            for path in file_set::expand(key, path, sources)?.ok_or(error)? {
                pairs.push(whole_file(file_name(&path), sources.read(&path)?, entry, kind));
            }
        }
    }
    Ok(())
}

pub(crate) fn file_name(path: &str) -> &str {
    path.trim_end_matches('/').rsplit('/').next().unwrap_or(path)
}

fn whole_file(key: &str, file: File, entry: &Spanned<Text>, kind: Kind) -> Pair {
    let (value, source) = match String::from_utf8(file.bytes) {
        Ok(text) => (Content::Text(text.as_str().into()), Source::new(file.path, text)),
        Err(error) => (Content::Binary(error.into_bytes()), Source::new(file.path, "")),
    };
    if kind == Kind::Secret {
        source.mark_secret();
    }
    Pair::new(Node::string(key, entry.span()), value, KeyOrigin::new(KeySource::File, entry.span(), source.whole()))
}

pub(crate) fn refuse_repeats(pairs: &[Pair], kind: Kind) -> Result<()> {
    let mut seen = HashMap::with_capacity(pairs.len());
    for pair in pairs {
        let Some(first) = seen.insert(pair.key.text(), pair) else { continue };
        let may_be_value =
            [first, pair].into_iter().any(|pair| secrecy::is_hidden_key(&pair.clone().into_entry(kind).0));
        let key = if may_be_value { "a key".into() } else { format!("the key `{}`", pair.key.text()) };
        if pair.key.span() == first.key.span() {
            let path = |pair: &Pair| pair.origin.value.path().map(|path| cmgen_source::display_path(path).into_owned());
            let files = [first, pair].map(|pair| path(pair).unwrap_or_default());
            return Err(Diagnostic::new(format!("`{}` and `{}` both set {key}", files[0], files[1]))
                .at(pair.key.span())
                .help("rename one, or list them as `KEY=PATH`"));
        }
        return Err(Diagnostic::new(format!("{key} is set twice"))
            .at(pair.key.span())
            .related(first.key.span(), "first set here")
            .help(
                "remove one of them; to let a later file override an earlier one, list the files under `dotenvs`, or \
                 use `behavior: merge`",
            ));
    }
    Ok(())
}
