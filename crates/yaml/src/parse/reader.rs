//! Runs the parser over one document, and holds it to go-yaml's idea of what YAML is.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use cmgen_source::{Diagnostic, Result, Source};
use granit_parser::{ErrorKind, Event, Parser, ScalarStyle};

use super::aliases::{Anchors, Merging, Size};
use super::builder::TreeBuilder;
use super::draft::{Correction, MAX_REREAD_BYTES, ParserInput};
use super::errors::{self, Problem};
use super::{gaps, quick, refusals, separators};
use crate::Node;

/// Reads the documents of one file, whose limits they share.
pub(super) struct DocumentReader<'a> {
    source: &'a Arc<Source>,
    merging: Merging,
    expanded: Size,
    reread_bytes: usize,
    /// The source with line feeds for U+2028 and U+2029, once a document has needed it.
    with_line_feeds: OnceCell<Cow<'a, str>>,
}

/// Why a pass ended early, and the correction that would let another get further.
struct Stop(Diagnostic, Option<Correction>);

impl From<Diagnostic> for Stop {
    fn from(error: Diagnostic) -> Self {
        Self(error, None)
    }
}

const AMBIGUOUS: Problem = Problem {
    cause: "YAML parsers disagree on what this means",
    help: "put a space after the indicator or the name, or quote the value",
};

impl<'a> DocumentReader<'a> {
    pub(super) fn new(source: &'a Arc<Source>, merging: Merging) -> Self {
        Self { source, merging, expanded: Size::default(), reread_bytes: 0, with_line_feeds: OnceCell::new() }
    }

    /// A reader that fails at the first alias or lax spot.
    pub(super) fn at_its_limits(self) -> Self {
        Self { expanded: Size { nodes: super::MAX_ALIAS_NODES, bytes: 0 }, reread_bytes: MAX_REREAD_BYTES, ..self }
    }

    pub(super) fn first_document(&mut self, piece: Range<usize>) -> Result<Option<Node>> {
        match quick::document(self.source, piece.clone()) {
            Some(document) => Ok(Some(document)),
            None => self.parse_in_full(piece),
        }
    }

    pub(super) fn parse_in_full(&mut self, piece: Range<usize>) -> Result<Option<Node>> {
        let mut draft = ParserInput::new(self.source.text(), piece.clone());
        let with_line_feeds = || &**self.with_line_feeds.get_or_init(|| separators::as_line_feeds(self.source.text()));
        let with_line_feeds = draft.has_separators().then(with_line_feeds);
        loop {
            let anchors = Anchors::new(self.expanded);
            let mut builder = TreeBuilder::new(self.source, with_line_feeds, piece.clone(), self.merging, anchors);
            match self.pass(&draft, &piece, &mut builder) {
                Ok(()) => {
                    let document;
                    (document, self.expanded) = builder.finish();
                    let tab = draft.misplaced_tab(document.as_ref());
                    return tab.map_or(Ok(document), |tab| Err(errors::TAB.at(self.source, tab)));
                }
                Err(Stop(_, Some(correction))) if self.reread_bytes < MAX_REREAD_BYTES => {
                    self.reread_bytes += piece.len();
                    draft.apply(correction);
                }
                Err(Stop(error, _)) => {
                    return Err(draft.misplaced_tab(None).map_or(error, |tab| errors::TAB.at(self.source, tab)));
                }
            }
        }
    }

    fn pass(&self, draft: &ParserInput<'_>, piece: &Range<usize>, builder: &mut TreeBuilder<'_>) -> Result<(), Stop> {
        let options = granit_parser::options! {
            emit_comments: false,
            emit_anchor_events: true,
            bom_inside_document_as_content: true,
            block_scalar_eof_without_line_feed: true,
            block_scalar_indent_at_least_one: true,
        };
        let has_tabs = memchr::memchr(b'\t', draft.text().as_bytes()).is_some();
        if let Some((at, problem)) = refusals::opening(draft.text()) {
            return Err(problem.at(self.source, piece.start + at).into());
        }
        let mut parser = Parser::new_from_str_with_options(draft.text(), options);
        loop {
            let (event, span) = match parser.next_event() {
                Some(Ok(event)) => event,
                None => return Ok(()),
                // go-yaml does not look past the document, except for a colon that would make it a key.
                Some(Err(error)) if builder.is_complete() && !is_about_colon(error.kind()) => return Ok(()),
                Some(Err(error)) => {
                    let at = error.marker().byte_offset().unwrap_or(0);
                    let diagnostic = errors::syntax(self.source, piece, error.kind(), draft.in_source(at));
                    return Err(Stop(diagnostic, draft.correction_for(error.kind(), at)));
                }
            };
            let drafted = span.byte_range().unwrap_or_default();
            let range = draft.in_source(drafted.start)..draft.in_source(drafted.end);
            match &event {
                Event::Scalar { value, style, anchor_id, tag, .. } => {
                    let placement = builder.placement();
                    let is_word = matches!(style, ScalarStyle::Plain { implicit: false, .. });
                    if placement.flow && tag.is_some() {
                        self.check_tag_end(draft, drafted.start)?;
                    }
                    if placement.flow || !is_word {
                        self.check_scalar(draft, builder, *style, drafted)?;
                    }
                    let is_inline =
                        is_word || matches!(style, ScalarStyle::SingleQuoted { .. } | ScalarStyle::DoubleQuoted { .. });
                    if has_tabs
                        && is_inline
                        && !placement.flow
                        && let Some(tab) = refusals::tab_in_gap(self.source.text(), builder.cursor()..range.start)
                    {
                        return Err(errors::TAB.at(self.source, tab).into());
                    }
                    if is_word
                        && placement.flow
                        && draft.is_corrected()
                        && self.is_masked_over_lines(value, range.clone())
                    {
                        return Err(AMBIGUOUS.at(self.source, range.start).into());
                    }
                    let may_be_masked = is_word && placement.flow && draft.is_corrected() && value.len() == range.len();
                    let value = if may_be_masked { self.unmasked(value, range.clone()) } else { value };
                    builder.scalar(value, *style, tag.as_deref(), *anchor_id, range);
                }
                Event::MappingStart { style, anchor_id, .. } => builder.start(true, *style, *anchor_id, range)?,
                Event::SequenceStart { style, anchor_id, .. } => builder.start(false, *style, *anchor_id, range)?,
                Event::MappingEnd { .. } | Event::SequenceEnd { .. } => builder.end(range)?,
                Event::Alias { anchor_id, .. } => builder.alias(*anchor_id, range)?,
                Event::Anchor { name, .. } => self.check_anchor(name, drafted.start, range.start)?,
                Event::DocumentStart { explicit: true, .. } => builder.skip_to(range.end),
                Event::DocumentEnd { .. } => return Ok(()),
                _ => {}
            }
        }
    }

    /// Only a word on one line can be read from the source again.
    fn is_masked_over_lines(&self, value: &str, range: Range<usize>) -> bool {
        let written = &self.source.text()[range];
        written.contains(['\n', '\r']) && !written.split_whitespace().eq(value.split_whitespace())
    }

    fn unmasked<'v>(&'v self, value: &'v str, range: Range<usize>) -> &'v str {
        Some(&self.source.text()[range]).filter(|written| !written.contains(['\n', '\r'])).unwrap_or(value)
    }

    fn check_scalar(
        &self,
        draft: &ParserInput<'_>,
        builder: &TreeBuilder<'_>,
        style: ScalarStyle,
        drafted: Range<usize>,
    ) -> Result<(), Stop> {
        let (placement, text) = (builder.placement(), self.source.text());
        let (start, end) = (draft.in_source(drafted.start), draft.in_source(drafted.end));
        let written = draft.text().get(drafted.clone()).unwrap_or_default();
        let gap = || text.get(builder.cursor()..start).unwrap_or_default();
        let ambiguous = |correction| Err(Stop(AMBIGUOUS.at(self.source, start), Some(correction)));
        let problem = match style {
            ScalarStyle::Plain { implicit: true, .. } if placement.key => refusals::implicit_key(gap(), ""),
            ScalarStyle::Plain { implicit: true, .. } | ScalarStyle::Literal { .. } | ScalarStyle::Folded { .. } => {
                return Ok(());
            }
            ScalarStyle::Plain { .. } if placement.flow => {
                match (written.as_bytes(), &draft.text().as_bytes()[drafted.end..]) {
                    ([b'?', ..], _) => return ambiguous(Correction::InsertSpace(drafted.start + 1)),
                    (_, [b':', b',' | b']' | b'}', ..]) => return ambiguous(Correction::Mask(drafted.end)),
                    _ => refusals::in_brackets(written),
                }
            }
            ScalarStyle::DoubleQuoted { .. } => refusals::escapes(written),
            _ => None,
        };
        let split_key = || {
            let colon = gaps::skip(text, end);
            text[colon..].starts_with(':').then(|| refusals::implicit_key(gap(), &text[start..colon]))?
        };
        let problem = problem.or_else(|| (placement.flow && placement.key).then(split_key)?);
        problem.map_or(Ok(()), |problem| Err(problem.at(self.source, start).into()))
    }

    /// go-yaml takes a `,` or a `]` as part of the tag before it, and refuses a `#` or a brace there.
    fn check_tag_end(&self, draft: &ParserInput<'_>, at: usize) -> Result<(), Stop> {
        let Some((before, rest)) = draft.text().split_at_checked(at) else { return Ok(()) };
        let last_word = || before.rsplit([' ', '\t', '\r', '\n']).next().unwrap_or_default();
        if !rest.starts_with([',', ']', '}']) || !last_word().contains('!') {
            return Ok(());
        }
        let (text, start) = (self.source.text(), draft.in_source(at));
        let is_tag = !text[start..gaps::property_end(text, start)].contains(['#', '{', '}']);
        Err(Stop(AMBIGUOUS.at(self.source, start), is_tag.then_some(Correction::Mask(at))))
    }

    /// go-yaml ends a name at the first character that it does not allow in one.
    fn check_anchor(&self, name: &str, drafted_start: usize, start: usize) -> Result<(), Stop> {
        let length = gaps::anchor_name_length(name);
        if length == name.len() {
            return Ok(());
        }
        let starts_value = length > 0 && name[length..].starts_with([':', '?']);
        let correction = starts_value.then_some(Correction::InsertSpace(drafted_start + 1 + length));
        Err(Stop(refusals::ANCHOR_NAME.at(self.source, start), correction))
    }
}

fn is_about_colon(error: &ErrorKind) -> bool {
    matches!(error, ErrorKind::MappingValueNotAllowed | ErrorKind::InvalidColonPlacement | ErrorKind::InvalidSimpleKey)
}
