//! A report in the order in which a reviewer reads it. The terminal and Markdown each dress it in their own way.

use cmgen_source::words::{counted, listed, listed_up_to, wrapped};

use super::gather::{distinct, gather};
use super::groups::{Group, Section, sections};
use super::hashes::stem;
use super::model::{Change, Comparison};
use super::report::{Compared, Failure, Wording};
use crate::lines::{Line, Mark};
use crate::shown::{ObjectName, WIDTH};

/// A longer list of overlays or objects ends with a count. JSON has them all.
const MAX_NAMES: usize = 24;

pub(super) struct Outline<'a> {
    /// What is deleted, and what fails.
    pub dangers: Vec<Notes<'a>>,
    pub parts: Vec<Part<'a>>,
    /// How many references only follow a new name, and the objects that have them.
    followers: (usize, Vec<String>),
    /// What restarts, and what does not.
    pub effects: Vec<Notes<'a>>,
}

/// The changes that some overlays have in common.
pub(super) struct Part<'a> {
    pub overlays: Vec<&'a str>,
    pub tally: String,
    pub lines: Vec<Line>,
    pub failure: Option<&'a Failure>,
}

pub(super) struct Notes<'a> {
    pub title: &'static str,
    pub is_alarming: bool,
    pub items: Vec<Note<'a>>,
}

pub(super) struct Note<'a> {
    /// More than one only where there is no reason to give.
    pub objects: Vec<String>,
    pub reasons: &'a [String],
    /// Empty if the report is of one overlay.
    pub overlays: Vec<&'a str>,
}

type Remarks<'a> = Vec<(&'a ObjectName, &'a [String])>;

impl<'a> Outline<'a> {
    pub(super) fn of(overlays: &[Compared<'a>], wording: Wording) -> Self {
        let notes = |title, is_alarming, remarks: fn(&'a Comparison) -> Remarks<'a>| {
            Some(Notes { title, is_alarming, items: notes(overlays, remarks) }).filter(|it| !it.items.is_empty())
        };
        let dangers = [
            notes("Will be deleted", true, |it| it.deleted.iter().map(|it| (&it.object, &*it.reasons)).collect()),
            notes("Will fail on apply", true, |it| it.refused.iter().map(|it| (&it.object, &*it.reasons)).collect()),
        ];
        let effects = [
            notes("Will restart", false, |it| it.restarts.iter().map(|it| (&it.workload, &*it.reasons)).collect()),
            notes("Will not restart", true, |it| {
                it.not_restarted.iter().map(|it| (&it.workload, &*it.reasons)).collect()
            }),
        ];
        let followers = || overlays.iter().filter_map(|it| it.outcome.ok()).flat_map(|it| &it.followers);
        let names = distinct(followers().map(|it| format!("{} {}", it.object.kind, it.object.name)));
        Self {
            dangers: dangers.into_iter().flatten().collect(),
            parts: sections(overlays, wording).iter().map(|section| Part::of(section, overlays, wording)).collect(),
            followers: (followers().map(|follower| follower.fields.len()).sum(), names),
            effects: effects.into_iter().flatten().collect(),
        }
    }

    /// The one sentence into which the references that follow a rename are folded.
    pub(super) fn followers_sentence(&self, quote: impl Fn(&str) -> String) -> Option<String> {
        let (count, names) = &self.followers;
        let verb = if *count == 1 { "follows" } else { "follow" };
        let sentence = |places: &str| format!("{} {verb} a new name, in {places}.", counted(*count, "reference"));
        let places = if sentence(&listed(names)).chars().count() <= WIDTH {
            listed(&names.iter().map(|name| quote(name)).collect::<Vec<_>>())
        } else {
            counted(names.len(), "object")
        };
        (*count > 0).then(|| sentence(&places))
    }
}

/// Each remark once, with the overlays that it is made of. Those with a reason come first.
fn notes<'a>(overlays: &[Compared<'a>], remarks: fn(&'a Comparison) -> Remarks<'a>) -> Vec<Note<'a>> {
    let all = overlays.iter().flat_map(|overlay| {
        let remarks = overlay.outcome.map(remarks).unwrap_or_default();
        remarks.into_iter().map(|(object, reasons)| (object.to_string(), reasons, overlay.path))
    });
    let notes = gather(all, |(object, reasons, _)| (object.clone(), *reasons)).into_iter().map(|same| Note {
        overlays: distinct(same.iter().filter(|_| overlays.len() > 1).map(|(.., path)| *path)),
        reasons: same[0].1,
        objects: vec![same[0].0.clone()],
    });
    let (mut reasoned, bare): (Vec<_>, Vec<_>) = notes.partition(|note| !note.reasons.is_empty());
    reasoned.extend(gather(bare, |note| note.overlays.clone()).into_iter().filter_map(|together| {
        together.into_iter().reduce(|mut all, note| {
            all.objects.extend(note.objects);
            all
        })
    }));
    reasoned
}

impl<'a> Part<'a> {
    fn of(section: &Section<'a>, overlays: &[Compared<'a>], wording: Wording) -> Self {
        let first = &overlays[section.overlays[0]];
        let changes = section.groups.iter().flat_map(|group| &group.members).map(|member| member.difference.change);
        let failure = first.outcome.err();
        let tally = match failure {
            Some(failure) => format!("not compared: the {} side does not build", failure.side()),
            None if first.change == Change::Changed => tally(changes, wording),
            None => format!("{}, with {}", wording.word(first.change), counted(changes.count(), "object")),
        };
        let lines = section.groups.iter().flat_map(|group| [heading(group, wording), group.body.clone()].concat());
        let overlays = section.overlays.iter().map(|&position| overlays[position].path).collect();
        Self { overlays, tally, lines: lines.collect(), failure }
    }
}

/// `2 objects changed, 1 added`.
pub(super) fn tally(changes: impl Iterator<Item = Change> + Clone, wording: Wording) -> String {
    let mut parts = Vec::new();
    for change in [Change::Changed, Change::Added, Change::Removed] {
        match changes.clone().filter(|it| *it == change).count() {
            0 => {}
            count if parts.is_empty() => parts.push(format!("{} {}", counted(count, "object"), wording.word(change))),
            count => parts.push(format!("{count} {}", wording.word(change))),
        }
    }
    if parts.is_empty() { "only references change".into() } else { parts.join(", ") }
}

fn heading(group: &Group<'_>, wording: Wording) -> Vec<Line> {
    let members = || group.members.iter().map(|member| member.difference);
    let first = group.members[0].difference;
    if members().all(|member| (&member.object, &member.was) == (&first.object, &first.was)) {
        return first.heading(wording);
    }
    let line = |mark, text| Line { mark, is_nested: false, text };
    let names = distinct(members().map(|member| stem(&member.object.qualified()).to_owned()));
    let hash = if members().all(|member| member.was.is_some()) { " (new hash)" } else { "" };
    let short = format!("{} {}{hash}", first.object.kind, listed_up_to(MAX_NAMES, &names));
    if names.len() == 1 || short.chars().count() <= WIDTH {
        return vec![line(Mark::Object, short)];
    }
    let namespace =
        first.object.namespace.as_ref().filter(|_| members().all(|it| it.object.namespace == first.object.namespace));
    let place = namespace.map(|namespace| format!(" in {namespace}")).unwrap_or_default();
    let title = format!("{} objects of kind {}{place}{hash}", names.len(), first.object.kind);
    let names =
        if namespace.is_some() { distinct(members().map(|it| stem(&it.object.name).to_owned())) } else { names };
    let names = wrapped(&listed_up_to(MAX_NAMES, &names), WIDTH - 2).into_iter().map(|text| line(Mark::Note, text));
    [line(Mark::Object, title)].into_iter().chain(names).collect()
}

/// A list of names, each quoted in the format's own way.
pub(super) fn quoted_list(names: &[impl AsRef<str>], quote: impl Fn(&str) -> String) -> String {
    listed_up_to(MAX_NAMES, &Vec::from_iter(names.iter().map(|name| quote(name.as_ref()))))
}
