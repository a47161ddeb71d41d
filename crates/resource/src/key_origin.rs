//! Where a generator took each key of a ConfigMap or Secret from. It is kept only when the build traces.

use std::sync::Arc;

use cmgen_source::{Source, Span};
use cmgen_yaml::{Entry, Text};
use foldhash::HashMap;

use crate::{FileEdit, Resource};

#[derive(Clone, Debug)]
pub struct KeyOrigin {
    pub source: KeySource,
    /// The entry of `literals`, `envs`, `dotenvs`, `files`, `sops` or `templates` that named the source.
    pub entry: Span,
    /// The text that gave the value: a literal's entry, the value in its line, or a whole file.
    pub value: Span,
    /// What the generator did to an inherited text. If it did anything, `value` is only a part of the result.
    pub edits: Vec<FileEdit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeySource {
    Literal,
    /// The key is a line of a file under `envs`.
    EnvFile,
    /// The key is an assignment in a file under `dotenvs`.
    Dotenv,
    /// The value is a whole file under `files`, named by itself or through a folder or a glob.
    File,
    Template,
    /// The key or the whole value is in an encrypted file under `sops`.
    Sops,
}

impl KeyOrigin {
    pub fn new(source: KeySource, entry: &Span, value: Span) -> Self {
        Self { source, entry: entry.clone(), value, edits: Vec::new() }
    }

    /// Tells whether `mergeValues` or `append` joined the text to an inherited value.
    pub fn is_merged(&self) -> bool {
        !self.edits.is_empty()
    }

    /// Tells whether the value comes from a whole file, copied or rendered, and not from one line.
    pub fn is_whole_file(&self) -> bool {
        matches!(self.source, KeySource::File | KeySource::Template)
    }

    /// Returns the file that the value was read from. A literal has none, and a binary file has no text.
    pub fn file(&self) -> Option<&Arc<Source>> {
        self.value.source().filter(|_| self.source != KeySource::Literal)
    }
}

/// The origins of an object's keys, by name. A clone shares them.
#[derive(Clone, Debug, Default)]
pub struct KeyOrigins(Option<Arc<HashMap<Text, KeyOrigin>>>);

impl KeyOrigins {
    /// Returns where a generator took a key from, unless a later step has set another value.
    pub fn of(&self, entry: &Entry) -> Option<&KeyOrigin> {
        self.0.as_ref()?.get(entry.name()).filter(|origin| origin.value == *entry.value.span())
    }

    /// Adds the origins of the keys that a later generator merges in.
    pub fn merge(&mut self, later: &Self) {
        if let Some(later) = &later.0 {
            Arc::make_mut(self.0.get_or_insert_default()).extend(HashMap::clone(later));
        }
    }
}

impl FromIterator<(Text, KeyOrigin)> for KeyOrigins {
    fn from_iter<I: IntoIterator<Item = (Text, KeyOrigin)>>(origins: I) -> Self {
        Self(Some(Arc::new(origins.into_iter().collect())))
    }
}

impl Resource {
    /// Lists the keys that still hold what a generator gave them, in the object's order.
    pub fn generated_keys(&self) -> impl Iterator<Item = (&Entry, &KeyOrigin)> {
        Self::data_of(&self.root).filter_map(|entry| Some((entry, self.state.key_origins.of(entry)?)))
    }
}
