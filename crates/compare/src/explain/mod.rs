//! Where each key of a build came from, what it overrode and who reads it; and how each name came about.

mod choose;
mod containers;
mod fields;
mod history;
mod json;
mod settings;
mod text;
mod uses;

use std::collections::BTreeMap;

use cmgen_kustomize::Build;
use cmgen_resource::Resource;
use cmgen_resource::readers::Readers;
use cmgen_resource::secrecy::{REDACTED, SecretTexts, is_hidden_key, text_of};
use cmgen_source::{Diagnostic, Result};
use foldhash::HashSet;

use crate::field_path::FieldPath;
use crate::printed::keys_of;
use crate::shown::{ObjectName, Shown};
use containers::{Container, Containers};
use fields::FieldHistory;
use history::{Event, History, Naming};
use settings::SettingHistory;
use uses::{Reason, Use, Uses};

pub struct Explanation {
    objects: Vec<Object>,
    /// Whether one key was asked for. It is then shown in full.
    is_of_one_key: bool,
    /// A step may have copied these into the name of a container, a variable or a path, which carry no mark here.
    secrets: SecretTexts,
    /// Says so where the name that was asked for has another hash than the build's.
    pub warning: Option<Diagnostic>,
}

struct Object {
    name: ObjectName,
    /// Oldest first.
    names: Vec<Naming>,
    holds_keys: bool,
    is_hashed: bool,
    keys: Vec<Key>,
    /// The readers that take every key.
    readers: Vec<Use>,
    /// The workloads that name it by a name that it no longer has.
    missed_by: Vec<Use>,
    /// What a workload reads.
    reads: Vec<Use>,
    containers: Vec<Container>,
    /// The fields that were asked for.
    fields: Vec<FieldHistory>,
}

#[derive(Default)]
struct Key {
    name: String,
    /// `None` if the key was removed, or is only asked for.
    value: Option<Shown>,
    /// Oldest first.
    history: Vec<Event>,
    /// The readers that take this key, but not every key.
    readers: Vec<Use>,
    /// The readers that ask for this key, or for every key, and do not get it.
    unread_by: Vec<(Use, Reason)>,
    /// The setting that was asked for, in each document that has had it.
    settings: Vec<SettingHistory>,
}

/// Explains the objects that have had `name`, or else every ConfigMap and Secret. The build must have traced.
///
/// `key` may also be the path of a field. If no object has had `name`, it is taken as a key, and `key` as its setting.
pub fn explain(build: &Build, name: Option<&str>, key: Option<&str>, setting: Option<&str>) -> Result<Explanation> {
    let readers = Readers::index(&build.resources);
    let (history, uses) = (History::of(build), Uses::new(&readers));
    let mut containers = Containers::new(&readers, &history);
    let mut describe = |object| Object { containers: containers.of(object), ..describe(object, &history, &uses) };
    let (chosen, warning, key, setting) = match (choose::objects(build, name), name, setting) {
        (Err(error), Some(name), None) => {
            (choose::objects_with_key(build, name, &mut describe, error)?, None, Some(name), key)
        }
        (found, ..) => found.map(|(chosen, warning)| (chosen, warning, key, setting))?,
    };
    let mut objects: Vec<_> = chosen.iter().copied().map(&mut describe).collect();
    if let Some(key) = key {
        objects = match choose::key(&mut objects, key) {
            Ok(()) => objects,
            Err(error) if setting.is_some() => return Err(error),
            Err(error) => with_fields(&chosen, key, describe, error)?,
        };
    }
    if let Some(path) = setting {
        add_setting(&mut objects, &chosen, build, path)?;
    }
    Ok(Explanation {
        objects,
        is_of_one_key: key.is_some(),
        secrets: SecretTexts::copied_in(&build.resources),
        warning,
    })
}

/// The objects that have had a field, each with only that field. `no_key` says that the path is not a key either.
fn with_fields<'a>(
    chosen: &[&'a Resource],
    typed: &str,
    mut describe: impl FnMut(&'a Resource) -> Object,
    no_key: Diagnostic,
) -> Result<Vec<Object>> {
    let path = FieldPath::parse(typed).map_err(|error| if typed.contains('[') { error } else { no_key.clone() })?;
    let found = chosen.iter().map(|&object| (object, fields::of(object, &path))).filter(|(_, it)| !it.is_empty());
    let objects = Vec::from_iter(found.map(|(object, fields)| {
        let (keys, containers, missed_by) = Default::default();
        Object { fields, keys, containers, missed_by, ..describe(object) }
    }));
    if !objects.is_empty() {
        return Ok(objects);
    }
    let may_be_key = chosen.iter().any(|&object| object.holds_keys() || !describe(object).containers.is_empty());
    Err(fields::not_found(chosen, &path, typed, may_be_key).unwrap_or(no_key))
}

/// It is an error only if none of the objects has had the setting.
fn add_setting(objects: &mut Vec<Object>, chosen: &[&Resource], build: &Build, path: &str) -> Result<()> {
    let mut first_error = None;
    objects.retain_mut(|object| {
        let resource = chosen.iter().find(|resource| ObjectName::of(resource) == object.name);
        let Some((key, resource)) = object.keys.first_mut().zip(resource) else { return false };
        match settings::of(build, resource, &key.name, &key.history, path) {
            Ok(settings) => key.settings = settings,
            Err(error) => _ = first_error.get_or_insert(error),
        }
        !key.settings.is_empty()
    });
    let no_file = || Diagnostic::new("only a key of a ConfigMap or Secret has settings").help("omit SETTING");
    if objects.is_empty() { Err(first_error.unwrap_or_else(no_file)) } else { Ok(()) }
}

fn describe<'a>(object: &'a Resource, history: &History<'_>, uses: &Uses<'a>) -> Object {
    let mut keys: BTreeMap<String, Key> = BTreeMap::new();
    let (mut readers, mut missed_by) = (Vec::new(), Vec::new());
    if object.holds_keys() {
        for (key, events) in object.key_history() {
            let is_hidden = events.iter().filter_map(|event| event.entry.as_ref()).any(is_hidden_key);
            let name = if is_hidden { REDACTED } else { &key }.to_owned();
            keys.insert(
                key.to_string(),
                Key { name, history: history.events(&key, &events, object), ..Key::default() },
            );
        }
        for (entry, value) in keys_of(&object.root) {
            keys.entry(entry.name().into()).or_default().value = Some(value.shown(&str::to_owned));
        }
        let selective;
        (readers, selective) = uses.of(object);
        for (key, reader) in selective {
            let asked_for = || Key { name: text_of(key).into(), ..Key::default() };
            keys.entry(key.text().into()).or_insert_with(asked_for).readers.push(reader);
        }
        for (name, key) in &mut keys {
            key.unread_by = uses.in_vain(object, name, || key.readers_with(&readers));
            key.readers = key.readers_with(&[]);
        }
        missed_by = uses.that_miss(object);
    }
    Object {
        name: ObjectName::of(object),
        names: history::names(object),
        holds_keys: object.holds_keys(),
        is_hashed: object.state.needs_hash,
        keys: keys.into_values().collect(),
        readers,
        missed_by,
        reads: uses.by(object),
        containers: Vec::new(),
        fields: Vec::new(),
    }
}

impl Key {
    /// Its own readers and those of every key, each with the variable or file that the key becomes.
    fn readers_with(&self, of_every_key: &[Use]) -> Vec<Use> {
        let in_vain: HashSet<_> = self.unread_by.iter().map(|(reader, _)| reader.destination()).collect();
        let of_all = of_every_key.iter().filter(|_| self.value.is_some()).map(|reader| reader.of_key(&self.name));
        self.readers.iter().cloned().chain(of_all).filter(|reader| !in_vain.contains(&reader.destination())).collect()
    }
}
