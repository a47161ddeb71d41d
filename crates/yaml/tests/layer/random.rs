//! Awkward strings, numbers and documents.

use fastrand::Rng;

/// Parts that kustomize prints correctly, whatever their order, unless a tab comes first.
pub(crate) const PARTS: &[&str] = &[
    "a",
    "word",
    "a-rather-long-word-to-reach-column-80",
    " ",
    " ",
    " ",
    "  ",
    "\n",
    "\n",
    "\n\n",
    ":",
    ": ",
    "#",
    " #",
    "-",
    "- ",
    "?",
    "'",
    "\"",
    "\\",
    "é",
    "日本",
    "\u{a0}",
    "0",
    "1",
    ".",
    "_",
    "e",
    "[",
    "]",
    "{",
    "}",
    ",",
    "*",
    "&",
    "!",
    "|",
    ">",
    "%",
    "@",
    "~",
    "yes",
    "null",
    "---",
    "\t",
    "\r",
    "\x1b",
    "\u{2028}",
    "\u{feff}",
    "😀",
];

/// How many of the last parts force double quotes, and so would hide the other styles if always used.
const ESCAPED_PARTS: usize = 6;

pub(crate) fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

pub(crate) fn string(rng: &mut Rng) -> String {
    let parts = if rng.bool() { PARTS } else { &PARTS[..PARTS.len() - ESCAPED_PARTS] };
    let count = [0, 1, 2, 3, 5, 9, 40][rng.usize(..7)];
    (0..count).map(|_| pick(rng, parts)).collect::<String>().trim_start_matches('\t').to_owned()
}

pub(crate) fn quoted(text: &str) -> String {
    let spell = |c: char| match c {
        ' '..='~' if c != '"' && c != '\\' => c.to_string(),
        _ => format!("\\U{:08x}", u32::from(c)),
    };
    format!("\"{}\"", text.chars().map(spell).collect::<String>())
}

/// Unquoted text that is, or nearly is, a number or a date.
pub(crate) fn numeral(rng: &mut Rng) -> String {
    let starts = ["0", "1", "-1", "+8", ".5", "0x", "0o", "0b", "9223372036854775807", "2000-02-29", "2001-2-29"];
    let parts =
        ["0", "7", "9", "_", ".", "e", "e-7", "F", ":59", "000000", "T1:2:3Z", " 10:00:00.50", "t10:00:00+05:30"];
    let start = pick(rng, &starts).to_owned();
    (0..rng.usize(..3)).fold(start, |text, _| text + pick(rng, &parts))
}

/// A block scalar for a key that stands at `indent`.
fn block(rng: &mut Rng, indent: &str) -> String {
    let header = format!("{}2{}\n{indent}  first", pick(rng, &[">", "|"]), pick(rng, &["", "-", "+"]));
    let lines = ["", "", "a", "b c", " d", "e ", "# f", "\tg"];
    (0..rng.usize(..5)).fold(header, |text, _| format!("{text}\n{indent}  {}", pick(rng, &lines)))
}

/// What follows the colon of a key, or the dash of an item, that stands at `indent`.
pub(crate) fn value(rng: &mut Rng, indent: &str, comments: bool) -> String {
    let mut comment = |text: &'static str| if comments && rng.bool() { text } else { "" };
    let (line_comment, above) = (comment(" # line"), comment("\n\n# above"));
    let inner = format!("{indent}  ");
    match rng.usize(..if indent.len() < 6 { 10 } else { 7 }) {
        0..=2 => format!(" {}{line_comment}", quoted(&string(rng))),
        3 => format!(" {}{line_comment}", numeral(rng)),
        4 => format!(" {}", block(rng, indent)),
        5 => format!(" [{}, {{a: , {}: b}}]{line_comment}", numeral(rng), quoted(&(string(rng) + "k"))),
        6 => format!(" {}", pick(rng, &["yes", "~", "True", "{}", "[]", "!!str 5", "!!float 5", "'it''s'", "a b"])),
        7 => (0..rng.usize(1..3)).map(|_| format!("{above}\n{inner}-{}", value(rng, &inner, comments))).collect(),
        _ => {
            let mut keys: Vec<_> = (0..rng.usize(1..5)).map(|_| key(rng)).collect();
            keys.sort();
            keys.dedup();
            rng.shuffle(&mut keys);
            keys.iter().map(|key| format!("{above}\n{inner}{}:{}", quoted(key), value(rng, &inner, comments))).collect()
        }
    }
}

/// No letter follows a digit, since kustomize has no one order for such keys.
fn key(rng: &mut Rng) -> String {
    [pick(rng, &["", "a", "B", "_", "é", "a-", "y"]), pick(rng, &["", "0", "01", "2", "10", "102"])].concat()
}
