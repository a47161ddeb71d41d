//! Finds the changes that repeat, in several objects or in several overlays, so that each is shown once.

use std::cmp::Reverse;
use std::hash::Hash;

use super::gather::gather;
use super::hashes::stem;
use super::model::{Change, ObjectDifference};
use super::report::{Compared, Failure, Wording};
use crate::lines::Line;

/// Objects of one kind that change in the same way.
pub(super) struct Group<'a> {
    /// In the order of their overlays.
    pub members: Vec<Member<'a>>,
    /// What changes in each.
    pub body: Vec<Line>,
}

pub(super) struct Member<'a> {
    /// The position of its overlay in the report.
    pub overlay: usize,
    /// Its position among the objects of that overlay.
    pub object: usize,
    pub difference: &'a ObjectDifference,
}

/// The groups that apply to exactly these overlays.
pub(super) struct Section<'a> {
    /// Their positions, in order.
    pub overlays: Vec<usize>,
    pub groups: Vec<Group<'a>>,
}

/// Every overlay is in at least one section. Those that reach the furthest come first.
pub(super) fn sections<'a>(overlays: &[Compared<'a>], wording: Wording) -> Vec<Section<'a>> {
    let comparisons = overlays.iter().enumerate().filter_map(|(position, it)| Some((position, it.outcome.ok()?)));
    let objects = comparisons.flat_map(|(overlay, comparison)| {
        comparison.objects.iter().enumerate().map(move |(object, difference)| {
            (Member { overlay, object, difference }, difference.body(wording, comparison.shortens_values))
        })
    });
    let groups = gather(objects, |(member, body)| (overlays[member.overlay].change, likeness(member.difference, body)));
    let groups = groups.into_iter().map(|mut alike| {
        let body = std::mem::take(&mut alike[0].1);
        Group { members: alike.into_iter().map(|(member, _)| member).collect(), body }
    });
    let sections = gather(groups, Group::overlays).into_iter();
    let mut sections = Vec::from_iter(sections.map(|groups| Section { overlays: groups[0].overlays(), groups }));

    let has_no_objects = |position: &usize| !overlays[*position].outcome.is_ok_and(|it| !it.objects.is_empty());
    let cause = |position: &usize| {
        let Compared { change, outcome, .. } = overlays[*position];
        (change, outcome.err().map(Failure::cause))
    };
    let others = gather((0..overlays.len()).filter(has_no_objects), cause);
    sections.extend(others.into_iter().map(|overlays| Section { overlays, groups: Vec::new() }));
    sections.sort_by_key(|section| (Reverse(section.overlays.len()), section.overlays[0]));
    sections
}

impl Group<'_> {
    fn overlays(&self) -> Vec<usize> {
        let mut overlays = Vec::from_iter(self.members.iter().map(|member| member.overlay));
        overlays.dedup();
        overlays
    }
}

/// Equal for objects of which a reader would be told the same.
fn likeness(difference: &ObjectDifference, body: &[Line]) -> impl Hash + Eq + use<> {
    let ObjectDifference { object, change, was, keys, fields } = difference;
    // A name is the news where there is no other, and where it changes by more than its hash.
    let is_renamed =
        was.as_ref().is_some_and(|was| (&was.namespace, stem(&was.name)) != (&object.namespace, stem(&object.name)));
    let names = (body.is_empty() || is_renamed || *change != Change::Changed)
        .then(|| (object.qualified(), was.as_ref().map(|it| it.qualified())));
    // What is cut may differ.
    let uncut = body.iter().any(Line::may_be_cut).then(|| format!("{keys:?} {fields:?}"));
    (object.kind.clone(), *change, was.is_some(), names, body.to_vec(), uncut)
}
