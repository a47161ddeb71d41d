//! Paths of settings: keys joined by dots, and items as `[2]` or `[name=web]`.
//!
//! A key may itself hold dots, and needs no quotes. So `server.port` is the same path in YAML that nests the two
//! words and in a properties file.

use cmgen_source::Span;
use cmgen_yaml::{Entry, Node, Value};
use foldhash::HashMap;

use crate::list_key;

/// The keys that commonly tell the items of a list apart, best first.
const NAMING_KEYS: [&str; 8] = ["name", "alert", "record", "job_name", "id", "uid", "title", "key"];

/// Below a longer path no settings are listed one by one, so that a list of paths stays linear in size.
const MAX_PATH_BYTES: usize = 1024;

#[derive(Clone, Debug)]
pub struct Setting {
    pub path: String,
    /// The key, or else the item.
    pub at: Span,
    pub value: Node,
}

/// An entry of a map, or an item of a list.
pub struct Member<'a> {
    /// What it adds to its parent's path: a key, `[2]` or `[name=web]`.
    pub step: String,
    pub key: Option<&'a Node>,
    pub value: &'a Node,
}

impl Member<'_> {
    pub fn path_below(&self, parent: &str) -> String {
        let dot = if self.key.is_some() && !parent.is_empty() { "." } else { "" };
        [parent, dot, &self.step].concat()
    }

    /// Whether it is an item that goes by its name.
    pub fn is_named(&self) -> bool {
        self.key.is_none() && self.step.contains('=')
    }

    pub fn at(&self) -> &Span {
        self.key.unwrap_or(self.value).span()
    }
}

/// The members of a map or a list. An item goes by its name if no other has that name, and else by its position.
pub fn members(node: &Node) -> Vec<Member<'_>> {
    let names: Vec<_> = node.items().iter().map(|item| list_key(item, &NAMING_KEYS)).collect();
    let mut counts: HashMap<_, usize> = HashMap::default();
    names.iter().for_each(|name| *counts.entry(name).or_default() += 1);
    let items = node.items().iter().zip(&names).enumerate().map(|(position, (value, name))| {
        let step = match name.filter(|_| counts[name] == 1) {
            Some((key, name)) => format!("[{key}={name}]"),
            None => format!("[{position}]"),
        };
        Member { step, key: None, value }
    });
    let entries = node.entries().iter().map(|entry| Member {
        step: entry.name().into(),
        key: Some(&entry.key),
        value: &entry.value,
    });
    entries.chain(items).collect()
}

/// Every setting of a document, in the order of the text. A list of plain values is one setting.
pub fn settings(document: &Node) -> Vec<Setting> {
    fn list(node: &Node, parent: &str, found: &mut Vec<Setting>) {
        for member in members(node) {
            let (path, value) = (member.path_below(parent), member.value);
            let has_parts = !value.entries().is_empty() || value.items().iter().any(|item| !item.is_scalar());
            if has_parts && path.len() <= MAX_PATH_BYTES {
                list(value, &path, found);
            } else {
                found.push(Setting { path, at: member.at().clone(), value: value.clone() });
            }
        }
    }
    let mut found = Vec::new();
    list(document, "", &mut found);
    found
}

/// What a path leads to, which may be a map or a list. If it leads to several, the last counts.
pub fn find(document: &Node, path: &str) -> Option<Setting> {
    let mut found = None;
    without(document, &[(0, path)], &mut |_, at, value| {
        found = Some(Setting { path: path.into(), at: at.clone(), value: value.clone() });
    });
    found
}

/// What is left of a path, with the number by which the caller knows it.
pub(crate) type Rest<'a> = (usize, &'a str);

/// The tree without what the paths lead to. `on_found` gets each path's number, and the place and value that go.
pub(crate) fn without(node: &Node, paths: &[Rest<'_>], on_found: &mut dyn FnMut(usize, &Span, &Node)) -> Node {
    if paths.is_empty() || node.is_scalar() {
        return node.clone();
    }
    let by_step = by_first_step(paths);
    let mut keep = |steps: &[&str], at: &Span, value: &Node| {
        let matching = steps.iter().filter_map(|step| by_step.get(step)).flatten();
        let (ending, going_on): (Vec<Rest<'_>>, Vec<_>) = matching.partition(|(_, rest)| rest.is_empty());
        ending.iter().for_each(|&(number, _)| on_found(number, at, value));
        ending.is_empty().then(|| without(value, &going_on, on_found))
    };
    if node.is_map() {
        let entries = node.entries().iter().filter_map(|entry| {
            Some(Entry { key: entry.key.clone(), value: keep(&[entry.name()], entry.key.span(), &entry.value)? })
        });
        return node.with_value(Value::Map(entries.collect()));
    }
    let items = node.items().iter().enumerate().filter_map(|(position, item)| {
        let fields = item.entries().iter().filter(|entry| entry.value.is_scalar());
        let by_field = fields.map(|entry| format!("[{}={}]", entry.name(), entry.value.text()));
        let steps: Vec<String> = by_field.chain([format!("[{position}]")]).collect();
        keep(&steps.iter().map(String::as_str).collect::<Vec<_>>(), item.span(), item)
    });
    node.with_value(Value::List(items.collect()))
}

/// Each way in which the paths can be cut into a first step and a rest.
fn by_first_step<'a>(paths: &[Rest<'a>]) -> HashMap<&'a str, Vec<Rest<'a>>> {
    let mut by_step: HashMap<&str, Vec<Rest<'_>>> = HashMap::default();
    for &(number, path) in paths {
        let cuts = path.match_indices(['.', '[']).map(|(at, _)| at).filter(|&at| 0 < at && at + 1 < path.len());
        for cut in cuts.take_while(|&at| at <= MAX_PATH_BYTES).chain([path.len()]) {
            let (step, rest) = path.split_at(cut);
            by_step.entry(step).or_default().push((number, rest.strip_prefix('.').unwrap_or(rest)));
        }
    }
    by_step
}
