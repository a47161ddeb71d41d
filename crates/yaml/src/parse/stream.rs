//! YAML that a program other than kustomize reads: the files inside a ConfigMap.

use std::ops::Range;
use std::sync::Arc;

use cmgen_source::{Result, Source};

use super::aliases::Merging;
use super::errors::Problem;
use super::gaps;
use super::reader::DocumentReader;
use crate::Node;

const OUTSIDE: Problem = Problem {
    cause: "this text comes after the end of the document",
    help: "start it in the column of the first line, or put `---` before a new document",
};

/// Each document that is not empty, with the stretch of text that belongs to it.
pub fn parse_stream(source: &Arc<Source>) -> Result<Vec<(Range<usize>, Node)>> {
    let mut reader = DocumentReader::new(source, Merging::OwnKeysWin);
    let mut documents = Vec::new();
    for range in document_ranges(source.text()) {
        let Some(root) = reader.first_document(range.clone())?.filter(|root| !root.is_null()) else { continue };
        let text = &source.text()[..range.end];
        let next = gaps::skip(text, root.span().range().end);
        if next < text.len() && !is_marker(&text[next..], "...") {
            return Err(OUTSIDE.at(source, next));
        }
        documents.push((range, root));
    }
    Ok(documents)
}

/// Whether the text is valid by the YAML 1.2 specification, which allows some things that go-yaml refuses.
pub fn is_yaml_1_2(text: &str) -> bool {
    granit_parser::Parser::new_from_str(text).all(|event| event.is_ok())
}

/// The tag that a node was written with, if it is a program's own, such as `!secret`.
pub fn own_tag(node: &Node) -> Option<&str> {
    // In a block map, a tag on the line of the first key is that key's.
    let may_have_one = match node.as_scalar() {
        Some(scalar) => scalar.explicit_tag,
        None => node.entries().first().is_none_or(|first| own_tag(&first.key).is_none()),
    };
    let before = node.span().source().filter(|_| may_have_one)?.text().get(..node.span().range().start)?;
    let mut words = before.trim_ascii_end().rsplit([' ', '\t', '\n', '[', '{', ',']).take(2);
    let tag = words.find(|word| !word.starts_with('&')).filter(|word| word.starts_with('!') && word.len() > 1)?;
    let is_in_comment = || before.trim_ascii_end().rsplit('\n').next().is_some_and(|line| line.contains('#'));
    (!tag.starts_with("!!") && !tag.starts_with("!<") && (node.is_scalar() || !is_in_comment())).then_some(tag)
}

/// Cuts before each `---` that starts another document, and after each `...`.
fn document_ranges(text: &str) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let (mut start, mut at, mut has_begun) = (0, 0, false);
    for line in text.split_inclusive('\n') {
        if is_marker(line, "---") && has_begun {
            ranges.push(start..at);
            start = at;
        }
        at += line.len();
        if is_marker(line, "...") {
            ranges.extend(has_begun.then_some(start..at));
            (start, has_begun) = (at, false);
        } else if !has_begun {
            has_begun = !line.starts_with('%') && line.trim_ascii_start().bytes().next().is_some_and(|it| it != b'#');
        }
    }
    ranges.extend(has_begun.then_some(start..text.len()));
    ranges
}

fn is_marker(line: &str, marker: &str) -> bool {
    line.strip_prefix(marker).is_some_and(|rest| rest.bytes().next().is_none_or(|next| next.is_ascii_whitespace()))
}
