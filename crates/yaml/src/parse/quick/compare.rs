//! Whatever the shortcut reads, the full parser must read to the same tree, spans included.

use cmgen_source::Source;

use crate::parse::aliases::Merging;
use crate::parse::reader::DocumentReader;
use crate::{Node, Value};

/// Panics if the shortcut and the full parser disagree on a document. Returns whether the shortcut read it.
#[cfg_attr(not(feature = "fuzzing"), expect(unreachable_pub))]
pub fn assert_readers_agree(text: &str) -> bool {
    let source = Source::new("test.yaml", text);
    let Some(quick) = super::document(&source, 0..text.len()) else { return false };
    let full = DocumentReader::new(&source, Merging::OwnKeysWin).parse_in_full(0..text.len());
    assert_eq!(Some(outline(&quick)), full.ok().flatten().as_ref().map(outline), "in {text:?}");
    true
}

fn outline(node: &Node) -> String {
    let inside = match node.value() {
        Value::Scalar(scalar) => format!("{scalar:?}"),
        Value::List(items) => format!("[{}]", items.iter().map(outline).collect::<String>()),
        Value::Map(entries) => entries.iter().flat_map(|entry| [&entry.key, &entry.value]).map(outline).collect(),
    };
    format!("({:?} {} {inside})\n", node.span().range(), node.is_flow())
}
