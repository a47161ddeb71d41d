//! What to tell someone whose YAML has the wrong shape. No message quotes a value.

use std::fmt;

use cmgen_source::Diagnostic;
use serde::de::{Expected, Unexpected};

use super::{NodeDeserializer, Relation};
use crate::parse::TEMPLATE_HELP;
use crate::resolve::{Dialect, Resolved, resolve};
use crate::{Node, Typed};

#[derive(Debug)]
pub(super) struct Error(pub(super) Diagnostic);

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(diagnostic)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.message())
    }
}

impl std::error::Error for Error {}

impl serde::de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(Diagnostic::new(message.to_string()))
    }

    fn invalid_type(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::custom(format_args!("expected {expected}"))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }
}

impl<'a> NodeDeserializer<'a> {
    pub(super) fn key(&self) -> Option<&'a Node> {
        match self.relation {
            Relation::Document => None,
            Relation::Field(key) => Some(key),
            Relation::Item(key) => key,
        }
    }

    fn subject(&self) -> String {
        match self.relation {
            Relation::Document => "this document".to_owned(),
            Relation::Field(key) => format!("`{}`", key.text()),
            Relation::Item(Some(key)) => format!("an entry of `{}`", key.text()),
            Relation::Item(None) => "an entry of this list".to_owned(),
        }
    }

    fn mismatch(&self, expected: &str) -> Diagnostic {
        let found = match self.typed() {
            Ok(Some(Typed::Bool(_))) => "a boolean",
            Ok(Some(Typed::Float(float))) if float.fract() != 0.0 && expected != "a string" => "a decimal number",
            _ => self.node.describe(),
        };
        Diagnostic::new(format!("{} must be {expected}, not {found}", self.subject())).at(self.node.span())
    }

    pub(super) fn not_a_string(&self) -> Error {
        let error = self.mismatch("a string");
        Error(match self.node.entries() {
            [entry] if entry.key.is_map() => error.help(TEMPLATE_HELP),
            [entry] if !self.node.is_flow() && matches!(self.relation, Relation::Item(_)) => {
                let name = entry
                    .name()
                    .split_once('=')
                    .filter(|(name, _)| !name.contains([':', ' ']))
                    .map(|(name, _)| format!("the entry for `{name}`"));
                let name = name.unwrap_or_else(|| "this entry".to_owned());
                error
                    .note(format!("{name} contains `: `, so YAML reads it as a map"))
                    .help("put the whole entry in quotes")
            }
            _ if self.node.is_scalar() => error.help("put the value in quotes"),
            _ if self.node.is_flow() => error.help("put the value in quotes if its brackets are part of the text"),
            _ => error,
        })
    }

    pub(super) fn not_unquoted(&self, expected: &str) -> Error {
        let error = self.mismatch(expected);
        let is_quoted = matches!(self.typed(), Ok(Some(Typed::Str(_))))
            && matches!(resolve(self.node.text(), Dialect::Yaml11), Resolved::Bool(_) | Resolved::Int(_));
        Error(if is_quoted { error.help("remove the quotes") } else { error })
    }

    pub(super) fn not_a_list(&self) -> Error {
        Error(self.mismatch("a list").help(format!("{} is a list: start each entry with \"- \"", self.subject())))
    }

    pub(super) fn not_a_map(&self) -> Error {
        let help = match self.node.is_list() {
            true => "write `key: value` lines, without \"- \"",
            false => "write `key: value` lines, with a space after each colon",
        };
        Error(self.mismatch("a map").help(help))
    }

    pub(super) fn not_one_of(&self, words: &[&'static str], found: &str) -> Error {
        let message = format!("{} must be one of {}", self.subject(), listed(words));
        Error(Diagnostic::new(message).at(self.node.span()).suggest(found, words.iter().copied()))
    }

    pub(super) fn unknown_field(&self, key: &Node, fields: &[&'static str]) -> Error {
        const MAX_LISTED: usize = 12;
        let within = self.key().map_or(String::new(), |parent| format!(" in `{}`", parent.text()));
        // What follows `=` or `:` in a misplaced literal is a value.
        let name = key.text().split_inclusive(['=', ':']).next().unwrap_or_default();
        let error = Diagnostic::new(format!("unknown field `{name}`{within}")).at(key.span());
        let error = match fields.len() {
            1..=MAX_LISTED => error.help(format!("the valid fields are {}", listed(fields))),
            _ => error.help("remove it, or check its indentation"),
        };
        Error(error.suggest(name, fields.iter().copied()))
    }
}

fn listed(words: &[&str]) -> String {
    format!("`{}`", words.join("`, `"))
}
