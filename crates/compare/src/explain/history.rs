//! Turns a build's trace into the lines that people would edit.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use cmgen_kustomize::{Build, Generation};
use cmgen_resource::{DATA_FIELDS, KeyEvent, Resource, Step, StepKind, base64};
use cmgen_source::Span;
use cmgen_yaml::{Entry, Node};
use foldhash::{HashMap, HashSet};

use crate::printed::Printed;
use crate::shown::{ObjectName, Shown};

/// A step that set or removed a key.
#[derive(Clone)]
pub(super) struct Event {
    pub step: &'static str,
    pub cause: Arc<Step>,
    /// `None` for a removal.
    pub value: Option<Shown>,
    pub at: Span,
    /// Where a value was copied from, or where a template's values are.
    pub from: Span,
}

/// A step that gave an object a name or a namespace.
pub(super) struct Naming {
    pub step: &'static str,
    pub name: ObjectName,
    pub at: Span,
}

/// A span in a form that can be the key of a map.
type SpanKey<'a> = (Option<&'a Path>, Range<usize>);

fn span_key(span: &Span) -> SpanKey<'_> {
    (span.path(), span.range())
}

/// What steps say of single keys.
#[derive(Default)]
pub(super) struct History<'a> {
    /// By the place of the generator's entry, and the key.
    generators: HashMap<(SpanKey<'a>, &'a str), Mention<'a>>,
    /// One entry can hold several patches, so these go by the step itself.
    patches: HashMap<(*const Step, &'a str), Mention<'a>>,
    /// The places of binary values.
    binaries: HashSet<SpanKey<'a>>,
}

enum Mention<'a> {
    Removed(&'a Span),
    Merged,
    Appended,
    /// Holds the place of the `templateValues`.
    Rendered(Option<&'a Span>),
    /// Holds the key in a merge patch.
    Patched(&'a Span),
    Operation(&'a Node),
}

impl<'a> History<'a> {
    pub(super) fn of(build: &'a Build) -> Self {
        let mut history = Self::default();
        build.generations.iter().for_each(|generation| history.add_generator(generation));
        build.steps.iter().for_each(|applied| history.add_patch(&applied.step));
        let roots = build.resources.iter().flat_map(Resource::history).map(|outcome| &outcome.root);
        let binaries = roots.filter_map(|root| root.get("binaryData")).flat_map(Node::entries);
        history.binaries = binaries.map(|entry| span_key(entry.value.span())).collect();
        history
    }

    fn add_generator(&mut self, Generation { args, object, .. }: &'a Generation) {
        let values = args.template_values.as_ref().map(Node::span);
        for key in object.state.templated.iter().flat_map(|templated| &templated.keys) {
            self.generators.insert((span_key(args.span()), key.name.text()), Mention::Rendered(values));
        }
        for entry in &args.merge_values {
            let key = if entry.is_map() { entry.text_in(&["key"]) } else { entry.text() };
            self.generators.insert((span_key(args.span()), key), Mention::Merged);
        }
        for key in &args.append {
            self.generators.insert((span_key(args.span()), key), Mention::Appended);
        }
        for key in &args.remove {
            self.generators.insert((span_key(args.remove[0].span()), key), Mention::Removed(key.span()));
        }
    }

    fn add_patch(&mut self, step: &'a Step) {
        match &step.kind {
            StepKind::MergePatch(patch) => {
                for entry in Resource::data_of(patch) {
                    self.patches.insert((step, entry.name()), Mention::Patched(entry.key.span()));
                }
            }
            StepKind::JsonPatch(operations) => {
                for operation in operations.items() {
                    let pointers: &[_] = match operation.text_in(&["op"]) {
                        "test" => &[],
                        "move" => &["from", "path"],
                        _ => &["path"],
                    };
                    for key in pointers.iter().filter_map(|pointer| key_in(operation.text_in(&[pointer]))) {
                        self.patches.insert((step, key), Mention::Operation(operation));
                    }
                }
            }
            _ => {}
        }
    }

    pub(super) fn events(&self, key: &str, events: &[KeyEvent], object: &Resource) -> Vec<Event> {
        let earlier = std::iter::once(None).chain(events.iter().map(|event| event.entry.as_ref()));
        let explained = events.iter().zip(earlier).filter_map(|(KeyEvent { step, entry }, earlier)| {
            let mention =
                self.generators.get(&(span_key(&step.at), key)).or(self.patches.get(&(Arc::as_ptr(step), key)));
            let nowhere = Span::default();
            let written = entry.as_ref().map_or(&nowhere, |entry| entry.value.span());
            let is_in_place = earlier.is_some_and(|earlier| earlier.value.span() == written);
            let (name, at, from) = match (&step.kind, mention) {
                (_, Some(Mention::Removed(at))) => ("remove", *at, None),
                (_, Some(Mention::Merged)) => ("mergeValues", written, None),
                (_, Some(Mention::Appended)) => ("append", written, None),
                (_, Some(Mention::Rendered(values))) => ("template", written, *values),
                (kind, Some(Mention::Patched(at))) => (step_name(kind), written.or(at), None),
                (kind, Some(Mention::Operation(operation))) => match operation.get("from") {
                    Some(_) => (step_name(kind), operation.span(), Some(written)),
                    None => (step_name(kind), written.or(operation.span()), None),
                },
                (kind @ StepKind::Replacement(source), _) => (step_name(kind), &step.at, Some(source.span())),
                // These only spell an inherited value anew, as when `stringData` becomes `data`.
                (StepKind::GeneratorMerge | StepKind::JsonPatch(_), _) if is_in_place => return None,
                (kind @ StepKind::Substitution(values), _) => {
                    (step_name(kind), written, earlier.and_then(|earlier| first_variable(&earlier.value, values)))
                }
                (kind @ StepKind::Vars, _) => (step_name(kind), written, None),
                (kind @ StepKind::Function, _) => (step_name(kind), &step.at, None),
                (kind, _) if is_in_place => (step_name(kind), &step.at, None),
                (kind, _) => (step_name(kind), written, None),
            };
            let value = entry.as_ref().map(|entry| self.value(entry, object));
            let (at, from) = (on_file(at, &step.at), from.cloned().unwrap_or_default());
            Some(Event { step: name, cause: Arc::clone(step), value, at, from })
        });
        explained.collect()
    }

    fn value(&self, entry: &Entry, object: &Resource) -> Shown {
        let is_binary = self.binaries.contains(&span_key(entry.value.span()));
        match is_binary.then(|| base64::decode(entry.value.text())) {
            _ if object.is_secret() || entry.value.holds_secret() => Shown::Secret,
            Some(Some(bytes)) => Shown::Binary(bytes.len()),
            _ => Printed::of(&entry.value, false).shown(&str::to_owned),
        }
    }
}

/// Where the value of the first variable in a text is written.
pub(super) fn first_variable<'a>(text: &Node, values: &'a Node) -> Option<&'a Span> {
    cmgen_gitops::expressions(text.text()).iter().find_map(|expression| values.get(expression.name)).map(Node::span)
}

/// The key that a JSON pointer such as `/data/KEY` names.
fn key_in(pointer: &str) -> Option<&str> {
    let (field, key) = pointer.strip_prefix('/')?.split_once('/')?;
    DATA_FIELDS.contains(&field).then_some(key)
}

/// What helm or a function printed is in no file, so the entry that ran it stands in for it.
pub(super) fn on_file(at: &Span, entry: &Span) -> Span {
    let is_output = at.path().is_none_or(|path| path.as_os_str().as_encoded_bytes().starts_with(b"<"));
    if is_output { entry.clone() } else { at.clone() }
}

pub(super) fn names(object: &Resource) -> Vec<Naming> {
    let mut names: Vec<Naming> = Vec::new();
    for outcome in object.history() {
        let (name, step) = (ObjectName::in_tree(&outcome.root), &outcome.step);
        let at = match step.kind {
            _ if names.last().is_some_and(|last| last.name == name) => continue,
            _ if names.is_empty() => {
                on_file(outcome.root.get_in(&["metadata", "name"]).map_or(&step.at, Node::span), &step.at)
            }
            StepKind::Hash => Span::default(),
            _ => step.at.clone(),
        };
        names.push(Naming { step: step_name(&step.kind), name, at });
    }
    names
}

/// These names are promised: JSON has them.
pub(super) fn step_name(kind: &StepKind) -> &'static str {
    match kind {
        StepKind::Load => "resource",
        StepKind::Generate => "generator",
        StepKind::GeneratorMerge => "merge",
        StepKind::GeneratorReplace => "replace",
        StepKind::MergePatch(_) | StepKind::JsonPatch(_) => "patch",
        StepKind::Namespace => "namespace",
        StepKind::Prefix => "namePrefix",
        StepKind::Suffix => "nameSuffix",
        StepKind::Labels => "labels",
        StepKind::Annotations => "annotations",
        StepKind::Replicas => "replicas",
        StepKind::Image => "images",
        StepKind::Replacement(_) => "replacement",
        StepKind::Function => "function",
        StepKind::Hash => "hash",
        StepKind::References => "reference",
        StepKind::Vars => "vars",
        StepKind::Substitution(_) => "substitution",
        StepKind::Controller => "controller",
        StepKind::ValueAdd | StepKind::Metadata => "transformer",
    }
}
