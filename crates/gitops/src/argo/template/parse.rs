//! The syntax of Go's `text/template`, without `define`, `block`, `template`, `break` and `continue`.

use serde_json::Value;

use super::{Failure, MAX_NESTING};

pub(super) enum Item<'a> {
    Text(&'a str),
    Action(Pipeline<'a>),
    Block { kind: BlockKind, head: Pipeline<'a>, body: Vec<Item<'a>>, otherwise: Vec<Item<'a>> },
}

#[derive(Clone, Copy)]
pub(super) enum BlockKind {
    If,
    With,
    Range,
}

/// Commands joined by `|`, after the variables that take their result.
pub(super) struct Pipeline<'a> {
    pub variables: Vec<&'a str>,
    /// Whether the variables are new, as with `:=`.
    pub declares: bool,
    pub commands: Vec<Vec<Operand<'a>>>,
}

/// A term, and the fields that are read from it.
pub(super) struct Operand<'a> {
    pub term: Term<'a>,
    pub fields: Vec<&'a str>,
}

pub(super) enum Term<'a> {
    Dot,
    Variable(&'a str),
    Function(&'a str),
    Constant(Value),
    Nested(Pipeline<'a>),
}

/// What ended a list of items.
#[derive(PartialEq, Eq)]
enum Ending {
    Text,
    Else,
    End,
}

pub(super) fn parse(text: &str) -> Result<Vec<Item<'_>>, Failure> {
    match (Parser { rest: text, depth: 0 }).items()? {
        (items, Ending::Text) => Ok(items),
        _ => Err(malformed("an `else` or `end` has no matching `if`, `with` or `range`")),
    }
}

fn malformed(cause: &str) -> Failure {
    Failure::Invalid(cause.to_owned())
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn take(&mut self, sign: &str) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn take_after_space(&mut self, sign: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.take(sign)
    }

    fn word(&mut self) -> &'a str {
        let length = self.rest.find(|next: char| !next.is_alphanumeric() && next != '_').unwrap_or(self.rest.len());
        let word;
        (word, self.rest) = self.rest.split_at(length);
        word
    }

    fn keyword(&mut self, keyword: &str) -> bool {
        let before = self.rest.trim_start();
        self.rest = before;
        let is_found = self.word() == keyword;
        if !is_found {
            self.rest = before;
        }
        is_found
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Failure>) -> Result<T, Failure> {
        if self.depth == MAX_NESTING {
            return Err(Failure::Invalid(format!("it is nested deeper than the limit of {MAX_NESTING} levels")));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// Reads up to the end of the text, or just past the word `else` or `end`.
    fn items(&mut self) -> Result<(Vec<Item<'a>>, Ending), Failure> {
        let mut items = Vec::new();
        while let Some((text, rest)) = self.rest.split_once("{{") {
            let trimming = rest.strip_prefix('-').filter(|rest| rest.starts_with(char::is_whitespace));
            items.push(Item::Text(if trimming.is_some() { text.trim_end() } else { text }));
            self.rest = trimming.unwrap_or(rest);
            if self.take_after_space("/*") {
                self.rest = self.rest.split_once("*/").ok_or_else(|| malformed("a comment is not closed"))?.1;
                self.close()?;
            } else if self.keyword("else") {
                return Ok((items, Ending::Else));
            } else if self.keyword("end") {
                return self.close().map(|()| (items, Ending::End));
            } else if let Some(kind) = self.block_kind() {
                items.push(self.nested(|parser| parser.block(kind))?);
            } else {
                items.push(Item::Action(self.pipeline()?));
                self.close()?;
            }
        }
        items.push(Item::Text(std::mem::take(&mut self.rest)));
        Ok((items, Ending::Text))
    }

    fn close(&mut self) -> Result<(), Failure> {
        if self.take_after_space("-}}") {
            self.rest = self.rest.trim_start();
        } else if !self.take("}}") {
            return Err(malformed("a `{{` is not closed where its action ends"));
        }
        Ok(())
    }

    fn block_kind(&mut self) -> Option<BlockKind> {
        let kinds = [("if", BlockKind::If), ("with", BlockKind::With), ("range", BlockKind::Range)];
        kinds.into_iter().find(|(word, _)| self.keyword(word)).map(|(_, kind)| kind)
    }

    fn block(&mut self, kind: BlockKind) -> Result<Item<'a>, Failure> {
        let head = self.pipeline()?;
        self.close()?;
        let (body, ending) = self.items()?;
        let (otherwise, ending) = match ending {
            Ending::Else => match self.block_kind() {
                Some(kind) => (vec![self.nested(|parser| parser.block(kind))?], Ending::End),
                None => self.close().and_then(|()| self.items())?,
            },
            ending => (Vec::new(), ending),
        };
        (ending == Ending::End)
            .then_some(Item::Block { kind, head, body, otherwise })
            .ok_or_else(|| malformed("an `if`, `with` or `range` has no `end`"))
    }

    fn pipeline(&mut self) -> Result<Pipeline<'a>, Failure> {
        let start = self.rest;
        let mut variables = Vec::new();
        while (variables.is_empty() || self.take_after_space(",")) && self.take_after_space("$") {
            variables.push(self.word());
        }
        let declares = self.take_after_space(":=");
        if !declares && !self.take("=") {
            (self.rest, variables) = (start, Vec::new());
        }
        let mut commands = vec![self.command()?];
        while self.take("|") {
            commands.push(self.command()?);
        }
        Ok(Pipeline { variables, declares, commands })
    }

    fn command(&mut self) -> Result<Vec<Operand<'a>>, Failure> {
        let mut operands = Vec::new();
        loop {
            self.rest = self.rest.trim_start();
            if !operands.is_empty() && ["|", ")", "}}", "-}}"].iter().any(|end| self.rest.starts_with(end)) {
                return Ok(operands);
            }
            let term = self.term()?;
            let fields = std::iter::from_fn(|| self.take(".").then(|| self.word())).filter(|field| !field.is_empty());
            operands.push(Operand { term, fields: fields.collect() });
        }
    }

    fn term(&mut self) -> Result<Term<'a>, Failure> {
        if self.rest.starts_with('.') {
            return Ok(Term::Dot);
        } else if self.take("$") {
            return Ok(Term::Variable(self.word()));
        } else if self.take("(") {
            let pipeline = self.nested(Self::pipeline)?;
            return self.take(")").then_some(Term::Nested(pipeline)).ok_or_else(|| malformed("a `(` is not closed"));
        } else if self.take("`") {
            let text;
            (text, self.rest) = self.rest.split_once('`').ok_or_else(|| malformed("a string is not closed"))?;
            return Ok(Term::Constant(text.into()));
        } else if self.rest.starts_with(|next: char| next.is_ascii_digit() || "\"-'".contains(next)) {
            return self.constant().map(Term::Constant);
        }
        match self.word() {
            "" => Err(malformed("an action is empty, or contains a character that templates do not allow")),
            "nil" => Ok(Term::Constant(Value::Null)),
            word @ ("true" | "false") => Ok(Term::Constant((word == "true").into())),
            name => Ok(Term::Function(name)),
        }
    }

    /// Go's usual strings and numbers are JSON's too.
    fn constant(&mut self) -> Result<Value, Failure> {
        let number_end = self.rest.find([' ', '\t', '\r', '\n', ')', '|', '}']).filter(|_| !self.rest.starts_with('"'));
        let mut values =
            serde_json::Deserializer::from_str(&self.rest[..number_end.unwrap_or(self.rest.len())]).into_iter();
        let value = values.next().and_then(Result::ok);
        self.rest = &self.rest[values.byte_offset()..];
        value.ok_or_else(|| Failure::Unsupported("a string or a number in a form that is not valid in JSON".into()))
    }
}
