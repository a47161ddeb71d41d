//! How a document is laid out, so that new text can look the same.

use super::scan::{Scanner, WrittenMember};
use crate::{Node, Style};

pub(super) struct Habits {
    pub newline: &'static str,
    pub json: bool,
    pub block_scalars: bool,
    /// How far a map stands in from its key.
    pub map_indent: usize,
    /// How far a dash stands in from its key.
    pub list_indent: usize,
    /// How far a map stands in from its dash.
    pub item_indent: usize,
    /// One level of indentation, if the document is in brackets that span lines.
    pub bracket_indent: Option<String>,
    /// What follows a colon or a comma inside brackets.
    pub space: &'static str,
}

#[derive(Default)]
struct Indents {
    map: Option<usize>,
    list: Option<usize>,
    item: Option<usize>,
}

impl Habits {
    pub(super) fn of(text: &str, root: &Node, json: bool, block_scalars: bool) -> Self {
        let scanner = Scanner::new(text, json);
        let slot = scanner.root(root);
        let mut indents = Indents::default();
        indents.measure(scanner, &slot);
        let first_member = root.is_flow().then(|| scanner.skip_trivia(slot.value.start + 1));
        let is_minified = json && !root.is_empty() && !text.contains("\": ") && text.contains("\":");
        Self {
            newline: if text[scanner.line_end(0)..].starts_with("\r\n") { "\r\n" } else { "\n" },
            json,
            block_scalars,
            map_indent: indents.map.or(indents.list.filter(|&indent| indent > 0)).unwrap_or(2),
            list_indent: indents.list.unwrap_or(0),
            item_indent: indents.item.unwrap_or(2),
            bracket_indent: first_member.and_then(|at| scanner.indentation(at)).map(str::to_owned),
            space: if is_minified { "" } else { " " },
        }
    }
}

impl Indents {
    /// Takes each habit from its first example in the file.
    fn measure(&mut self, scanner: Scanner<'_>, parent: &WrittenMember<'_>) {
        if parent.node.is_flow() || (self.map.is_some() && self.list.is_some() && self.item.is_some()) {
            return;
        }
        for slot in scanner.members(parent).into_iter().flatten().flatten() {
            if slot.node.is_scalar() || slot.node.is_flow() || slot.is_alias {
                continue;
            }
            let indent = scanner.column(slot.value.start).saturating_sub(scanner.column(slot.start));
            match (slot.key, slot.node.is_map()) {
                (Some(_), true) => self.map.get_or_insert(indent.max(1)),
                (Some(_), false) => self.list.get_or_insert(indent),
                (None, _) => self.item.get_or_insert(indent.max(2)),
            };
            self.measure(scanner, &slot);
        }
    }
}

/// Whether the root is in brackets, and has no key that JSON would refuse.
pub(super) fn looks_like_json(root: &Node) -> bool {
    let is_quoted = |key: &Node| key.as_scalar().is_some_and(|key| key.written == Style::DoubleQuoted);
    root.is_flow() && root.entries().iter().all(|entry| is_quoted(&entry.key))
}
