//! Hash suffixes in names. One that covers a secret is hidden, since a short password can be worked out from it.

use cmgen_namer::{HASH_LENGTH, split_hash_suffix};
use cmgen_resource::Resource;
use foldhash::HashSet;

use super::Pair;
use crate::shown::ObjectName;

const HIDDEN: &str = "<hash>";

/// A name without what looks like a hash suffix.
pub(crate) fn stem(name: &str) -> &str {
    split(name).map_or(name, |(stem, _)| stem)
}

fn split(name: &str) -> Option<(&str, &str)> {
    split_hash_suffix(name).or_else(|| name.rsplit_once('-').filter(|(_, suffix)| *suffix == HIDDEN))
}

pub(crate) struct SecretHashes<'a>(HashSet<&'a str>);

impl<'a> SecretHashes<'a> {
    pub(crate) fn of(pairs: &[Pair<'a>]) -> Self {
        let covers_secret = |object: &&Resource| {
            object.is_secret()
                || (object.holds_keys() && Resource::data_of(&object.root).any(|entry| entry.value.holds_secret()))
        };
        let sides = pairs.iter().map(|&(old, new)| old.into_iter().chain(new));
        let objects = sides.filter(|sides| sides.clone().any(|object| covers_secret(&object))).flatten();
        Self(objects.filter_map(|object| Some(split(object.name())?.1)).collect())
    }

    pub(crate) fn in_names(names: impl Iterator<Item = &'a str>) -> Self {
        Self(names.filter_map(|name| Some(split(name)?.1)).collect())
    }

    /// Hides the hashes wherever they stand in a text.
    pub(crate) fn mask(&self, text: &str) -> String {
        let mut masked = String::with_capacity(text.len());
        for part in text.split_inclusive('-') {
            match part.split_at_checked(HASH_LENGTH) {
                Some((hash, rest)) if self.0.contains(hash) => masked.extend([HIDDEN, rest]),
                _ => masked.push_str(part),
            }
        }
        masked
    }

    pub(super) fn name_of(&self, object: &Resource) -> ObjectName {
        let name = ObjectName::of(object);
        ObjectName { name: self.mask(&name.name), ..name }
    }
}
