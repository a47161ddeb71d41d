//! The text of what an overlay adds to a TOML document: lines and sections.

use cmgen_yaml::{Entry, Node};

use super::inline::spelling;

pub(super) fn below(path: &str, entry: &Entry) -> String {
    [path, if path.is_empty() { "" } else { "." }, entry.key.span().text()].concat()
}

pub(super) fn is_list_of_maps(node: &Node) -> bool {
    !node.items().is_empty() && node.items().iter().all(Node::is_map)
}

/// Whether a new value gets a header, as it had in the overlay.
pub(super) fn is_section(node: &Node) -> bool {
    !node.is_flow() && ((node.is_map() && !node.is_empty()) || is_list_of_maps(node))
}

pub(super) fn key_lines(prefix: &str, entry: &Entry) -> String {
    let (key, value) = (entry.key.span().text(), &entry.value);
    match value.is_map() && is_section(value) {
        true => value.entries().iter().map(|entry| key_lines(&format!("{prefix}{key}."), entry)).collect(),
        false => format!("{prefix}{key} = {}\n", spelling(value)),
    }
}

pub(super) fn section(header: &str, path: &str, entries: &[&Entry]) -> String {
    let (sections, lines): (Vec<&Entry>, Vec<&Entry>) = entries.iter().partition(|entry| is_section(&entry.value));
    let lines: String = lines.iter().map(|entry| key_lines("", entry)).collect();
    format!("\n{header}\n{lines}{}", sub_sections(path, &sections))
}

/// A table that holds only tables needs no header.
pub(super) fn implied_section(path: &str, entries: &[&Entry]) -> String {
    match entries.iter().all(|entry| is_section(&entry.value)) {
        true => sub_sections(path, entries),
        false => section(&format!("[{path}]"), path, entries),
    }
}

pub(super) fn sub_sections(parent: &str, entries: &[&Entry]) -> String {
    let mut text = String::new();
    for entry in entries {
        let path = below(parent, entry);
        text += &implied_section(&path, &entry.value.entries().iter().collect::<Vec<_>>());
        for item in entry.value.items() {
            text += &section(&format!("[[{path}]]"), &path, &item.entries().iter().collect::<Vec<_>>());
        }
    }
    text
}
