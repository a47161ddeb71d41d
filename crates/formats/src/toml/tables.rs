//! Splices the differences between two trees into the tables of a TOML document.
//!
//! A *section* is a header and the lines below it. A table need not have one: dotted keys and the headers of its
//! sub-tables also bring it about.

use std::ops::Range;

use cmgen_yaml::{Entry, Node};
use foldhash::HashMap;
use toml_edit::{ArrayOfTables, Item, Table};

use super::additions::{below, implied_section, is_list_of_maps, is_section, key_lines, section, sub_sections};
use super::inline::{self, continues};
use crate::deep_merge::by_name;
use crate::splices::Splices;

pub(super) fn rewrite(text: &str, root: &Table, old: &Node, new: &Node) -> String {
    let mut splicer = Splicer { splices: Splices::new(text), sections: Vec::new() };
    splicer.table(root, "", old, new);
    // A new line of a table must come before a new section that is put in the same place.
    for (at, section) in &splicer.sections {
        splicer.splices.insert(*at, section);
    }
    splicer.splices.finish()
}

struct Splicer {
    splices: Splices,
    sections: Vec<(usize, String)>,
}

impl Splicer {
    /// `path` is the name in the table's header.
    fn table(&mut self, table: &Table, path: &str, old: &Node, new: &Node) {
        let mut wanted = by_name(new);
        for ((_, item), old) in table.iter().zip(old.entries()) {
            let (path, new) = (below(path, old), wanted.get(old.name()).map(|entry| &entry.value));
            match (item, new) {
                (_, Some(new)) if new.is_same(&old.value) => {}
                (Item::Value(_), Some(new)) => inline::change(&mut self.splices, &old.value, new),
                (Item::Table(table), Some(new)) if new.is_map() && (header(table).is_some() || !new.is_empty()) => {
                    self.table(table, &path, &old.value, new);
                }
                (Item::ArrayOfTables(tables), Some(new)) if is_list_of_maps(new) => {
                    self.tables(tables, &path, &old.value, new);
                }
                _ => {
                    self.remove(item);
                    continue;
                }
            }
            wanted.remove(old.name());
        }
        let added: Vec<&Entry> = new.entries().iter().filter(|entry| wanted.contains_key(entry.name())).collect();
        if !added.is_empty() {
            self.add(table, path, &added);
        }
    }

    /// Tables that take the place of all inherited ones are paired by position, so that equal lines stay.
    fn tables(&mut self, tables: &ArrayOfTables, path: &str, old: &Node, new: &Node) {
        let by_place: HashMap<usize, (usize, &Node)> =
            old.items().iter().enumerate().map(|(index, item)| (item.span().range().start, (index, item))).collect();
        let mut successors = vec![None; tables.len()];
        let mut added = String::new();
        for (position, item) in new.items().iter().enumerate() {
            let continued = by_place.get(&item.span().range().start).filter(|(_, old)| continues(old, item));
            let index = if continues(old, new) { continued.map(|&(index, _)| index) } else { Some(position) };
            match index.and_then(|index| successors.get_mut(index)) {
                Some(successor) => *successor = Some(item),
                None => added += &section(&format!("[[{path}]]"), path, &item.entries().iter().collect::<Vec<_>>()),
            }
        }
        for ((table, old), successor) in tables.iter().zip(old.items()).zip(successors) {
            match successor {
                Some(new) => self.table(table, path, old, new),
                None => self.remove_table(table),
            }
        }
        let end = tables.iter().filter_map(last_offset).max().unwrap_or_default();
        self.sections.push((self.section_end(end), added));
    }

    fn add(&mut self, table: &Table, path: &str, added: &[&Entry]) {
        let end = if path.is_empty() { self.splices.text().len() } else { last_offset(table).unwrap_or_default() };
        let end = self.section_end(end);
        let has_section = path.is_empty() || header(table).is_some();
        let (at, prefix) = match (self.last_line(table), header(table)) {
            (Some(last_line), _) => last_line,
            (None, Some(header)) => (self.splices.next_line(header.end), String::new()),
            (None, None) if has_section => (0, String::new()),
            (None, None) => return self.sections.push((end, implied_section(path, added))),
        };
        // Among dotted keys a header would end the section that they are in.
        let (sections, lines): (Vec<&Entry>, Vec<&Entry>) =
            added.iter().partition(|entry| has_section && is_section(&entry.value));
        self.splices.insert(at, &lines.iter().map(|entry| key_lines(&prefix, entry)).collect::<String>());
        self.sections.push((end, sub_sections(path, &sections)));
    }

    /// The offset after the table's last `key = value`, and what precedes one of its keys: indentation and dots.
    fn last_line(&self, table: &Table) -> Option<(usize, String)> {
        let (name, _) = table.iter().filter(|(_, item)| lines_end(item).is_some()).last()?;
        let key_start = table.key(name)?.span()?.start;
        let prefix = self.splices.text()[self.splices.line_start(key_start)..key_start].to_owned();
        let end = table.iter().filter_map(|(_, item)| lines_end(item)).max()?;
        Some((self.splices.next_line(end), prefix))
    }

    /// The start of the next line, or of the one after the comments that end this paragraph.
    fn section_end(&self, at: usize) -> usize {
        let next = self.splices.next_line(at);
        let rest = &self.splices.text()[next..];
        let comments: usize =
            rest.split_inclusive('\n').take_while(|it| it.trim_start().starts_with('#')).map(str::len).sum();
        if rest[comments..].lines().next().is_none_or(|line| line.trim().is_empty()) { next + comments } else { next }
    }

    fn remove(&mut self, item: &Item) {
        match item {
            Item::None => {}
            Item::Value(value) => self.splices.remove_lines(value.span().unwrap_or_default()),
            Item::Table(table) => self.remove_table(table),
            Item::ArrayOfTables(tables) => tables.iter().for_each(|table| self.remove_table(table)),
        }
    }

    fn remove_table(&mut self, table: &Table) {
        if let Some(header) = header(table) {
            let end = table.iter().filter_map(|(_, item)| lines_end(item)).max();
            self.splices.remove_paragraph(header.start..end.unwrap_or(header.end));
        }
        table.iter().for_each(|(_, item)| self.remove(item));
    }
}

fn header(table: &Table) -> Option<Range<usize>> {
    table.span().filter(|span| !table.is_implicit() && !table.is_dotted() && !span.is_empty())
}

/// Where the last value ends that the item has in its parent's own section.
fn lines_end(item: &Item) -> Option<usize> {
    match item {
        Item::Value(value) => Some(value.span()?.end),
        Item::Table(table) if table.is_dotted() => table.iter().filter_map(|(_, item)| lines_end(item)).max(),
        _ => None,
    }
}

/// Where the last header or value of a table and its sub-tables ends.
fn last_offset(table: &Table) -> Option<usize> {
    let ends = table.iter().filter_map(|(_, item)| match item {
        Item::Table(table) => last_offset(table),
        Item::ArrayOfTables(tables) => tables.iter().filter_map(last_offset).max(),
        _ => lines_end(item),
    });
    ends.chain(header(table).map(|header| header.end)).max()
}
