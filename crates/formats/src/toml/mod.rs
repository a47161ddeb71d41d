//! TOML 1.1. `toml_edit` reads it; its writer would drop CRLF and regroup dotted keys, so changes are spliced.

mod additions;
mod inline;
mod tables;
mod tree;

use std::sync::Arc;

use cmgen_source::{Result, Source};
use cmgen_yaml::Node;
use toml_edit::Document;

use crate::same_data;
use crate::syntax::{Syntax, cannot_splice};

pub(crate) fn read(source: &Arc<Source>) -> Result<Node> {
    tree::of_table(parse(source)?.as_table(), source, 0)
}

/// The text with the changes that `change` makes to its tree.
pub(crate) fn rewrite(source: &Arc<Source>, change: impl FnOnce(&Node) -> Result<Node>) -> Result<String> {
    let document = parse(source)?;
    let old = tree::of_table(document.as_table(), source, 0)?;
    let wanted = change(&old)?;
    let text = tables::rewrite(source.text(), document.as_table(), &old, &wanted);
    let is_right = read(&Source::new(source.path(), text.as_str())).is_ok_and(|found| same_data(&found, &wanted));
    if is_right { Ok(text) } else { Err(cannot_splice(source)) }
}

fn parse(source: &Arc<Source>) -> Result<Document<&str>> {
    Document::parse(source.text()).map_err(|error| {
        let cause = error.message().lines().next().unwrap_or_default();
        Syntax { format: "TOML", source }.error(error.span().map_or(0, |span| span.start), cause)
    })
}
