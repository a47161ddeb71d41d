//! The history of any field of an object.

mod versions;

use std::sync::Arc;

use cmgen_resource::{Resource, Step, StepKind};
use cmgen_source::words::listed;
use cmgen_source::{Diagnostic, Span};
use cmgen_yaml::Node;

use self::versions::{Field, Member};
use super::history::{Event, first_variable, on_file, step_name};
use crate::field_path::{Cursor, FieldPath};
use crate::printed::Printed;
use crate::shown::{ObjectName, Shown};

pub(super) struct FieldHistory {
    pub path: String,
    /// `None` if the field was removed.
    pub value: Option<Shown>,
    /// Oldest first.
    pub history: Vec<Event>,
}

/// One history for each value that the object has or had at the path, or below it.
pub(super) fn of(object: &Resource, path: &FieldPath) -> Vec<FieldHistory> {
    let mut found = Vec::new();
    root_of(object).find(&Cursor::new([path]), &mut found);
    let history_of = |field: &Field<'_>| {
        let history = events(field, object);
        FieldHistory { path: field.path(), value: history.last().and_then(|event| event.value.clone()), history }
    };
    found.iter().map(history_of).collect()
}

/// Says how far a path could be followed. With `may_be_key`, it is `None` if no object has the path's first key.
pub(super) fn not_found(objects: &[&Resource], path: &FieldPath, typed: &str, may_be_key: bool) -> Option<Diagnostic> {
    let nearest = objects.iter().map(|object| (object, root_of(object).nearest(&Cursor::new([path]))));
    let (object, field) = nearest.rev().max_by_key(|(_, field)| field.route.len())?;
    if field.route.is_empty() && may_be_key {
        return None;
    }
    let (parent, members) = (field.path(), Vec::from_iter(field.members().iter().map(Field::path)));
    let own_steps = Vec::from_iter(members.iter().map(|path| path[parent.len()..].trim_start_matches('.')));
    let help = match (&*parent, &own_steps[..]) {
        ("", steps) => format!("its fields are {}", listed(steps)),
        (_, []) => format!("`{parent}` has no fields"),
        (_, steps) => format!("`{parent}` has {}", listed(steps)),
    };
    let error = Diagnostic::new(format!("{} never had a field `{typed}`", ObjectName::of(object))).help(help);
    let missing = typed.strip_prefix(&parent).unwrap_or(typed).trim_start_matches('.');
    Some(error.suggest(missing.split(['.', '[']).next().unwrap_or(missing), own_steps))
}

fn root_of(object: &Resource) -> Field<'_> {
    Field::root(object.history().iter().map(|outcome| &outcome.root))
}

/// A step counts if it changed the value, or if it wrote the same value again.
fn events(field: &Field<'_>, object: &Resource) -> Vec<Event> {
    // What is secret at one step is hidden at all of them, as it is on both sides of a diff.
    let is_secret = field.values.iter().flatten().any(|value| value.is_scalar() && value.holds_secret());
    let before = [None].into_iter().chain(field.values.iter().copied());
    let steps = object.history().iter().map(|outcome| &outcome.step);
    let event = |((before, after), step): ((Option<&Node>, &Option<&Node>), &Arc<Step>)| {
        let printed = after.map(|value| Printed::of(value, false));
        let written =
            after.map(Node::span).filter(|&span| before.map(Node::span) != Some(span) && span.source().is_some());
        // A function prints all of an object anew, and so seems to write every field.
        let is_written_again = written.is_some() && !matches!(step.kind, StepKind::Function);
        if !is_written_again && before.map(|value| Printed::of(value, false)) == printed {
            return None;
        }
        let (at, from) = places(step, &field.route, written, before);
        Some(Event {
            step: step_name(&step.kind),
            cause: Arc::clone(step),
            value: printed.map(|value| if is_secret { Shown::Secret } else { value.shown(&str::to_owned) }),
            at: on_file(at.unwrap_or(&step.at), &step.at),
            from: from.cloned().unwrap_or_default(),
        })
    };
    before.zip(&field.values).zip(steps).filter_map(event).collect()
}

/// The line that a step changed the field with, if it is not the step's own entry, and the line that it copied from.
/// `written` is the place of the new value, unless the value was changed where it was.
fn places<'a>(
    step: &'a Step,
    route: &[Member<'_>],
    written: Option<&'a Span>,
    before: Option<&'a Node>,
) -> (Option<&'a Span>, Option<&'a Span>) {
    match &step.kind {
        StepKind::MergePatch(patch) => (written.or(Some(place_in_patch(patch, route))), None),
        StepKind::JsonPatch(operations) => match operations.items().iter().rfind(|it| concerns(it, route)) {
            Some(operation) if operation.get("from").is_some() => (Some(operation.span()), written),
            operation => (written.or(operation.map(Node::span)), None),
        },
        StepKind::Replacement(source) => (None, Some(source.span())),
        StepKind::Substitution(values) => {
            (written.or(before.map(Node::span)), before.and_then(|text| first_variable(text, values)))
        }
        StepKind::Vars => (written.or(before.map(Node::span)), None),
        StepKind::Function => (None, None),
        _ => (written, None),
    }
}

/// The deepest place of a merge patch that is on the way to a field.
fn place_in_patch<'a>(patch: &'a Node, route: &[Member<'_>]) -> &'a Span {
    let (mut node, mut place) = (patch, patch.span());
    for member in route {
        let inner = match *member {
            Member::Key(key) => node.entry(key).map(|entry| (&entry.value, entry.key.span())),
            Member::Item(name, _) => {
                node.items().iter().find(|item| Some(item.text_in(&["name"])) == name).map(|item| (item, item.span()))
            }
        };
        let Some(inner) = inner else { break };
        (node, place) = inner;
    }
    place
}

/// Whether an operation of a JSON patch changes a field, something above it or something in it. Any position fits an
/// item, because other operations may have moved it.
fn concerns(operation: &Node, route: &[Member<'_>]) -> bool {
    let fits = |field: &&str| {
        let mut steps = operation.text_in(&[field]).split('/').skip(1).zip(route);
        steps.all(|(step, member)| match member {
            Member::Key(key) => step.replace("~1", "/").replace("~0", "~") == *key,
            Member::Item(..) => true,
        })
    };
    match operation.text_in(&["op"]) {
        "test" => false,
        "move" => ["from", "path"].iter().any(fits),
        _ => fits(&"path"),
    }
}
