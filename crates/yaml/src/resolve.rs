//! What unquoted text reads as, by the rules of the Go libraries that Kubernetes tools use.

use std::borrow::Cow;

use crate::Tag;
use crate::timestamp::Timestamp;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// Resources are read as go-yaml v3 reads them.
    Resource,
    /// go-yaml v2, which reads kustomizations, prints the output, and reads it again in kubectl.
    Yaml11,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Resolved {
    Null,
    Bool(bool),
    Int(i128),
    Float(f64),
    Timestamp(Timestamp),
    Str,
}

impl Resolved {
    pub(crate) fn tag(self) -> Tag {
        match self {
            Self::Null => Tag::Null,
            Self::Bool(_) => Tag::Bool,
            Self::Int(_) => Tag::Int,
            Self::Float(_) => Tag::Float,
            Self::Timestamp(_) => Tag::Timestamp,
            Self::Str => Tag::Str,
        }
    }
}

impl Tag {
    /// The type of unquoted text in a resource.
    pub fn of(text: &str) -> Tag {
        resolve(text, Dialect::Resource).tag()
    }
}

#[inline]
pub(crate) fn resolve(text: &str, dialect: Dialect) -> Resolved {
    match text.as_bytes().first() {
        None => Resolved::Null,
        Some(b'0'..=b'9' | b'+' | b'-' | b'.') => numeric(text, dialect).unwrap_or(Resolved::Str),
        Some(_) if text.len() > "false".len() => Resolved::Str,
        Some(_) => word(text, dialect),
    }
}

fn word(text: &str, dialect: Dialect) -> Resolved {
    let is_yaml11 = dialect == Dialect::Yaml11;
    match text {
        "~" | "null" | "Null" | "NULL" => Resolved::Null,
        "true" | "True" | "TRUE" => Resolved::Bool(true),
        "false" | "False" | "FALSE" => Resolved::Bool(false),
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" if is_yaml11 => Resolved::Bool(true),
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" if is_yaml11 => Resolved::Bool(false),
        _ => Resolved::Str,
    }
}

fn numeric(text: &str, dialect: Dialect) -> Option<Resolved> {
    if let (Some(b'1'..=b'9'), Ok(decimal)) = (text.as_bytes().first(), text.parse::<u32>()) {
        return Some(Resolved::Int(decimal.into()));
    }
    match text {
        ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => return Some(Resolved::Float(f64::INFINITY)),
        "-.inf" | "-.Inf" | "-.INF" => return Some(Resolved::Float(f64::NEG_INFINITY)),
        ".nan" | ".NaN" | ".NAN" => return Some(Resolved::Float(f64::NAN)),
        _ => {}
    }
    if let Some(timestamp) = Timestamp::parse(text) {
        return Some(Resolved::Timestamp(timestamp));
    }
    let is_numeral = |byte: u8| byte.is_ascii_hexdigit() || b"+-._xXoO".contains(&byte);
    if !text.bytes().all(is_numeral) || (text.starts_with('.') && !underscores_part_digits(text)) {
        return None;
    }
    let digits: Cow<str> = if text.contains('_') { text.replace('_', "").into() } else { text.into() };
    let float = || digits.parse().ok().filter(|float: &f64| float.is_finite()).map(Resolved::Float);
    integer(&digits, dialect).map(Resolved::Int).or_else(float)
}

fn underscores_part_digits(text: &str) -> bool {
    let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    text.match_indices('_').all(|(at, _)| is_digit(at - 1) && is_digit(at + 1))
}

/// An integer that fits `i64` or, if it has no sign, `u64`.
fn integer(text: &str, dialect: Dialect) -> Option<i128> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let has_sign = unsigned.len() < text.len();
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    if digits.starts_with(['+', '-']) {
        // go-yaml also takes a sign after these two prefixes.
        let is_taken = text.starts_with("0b") || (text.starts_with("0o") && dialect == Dialect::Resource);
        return i64::from_str_radix(digits, radix).ok().filter(|_| is_taken).map(i128::from);
    }
    let magnitude = i128::from(u64::from_str_radix(digits, radix).ok()?);
    let value = if text.starts_with('-') { -magnitude } else { magnitude };
    (!has_sign || i64::try_from(value).is_ok()).then_some(value)
}

/// Whether a string must be quoted, or some YAML 1.1 reader would take it for another type.
#[inline]
pub(crate) fn looks_typed(text: &str, dialect: Dialect) -> bool {
    match text.as_bytes().first() {
        Some(b'0'..=b'9' | b'+' | b'-') => numeric(text, dialect).is_some() || is_base_60(text),
        _ => !matches!(resolve(text, Dialect::Yaml11), Resolved::Str),
    }
}

/// Recognises numbers in base 60, such as `1:20` and `190:20:30.15`.
fn is_base_60(text: &str) -> bool {
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_');
    let is_place = |part: &str| matches!(part.as_bytes(), [b'0'..=b'9'] | [b'0'..=b'5', b'0'..=b'9']);
    let Some((first, rest)) = text.strip_prefix(['+', '-']).unwrap_or(text).split_once(':') else { return false };
    let (places, fraction) = rest.split_once('.').unwrap_or((rest, ""));
    first.starts_with(|c: char| c.is_ascii_digit())
        && is_digits(first)
        && places.split(':').all(is_place)
        && is_digits(fraction)
}
