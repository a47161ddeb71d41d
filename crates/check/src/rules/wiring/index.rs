//! What all the checked targets provide and ask for, by kind and name.

use std::cell::LazyCell;
use std::path::Path;

use cmgen_workspace::{Target, Workspace};
use foldhash::{HashMap, HashSet};

use super::definitions::{definitions_in, documents_in};
use super::links::{Address, Definition, Links, OpenReference, fingerprint};
use super::resemblance::{Evidence, may_be_same_namespace};
use super::stray::Stray;
use crate::file_names::{is_kustomization, is_yaml};
use crate::mentions;
use crate::slips::Spelling;

pub(super) type ByName<'a, T> = HashMap<(&'a str, &'a str), Vec<T>>;

#[derive(Default)]
pub(super) struct Index<'a> {
    definitions: ByName<'a, (&'a Target, &'a Definition)>,
    references: ByName<'a, (&'a Target, &'a Address, u64)>,
    by_cluster: HashMap<&'a str, Vec<&'a Definition>>,
}

impl<'a> Index<'a> {
    pub(super) fn of(all: impl Iterator<Item = (&'a Target, &'a Links)>) -> Self {
        let mut index = Self::default();
        for (target, links) in all {
            for definition in &links.definitions {
                index.definitions.entry(definition.address.key()).or_default().push((target, definition));
            }
            for (address, place) in &links.references {
                index.references.entry(address.key()).or_default().push((target, address, *place));
            }
            if let Some(cluster) = target.cluster() {
                index.by_cluster.entry(cluster).or_default().extend(&links.definitions);
            }
        }
        index
    }

    /// The definitions that may be deployed together with a reference.
    pub(super) fn answers(&self, target: &Target, reference: &OpenReference) -> Vec<&'a Definition> {
        let (key, place) = (reference.address.key(), fingerprint(&reference.at));
        let Some(definitions) = self.definitions.get(&key) else { return Vec::new() };
        // A target that holds the very same reference is another variant of this one, and is not deployed beside it.
        let variants = LazyCell::new(|| {
            let same = self.references[&key].iter().filter(|(_, _, at)| *at == place);
            HashSet::from_iter(same.map(|(holder, _, _)| std::ptr::from_ref(*holder)))
        });
        let is_beside = |other: &Target| match target.cluster().zip(other.cluster()) {
            Some((own, others)) => own == others,
            None => !variants.contains(&std::ptr::from_ref(other)),
        };
        let answers = definitions.iter().filter(|(other, definition)| {
            may_be_same_namespace(&definition.address.namespace, &reference.address.namespace) && is_beside(other)
        });
        answers.map(|(_, definition)| *definition).collect()
    }

    /// The definition that an app of this cluster has for an address.
    pub(super) fn definition_in(&self, cluster: &str, address: &Address) -> Option<&'a Definition> {
        let found = self.definitions.get(&address.key())?.iter().find(|(target, definition)| {
            target.cluster() == Some(cluster)
                && may_be_same_namespace(&definition.address.namespace, &address.namespace)
        });
        found.map(|(_, definition)| *definition)
    }

    /// Looks for the object that was meant among the other apps of a cluster.
    pub(super) fn in_cluster(&self, cluster: &str, wanted: &Address) -> Option<Evidence> {
        let is_unread = |Definition { address, is_by_product, .. }: &Definition| {
            let mut readers = self.references.get(&address.key()).into_iter().flatten();
            !is_by_product && !readers.any(|(_, read, _)| may_be_same_namespace(&read.namespace, &address.namespace))
        };
        let (all, spelling) = (self.by_cluster.get(cluster)?, Spelling::of(&wanted.name));
        all.iter().filter(|definition| definition.address.kind == wanted.kind).find_map(|definition| {
            let Address { name, namespace, .. } = &definition.address;
            match may_be_same_namespace(namespace, &wanted.namespace) {
                true => (is_unread(definition) && spelling.is_slip_for(&Spelling::of(name)))
                    .then(|| Evidence::of_name(&definition.at, name, "nothing reads this one")),
                false => (*name == wanted.name && is_unread(definition))
                    .then(|| Evidence::of_namespace(&definition.at, namespace, &wanted.namespace)),
            }
        })
    }

    /// Those of the addresses that a file defines which no checked build has read: one of an overlay that was not
    /// chosen or does not build, or one that people apply themselves.
    pub(super) fn unseen_definitions(
        &self,
        workspace: &Workspace,
        wanted: &[&Address],
        strays: &[Stray],
    ) -> HashSet<Address> {
        if wanted.is_empty() {
            return HashSet::default();
        }
        let wanted: HashSet<&Address> = wanted.iter().copied().collect();
        let names = Vec::from_iter(HashSet::from_iter(wanted.iter().map(|address| address.name.as_str())));
        let idle = strays.iter().filter(|stray| !stray.may_be_applied());
        let mut seen: HashSet<&Path> =
            idle.flat_map(|stray| &stray.definitions).filter_map(|it| it.at.path()).collect();
        let built: HashSet<_> = self.definitions.values().flatten().map(|(_, it)| fingerprint(&it.at)).collect();
        let mut files = mentions::search(workspace, &names, |file| is_yaml(file) || is_kustomization(file));
        files.retain(|mention| seen.insert(mention.file));
        let found = cmgen_parallel::map(&files, |mention| definitions_in(&documents_in(workspace, mention.file)));
        let unseen = found.iter().flatten().filter(|it| !built.contains(&fingerprint(&it.at)));
        let unseen: HashSet<_> = unseen.map(|definition| definition.address.key()).collect();
        wanted.into_iter().filter(|address| unseen.contains(&address.key())).cloned().collect()
    }
}
