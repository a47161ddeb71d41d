//! Flux's `${…}` in a piece of text.

mod parse;

use std::ops::Range;

use cmgen_source::Span;
use cmgen_yaml::Node;

pub use self::parse::Expression;
pub(crate) use self::parse::SyntaxError;
use self::parse::{Piece, parse};
use crate::glob::{Glob, Slash};

/// What is known of a variable where an expression uses it.
#[derive(Clone, Copy)]
pub(crate) enum Lookup<'a> {
    Value(&'a str),
    Unset,
    /// The expression stays as it is written.
    Unknown,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    Syntax(SyntaxError),
    /// `${name:start:length}` at this offset has a negative length, or cuts a character in two.
    BadSlice(usize),
    /// The work exceeds what was left of the allowance.
    TooLarge,
}

/// Every expression in a text, nested ones after the one that holds them. None if the text does not parse.
pub fn expressions(text: &str) -> Vec<Expression<'_>> {
    let mut pending = if text.contains("${") { parse(text).unwrap_or_default() } else { Vec::new() };
    pending.reverse();
    let mut found = Vec::new();
    while let Some(piece) = pending.pop() {
        if let Piece::Expression(mut expression) = piece {
            pending.extend(expression.arguments.drain(..).flatten().rev());
            found.push(expression);
        }
    }
    found
}

impl Expression<'_> {
    /// Where it is written, if `node` holds the text that it was found in.
    pub fn span_in(&self, node: &Node) -> Span {
        span_of(node, self.range.clone())
    }
}

/// Finds a piece of a value in its source, where quotes and indentation shift it, by counting its repeats.
pub(crate) fn span_of(node: &Node, piece: Range<usize>) -> Span {
    let span = node.span();
    let found = node.text().get(piece.clone()).and_then(|wanted| {
        let earlier = node.text()[..piece.start].matches(wanted).count();
        let start = span.range().start + span.text().match_indices(wanted).nth(earlier)?.0;
        Some(span.source()?.span(start..start + wanted.len()))
    });
    found.unwrap_or_else(|| span.clone())
}

/// Replaces each expression. The bytes that expressions read and make are taken from `allowance`.
pub(crate) fn expand<'v>(
    text: &str,
    lookup: &dyn Fn(&Expression<'_>) -> Lookup<'v>,
    allowance: &mut usize,
) -> Result<String, Failure> {
    Expansion { text, lookup, allowance }.pieces(&parse(text).map_err(Failure::Syntax)?)
}

struct Expansion<'a, 'v> {
    text: &'a str,
    lookup: &'a dyn Fn(&Expression<'_>) -> Lookup<'v>,
    allowance: &'a mut usize,
}

impl Expansion<'_, '_> {
    fn pieces(&mut self, pieces: &[Piece<'_>]) -> Result<String, Failure> {
        let mut result = String::new();
        for piece in pieces {
            match piece {
                Piece::Text(text) => result.push_str(text),
                Piece::Expression(expression) => result.push_str(&self.expression(expression)?),
            }
        }
        Ok(result)
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Failure> {
        *self.allowance = self.allowance.checked_sub(bytes).ok_or(Failure::TooLarge)?;
        Ok(())
    }

    fn expression(&mut self, expression: &Expression<'_>) -> Result<String, Failure> {
        let value = match (self.lookup)(expression) {
            Lookup::Value(value) => value,
            Lookup::Unset => "",
            Lookup::Unknown => return Ok(self.text[expression.range.clone()].to_owned()),
        };
        self.spend(value.len())?;
        let arguments = expression.arguments.iter().map(|it| self.pieces(it)).collect::<Result<Vec<_>, _>>()?;
        let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
        Ok(match (expression.operator, &arguments[..]) {
            (_, [default]) if expression.has_default() && value.is_empty() => (*default).to_owned(),
            ("#", []) => value.len().to_string(),
            (operator @ ("^" | "^^" | "," | ",,"), []) => with_case(value, operator),
            (":", [start, length @ ..]) => {
                slice(value, start, length.first().copied()).ok_or(Failure::BadSlice(expression.range.start))?.into()
            }
            (operator @ ("#" | "##" | "%" | "%%"), [pattern]) => {
                self.spend(value.len().saturating_mul(pattern.len()))?;
                trimmed(value, operator, pattern).to_owned()
            }
            ("/", [old, new @ ..]) => value.replacen(old, &new.concat(), 1),
            ("//", [old, new @ ..]) => {
                let new = new.concat();
                self.spend(value.matches(old).count().saturating_mul(new.len()))?;
                value.replace(old, &new)
            }
            ("/#", [old, new]) => value.strip_prefix(old).map_or_else(|| value.into(), |rest| [new, rest].concat()),
            ("/%", [old, new]) => value.strip_suffix(old).map_or_else(|| value.into(), |rest| [rest, new].concat()),
            _ => value.to_owned(),
        })
    }
}

/// A doubled operator changes every letter. As in Go, a letter never becomes two.
fn with_case(value: &str, operator: &str) -> String {
    let change = |(index, letter): (usize, char)| {
        let changed: Vec<char> = match operator {
            "^" | "," if index > 0 => return letter,
            "^" | "^^" => letter.to_uppercase().collect(),
            _ => letter.to_lowercase().collect(),
        };
        if let [one] = changed[..] { one } else { letter }
    };
    value.chars().enumerate().map(change).collect()
}

/// Counts bytes. What is no number leaves the value whole.
fn slice<'a>(value: &'a str, start: &str, length: Option<&str>) -> Option<&'a str> {
    let (Ok(start), Ok(length)) = (start.parse::<isize>(), length.map(str::parse::<isize>).transpose()) else {
        return Some(value);
    };
    let size = value.len().cast_signed();
    let start = if start < 0 { (size + start).max(0) } else { start };
    match length.map(|length| start.saturating_add(length)).filter(|end| *end < size) {
        Some(end) => value.get(start.cast_unsigned()..usize::try_from(end).ok()?),
        None => value.get(start.min(size).cast_unsigned()..),
    }
}

/// For a suffix, Flux reverses the value and the pattern, so that brackets and escapes there do not work.
fn trimmed<'a>(value: &'a str, operator: &str, pattern: &str) -> &'a str {
    let is_suffix = operator.starts_with('%');
    let facing = |text: &str| if is_suffix { text.chars().rev().collect() } else { text.to_owned() };
    let Some(glob) = Glob::new(&facing(pattern), Slash::Matched) else { return value };
    let mut lengths = glob.matching_prefixes(&facing(value)).into_iter().filter(|&length| length > 0);
    let length = if operator.len() == 1 { lengths.next() } else { lengths.next_back() }.unwrap_or(0);
    if is_suffix { &value[..value.len() - length] } else { &value[length..] }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expanded(text: &str) -> Result<String, Failure> {
        let lookup = |expression: &Expression<'_>| match expression.name {
            "v" => Lookup::Value("a.b/c.d"),
            "empty" => Lookup::Value(""),
            "hidden" => Lookup::Unknown,
            _ => Lookup::Unset,
        };
        expand(text, &lookup, &mut 1000)
    }

    #[test]
    fn each_form_gives_what_flux_gives() {
        for (text, expected) in [
            ("$v $$ $${v} ${v} ${none}.", "$v $ ${v} a.b/c.d ."),
            ("${none:=x${v:0:1}y} ${empty:-x} ${v:+x} ${none=} ${none:?$$}", "xay x a.b/c.d  $$"),
            ("${#v} ${v^} ${v^^} ${v:2} ${v:2:3} ${v:x} ${v:9}.", "7 A.b/c.d A.B/C.D b/c.d b/c a.b/c.d ."),
            ("${v#*.} ${v##*.} ${v%.*} ${v%%.*} ${v#[}", "b/c.d d a.b/c a a.b/c.d"),
            (r"${v/./-} ${v//./} ${v/#a/z} ${v/%d/z} ${v/\//$$}", "a-b/c.d ab/cd z.b/c.d a.b/c.z a.b$c.d"),
            ("${hidden:=x} ${none:=${hidden}}", "${hidden:=x} ${hidden}"),
        ] {
            assert_eq!(expanded(text).as_deref(), Ok(expected), "{text}");
        }
    }

    #[test]
    fn what_the_shell_takes_and_flux_does_not_is_refused() {
        for text in ["${v-w}", "${a.b}", "${}", "${v/a}", "${v#}", "${v", "${v[0]}", "${v#a${v}}", "${#v:1}"] {
            assert_eq!(expanded(text), Err(Failure::Syntax(SyntaxError::Malformed(0))), "{text}");
        }
        assert_eq!(expanded("x${v:3:-1}"), Err(Failure::BadSlice(1)));
    }

    #[test]
    fn growth_and_nesting_are_limited() {
        let nested = |open: &str, times: usize| [open.repeat(times), "${v}".into(), "}".repeat(times)].concat();
        assert_eq!(expanded(&nested("${v//./", 20)), Err(Failure::TooLarge));
        assert!(matches!(expanded(&nested("${v:=", 1000)), Err(Failure::Syntax(SyntaxError::TooDeep(_)))));
    }

    #[test]
    fn nested_expressions_are_listed_in_order() {
        let found = expressions("$${no} ${a:=${b}} ${c}");
        assert_eq!(Vec::from_iter(found.iter().map(|it| (it.name, it.range.start))), [("a", 7), ("b", 12), ("c", 18)]);
    }
}
