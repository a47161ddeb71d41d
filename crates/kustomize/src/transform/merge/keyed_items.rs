//! The items of a merged list while it is rearranged, indexed by their first merge key.

use cmgen_yaml::{Node, Text};
use foldhash::HashMap;

pub(super) struct KeyedItems<'a> {
    keys: &'a [&'a str],
    items: Vec<Option<Node>>,
    by_first_key: HashMap<Text, Vec<usize>>,
    /// Whether null and `{}` items may be here. Any change to the list clears them out.
    has_empty_items: bool,
}

impl<'a> KeyedItems<'a> {
    pub(super) fn new(keys: &'a [&'a str], items: &[Node]) -> Self {
        let mut keyed = Self {
            keys,
            items: Vec::with_capacity(items.len()),
            by_first_key: HashMap::default(),
            has_empty_items: false,
        };
        items.iter().for_each(|item| keyed.push(item.clone()));
        keyed
    }

    fn push(&mut self, item: Node) {
        self.has_empty_items |= item.is_empty();
        self.by_first_key
            .entry(item.get(self.keys[0]).map_or("", Node::text).into())
            .or_default()
            .push(self.items.len());
        self.items.push(Some(item));
    }

    pub(super) fn get(&self, at: usize) -> Option<&Node> {
        self.items[at].as_ref()
    }

    pub(super) fn replace(&mut self, at: usize, item: Node) {
        self.items[at] = Some(item);
    }

    /// The positions of the items that pass `test`, where `first` is their first key's value, if that is known.
    fn positions(&self, first: &str, test: impl Fn(&Node) -> bool) -> Vec<usize> {
        let passes = |at: &usize| self.get(*at).is_some_and(&test);
        match first {
            "" => (0..self.items.len()).filter(passes).collect(),
            first => self.by_first_key.get(first).into_iter().flatten().copied().filter(passes).collect(),
        }
    }

    /// The first item with the values that `identity` has.
    pub(super) fn find(&self, identity: &[&str]) -> Option<usize> {
        let is_blank = identity.iter().all(|value| value.is_empty());
        let has_values = |item: &Node| {
            let mut wanted = self.keys.iter().zip(identity).filter(|(_, value)| is_blank || !value.is_empty());
            wanted.all(|(key, value)| item.get(key).is_some_and(|own| own.text() == *value))
        };
        self.positions(identity[0], has_values).first().copied()
    }

    /// The items that `values` stands for when the list is changed: there, an empty value matches any.
    fn covered_by(&mut self, values: &[&str]) -> Vec<usize> {
        if std::mem::take(&mut self.has_empty_items) {
            self.items.iter_mut().for_each(|item| drop(item.take_if(|item| item.is_empty())));
        }
        let agrees = |item: &Node, key: &str, value: &str| {
            item.get(key).is_some_and(|own| value.is_empty() || own.text() == value)
        };
        self.positions(values[0], |item| self.keys.iter().zip(values).all(|(key, value)| agrees(item, key, value)))
    }

    pub(super) fn remove(&mut self, values: &[&str]) {
        self.covered_by(values).into_iter().for_each(|at| self.items[at] = None);
    }

    /// Puts an item in the place of each that `values` stands for, or else at the end.
    pub(super) fn put(&mut self, values: &[&str], item: Node) {
        match self.covered_by(values) {
            positions if positions.is_empty() => self.push(item),
            positions => positions.into_iter().for_each(|at| self.replace(at, item.clone())),
        }
    }

    /// Adds an item of the old list. With two keys it goes to the end; with none, it is all that is left.
    pub(super) fn lay_over(&mut self, item: Node) {
        let values: Vec<&str> = self.keys.iter().filter_map(|key| item.get(key)).map(Node::text).collect();
        if values.is_empty() {
            *self = Self::new(self.keys, &[]);
            if !item.is_null() {
                self.push(item);
            }
            return;
        }
        if values.len() < self.keys.len() {
            self.push(item.clone());
        }
        if self.keys.len() > 1 {
            self.remove(&values);
        }
        self.put(&values, item.clone());
    }

    pub(super) fn into_items(self) -> Vec<Node> {
        self.items.into_iter().flatten().collect()
    }
}
