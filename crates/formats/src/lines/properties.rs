//! Java properties, as `java.util.Properties.load` reads them. `#---` separates documents, as in Spring Boot.

use std::sync::Arc;

use cmgen_source::{Result, Source};
use cmgen_yaml::{Node, Text};

use super::section::{Assignment, Section};
use crate::json::decode_unicode_escapes;
use crate::syntax::Syntax;

const BLANKS: [char; 3] = [' ', '\t', '\u{c}'];
const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// The documents that are not empty, or else one empty document. Each has one section.
pub(crate) fn read(source: &Arc<Source>) -> Result<Vec<Vec<Section>>> {
    let mut reader = Reader { source, text: source.text(), at: 0 };
    let mut documents = vec![Section::default()];
    loop {
        reader.skip(|c| BLANKS.contains(&c) || LINE_ENDS.contains(&c));
        let starts_line = reader.at == 0 || reader.text[..reader.at].ends_with(LINE_ENDS);
        if reader.rest().starts_with(['#', '!']) {
            let comment = reader.rest().split(LINE_ENDS).next().unwrap_or_default();
            reader.at += comment.len();
            if starts_line && comment[1..].trim_end() == "---" {
                documents.push(Section::default());
            }
        } else if reader.peek().is_some_and(|c| !LINE_ENDS.contains(&c)) {
            let last = documents.len() - 1;
            documents[last].assignments.push(reader.assignment()?);
        } else if reader.rest().is_empty() {
            break;
        }
    }
    documents.retain(|section| !section.assignments.is_empty());
    if documents.is_empty() {
        documents.push(Section::default());
    }
    Ok(documents.into_iter().map(|section| vec![section]).collect())
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    text: &'a str,
    at: usize,
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The next character of the logical line, after moving over each backslash that continues it.
    fn peek(&mut self) -> Option<char> {
        while let Some(after) = self.rest().strip_prefix('\\') {
            let next_line = after.strip_prefix("\r\n").or_else(|| after.strip_prefix(LINE_ENDS));
            let Some(next_line) = next_line.or(after.is_empty().then_some(after)) else { break };
            self.at = self.text.len() - next_line.trim_start_matches(BLANKS).len();
        }
        self.rest().chars().next()
    }

    fn skip(&mut self, is_skipped: impl Fn(char) -> bool) {
        self.at = self.text.len() - self.rest().trim_start_matches(is_skipped).len();
    }

    fn skip_blanks(&mut self) {
        while self.peek().is_some_and(|c| BLANKS.contains(&c)) {
            self.at += 1;
        }
    }

    fn assignment(&mut self) -> Result<Assignment> {
        let key = self.string(|c| c == '=' || c == ':' || BLANKS.contains(&c))?;
        self.skip_blanks();
        let has_sign = matches!(self.peek(), Some('=' | ':'));
        self.at += usize::from(has_sign);
        let after_sign = if has_sign { self.at } else { key.span().range().end };
        self.skip_blanks();
        let mut value = self.string(|_| false)?;
        if value.text().is_empty() {
            value = Node::string("", &self.source.span(after_sign..after_sign));
        }
        Ok(Assignment { has_sign, end: self.at, ..Assignment::new(key, value) })
    }

    /// Reads to the end of the logical line, or to a character that `ends` it and is not escaped.
    fn string(&mut self, ends: impl Fn(char) -> bool) -> Result<Node> {
        let (start, mut end, mut text) = (self.at, self.at, Text::default());
        while let Some(character) = self.peek().filter(|&c| !ends(c) && !LINE_ENDS.contains(&c)) {
            let mut characters = self.rest().chars().skip(1);
            match (character, characters.next()) {
                ('\\', Some('u')) => self.unicode_escapes(&mut text)?,
                ('\\', Some(escaped)) => {
                    let control = "tnrf".find(escaped).map(|index| ['\t', '\n', '\r', '\u{c}'][index]);
                    text.push(control.unwrap_or(escaped));
                    self.at += 1 + escaped.len_utf8();
                }
                _ => {
                    text.push(character);
                    self.at += character.len_utf8();
                }
            }
            end = self.at;
        }
        Ok(Node::string(text, &self.source.span(start..end)))
    }

    fn unicode_escapes(&mut self, text: &mut Text) -> Result<()> {
        let (decoded, length) = decode_unicode_escapes(self.rest());
        if length == 0 {
            let syntax = Syntax { format: "properties", source: self.source };
            return Err(syntax
                .error(self.at, r"`\u` needs four hexadecimal digits")
                .help(r"write a backslash as `\\`"));
        }
        text.push_str(&decoded);
        self.at += length;
        Ok(())
    }
}
