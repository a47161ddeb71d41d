//! Finds what NAME and KEY stand for.

use cmgen_kustomize::Build;
use cmgen_resource::Resource;
use cmgen_resource::secrecy::text_of;
use cmgen_source::words::listed;
use cmgen_source::{Diagnostic, Result};

use super::Object;
use crate::diff::stem;

/// ConfigMaps and Secrets come first. `name` may have a kind or a namespace before it, and a slash.
pub(super) fn objects<'a>(build: &'a Build, name: Option<&str>) -> Result<(Vec<&'a Resource>, Option<Diagnostic>)> {
    let all = || build.resources.iter();
    let Some(asked) = name else { return Ok((all().filter(|object| object.holds_keys()).collect(), None)) };
    let mut parts = asked.rsplit('/');
    let name = parts.next().unwrap_or(asked);
    let is_in_scope = |object: &&Resource| {
        let fits = |part: &str| part.eq_ignore_ascii_case(object.kind()) || object.ids().any(|id| id.namespace == part);
        parts.clone().all(fits)
    };

    let mut found: Vec<_> = all().filter(is_in_scope).filter(|object| names(object).any(|had| had == name)).collect();
    found.sort_by_key(|object| !object.holds_keys());
    if !found.is_empty() {
        return Ok((found, None));
    }
    let successors: Vec<_> =
        all().filter(is_in_scope).filter(|it| it.state.needs_hash && it.unhashed_name() == stem(name)).collect();
    if !successors.is_empty() {
        let warning = Diagnostic::new(format!("`{name}` was built from different values than these files contain"))
            .note("the hash at the end of its name does not match this build");
        return Ok((successors, Some(warning)));
    }
    let error = Diagnostic::new(format!("no object in the build has or had the name `{asked}`"));
    let deletion = build
        .steps
        .iter()
        .find(|applied| applied.changes.iter().any(|change| change.after.is_none() && change.id.name == name));
    if let Some(deletion) = deletion {
        return Err(Diagnostic::new(format!("`{asked}` is deleted from the build")).at(&deletion.step.at));
    }
    let holders: Vec<_> = all().filter(|object| object.holds_keys()).map(|it| stem(current_name(it))).collect();
    let help = match &holders[..] {
        [] => "the build contains no ConfigMaps or Secrets".into(),
        holders => format!("its ConfigMaps and Secrets are {}", listed(holders)),
    };
    Err(error.help(help).suggest(name, all().flat_map(names)))
}

/// The ConfigMaps and Secrets that have or had a key, or else the workloads that have a variable of that name.
/// `no_object` says that it is not the name of an object either.
pub(super) fn objects_with_key<'a>(
    build: &'a Build,
    key: &str,
    mut describe: impl FnMut(&'a Resource) -> Object,
    no_object: Diagnostic,
) -> Result<Vec<&'a Resource>> {
    let mut known = Vec::new();
    for holds_keys in [true, false] {
        let mut found = Vec::new();
        for object in build.resources.iter().filter(|object| object.holds_keys() == holds_keys) {
            let start = known.len();
            known.extend(key_names(&describe(object)).map(String::from));
            found.extend(known[start..].iter().any(|name| name == key).then_some(object));
        }
        if !found.is_empty() {
            return Ok(found);
        }
    }
    // The error has a place if the object was there, and a patch deleted it.
    if key.contains('/') || no_object.span().source().is_some() {
        return Err(no_object);
    }
    let candidates = build.resources.iter().flat_map(names).chain(known.iter().map(String::as_str));
    Err(no_object.note("no key or variable has that name either").suggest(key, candidates))
}

fn current_name(object: &Resource) -> &str {
    object.root.get_in(&["metadata", "name"]).map_or("", text_of)
}

/// A patch can rename an object without its earlier name being kept for references.
fn names(object: &Resource) -> impl Iterator<Item = &str> {
    let names = object.history().iter().filter_map(|outcome| outcome.root.get_in(&["metadata", "name"]));
    names.map(text_of).chain([current_name(object)])
}

/// Keeps only this key, variable or file, and the objects that have or had it.
pub(super) fn key(objects: &mut Vec<Object>, key: &str) -> Result<()> {
    // A workload often has the name of its ConfigMap, and then the key is meant.
    if objects.iter().any(|object| object.holds_keys) {
        objects.retain(|object| object.holds_keys);
    }
    let keys = || objects.iter().flat_map(key_names);
    if !keys().any(|known| known == key) {
        let titles = listed(&Vec::from_iter(objects.iter().map(|object| object.name.to_string())));
        let (problem, plural) = match objects.iter().all(|object| object.containers.is_empty()) {
            true => ("never had a key", "keys"),
            false => ("has no variable or file", "variables and files"),
        };
        let help = match &keys().collect::<Vec<_>>()[..] {
            [] => format!("it has no {plural}; omit KEY"),
            keys => format!("its {plural} are {}", listed(keys)),
        };
        return Err(Diagnostic::new(format!("{titles} {problem} `{key}`")).help(help).suggest(key, keys()));
    }
    for object in objects.iter_mut() {
        object.keys.retain(|known| known.name == key);
        object.containers.retain_mut(|container| {
            container.variables.retain(|variable| variable.name == key);
            container.files.retain(|file| file.path == key);
            !container.variables.is_empty() || !container.files.is_empty()
        });
    }
    objects.retain(|object| key_names(object).next().is_some());
    Ok(())
}

fn key_names(object: &Object) -> impl Iterator<Item = &str> {
    let in_containers = object.containers.iter().flat_map(|container| {
        let variables = container.variables.iter().map(|variable| &variable.name);
        variables.chain(container.files.iter().map(|file| &file.path))
    });
    object.keys.iter().map(|key| &key.name).chain(in_containers).map(String::as_str)
}
