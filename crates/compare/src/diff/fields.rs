//! Walks two trees side by side, and notes the fields that differ.

use std::collections::BTreeSet;

use cmgen_resource::secrecy::REDACTED;
use foldhash::HashSet;

use super::hashes::{SecretHashes, stem};
use super::moved::MovedSecrets;
use super::{Change, Difference, Pair};
use crate::field_path::key_step;
use crate::printed::{Atom, Fields, Printed};
use crate::shown::Shown;

/// Maps whose keys are free, so that each is a field of its own even where the map is new.
const OPEN_MAPS: [&str; 3] = ["metadata", "labels", "annotations"];

/// Old and new names, of objects and of the namespaces between which objects moved.
#[derive(Default)]
pub(super) struct Renames<'a> {
    names: HashSet<(&'a str, &'a str)>,
    namespaces: HashSet<(&'a str, &'a str)>,
}

impl<'a> Renames<'a> {
    pub(super) fn of(pairs: &[Pair<'a>]) -> Self {
        let mut renames = Self::default();
        for (old, new) in pairs.iter().filter_map(|&(old, new)| old.zip(new)) {
            renames.names.insert((old.name(), new.name()));
            renames.namespaces.insert((old.id().effective_namespace(), new.id().effective_namespace()));
        }
        renames
    }

    /// Whether a field merely follows a rename. A name without a hash may be a coincidence, so the field decides.
    pub(super) fn explain(&self, field: &str, old: &str, new: &str) -> bool {
        if field == "namespace" {
            return self.namespaces.contains(&(old, new));
        }
        let is_reference = field == "name" || field.ends_with("Name") || field.ends_with("Names");
        (is_reference || stem(old) != old || stem(new) != new) && self.names.contains(&(old, new))
    }
}

pub(super) struct Walk<'a, 'p> {
    pub moved: &'a MovedSecrets<'p>,
    pub renames: &'a Renames<'a>,
    hashes: &'a SecretHashes<'a>,
    path: String,
    differences: Vec<Difference>,
    followed: Vec<String>,
}

impl<'a, 'p> Walk<'a, 'p> {
    pub(super) fn new(renames: &'a Renames<'a>, hashes: &'a SecretHashes<'a>, moved: &'a MovedSecrets<'p>) -> Self {
        Self { moved, renames, hashes, path: String::new(), differences: Vec::new(), followed: Vec::new() }
    }

    /// The differences, and the paths of the references that follow a rename.
    pub(super) fn finish(self) -> (Vec<Difference>, Vec<String>) {
        (self.differences, self.followed)
    }

    pub(super) fn objects(&mut self, old: Option<Fields<'_>>, mut new: Fields<'_>) {
        if old.is_none() {
            new.remove("apiVersion");
        }
        self.maps(&old.unwrap_or_default(), &new);
    }

    /// `field` is the nearest key above the values.
    pub(super) fn values(&mut self, field: &str, old: Option<&Printed<'_>>, new: Option<&Printed<'_>>) {
        let is_open = |fields: &Fields<'_>| OPEN_MAPS.contains(&field) && (field == "metadata" || !fields.is_empty());
        let texts = old.and_then(Printed::as_text).zip(new.and_then(Printed::as_text));
        match (old, new) {
            _ if old == new => {}
            (Some(Printed::Map(old)), Some(Printed::Map(new))) => self.maps(old, new),
            (Some(Printed::Map(old)), None) if is_open(old) => self.maps(old, &Fields::new()),
            (None, Some(Printed::Map(new))) if is_open(new) => self.maps(&Fields::new(), new),
            (Some(Printed::List(old)), Some(Printed::List(new))) => self.lists(field, old, new),
            _ if texts.is_some_and(|(old, new)| self.renames.explain(field, old, new)) => {
                self.followed.push(self.path());
            }
            _ => self.differences.push(self.difference(self.path(), old, new)),
        }
    }

    fn maps(&mut self, old: &Fields<'_>, new: &Fields<'_>) {
        for field in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
            let (old, new) = (old.get(field), new.get(field));
            if old != new {
                self.within(&key_step(field), |walk| walk.values(field, old, new));
            }
        }
    }

    pub(super) fn within(&mut self, segment: &str, visit: impl FnOnce(&mut Self)) {
        let length = self.path.len();
        self.path.push_str(segment);
        visit(self);
        self.path.truncate(length);
    }

    fn path(&self) -> String {
        self.hashes.mask(self.path.trim_start_matches('.'))
    }

    pub(super) fn note(&mut self, change: Change, old: Option<Shown>, new: Option<Shown>) {
        self.differences.push(Difference { name: self.path(), change, old, new });
    }

    /// What is secret on one side is hidden on both, and so is an old value that has moved to a Secret.
    pub(super) fn difference(&self, name: String, old: Option<&Printed<'_>>, new: Option<&Printed<'_>>) -> Difference {
        let is_hidden = old.zip(new).is_some_and(|(old, new)| old.holds_secret() || new.holds_secret());
        let show =
            |value: &Printed<'_>| if is_hidden { Shown::Secret } else { value.shown(&|text| self.hashes.mask(text)) };
        let mask_old = |text: &str| if self.moved.are_in(text) { REDACTED.into() } else { self.hashes.mask(text) };
        let show_old = |value: &Printed<'_>| match value {
            _ if is_hidden => Shown::Secret,
            Printed::Scalar(Atom::Number(digits), _) if self.moved.are_in(digits) => Shown::Secret,
            Printed::Scalar(Atom::Text(text), _) if self.moved.are_in(text) => Shown::Secret,
            _ => value.shown(&mask_old),
        };
        Difference { name, change: Change::between(old, new), old: old.map(show_old), new: new.map(show) }
    }
}
