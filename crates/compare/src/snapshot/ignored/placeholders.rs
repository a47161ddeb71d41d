//! Finds the ignored values of one object, also in the files that it holds as text, and replaces them.

use cmgen_formats::Format;
use cmgen_source::Source;
use cmgen_yaml::{Node, Value};

use super::images::{self, Role};
use crate::field_path::Cursor;

pub(super) const IGNORED: &str = "<ignored>";

/// The fields in which Flux and Argo CD objects hold YAML as text.
const YAML_FIELDS: [&str; 2] = ["patch", "values"];

#[derive(Clone, Copy)]
pub(super) struct Search {
    pub image_tags: bool,
}

/// A value and the text that takes its place.
struct Replacement<'a> {
    /// The position of each entry or item on the way to the value, the innermost first.
    route: Vec<usize>,
    value: &'a Node,
    text: String,
}

impl Search {
    /// The result shares with `root` all that has no ignored value.
    pub(super) fn masked(self, root: &Node, cursor: &Cursor<'_>) -> Node {
        let mut masked = root.clone();
        for Replacement { route, value, text } in self.find(root, cursor, Role::Other, Some("")) {
            if let Some(place) = route.iter().rev().try_fold(&mut masked, member_at) {
                *place = Node::string(text, value.span());
            }
        }
        masked
    }

    /// `key` is the nearest key above the node. It is `None` within a file, so that no file is read within another.
    fn find<'a>(self, node: &'a Node, cursor: &Cursor<'_>, role: Role, key: Option<&str>) -> Vec<Replacement<'a>> {
        let whole = |text: String| Replacement { route: Vec::new(), value: node, text };
        // In a file, only a single value has a stretch of text that is safe to replace.
        if cursor.is_at_end() && (key.is_some() || node.is_scalar()) {
            return vec![whole(IGNORED.into())];
        }
        if cursor.is_lost() && !self.image_tags {
            return Vec::new();
        }
        if node.is_scalar() {
            let untagged = self.image_tags.then(|| images::without_tag(node, role)).flatten();
            return Vec::from_iter(untagged.or_else(|| self.masked_file(key?, node.text(), cursor)).map(whole));
        }
        let inner = |entered: Cursor<'_>, child: &'a Node, role: Role, key: Option<&str>| {
            self.find(child, if cursor.is_at_end() { cursor } else { &entered }, role, key)
        };
        let in_entries =
            node.entries().iter().zip(images::roles_in(node, role)).map(|(entry, role)| {
                inner(cursor.enter_key(entry.name()), &entry.value, role, key.map(|_| entry.name()))
            });
        let in_items =
            node.items().iter().zip(0..).map(|(item, at)| inner(cursor.enter_item(item, Some(at)), item, role, key));
        let mut found = Vec::new();
        for (position, mut replacements) in in_entries.chain(in_items).enumerate() {
            replacements.iter_mut().for_each(|replacement| replacement.route.push(position));
            found.append(&mut replacements);
        }
        found
    }

    /// `None` if the text is not a file of a known format, or has no ignored value.
    fn masked_file(self, key: &str, text: &str, cursor: &Cursor<'_>) -> Option<String> {
        let format = if YAML_FIELDS.contains(&key) { Format::Yaml } else { Format::of_file(key, text)? };
        let documents = format.read(&Source::new(key, text)).ok()?;
        let mut found = Vec::from_iter(documents.iter().flat_map(|root| self.find(root, cursor, Role::Other, None)));
        found.sort_by_key(|replacement| replacement.value.span().range().start);
        let (mut masked, mut copied) = (String::new(), 0);
        for Replacement { value, text: placeholder, .. } in &found {
            let written = value.span().text().trim_end();
            // An alias gives its anchor's value once more, and a missing value has no text to replace.
            if let Some(before) = text.get(copied..value.span().range().start).filter(|_| !written.is_empty()) {
                // With the quotes, the file stays valid in every format.
                masked.extend([before, &serde_json::Value::from(placeholder.as_str()).to_string()]);
                copied += before.len() + written.len();
            }
        }
        (copied > 0).then(|| masked + &text[copied..])
    }
}

fn member_at<'a>(node: &'a mut Node, &position: &usize) -> Option<&'a mut Node> {
    match node.value_mut() {
        Value::List(items) => items.get_mut(position),
        Value::Map(entries) => Some(&mut entries.get_mut(position)?.value),
        Value::Scalar(_) => None,
    }
}
