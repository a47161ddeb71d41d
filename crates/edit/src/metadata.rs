//! Labels and annotations.

use std::collections::BTreeMap;

use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Entry, Node};

use crate::Draft;
use crate::fields::{Fields, string, string_fields, yes};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Metadata {
    Labels,
    Annotations,
}

/// Whether a key that exists gets the new value, or is an error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overwrite {
    Yes,
    No,
}

impl Metadata {
    fn field(self) -> &'static str {
        match self {
            Self::Labels => "commonLabels",
            Self::Annotations => "commonAnnotations",
        }
    }
}

impl Draft {
    /// Adds `KEY:VALUE` pairs to `commonLabels` or `commonAnnotations`.
    pub fn add_metadata(&mut self, metadata: Metadata, pairs: &[String], overwrite: Overwrite) -> Result<()> {
        if pairs.is_empty() {
            return Ok(());
        }
        put(self.root_mut().field_mut(metadata.field()), pairs, overwrite)
    }

    /// Like [`Self::add_metadata`], but always overwrites, and checks the keys of annotations.
    pub fn set_metadata(&mut self, metadata: Metadata, pairs: &[String]) -> Result<()> {
        if metadata == Metadata::Annotations
            && let Some(key) = parse(pairs)?.into_keys().find(|key| !is_qualified_name(key))
        {
            return Err(Diagnostic::new(format!("`{key}` is not a valid key for an annotation"))
                .help("write up to 63 letters, digits, `-`, `_` and `.`, after an optional domain and `/`"));
        }
        self.add_metadata(metadata, pairs, Overwrite::Yes)
    }

    /// Adds pairs to the first entry of `labels` that leaves selectors alone and treats templates as asked.
    pub fn add_labels_without_selector(
        &mut self,
        pairs: &[String],
        templates: bool,
        overwrite: Overwrite,
    ) -> Result<()> {
        let found = self
            .fields
            .labels
            .iter()
            .position(|entry| !entry.include_selectors && entry.include_templates == templates);
        let entries = self.list_mut("labels");
        if let Some(index) = found {
            return put(entries[index].field_mut("pairs"), pairs, overwrite);
        }
        let mut entry = string_fields([]);
        put(entry.field_mut("pairs"), pairs, overwrite)?;
        if templates {
            entry.insert("includeTemplates", yes());
        }
        entries.push(entry);
        Ok(())
    }

    pub fn remove_metadata(&mut self, metadata: Metadata, keys: &[String], may_be_missing: bool) -> Result<()> {
        let field = metadata.field();
        for key in keys {
            let entries = self.root().field(field).map_or(&[][..], Node::entries);
            if key.is_empty() {
                return Err(Diagnostic::new("a key is empty").help("separate keys by single commas"));
            } else if entries.iter().any(|entry| entry.name() == key) {
                self.root_mut().field_mut(field).map_mut().retain(|entry| entry.name() != key);
                self.drop_if_empty(field);
            } else if !may_be_missing {
                return Err(Diagnostic::new(format!("`{field}` has no key `{key}`"))
                    .help("pass `--ignore-non-existence` to ignore missing keys")
                    .suggest(key, entries.iter().map(Entry::name)));
            }
        }
        Ok(())
    }
}

fn put(map: &mut Node, pairs: &[String], overwrite: Overwrite) -> Result<()> {
    let entries = map.map_mut();
    for (key, value) in parse(pairs)? {
        match entries.iter_mut().rfind(|entry| entry.name() == key) {
            None => entries.push(Entry::new(key, string(value))),
            Some(entry) if overwrite == Overwrite::Yes => entry.value = string(value),
            Some(entry) => {
                let error = Diagnostic::new(format!("`{key}` is already set"));
                return Err(error.at(entry.key.span()).help("pass `--force` to overwrite it"));
            }
        }
    }
    Ok(())
}

/// Splits at the first colon, and takes double quotes off the value.
fn parse(pairs: &[String]) -> Result<BTreeMap<&str, &str>> {
    let mut parsed = BTreeMap::new();
    for pair in pairs {
        if pair.starts_with(':') {
            return Err(Diagnostic::new(format!("`{pair}` has no key")).help("write it as `KEY:VALUE`"));
        }
        let (key, value) = pair.split_once(':').unwrap_or((pair, ""));
        parsed.insert(key, value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(value));
    }
    Ok(parsed)
}

fn is_qualified_name(key: &str) -> bool {
    let is_made_of = |part: &str, punctuation: &str, limit: usize| {
        let is_end = |c: char| c.is_ascii_alphanumeric();
        part.len() <= limit
            && part.starts_with(is_end)
            && part.ends_with(is_end)
            && part.chars().all(|c| is_end(c) || punctuation.contains(c))
    };
    let (domain, name) = key.split_once('/').map_or((None, key), |(domain, name)| (Some(domain), name));
    let is_domain = |domain: &str| is_made_of(domain, "-.", 253) && !domain.starts_with(|c: char| c.is_ascii_digit());
    is_made_of(name, "-_.", 63) && domain.is_none_or(is_domain)
}
