//! A comparison for a terminal.

use anstyle::Style;
use cmgen_source::Colour;
use cmgen_source::words::{listed, wrapped};

use super::model::{Change, Comparison};
use super::outline::{Note, Notes, Outline, Part, quoted_list};
use super::report::{Compared, Report, Wording};
use crate::lines::{BOLD, DIM, Mark, WARNING};
use crate::shown::{WIDTH, paint};

impl Report {
    /// Empty if nothing differs. The diagnostics of its [failures](Self::failures) are left to the caller.
    pub fn text(&self, colour: Colour) -> String {
        let compared = self.compared();
        let outline = Outline::of(&compared, self.wording);
        let mut page = Page { blocks: Vec::new(), colour };
        if let ([only], [_]) = (&outline.parts[..], &self.overlays[..]) {
            page.title(only, self);
            page.body(&outline);
        } else if !compared.is_empty() {
            page.blocks.push(vec![paint(&self.summary(), BOLD, colour)]);
            outline.dangers.iter().for_each(|notes| page.notes(notes));
            for part in &outline.parts {
                page.title(part, self);
                page.changes(part);
            }
            page.effects(&outline);
        }
        page.finish()
    }
}

impl Comparison {
    /// Lines that each end in a line break. Empty if nothing differs.
    pub fn text(&self, wording: Wording, colour: Colour) -> String {
        let mut page = Page { blocks: Vec::new(), colour };
        page.body(&Outline::of(&[Compared { path: "", change: Change::Changed, outcome: Ok(self) }], wording));
        page.finish()
    }
}

/// Blocks of lines, with an empty line between two.
struct Page {
    blocks: Vec<Vec<String>>,
    colour: Colour,
}

impl Page {
    fn finish(self) -> String {
        Vec::from_iter(self.blocks.into_iter().map(|lines| lines.join("\n") + "\n")).join("\n")
    }

    fn body(&mut self, outline: &Outline<'_>) {
        outline.dangers.iter().for_each(|notes| self.notes(notes));
        outline.parts.iter().for_each(|part| self.changes(part));
        self.effects(outline);
    }

    fn title(&mut self, Part { overlays, tally, .. }: &Part<'_>, report: &Report) {
        let short = format!("=== {}: {tally}", listed(overlays));
        if overlays.len() == 1 || (overlays.len() <= 3 && short.chars().count() <= WIDTH) {
            return self.blocks.push(vec![paint(&short, BOLD, self.colour)]);
        }
        let mut lines = vec![paint(&format!("=== {}: {tally}", report.counted(overlays.len())), BOLD, self.colour)];
        lines.extend(self.indented(4, &quoted_list(overlays, str::to_owned), DIM));
        self.blocks.push(lines);
    }

    fn changes(&mut self, part: &Part<'_>) {
        // Objects without details stand together.
        let mut has_details = true;
        for line in &part.lines {
            if line.mark == Mark::Object && has_details {
                self.blocks.push(Vec::new());
            }
            has_details = line.mark != Mark::Object;
            if let Some(block) = self.blocks.last_mut() {
                block.push(line.for_terminal(self.colour));
            }
        }
    }

    fn effects(&mut self, outline: &Outline<'_>) {
        self.blocks.extend(outline.followers_sentence(str::to_owned).map(|it| vec![paint(&it, DIM, self.colour)]));
        outline.effects.iter().for_each(|notes| self.notes(notes));
    }

    fn notes(&mut self, Notes { title, is_alarming, items }: &Notes<'_>) {
        let mut lines = vec![paint(&format!("{title}:"), if *is_alarming { WARNING } else { BOLD }, self.colour)];
        for Note { objects, reasons, overlays } in items {
            let (objects, plain) = (quoted_list(objects, str::to_owned), Style::new());
            let short = format!("  {objects}: {}", reasons.join("; "));
            if reasons.is_empty() {
                lines.extend(self.hanging(2, &objects));
            } else if short.chars().count() <= WIDTH {
                lines.push(paint(&short, plain, self.colour));
            } else {
                lines.push(paint(&format!("  {objects}:"), plain, self.colour));
                lines.extend(reasons.iter().flat_map(|reason| self.hanging(4, reason)));
            }
            if !overlays.is_empty() {
                lines.extend(self.indented(4, &format!("in {}", quoted_list(overlays, str::to_owned)), DIM));
            }
        }
        self.blocks.push(lines);
    }

    fn indented(&self, indent: usize, sentence: &str, style: Style) -> Vec<String> {
        let lines = wrapped(sentence, WIDTH - indent).into_iter();
        lines.map(|line| paint(&format!("{:indent$}{line}", ""), style, self.colour)).collect()
    }

    /// Each line after the first is indented further.
    fn hanging(&self, indent: usize, sentence: &str) -> Vec<String> {
        let indents = [indent].into_iter().chain(std::iter::repeat(indent + 2));
        let lines = wrapped(sentence, WIDTH - indent - 2).into_iter().zip(indents);
        lines.map(|(line, indent)| paint(&format!("{:indent$}{line}", ""), Style::new(), self.colour)).collect()
    }
}
