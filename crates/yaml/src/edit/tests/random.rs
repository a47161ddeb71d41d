//! Seeded edits of documents in every layout, judged by independent readers.

use cmgen_source::Span;
use fastrand::Rng;

use super::{string, try_edit, yaml};
use crate::{Entry, Node, Tag, Value};

const SEEDS: u64 = 500;
const STRINGS: &[&str] = &[
    "a",
    "b c",
    "",
    "no",
    "1.10",
    "~",
    "x: y",
    "x #y",
    "[z]",
    "it's",
    "\"q\"",
    "\\",
    "é\u{1f600}",
    "\t",
    "-",
    "- a",
    "a\nb",
    "a\nb\n",
    "a\n\n",
    " a\nb",
    "a\r\nb",
    "\u{85}",
    "k=v,w",
    "---",
    "*x",
    "?",
    "a:",
];

/// Writes a document as untidily as people do.
struct Author {
    rng: Rng,
    names: usize,
}

impl Author {
    fn name(&mut self) -> String {
        self.names += 1;
        format!("k{}", self.names)
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    fn line_end(&mut self) -> &'static str {
        self.pick(&["\n", "\n", "\n", " # note\n", "\n\n", "\n# note\n", "  \n"])
    }

    fn flow(&mut self, depth: usize, pad: &str) -> String {
        if depth == 0 || self.rng.bool() {
            return self.pick(&["w", "12", "true", "null", "'s q'", "\"d\"", "1.5"]).into();
        }
        let (is_map, count) = (self.rng.bool(), self.rng.usize(..4));
        let gap = self.pick(&[" ", " ", "\n", " # note\n"]).replace('\n', &format!("\n{pad}  "));
        let members: Vec<_> = (0..count)
            .map(|_| if is_map { self.name() + ": " } else { String::new() } + &self.flow(depth - 1, pad))
            .collect();
        let (open, close) = if is_map { ('{', '}') } else { ('[', ']') };
        let comma = if count > 0 { self.pick(&["", "", ","]) } else { "" };
        let edge = if self.rng.bool() { gap.as_str() } else { "" };
        format!("{open}{edge}{}{comma}{edge}{close}", members.join(&format!(",{gap}")))
    }

    fn block(&mut self, depth: usize, column: usize, is_map: bool) -> String {
        let pad = " ".repeat(column);
        let mut text = String::new();
        for _ in 0..self.rng.usize(1..4) {
            text += &format!("{pad}{}", if is_map { self.name() + ":" } else { "-".into() });
            let inner_is_map = self.rng.bool();
            text += &match self.rng.usize(..if depth == 0 { 4 } else { 8 }) {
                0 => self.line_end().into(),
                1 => format!(
                    " {}\n{pad}  one\n{pad}  two\n{}",
                    self.pick(&["|", "|-", ">", "|+"]),
                    self.pick(&["", "\n"])
                ),
                2 | 3 => format!(" {}{}", self.flow(2, &pad), self.line_end()),
                4 | 5 if !is_map => self.block(depth - 1, column + 2, inner_is_map)[column + 1..].into(),
                _ => {
                    let indent = self.rng.usize(if is_map && !inner_is_map { 0..5 } else { 2..5 });
                    self.line_end().to_owned() + &self.block(depth - 1, column + indent, inner_is_map)
                }
            };
        }
        text
    }

    fn node(&mut self, depth: usize) -> Node {
        let count = self.rng.usize(..3);
        match self.rng.usize(..if depth == 0 { 3 } else { 5 }) {
            0 => yaml(self.pick(&["[7]", "[false]", "[null]"])).items()[0].clone(),
            1 | 2 => string(self.pick(STRINGS)),
            3 => Node::list((0..count).map(|_| self.node(depth - 1)).collect(), &Span::default()),
            _ => Node::map((0..count).map(|_| self.entry(depth - 1)).collect(), &Span::default()),
        }
    }

    fn entry(&mut self, depth: usize) -> Entry {
        Entry::new(self.pick(&["", "", "a: ", "#"]).to_owned() + &self.name(), self.node(depth))
    }

    /// Inserts, removes or replaces one member somewhere below a node.
    fn change(&mut self, node: &mut Node) {
        let count = node.items().len() + node.entries().len();
        let (action, index, gap) = (self.rng.usize(..6), self.rng.usize(..count.max(1)), self.rng.usize(..=count));
        match (node.value_mut(), action) {
            (Value::List(items), 0) => items.insert(gap, self.node(2)),
            (Value::Map(entries), 0) => entries.insert(gap, self.entry(2)),
            (Value::List(items), 1) if count > 0 => _ = items.remove(index),
            (Value::Map(entries), 1) if count > 0 => _ = entries.remove(index),
            (Value::List(items), 2..5) if count > 0 => self.change(&mut items[index]),
            (Value::Map(entries), 2..5) if count > 0 => self.change(&mut entries[index].value),
            (Value::List(items), _) if count > 0 => items[index] = self.node(2),
            (Value::Map(entries), _) if count > 0 => entries[index].value = self.node(2),
            _ => *node = self.node(2),
        }
    }

    /// The edited text, and the data that it must hold.
    fn edit(&mut self, text: &str) -> (String, serde_json::Value) {
        let mut wanted = serde_json::Value::Null;
        let edited = try_edit(text, |root| {
            (0..self.rng.usize(1..5)).for_each(|_| self.change(root));
            wanted = data(root);
        });
        (edited.unwrap_or_else(|_| panic!("refused to make {wanted} of:\n{text}")), wanted)
    }
}

fn data(node: &Node) -> serde_json::Value {
    match node.value() {
        Value::Scalar(scalar) if scalar.tag == Tag::Str => scalar.text.as_str().into(),
        Value::Scalar(scalar) => serde_json::from_str(&scalar.text).unwrap_or_default(),
        Value::List(items) => items.iter().map(data).collect(),
        Value::Map(entries) => entries.iter().map(|entry| (entry.name(), data(&entry.value))).collect(),
    }
}

fn authors() -> impl Iterator<Item = Author> {
    (0..SEEDS).map(|seed| Author { rng: Rng::with_seed(seed), names: 0 })
}

#[test]
fn edited_yaml_holds_the_wanted_data() {
    for mut author in authors() {
        let newline = author.pick(&["\n", "\r\n"]);
        let text = author.block(3, 0, true).replace('\n', newline);
        let text = if author.rng.bool() { text.trim_end() } else { &text };
        let (edited, wanted) = author.edit(text);
        assert_eq!(serde_yaml::from_str(&edited).ok(), Some(wanted), "{text}\nbecame\n{edited}");
        if text.contains("\r\n") {
            assert!(!edited.replace("\r\n", "").contains(['\r', '\n']), "{text:?} became {edited:?}");
        }
    }
}

#[test]
fn edited_json_is_json_with_the_wanted_data() {
    for mut author in authors() {
        let value = data(&yaml(&author.block(3, 0, true)));
        let text = if author.rng.bool() { format!("{value:#}") } else { value.to_string() };
        let (edited, wanted) = author.edit(&text);
        assert_eq!(serde_json::from_str(&edited).ok(), Some(wanted), "{text}\nbecame\n{edited}");
    }
}

#[test]
fn adding_an_entry_and_removing_it_gives_back_every_byte() {
    for mut author in authors() {
        let text = author.block(3, 0, true);
        let entry = author.entry(2);
        let added = try_edit(&text, |root| {
            let entries = root.entries_mut().unwrap();
            entries.insert(author.rng.usize(..=entries.len()), entry.clone());
        });
        let added = added.unwrap();
        assert_eq!(try_edit(&added, |root| _ = root.remove(entry.name())).unwrap(), text, "by way of\n{added}");
    }
}
