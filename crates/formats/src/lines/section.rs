//! What the readers of line formats find, and the tree that it makes.

use std::sync::Arc;

use cmgen_source::Source;
use cmgen_yaml::{Entry, Node};
use foldhash::HashMap;

pub(crate) struct Assignment {
    pub key: Node,
    /// A string. Its span is the value as it was written, quotes and continuation lines included.
    pub value: Node,
    /// Where it starts, which is before the key if that follows `export`.
    pub start: usize,
    /// The end of what belongs with the value if it is copied: in INI, also the comment after it.
    pub copied_end: usize,
    /// An offset on its last line.
    pub end: usize,
    /// Whether `=` or `:` follows the key.
    pub has_sign: bool,
    /// Where a further line of the value looks like an assignment of its own.
    pub doubtful_line: Option<usize>,
}

impl Assignment {
    pub(super) fn new(key: Node, value: Node) -> Self {
        let (start, end) = (key.span().range().start, value.span().range().end);
        Self { key, value, start, copied_end: end, end, has_sign: true, doubtful_line: None }
    }
}

#[derive(Default)]
pub(crate) struct Section {
    /// `None` for the lines before the first header.
    pub name: Option<Node>,
    pub assignments: Vec<Assignment>,
}

impl Section {
    pub(super) fn name(&self) -> Option<&str> {
        self.name.as_ref().map(Node::text)
    }
}

/// A map of the keys, and of a map for each section. Sections with one name are joined.
pub(crate) fn tree(sections: &[Section], source: &Arc<Source>) -> Node {
    let mut entries: Vec<Entry> = Vec::new();
    let mut positions: HashMap<&str, usize> = HashMap::default();
    for section in sections {
        let own = section.assignments.iter().map(|line| Entry { key: line.key.clone(), value: line.value.clone() });
        let Some(name) = &section.name else {
            entries.extend(own);
            continue;
        };
        let position = *positions.entry(name.text()).or_insert_with(|| {
            entries.push(Entry { key: name.clone(), value: Node::map(Vec::new(), name.span()) });
            entries.len() - 1
        });
        if let Some(joined) = entries[position].value.entries_mut() {
            joined.extend(own);
        }
    }
    let span = entries.first().map_or_else(|| source.span(0..0), |first| first.key.span().clone());
    Node::map(entries, &span)
}

pub(crate) fn trees(documents: &[Vec<Section>], source: &Arc<Source>) -> Vec<Node> {
    documents.iter().map(|sections| tree(sections, source)).filter(|root| !root.is_empty()).collect()
}
