//! Changes a document's text, and keeps every byte that need not change.
//!
//! The caller changes the tree with the methods of [`Node`], as much as it likes. The editor then
//! compares that tree with the one it read, splices the differences into the text in one pass, and
//! parses the result to prove that it means what was asked for.
//!
//! ```text
//! let mut editor = Editor::open(&source)?;
//! editor.root_mut().insert("namespace", Node::string("prod", &Span::default()));
//! let bytes = source.encode(&editor.finish()?);
//! ```
//!
//! - Map entries are paired by key, and those that stay keep their order. A key that is given the
//!   span of an old key renames it.
//! - List items are paired by span, then by value, then by position.
//! - A change is to the data at one place: an alias or a `<<` is written out where it no longer fits.

mod block;
mod compare;
mod flow;
mod habits;
mod plan;
mod quote;
mod render;
mod scan;
mod splice;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use cmgen_source::{Diagnostic, Result, Source, Span};

use self::habits::Habits;
use crate::{Node, parse_first};

/// A splice can change what other text means, as through an anchor. Each further pass mends that.
const MAX_PASSES: usize = 8;

/// The first document of a source, open for changes. Later documents stay as they are.
pub struct Editor {
    source: Arc<Source>,
    read: Node,
    wanted: Node,
    json: bool,
    reader: Reader,
}

/// Gives the tree of a text, with each node's exact span.
type Reader = fn(&Arc<Source>) -> Result<Node>;

impl Editor {
    /// The root of an empty document is null.
    pub fn open(source: &Arc<Source>) -> Result<Self> {
        Self::open_with(source, |source| Ok(parse_first(source)?.unwrap_or_else(|| Node::null(&Span::default()))))
    }

    /// For text that is not read as a kustomization is, such as JSON with escapes that YAML lacks.
    pub fn open_with(source: &Arc<Source>, reader: Reader) -> Result<Self> {
        let read = reader(source)?;
        let json = habits::looks_like_json(&read);
        Ok(Self { source: Arc::clone(source), wanted: read.clone(), json, read, reader })
    }

    /// Writes new text as JSON even where the document does not show that it is, as when it is empty.
    pub fn in_json(self) -> Self {
        Self { json: true, ..self }
    }

    pub fn root(&self) -> &Node {
        &self.wanted
    }

    pub fn root_mut(&mut self) -> &mut Node {
        &mut self.wanted
    }

    /// The text of the changed tree. [`Source::encode`] gives it the file's byte order mark.
    pub fn finish(self) -> Result<String> {
        let is_wanted = |(_, root): &(Arc<Source>, Node)| compare::same_data(root, &self.wanted);
        let mut draft = (Arc::clone(&self.source), self.read.clone());
        for _ in 0..MAX_PASSES {
            if is_wanted(&draft) {
                return Ok(draft.0.text().to_owned());
            }
            let pass = |block_scalars| {
                let (source, root) = &draft;
                let habits = Habits::of(source.text(), root, self.json, block_scalars);
                let source = Source::new(source.path(), splice::rewrite(source, &habits, root, &self.wanted));
                // Its error would point into text that the user never saw.
                (self.reader)(&source).ok().map(|root| (source, root))
            };
            // A block scalar can swallow the lines below it; quotes cannot.
            let Some(next) = pass(true).filter(is_wanted).or_else(|| pass(false)) else { break };
            draft = next;
        }
        Err(Diagnostic::new("cannot make this change without rewriting other parts of the document")
            .at(compare::first_difference(&self.read, &self.wanted).span())
            .help("make the change by hand"))
    }
}
