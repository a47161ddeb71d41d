//! Splices in collections that are laid out by indentation.

use super::plan::{Member, Plan};
use super::render::{After, BlockValue};
use super::scan::{WrittenMember, is_block_scalar};
use super::splice::{Enclosure, Splicer};
use crate::Node;

impl<'a> Splicer<'a> {
    pub(super) fn change_block(&mut self, parent: &WrittenMember<'a>, plan: &Plan<'a>, new: &Node, context: Enclosure) {
        let scanner = self.scanner;
        let start = parent.value.start;
        let column = scanner.column(start);
        let lines = |splicer: &Self, members: &[Member<'_>]| -> String {
            members.iter().map(|&member| splicer.block_member(member, column)).collect()
        };
        let first = lines(self, &plan.first);
        let mut old_members = plan.old_members.as_slice();

        if scanner.indentation(start).is_none() {
            // The first member shares its line with a dash, which must stay.
            let Some(kept) = plan.first_kept().or(old_members.is_empty().then_some(0)) else {
                self.replace_in_block(parent, new);
                return;
            };
            let removed = old_members[..kept]
                .last()
                .map(|old_member| scanner.skip_whitespace(scanner.line_end(old_member.slot.value.end)));
            let inserted = if first.is_empty() { first } else { first[column..].to_owned() + &" ".repeat(column) };
            self.replace(start..removed.unwrap_or(start), inserted);
            old_members = &old_members[kept..];
        } else if !new.is_empty() {
            self.insert(scanner.line_start(start), first);
        } else if context == Enclosure::Root {
            self.insert(scanner.line_start(start), self.flow_value(new, None, None) + self.habits.newline);
        } else {
            self.insert(parent.properties.end, format!(" {}", self.flow_value(new, None, None)));
        }

        for (index, old_member) in old_members.iter().enumerate() {
            let slot = &old_member.slot;
            let Some(member) = old_member.becomes else {
                self.remove(scanner.lines(slot.start..slot.value.end));
                continue;
            };
            self.keep(slot, member, Enclosure::Block);
            if !old_member.followers.is_empty() {
                let ends_document = context == Enclosure::Root && index + 1 == old_members.len();
                let at = self.after_comments(slot.value.end, if ends_document { 0 } else { column + 1 });
                self.insert(at, lines(self, &old_member.followers));
            }
        }
        self.insert(scanner.next_line(parent.value.end), lines(self, &plan.last));
    }

    /// The start of the next line that is not a comment standing in at least as far as `column`.
    fn after_comments(&self, at: usize, column: usize) -> usize {
        let mut line = self.scanner.next_line(at);
        loop {
            let content = self.scanner.skip_blanks(line);
            if content - line < column || !self.scanner.0[content..].starts_with('#') {
                return line;
            }
            line = self.scanner.next_line(content);
        }
    }

    /// Replaces a whole value. Its anchor stays, and so does a comment on the line of its key.
    pub(super) fn replace_in_block(&mut self, slot: &WrittenMember<'a>, new: &Node) {
        let scanner = self.scanner;
        let after = match (slot.key, &slot.anchor) {
            (Some(_), _) => After::Key,
            (None, None) => After::Dash,
            (None, Some(_)) => After::Anchor,
        };
        let BlockValue { head, body } = self.block_value(new, Some(slot.node), after, scanner.column(slot.start));
        let value = slot.value.clone();
        let starts_below = !value.is_empty() && scanner.indentation(value.start).is_some();
        let (head_end, old_body) = if starts_below {
            (slot.properties.end, scanner.lines(value.clone()))
        } else {
            let head_end =
                if is_block_scalar(slot.node) && !slot.is_alias { scanner.word_end(value.start) } else { value.end };
            (head_end, scanner.next_line(head_end)..scanner.next_line(value.end))
        };
        let is_aligned = slot.properties.is_empty() && !starts_below && !value.is_empty();
        if is_aligned && !head.is_empty() && body.is_empty() {
            self.replace(value.start..head_end, head);
        } else {
            let anchor = slot.anchor.clone().map_or("", |anchor| &scanner.0[anchor]);
            let words = [anchor, &head].into_iter().filter(|word| !word.is_empty());
            self.replace(slot.properties.start..head_end, words.flat_map(|word| [" ", word]).collect::<String>());
        }
        self.insert(if new.is_scalar() { scanner.next_line(head_end) } else { old_body.start }, body);
        self.remove(old_body);
    }
}
