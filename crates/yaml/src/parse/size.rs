//! Refuses a file whose tree would take the machine's memory, before any of the tree is built.

use std::ops::Range;
use std::sync::Arc;

use cmgen_source::{Diagnostic, Result, Source};
use granit_parser::{Event, Parser};

/// How many documents one file may hold, empty ones included.
const MAX_DOCUMENTS: usize = 1_000_000;

/// How many keys, values, lists and maps one file may hold. 64 MiB of real manifests have about as many.
const MAX_NODES: usize = 5_000_000;

/// Fails if there is no room for one more document, which starts at the offset `at`.
pub(super) fn check_documents(source: &Arc<Source>, count: usize, at: usize) -> Result<()> {
    if count < MAX_DOCUMENTS {
        return Ok(());
    }
    Err(Diagnostic::new(format!("this file contains more than the limit of {MAX_DOCUMENTS} documents"))
        .at(&source.span(at..at))
        .help("remove the empty documents, or split the file"))
}

pub(super) fn check_nodes(source: &Arc<Source>, pieces: &[Range<usize>]) -> Result<()> {
    // A node needs an indicator, which brings three at most, so only a huge file has to be parsed for the count.
    let text = source.text();
    let is_indicator = |byte: &u8| matches!(byte, b',' | b':' | b'-' | b'?' | b'[' | b'{');
    if text.len() * 3 < MAX_NODES || text.bytes().filter(is_indicator).count() * 3 < MAX_NODES {
        return Ok(());
    }
    let events = pieces.iter().flat_map(|piece| Parser::new_from_str(&text[piece.clone()]).map_while(Result::ok));
    let mut nodes = events.filter(|(event, _)| {
        matches!(event, Event::Scalar { .. } | Event::SequenceStart { .. } | Event::MappingStart { .. })
    });
    match nodes.nth(MAX_NODES) {
        None => Ok(()),
        Some(_) => {
            Err(Diagnostic::new(format!("this file contains more than the limit of {MAX_NODES} keys and values"))
                .at(&source.span(0..0))
                .help("split the file"))
        }
    }
}
