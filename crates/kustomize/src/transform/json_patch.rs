//! JSON patches (RFC 6902), with the leniencies of the library that kustomize uses.

use cmgen_resource::secrecy::key_name;
use cmgen_resource::{INTERNAL_PREFIX, MAX_PATH_SEGMENTS, Resource};
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Entry, Node, Text};

use crate::ledger::Ledger;

const OPERATIONS: [&str; 6] = ["add", "remove", "replace", "move", "copy", "test"];

pub(super) struct JsonPatch {
    operations: Node,
}

impl JsonPatch {
    pub(super) fn new(operations: &Node) -> Result<Self> {
        if let Some(source) = operations.span().source().filter(|source| source.text().starts_with('[')) {
            let cure = "a patch that starts with `[` must be strict JSON; correct it, or write a YAML list with `-`";
            cmgen_yaml::require_json(source).map_err(|error| error.help(cure))?;
        }
        if let Some(stray) = operations.items().iter().find(|operation| !operation.is_map() && !operation.is_null()) {
            return Err(Diagnostic::new(format!(
                "an operation must be a map with `op` and `path`, not {}",
                stray.describe()
            ))
            .at(stray.span()));
        }
        Ok(Self { operations: operations.as_yaml11()? })
    }

    pub(super) fn apply(&self, target: &mut Resource, ledger: &mut Ledger) -> Result<()> {
        // kustomize's own annotations are there for the patch to add to, and outlast it.
        let reads_state = target.state.is_visible() && self.operations.items().iter().any(reads_state);
        if reads_state {
            target.expose_state();
        } else if target.state.is_visible() {
            target.annotations_mut();
        }
        let annotations = target.annotations().map_or(&[][..], Node::entries);
        let internal: Vec<Entry> =
            annotations.iter().filter(|entry| entry.name().starts_with(INTERNAL_PREFIX)).cloned().collect();

        let mut root = target.root.through_json()?;
        for operation in self.operations.items() {
            perform(operation, &mut root, ledger).map_err(|error| error.at(operation.span()))?;
        }
        if !root.is_map() {
            return Err(Diagnostic::new("the result of the patch is not an object"));
        }
        target.root = root.through_json()?;
        target.state.shared_values.clear();
        internal.into_iter().for_each(|entry| target.set_annotation(entry.key.text(), entry.value));
        if reads_state {
            target.absorb_state();
        }
        target.stringify_metadata("annotations");
        Ok(())
    }
}

/// Whether an operation's result depends on what kustomize's own annotations say.
fn reads_state(operation: &Node) -> bool {
    let names_one = |field| operation.text_in(&[field]).contains(INTERNAL_PREFIX.trim_end_matches('/'));
    let read = operation.text_in(&[if operation.text_in(&["op"]) == "test" { "path" } else { "from" }]);
    matches!(read, "/metadata" | "/metadata/annotations") || names_one("path") || names_one("from")
}

fn perform(operation: &Node, root: &mut Node, ledger: &mut Ledger) -> Result<()> {
    let name = operation.text_in(&["op"]);
    if !OPERATIONS.contains(&name) {
        return Err(Diagnostic::new("this operation has no known `op`")
            .help(format!("the operations are {}", OPERATIONS.join(", ")))
            .suggest(name, OPERATIONS));
    }
    let value = || operation.get("value").cloned().unwrap_or_else(|| Node::null(operation.span()));
    let path = Pointer::new(operation, "path")?;
    match name {
        "add" => {
            ledger.copy(&value(), path.segments.len())?;
            path.add(root, value())
        }
        "replace" => {
            ledger.copy(&value(), path.segments.len())?;
            path.replace(root, value())
        }
        "remove" => path.remove(root).map(drop),
        "move" | "copy" => {
            let from = Pointer::new(operation, "from")?;
            let value = match name {
                "move" => from.remove(root)?,
                _ => from.get(root)?.unwrap_or_else(|| Node::null(operation.span())),
            };
            ledger.copy(&value, path.segments.len())?;
            path.add(root, value)
        }
        _ => {
            let found = if path.text.text().is_empty() { Some(root.clone()) } else { path.get(root)? };
            if json(&found.unwrap_or_else(|| Node::null(operation.span())))? == json(&value())? {
                return Ok(());
            }
            Err(Diagnostic::new(format!("the test of `{}` failed: the field has a different value", path.text.text())))
        }
    }
}

fn json(node: &Node) -> Result<String> {
    let mut text = String::new();
    cmgen_yaml::write_json(node, &mut text).map(|()| text)
}

struct Pointer<'a> {
    text: &'a Node,
    segments: Vec<Text>,
}

impl<'a> Pointer<'a> {
    fn new(operation: &'a Node, field: &str) -> Result<Self> {
        let Some(text) = operation.get(field).filter(|text| text.is_string()) else {
            return Err(Diagnostic::new(format!("this operation needs a `{field}`, such as `/spec/replicas`")));
        };
        // What stands before the first slash is ignored.
        let segments: Vec<Text> =
            text.text().split('/').skip(1).map(|part| part.replace("~1", "/").replace("~0", "~").into()).collect();
        if segments.len() > MAX_PATH_SEGMENTS {
            return Err(Diagnostic::new(format!("a path may have at most {MAX_PATH_SEGMENTS} fields")).at(text.span()));
        }
        Ok(Self { text, segments })
    }

    /// The map or list that holds the last segment, and that segment.
    fn parent<'n>(&self, root: &'n mut Node) -> Result<(&'n mut Node, &str)> {
        let Some((last, above)) = self.segments.split_last() else {
            return Err(Diagnostic::new("a path must start with `/`").at(self.text.span()));
        };
        let mut node = root;
        for (depth, segment) in above.iter().enumerate() {
            let index = if node.is_list() { list_index(segment, node.items().len()) } else { node.position(segment) };
            match index.filter(|&index| !super::path::child(node, index).is_scalar()) {
                Some(index) => node = super::path::child_mut(node, index),
                None => return Err(self.missing(node, depth)),
            }
        }
        Ok((node, last))
    }

    fn missing(&self, holder: &Node, depth: usize) -> Diagnostic {
        let (segment, written) = (&self.segments[depth], self.text.text());
        let reached: Vec<&str> = written.split('/').take(depth + 2).collect();
        let error = |what: &str| Diagnostic::new(format!("`{}` {what}", reached.join("/"))).at(self.text.span());
        match holder.get(segment) {
            Some(value) => error(&format!("is {}, so it has no fields", value.describe())),
            None if holder.is_list() => error("does not exist").help(format!(
                "the list has {} items, counted from 0; `-` adds an item at the end",
                holder.items().len()
            )),
            None => error("does not exist")
                .help("add the parent before its fields; write `~1` for a `/` inside a key")
                .suggest(segment, holder.entries().iter().map(key_name)),
        }
    }

    fn missing_last(&self, holder: &Node) -> Diagnostic {
        self.missing(holder, self.segments.len() - 1)
    }

    /// A key that a map lacks gives `None`.
    fn get(&self, root: &mut Node) -> Result<Option<Node>> {
        match self.parent(root)? {
            (map, key) if map.is_map() => Ok(map.get(key).cloned()),
            (list, index) => match list_index(index, list.items().len()) {
                Some(index) => Ok(Some(list.items()[index].clone())),
                None => Err(self.missing_last(list)),
            },
        }
    }

    fn add(&self, root: &mut Node, value: Node) -> Result<()> {
        let (parent, last) = self.parent(root)?;
        if parent.is_map() {
            self.set_key(parent, last, value);
            return Ok(());
        }
        let index = list_index(if last == "-" { "-1" } else { last }, parent.items().len() + 1)
            .ok_or_else(|| self.missing_last(parent))?;
        if let Some(items) = parent.items_mut() {
            items.insert(index, value);
        }
        Ok(())
    }

    fn replace(&self, root: &mut Node, value: Node) -> Result<()> {
        if self.text.text().is_empty() {
            *root = value;
            return Ok(());
        }
        let (parent, last) = self.parent(root)?;
        if parent.is_map() {
            self.set_key(parent, last, value);
            return Ok(());
        }
        let index = list_index(last, parent.items().len()).ok_or_else(|| self.missing_last(parent))?;
        *super::path::child_mut(parent, index) = value;
        Ok(())
    }

    /// A new key is placed at the path that made it.
    fn set_key(&self, map: &mut Node, key: &str, value: Node) {
        match (map.position(key), map.entries_mut()) {
            (Some(index), Some(entries)) => entries[index].value = value,
            (None, Some(entries)) => entries.push(Entry { key: Node::string(key, self.text.span()), value }),
            (_, None) => {}
        }
    }

    fn remove(&self, root: &mut Node) -> Result<Node> {
        let (parent, last) = self.parent(root)?;
        let removed = match list_index(last, parent.items().len()) {
            Some(index) => parent.items_mut().map(|items| items.remove(index)),
            None => parent.remove(last),
        };
        removed.ok_or_else(|| self.missing_last(parent))
    }
}

/// A negative index counts from the end.
fn list_index(segment: &str, length: usize) -> Option<usize> {
    let index: isize = segment.parse().ok()?;
    let index = if index < 0 { length.checked_add_signed(index)? } else { index as usize };
    (index < length).then_some(index)
}
