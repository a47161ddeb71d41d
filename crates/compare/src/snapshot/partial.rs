//! The snapshot of a partial build. Where the stored one knows more, it fills in what was left out here.

use std::collections::{BTreeSet, VecDeque};

use cmgen_kustomize::{Build, default_order};
use cmgen_resource::{DATA_FIELDS, Resource, secrecy};
use cmgen_source::{Requirement, Result};
use cmgen_yaml::{Entry, Node, Text, Value};
use foldhash::{HashMap, HashSet};

use super::Object;
use super::references::References;
use crate::diff::stem;

/// The second line of a snapshot that a partial build wrote. It is a comment, so every release can read past it.
const NOTE: &str = "# partial: built without ";

/// What a snapshot lacks. That of a full build lacks nothing.
#[derive(Default)]
pub(super) struct Gaps {
    needs: BTreeSet<String>,
    may_lack_objects: bool,
    may_lack_vars: bool,
}

impl Gaps {
    pub(super) fn of(build: &Build) -> Self {
        let may_lack_objects = build.may_lack_objects();
        let has_gaps = may_lack_objects || build.resources.iter().any(is_uncertain);
        let omissions = || build.omissions.iter().filter(|_| has_gaps);
        let needs = omissions().filter_map(|omission| omission.requirement()).map(Requirement::as_str);
        let may_lack_vars = omissions().any(|omission| omission.part.may_configure());
        Self { needs: needs.map(str::to_owned).collect(), may_lack_objects, may_lack_vars }
    }

    /// Reads the note in a stored snapshot.
    pub(super) fn noted_in(text: &str) -> Self {
        let needs = text.lines().nth(1).and_then(|line| line.strip_prefix(NOTE));
        Self {
            needs: needs.into_iter().flat_map(|it| it.trim().split(", ")).map(str::to_owned).collect(),
            ..Self::default()
        }
    }

    /// The line for the file, or nothing.
    pub(super) fn note(&self) -> String {
        let needs = Vec::from_iter(self.needs.iter().map(String::as_str)).join(", ");
        if needs.is_empty() { needs } else { format!("{NOTE}{needs}\n") }
    }

    pub(super) fn are_within(&self, other: &Self) -> bool {
        self.needs.is_subset(&other.needs)
    }
}

/// Whether a full build may give another snapshot of this object. A Secret's values are redacted in both.
pub(super) fn is_uncertain(object: &Resource) -> bool {
    fn holds_ciphertext(node: &Node) -> bool {
        let mut children = node.entries().iter().map(|entry| &entry.value).chain(node.items());
        if node.is_scalar() { secrecy::is_encrypted(node) } else { children.any(holds_ciphertext) }
    }
    let is_redacted = |entry: &&Entry| object.is_secret() && DATA_FIELDS.contains(&entry.name());
    let mut shown = object.root.entries().iter().filter(|entry| !is_redacted(entry));
    object.state.is_incomplete || (object.state.is_encrypted && shown.any(|entry| holds_ciphertext(&entry.value)))
}

/// The stored objects, with each that was built for certain in the place of its earlier self, and how many of them
/// stay as they were stored.
pub(super) fn complete(built: Vec<Object>, stored: Vec<Resource>, gaps: &Gaps) -> Result<(Vec<Object>, usize)> {
    let was_sorted = stored.is_sorted_by_key(default_order);
    let redacted = built.iter().map(|object| Resource::new(object.redacted.clone())).collect::<Result<Vec<_>>>()?;
    let partners = partners(&stored, &redacted);
    let is_kept = |partner: &Option<usize>| partner.map_or(gaps.may_lack_objects, |index| built[index].is_uncertain);

    let kept = stored.iter().zip(&partners).filter(|(_, partner)| is_kept(partner)).map(|(object, _)| object.name());
    let names = |uncertain| {
        redacted.iter().zip(&built).filter(move |(_, it)| it.is_uncertain == uncertain).map(|(it, _)| it.name())
    };
    let references = References {
        kept: kept.collect(),
        certain: names(false).collect(),
        uncertain: names(true).collect(),
        may_lack_vars: gaps.may_lack_vars,
    };
    let pairs = stored.iter().zip(&partners).filter(|(_, partner)| !is_kept(partner));
    let new_names: HashMap<&str, &str> = pairs
        .filter_map(|(old, partner)| Some((old.name(), redacted[(*partner)?].name())))
        .filter(|(old, new)| old != new)
        .collect();

    let mut objects = Vec::new();
    for (old, partner) in stored.iter().zip(&partners) {
        if is_kept(partner) {
            let mut root = old.root.clone();
            rename(&mut root, &new_names);
            let clear = partner.map_or_else(|| root.clone(), |index| built[index].clear.clone());
            objects.push(Object { clear, redacted: root, is_uncertain: true });
        } else if let Some(new) = partner.map(|index| &built[index]) {
            objects.push(Object { redacted: references.as_stored(&new.redacted, &old.root), ..new.clone() });
        }
    }
    let kept_count = objects.iter().filter(|object| object.is_uncertain).count();
    let paired: HashSet<usize> = partners.iter().flatten().copied().collect();
    let added = built.iter().enumerate().filter(|(index, object)| !paired.contains(index) && !object.is_uncertain);
    objects.extend(added.map(|(_, object)| object.clone()));
    if was_sorted {
        objects.sort_by_cached_key(|object| Resource::new(object.redacted.clone()).ok().as_ref().map(default_order));
    }
    Ok((objects, kept_count))
}

/// For each stored object, the index of the built one of its kind, namespace and name, whatever their hashes are.
fn partners(stored: &[Resource], built: &[Resource]) -> Vec<Option<usize>> {
    fn address(object: &Resource) -> [&str; 4] {
        let name = if object.holds_keys() { stem(object.name()) } else { object.name() };
        [&object.id().gvk.group, object.kind(), object.id().effective_namespace(), name]
    }
    let mut waiting: HashMap<_, VecDeque<usize>> = HashMap::default();
    built.iter().enumerate().for_each(|(index, object)| waiting.entry(address(object)).or_default().push_back(index));
    stored.iter().map(|object| waiting.get_mut(&address(object))?.pop_front()).collect()
}

/// An object that was left out follows the new hash of one that was built.
fn rename(node: &mut Node, new_names: &HashMap<&str, &str>) {
    match node.value_mut() {
        Value::Scalar(scalar) => {
            if let Some(&name) = new_names.get(scalar.text.as_str()) {
                scalar.text = Text::from(name);
            }
        }
        Value::List(items) => items.iter_mut().for_each(|item| rename(item, new_names)),
        Value::Map(entries) => entries.iter_mut().for_each(|entry| rename(&mut entry.value, new_names)),
    }
}
