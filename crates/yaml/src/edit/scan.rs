//! Finds what the tree does not hold: dashes, colons, commas, anchors, aliases and comments.

use std::ops::Range;

use crate::parse::gaps;
use crate::{Node, Style};

const BLANKS: [char; 2] = [' ', '\t'];

/// Where one map entry, list item or root stands in the text.
pub(super) struct WrittenMember<'a> {
    pub key: Option<&'a Node>,
    pub node: &'a Node,
    /// The member starts at its key, at its dash, or else at its value.
    pub start: usize,
    /// This runs from just after the colon or dash to the end of the value's anchor and tag.
    pub properties: Range<usize>,
    pub anchor: Option<Range<usize>>,
    /// A blank value has an empty range at the end of the properties.
    pub value: Range<usize>,
    pub is_alias: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a>(pub &'a str, Comments);

#[derive(Clone, Copy, PartialEq)]
enum Comments {
    Hash,
    /// Also `// …` and `/* … */`, which many programs allow in JSON.
    HashOrSlash,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str, is_json: bool) -> Self {
        Self(text, if is_json { Comments::HashOrSlash } else { Comments::Hash })
    }

    pub(super) fn root(self, node: &'a Node) -> WrittenMember<'a> {
        let mut start = self.skip_trivia(0);
        while self.0[start..].starts_with('%') {
            start = self.skip_trivia(self.line_end(start));
        }
        if self.0[start..].strip_prefix("---").is_some_and(|rest| rest.starts_with(char::is_whitespace)) {
            start += "---".len();
        }
        self.slot(None, node, start, start)
    }

    /// The slot of each member of a collection; `None` for an entry that `<<` brought in.
    /// Nothing if the collection is written in a form that is not edited in parts.
    pub(super) fn members(self, parent: &WrittenMember<'a>) -> Option<Vec<Option<WrittenMember<'a>>>> {
        let node = parent.node;
        if parent.is_alias || (node.is_flow() && !self.0[parent.value.start..].starts_with(['[', '{'])) {
            return None;
        }
        let mut members = Vec::new();
        let mut cursor = parent.value.start + usize::from(node.is_flow());
        for item in node.items() {
            let start = self.skip_trivia(cursor);
            let slot = self.slot(None, item, start, if node.is_flow() { start } else { self.after('-', start)? });
            cursor = self.after(',', slot.value.end).filter(|_| node.is_flow()).unwrap_or(slot.value.end);
            members.push(Some(slot));
        }
        for entry in node.entries() {
            let key = entry.key.span().range();
            members.push(if parent.value.contains(&key.start) {
                Some(self.slot(Some(&entry.key), &entry.value, key.start, self.after(':', key.end)?))
            } else {
                None
            });
        }
        Some(members)
    }

    /// The `<<` entry of a block map: all that stands between two of its own entries.
    pub(super) fn merge_key(
        self,
        parent: &WrittenMember<'a>,
        members: &[Option<WrittenMember<'a>>],
    ) -> Option<WrittenMember<'a>> {
        let own = || members.iter().flatten();
        let mut starts = std::iter::once(parent.value.start).chain(own().map(|slot| self.skip_trivia(slot.value.end)));
        let start = starts.find(|at| parent.value.contains(at) && self.0[*at..].starts_with("<<"))?;
        let limit = own().map(|slot| slot.start).find(|&next| next > start).unwrap_or(parent.value.end);
        let mut end = start;
        while self.skip_trivia(end) < limit {
            end = self.word_end(self.skip_trivia(end)).max(self.skip_trivia(end) + 1);
        }
        let slot = WrittenMember {
            key: None,
            node: parent.node,
            start,
            properties: start..start,
            anchor: None,
            value: start..end,
            is_alias: true,
        };
        Some(slot).filter(|_| !parent.node.is_flow())
    }

    fn slot(self, key: Option<&'a Node>, node: &'a Node, start: usize, indicator_end: usize) -> WrittenMember<'a> {
        let span = node.span().range();
        let is_blank = node.is_null() && node.text().is_empty();
        let next_token = |at| if is_blank { self.skip_blanks(at) } else { self.skip_trivia(at) };
        let (mut properties, mut anchor) = (indicator_end..indicator_end, None);
        let mut at = next_token(indicator_end);
        while self.0[at..].starts_with(['&', '!']) {
            properties.end = self.word_end(at);
            if self.0[at..].starts_with('&') {
                anchor = Some(at..properties.end);
            }
            at = next_token(properties.end);
        }
        let is_alias = self.0[at..].starts_with('*') && span.start < at;
        let value = match (is_alias, is_blank) {
            (true, _) => at..self.word_end(at),
            (_, true) => properties.end..properties.end,
            _ => at..span.end.max(at),
        };
        WrittenMember { key, node, start, properties, anchor, value, is_alias }
    }

    /// The offset after `mark`, if it is the next token.
    pub(super) fn after(self, mark: char, at: usize) -> Option<usize> {
        let at = self.skip_trivia(at);
        self.0[at..].starts_with(mark).then_some(at + 1)
    }

    pub(super) fn word_end(self, at: usize) -> usize {
        gaps::property_end(self.0, at)
    }

    pub(super) fn skip_blanks(self, at: usize) -> usize {
        self.0.len() - self.0[at..].trim_start_matches(BLANKS).len()
    }

    pub(super) fn skip_blanks_back(self, at: usize) -> usize {
        self.0[..at].trim_end_matches(BLANKS).len()
    }

    pub(super) fn skip_whitespace(self, at: usize) -> usize {
        self.0.len() - self.0[at..].trim_ascii_start().len()
    }

    /// Skips white space and comments.
    pub(super) fn skip_trivia(self, at: usize) -> usize {
        let mut at = self.skip_whitespace(at);
        while let Some(end) = self.comment_end(at) {
            at = self.skip_whitespace(end);
        }
        at
    }

    /// The end of the comment that starts at an offset, if one does.
    fn comment_end(self, at: usize) -> Option<usize> {
        match (&self.0.as_bytes()[at..], self.1) {
            ([b'#', ..], _) | ([b'/', b'/', ..], Comments::HashOrSlash) => Some(self.line_end(at)),
            ([b'/', b'*', ..], Comments::HashOrSlash) => Some(at + self.0[at + 2..].find("*/")? + "/**/".len()),
            _ => None,
        }
    }

    pub(super) fn line_start(self, at: usize) -> usize {
        self.0[..at].rfind('\n').map_or(0, |newline| newline + 1)
    }

    /// The offset of the line break, of CR if it is CRLF.
    pub(super) fn line_end(self, at: usize) -> usize {
        gaps::line_end(self.0, at)
    }

    pub(super) fn next_line(self, at: usize) -> usize {
        self.0[at..].find('\n').map_or(self.0.len(), |length| at + length + 1)
    }

    pub(super) fn column(self, at: usize) -> usize {
        at - self.line_start(at)
    }

    /// The indentation before an offset, if nothing else precedes it on its line.
    pub(super) fn indentation(self, at: usize) -> Option<&'a str> {
        let start = self.skip_blanks_back(at);
        (start == 0 || self.0[..start].ends_with('\n')).then(|| &self.0[start..at])
    }

    /// Whether at most a comment follows on this line.
    pub(super) fn ends_line(self, at: usize) -> bool {
        let at = self.skip_blanks(at);
        let end = self.comment_end(at).filter(|&end| !self.0[at..end].contains('\n')).unwrap_or(at);
        self.0[self.skip_blanks(end)..].starts_with(['\r', '\n'])
    }

    /// The whole lines that a range touches.
    pub(super) fn lines(self, range: Range<usize>) -> Range<usize> {
        self.line_start(range.start)..self.next_line(range.end)
    }
}

pub(super) fn is_block_scalar(node: &Node) -> bool {
    node.as_scalar().is_some_and(|scalar| matches!(scalar.written, Style::Literal | Style::Folded))
}
