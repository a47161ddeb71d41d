//! A comparison for a terminal.

use anstyle::Style;
use cmgen_source::Colour;
use cmgen_source::words::wrapped;

use super::{Comparison, Report, Wording};
use crate::lines::{BOLD, DIM, Mark, WARNING};
use crate::shown::{WIDTH, paint};

impl Report {
    /// Empty if nothing differs. The diagnostics of its [failures](Self::failures) are left to the caller.
    pub fn text(&self, colour: Colour) -> String {
        let is_one_of_many = self.overlays.len() > 1;
        let mut blocks = Vec::new();
        for overlay in self.noteworthy() {
            let title = format!("{}: {}", overlay.path, overlay.tally(self.wording));
            blocks.push(paint(&format!("=== {title}"), BOLD, colour) + "\n");
            let body = overlay.outcome.as_ref().map(|comparison| comparison.text(self.wording, colour));
            blocks.extend(body.ok().filter(|body| !body.is_empty()));
        }
        if is_one_of_many && !blocks.is_empty() {
            blocks.push(paint(&self.tally(), BOLD, colour) + "\n");
        }
        blocks.join("\n")
    }
}

impl Comparison {
    /// Lines that each end in a line break. Empty if nothing differs.
    pub fn text(&self, wording: Wording, colour: Colour) -> String {
        let mut lines: Vec<String> = Vec::new();
        let mut has_details = false;
        for line in self.lines(wording) {
            if line.mark == Mark::Object && has_details {
                lines.push(String::new());
            }
            has_details = line.mark != Mark::Object;
            lines.push(line.for_terminal(colour));
        }
        if let Some(sentence) = self.followers_sentence(str::to_owned) {
            lines.extend([String::new(), paint(&sentence, DIM, colour)]);
        }
        for (title, style, impacts) in
            [("Will restart:", BOLD, &self.restarts), ("Will not restart:", WARNING, &self.not_restarted)]
        {
            if !impacts.is_empty() {
                lines.extend([String::new(), paint(title, style, colour)]);
            }
            for impact in impacts {
                let short = format!("  {}: {}", impact.workload, impact.reasons.join("; "));
                if short.chars().count() <= WIDTH {
                    lines.push(paint(&short, Style::new(), colour));
                    continue;
                }
                lines.push(paint(&format!("  {}:", impact.workload), Style::new(), colour));
                for (index, line) in impact.reasons.iter().flat_map(|it| wrapped(it, WIDTH - 6).into_iter().enumerate())
                {
                    lines.push(paint(
                        &format!("    {}{line}", if index == 0 { "" } else { "  " }),
                        Style::new(),
                        colour,
                    ));
                }
            }
        }
        lines.into_iter().map(|line| line + "\n").collect()
    }
}
