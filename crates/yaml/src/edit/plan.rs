//! Decides which members of a collection stay, which go, and where the new ones stand.

use super::compare::{pair_entries, pair_items, same_data};
use super::scan::WrittenMember;
use super::splice::Splicer;
use crate::Node;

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
    pub old_members: Vec<MemberPlan<'a>>,
    /// New entries that must follow `<<`, which overwrites what is above it.
    pub last: Vec<Member<'a>>,
}

pub(super) struct MemberPlan<'a> {
    pub slot: WrittenMember<'a>,
    /// This is `None` if the member is removed.
    pub becomes: Option<Member<'a>>,
    pub followers: Vec<Member<'a>>,
}

impl<'a> Member<'a> {
    pub(super) fn all(node: &'a Node) -> impl Iterator<Item = Self> {
        let entries = node.entries().iter().map(|entry| Self { key: Some(&entry.key), value: &entry.value });
        entries.chain(node.items().iter().map(|value| Self { key: None, value }))
    }
}

impl<'a> Splicer<'a> {
    /// Returns `None` if the collection has to be written anew.
    pub(super) fn plan(&self, parent: &WrittenMember<'a>, new: &'a Node) -> Option<Plan<'a>> {
        let old = parent.node;
        let mut pairing = match old {
            _ if old.is_map() && new.is_map() => pair_entries(old.entries(), new.entries()),
            _ if old.is_list() && new.is_list() => pair_items(old.items(), new.items()),
            _ => return None,
        };
        let mut slots = self.scanner.members(parent)?;
        let inherited = slots.iter().filter(|slot| slot.is_none()).count();
        let is_still_offered = |&index: &usize| !self.is_removed(old.entries()[index].key.span().range().start);
        let still_inherited = pairing.iter().flatten().copied().filter(|&index| slots[index].is_none());
        let keeps_merge_key = inherited > 0 && still_inherited.filter(is_still_offered).count() == inherited;
        if inherited > 0 && !keeps_merge_key {
            pairing.iter_mut().for_each(|index| *index = index.filter(|&index| slots[index].is_some()));
            slots.push(Some(self.scanner.merge_key(parent, &slots)?));
        }

        let undecided = |slot| MemberPlan { slot, becomes: None, followers: Vec::new() };
        let mut old_members: Vec<_> = slots.into_iter().map(|slot| slot.map(undecided)).collect();
        let (mut first, mut last) = (Vec::new(), Vec::new());
        let mut previous: Option<usize> = None;
        for (index, member) in pairing.into_iter().zip(Member::all(new)) {
            match index.map(|index| (index, &mut old_members[index])) {
                Some((index, Some(old_member))) => (old_member.becomes, previous) = (Some(member), Some(index)),
                Some((index, None)) if same_data(&old.entries()[index].value, member.value) => {}
                Some((_, None)) => last.push(member),
                None => match previous.and_then(|index| old_members[index].as_mut()) {
                    Some(old_member) => old_member.followers.push(member),
                    None if keeps_merge_key => last.push(member),
                    None => first.push(member),
                },
            }
        }
        let mut old_members: Vec<_> = old_members.into_iter().flatten().collect();
        old_members.sort_by_key(|old_member| old_member.slot.start);
        Some(Plan { first, old_members, last })
    }
}

impl Plan<'_> {
    pub(super) fn first_kept(&self) -> Option<usize> {
        self.old_members.iter().position(|old_member| old_member.becomes.is_some())
    }
}
