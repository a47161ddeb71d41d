//! A comparison as marked lines, which the terminal and markdown each dress in their own way.

use cmgen_source::words::counted;

use super::settings::{self, SettingDifference};
use super::{Change, Difference, ObjectDifference, Wording, sops};
use crate::lines::{ELLIPSIS, Line, Mark, line_diff, shortened};
use crate::shown::{Shown, WIDTH};

/// How much is shown of a field that is added or removed whole, such as a schema.
const WHOLE_FIELD_LINES: usize = 60;
/// How much a long value keeps on each side of the part that differs.
const CONTEXT_CHARS: usize = 24;

impl ObjectDifference {
    pub(super) fn heading(&self, wording: Wording) -> Vec<Line> {
        let mut layout = Layout::new(wording);
        layout.heading(self);
        layout.lines
    }

    /// The keys and fields that differ.
    pub(super) fn body(&self, wording: Wording, shortens_values: bool) -> Vec<Line> {
        let mut layout = Layout::new(wording);
        layout.body(self);
        if shortens_values { shortened(&layout.lines) } else { layout.lines }
    }
}

struct Layout {
    lines: Vec<Line>,
    wording: Wording,
    /// The most lines that a value may take.
    block_lines: usize,
}

impl Layout {
    fn new(wording: Wording) -> Self {
        Self { lines: Vec::new(), wording, block_lines: usize::MAX }
    }

    fn line(&mut self, mark: Mark, text: String) {
        self.lines.push(Line { mark, is_nested: false, text });
    }

    fn nested(&mut self, mark: Mark, text: String) {
        self.lines.push(Line::nested(mark, text));
    }

    fn body(&mut self, difference: &ObjectDifference) {
        let (sops_keys, keys): (Vec<_>, Vec<_>) = difference.keys.iter().partition(|it| sops::is_own_key(it));
        let (sops_fields, fields): (Vec<_>, Vec<_>) = difference.fields.iter().partition(|it| sops::is_own_field(it));
        for key in keys {
            match &settings::of(key)[..] {
                [] => self.difference(key, difference.change),
                settings => self.settings(key, settings),
            }
        }
        self.block_lines = WHOLE_FIELD_LINES;
        fields.iter().for_each(|field| self.difference(field, difference.change));
        if let Some(summary) = sops::summary(&[sops_keys, sops_fields].concat()) {
            self.line(Mark::Note, summary.into());
        }
    }

    /// The settings stand under their key, as keys do under their object.
    fn settings(&mut self, key: &Difference, settings: &[SettingDifference]) {
        self.line(Mark::Changed, format!("{}:", self.label(key, Change::Changed)));
        for of_document in settings.chunk_by(|one, other| one.document == other.document) {
            if let Some(number) = of_document[0].document {
                self.nested(Mark::Note, format!("@@ document {number}"));
            }
            let start = self.lines.len();
            of_document.iter().for_each(|setting| self.difference(&setting.difference, Change::Changed));
            for line in &mut self.lines[start..] {
                if std::mem::replace(&mut line.is_nested, true) {
                    line.text.insert_str(0, "    ");
                }
            }
        }
    }

    fn label(&self, Difference { name, change, .. }: &Difference, of_object: Change) -> String {
        let is_worded = self.wording == Wording::Live && of_object == Change::Changed;
        if is_worded { format!("{name} ({})", self.wording.word(*change)) } else { name.clone() }
    }

    fn heading(&mut self, ObjectDifference { object, change, was, .. }: &ObjectDifference) {
        let heading = match (was, change, self.wording) {
            (Some(was), ..) if was == object => format!("{object} (new hash)"),
            (Some(was), ..) if was.namespace == object.namespace => format!("{was} → {}", object.name),
            (Some(was), ..) => format!("{was} → {}", object.qualified()),
            (_, Change::Changed, _) => object.to_string(),
            (_, _, Wording::Live) => format!("{object} ({} in the cluster)", self.wording.word(*change)),
            _ => format!("{object} ({})", self.wording.word(*change)),
        };
        match was.as_ref().filter(|was| *was != object && !fits(&heading)) {
            Some(was) => {
                self.line(Mark::Object, object.to_string());
                self.line(Mark::Note, format!("was {}", was.qualified()));
            }
            None => self.line(Mark::Object, heading),
        }
    }

    fn difference(&mut self, difference: &Difference, of_object: Change) {
        let (name, Difference { change, old, new, .. }) = (self.label(difference, of_object), difference);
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
        let lines = value.lines();
        let omitted = lines.len().saturating_sub(self.block_lines);
        lines.into_iter().take(self.block_lines).for_each(|line| self.nested(mark, line));
        if omitted > 0 {
            self.nested(Mark::Note, format!("{ELLIPSIS} {}", counted(omitted, "more line")));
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
                Some((old, new)) => self.lines.extend(line_diff(old, new)),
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
    let dots = |omitted| (omitted > 0).then_some(&ELLIPSIS).into_iter();
    [old, new].map(|text| dots(head).chain(&text[head..text.len() - tail]).chain(dots(tail)).collect())
}
