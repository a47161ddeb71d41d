//! dotenv: quotes, `export`, comments and values of several lines. Nothing is expanded.

use std::sync::Arc;

use cmgen_source::{Diagnostic, Result, Source};
use cmgen_yaml::{Node, Text};

use super::section::{Assignment, Section};
use crate::syntax::refuse_lone_carriage_return;

const BLANKS: [char; 3] = [' ', '\t', '\r'];
const SHELL_WORDS: [&str; 10] = [".", "[", "case", "echo", "eval", "for", "if", "set", "source", "unset"];

/// The one section of the file.
pub(crate) fn read(source: &Arc<Source>) -> Result<Vec<Section>> {
    refuse_lone_carriage_return(source)?;
    let mut reader = Reader { source, rest: source.text() };
    let mut assignments = Vec::new();
    loop {
        reader.rest = reader.rest.trim_start();
        match reader.rest.chars().next() {
            None => return Ok(vec![Section { name: None, assignments }]),
            Some('#') => drop(reader.take_line()),
            Some(_) => assignments.push(reader.assignment()?),
        }
    }
}

/// Whether the text has what only a shell reads: commands, continued lines, backticks or arrays.
pub(crate) fn is_shell_script(text: &str) -> bool {
    text.lines().map(str::trim).filter(|line| !line.starts_with('#') || line.starts_with("#!")).any(|line| {
        let is_command = line.split_once(' ').is_some_and(|(word, _)| SHELL_WORDS.contains(&word));
        let has_shell_value = ["=`", "=(", "$("].iter().any(|mark| line.contains(mark));
        is_command || has_shell_value || line.starts_with("#!") || line.ends_with('\\')
    })
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn offset(&self) -> usize {
        self.source.text().len() - self.rest.len()
    }

    fn error_at(&self, offset: usize, message: &str, help: &str) -> Diagnostic {
        Diagnostic::new(message).at(&self.source.span(offset..offset)).help(help)
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn take_line(&mut self) -> &'a str {
        self.take(self.rest.find('\n').unwrap_or(self.rest.len()))
    }

    fn assignment(&mut self) -> Result<Assignment> {
        let line_start = self.offset();
        if let Some(after) = self.rest.strip_prefix("export").filter(|after| after.starts_with(BLANKS)) {
            let after = after.trim_start_matches(BLANKS);
            self.rest = if after.starts_with('=') { self.rest } else { after };
        }
        let start = self.offset();
        let is_in_key = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.');
        let key = self.take(self.rest.find(|c| !is_in_key(c)).unwrap_or(self.rest.len()));
        let Some(after_sign) = self.rest.trim_start_matches(BLANKS).strip_prefix('=').filter(|_| !key.is_empty())
        else {
            let help = "a key may have only letters, digits, `-`, `_` and `.`; put a multi-line value in quotes";
            return Err(self.error_at(start, "expected `KEY=VALUE`", help));
        };
        self.rest = after_sign.trim_start_matches(BLANKS);
        let value_start = self.offset();
        let (value, value_end) = match self.rest.chars().next() {
            Some(quote @ ('"' | '\'')) => self.quoted(quote)?,
            Some('#') if after_sign.starts_with(BLANKS) => (self.take_line()[..0].into(), value_start),
            _ => {
                let line = self.take_line();
                let comment = line.match_indices('#').find(|&(at, _)| line[..at].ends_with(BLANKS));
                let value = line[..comment.map_or(line.len(), |(at, _)| at)].trim_end_matches(BLANKS);
                (value.into(), value_start + value.len())
            }
        };
        let key = Node::string(key, &self.source.span(start..start + key.len()));
        let sign_end = self.source.text().len() - after_sign.len();
        let written = if value_start == value_end { sign_end..sign_end } else { value_start..value_end };
        Ok(Assignment { start: line_start, ..Assignment::new(key, Node::string(value, &self.source.span(written))) })
    }

    /// The value, and the offset after its closing quote. Only double quotes have escapes.
    fn quoted(&mut self, quote: char) -> Result<(Text, usize)> {
        let opening = self.offset();
        let mut value = Text::default();
        let mut characters = self.rest[1..].chars();
        loop {
            match characters.next() {
                None => {
                    return Err(self.error_at(
                        opening,
                        "this quote is never closed",
                        "close it at the end of the value",
                    ));
                }
                Some(c) if c == quote => break,
                Some('\r') if characters.as_str().starts_with('\n') => {}
                Some('\\') if quote == '"' && characters.as_str().starts_with(['n', 'r', 't', '"', '\\', '$']) => {
                    value.extend(characters.next().map(|escaped| match escaped {
                        'n' => '\n',
                        'r' => '\r',
                        't' => '\t',
                        itself => itself,
                    }));
                }
                Some(c) => value.push(c),
            }
        }
        self.rest = characters.as_str();
        let end = self.offset();
        match self.take_line().trim_matches(BLANKS) {
            after if after.is_empty() || after.starts_with('#') => Ok((value, end)),
            _ => Err(self.error_at(
                end,
                "text follows the closing quote",
                r#"inside double quotes, write a quote as `\"`"#,
            )),
        }
    }
}
