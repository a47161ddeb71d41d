//! The grammar of `${…}`. It looks like the shell's, but is narrower, and has no quoting.

use std::ops::Range;

use cmgen_yaml::MAX_DEPTH;

pub(crate) enum Piece<'a> {
    Text(&'a str),
    Expression(Expression<'a>),
}

/// One `${…}`.
pub struct Expression<'a> {
    pub name: &'a str,
    /// Where it stands in the text, with its braces.
    pub range: Range<usize>,
    /// As it is spelt, such as `:=` or `##`. Empty for a bare `${name}`.
    pub operator: &'a str,
    pub(crate) arguments: Vec<Vec<Piece<'a>>>,
}

/// Why a text does not parse. Each holds the offset of the `${` at fault.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum SyntaxError {
    Malformed(usize),
    TooDeep(usize),
}

const DEFAULT_OPERATORS: [&str; 5] = [":=", ":-", ":+", ":?", "="];

/// Each stands before those that it starts with.
const OTHER_OPERATORS: [&str; 15] =
    [":", "^^", ",,", "^,", ",^", "^", ",", "//", "/#", "/%", "/", "##", "#", "%%", "%"];

impl Expression<'_> {
    pub fn has_default(&self) -> bool {
        DEFAULT_OPERATORS.contains(&self.operator)
    }
}

pub(crate) fn parse(text: &str) -> Result<Vec<Piece<'_>>, SyntaxError> {
    Parser { text, at: 0, depth: 0 }.pieces(&[], &["$$"])
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take(&mut self, length: usize) -> &'a str {
        self.at += length;
        &self.text[self.at - length..self.at]
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest().len() - self.rest().trim_start_matches(is_wanted).len())
    }

    fn take_one_of<'w>(&mut self, words: impl IntoIterator<Item = &'w str>) -> Option<&'a str> {
        let word = words.into_iter().find(|word| self.rest().starts_with(word))?;
        Some(self.take(word.len()))
    }

    /// Text and expressions, up to one of `ends` or the end of the text.
    fn pieces(&mut self, ends: &[char], escapes: &[&str]) -> Result<Vec<Piece<'a>>, SyntaxError> {
        let mut pieces = Vec::new();
        while !self.rest().is_empty() && !self.rest().starts_with(ends) {
            pieces.extend(self.text_or_expression(ends, escapes)?);
        }
        Ok(pieces)
    }

    /// One expression, or the text up to the next. Each of `escapes` stands for its second character.
    fn text_or_expression(&mut self, ends: &[char], escapes: &[&str]) -> Result<Vec<Piece<'a>>, SyntaxError> {
        if self.rest().starts_with("${") {
            return Ok(vec![Piece::Expression(self.expression()?)]);
        }
        let mut pieces = Vec::new();
        while !self.rest().is_empty() && !self.rest().starts_with(ends) && !self.rest().starts_with("${") {
            pieces.push(Piece::Text(match self.take_one_of(escapes.iter().copied()) {
                Some(escape) => &escape[1..],
                None if self.rest().starts_with(['$', '\\']) => self.take(1),
                None => self.take_while(|next| next != '$' && next != '\\' && !ends.contains(&next)),
            }));
        }
        Ok(pieces)
    }

    fn expression(&mut self) -> Result<Expression<'a>, SyntaxError> {
        let start = self.at;
        if self.depth == MAX_DEPTH {
            return Err(SyntaxError::TooDeep(start));
        }
        self.take("${".len());
        let length_sign = self.take_one_of(["#"]);
        let name = self.take_while(|next| next.is_alphanumeric() || next == '_');
        if name.is_empty() {
            return Err(SyntaxError::Malformed(start));
        }
        let operator = length_sign.or_else(|| self.take_one_of(DEFAULT_OPERATORS.into_iter().chain(OTHER_OPERATORS)));
        self.depth += 1;
        let arguments = if length_sign.is_some() { Vec::new() } else { self.arguments(operator.unwrap_or(""), start)? };
        self.depth -= 1;
        self.take_one_of(["}"]).ok_or(SyntaxError::Malformed(start))?;
        Ok(Expression { name, range: start..self.at, operator: operator.unwrap_or(""), arguments })
    }

    /// Only a default may be empty, or mix text with expressions.
    fn arguments(&mut self, operator: &str, start: usize) -> Result<Vec<Vec<Piece<'a>>>, SyntaxError> {
        const ESCAPES: &[&str] = &["$$", r"\/", r"\\"];
        let malformed = || SyntaxError::Malformed(start);
        let one = |parser: &mut Self, ends: &[char], escapes: &[&str]| {
            Some(parser.text_or_expression(ends, escapes)?).filter(|pieces| !pieces.is_empty()).ok_or_else(malformed)
        };
        let mut arguments = Vec::new();
        match operator {
            _ if DEFAULT_OPERATORS.contains(&operator) => arguments.push(self.pieces(&['}'], &[])?),
            "#" | "##" | "%" | "%%" => arguments.push(one(self, &['}'], &[])?),
            ":" => {
                arguments.push(one(self, &[':', '}'], &[])?);
                if !self.take_while(|next| next == ':').is_empty() {
                    arguments.push(one(self, &['}'], &[])?);
                }
            }
            "/" | "//" | "/#" | "/%" => {
                arguments.push(one(self, &['/'], ESCAPES)?);
                if self.take_while(|next| next == '/').is_empty() {
                    return Err(malformed());
                }
                if !self.rest().starts_with('}') {
                    arguments.push(one(self, &['}'], ESCAPES)?);
                }
            }
            _ => {}
        }
        Ok(arguments)
    }
}
