//! The variables and files of a workload's containers, each with the line that set it.

use cmgen_resource::Resource;
use cmgen_resource::readers::{self, Cause, Definition, Environment, Origin, Readers};
use cmgen_resource::secrecy::{SecretTexts, key_name, text_of};
use cmgen_source::Span;
use cmgen_yaml::{Node, Text};
use foldhash::HashMap;

use super::history::{History, on_file};
use super::uses::Way;
use crate::printed::Printed;
use crate::shown::{ObjectName, Shown};

pub(super) struct Container {
    pub name: String,
    /// Sorted by name.
    pub variables: Vec<Variable>,
    pub files: Vec<File>,
    pub unknown: Vec<UnknownSource>,
}

pub(super) struct Variable {
    pub name: String,
    /// `None` if only the cluster knows it.
    pub value: Option<Shown>,
    pub setting: Setting,
    /// The earlier definitions, oldest first.
    pub overrides: Vec<Setting>,
}

pub(super) struct File {
    pub path: String,
    pub setting: Setting,
    /// The mount or the source that takes its place.
    pub hidden_by: Option<Span>,
}

/// What gives a variable or a file its content.
pub(super) struct Setting {
    pub way: Way,
    /// The object and the key, if it is one of this build.
    pub key: Option<(ObjectName, String)>,
    /// What a `valueFrom` asks the cluster for.
    pub asks_for: Option<String>,
    pub at: Span,
}

/// A ConfigMap or Secret that gives variables or files, and that the build does not have.
pub(super) struct UnknownSource {
    pub object: ObjectName,
    pub way: Way,
    /// The prefix of its variables, or the path of its mount.
    pub name: String,
    pub at: Span,
}

pub(super) struct Containers<'a> {
    readers: &'a Readers<'a>,
    history: &'a History<'a>,
    by_workload: HashMap<*const Resource, &'a [readers::Container<'a>]>,
    /// For each ConfigMap and Secret that was met, the line that last set each key.
    lines: HashMap<*const Resource, HashMap<Text, Span>>,
}

impl<'a> Containers<'a> {
    pub(super) fn new(readers: &'a Readers<'a>, history: &'a History<'a>) -> Self {
        let groups = readers.containers().chunk_by(|one, other| std::ptr::eq(one.workload, other.workload));
        let by_workload = groups.map(|group| (std::ptr::from_ref(group[0].workload), group)).collect();
        Self { readers, history, by_workload, lines: HashMap::default() }
    }

    pub(super) fn of(&mut self, workload: &Resource) -> Vec<Container> {
        let containers = self.by_workload.get(&std::ptr::from_ref(workload)).copied().unwrap_or_default();
        let mut described: Vec<_> = containers.iter().map(|container| self.describe(container)).collect();
        // A step may have copied a secret value into a path or a prefix, and those have lost their mark.
        let secrets = SecretTexts::copied_in([workload].into_iter().filter(|_| !described.is_empty()));
        for Container { variables, files, unknown, .. } in &mut described {
            let names = variables.iter_mut().map(|it| &mut it.name).chain(unknown.iter_mut().map(|it| &mut it.name));
            names.chain(files.iter_mut().map(|file| &mut file.path)).for_each(|name| *name = secrets.strike(name));
        }
        described
    }

    fn describe(&mut self, container: &readers::Container<'a>) -> Container {
        let environment = self.readers.environment(container);
        let name = container.node.get("name").map_or("", text_of).into();
        let variables = self.variables(container.workload, &environment);
        let mut described = Container { name, variables, files: Vec::new(), unknown: Vec::new() };
        let mut add_unknown = |kind: &str, name: &Node, way, place: &str| {
            let object =
                ObjectName { kind: kind.into(), name: text_of(name).into(), ..ObjectName::of(container.workload) };
            described.unknown.push(UnknownSource { object, way, name: place.into(), at: name.span().clone() });
        };
        for source in environment.sources.iter().filter(|source| source.holder.is_none()) {
            add_unknown(source.kind.as_str(), source.name, Way::EnvFrom, source.prefix);
        }
        for mounted in self.readers.mounted(container) {
            let way = if mounted.mount.sub_path.is_some() { Way::SubPath } else { Way::Volume };
            let Some(files) = mounted.files else {
                add_unknown(mounted.kind.as_str(), mounted.name, way, mounted.mount.path);
                continue;
            };
            for file in files {
                let hidden_by = file.hidden.and_then(|cause| match cause {
                    Cause::Overridden { by, .. } | Cause::Covered(by) => Some(by.span().clone()),
                    Cause::Binary => None,
                });
                let path = shown_name(&file.path, &file.key);
                described.files.push(File { path, setting: self.key_setting(way, &file.key), hidden_by });
            }
        }
        described
    }

    fn variables(&mut self, workload: &Resource, environment: &Environment<'a>) -> Vec<Variable> {
        let expanded = environment.expanded();
        let variable = |name: String| {
            let definitions: Vec<_> = environment.definitions(&name).collect();
            let (last, earlier) = definitions.split_last()?;
            let value = match last.origin {
                Origin::Literal(None) => Some(Shown::Plain("".into())),
                Origin::Literal(Some(_)) => expanded[last.position - environment.sources.len()].as_ref().map(shown),
                _ => last.written().map(shown),
            };
            Some(Variable {
                name: match last.origin {
                    Origin::EnvFrom(key) => shown_name(&name, &key),
                    _ => text_of(last.at).into(),
                },
                value,
                setting: self.setting(workload, last),
                overrides: earlier.iter().map(|definition| self.setting(workload, definition)).collect(),
            })
        };
        environment.names().into_iter().filter_map(variable).collect()
    }

    fn setting(&mut self, workload: &Resource, definition: &Definition<'a>) -> Setting {
        let (at, asks_for) = match definition.origin {
            Origin::EnvFrom(key) => return self.key_setting(Way::EnvFrom, &key),
            Origin::KeyRef(key, _) => return self.key_setting(Way::Env, &key),
            Origin::Literal(value) => (value.unwrap_or(definition.at), None),
            Origin::Cluster(source) => (definition.at, Some(request(source))),
        };
        let loaded_at = workload.history().first().map_or(workload.span(), |first| &first.step.at);
        Setting { way: Way::Env, key: None, asks_for, at: on_file(at.span(), loaded_at) }
    }

    fn key_setting(&mut self, way: Way, key: &readers::Key<'a>) -> Setting {
        let lines = self.lines.entry(key.object).or_insert_with(|| {
            let keys = key.object.key_history().into_iter();
            let last_line = |name: &str, events: &[_]| Some(self.history.events(name, events, key.object).pop()?.at);
            keys.filter_map(|(name, events)| Some((name.clone(), last_line(&name, &events)?))).collect()
        });
        let at = lines.get(key.entry.name()).unwrap_or(key.entry.value.span()).clone();
        Setting { way, key: Some((ObjectName::of(key.object), key_name(key.entry).into())), asks_for: None, at }
    }
}

fn shown(value: &Node) -> Shown {
    Printed::of(value, false).shown(&str::to_owned)
}

/// A variable or a path ends with its key, and so is hidden where that is.
fn shown_name(name: &str, key: &readers::Key<'_>) -> String {
    name.strip_suffix(key.entry.name()).map_or_else(|| name.into(), |start| format!("{start}{}", key_name(key.entry)))
}

fn request(source: &Node) -> String {
    let Some(entry) = source.entries().first() else { return "nothing".into() };
    let field = |name| entry.value.get(name).map_or("", text_of);
    match entry.name() {
        "fieldRef" => format!("the Pod's {}", field("fieldPath")),
        "resourceFieldRef" => format!("the container's {}", field("resource")),
        "configMapKeyRef" => format!("key {} of ConfigMap {}", field("key"), field("name")),
        "secretKeyRef" => format!("key {} of Secret {}", field("key"), field("name")),
        other => other.into(),
    }
}
