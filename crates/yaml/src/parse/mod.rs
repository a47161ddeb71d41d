//! From text to trees.

mod aliases;
mod builder;
mod draft;
mod errors;
pub(crate) mod gaps;
mod quick;
mod reader;
mod refusals;
pub(crate) mod separators;
mod size;
pub(crate) mod stream;

use std::ops::Range;
use std::sync::Arc;

use cmgen_source::{Diagnostic, Result, Source};

use self::aliases::Merging;
pub(crate) use self::errors::TEMPLATE_HELP;
#[cfg(feature = "fuzzing")]
pub use self::quick::compare::assert_readers_agree;
use self::reader::DocumentReader;
use crate::{Node, Scalar, Tag};

/// How deep lists and maps may nest, aliases expanded. Real schemas reach about 40.
pub const MAX_DEPTH: usize = 200;

/// How many nodes the aliases of one file may stand for.
pub const MAX_ALIAS_NODES: usize = 1_000_000;

/// How many bytes of text the aliases of one file may stand for.
pub const MAX_ALIAS_BYTES: usize = 64 << 20;

/// Reads a file of resources as kustomize does: one node for each piece between `---` lines, and
/// null for an empty piece.
pub fn parse_documents(source: &Arc<Source>) -> Result<Vec<Node>> {
    let mut reader = DocumentReader::new(source, Merging::OwnKeysWin);
    let blank = |at| Node::scalar(Scalar::new("", Tag::Null), &source.span(at..at));
    let pieces = pieces(source)?;
    // Pieces that draw on none of the limits that they share can be read side by side.
    let read_alone = |piece: &Range<usize>| {
        DocumentReader::new(source, Merging::OwnKeysWin).at_its_limits().first_document(piece.clone())
    };
    let is_large = pieces.len() > 1 && source.text().len() >= cmgen_parallel::LARGE_BYTES;
    let mut early = if is_large { cmgen_parallel::map(&pieces, read_alone) } else { Vec::new() }.into_iter();
    let read = |piece: Range<usize>| {
        let document = early.next().filter(Result::is_ok).unwrap_or_else(|| reader.first_document(piece.clone()))?;
        Ok(document.unwrap_or_else(|| blank(piece.start)))
    };
    pieces.into_iter().map(read).collect()
}

/// Reads the first document and ignores the rest, as kustomize reads a kustomization.
pub fn parse_first(source: &Arc<Source>) -> Result<Option<Node>> {
    first_document(source, Merging::LaterKeysWin)
}

/// Reads the first document of YAML that is held in a string, to change it and put it back with
/// [`write_restyled`](crate::write_restyled). Aliases and `<<` are not expanded.
pub fn parse_verbatim(source: &Arc<Source>) -> Result<Option<Node>> {
    first_document(source, Merging::Verbatim)
}

fn first_document(source: &Arc<Source>, merging: Merging) -> Result<Option<Node>> {
    let whole = 0..source.text().len();
    size::check_nodes(source, std::slice::from_ref(&whole))?;
    DocumentReader::new(source, merging).first_document(whole)
}

/// Each piece of a file with its document, in which every node stands where it was written.
pub(crate) fn verbatim_pieces(source: &Arc<Source>) -> Result<Vec<(Range<usize>, Option<Node>)>> {
    let mut reader = DocumentReader::new(source, Merging::Verbatim);
    pieces(source)?.into_iter().map(|piece| Ok((piece.clone(), reader.first_document(piece)?))).collect()
}

/// Whether a node of a verbatim tree is an alias.
pub(crate) fn is_alias(node: &Node) -> bool {
    node.is_scalar() && node.span().text().strip_prefix('*') == Some(node.text())
}

/// Cuts at each whole `---` line, except the first line of a piece.
fn pieces(source: &Arc<Source>) -> Result<Vec<Range<usize>>> {
    let text = source.text();
    let finder = memchr::memmem::Finder::new("\n---");
    let mut pieces = Vec::new();
    let mut start = 0;
    while let Some(found) = finder.find(&text.as_bytes()[start..]) {
        let separator = start + found + 1;
        let Some((rest, _)) = text[separator + 3..].split_once('\n') else { break };
        if !rest.trim().is_empty() && !rest.trim_start().starts_with('#') {
            return Err(Diagnostic::new("only a comment may follow `---` on its line")
                .at(&source.span(separator..separator + 3))
                .help("start the document on the next line, or indent this line if it belongs to a value"));
        }
        pieces.push(start..separator);
        size::check_documents(source, pieces.len(), separator)?;
        start = separator + 3 + rest.len() + 1;
    }
    pieces.push(start..text.len());
    size::check_nodes(source, &pieces)?;
    Ok(pieces)
}
