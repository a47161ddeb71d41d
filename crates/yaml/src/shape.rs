//! Which styles can hold a given text, as the emitters of the libyaml family judge it.

use crate::Style;

const COLON: u8 = 1;
const HASH: u8 = 2;
const FLOW_INDICATOR: u8 = 4;
const LINE_FEED: u8 = 8;
const TAB: u8 = 16;
const CONTROL: u8 = 32;
const NON_ASCII: u8 = 64;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < classes.len() {
        classes[byte] = match byte as u8 {
            b':' => COLON,
            b'#' => HASH,
            b',' | b'?' | b'[' | b']' | b'{' | b'}' => FLOW_INDICATOR,
            b'\n' => LINE_FEED,
            b'\t' => TAB,
            0..0x20 | 0x7f => CONTROL,
            0x80.. => NON_ASCII,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

/// Where a scalar stands.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Placement {
    /// The scalar is inside brackets.
    pub(crate) flow: bool,
    /// The scalar is a key that shares its line with the colon.
    pub(crate) key: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct TextShape {
    pub(crate) has_line_feed: bool,
    pub(crate) has_tab: bool,
    /// The text has a line feed, or anything else that YAML 1.1 takes for a line break.
    pub(crate) multiline: bool,
    is_empty: bool,
    plain: bool,
    plain_in_flow: bool,
    single_quoted: bool,
    block: bool,
}

impl TextShape {
    /// Text that every style can hold, as most is.
    const WORD: Self = Self {
        has_line_feed: false,
        has_tab: false,
        multiline: false,
        is_empty: false,
        plain: true,
        plain_in_flow: true,
        single_quoted: true,
        block: true,
    };

    pub(crate) fn of(text: &str) -> Self {
        let bytes = text.as_bytes();
        let classes = bytes.iter().fold(0, |classes, &byte| classes | CLASSES[usize::from(byte)]);
        if classes == 0 && !bytes.is_empty() && !bytes.ends_with(b" ") && !starts_with_indicator(bytes) {
            return Self::WORD;
        }
        let has = |class: u8| classes & class != 0;
        let (mut multiline, mut needs_escapes) = (false, has(CONTROL));
        let (mut space_before_break, mut space_after_break) = (false, false);
        let mut note_break = |start: usize, end: usize| {
            multiline = true;
            space_before_break |= bytes[..start].ends_with(b" ");
            space_after_break |= bytes[end..].starts_with(b" ");
        };
        if has(CONTROL | NON_ASCII) {
            for (at, c) in text.char_indices().filter(|(_, c)| !matches!(c, ' '..='~' | '\t')) {
                needs_escapes |= !is_printable(c);
                if is_break(c) {
                    note_break(at, at + c.len_utf8());
                }
            }
        } else if has(LINE_FEED) {
            memchr::memchr_iter(b'\n', bytes).for_each(|at| note_break(at, at + 1));
        }
        let trailing_space = bytes.ends_with(b" ");
        let plain = !(multiline || needs_escapes || has(TAB) || trailing_space || starts_with_indicator(bytes))
            && !(has(COLON)
                && memchr::memchr_iter(b':', bytes).any(|at| matches!(bytes.get(at + 1), None | Some(b' '))))
            && !(has(HASH) && memchr::memchr_iter(b'#', bytes).any(|at| bytes[..at].ends_with(b" ")));
        Self {
            has_line_feed: has(LINE_FEED),
            has_tab: has(TAB),
            multiline,
            is_empty: bytes.is_empty(),
            plain,
            plain_in_flow: plain && !has(COLON | FLOW_INDICATOR),
            single_quoted: !(needs_escapes || has(TAB) || space_before_break || space_after_break),
            block: !(needs_escapes || space_before_break || trailing_space || bytes.is_empty()),
        }
    }

    pub(crate) fn allows_plain(&self, placement: Placement) -> bool {
        let is_lost = self.is_empty && (placement.flow || placement.key);
        !is_lost && if placement.flow { self.plain_in_flow } else { self.plain }
    }

    /// The wanted style, or the nearest that can hold the text.
    pub(crate) fn fit(&self, wanted: Style, placement: Placement) -> Style {
        match wanted {
            Style::Plain if self.allows_plain(placement) => Style::Plain,
            Style::Plain | Style::SingleQuoted if self.single_quoted && !(placement.key && self.multiline) => {
                Style::SingleQuoted
            }
            Style::Literal | Style::Folded if self.block && !placement.flow && !placement.key => wanted,
            _ => Style::DoubleQuoted,
        }
    }
}

fn starts_with_indicator(bytes: &[u8]) -> bool {
    match bytes {
        [b'-', b'-', b'-', ..] | [b'.', b'.', b'.', ..] | [b'-' | b'?'] | [b'-' | b'?', b' ', ..] => true,
        [first, ..] => matches!(
            first,
            b' ' | b'#'
                | b','
                | b'['
                | b']'
                | b'{'
                | b'}'
                | b'&'
                | b'*'
                | b'!'
                | b'|'
                | b'>'
                | b'\''
                | b'"'
                | b'%'
                | b'@'
                | b'`'
        ),
        [] => false,
    }
}

pub(crate) fn is_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// go-yaml escapes everything above U+FFFF too.
pub(crate) fn is_printable(c: char) -> bool {
    matches!(c, '\n' | ' '..='~' | '\u{a0}'..='\u{fefe}' | '\u{ff00}'..='\u{fffd}')
}
