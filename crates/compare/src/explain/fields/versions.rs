//! One field of an object, through all the steps of a build.

use std::path::Path;

use cmgen_resource::secrecy::key_name;
use cmgen_yaml::Node;
use foldhash::HashMap;

use crate::diff::stem;
use crate::field_path::{Cursor, key_step};

/// A step from a map or a list to one of its members.
#[derive(Clone, Copy)]
pub(super) enum Member<'a> {
    Key(&'a str),
    /// Holds the item's name, if it has one, and its last position.
    Item(Option<&'a str>, usize),
}

pub(super) struct Field<'a> {
    /// The way to it from the object's root.
    pub route: Vec<Member<'a>>,
    /// Its value after each step of the build, or `None` where it was not set.
    pub values: Vec<Option<&'a Node>>,
}

impl<'a> Field<'a> {
    pub(super) fn root(values: impl Iterator<Item = &'a Node>) -> Self {
        Self { route: Vec::new(), values: values.map(Some).collect() }
    }

    /// The path as `diff` prints it.
    pub(super) fn path(&self) -> String {
        let step = |member: &Member<'_>| match *member {
            Member::Key(key) => key_step(key),
            Member::Item(Some(name), _) => format!("[{}]", stem(name)),
            Member::Item(None, position) => format!("[{position}]"),
        };
        self.route.iter().map(step).collect::<String>().trim_start_matches('.').into()
    }

    /// The fields that the cursor's path leads to. A map, or a list of maps, gives each value in it.
    pub(super) fn find(self, cursor: &Cursor<'_>, found: &mut Vec<Self>) {
        if cursor.is_at_end() {
            return self.single_values(found);
        }
        for member in self.members() {
            let next = self.enter(cursor, &member);
            if !next.is_lost() {
                member.find(&next, found);
            }
        }
    }

    /// The deepest field that exists on the cursor's path.
    pub(super) fn nearest(self, cursor: &Cursor<'_>) -> Self {
        let mut entered = self.members().into_iter().map(|member| (self.enter(cursor, &member), member));
        let deeper = entered.find(|(next, _)| !next.is_lost());
        match deeper {
            Some((next, member)) => member.nearest(&next),
            None => self,
        }
    }

    fn single_values(self, found: &mut Vec<Self>) {
        let has_parts = |value: &Node| !value.entries().is_empty() || value.items().iter().any(|it| !it.is_scalar());
        if self.last_value().is_some_and(has_parts) {
            self.members().into_iter().for_each(|member| member.single_values(found));
        } else {
            found.push(self);
        }
    }

    fn enter<'c>(&self, cursor: &Cursor<'c>, member: &Self) -> Cursor<'c> {
        match (member.route.last(), member.last_value()) {
            (Some(Member::Key(key)), _) => cursor.enter_key(key),
            (Some(Member::Item(_, position)), Some(item)) => {
                let is_in_last_list = member.last_step() == self.last_step();
                cursor.enter_item(item, is_in_last_list.then_some(*position))
            }
            _ => Cursor::default(),
        }
    }

    fn last_step(&self) -> Option<usize> {
        self.values.iter().rposition(Option::is_some)
    }

    fn last_value(&self) -> Option<&'a Node> {
        self.values[self.last_step()?]
    }

    /// Each member that the field has had at any step. A patch may move an item, and a prefix may change the name in
    /// it, so an item is recognised by its name, then by where it was written, and only then by its position.
    pub(super) fn members(&self) -> Vec<Self> {
        let mut members: Vec<(Member<'a>, Vec<Option<&'a Node>>)> = Vec::new();
        let mut known: HashMap<Identity<'a>, usize> = HashMap::default();
        for (step, parent) in self.values.iter().enumerate().filter_map(|(step, value)| Some((step, (*value)?))) {
            let entries = parent.entries().iter();
            let entries =
                entries.map(|it| (Member::Key(key_name(it)), &it.value, [Some(Identity::Key(it.name())), None]));
            let items = parent.items().iter().enumerate().map(|(position, item)| {
                let name = item.get("name").filter(|name| name.is_scalar() && !name.holds_secret()).map(Node::text);
                let identities = match name {
                    Some(name) => [Some(Identity::Name(stem(name))), Identity::of_place(item)],
                    None => [Identity::of_place(item), Some(Identity::Position(position))],
                };
                (Member::Item(name, position), item, identities)
            });
            let current = Vec::from_iter(entries.chain(items));
            let mut indexes = vec![None; current.len()];
            for rank in 0..2 {
                for ((_, value, identities), index) in current.iter().zip(&mut indexes).filter(|(_, it)| it.is_none()) {
                    let earlier = identities[rank].as_ref().and_then(|identity| known.get(identity).copied());
                    *index = earlier.filter(|&earlier| members[earlier].1[step].is_none());
                    if let Some(index) = *index {
                        members[index].1[step] = Some(*value);
                    }
                }
            }
            for ((member, value, identities), index) in current.into_iter().zip(indexes) {
                let index = index.unwrap_or_else(|| {
                    members.push((member, vec![None; self.values.len()]));
                    members.len() - 1
                });
                members[index].0 = member;
                members[index].1[step] = Some(value);
                known.extend(identities.into_iter().flatten().map(|identity| (identity, index)));
            }
        }
        let field = |(member, values)| Self { route: [&self.route[..], &[member]].concat(), values };
        members.into_iter().map(field).collect()
    }
}

/// What a member is recognised by from one step to the next.
#[derive(PartialEq, Eq, Hash)]
enum Identity<'a> {
    Key(&'a str),
    Name(&'a str),
    /// Holds the file and the offset in it.
    Place(&'a Path, usize),
    Position(usize),
}

impl<'a> Identity<'a> {
    fn of_place(node: &'a Node) -> Option<Self> {
        Some(Self::Place(node.span().path()?, node.span().in_file().range().start))
    }
}
