//! Where go-yaml is laxer than YAML 1.2, the parser is given a corrected draft of the text.
//!
//! Each correction costs another pass, which only the rare file that needs one pays for.

use std::borrow::Cow;
use std::ops::Range;

use granit_parser::ErrorKind;

use super::{gaps, separators};
use crate::Node;

/// How much text may be parsed again for one file. Past that, the lax spot is reported as an error.
pub(super) const MAX_REREAD_BYTES: usize = 32 << 20;

/// A correction, at an offset in the draft.
#[derive(Clone, Copy)]
pub(super) enum Correction {
    /// Parts two tokens that go-yaml reads as two.
    InsertSpace(usize),
    /// Hides a character that go-yaml takes as part of a word. The word is then read from the source.
    Mask(usize),
    /// Spells the `'` of `\'` as `x27`.
    EscapeQuote(usize),
    /// Turns a line's leading tabs into spaces, which is right only inside brackets.
    Untab(usize),
    /// Drops what follows the document, which go-yaml never looks at.
    Truncate(usize),
    /// Starts a comment at the margin, where the parser too lets it end a block of nothing but blank lines.
    OutdentComment(usize),
}

pub(super) struct ParserInput<'a> {
    text: Cow<'a, str>,
    /// Where the piece starts in its source.
    start: usize,
    /// The offsets in the draft of the bytes that the source lacks, in order.
    inserted: Vec<usize>,
    /// The offsets in the source of the tabs that were taken out.
    untabbed: Vec<usize>,
    /// The offsets, before any insertion, of the line feeds that stand for a separator of three bytes.
    separators: Vec<usize>,
}

impl<'a> ParserInput<'a> {
    pub(super) fn new(text: &'a str, piece: Range<usize>) -> Self {
        let (start, text) = (piece.start, &text[piece]);
        let separators: Vec<_> = separators::find(text).enumerate().map(|(index, at)| at - 2 * index).collect();
        let text = if separators.is_empty() { text.into() } else { text.replace(separators::SEPARATORS, "\n").into() };
        Self { start, text, inserted: Vec::new(), untabbed: Vec::new(), separators }
    }

    pub(super) fn has_separators(&self) -> bool {
        !self.separators.is_empty()
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn is_corrected(&self) -> bool {
        matches!(self.text, Cow::Owned(_))
    }

    #[inline]
    pub(super) fn in_source(&self, offset: usize) -> usize {
        let offset = offset - self.inserted.partition_point(|&inserted| inserted < offset);
        self.start + offset + 2 * self.separators.partition_point(|&separator| separator < offset)
    }

    /// The correction for an error of the parser, if go-yaml would have read on.
    pub(super) fn correction_for(&self, error: &ErrorKind, at: usize) -> Option<Correction> {
        let (before, rest) = self.text.split_at_checked(at)?;
        let line_start = before.rfind('\n').map_or(0, |line_break| line_break + 1);
        if let Some(name) = rest.strip_prefix('*') {
            let length = gaps::anchor_name_length(name);
            return (length > 0 && name[length..].starts_with(':')).then_some(Correction::InsertSpace(at + 1 + length));
        }
        match error {
            ErrorKind::CommentNotSeparated if rest.starts_with('#') => Some(Correction::InsertSpace(at)),
            ErrorKind::PlainScalarStartsWithDashFlowIndicator => Some(Correction::Mask(at)),
            ErrorKind::InvalidTagTerminator => {
                rest[..gaps::line_end(rest, 0)].find(',').map(|comma| Correction::Mask(at + comma))
            }
            ErrorKind::UnknownQuotedScalarEscape => {
                escaped_quote(rest).map(|quote| Correction::EscapeQuote(at + quote))
            }
            ErrorKind::InvalidBlockScalarIndent if rest.starts_with('#') => {
                self.text[line_start..].starts_with(' ').then_some(Correction::OutdentComment(line_start))
            }
            ErrorKind::InvalidDocumentEnd | ErrorKind::MissingDocumentEndBeforeDirective => {
                Some(Correction::Truncate(at))
            }
            ErrorKind::MisplacedFlowCollectionEnd | ErrorKind::CommentInterceptedScalar => {
                is_one_inline_node(before).then_some(Correction::Truncate(at))
            }
            ErrorKind::TabNotAllowed
            | ErrorKind::TabInBlockIndentation
            | ErrorKind::TabInIndentation
            | ErrorKind::TabInPlainScalar => {
                let line = &self.text[line_start..];
                let may_be_in_brackets = before[..line_start].contains(['[', '{']);
                (may_be_in_brackets && line.trim_start_matches(' ').starts_with('\t'))
                    .then_some(Correction::Untab(line_start))
            }
            _ => None,
        }
    }

    pub(super) fn apply(&mut self, correction: Correction) {
        match correction {
            Correction::InsertSpace(at) => self.insert(at, " "),
            Correction::Mask(at) => self.overwrite(at..at + 1, "_"),
            Correction::EscapeQuote(at) => {
                self.overwrite(at..at + 1, "7");
                self.insert(at, "x2");
            }
            Correction::Untab(at) => {
                self.untabbed.push(self.in_source(at));
                self.overwrite(at..self.text.len() - self.text[at..].trim_start_matches([' ', '\t']).len(), " ");
            }
            Correction::Truncate(at) => self.text.to_mut().truncate(at),
            Correction::OutdentComment(at) => self.overwrite(at..at + 1, "#"),
        }
    }

    fn overwrite(&mut self, range: Range<usize>, filler: &str) {
        self.text.to_mut().replace_range(range.clone(), &filler.repeat(range.len()));
    }

    fn insert(&mut self, at: usize, text: &str) {
        self.text.to_mut().insert_str(at, text);
        let later = self.inserted.partition_point(|&inserted| inserted < at);
        self.inserted[later..].iter_mut().for_each(|inserted| *inserted += text.len());
        self.inserted.splice(later..later, at..at + text.len());
    }

    /// The first tab that was taken out though it stood outside brackets.
    pub(super) fn misplaced_tab(&self, document: Option<&Node>) -> Option<usize> {
        self.untabbed.iter().copied().find(|&tab| !document.is_some_and(|document| is_in_brackets(document, tab)))
    }
}

fn is_in_brackets(node: &Node, offset: usize) -> bool {
    let mut children = node.items().iter().chain(node.entries().iter().map(|entry| &entry.value));
    node.span().range().contains(&offset) && (node.is_flow() || children.any(|child| is_in_brackets(child, offset)))
}

/// The `'` of the first `\'` in the double-quoted string that starts the text.
fn escaped_quote(text: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate().skip(1);
    loop {
        match bytes.next()?.1 {
            b'"' => return None,
            b'\\' => {
                if let (at, b'\'') = bytes.next()? {
                    return Some(at);
                }
            }
            _ => {}
        }
    }
}

/// Whether the text is a whole document of one scalar, or of one collection in brackets.
fn is_one_inline_node(text: &str) -> bool {
    use granit_parser::{Event, Parser, StructureStyle::Block};
    Parser::new_from_str(text).all(|event| {
        !matches!(
            event,
            Err(_) | Ok((Event::MappingStart { style: Block, .. } | Event::SequenceStart { style: Block, .. }, _))
        )
    })
}
