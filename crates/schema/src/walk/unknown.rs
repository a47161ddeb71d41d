//! Guesses what an unknown field was meant to be: another field, or the same field in another place.

use std::cmp::Reverse;
use std::collections::VecDeque;

use cmgen_resource::secrecy;
use cmgen_yaml::{Entry, Node};
use foldhash::HashSet;

use super::{MAX_VIOLATIONS, Walk, path_of};
use crate::model::{JsonTypes, Type, TypeId};
use crate::spelling::misspelling_of;
use crate::violation::{Violation, ViolationKind, joined};

/// How many levels up and down, together, a misplaced field is looked for.
const MAX_DISTANCE: usize = 3;

/// A map near the current one, in the schema.
struct Neighbour<'a> {
    id: TypeId,
    /// This is known only for the maps around the current one.
    map: Option<&'a Node>,
    path: String,
    distance: usize,
}

impl<'a> Walk<'a> {
    pub(super) fn report_unknown_fields(&mut self, map: &Node, id: TypeId, mut unknown: Vec<&Entry>) {
        if unknown.is_empty() {
            return;
        }
        unknown.truncate(MAX_VIOLATIONS);
        let own = self.type_of(id);
        unknown.retain(|entry| {
            let absent = own.field_names().filter(|name| map.get(name).is_none());
            let Some(meant) = misspelling_of(entry.name(), absent) else { return true };
            self.report_unknown(map, &[entry], format!("did you mean `{meant}`?"), &[meant]);
            false
        });
        let neighbours = self.neighbours(id);
        while let Some(home) = self.best_home(&neighbours, &unknown) {
            let misplaced: Vec<&Entry> = unknown.extract_if(.., |entry| self.fits(home, entry)).collect();
            let names: Vec<&str> = misplaced.iter().map(|entry| entry.name()).collect();
            let place = if home.path.is_empty() { "the top level".into() } else { format!("`{}`", home.path) };
            let help = format!("move {} to {place}, or check the indentation", joined(names.iter().copied(), "and"));
            self.report_unknown(map, &misplaced, help, &names);
        }
        // No field's name has a dot, a slash or a dash, so such a key is a label's.
        if let Some(labels) = ["labels", "matchLabels"].into_iter().find(|name| own.field(name).is_some()) {
            for entry in unknown.extract_if(.., |entry| entry.name().contains(['.', '/', '-'])) {
                self.report_unknown(map, &[entry], format!("if it is a label, move it below `{labels}`"), &[labels]);
            }
        }
        unknown.into_iter().for_each(|entry| self.report_stray(map, own, entry));
    }

    /// For a field that has no place nearby.
    fn report_stray(&mut self, map: &Node, own: &Type, entry: &Entry) {
        let suggestion = |name| format!("did you mean `{name}`?");
        if let Some(meant) = misspelling_of(entry.name(), own.field_names()) {
            return self.report_unknown(map, &[entry], suggestion(meant), &[]);
        }
        let help = match cmgen_source::nearest(entry.name(), own.field_names()) {
            Some(nearest) => suggestion(nearest),
            None if own.fields.is_empty() => "remove it".into(),
            None => format!("remove it, or write {}", joined(own.field_names(), "or")),
        };
        self.report(violation(map, &[entry], help).with_kind(ViolationKind::NotInSchema));
    }

    fn report_unknown(&mut self, map: &Node, entries: &[&Entry], help: String, meant: &[&str]) {
        self.misshapen += 1;
        self.report(Violation {
            fields: meant.iter().map(|&name| name.into()).collect(),
            ..violation(map, entries, help)
        });
    }

    /// The neighbour that can take most of the fields. One that has such a field already is a worse guess than any other.
    fn best_home<'n>(&self, neighbours: &'n [Neighbour<'a>], unknown: &[&Entry]) -> Option<&'n Neighbour<'a>> {
        let count = |home| unknown.iter().filter(|entry| self.fits(home, entry)).count();
        let homes = neighbours.iter().map(|home| (count(home), home)).filter(|(count, _)| *count > 0);
        let is_taken =
            |home: &Neighbour<'_>| home.map.is_some_and(|map| unknown.iter().any(|it| map.get(it.name()).is_some()));
        homes.min_by_key(|(count, home)| (Reverse(*count), is_taken(home), home.distance)).map(|(_, home)| home)
    }

    fn fits(&self, home: &Neighbour<'_>, entry: &Entry) -> bool {
        let field = self.type_of(home.id).field(entry.name());
        field.is_some_and(|field| self.type_of(field).accepts.contains(JsonTypes::of(&entry.value)))
    }

    /// The maps around the current one, and those below each. Of two at one distance, the direct line comes first.
    fn neighbours(&self, id: TypeId) -> Vec<Neighbour<'a>> {
        let maps = self.trail.iter().enumerate().rev().filter(|(_, step)| step.entry.is_some());
        let above = maps.map(|(depth, step)| (step.parent_type, Some(step.parent), depth));
        let line = [(id, None, self.trail.len())].into_iter().chain(above).take(MAX_DISTANCE + 1).enumerate();
        let mut queue: VecDeque<Neighbour<'a>> = line
            .map(|(distance, (id, map, depth))| Neighbour { id, map, path: path_of(&self.trail[..depth]), distance })
            .collect();
        let mut seen: HashSet<TypeId> = queue.iter().map(|neighbour| neighbour.id).collect();
        let mut neighbours = Vec::new();
        while let Some(neighbour) = queue.pop_front() {
            for (name, field) in self.type_of(neighbour.id).fields.iter().filter(|_| neighbour.distance < MAX_DISTANCE)
            {
                let is_list = self.type_of(*field).accepts == JsonTypes::LIST;
                let (id, brackets) = if is_list { (self.type_of(*field).items, "[]") } else { (*field, "") };
                if !self.type_of(id).fields.is_empty() && seen.insert(id) {
                    let dot = if neighbour.path.is_empty() { "" } else { "." };
                    let path = format!("{}{dot}{name}{brackets}", neighbour.path);
                    queue.push_back(Neighbour { id, map: None, path, distance: neighbour.distance + 1 });
                }
            }
            neighbours.push(neighbour);
        }
        neighbours
    }
}

fn violation(map: &Node, entries: &[&Entry], help: String) -> Violation {
    let names = joined(entries.iter().map(|entry| secrecy::key_name(entry)), "and");
    let problem = format!("has the unknown field{} {names}", if entries.len() == 1 { "" } else { "s" });
    let violation = Violation::new(ViolationKind::UnknownField, map, problem, help);
    entries.iter().take(1).fold(violation, |violation, entry| violation.at(&entry.key))
}
