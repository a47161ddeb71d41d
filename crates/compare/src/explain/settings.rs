//! The history of one setting inside a key's file.

use std::sync::Arc;

use cmgen_formats::{Format, Setting, find, settings};
use cmgen_kustomize::Build;
use cmgen_resource::server::stored_values;
use cmgen_resource::{FileEdit, Resource, place_as_written, source_of_value};
use cmgen_source::words::listed;
use cmgen_source::{Diagnostic, Result, Source, Span};
use cmgen_yaml::Node;

use super::history::Event;
use crate::shown::Shown;

pub(super) struct SettingHistory {
    pub path: String,
    /// Counted from 1. `None` if the file has only one document.
    pub document: Option<usize>,
    /// `None` if the setting was removed.
    pub value: Option<Shown>,
    /// Oldest first.
    pub history: Vec<Event>,
}

/// A key's text after one step.
struct Version<'a> {
    event: &'a Event,
    /// `None` if the key was removed, or its text is binary.
    source: Option<Arc<Source>>,
    /// What the step's generator did to the inherited text.
    edits: &'a [FileEdit],
}

/// One history for each document that has or had the setting. `events` are those of the key.
pub(super) fn of(
    build: &Build,
    object: &Resource,
    key: &str,
    events: &[Event],
    path: &str,
) -> Result<Vec<SettingHistory>> {
    let versions: Vec<Version<'_>> = events.iter().map(|event| Version::after(event, build, object, key)).collect();
    let last = versions.iter().rev().find_map(|version| version.source.as_ref());
    let format = format_of(key, last, &versions)?;
    let last_documents = last.map(|source| format.read(source)).transpose()?.unwrap_or_default();
    let documents: Vec<Vec<Node>> = versions.iter().map(|version| read(format, version.source.as_ref())).collect();
    let count = documents.iter().map(Vec::len).max().unwrap_or(0);
    let histories = (0..count).filter_map(|index| {
        let found = documents.iter().map(|documents| find(documents.get(index)?, path));
        let history = history(&versions, found, format, path, index + 1);
        let value = history.last()?.value.clone();
        Some(SettingHistory { path: path.into(), document: (count > 1).then_some(index + 1), value, history })
    });
    let histories: Vec<_> = histories.collect();
    if !histories.is_empty() {
        return Ok(histories);
    }
    let error = Diagnostic::new(format!("`{key}` never had a setting `{path}`"));
    let known = last_documents.iter().filter(|_| !last.is_some_and(|source| source.is_secret())).flat_map(settings);
    let known: Vec<String> = known.map(|setting| setting.path).collect();
    let help =
        if known.is_empty() { "check its spelling".into() } else { format!("its settings are {}", listed(&known)) };
    Err(error.help(help).suggest(path, known.iter().map(String::as_str)))
}

impl<'a> Version<'a> {
    fn after(event: &'a Event, build: &'a Build, object: &Resource, key: &str) -> Self {
        let outcome = object.history().iter().find(|outcome| Arc::ptr_eq(&outcome.step, &event.cause));
        let source = outcome.and_then(|outcome| Resource::new(outcome.root.clone()).ok()).and_then(|then| {
            let value = stored_values(&then).into_iter().find(|value| value.entry.name() == key)?;
            Some(source_of_value(&value.text()?, value.entry.value.span(), value.entry.value.holds_secret()))
        });
        let generation = build.generations.iter().find(|generation| *generation.args.span() == event.cause.at);
        let origin = generation.and_then(|it| it.object.generated_keys().find(|(entry, _)| entry.name() == key));
        Self { event, source, edits: origin.map_or(&[], |(_, origin)| &origin.edits) }
    }
}

fn format_of(key: &str, last: Option<&Arc<Source>>, versions: &[Version<'_>]) -> Result<Format> {
    let text = last.map_or("", |source| source.text());
    if cmgen_formats::sops::is_ciphertext(text) {
        return Err(
            Diagnostic::new(format!("`{key}` is encrypted, so its settings are not known")).help("omit SETTING")
        );
    }
    let merged_as =
        versions.iter().flat_map(|version| version.edits).find_map(|edit| Some(edit.merge.as_ref()?.format));
    merged_as.or(Format::of_file(key, text)).filter(|format| *format != Format::Xml).ok_or_else(|| {
        Diagnostic::new(format!("`{key}` is not a JSON, YAML, TOML, properties, INI or dotenv file"))
            .help("omit SETTING to see which lines each step changed")
    })
}

/// An earlier text that does not parse has no settings.
fn read(format: Format, source: Option<&Arc<Source>>) -> Vec<Node> {
    source.and_then(|source| format.read(source).ok()).unwrap_or_default()
}

/// A step counts if it changed the value, or if it brought text of its own that has the setting.
fn history(
    versions: &[Version<'_>],
    found: impl Iterator<Item = Option<Setting>>,
    format: Format,
    path: &str,
    document: usize,
) -> Vec<Event> {
    let mut history = Vec::new();
    let mut before: Option<Shown> = None;
    for (Version { event, source, edits }, setting) in versions.iter().zip(found) {
        let value = setting.as_ref().map(|setting| Shown::of_setting(&setting.value));
        let is_for_document = |edit: &&FileEdit| {
            edit.merge.as_ref().and_then(|merge| merge.document.as_ref()).is_none_or(|number| number.value == document)
        };
        let mut edits_here = edits.iter().rev().filter(is_for_document);
        let in_overlay = edits_here.find_map(|edit| place_in_edit(edit, format, path, setting.is_some()));
        let brings_it = match event.step {
            "mergeValues" | "append" => in_overlay.is_some(),
            step => matches!(step, "merge" | "replace" | "patch"),
        };
        if value == before && !(brings_it && value.is_some()) {
            continue;
        }
        let in_base = || find(read(format, Some(&edits.first()?.inherited)).get(document - 1)?, path);
        let is_in_text = !matches!(event.step, "replacement" | "function");
        let at = in_overlay.or_else(|| in_base().or(setting).filter(|_| value.is_some() && is_in_text).map(|it| it.at));
        let is_secret = source.as_ref().is_some_and(|source| source.is_secret());
        history.push(Event {
            value: value.clone().map(|value| if is_secret { Shown::Secret } else { value }),
            at: at.map_or_else(|| event.at.clone(), |at| place_as_written(&at, &[])),
            ..Event::clone(event)
        });
        before = value;
    }
    history
}

/// Where an overlay sets the setting, or removes it or a map above it.
fn place_in_edit(edit: &FileEdit, format: Format, path: &str, is_set: bool) -> Option<Span> {
    let own = read(format, Some(&edit.own)).last().and_then(|root| find(root, path)).map(|setting| setting.at);
    let covers =
        |removed: &str| path.strip_prefix(removed).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']));
    let removal = || edit.merge.iter().flat_map(|merge| &merge.remove).find(|removed| !is_set && covers(removed));
    own.or_else(|| Some(removal()?.span().clone()))
}
