//! The fields of a kustomization's maps, found as kustomize finds them: in any case, and the last of several.

use cmgen_source::Span;
use cmgen_yaml::{Entry, Node, Scalar, Tag};

pub(crate) trait Fields {
    fn field(&self, name: &str) -> Option<&Node>;

    /// The text is empty if the field is missing or null.
    fn field_text(&self, name: &str) -> &str {
        self.field(name).map_or("", Node::text_or_empty)
    }

    fn field_items(&self, name: &str) -> &[Node] {
        self.field(name).map_or(&[], Node::items)
    }

    /// Adds the field, as null, if it is missing.
    fn field_mut(&mut self, name: &str) -> &mut Node;

    /// Sets a string field. An empty string is no field at all.
    fn set_text(&mut self, name: &str, text: &str) {
        match text {
            _ if self.field_text(name) == text => {}
            "" => drop(self.take_field(name)),
            _ => *self.field_mut(name) = string(text),
        }
    }

    fn take_field(&mut self, name: &str) -> Option<Node>;

    /// Gives a field another name, in its place.
    fn rename_field(&mut self, old: &str, new: &str);

    /// The items, after making a list of null.
    fn list_mut(&mut self) -> &mut Vec<Node>;

    /// The entries, after making a map of null.
    fn map_mut(&mut self) -> &mut Vec<Entry>;
}

impl Fields for Node {
    fn field(&self, name: &str) -> Option<&Node> {
        position(self, name).map(|index| &self.entries()[index].value)
    }

    fn field_mut(&mut self, name: &str) -> &mut Node {
        let found = position(self, name);
        let entries = self.map_mut();
        let index = found.unwrap_or_else(|| {
            entries.push(Entry::new(name, Node::null(&Span::default())));
            entries.len() - 1
        });
        &mut entries[index].value
    }

    fn take_field(&mut self, name: &str) -> Option<Node> {
        let value = self.field(name)?.clone();
        self.map_mut().retain(|entry| !entry.name().eq_ignore_ascii_case(name));
        Some(value)
    }

    fn rename_field(&mut self, old: &str, new: &str) {
        if let Some(index) = position(self, old) {
            let key = &mut self.map_mut()[index].key;
            *key = Node::string(new, key.span());
        }
    }

    fn list_mut(&mut self) -> &mut Vec<Node> {
        if self.items().is_empty() {
            *self = Node::list(Vec::new(), &Span::default());
        }
        self.items_mut().expect("it is a list by now")
    }

    fn map_mut(&mut self) -> &mut Vec<Entry> {
        if self.entries().is_empty() {
            *self = Node::map(Vec::new(), &Span::default());
        }
        self.entries_mut().expect("it is a map by now")
    }
}

/// kustomize sorts the keys before it reads them, so of two spellings the greater wins.
fn position(map: &Node, name: &str) -> Option<usize> {
    let spellings = map.entries().iter().enumerate().filter(|(_, entry)| entry.name().eq_ignore_ascii_case(name));
    spellings.max_by_key(|(_, entry)| entry.name()).map(|(index, _)| index)
}

pub(crate) fn string(text: &str) -> Node {
    Node::string(text, &Span::default())
}

pub(crate) fn yes() -> Node {
    Node::scalar(Scalar::new("true", Tag::Bool), &Span::default())
}

/// A map of those strings that are not empty.
pub(crate) fn string_fields<'a>(fields: impl IntoIterator<Item = (&'a str, &'a str)>) -> Node {
    let given = fields.into_iter().filter(|(_, text)| !text.is_empty());
    Node::map(given.map(|(name, text)| Entry::new(name, string(text))).collect(), &Span::default())
}
