//! A built object may refer to one that was left out. A full build gives such a reference the object's final name.

use cmgen_yaml::{Node, Value};
use foldhash::{HashMap, HashSet};

/// The names of a partial build's objects and of the stored ones that it lacks.
pub(super) struct References<'a> {
    /// These objects are taken from the stored snapshot.
    pub kept: HashSet<&'a str>,
    /// These were built as a full build would build them.
    pub certain: HashSet<&'a str>,
    /// These were built, but a full build may give them another hash.
    pub uncertain: HashSet<&'a str>,
    /// Whether a base that was left out may declare vars.
    pub may_lack_vars: bool,
}

/// The nodes of an object by their paths. A path has no indexes, so that it holds when an item is added.
type Fields<'a> = HashMap<String, Vec<&'a Node>>;

impl References<'_> {
    /// The built tree, with each reference to a kept object as the stored tree has it.
    pub(super) fn as_stored(&self, built: &Node, stored: &Node) -> Node {
        let (mut fields, mut root) = (Fields::default(), built.clone());
        index(stored, "", &mut fields);
        self.follow(&mut root, Some(stored), "", &fields);
        root
    }

    /// `counterpart` stands at the very same place in the stored tree, indexes included.
    fn follow(&self, node: &mut Node, counterpart: Option<&Node>, path: &str, fields: &Fields<'_>) {
        let Some(stored) = fields.get(path) else { return };
        if node.is_scalar() {
            if let Some(resolved) = self.resolved(node.text(), counterpart, stored) {
                *node = resolved.clone();
            }
            return;
        }
        match node.value_mut() {
            Value::List(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    self.follow(
                        item,
                        counterpart.and_then(|list| list.items().get(index)),
                        &format!("{path}/"),
                        fields,
                    );
                }
            }
            Value::Map(entries) => {
                for entry in entries {
                    let path = format!("{path}/{}", entry.name());
                    let counterpart = counterpart.and_then(|map| map.get(entry.name()));
                    self.follow(&mut entry.value, counterpart, &path, fields);
                }
            }
            Value::Scalar(_) => {}
        }
        // A binding's subject and a webhook's service follow their object into its namespace too.
        let name = node.text_in(&["name"]);
        let is_reference = path != "/metadata" && self.kept.contains(name);
        let twin = counterpart
            .into_iter()
            .chain(stored.iter().copied())
            .find(|twin| is_reference && twin.text_in(&["name"]) == name);
        if let Some(namespace) = twin.and_then(|twin| twin.get("namespace")) {
            node.insert("namespace", namespace.clone());
        }
    }

    /// Among the stored values of a field, the one that a full build would make of `text`.
    fn resolved<'n>(&self, text: &str, counterpart: Option<&'n Node>, stored: &[&'n Node]) -> Option<&'n Node> {
        // A hashed name is surely final. Any other may belong to an object of another kind.
        let is_final = self.certain.contains(text) && crate::diff::stem(text) != text;
        if text.is_empty() || is_final || stored.iter().any(|value| value.text() == text) {
            return None;
        }
        let stem = if self.uncertain.contains(text) { crate::diff::stem(text) } else { text };
        let around_vars = text.split_once("$(").zip(text.rsplit_once(')')).filter(|_| self.may_lack_vars);
        let fits = |value: &&Node| {
            value.is_scalar()
                && match around_vars {
                    Some(((start, _), (_, end))) => value.text().starts_with(start) && value.text().ends_with(end),
                    None => self.kept.contains(value.text()) && value.text().contains(stem),
                }
        };
        counterpart.filter(fits).or_else(|| stored.iter().copied().filter(fits).min_by_key(|value| value.text().len()))
    }
}

fn index<'a>(node: &'a Node, path: &str, fields: &mut Fields<'a>) {
    fields.entry(path.to_owned()).or_default().push(node);
    node.items().iter().for_each(|item| index(item, &format!("{path}/"), fields));
    node.entries().iter().for_each(|entry| index(&entry.value, &format!("{path}/{}", entry.name()), fields));
}
