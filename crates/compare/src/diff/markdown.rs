//! A comparison for a pull request's comment. Users' text stands only in code, where it cannot be markup.

use cmgen_source::words::counted;
use cmgen_source::{Colour, Level};

use super::{Comparison, OverlayDifference, Report, Wording};
use crate::lines::{Line, Mark};
use crate::shown::one_line;

/// GitHub refuses a comment of more than 65,536 characters.
const MAX_BYTES: usize = 60_000;
/// Longer details start folded.
const OPEN_LINES: usize = 40;

impl Report {
    pub fn markdown(&self) -> String {
        let overlays: Vec<_> = self.noteworthy().collect();
        let left_out = self.left_out_section();
        if overlays.is_empty() {
            return format!("No differences.\n{left_out}");
        }
        // Every overlay's summary comes before any overlay's details.
        let mut room = MAX_BYTES - left_out.len();
        let mut sections = Vec::new();
        for overlay in &overlays {
            let title = format!("### {}\n\n{}.\n", code(&overlay.path), capitalised(&overlay.tally(self.wording)));
            let Some(left) = room.checked_sub(title.len() + 1) else { break };
            room = left;
            sections.push([title, String::new(), String::new()]);
        }
        let mut is_cut = sections.len() < overlays.len();
        for (overlay, [.., effects]) in overlays.iter().zip(&mut sections) {
            let text = overlay.outcome.as_ref().map(Comparison::effects).unwrap_or_default();
            match room.checked_sub(text.len()) {
                Some(left) => (room, *effects) = (left, text),
                None => is_cut = true,
            }
        }
        let count = sections.len();
        for (index, (overlay, [_, details, _])) in overlays.iter().zip(&mut sections).enumerate() {
            let share = (room / (count - index)).max(room.min(MAX_BYTES / 30));
            let is_whole;
            (*details, is_whole) = overlay.details(self.wording, share);
            room = room.saturating_sub(details.len());
            is_cut |= !is_whole;
        }

        let mut blocks = Vec::from_iter((self.overlays.len() > 1).then(|| format!("**{}.**\n", self.tally())));
        blocks.extend(sections.iter().map(|section| section.concat()));
        blocks.extend(is_cut.then(|| "Shortened to fit in a comment. `--format text` has the rest.\n".into()));
        blocks.join("\n") + &left_out
    }

    /// A reader must not take "no differences" for a word on the parts that were not built.
    fn left_out_section(&self) -> String {
        let items: Vec<_> =
            self.left_out().map(|(path, line)| format!("- {}: {}\n", code(path), code(&line))).collect();
        let mut room = MAX_BYTES / 10;
        let fitting =
            items.iter().take_while(|item| room.checked_sub(item.len()).map(|left| room = left).is_some()).count();
        let rest =
            if fitting < items.len() { format!("- and {} more\n", items.len() - fitting) } else { String::new() };
        if items.is_empty() { rest } else { format!("\n**Not compared**\n\n{}{rest}", items[..fitting].concat()) }
    }
}

impl OverlayDifference {
    /// As many lines as fit in `room` bytes, and whether that is all.
    fn details(&self, wording: Wording, mut room: usize) -> (String, bool) {
        let (language, mut lines): (_, Vec<_>) = match &self.outcome {
            Ok(comparison) => ("diff", comparison.lines(wording).iter().map(dress).collect()),
            Err(failure) => {
                let text = failure.diagnostic().render(Level::Error, None, Colour::Off);
                ("text", text.lines().map(String::from).collect())
            }
        };
        let all = lines.len();
        let fits = |line: &&String| room.checked_sub(line.len() + 1).map(|left| room = left).is_some();
        let fitting = lines.iter().take_while(fits).count();
        if fitting == 0 {
            return (String::new(), all == 0);
        }
        lines.truncate(fitting);
        lines.extend((fitting < all).then(|| format!("# … {}", counted(all - fitting, "more line"))));
        let body = lines.join("\n");
        let fence = backticks(&body, 3);
        let block = format!("\n{fence}{language}\n{body}\n{fence}\n");
        let folded = || format!("\n<details><summary>{}</summary>\n{block}\n</details>\n", counted(all, "line"));
        (if fitting > OPEN_LINES { folded() } else { block }, fitting == all)
    }
}

impl Comparison {
    fn effects(&self) -> String {
        let mut text = self.followers_sentence(code).map(|sentence| format!("\n{sentence}\n")).unwrap_or_default();
        for (title, impacts) in [("Will restart", &self.restarts), ("Will not restart", &self.not_restarted)] {
            if !impacts.is_empty() {
                text += &format!("\n**{title}**\n\n");
            }
            for impact in impacts {
                let reasons: Vec<_> = impact.reasons.iter().map(|reason| prose(reason)).collect();
                text += &format!("- {}: {}\n", code(&impact.workload.to_string()), reasons.join("; "));
            }
        }
        text
    }
}

/// The mark must come first for the line to be coloured.
fn dress(line: &Line) -> String {
    let text = one_line(&line.text);
    let mark = match line.mark {
        Mark::Object => return format!("@@ {text} @@"),
        Mark::Added => '+',
        Mark::Removed => '-',
        Mark::Changed => '!',
        Mark::Context | Mark::Quoted => ' ',
        Mark::Note => '#',
    };
    format!("{mark} {}{text}", if line.is_nested { "    " } else { "" })
}

/// A sentence with names in it. Each word that is more than letters goes into code, which also stops links and mentions.
fn prose(sentence: &str) -> String {
    let words = sentence.split(' ').map(|word| {
        let name = word.trim_end_matches([',', ':']);
        let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '\'');
        if is_plain { word.to_owned() } else { code(name) + &word[name.len()..] }
    });
    words.collect::<Vec<_>>().join(" ")
}

fn code(text: &str) -> String {
    let ticks = backticks(text, 1);
    let padding = if text.contains('`') { " " } else { "" };
    format!("{ticks}{padding}{}{padding}{ticks}", one_line(text))
}

/// More backticks than `text` has in a row.
fn backticks(text: &str, at_least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(at_least.max(longest + 1))
}

fn capitalised(sentence: &str) -> String {
    let (first, rest) = sentence.split_at_checked(1).unwrap_or_default();
    first.to_uppercase() + rest
}
