//! Changes inside a key's text, by `mergeValues` and `append`.

use std::sync::Arc;

use cmgen_formats::Merge;
use cmgen_source::{Source, Span};

#[derive(Clone, Debug)]
pub struct FileEdit {
    /// The entry of `mergeValues` or `append`.
    pub entry: Span,
    /// The text before the change.
    pub inherited: Arc<Source>,
    /// The overlay's text.
    pub own: Arc<Source>,
    /// The template that the overlay's text was rendered from.
    pub template: Option<Arc<Source>>,
    /// `None` if the overlay's text is appended.
    pub merge: Option<Merge>,
}
