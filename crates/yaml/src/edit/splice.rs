//! Walks an old and a new tree together, and collects the splices that turn one into the other.

use std::ops::Range;
use std::sync::Arc;

use cmgen_source::Source;

use super::compare::same_data;
use super::habits::Habits;
use super::plan::Member;
use super::scan::{Scanner, WrittenMember};
use crate::Node;

pub(super) struct Splicer<'a> {
    pub source: &'a Arc<Source>,
    /// It scans text that ends in a line break, so that the last line is like any other.
    pub scanner: Scanner<'a>,
    pub habits: &'a Habits,
    splices: Vec<(Range<usize>, String)>,
    /// What a first walk removed, in order: so that aliases outlive their anchors and comments follow a node that moves.
    removed: Vec<Range<usize>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Enclosure {
    Root,
    Block,
    Flow,
}

/// The text after one pass.
pub(super) fn rewrite(source: &Arc<Source>, habits: &Habits, old: &Node, new: &Node) -> String {
    let is_unterminated = !source.text().is_empty() && !source.text().ends_with('\n');
    let text = [source.text(), if is_unterminated { habits.newline } else { "" }].concat();
    let scanner = Scanner::new(&text, habits.json);
    let walk = |removed| {
        let mut splicer = Splicer { source, scanner, habits, splices: Vec::new(), removed };
        splicer.change(&scanner.root(old), new, Enclosure::Root);
        splicer.splices.sort_by_key(|(range, _)| (range.start, range.end));
        splicer.splices
    };
    let removed = walk(Vec::new()).into_iter().map(|(range, _)| range).filter(|range| !range.is_empty());

    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for (range, replacement) in walk(removed.collect()) {
        result.push_str(&text[copied..range.start.max(copied)]);
        result.push_str(&replacement);
        copied = copied.max(range.end);
    }
    result.push_str(&text[copied..]);
    if is_unterminated && result.ends_with(habits.newline) {
        result.truncate(result.len() - habits.newline.len());
    }
    result
}

impl<'a> Splicer<'a> {
    pub(super) fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.splices.push((range, text.into()));
    }

    pub(super) fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    pub(super) fn remove(&mut self, range: Range<usize>) {
        self.replace(range, "");
    }

    pub(super) fn is_removed(&self, at: usize) -> bool {
        self.removed.get(self.removed.partition_point(|range| range.end <= at)).is_some_and(|range| range.contains(&at))
    }

    /// Brings a member that stays up to date.
    pub(super) fn keep(&mut self, slot: &WrittenMember<'a>, new: Member<'a>, context: Enclosure) {
        if let Some((old, new)) = slot.key.zip(new.key).filter(|(old, new)| old.text() != new.text()) {
            self.replace(old.span().range(), self.scalar(new, Some(old), context == Enclosure::Flow));
        }
        self.change(slot, new.value, context)
    }

    fn change(&mut self, slot: &WrittenMember<'a>, new: &'a Node, context: Enclosure) {
        let old = slot.node;
        if let Some(plan) = self.plan(slot, new) {
            match old.is_flow() {
                false => return self.change_block(slot, &plan, new, context),
                true if plan.first_kept().is_some() => return self.change_flow(slot, &plan),
                true => {}
            }
        }
        let is_gone =
            |node: &Node| node.span().range().start < slot.value.start && self.is_removed(node.span().range().start);
        let loses_anchor = (slot.is_alias && is_gone(old)) || old.entries().iter().any(|entry| is_gone(&entry.key));
        if loses_anchor || !same_data(old, new) {
            match context {
                Enclosure::Root => self.replace_root(slot, new),
                Enclosure::Block => self.replace_in_block(slot, new),
                Enclosure::Flow => self.replace_in_flow(slot, new),
            }
        }
    }

    fn replace_root(&mut self, slot: &WrittenMember<'a>, new: &Node) {
        let newline = self.habits.newline;
        let text = if self.habits.json || new.is_scalar() || new.is_empty() || new.is_flow() {
            self.flow_value(new, None, Some("")) + newline
        } else {
            self.block_collection(new, 0)
        };
        if slot.value.is_empty() {
            return self.insert(self.scanner.skip_trivia(slot.value.start), text);
        }
        let line_break = if self.scanner.column(slot.value.start) > 0 { newline } else { "" };
        self.replace(slot.value.clone(), [line_break, text.strip_suffix(newline).unwrap_or(&text)].concat());
    }
}
