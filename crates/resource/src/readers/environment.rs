//! A container's variables, by the kubelet's rules.
//!
//! The `envFrom` sources come first, in order, and then the `env` entries. The last definition of a name wins. Only
//! the `value` of an `env` entry is expanded, and only with what is defined before it.

use std::collections::BTreeSet;

use cmgen_yaml::{Node, Scalar, Tag};
use foldhash::HashMap;

use super::expansion::{Piece, pieces, variables_in};
use super::pod::{either, is_optional};
use super::{Cause, Container, Holder, Key, Readers, Unread};
use crate::Kind;

/// Values can double with each entry. Past this many inserted bytes, a reference stays as it is written.
const MAX_EXPANDED_BYTES: usize = 1 << 20;

/// The sources' keys are looked up and not copied, since many containers may share one large ConfigMap.
#[derive(Default)]
pub struct Environment<'a> {
    pub sources: Vec<EnvSource<'a>>,
    /// The entries of `env`, without the optional ones whose key is missing.
    pub entries: Vec<Definition<'a>>,
    /// Indexes into `entries`, in order.
    by_name: HashMap<&'a str, Vec<usize>>,
    /// The positions of the entries whose value refers to each name, in order.
    users: HashMap<&'a str, Vec<usize>>,
}

/// An item of `envFrom`.
pub struct EnvSource<'a> {
    pub kind: Kind,
    pub name: &'a Node,
    pub prefix: &'a str,
    /// `None` if the build does not have the object.
    pub holder: Option<&'a Holder<'a>>,
}

#[derive(Clone, Copy)]
pub struct Definition<'a> {
    /// Counts the sources and then the entries.
    pub position: usize,
    /// The name in the `env` entry or in the `envFrom` source.
    pub at: &'a Node,
    pub origin: Origin<'a>,
}

#[derive(Clone, Copy)]
pub enum Origin<'a> {
    EnvFrom(Key<'a>),
    /// Holds the `value`, if the entry has one.
    Literal(Option<&'a Node>),
    /// Holds the key, and the name in the reference to it.
    KeyRef(Key<'a>, &'a Node),
    /// A `valueFrom` that only the cluster can answer: a field of the Pod, or a key that the build does not have.
    Cluster(&'a Node),
}

impl<'a> Definition<'a> {
    pub fn key(&self) -> Option<Key<'a>> {
        match self.origin {
            Origin::EnvFrom(key) | Origin::KeyRef(key, _) => Some(key),
            Origin::Literal(_) | Origin::Cluster(_) => None,
        }
    }

    /// The value as it is written: not expanded, and not decoded.
    pub fn written(&self) -> Option<&'a Node> {
        match self.origin {
            Origin::Literal(value) => value,
            _ => self.key().map(|key| &key.entry.value),
        }
    }

    /// Whether it is an optional reference that may define nothing.
    pub fn is_uncertain(&self) -> bool {
        matches!(self.origin, Origin::Cluster(source) if source.entries().iter().any(|it| is_optional(&it.value)))
    }
}

impl<'a> Readers<'a> {
    pub fn environment(&'a self, container: &Container<'a>) -> Environment<'a> {
        let mut environment = Environment::default();
        for source in container.list("envFrom") {
            for (kind, reference) in either(source, "configMapRef", "secretRef") {
                let Some(name) = reference.get("name") else { continue };
                let holder = self.holder(container.workload, kind, name.text());
                environment.sources.push(EnvSource { kind, name, prefix: source.text_in(&["prefix"]), holder });
            }
        }
        for entry in container.list("env") {
            if let Some((name, origin)) = entry.get("name").zip(self.origin(container, entry)) {
                environment.add(name, origin);
            }
        }
        environment
    }

    fn origin(&'a self, container: &Container<'a>, entry: &'a Node) -> Option<Origin<'a>> {
        let source = entry.get("valueFrom").filter(|source| source.is_map() && entry.text_in(&["value"]).is_empty());
        let Some(source) = source else { return Some(Origin::Literal(entry.get("value"))) };
        for (kind, reference) in either(source, "configMapKeyRef", "secretKeyRef") {
            let Some(name) = reference.get("name") else { continue };
            let Some(holder) = self.holder(container.workload, kind, name.text()) else { continue };
            match holder.key(reference.text_in(&["key"])).filter(|key| !key.is_binary()) {
                Some(key) => return Some(Origin::KeyRef(key, name)),
                None if is_optional(reference) => return None,
                None => {}
            }
        }
        Some(Origin::Cluster(source))
    }
}

impl<'a> Environment<'a> {
    fn add(&mut self, name: &'a Node, origin: Origin<'a>) {
        let position = self.sources.len() + self.entries.len();
        if let Origin::Literal(Some(value)) = origin {
            variables_in(value.text()).for_each(|used| self.users.entry(used).or_default().push(position));
        }
        self.by_name.entry(name.text()).or_default().push(self.entries.len());
        self.entries.push(Definition { position, at: name, origin });
    }

    /// Whether the build has every `envFrom` source, so that all names are known.
    pub fn is_complete(&self) -> bool {
        self.sources.iter().all(|source| source.holder.is_some())
    }

    pub fn names(&self) -> BTreeSet<String> {
        self.names_without(None)
    }

    fn names_without(&self, skipped: Option<usize>) -> BTreeSet<String> {
        let mut names: BTreeSet<String> = self.by_name.keys().map(|&name| name.into()).collect();
        for (_, source) in self.sources.iter().enumerate().filter(|(position, _)| Some(*position) != skipped) {
            let keys = source.holder.into_iter().flat_map(Holder::keys).filter(|key| !key.is_binary());
            names.extend(keys.map(|key| format!("{}{}", source.prefix, key.entry.name())));
        }
        names
    }

    /// Every definition of a name, in order. The last one wins.
    pub fn definitions(&self, name: &str) -> impl DoubleEndedIterator<Item = Definition<'a>> {
        self.in_sources(name).chain(self.in_entries(name).iter().map(|&index| self.entries[index]))
    }

    /// The definition that `$(NAME)` stands for at a position.
    pub fn before(&self, name: &str, position: usize) -> Option<Definition<'a>> {
        let entries = self.in_entries(name);
        let earlier = &entries[..entries.partition_point(|&index| self.entries[index].position < position)];
        earlier.last().map(|&index| self.entries[index]).or_else(|| self.in_sources(name).next_back())
    }

    fn in_entries(&self, name: &str) -> &[usize] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    fn in_sources(&self, name: &str) -> impl DoubleEndedIterator<Item = Definition<'a>> {
        self.sources.iter().enumerate().filter_map(move |(position, source)| {
            let key = source.holder?.key(name.strip_prefix(source.prefix)?).filter(|key| !key.is_binary())?;
            Some(Definition { position, at: source.name, origin: Origin::EnvFrom(key) })
        })
    }

    /// Whether `$(NAME)` reads a definition before the next one replaces it, as in `PATH=$(PATH):/opt`.
    pub fn is_used_between(&self, name: &str, earlier: &Definition<'_>, next: &Definition<'_>) -> bool {
        let users = self.users.get(name).map_or(&[][..], Vec::as_slice);
        users.get(users.partition_point(|&user| user <= earlier.position)).is_some_and(|&user| user <= next.position)
    }

    /// For each of `entries` that has a `value`, what the container gets. A value with a part of a Secret is marked
    /// secret, and that part is not decoded, since it is never shown.
    pub fn expanded(&self) -> Vec<Option<Node>> {
        let (mut values, mut budget) = (Vec::<Option<Node>>::new(), MAX_EXPANDED_BYTES);
        for entry in &self.entries {
            let Origin::Literal(Some(written)) = entry.origin else {
                values.push(None);
                continue;
            };
            let mut result = Scalar::new("", Tag::Str).with_secret(written.holds_secret());
            for piece in pieces(written.text_or_empty()) {
                let value_of = |name| match self.before(name, entry.position)? {
                    Definition { origin: Origin::Literal(_), position, .. } => {
                        values[position - self.sources.len()].as_ref()
                    }
                    from_key => from_key.written(),
                };
                match piece {
                    Piece::Text(text) => result.text.push_str(text),
                    Piece::Escape => result.text.push('$'),
                    Piece::Variable(name) => match value_of(name).filter(|value| value.text().len() <= budget) {
                        Some(value) => {
                            budget -= value.text().len();
                            result.text.push_str(value.text_or_empty());
                            result.secret |= value.holds_secret();
                        }
                        None => result.text.extend(["$(", name, ")"]),
                    },
                }
            }
            values.push(Some(Node::scalar(result, written.span())));
        }
        values
    }

    /// The keys that are named for a variable and never become one.
    pub fn unread(&self) -> Vec<Unread<'a>> {
        let mut unread = Vec::new();
        for source in &self.sources {
            for key in source.holder.into_iter().flat_map(Holder::binary_keys) {
                let name = format!("{}{}", source.prefix, key.entry.name());
                unread.push(Unread { key, name, reference: source.name, cause: Cause::Binary });
            }
        }
        // A name that is defined twice is also somewhere else than in the largest source.
        let size = |position: &usize| self.sources[*position].holder.map_or(0, |holder| holder.keys().len());
        for name in self.names_without((0..self.sources.len()).max_by_key(size)) {
            let all: Vec<_> = self.definitions(&name).filter(|definition| !definition.is_uncertain()).collect();
            for pair in all.windows(2).filter(|pair| !self.is_used_between(&name, &pair[0], &pair[1])) {
                let (key, reference) = match pair[0].origin {
                    Origin::EnvFrom(key) => (key, pair[0].at),
                    Origin::KeyRef(key, reference) => (key, reference),
                    Origin::Literal(_) | Origin::Cluster(_) => continue,
                };
                let winner = all[all.len() - 1];
                if !winner.key().is_some_and(|other| std::ptr::eq(other.entry, key.entry)) {
                    let cause = Cause::Overridden { by: winner.at, value: winner.written() };
                    unread.push(Unread { key, name: name.clone(), reference, cause });
                }
            }
        }
        unread
    }
}
