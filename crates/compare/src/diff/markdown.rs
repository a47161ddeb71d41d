//! A comparison for a pull request's comment. Users' text stands only in code, where it cannot be markup.

use cmgen_source::words::{counted, listed};
use cmgen_source::{Colour, Level};

use super::outline::{Note, Notes, Outline, Part, quoted_list};
use super::report::Report;
use crate::lines::{Line, Mark};
use crate::shown::one_line;

/// GitHub refuses a comment of more than 65,536 characters.
const MAX_BYTES: usize = 60_000;
/// The most that one list, such as that of the deletions, may take of a comment.
const MAX_LIST_BYTES: usize = MAX_BYTES / 10;
/// What was left out is the same in every comment, so it gets less room than what changes.
const MAX_LEFT_OUT_BYTES: usize = 1500;
/// Longer details start folded.
const OPEN_LINES: usize = 40;

impl Report {
    pub fn markdown(&self) -> String {
        let compared = self.compared();
        // A reader must not take "no differences" for a word on the parts that were not built.
        let item = |(line, overlays): &(String, Vec<&str>)| {
            format!(
                "- {}: {}\n",
                listed(&Vec::from_iter(overlays.iter().map(|path| code(path)))),
                prose(&line.replace('`', ""))
            )
        };
        let left_out = list("Not compared", self.left_out().iter().map(item).collect(), MAX_LEFT_OUT_BYTES);
        if compared.is_empty() {
            let scope = if left_out.is_empty() { "" } else { " in the parts that could be built" };
            return format!("No differences{scope}.\n{left_out}");
        }
        let outline = Outline::of(&compared, self.wording);
        let dangers: String = outline.dangers.iter().map(notes).collect();
        let followers = outline.followers_sentence(code).map(|sentence| format!("\n{sentence}\n"));
        let ending: String = followers.into_iter().chain(outline.effects.iter().map(notes)).chain([left_out]).collect();

        // Every part's title comes before any part's details.
        let mut room = MAX_BYTES.saturating_sub(dangers.len() + ending.len());
        let titles = outline.parts.iter().map(|part| title(part, self));
        let mut parts = Vec::from_iter(titles.take_while(|title| take(&mut room, title.len() + 1)));
        let (count, mut is_cut) = (parts.len(), parts.len() < outline.parts.len());
        let is_of_one = self.overlays.len() == 1;
        for (index, (part, text)) in outline.parts.iter().zip(&mut parts).enumerate() {
            let (details, is_whole) = details(part, (room / (count - index)).max(room.min(MAX_BYTES / 30)));
            room = room.saturating_sub(details.len());
            is_cut |= !is_whole;
            text.extend([if is_of_one { &*dangers } else { "" }, &details]);
        }

        let summary = if is_of_one { String::new() } else { format!("**{}.**\n{dangers}\n", self.summary()) };
        let cut = if is_cut {
            "\nThis report was shortened to fit in a comment. Use `--format text` to see all of it.\n"
        } else {
            ""
        };
        format!("{summary}{}{ending}{cut}", parts.join("\n"))
    }
}

/// Takes bytes from what is left, if they fit.
fn take(room: &mut usize, bytes: usize) -> bool {
    room.checked_sub(bytes).map(|left| *room = left).is_some()
}

fn title(Part { overlays, tally, .. }: &Part<'_>, report: &Report) -> String {
    let (names, tally) = (quoted_list(overlays, code), capitalised(tally));
    match overlays.len() {
        ..=2 => format!("### {names}\n\n{tally}.\n"),
        count => format!("### {}\n\n{tally}, in {names}.\n", report.counted(count)),
    }
}

/// As many lines as fit in `room` bytes, and whether that is all.
fn details(part: &Part<'_>, mut room: usize) -> (String, bool) {
    let (language, mut lines): (_, Vec<_>) = match part.failure {
        None => ("diff", part.lines.iter().map(dress).collect()),
        Some(failure) => {
            let text = failure.diagnostic().render(Level::Error, None, Colour::Off);
            ("text", text.lines().map(String::from).collect())
        }
    };
    let all = lines.len();
    let fitting = lines.iter().take_while(|line| take(&mut room, line.len() + 1)).count();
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

fn notes(Notes { title, items, .. }: &Notes<'_>) -> String {
    let item = |Note { objects, reasons, overlays }: &Note<'_>| {
        let place = if overlays.is_empty() { String::new() } else { format!(" in {}", quoted_list(overlays, code)) };
        let reasons = Vec::from_iter(reasons.iter().map(|reason| prose(reason))).join("; ");
        format!("- {}{place}{}{reasons}\n", quoted_list(objects, code), if reasons.is_empty() { "" } else { ": " })
    };
    list(title, items.iter().map(item).collect(), MAX_LIST_BYTES)
}

/// Empty without items.
fn list(title: &str, items: Vec<String>, mut room: usize) -> String {
    let fitting = items.iter().take_while(|item| take(&mut room, item.len())).count();
    let rest = if fitting < items.len() { format!("- and {} more\n", items.len() - fitting) } else { String::new() };
    if items.is_empty() { rest } else { format!("\n**{title}**\n\n{}{rest}", items[..fitting].concat()) }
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
