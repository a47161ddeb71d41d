//! How workloads read an object and its keys.

use cmgen_resource::readers::{Cause, DEFAULT_VALUES_KEY, How, Readers, Reading};
use cmgen_resource::secrecy::text_of;
use cmgen_resource::{Id, Resource};
use cmgen_source::Span;
use cmgen_yaml::Node;
use foldhash::{HashMap, HashSet};

use crate::shown::ObjectName;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Env,
    EnvFrom,
    Volume,
    SubPath,
    Driver,
    ImagePull,
    HelmValues,
}

#[derive(Clone)]
pub(super) struct Use {
    pub workload: ObjectName,
    /// The kind and name of what is read, as the workload has it.
    pub target: ObjectName,
    pub is_in_build: bool,
    pub way: Way,
    /// `None` for a volume that no container mounts, and where the kubelet is the reader.
    pub container: Option<String>,
    /// The variable or the file. For every key, what stands before the key: a prefix, or a folder with its slash.
    pub name: String,
    pub is_of_every_key: bool,
    pub optional: bool,
    pub at: Span,
}

/// Why a container does not get a key that it asks for.
#[derive(Clone)]
pub(super) enum Reason {
    Binary,
    /// Holds the entry, source or mount that takes its place.
    Overridden(Span),
}

/// By workload, container, and variable or path.
type Reasons<'a> = HashMap<(ObjectName, &'a str, String), Reason>;

impl Use {
    /// What tells two uses of one key apart.
    pub(super) fn destination(&self) -> (&ObjectName, Option<&str>, &str) {
        (&self.workload, self.container.as_deref(), &self.name)
    }

    pub(super) fn of_key(&self, key: &str) -> Self {
        let name = if self.container.is_some() && self.way != Way::SubPath { key } else { "" };
        Self { name: format!("{}{name}", self.name), is_of_every_key: false, ..self.clone() }
    }
}

pub(super) struct Uses<'a> {
    readers: &'a Readers<'a>,
    by_workload: HashMap<&'a Id, Vec<&'a Reading<'a>>>,
    /// By kind and name, the readings of what the build does not have.
    unresolved: HashMap<(&'a str, &'a str), Vec<&'a Reading<'a>>>,
    /// By object and key.
    unread: HashMap<(&'a Id, &'a str), Reasons<'a>>,
}

impl<'a> Uses<'a> {
    pub(super) fn new(readers: &'a Readers<'a>) -> Self {
        let (by_workload, unresolved, unread) = Default::default();
        let mut uses = Self { readers, by_workload, unresolved, unread };
        for container in readers.containers() {
            for unread in readers.unread(container) {
                let reason = match unread.cause {
                    Cause::Binary => Reason::Binary,
                    Cause::Overridden { by, .. } | Cause::Covered(by) => Reason::Overridden(by.span().clone()),
                };
                let reasons = uses.unread.entry((unread.key.object.id(), unread.key.entry.name())).or_default();
                reasons.insert((ObjectName::of(container.workload), container.name(), unread.name), reason);
            }
        }
        for reading in readers.all() {
            uses.by_workload.entry(reading.workload.id()).or_default().push(reading);
            if reading.target.is_none() {
                uses.unresolved.entry((reading.kind.as_str(), reading.name.text())).or_default().push(reading);
            }
        }
        uses
    }

    /// The uses of every key, and those of single keys.
    pub(super) fn of(&self, object: &'a Resource) -> (Vec<Use>, Vec<(&'a Node, Use)>) {
        let (mut of_all, mut of_one) = (Vec::new(), Vec::new());
        for (key, found) in self.readers.of(object).flat_map(uses) {
            match key {
                Some(key) => of_one.push((key, found)),
                None => of_all.push(found),
            }
        }
        (of_all, of_one)
    }

    /// Those of a key's readers at which it never arrives.
    pub(super) fn in_vain(
        &self,
        object: &Resource,
        key: &str,
        readers: impl FnOnce() -> Vec<Use>,
    ) -> Vec<(Use, Reason)> {
        let Some(reasons) = self.unread.get(&(object.id(), key)) else { return Vec::new() };
        let reason = |it: &Use| reasons.get(&(it.workload.clone(), it.container.as_deref()?, it.name.clone())).cloned();
        readers().into_iter().filter_map(|reader| reason(&reader).map(|reason| (reader, reason))).collect()
    }

    pub(super) fn by(&self, workload: &Resource) -> Vec<Use> {
        let readings = self.by_workload.get(workload.id()).into_iter().flatten();
        readings.flat_map(|reading| uses(reading)).map(|(_, found)| found).collect()
    }

    /// The references that name the object as it was once called, and so do not reach it.
    pub(super) fn that_miss(&self, object: &Resource) -> Vec<Use> {
        let mut seen = HashSet::default();
        let names = object.ids().map(|id| id.name).filter(|name| seen.insert(*name));
        let readings = names.filter_map(|name| self.unresolved.get(&(object.kind(), name))).flatten();
        readings.filter_map(|reading| uses(reading).into_iter().next()).map(|(_, found)| found).collect()
    }
}

/// Each with its key, unless it takes every key.
fn uses<'a>(reading: &Reading<'a>) -> Vec<(Option<&'a Node>, Use)> {
    let workload = ObjectName::of(reading.workload);
    let target =
        ObjectName { kind: reading.kind.as_str().into(), name: text_of(reading.name).into(), ..workload.clone() };
    let found = |key: Option<&'a Node>, way, container: Option<&str>, name: String| {
        let found = Use {
            workload: workload.clone(),
            target: target.clone(),
            is_in_build: reading.target.is_some(),
            way,
            container: container.map(String::from),
            name,
            is_of_every_key: key.is_none(),
            optional: reading.optional && way != Way::ImagePull,
            at: key.unwrap_or(reading.name).span().clone(),
        };
        (key, found)
    };
    match &reading.how {
        How::Env { container, variable, key } => vec![found(Some(key), Way::Env, Some(container), (*variable).into())],
        How::EnvFrom { container, prefix } => vec![found(None, Way::EnvFrom, Some(container), (*prefix).into())],
        How::Driver { .. } => vec![found(None, Way::Driver, None, String::new())],
        How::HelmValues { entry, key } => {
            let by_default = || {
                let mut entries = reading.target.into_iter().flat_map(|target| Resource::data_of(&target.root));
                entries.find(|entry| entry.name() == DEFAULT_VALUES_KEY).map(|entry| &entry.key)
            };
            let (key, found) =
                found(key.or_else(by_default), Way::HelmValues, None, entry.text_in(&["targetPath"]).into());
            vec![(key, Use { at: reading.name.span().clone(), ..found })]
        }
        How::ImagePull => vec![found(None, Way::ImagePull, None, String::new())],
        How::Volume { items, mounts, .. } if mounts.is_empty() => {
            let keys = items.iter().map(|item| Some(item.key)).chain(items.is_empty().then_some(None));
            keys.map(|key| found(key, Way::Volume, None, String::new())).collect()
        }
        How::Volume { items, mounts, projected, .. } => {
            let mut all = Vec::new();
            for mount in mounts {
                let way = if mount.sub_path.is_some() { Way::SubPath } else { Way::Volume };
                let files = match mount.sub_path.filter(|_| !mount.is_expression) {
                    _ if !items.is_empty() => items.iter().map(|item| (Some(item.key), item.path)).collect(),
                    // In a projected volume, the file may be another source's.
                    Some(key) if *projected && !has_key(reading, key) => Vec::new(),
                    Some(key) => vec![(Some(key), key.text())],
                    None => vec![(None, "")],
                };
                let seen = files.into_iter().filter_map(|(key, file)| Some((key, mount.location_of(file)?)));
                all.extend(seen.map(|(key, path)| found(key, way, Some(mount.container), path)));
            }
            all
        }
    }
}

fn has_key(reading: &Reading<'_>, key: &Node) -> bool {
    reading.target.is_some_and(|target| Resource::data_of(&target.root).any(|entry| entry.name() == key.text()))
}
