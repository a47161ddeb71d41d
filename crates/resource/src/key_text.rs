//! A key's text as a source of its own, and the way back from a place in it to the file that people edit.

use std::cmp::Reverse;
use std::sync::Arc;

use cmgen_source::{Source, Span};

const BOM: char = '\u{feff}';

/// How many lines above a line help to tell it from its equals, or stand in for it.
const CONTEXT_LINES: usize = 12;

/// `written` is the span of the key's value.
pub fn source_of_value(text: &str, written: &Span, is_secret: bool) -> Arc<Source> {
    let source = match written.source().filter(|file| file.host().is_none() && file.text() == text) {
        Some(file) if !text.starts_with(BOM) && file.is_secret() == is_secret => return Arc::clone(file),
        Some(file) => Source::new(file.path(), text.trim_start_matches(BOM)),
        None => Source::embedded(written, text.trim_start_matches(BOM)),
    };
    if is_secret {
        source.mark_secret();
    }
    source
}

/// Where a place in such a source was written, though a template, a merge or a replacement has changed the text since.
/// `earlier` has the spans of the values that were merged into it.
pub fn place_as_written(at: &Span, earlier: &[Span]) -> Span {
    let Some((source, host)) = at.source().and_then(|source| Some((source, source.host()?))) else { return at.clone() };
    let lines: Vec<&str> = source.text().split('\n').map(str::trim).collect();
    let index = source.line_index(at.range().start);
    let candidates: Vec<(&Span, Vec<&str>)> =
        [host].into_iter().chain(earlier).map(|span| (span, span.text().split('\n').collect())).collect();
    // A line that was filled in is found by the nearest line above it that was not.
    let found = (0..=index.min(CONTEXT_LINES)).find_map(|distance| {
        let sought = &lines[..=index - distance];
        let matches = candidates.iter().filter_map(|it| Some((best_match(sought, &it.1)?, it)));
        let ((_, line), (span, written)) = matches.min_by_key(|((context, _), _)| Reverse(*context))?;
        Some((*span, written, (line + distance).min(written.len() - 1), distance == 0))
    });
    let (span, written, line, is_equal) =
        found.unwrap_or((host, &candidates[0].1, index.min(candidates[0].1.len() - 1), false));
    let Some(file) = span.source().filter(|_| written.len() > 1 || is_equal) else { return at.in_file() };
    let line_start = span.range().start + written[..line].iter().map(|line| line.len() + 1).sum::<usize>();
    let start = line_start + written[line].len() - written[line].trim_start().len();
    let own_line = source.line_range(index);
    let own_start = own_line.end - source.text()[own_line].trim_start().len();
    let shift =
        |offset: usize| start + if is_equal { offset.saturating_sub(own_start).min(lines[index].len()) } else { 0 };
    file.span(shift(at.range().start)..shift(at.range().end)).in_file()
}

/// The written line that equals the last of `sought`, and how many of the lines above it are equal too.
fn best_match(sought: &[&str], written: &[&str]) -> Option<(usize, usize)> {
    sought.last().filter(|line| !line.is_empty())?;
    let context = |line: usize| {
        let pairs = sought.iter().rev().zip(written[..=line].iter().rev()).take(CONTEXT_LINES);
        pairs.take_while(|(sought, written)| **sought == written.trim()).count()
    };
    let matches = (0..written.len()).map(|line| (context(line), line)).filter(|&(context, _)| context > 0);
    matches.min_by_key(|&(context, line)| (Reverse(context), line.abs_diff(sought.len())))
}
