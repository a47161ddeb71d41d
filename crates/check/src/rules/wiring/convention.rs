//! A *naming convention* is a pattern such as `NAME-secret` that many apps of a cluster use for an object that they
//! both define and read. An app that reads such a name, and does not define it, has very likely forgotten to.

use cmgen_workspace::{Target, Workspace};
use foldhash::{HashMap, HashSet};

use super::index::Index;
use super::links::{Address, Definition, Links, OpenReference};
use super::resemblance::Evidence;
use crate::file_names::is_yaml;
use crate::mentions;

/// Helm charts often make ConfigMaps and service accounts with such names, so those do not count.
const KINDS: [&str; 2] = ["Secret", "PersistentVolumeClaim"];

/// A pattern is a convention if this many objects are defined for each one that is not.
const DEFINED_FOR_EACH_MISSING: usize = 10;

/// The objects that are named in one way, each with its definition.
type Followers<'a> = HashMap<&'a Address, Option<&'a Definition>>;

/// By cluster, kind, and what follows the name of the reader.
pub(super) struct Conventions<'a>(HashMap<(&'a str, &'a str, &'a str), Evidence>);

impl<'a> Conventions<'a> {
    pub(super) fn of(all: impl Iterator<Item = (&'a Target, &'a Links)>, index: &Index<'a>) -> Self {
        let mut patterns: HashMap<_, Followers<'a>> = HashMap::default();
        for (cluster, links) in all.filter_map(|(target, links)| Some((target.cluster()?, links))) {
            for (address, ending) in links.named_after_reader.iter().filter(|(it, _)| KINDS.contains(&it.kind)) {
                let followers = patterns.entry((cluster, address.kind, ending.as_str())).or_default();
                followers.entry(address).or_insert_with(|| index.definition_in(cluster, address));
            }
        }
        let conventions = patterns.into_iter().filter_map(|(key, followers)| Some((key, evidence(key.2, &followers)?)));
        Self(conventions.collect())
    }

    pub(super) fn broken_by(&self, target: &Target, reference: &OpenReference) -> Option<Evidence> {
        self.0.get(&(target.cluster()?, reference.address.kind, reference.ending.as_deref()?)).cloned()
    }
}

fn evidence(ending: &str, followers: &Followers<'_>) -> Option<Evidence> {
    let defined = followers.values().flatten();
    let count = defined.clone().count();
    let example = defined.min_by_key(|it| (&it.address.name, &it.address.namespace))?;
    (count >= DEFINED_FOR_EACH_MISSING * (followers.len() - count)).then(|| Evidence {
        at: example.at.clone(),
        label: format!("{count} other objects in this cluster read a `NAME{ending}` that is defined, such as this one"),
        help: "define it in the same way, or remove the reference".into(),
    })
}

/// The names of those Secrets that a script, a template or a guide has. Even where apps define all their other Secrets,
/// the first one of a cluster must be made in such a way.
pub(super) fn made_by_hand<'a>(
    workspace: &Workspace,
    addresses: impl Iterator<Item = &'a Address>,
) -> HashSet<&'a str> {
    let secrets = addresses.filter(|address| address.kind == "Secret");
    let names = Vec::from_iter(HashSet::from_iter(secrets.map(|address| address.name.as_str())));
    let mentions = mentions::search(workspace, &names, |file| !is_yaml(file));
    mentions.iter().map(|mention| names[mention.name]).collect()
}
