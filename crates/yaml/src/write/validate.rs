//! Finds what the writers would refuse, without the cost of writing.

use cmgen_source::Result;

use super::write_canonical;
use crate::keys::{self, Named};
use crate::{Node, Tag, Value};

/// Fails as [`write_canonical`] would, and with the same error.
pub fn validate(node: &Node) -> Result<()> {
    // Of several errors, the writer meets first the one whose key it sorts first.
    if is_writable(node, false, &mut Vec::new()) { Ok(()) } else { write_canonical(node, &mut String::new()) }
}

/// `sorted` is room for the keys of one map.
fn is_writable<'n>(node: &'n Node, in_flow: bool, sorted: &mut Vec<Named<'n>>) -> bool {
    let in_flow = in_flow || node.is_flow();
    match node.value() {
        Value::Scalar(scalar) => scalar.tag == Tag::Str || node.typed_in(in_flow).is_ok(),
        Value::List(items) => items.iter().all(|item| is_writable(item, in_flow, sorted)),
        Value::Map(entries) => {
            sorted.clear();
            keys::push_sorted(entries, sorted).is_ok()
                && entries.iter().all(|entry| is_writable(&entry.value, in_flow, sorted))
        }
    }
}

#[cfg(test)]
mod tests {
    use cmgen_source::Source;

    use super::*;

    #[test]
    fn gives_the_error_that_writing_gives() {
        let faulty = ["z: .inf\na: {k: 1, k: 2}", "a: [{b: !!int x}]", "a: {[b]: c}"];
        for text in faulty.into_iter().chain(["a: [1, {b: c}]"]) {
            let node = crate::parse_first(&Source::new("a.yaml", text)).unwrap().unwrap();
            let message = |outcome: Result<()>| outcome.err().map(|error| error.to_string());
            assert_eq!(message(validate(&node)), message(write_canonical(&node, &mut String::new())));
            assert_eq!(validate(&node).is_err(), faulty.contains(&text), "{text}");
        }
    }
}
