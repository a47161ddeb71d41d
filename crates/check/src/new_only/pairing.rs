//! Pairs each finding with its earlier self, though its line, its file or its words have changed.
//!
//! An earlier finding is paired only once, so one more copy of a mistake is a new finding.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;
use std::path::Path;

use cmgen_source::{Source, Span};
use cmgen_workspace::Selection;
use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};

use self::Trait::{Above, Below, Detail, File, Message, Text};
use crate::finding::Finding;

/// How many lines on each side tell equal findings apart.
const NEARBY_LINES: usize = 4;
/// How much of a line or a span is compared, so that many findings on one long line take linear time.
const MAX_BYTES: usize = 400;

#[derive(Clone, Copy)]
enum Trait {
    File,
    /// The marked text and its line, without white space.
    Text,
    Message,
    Detail,
    Above,
    Below,
}

/// Which files an earlier finding may be in.
#[derive(Clone, Copy)]
enum Files {
    Any,
    Changed,
    Gone,
}

/// What two findings of one rule must have in common to be a pair, from the surest to the least sure.
const ROUNDS: [(&[Trait], Files); 9] = [
    (&[File, Text, Message, Above, Below], Files::Any),
    (&[File, Text, Message, Above], Files::Any),
    (&[File, Text, Message, Below], Files::Any),
    (&[File, Text, Message], Files::Any),
    // The message names an object, and that has another name or hash now.
    (&[File, Text, Detail, Above], Files::Any),
    (&[File, Text, Detail, Below], Files::Any),
    // The line was edited, and the mistake stayed.
    (&[File, Message], Files::Any),
    // The line moved to another file, or its file was renamed.
    (&[Text, Message], Files::Changed),
    // The message names a path that was renamed too.
    (&[Text, Above, Below], Files::Gone),
];

/// Tells which files a finding may have moved out of.
pub(super) struct ChangedFiles<'a> {
    now: &'a Selection,
    changed: HashSet<&'a Path>,
}

impl<'a> ChangedFiles<'a> {
    pub(super) fn new(now: &'a Selection) -> Self {
        Self { now, changed: now.changes.paths.iter().flatten().map(|path| &**path).collect() }
    }

    fn includes(&self, files: Files, finding: &Finding) -> bool {
        let changed = finding.diagnostic.span().path().filter(|file| self.changed.contains(file));
        match files {
            Files::Any => true,
            Files::Changed => changed.is_some(),
            Files::Gone => changed.is_some_and(|file| self.now.workspace.tree().file_type(file).is_err()),
        }
    }
}

/// For each new finding, the position of its partner among the old ones.
pub(super) fn pair<'a>(
    old: impl Iterator<Item = &'a Finding>,
    new: impl Iterator<Item = &'a Finding>,
    changed_files: &ChangedFiles<'_>,
) -> Vec<Option<usize>> {
    let (old, new) = (Vec::from_iter(old.map(Traits::of)), Vec::from_iter(new.map(Traits::of)));
    let (mut partners, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    for (common, files) in ROUNDS {
        let mut waiting: HashMap<_, Vec<usize>> = HashMap::default();
        for (index, old) in old.iter().enumerate().rev() {
            if !is_taken[index] && changed_files.includes(files, old.finding) {
                waiting.entry(old.key(common)).or_default().push(index);
            }
        }
        for (new, partner) in new.iter().zip(&mut partners).filter(|(_, partner)| partner.is_none()) {
            *partner = waiting.get_mut(&new.key(common)).and_then(Vec::pop);
            if let Some(index) = *partner {
                is_taken[index] = true;
            }
        }
    }
    partners
}

struct Traits<'a> {
    finding: &'a Finding,
    /// In the order of [`Trait`].
    hashes: [u64; 6],
}

impl<'a> Traits<'a> {
    fn of(finding: &'a Finding) -> Self {
        let span = finding.diagnostic.span().in_file();
        let [text, above, below] = span.source().map(|source| hashes_around(source, &span)).unwrap_or_default();
        let (message, detail) = (hash(finding.diagnostic.message()), hash(&finding.detail));
        Self { finding, hashes: [hash(span.path()), text, message, detail, above, below] }
    }

    fn key(&self, common: &[Trait]) -> (&'static str, Vec<u64>) {
        let rule = self.finding.downgraded_from.unwrap_or(self.finding.rule);
        (rule.id, common.iter().map(|&it| self.hashes[it as usize]).collect())
    }
}

/// The hashes of a span's text with its line, of the lines above it, and of those below it.
fn hashes_around(source: &Source, span: &Span) -> [u64; 3] {
    let lines = |indexes: Range<usize>| -> String {
        indexes.flat_map(|index| without_space(&source.text()[source.line_range(index)])).collect()
    };
    let (own, last) = (source.line_index(span.range().start), source.line_index(source.text().len()));
    [
        hash((lines(own..own + 1), String::from_iter(without_space(span.text())))),
        hash(lines(own.saturating_sub(NEARBY_LINES)..own)),
        hash(lines(own + 1..(own + NEARBY_LINES).min(last) + 1)),
    ]
}

fn without_space(text: &str) -> impl Iterator<Item = &str> {
    text[..text.floor_char_boundary(MAX_BYTES)].split_whitespace()
}

fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}
