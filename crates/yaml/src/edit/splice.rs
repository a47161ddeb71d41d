//! Walks an old and a new tree together, and collects the splices that turn one into the other.

use std::ops::Range;
use std::sync::Arc;

use cmgen_source::Source;

use super::compare::{pair_entries, pair_items, same_data};
use super::habits::Habits;
use super::scan::{Scanner, Slot};
use crate::Node;

pub(super) struct Splicer<'a> {
    pub source: &'a Arc<Source>,
    /// Over text that ends in a line break, so that the last line is like any other.
    pub scanner: Scanner<'a>,
    pub habits: &'a Habits,
    splices: Vec<(Range<usize>, String)>,
    /// What a first walk removed, in order, so that nodes that move can take their comments along.
    removed: Vec<Range<usize>>,
}

/// A new map entry or list item.
#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    pub key: Option<&'a Node>,
    pub value: &'a Node,
}

/// What becomes of a collection's members.
pub(super) struct Plan<'a> {
    /// New members that precede all those that stay.
    pub first: Vec<Member<'a>>,
    /// The old members, in the order of the text.
    pub fates: Vec<Fate<'a>>,
    /// New entries that must follow `<<`, which overwrites what is above it.
    pub last: Vec<Member<'a>>,
}

pub(super) struct Fate<'a> {
    pub slot: Slot<'a>,
    /// `None` if it is removed.
    pub becomes: Option<Member<'a>>,
    pub followers: Vec<Member<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Context {
    Root,
    Block,
    Flow,
}

/// The text after one pass, or `None` if a change cannot be made in place.
pub(super) fn rewrite(source: &Arc<Source>, habits: &Habits, old: &Node, new: &Node) -> Option<String> {
    let is_unterminated = !source.text().is_empty() && !source.text().ends_with('\n');
    let text = [source.text(), if is_unterminated { habits.newline } else { "" }].concat();
    let scanner = Scanner(&text);
    let walk = |removed| {
        let mut splicer = Splicer { source, scanner, habits, splices: Vec::new(), removed };
        splicer.change(&scanner.root(old), new, Context::Root)?;
        splicer.splices.sort_by_key(|(range, _)| (range.start, range.end));
        Some(splicer.splices)
    };
    let removed = walk(Vec::new())?.into_iter().map(|(range, _)| range).filter(|range| !range.is_empty());

    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for (range, replacement) in walk(removed.collect())? {
        result.push_str(&text[copied..range.start.max(copied)]);
        result.push_str(&replacement);
        copied = copied.max(range.end);
    }
    result.push_str(&text[copied..]);
    if is_unterminated && result.ends_with(habits.newline) {
        result.truncate(result.len() - habits.newline.len());
    }
    Some(result)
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
    pub(super) fn keep(&mut self, slot: &Slot<'a>, new: Member<'a>, context: Context) -> Option<()> {
        if let Some((old, new)) = slot.key.zip(new.key).filter(|(old, new)| old.text() != new.text()) {
            self.replace(old.span().range(), self.scalar(new, Some(old), context == Context::Flow));
        }
        self.change(slot, new.value, context)
    }

    fn change(&mut self, slot: &Slot<'a>, new: &'a Node, context: Context) -> Option<()> {
        let old = slot.node;
        if old.is_same(new) {
            return Some(());
        }
        let is_same_kind = (old.is_map() && new.is_map()) || (old.is_list() && new.is_list());
        if let Some(slots) = is_same_kind.then(|| self.scanner.members(slot)).flatten() {
            let plan = Plan::new(old, slots, new)?;
            if old.is_flow() && plan.first_kept().is_some() {
                return self.change_flow(slot, &plan);
            }
            if !old.is_flow() {
                return self.change_block(slot, &plan, new, context);
            }
        }
        if !same_data(old, new) {
            match context {
                Context::Root => self.replace_root(slot, new),
                Context::Block => self.replace_in_block(slot, new),
                Context::Flow => self.replace_in_flow(slot, new),
            }
        }
        Some(())
    }

    fn replace_root(&mut self, slot: &Slot<'a>, new: &Node) {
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

impl<'a> Member<'a> {
    pub(super) fn all(node: &'a Node) -> impl Iterator<Item = Self> {
        let entries = node.entries().iter().map(|entry| Self { key: Some(&entry.key), value: &entry.value });
        entries.chain(node.items().iter().map(|value| Self { key: None, value }))
    }
}

impl<'a> Plan<'a> {
    /// `None` if an entry that `<<` brought in would have to go.
    fn new(old: &'a Node, slots: Vec<Option<Slot<'a>>>, new: &'a Node) -> Option<Self> {
        let pairing = if old.is_map() {
            pair_entries(old.entries(), new.entries())
        } else {
            pair_items(old.items(), new.items())
        };
        let mut fates: Vec<_> =
            slots.into_iter().map(|slot| Some(Fate { slot: slot?, becomes: None, followers: Vec::new() })).collect();
        let mut inherited = fates.iter().filter(|fate| fate.is_none()).count();
        let has_merge_key = inherited > 0;
        let (mut first, mut last) = (Vec::new(), Vec::new());
        let mut previous: Option<usize> = None;
        for (index, member) in pairing.into_iter().zip(Member::all(new)) {
            match index.map(|index| (index, &mut fates[index])) {
                Some((index, Some(fate))) => (fate.becomes, previous) = (Some(member), Some(index)),
                Some((index, None)) => {
                    inherited -= 1;
                    last.extend((!same_data(&old.entries()[index].value, member.value)).then_some(member));
                }
                None => match previous.and_then(|index| fates[index].as_mut()) {
                    Some(fate) => fate.followers.push(member),
                    None if has_merge_key => last.push(member),
                    None => first.push(member),
                },
            }
        }
        let mut fates: Vec<_> = fates.into_iter().flatten().collect();
        fates.sort_by_key(|fate| fate.slot.start);
        (inherited == 0).then_some(Self { first, fates, last })
    }

    pub(super) fn first_kept(&self) -> Option<usize> {
        self.fates.iter().position(|fate| fate.becomes.is_some())
    }
}
