//! Compares a tree with a schema.

mod scalar;
mod unknown;

use cmgen_resource::secrecy;
use cmgen_source::words::counted;
use cmgen_yaml::{Entry, Node, Value};
use foldhash::HashMap;

use crate::format::Format;
use crate::model::{JsonTypes, Schema, Type, TypeId};
use crate::placeholder::has_placeholder;
use crate::violation::{Violation, ViolationKind, shown};

/// Each violation costs a search of the object, so there is a limit for each object.
const MAX_VIOLATIONS: usize = 100;

/// Checks what a schema cannot say of a map, such as how its fields go together.
pub(crate) type MapCheck = fn(TypeId, &Node, &mut Walk<'_>);

pub(crate) struct Walk<'a> {
    schema: &'a Schema,
    /// Set for built-in kinds. Those are Go structs, in which an empty string or list is an absent field.
    builtin_check: Option<MapCheck>,
    /// The lists and maps around the current value, outermost first.
    trail: Vec<Step<'a>>,
    violations: Vec<Violation>,
    /// How many values so far were not of the shape that the schema has for them.
    misshapen: usize,
}

#[derive(Clone, Copy)]
struct Step<'a> {
    parent: &'a Node,
    parent_type: TypeId,
    /// `None` for an item of a list.
    entry: Option<&'a Entry>,
    child: &'a Node,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(schema: &'a Schema, builtin_check: Option<MapCheck>) -> Self {
        Self { schema, builtin_check, trail: Vec::new(), violations: Vec::new(), misshapen: 0 }
    }

    /// A misspelt or misplaced field is not also reported as missing.
    pub(crate) fn finish(mut self) -> Vec<Violation> {
        let unknown = self.violations.iter().filter(|it| it.kind == ViolationKind::UnknownField);
        let meant: Vec<_> = unknown.flat_map(|it| it.fields.clone()).collect();
        self.violations
            .retain(|it| it.kind == ViolationKind::UnknownField || !it.fields.iter().any(|it| meant.contains(it)));
        self.violations
    }

    pub(crate) fn visit(&mut self, node: &'a Node, id: TypeId) {
        if id == TypeId::ANY || self.violations.len() >= MAX_VIOLATIONS {
            return;
        }
        let expected = &self.schema[id];
        match node.value() {
            Value::Scalar(_) => self.visit_scalar(node, expected),
            Value::List(_) if expected.accepts.contains(JsonTypes::LIST) => self.visit_list(node, id),
            Value::Map(_) if expected.accepts.contains(JsonTypes::MAP) => self.visit_map(node, id),
            Value::List(_) | Value::Map(_) => self.report_wrong_type(node, expected),
        }
    }

    fn descend(&mut self, step: Step<'a>, id: TypeId) {
        self.trail.push(step);
        self.visit(step.child, id);
        self.trail.pop();
    }

    fn visit_list(&mut self, list: &'a Node, id: TypeId) {
        let expected = &self.schema[id];
        for child in list.items() {
            self.descend(Step { parent: list, parent_type: id, entry: None, child }, expected.items);
        }
        if let Some(violation) = length_violation(list, list.items().len(), "item", expected) {
            self.report(violation);
        }
        if let Some(field) = expected.unique_field.as_ref().filter(|_| list.items().len() > 1) {
            self.require_unique(list, field, list.items());
        }
    }

    fn visit_map(&mut self, map: &'a Node, id: TypeId) {
        let (expected, misshapen) = (&self.schema[id], self.misshapen);
        let mut unknown = Vec::new();
        for entry in map.entries() {
            if let Some(format) = expected.key_format {
                self.check_key(map, entry, format);
            }
            let step = Step { parent: map, parent_type: id, entry: Some(entry), child: &entry.value };
            match expected.field(entry.name()).or(expected.other_fields) {
                Some(field) => self.descend(step, field),
                // SOPS takes its own field away when it decrypts.
                None if has_placeholder(entry.name()) || (self.trail.is_empty() && entry.name() == "sops") => {}
                None => unknown.push(entry),
            }
        }
        self.report_unknown_fields(map, id, unknown);
        for field in &expected.required {
            if !map
                .get(field)
                .is_some_and(|value| if self.builtin_check.is_some() { is_set(value) } else { !value.is_null() })
            {
                self.report(Violation::missing(map, field, format!("add `{field}`, which is required")));
            }
        }
        // What follows from a misshapen value would only repeat it.
        if let Some(check) = self.builtin_check.filter(|_| self.misshapen == misshapen) {
            check(id, map, self);
        }
    }

    fn check_key(&mut self, map: &Node, entry: &Entry, format: Format) {
        if format.accepts(entry.name()) || has_placeholder(entry.name()) {
            return;
        }
        let (name, help) = format.describe();
        let kind =
            if format == Format::ResourceName { ViolationKind::InvalidValue } else { ViolationKind::InvalidLabel };
        let problem = format!("has the key `{}`, which is not {name}", secrecy::key_name(entry));
        self.report(Violation::new(kind, map, problem, help).at(&entry.key).at(&entry.value));
    }

    /// Reports the items that have an earlier item's value in a field.
    pub(crate) fn require_unique<'n>(&mut self, list: &Node, field: &str, items: impl IntoIterator<Item = &'n Node>) {
        let mut seen = HashMap::default();
        for value in items.into_iter().filter_map(|item| item.get(field)).filter(|value| is_set(value)) {
            if let Some(earlier) = seen.insert(value.text(), value).filter(|_| value.is_scalar()) {
                let problem = format!("has the `{field}` {} twice", shown(value));
                self.report(
                    Violation::conflict(list, problem, "remove or change one of the two").at(value).at(earlier),
                );
            }
        }
    }

    pub(crate) fn type_of(&self, id: TypeId) -> &'a Type {
        &self.schema[id]
    }

    /// The lists and maps around the current value.
    pub(crate) fn ancestors(&self) -> impl Iterator<Item = &'a Node> {
        self.trail.iter().map(|step| step.parent)
    }

    /// Records a violation whose node is the current value.
    pub(crate) fn report(&mut self, violation: Violation) {
        let node = violation.node.clone();
        self.report_below(&node, violation);
    }

    /// Records a violation whose node lies somewhere in `current`, which is the current value.
    pub(crate) fn report_below(&mut self, current: &Node, mut violation: Violation) {
        if self.violations.len() >= MAX_VIOLATIONS {
            return;
        }
        let mut steps = self.trail.clone();
        find(current, &violation.node, &mut steps);
        violation.path = path_of(&steps);
        let own_key = steps.last().and_then(|step| step.entry).map(|entry| &entry.key);
        // A list or a map starts on the line after its key, and no one may have written a value at all.
        let own = own_key.filter(|_| !violation.node.is_scalar()).unwrap_or(&violation.node);
        violation.spans.retain(|span| span.source().is_some());
        if violation.spans.is_empty() {
            let around = steps.iter().rev().map(|step| step.parent);
            let written = [own].into_iter().chain(own_key).chain(around).find(|node| node.span().source().is_some());
            violation.spans.extend(written.map(|node| node.span().clone()));
        }
        self.violations.push(violation);
    }
}

fn length_violation(node: &Node, length: usize, unit: &str, expected: &Type) -> Option<Violation> {
    let (least, most) = (*expected.length.start(), *expected.length.end());
    let (problem, help) = match length {
        _ if length < least => ("is too short", format!("it must have at least {}", counted(least, unit))),
        _ if length > most => ("is too long", format!("it may have at most {}", counted(most, unit))),
        _ => return None,
    };
    Some(Violation::new(ViolationKind::InvalidValue, node, problem, help))
}

/// Whether a built-in kind takes this for a value. A map counts even if it is empty, as in `emptyDir: {}`.
pub(crate) fn is_set(value: &Node) -> bool {
    match value.value() {
        Value::Scalar(_) => !value.text_or_empty().is_empty(),
        Value::List(items) => !items.is_empty(),
        Value::Map(_) => true,
    }
}

/// Adds the steps from `parent` to `target`, if there are any.
fn find<'a>(parent: &'a Node, target: &Node, steps: &mut Vec<Step<'a>>) -> bool {
    let items = parent.items().iter().map(|item| (None, item));
    let mut children = items.chain(parent.entries().iter().map(|entry| (Some(entry), &entry.value)));
    parent.is_same(target)
        || children.any(|(entry, child)| {
            steps.push(Step { parent, parent_type: TypeId::ANY, entry, child });
            let is_found = find(child, target, steps);
            steps.truncate(steps.len() - usize::from(!is_found));
            is_found
        })
}

/// An item goes by its name. An index would differ between the overlays that share the mistake.
fn path_of(steps: &[Step<'_>]) -> String {
    let mut path = String::new();
    for step in steps {
        match (step.entry, step.child.get("name").map(secrecy::text_of)) {
            (Some(entry), _) => path.extend([if path.is_empty() { "" } else { "." }, secrecy::key_name(entry)]),
            (None, name) => path.extend(["[", name.unwrap_or_default(), "]"]),
        }
    }
    path
}
