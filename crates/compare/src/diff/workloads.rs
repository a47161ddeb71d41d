//! What a change does to running Pods.

use std::borrow::Cow;

use cmgen_namer::CHECKSUM_PREFIX;
use cmgen_resource::readers::{DEFAULT_VALUES_KEY, How, Item, Mount, Readers, Reading, pod_specs};
use cmgen_resource::secrecy::text_of;
use cmgen_resource::{Kind, Resource};
use cmgen_source::words::{counted, listed};
use cmgen_yaml::{Node, Typed};
use foldhash::{HashMap, HashSet};

use super::hashes::{SecretHashes, stem};
use super::unread::UnreadKeys;
use super::{Comparison, Impact, Pair, reloader};
use crate::printed::Printed;

/// What became of ConfigMaps and Secrets, by kind, effective namespace and name.
#[derive(Default)]
pub(super) struct ChangedHolders<'a> {
    fates: HashMap<(&'a str, &'a str, &'a str), Fate<'a>>,
    /// The new names, and the same without their hashes, of those whose name changed.
    renamed: HashSet<(&'a str, &'a str, &'a str)>,
    /// Those that keep their name while their keys change, by effective namespace.
    edited: HashMap<&'a str, Vec<&'a Resource>>,
}

enum Fate<'a> {
    /// These keys differ, in order.
    Edited(Vec<&'a str>),
    Gone,
}

impl<'a> ChangedHolders<'a> {
    pub(super) fn add(&mut self, (old, new): Pair<'a>, keys: Vec<&'a str>) {
        let address = |object: &'a Resource| (object.kind(), object.id().effective_namespace(), object.name());
        if let Some(new) = new.filter(|&new| !keys.is_empty() && old.map(address) == Some(address(new))) {
            self.edited.entry(new.id().effective_namespace()).or_default().push(new);
        }
        let [old, new] = [old, new].map(|object| object.filter(|object| object.holds_keys()).map(address));
        if let Some(old) = old.filter(|&old| Some(old) != new) {
            self.fates.entry(old).or_insert(Fate::Gone);
            self.renamed.extend(new.iter().flat_map(|&new| [new, (new.0, new.1, stem(new.2))]));
        }
        self.fates.extend(new.map(|new| (new, Fate::Edited(keys))));
    }
}

pub(super) fn assess(
    pairs: &[Pair<'_>],
    holders: &ChangedHolders<'_>,
    hashes: &SecretHashes<'_>,
    into: &mut Comparison,
) {
    if into.is_empty() {
        return;
    }
    let readers = Readers::index(pairs.iter().filter_map(|pair| pair.1));
    let by_workload = readers.all().chunk_by(|one, other| std::ptr::eq(one.workload, other.workload));
    let by_workload: HashMap<_, _> = by_workload.map(|readings| (readings[0].workload.id(), readings)).collect();

    let unread = UnreadKeys::of(&readers);

    for (old, new) in pairs.iter().filter_map(|&(old, new)| old.zip(new)) {
        let templates = templates(new);
        if (templates.is_empty() && !by_workload.contains_key(new.id())) || new.kind() == "PodTemplate" {
            continue;
        }
        let readings = by_workload.get(new.id()).copied().unwrap_or_default();
        let reloads = reloads(new, readings, holders);
        let is_replaced = (old.name(), old.id().effective_namespace()) != (new.name(), new.id().effective_namespace());
        let (list, mut reasons) = if is_replaced && new.kind() != "CronJob" {
            (&mut into.restarts, vec![format!("it replaces {}", hashes.name_of(old))])
        } else if self::templates(old) != templates {
            let causes = causes(readings, &templates, holders);
            match obstacle(new) {
                Some(obstacle) => (&mut into.not_restarted, causes.into_iter().chain([obstacle.into()]).collect()),
                None => (&mut into.restarts, causes),
            }
        } else if !reloads.is_empty() {
            (&mut into.restarts, reloads)
        } else {
            (
                &mut into.not_restarted,
                readings.iter().flat_map(|reading| staleness(reading, holders, &unread)).collect(),
            )
        };
        let mut seen = HashSet::default();
        reasons.retain(|reason| seen.insert(reason.clone()));
        if !reasons.is_empty() {
            let reasons = reasons.iter().map(|reason| hashes.mask(reason)).collect();
            list.push(Impact { workload: hashes.name_of(new), reasons });
        }
    }
}

/// Each Pod spec, with the labels and annotations that its Pods get.
fn templates(workload: &Resource) -> Vec<Printed<'_>> {
    fn gather<'a>(node: &'a Node, specs: &HashSet<*const Node>, in_flow: bool, found: &mut Vec<Printed<'a>>) {
        let in_flow = in_flow || node.is_flow();
        for child in node.entries().iter().map(|entry| &entry.value).chain(node.items()) {
            if specs.contains(&std::ptr::from_ref(child)) {
                found.push(Printed::of(child, in_flow));
                let metadata = node.get("metadata").filter(|_| node.get("kind").is_none());
                found.extend(metadata.map(|metadata| Printed::of(metadata, in_flow)));
            } else {
                gather(child, specs, in_flow, found);
            }
        }
    }
    let specs: HashSet<_> = pod_specs(workload).into_iter().map(std::ptr::from_ref).collect();
    let mut found = Vec::new();
    if !specs.is_empty() {
        gather(&workload.root, &specs, false, &mut found);
    }
    found
}

fn address<'a>(reading: &Reading<'a>) -> (&'a str, &'a str, &'a str) {
    (reading.kind.as_str(), reading.workload.id().effective_namespace(), reading.name.text())
}

fn subject(reading: &Reading<'_>) -> String {
    format!("{} {}", reading.kind.as_str(), stem(text_of(reading.name)))
}

/// Why a Pod template is another.
fn causes(readings: &[Reading<'_>], templates: &[Printed<'_>], holders: &ChangedHolders<'_>) -> Vec<String> {
    let renamed = readings.iter().filter(|it| it.target.is_some() && holders.renamed.contains(&address(it)));
    let has_new_checksum = |reading: &&Reading<'_>| {
        let name = [CHECKSUM_PREFIX, reading.name.text()].concat();
        matches!(holders.fates.get(&address(reading)), Some(Fate::Edited(keys)) if !keys.is_empty())
            && templates.iter().any(|part| part.get("annotations").and_then(|it| it.get(&name)).is_some())
    };
    let mut causes: Vec<_> = renamed.map(|reading| format!("{} has a new name", subject(reading))).collect();
    causes.extend(readings.iter().filter(has_new_checksum).map(|it| format!("{} has a new checksum", subject(it))));
    if causes.is_empty() { vec!["its Pod template changes".into()] } else { causes }
}

/// Why Reloader restarts a workload.
fn reloads(workload: &Resource, readings: &[Reading<'_>], holders: &ChangedHolders<'_>) -> Vec<String> {
    let edited = holders.edited.get(workload.id().effective_namespace()).filter(|_| reloader::is_watched(workload));
    let is_read = |object: &Resource| readings.iter().any(|it| it.target.is_some_and(|it| it.id() == object.id()));
    let causes = edited.into_iter().flatten().filter(|object| reloader::restarts(workload, object, is_read(object)));
    causes.map(|it| format!("{} {} changes, and Reloader watches it", it.kind(), stem(it.name()))).collect()
}

/// Why a new Pod template leaves the running Pods alone.
fn obstacle(workload: &Resource) -> Option<&'static str> {
    let is_set =
        |field| workload.root.get_in(&["spec", field]).is_some_and(|it| matches!(it.typed(), Ok(Typed::Bool(true))));
    Some(match workload.kind() {
        "CronJob" => "its next Job uses the new template",
        "Job" => "a Job's template cannot change: the apply fails unless the Job is deleted first",
        "Pod" => {
            "only the images and a few other fields of a Pod can change: the apply may fail unless the Pod is deleted \
             first"
        }
        "ReplicaSet" | "ReplicationController" => "only the Pods that it creates from now on use the new template",
        _ if is_set("paused") => "its rollout is paused",
        _ if workload.root.text_in(&["spec", "updateStrategy", "type"]) == "OnDelete" => {
            "its update strategy is OnDelete: each Pod stays until it is deleted"
        }
        _ => return None,
    })
}

/// What a Pod that keeps running misses of a change to what it reads.
fn staleness(reading: &Reading<'_>, holders: &ChangedHolders<'_>, unread: &UnreadKeys<'_>) -> Vec<String> {
    let subject = subject(reading);
    let changed = match holders.fates.get(&address(reading)) {
        Some(Fate::Edited(keys)) => keys,
        _ if reading.target.is_some() => return Vec::new(),
        _ if holders.renamed.contains(&address(reading)) => {
            return vec![format!("it refers to {subject} without the hash, so the change does not reach it")];
        }
        Some(Fate::Gone) => return vec![format!("it still refers to {subject}, which the build no longer contains")],
        None => return Vec::new(),
    };
    let sentence = |keys: &[&str], container: &str, mount: &str, consequence: &str| {
        let keys: Vec<_> = keys.iter().filter(|key| !unread.has(reading, container, key, mount)).collect();
        // A Secret's malformed source can turn a value into keys.
        let may_name = reading.kind == Kind::ConfigMap || !reading.named_keys().is_empty();
        let what = if may_name { listed(&keys) } else { counted(keys.len(), "changed key") };
        let consequence = if reading.workload.kind() == "CronJob" { "again in its next Job" } else { consequence };
        // Only a step after the build can change a key and leave the hash as it was.
        let keeps_hash =
            reading.target.is_some_and(|it| it.state.needs_hash) && !holders.renamed.contains(&address(reading));
        let cause =
            if keeps_hash { "; the name keeps its hash, because Flux substitutes variables after hashing" } else { "" };
        (!keys.is_empty()).then(|| format!("it reads {what} of {subject} {consequence}{cause}"))
    };
    let at_start = "into its environment, which is set only when a Pod starts";
    match &reading.how {
        How::Env { key, container, .. } => Vec::from_iter(sentence(only(changed, key.text()), container, "", at_start)),
        How::EnvFrom { container, .. } => Vec::from_iter(sentence(changed, container, "", at_start)),
        How::Volume { items, mounts, .. } => {
            let sentences = mounts.iter().filter_map(|mount| {
                let consequence = match mount.sub_path {
                    Some(_) => "through a subPath mount, which is never refreshed",
                    None => "from a volume: the files are refreshed, but the program must reload them",
                };
                sentence(&visible(changed, items, mount), mount.container, mount.path, consequence)
            });
            sentences.collect()
        }
        How::HelmValues { key, .. } => {
            let consequence = "as Helm values, which Flux notices only when it next reconciles the release";
            Vec::from_iter(sentence(only(changed, key.map_or(DEFAULT_VALUES_KEY, Node::text)), "", "", consequence))
        }
        How::Driver { .. } | How::ImagePull => Vec::new(),
    }
}

/// Those of the sorted `keys` that a mount shows.
fn visible<'k>(keys: &'k [&'k str], items: &[Item<'_>], mount: &Mount<'_>) -> Cow<'k, [&'k str]> {
    match (items, mount.sub_path.filter(|_| !mount.is_expression)) {
        ([], None) => keys.into(),
        ([], Some(file)) => only(keys, file.text()).into(),
        _ => {
            let shown = items.iter().filter(|item| mount.location_of(item.path).is_some());
            shown.flat_map(|item| only(keys, item.key.text())).copied().collect()
        }
    }
}

/// `key` alone if it is among the sorted `keys`, or else nothing.
fn only<'k>(keys: &'k [&'k str], key: &str) -> &'k [&'k str] {
    keys.binary_search(&key).map_or(&[], |index| &keys[index..=index])
}
