//! Comments, blank lines and anchors, found by the span of the entry or item that they belong to.
//!
//! The tree does not hold them, so that a build which drops them does not pay for them. A source is
//! parsed once more when a writer first asks about it, and keeps the result for all threads.

use std::ops::Range;
use std::sync::Arc;

use cmgen_source::{Source, Span};
use foldhash::HashMap;

use crate::parse::{gaps, verbatim_pieces};
use crate::{Node, Style, Text, Value, parse_verbatim};

/// What was written around one entry of a map or one item of a list.
#[derive(Default)]
pub(super) struct Notes {
    /// The comments above it. An empty text stands for blank lines.
    pub(super) head: Vec<Text>,
    /// The comment at the end of its line.
    pub(super) line: Text,
    /// The comments below it that belong to nothing after it.
    pub(super) foot: Vec<Text>,
    /// Its value's anchor, with the `&`.
    pub(super) anchor: Text,
    /// Its value's tag, with the `!`.
    pub(super) tag: Text,
    /// Whether its value is a list whose dashes stand right of the key.
    pub(super) indents_list: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Part {
    Key,
    Value,
    Item,
}

type Index = HashMap<(Part, Range<usize>), Arc<Notes>>;

/// The notes of the entry or item of which exactly this span is the given part.
pub(super) fn notes_at(span: &Span, part: Part) -> Option<Arc<Notes>> {
    // A span over a whole source is a file that was taken as a value, and is not worth parsing.
    let source = span.source().filter(|source| span.range().len() < source.text().len())?;
    source.attachment(|| index(source))?.get(&(part, span.range())).cloned()
}

fn index(source: &Arc<Source>) -> Index {
    let mut collector =
        NotesCollector { text: source.text(), cursor: 0, members: Vec::new(), last: None, closed: Vec::new() };
    let first_only = |_| vec![(0..source.text().len(), parse_verbatim(source).ok().flatten())];
    for (piece, document) in verbatim_pieces(source).unwrap_or_else(first_only) {
        // The comments of a piece without content go to the next document.
        if let Some(document) = document.filter(|document| !document.is_scalar()) {
            collector.node(&document, None);
            collector.gap(gaps::skip(&source.text()[..piece.end], collector.cursor), None);
            (collector.cursor, collector.last) = (piece.end, None);
        }
    }
    let mut index = Index::default();
    for NotedMember { notes, key, value, .. } in collector.members {
        if notes.head.is_empty()
            && notes.foot.is_empty()
            && !notes.indents_list
            && [&notes.line, &notes.anchor, &notes.tag].iter().all(|text| text.is_empty())
        {
            continue;
        }
        let notes = Arc::new(notes);
        index.insert((if key.is_some() { Part::Value } else { Part::Item }, value), Arc::clone(&notes));
        index.extend(key.map(|key| ((Part::Key, key), notes)));
    }
    index
}

struct NotedMember {
    notes: Notes,
    key: Option<Range<usize>>,
    value: Range<usize>,
    column: usize,
}

/// Walks a verbatim tree in the order of its text, and deals out what stands between the nodes.
struct NotesCollector<'a> {
    text: &'a str,
    cursor: usize,
    members: Vec<NotedMember>,
    /// The member that a comment on the cursor's line belongs to.
    last: Option<usize>,
    /// The members that ended at the cursor, innermost first.
    closed: Vec<usize>,
}

impl NotesCollector<'_> {
    fn node(&mut self, node: &Node, owner: Option<usize>) {
        let range = node.span().range();
        match node.value() {
            Value::Scalar(scalar) => {
                if let (Style::Literal | Style::Folded, Some(owner)) = (scalar.style, owner) {
                    let header = &self.text[range.start..gaps::line_end(self.text, range.start)];
                    self.members[owner].notes.line =
                        header.find('#').map_or_else(Text::default, |at| clean(&header[at..]));
                }
                self.gap(range.start, owner);
            }
            Value::List(items) => {
                let column = self.column(node);
                items.iter().for_each(|item| self.member(None, item, column));
            }
            Value::Map(entries) => {
                let column = self.column(node);
                entries.iter().for_each(|entry| self.member(Some(&entry.key), &entry.value, column));
            }
        }
        if node.is_flow() {
            self.gap(range.end, None);
            self.last = owner;
        }
        self.cursor = self.cursor.max(range.end);
    }

    /// Where the keys or dashes of a block collection stand. In brackets, columns mean nothing.
    fn column(&self, collection: &Node) -> usize {
        if collection.is_flow() { usize::MAX } else { self.column_at(collection.span().range().start) }
    }

    fn column_at(&self, at: usize) -> usize {
        at - memchr::memrchr(b'\n', &self.text.as_bytes()[..at]).map_or(0, |line_break| line_break + 1)
    }

    fn member(&mut self, key: Option<&Node>, value: &Node, column: usize) {
        let member = self.members.len();
        let mut notes = Notes { indents_list: value.is_list() && self.column(value) > column, ..Notes::default() };
        notes.indents_list &= key.is_some() && !value.is_flow();
        self.read_properties(key.map_or(self.cursor, |key| key.span().range().end), value, &mut notes);
        self.members.push(NotedMember {
            notes,
            key: key.map(|key| key.span().range()),
            value: value.span().range(),
            column,
        });
        self.gap(key.unwrap_or(value).span().range().start, Some(member));
        self.cursor = key.map_or(self.cursor, |key| key.span().range().end);
        self.last = Some(member);
        self.node(value, Some(member));
        self.closed.push(member);
    }

    fn read_properties(&self, mut at: usize, value: &Node, notes: &mut Notes) {
        let range = value.span().range();
        // A blank stands before its properties, every other node after them.
        let end = if range.is_empty() { self.text.len() } else { range.start };
        at = if range.is_empty() { range.end } else { at };
        while at < end {
            at = match self.text.as_bytes()[at] {
                b'#' if !range.is_empty() => gaps::line_end(self.text, at),
                sign @ (b'&' | b'!') => {
                    let property = &self.text[at..gaps::property_end(self.text, at)];
                    *(if sign == b'&' { &mut notes.anchor } else { &mut notes.tag }) = property.into();
                    at + property.len()
                }
                b' ' | b'\t' => at + 1,
                _ if range.is_empty() => end,
                _ => at + 1,
            };
        }
    }

    /// Deals out the comments up to `end`, where the member `next` goes on.
    fn gap(&mut self, end: usize, next: Option<usize>) {
        let gap = self.text.get(self.cursor..end).unwrap_or_default();
        let next_column = next.map(|next| self.members[next].column);
        let starts_line = self.cursor == 0 || self.text[..self.cursor].ends_with('\n');
        let mut lines: Vec<Text> = Vec::new();
        let mut foot_of = None;
        for (index, line) in gap.split_inclusive('\n').enumerate() {
            let is_cursor_line = index == 0 && !starts_line;
            let Some(column) = line.find('#') else {
                let is_blank = !is_cursor_line && line.ends_with('\n') && line.trim().is_empty();
                if is_blank && lines.last().is_none_or(|last| !last.is_empty()) {
                    lines.push(Text::default());
                }
                continue;
            };
            let comment = clean(&line[column..]);
            if let Some(last) = self.last.filter(|&last| is_cursor_line && self.members[last].notes.line.is_empty()) {
                self.members[last].notes.line = comment;
                continue;
            }
            let may_be_foot = next_column.is_none_or(|next| column > next) && lines.iter().all(|line| line.is_empty());
            lines.push(comment);
            if may_be_foot {
                // Feet are written from the inside out, so each may only move outwards.
                let outer = self.closed.iter().enumerate().skip(foot_of.unwrap_or(0));
                let found = outer.clone().find(|&(_, &member)| self.members[member].column <= column);
                if let Some((position, &member)) = found.or(outer.last()) {
                    foot_of = Some(position);
                    self.members[member].notes.foot.append(&mut lines);
                }
            }
        }
        if let Some(next) = next {
            self.members[next].notes.head.append(&mut lines);
        }
        self.closed.clear();
        self.cursor = self.cursor.max(end);
    }
}

/// A comment without anything that a YAML 1.1 reader would refuse, or take for the end of the line.
fn clean(comment: &str) -> Text {
    let is_safe =
        |&c: &char| c == '\t' || !(c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}'));
    comment.trim_end().chars().filter(is_safe).collect()
}
