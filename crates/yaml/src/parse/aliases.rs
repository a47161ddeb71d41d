//! What aliases and `<<` stand for, and how large that may grow.

use cmgen_source::{Diagnostic, Result, Span};
use foldhash::{HashMap, HashSet};

use super::{MAX_ALIAS_BYTES, MAX_ALIAS_NODES};
use crate::{Entry, Node, Style, Text};

/// The size of a tree with its aliases expanded.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub(super) nodes: usize,
    pub(super) bytes: usize,
}

impl Size {
    pub(super) fn add(&mut self, other: Size) {
        self.nodes += other.nodes;
        self.bytes += other.bytes;
    }

    pub(super) fn since(self, earlier: Size) -> Size {
        Size { nodes: self.nodes - earlier.nodes, bytes: self.bytes - earlier.bytes }
    }
}

#[derive(Clone)]
pub(super) struct Anchored {
    pub(super) node: Node,
    pub(super) size: Size,
    pub(super) height: usize,
}

pub(super) struct Anchors {
    by_id: HashMap<usize, Anchored>,
    expanded: Size,
}

impl Anchors {
    /// `expanded` is what the aliases of the file's earlier documents stand for.
    pub(super) fn new(expanded: Size) -> Self {
        Self { by_id: HashMap::default(), expanded }
    }

    pub(super) fn expanded(&self) -> Size {
        self.expanded
    }

    pub(super) fn define(&mut self, id: usize, anchored: Anchored) {
        self.by_id.insert(id, anchored);
    }

    pub(super) fn expand(&mut self, id: usize, alias: &Span) -> Result<Anchored> {
        let Some(anchored) = self.by_id.get(&id) else {
            return Err(Diagnostic::new("this alias is inside the value that it refers to").at(alias));
        };
        self.expanded.add(anchored.size);
        let limit = if self.expanded.nodes > MAX_ALIAS_NODES {
            format!("{MAX_ALIAS_NODES} nodes")
        } else if self.expanded.bytes > MAX_ALIAS_BYTES {
            format!("{} MiB", MAX_ALIAS_BYTES >> 20)
        } else {
            return Ok(anchored.clone());
        };
        Err(Diagnostic::new(format!("the aliases in this file expand to more than the limit of {limit}")).at(alias))
    }
}

/// What becomes of aliases, and of a key that a map has both of its own and through `<<`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Merging {
    /// A map's own keys win over merged ones, as in resources.
    OwnKeysWin,
    /// As in a kustomization, where `<<` overwrites the keys above it.
    LaterKeysWin,
    /// `<<` stays a key, and an alias is a scalar that holds the anchor's name.
    Verbatim,
}

pub(super) fn is_merge_key(key: &Node) -> bool {
    key.as_scalar().is_some_and(|key| key.text == "<<" && key.style == Style::Plain && !key.explicit_tag)
}

/// Puts the entries that each `<<` names in its place.
pub(super) fn merge(entries: Vec<Entry>, merging: Merging) -> Result<Vec<Entry>> {
    let mut merge_keys = entries.iter().map(|entry| &entry.key).filter(|key| is_merge_key(key));
    let mut taken: HashSet<Text> = HashSet::default();
    if merging == Merging::OwnKeysWin {
        if let (Some(first), Some(second)) = (merge_keys.next(), merge_keys.next()) {
            return Err(Diagnostic::new("a map can have only one `<<`")
                .at(second.span())
                .related(first.span(), "the first is here")
                .help("put all the maps in one list: `<<: [*a, *b]`"));
        }
        taken.extend(entries.iter().map(|entry| entry.name().into()));
    }
    let mut overwritten: HashSet<Text> = HashSet::default();
    let mut reversed = Vec::with_capacity(entries.len());
    for entry in entries.into_iter().rev() {
        if !is_merge_key(&entry.key) {
            if !overwritten.contains(entry.name()) {
                taken.insert(entry.name().into());
                reversed.push(entry);
            }
            continue;
        }
        let maps = if entry.value.is_list() { entry.value.items() } else { std::slice::from_ref(&entry.value) };
        if let Some(other) = maps.iter().find(|map| !map.is_map()) {
            return Err(Diagnostic::new(format!("`<<` takes a map or a list of maps, not {}", other.describe()))
                .at(entry.key.span()));
        }
        let offered = maps.iter().flat_map(Node::entries);
        let merged: Vec<&Entry> = offered.filter(|entry| taken.insert(entry.name().into())).collect();
        overwritten.extend(merged.iter().map(|entry| entry.name().into()));
        reversed.extend(merged.into_iter().rev().cloned());
    }
    reversed.reverse();
    Ok(reversed)
}
