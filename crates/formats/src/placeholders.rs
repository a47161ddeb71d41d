//! The parts of a file that a template engine, `envsubst` or the program itself fills in.

use std::ops::Range;

/// How a placeholder opens and closes. It ends on its own line.
const BRACKETS: [(&str, &str); 11] = [
    ("{%", "%}"),
    ("<%", "%>"),
    ("${{", "}}"),
    ("{{{", "}}}"),
    ("{{", "}}"),
    ("${", "}"),
    ("$(", ")"),
    ("#{", "}"),
    ("%{", "}"),
    ("%(", ")s"),
    ("{$", "}"),
];

/// Marks that surround a bare name, as in `@version@` and `<PORT>`.
const AROUND_NAME: [(&str, &str); 7] =
    [("@@", "@@"), ("@", "@"), ("%%", "%%"), ("%", "%"), ("__", "__"), ("<", ">"), ("$", "")];

const STATEMENTS: [&str; 9] = ["if", "range", "with", "end", "else", "define", "block", "include", "template"];

/// The longest placeholder that is looked for, so that a line of openers takes linear time.
const MAX_BYTES: usize = 512;

/// Whether the text has loops or conditions that decide which lines are there. Those inside a quoted or block
/// string, as in an alert's text, look the same, so such a file is not judged either.
pub(crate) fn has_statements(text: &str) -> bool {
    text.lines().map(str::trim_start).any(|line| {
        let action = line.strip_prefix("{{").map(|action| action.trim_start_matches(['-', '~', ' ']));
        let word = action.and_then(|action| action.split(|c: char| !c.is_ascii_alphabetic()).next());
        line.starts_with("{%")
            || line.starts_with("<%")
            || action.is_some_and(|action| action.starts_with(['#', '/']))
            || word.is_some_and(|word| STATEMENTS.contains(&word))
    })
}

/// A text with a stand-in of the same length for each placeholder, so that offsets stay as they were.
pub(crate) struct Filled {
    pub text: String,
    placeholders: Vec<Range<usize>>,
}

impl Filled {
    /// Whether other values for the placeholders might avoid an error at this offset.
    pub(crate) fn could_cause(&self, at: usize) -> bool {
        self.placeholders.iter().any(|range| (range.start..=range.end).contains(&at))
    }
}

/// `None` if the text has no placeholder.
pub(crate) fn fill_in(text: &str) -> Option<Filled> {
    let mut filled = Filled { text: String::with_capacity(text.len()), placeholders: Vec::new() };
    let is_markup = text.trim_start().starts_with('<');
    let (mut at, mut open_tag) = (0, None);
    while let Some(character) = text[at..].chars().next() {
        let Some(length) = length_at(&text[at..], is_markup) else {
            if is_markup && matches!(character, '<' | '>') {
                open_tag = (character == '<').then_some(at);
            }
            filled.text.push(character);
            at += character.len_utf8();
            continue;
        };
        let (before, after) = (text[..at].trim_end_matches([' ', '\t']), &text[at + length..]);
        let starts_line = before.is_empty() || before.ends_with('\n');
        let ends_line = after.trim_start_matches([' ', '\t', '\r']).bytes().next().is_none_or(|next| next == b'\n');
        // A number is a valid value in every format. A placeholder alone on its line stands for any lines.
        filled.text.push(if starts_line && ends_line { ' ' } else { '1' });
        filled.text.extend(std::iter::repeat_n(' ', length - 1));
        let next_token = text.len() - after.trim_start().len();
        // A fault inside a tag is reported at the tag's start.
        filled
            .placeholders
            .push(open_tag.unwrap_or(at)..if starts_line && ends_line { next_token } else { at + length });
        at += length;
    }
    (!filled.placeholders.is_empty()).then_some(filled)
}

/// The length of the placeholder that starts the text, if one does.
fn length_at(text: &str, is_markup: bool) -> Option<usize> {
    if !text.starts_with(['$', '{', '#', '%', '@', '_', '<']) {
        return None;
    }
    let line = text[..text.floor_char_boundary(MAX_BYTES)].split('\n').next()?;
    let bracketed = BRACKETS.iter().find_map(|(open, close)| {
        let inside = line.strip_prefix(open)?;
        // A default may hold another placeholder, as in `${A:${B}}`.
        let mut ends = inside.match_indices(close).map(|(end, _)| end).enumerate();
        let (_, end) = ends.find(|&(closed, end)| inside[..end].matches(open).count() <= closed)?;
        Some(open.len() + end + close.len())
    });
    bracketed.or_else(|| {
        AROUND_NAME.iter().filter(|(open, _)| !is_markup || *open != "<").find_map(|(open, close)| {
            let inside = line.strip_prefix(open)?;
            let is_in_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '-' | ':' | '/');
            let name = inside.split(|c| !is_in_name(c) || (close.is_empty() && c == ':')).next()?;
            let name = if close.starts_with('_') { name.rsplit_once(close)?.0 } else { name };
            let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
            (is_name && inside[name.len()..].starts_with(close)).then(|| open.len() + name.len() + close.len())
        })
    })
}
