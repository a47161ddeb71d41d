//! `dotenvs`: quotes, `export`, comments and values of several lines. Nothing is expanded.

use std::sync::Arc;

use cmgen_resource::server::is_key_character;
use cmgen_resource::{KeyOrigin, KeySource};
use cmgen_source::{Diagnostic, Result, Source, Span};
use cmgen_yaml::{Node, Text};

use crate::env::lone_carriage_return;
use crate::pair::{Content, Pair};
use crate::{File, Kind};

const BLANKS: [char; 3] = [' ', '\t', '\r'];

pub(crate) fn read(file: &File, entry: &Span, kind: Kind) -> Result<Vec<Pair>> {
    let source = Source::decode(&file.path, &file.bytes)?;
    if kind == Kind::Secret {
        source.mark_secret();
    }
    let mut parser = DotenvParser { source: &source, rest: source.text() };
    if let Some(at) = lone_carriage_return(parser.rest) {
        return Err(parser.error_at(at, "the lines of this file end in CR alone", "save it with LF or CRLF"));
    }
    let mut pairs = Vec::new();
    loop {
        parser.rest = parser.rest.trim_start();
        match parser.rest.chars().next() {
            None => return Ok(pairs),
            Some('#') => drop(parser.take_line()),
            Some(_) => pairs.push(parser.pair(entry)?),
        }
    }
}

struct DotenvParser<'a> {
    source: &'a Arc<Source>,
    rest: &'a str,
}

impl<'a> DotenvParser<'a> {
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

    fn pair(&mut self, entry: &Span) -> Result<Pair> {
        if let Some(after) = self.rest.strip_prefix("export").filter(|after| after.starts_with(BLANKS)) {
            let after = after.trim_start_matches(BLANKS);
            self.rest = if after.starts_with('=') { self.rest } else { after };
        }
        let start = self.offset();
        let key = self.take(self.rest.find(|c| !is_key_character(c)).unwrap_or(self.rest.len()));
        let Some(after_sign) = self.rest.trim_start_matches(BLANKS).strip_prefix('=').filter(|_| !key.is_empty())
        else {
            let help = "a key has only letters, digits, `-`, `_` and `.`; put a value of several lines in quotes";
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
        let origin = KeyOrigin::new(KeySource::Dotenv, entry, self.source.span(value_start..value_end));
        Ok(Pair::new(key, Content::Text(value), origin))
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

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> Result<Vec<String>> {
        let pairs = read(&File { path: "a.env".into(), bytes: text.into() }, &Span::default(), Kind::ConfigMap)?;
        let entries = pairs.into_iter().map(|pair| pair.into_entry(Kind::ConfigMap).0);
        Ok(entries.map(|entry| format!("{}={}", entry.name(), entry.value.text())).collect())
    }

    #[test]
    fn reads_dotenv_syntax_and_expands_nothing() {
        let text = "# top\nexport A = 1 # note\nB=x#y\nC= # none\nD='a\\n $HOME'\nE=\"l1\nl2\\t\\\"${A}\\d\" # c\nexport=2\nF=#fff";
        let expected = ["A=1", "B=x#y", "C=", "D=a\\n $HOME", "E=l1\nl2\t\"${A}\\d", "export=2", "F=#fff"];
        assert_eq!(values(text).unwrap(), expected);
        assert_eq!(values(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap(), expected);
    }

    #[test]
    fn a_fault_is_an_error_at_its_line() {
        for text in ["A=1\nB\n", "A=1\nB=\"open\nC=2\n", "A=1\nB='x' y\n", "A=1\n=x", "A=1\nB C=2"] {
            assert_eq!(values(text).unwrap_err().span().line(), Some(2), "{text}");
        }
        assert!(values("# a\rA=1\r").unwrap_err().message().contains("CR alone"));
    }
}
