//! A comparison as marked lines, which the terminal and markdown each dress in their own way.

use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use super::{Change, Comparison, Difference, ObjectDifference, Wording};
use crate::shown::{Shown, WIDTH, counted, listed};

/// After this long, a diff of lines or items settles for one that is right but not the shortest.
pub(super) const DIFF_TIME: Duration = Duration::from_secs(1);
const CONTEXT_LINES: usize = 2;
/// How much is shown of a value that is added or removed whole.
const WHOLE_VALUE_LINES: usize = 30;
/// How much a long value keeps on each side of the part that differs.
const CONTEXT_CHARS: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Object,
    Added,
    Removed,
    Changed,
    Context,
    Note,
}

pub(super) struct Line {
    pub mark: Mark,
    /// Whether it is part of a value, under the line that names the key or field.
    pub is_nested: bool,
    pub text: String,
}

impl Comparison {
    pub(super) fn lines(&self, wording: Wording) -> Vec<Line> {
        let mut layout = Layout { lines: Vec::new(), wording };
        self.objects.iter().for_each(|object| layout.object(object));
        layout.lines
    }

    /// The one sentence into which the references that follow a rename are folded.
    pub(super) fn followers_sentence(&self, quote: impl Fn(&str) -> String) -> Option<String> {
        let count: usize = self.followers.iter().map(|follower| follower.fields.len()).sum();
        let names = self.followers.iter().map(|it| quote(&format!("{} {}", it.object.kind, it.object.name)));
        let verb = if count == 1 { "follows" } else { "follow" };
        let names = listed(&names.collect::<Vec<_>>());
        (count > 0).then(|| format!("{} {verb} a new name, in {names}.", counted(count, "reference")))
    }
}

struct Layout {
    lines: Vec<Line>,
    wording: Wording,
}

impl Layout {
    fn line(&mut self, mark: Mark, text: String) {
        self.lines.push(Line { mark, is_nested: false, text });
    }

    fn nested(&mut self, mark: Mark, text: String) {
        self.lines.push(Line { mark, is_nested: true, text });
    }

    fn object(&mut self, difference: &ObjectDifference) {
        let ObjectDifference { object, change, was, keys, fields } = difference;
        let heading = match (was, change, self.wording) {
            (Some(was), ..) if was == object => format!("{object} (new hash)"),
            (Some(was), ..) => {
                let name = if was.namespace == object.namespace { object.name.clone() } else { object.qualified() };
                let heading = format!("{was} → {name}");
                if fits(&heading) {
                    heading
                } else {
                    self.line(Mark::Object, object.to_string());
                    self.line(Mark::Note, format!("was {}", was.qualified()));
                    return keys.iter().chain(fields).for_each(|it| self.difference(it, *change));
                }
            }
            (_, Change::Changed, _) => object.to_string(),
            (_, _, Wording::Live) => format!("{object} ({} in the cluster)", self.wording.word(*change)),
            _ => format!("{object} ({})", self.wording.word(*change)),
        };
        self.line(Mark::Object, heading);
        keys.iter().chain(fields).for_each(|it| self.difference(it, *change));
    }

    fn difference(&mut self, difference: &Difference, of_object: Change) {
        let Difference { name, change, old, new } = difference;
        let is_worded = self.wording == Wording::Live && of_object == Change::Changed;
        let name = if is_worded { format!("{name} ({})", self.wording.word(*change)) } else { name.clone() };
        match (old, new) {
            (Some(old), Some(new)) if *change == Change::Moved => {
                let [old, new] = [old, new].map(|index| index.inline().unwrap_or_default());
                self.line(Mark::Changed, format!("{name}: moved from index {old} to {new}"));
            }
            (Some(old), Some(new)) => self.changed(name, old, new),
            (Some(old), None) => self.whole(Mark::Removed, name, old),
            (None, Some(new)) => self.whole(Mark::Added, name, new),
            (None, None) => {}
        }
    }

    fn whole(&mut self, mark: Mark, name: String, value: &Shown) {
        if let Some(line) = value.inline().map(|value| format!("{name}: {value}")).filter(|line| fits(line)) {
            return self.line(mark, line);
        }
        self.line(mark, format!("{name}:"));
        self.block(mark, value);
    }

    fn block(&mut self, mark: Mark, value: &Shown) {
        let mut lines = value.lines();
        let omitted = if lines.len() > WHOLE_VALUE_LINES + 1 { lines.split_off(WHOLE_VALUE_LINES).len() } else { 0 };
        lines.into_iter().for_each(|line| self.nested(mark, line));
        if omitted > 0 {
            self.nested(Mark::Note, format!("… {omitted} more lines"));
        }
    }

    fn changed(&mut self, name: String, old: &Shown, new: &Shown) {
        if *old == Shown::Secret {
            return self.line(Mark::Changed, format!("{name}: the secret value differs"));
        }
        let texts = old.as_text().zip(new.as_text());
        let Some((mut before, mut after)) = old.inline().zip(new.inline()) else {
            self.line(Mark::Changed, format!("{name}:"));
            return match texts {
                Some((old, new)) => self.hunks(old, new),
                None => [(Mark::Removed, old), (Mark::Added, new)].into_iter().for_each(|it| self.block(it.0, it.1)),
            };
        };
        // Between a string and another type, only the quotes may differ.
        if let (None, Some((old, new))) = (texts, old.as_json().zip(new.as_json())) {
            (before, after) = (old.to_string(), new.to_string());
        }
        let line = format!("{name}: {before} → {after}");
        if fits(&line) {
            return self.line(Mark::Changed, line);
        }
        self.line(Mark::Changed, format!("{name}:"));
        let [before, after] = differing_parts(&before, &after);
        self.nested(Mark::Removed, before);
        self.nested(Mark::Added, after);
    }

    fn hunks(&mut self, old: &str, new: &str) {
        let [old_lines, new_lines] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
        let diff = TextDiff::configure().timeout(DIFF_TIME).diff_slices(&old_lines, &new_lines);
        let ends_differ = old.ends_with('\n') != new.ends_with('\n');
        for hunk in diff.grouped_ops(CONTEXT_LINES) {
            let first = hunk.first().map_or(0, |step| step.new_range().start);
            self.nested(Mark::Note, format!("@@ line {}", first + 1));
            for change in hunk.iter().flat_map(|step| diff.iter_changes(step)) {
                let mark = match change.tag() {
                    ChangeTag::Equal => Mark::Context,
                    ChangeTag::Delete => Mark::Removed,
                    ChangeTag::Insert => Mark::Added,
                };
                self.nested(mark, change.value().trim_end_matches('\n').into());
                if ends_differ && !change.value().ends_with('\n') {
                    self.nested(Mark::Note, "\\ no line break at the end".into());
                }
            }
        }
    }
}

/// Leaves room for the indent and the mark.
fn fits(line: &str) -> bool {
    line.chars().count() + 4 <= WIDTH
}

/// Two lines without most of what they have in common at each end, if they are long.
fn differing_parts(old: &str, new: &str) -> [String; 2] {
    let [old, new] = [old, new].map(|text| text.chars().collect::<Vec<_>>());
    let head = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(old, new)| old == new).count();
    let is_long = old.len().max(new.len()) > 2 * WIDTH;
    let [head, tail] = [head, tail].map(|common| if is_long { common.saturating_sub(CONTEXT_CHARS) } else { 0 });
    let dots = |omitted| (omitted > 0).then_some(&'…').into_iter();
    [old, new].map(|text| dots(head).chain(&text[head..text.len() - tail]).chain(dots(tail)).collect())
}
