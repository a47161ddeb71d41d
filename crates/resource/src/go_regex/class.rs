//! The single characters and the classes of characters in Go's regular expressions.

use regex::Regex;

use super::{Fault, eat, literal};

const POSIX_CLASSES: [&str; 14] = [
    "alnum", "alpha", "ascii", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space", "upper", "word",
    "xdigit",
];

const ASCII_CLASSES: [(&str, &str); 6] = [
    (r"\d", "[0-9]"),
    (r"\D", "[^0-9]"),
    (r"\s", r"[\t\n\f\r ]"),
    (r"\S", r"[^\t\n\f\r ]"),
    (r"\w", "[0-9A-Za-z_]"),
    (r"\W", "[^0-9A-Za-z_]"),
];

/// Translates what follows a `[`. A dash is text wherever it does not stand between two single characters.
pub(super) fn class(rest: &mut &str) -> Result<String, Fault> {
    let opening = if eat(rest, "^") { "[^" } else { "[" };
    let mut items = String::new();
    while items.is_empty() || !eat(rest, "]") {
        items += &match posix_class(rest)? {
            Some(class) => class,
            None => shorthand_class(rest)?.map_or_else(|| range(rest), Ok)?,
        };
    }
    Ok(format!("{opening}{items}]"))
}

fn range(rest: &mut &str) -> Result<String, Fault> {
    let first = character(rest)?;
    let last = if !rest.starts_with("-]") && eat(rest, "-") { character(rest)? } else { first };
    (first <= last).then(|| format!("{}-{}", literal(first), literal(last))).ok_or("a range ends before it starts")
}

fn posix_class(rest: &mut &str) -> Result<Option<String>, Fault> {
    let Some((name, after)) = rest.strip_prefix("[:").and_then(|text| text.split_once(":]")) else { return Ok(None) };
    *rest = after;
    let is_known = POSIX_CLASSES.contains(&name.strip_prefix('^').unwrap_or(name));
    is_known.then(|| Some(format!("[:{name}:]"))).ok_or("it uses an unknown character class")
}

/// Translates a class such as `\w` or `\p{Greek}`, if one comes next.
pub(super) fn shorthand_class(rest: &mut &str) -> Result<Option<String>, Fault> {
    if let Some((_, class)) = ASCII_CLASSES.into_iter().find(|(written, _)| eat(rest, written)) {
        return Ok(Some(class.to_owned()));
    }
    let is_negated = eat(rest, r"\P");
    if !is_negated && !eat(rest, r"\p") {
        return Ok(None);
    }
    let mut name = braced(rest).unwrap_or_else(|| take(rest, rest.ceil_char_boundary(1)));
    let letter = if is_negated == eat(&mut name, "^") { 'p' } else { 'P' };
    // Of Unicode's properties, Go knows only the general category and the script.
    let mut classes = ["gc", "sc"].into_iter().map(|property| format!(r"\{letter}{{{property}={name}}}"));
    classes.find(|class| Regex::new(class).is_ok()).map(Some).ok_or("it uses an unknown character class")
}

/// Reads one character, which may be escaped.
pub(super) fn character(rest: &mut &str) -> Result<char, Fault> {
    let is_escaped = eat(rest, "\\");
    let octal_digits = rest.bytes().take(3).take_while(|byte| matches!(byte, b'0'..=b'7')).count();
    // A single digit would refer back to a group.
    if is_escaped && (octal_digits > 1 || rest.starts_with('0')) {
        return by_number(take(rest, octal_digits), 8);
    }
    let c = take(rest, rest.ceil_char_boundary(1)).chars().next().ok_or("it ends inside brackets or an escape")?;
    match c {
        _ if !is_escaped || (c.is_ascii() && !c.is_ascii_alphanumeric()) => Ok(c),
        'a' => Ok('\x07'),
        'f' => Ok('\x0c'),
        'n' => Ok('\n'),
        'r' => Ok('\r'),
        't' => Ok('\t'),
        'v' => Ok('\x0b'),
        'x' if rest.len() >= 2 => by_number(braced(rest).unwrap_or_else(|| take(rest, rest.ceil_char_boundary(2))), 16),
        _ => Err(UNKNOWN_ESCAPE),
    }
}

const UNKNOWN_ESCAPE: Fault = "it has an unknown escape";

fn by_number(digits: &str, radix: u32) -> Result<char, Fault> {
    let number = u32::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'));
    number.and_then(char::from_u32).ok_or(UNKNOWN_ESCAPE)
}

fn braced<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let inside;
    (inside, *rest) = rest.strip_prefix('{')?.split_once('}')?;
    Some(inside)
}

fn take<'a>(rest: &mut &'a str, length: usize) -> &'a str {
    let taken;
    (taken, *rest) = rest.split_at(length);
    taken
}
