//! What all readers say in the same words.

use std::sync::Arc;

use cmgen_source::{Diagnostic, Result, Source, Span};
use cmgen_yaml::MAX_DEPTH;

/// Makes the syntax errors of one source.
#[derive(Clone, Copy)]
pub(crate) struct Syntax<'a> {
    pub format: &'static str,
    pub source: &'a Arc<Source>,
}

impl Syntax<'_> {
    pub(crate) fn error(self, at: usize, cause: &str) -> Diagnostic {
        let at = self.source.text().floor_char_boundary(at);
        Diagnostic::new(format!("invalid {}: {cause}", self.format)).at(&self.source.span(at..at))
    }
}

pub(crate) fn too_deep(span: &Span) -> Diagnostic {
    Diagnostic::new(format!("lists and maps are nested deeper than the limit of {MAX_DEPTH} levels")).at(span)
}

/// For a merge whose result does not read back as what was asked for.
pub(crate) fn cannot_splice(source: &Arc<Source>) -> Diagnostic {
    Diagnostic::new("cannot merge these settings without changing the meaning of other lines")
        .at(&source.span(0..0))
        .help("indent both files in the same way, or replace the whole file")
}

/// Refuses a text of several lines that all end in a carriage return alone.
pub(crate) fn refuse_lone_carriage_return(source: &Arc<Source>) -> Result<()> {
    let text = source.text().trim_end();
    let Some(at) = text.find('\r').filter(|_| !text.contains('\n')) else { return Ok(()) };
    Err(Diagnostic::new("the lines of this file end in CR without LF")
        .at(&source.span(at..at))
        .help("save it with LF or CRLF line endings"))
}
