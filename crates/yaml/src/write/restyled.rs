//! The form in which kustomize writes a tree without retyping it: key order and styles stay.

use cmgen_source::Result;

use super::output::{MAX_SIMPLE_KEY_BYTES, Output, STEP};
use crate::shape::{Place, Shape};
use crate::{Entry, Node, Scalar, Style, Tag, Value};

/// Appends one document as kustomize hands it to a function, or puts it back into a string.
pub fn write_restyled(node: &Node, text: &mut String) -> Result<()> {
    let mut out = Output::new(text);
    write(node, &mut out, if node.is_scalar() { STEP } else { 0 }, Place::default());
    out.end_line();
    Ok(())
}

fn is_block_collection(node: &Node) -> bool {
    !node.is_scalar() && !node.is_flow() && !node.is_empty()
}

fn write(node: &Node, out: &mut Output<'_>, indent: usize, place: Place) {
    let flow = place.flow || !is_block_collection(node);
    let separate = |out: &mut Output<'_>, index: usize| match index {
        0 => {}
        _ if flow => out.push(", "),
        _ => out.start_line(indent),
    };
    match node.value() {
        Value::Scalar(scalar) => write_scalar(scalar, out, indent, place),
        Value::List(items) => {
            out.push(if flow { "[" } else { "" });
            for (index, item) in items.iter().enumerate() {
                separate(out, index);
                out.push(if flow { "" } else { "- " });
                write(item, out, indent + STEP, Place { flow, key: false });
            }
            out.push(if flow { "]" } else { "" });
        }
        Value::Map(entries) => {
            out.push(if flow { "{" } else { "" });
            for (index, Entry { key, value }) in entries.iter().enumerate() {
                separate(out, index);
                let is_simple =
                    key.is_scalar() && key.text().len() <= MAX_SIMPLE_KEY_BYTES && !Shape::of(key.text()).multiline;
                out.push(if is_simple { "" } else { "? " });
                write(key, out, indent + STEP, Place { flow, key: is_simple });
                if !is_simple && !flow {
                    out.start_line(indent);
                }
                out.push(":");
                let value_indent = if is_simple && value.is_list() { indent } else { indent + STEP };
                if is_simple && !flow && is_block_collection(value) {
                    out.start_line(value_indent);
                } else if flow || !value.is_null() || !value.text().is_empty() {
                    out.push(" ");
                }
                write(value, out, value_indent, Place { flow, key: false });
            }
            out.push(if flow { "}" } else { "" });
        }
    }
}

fn write_scalar(scalar: &Scalar, out: &mut Output<'_>, indent: usize, place: Place) {
    let shape = Shape::of(&scalar.text);
    let is_implied = Tag::of(&scalar.text) == scalar.tag;
    if scalar.explicit_tag || !(is_implied || matches!(scalar.tag, Tag::Str | Tag::Untagged)) {
        out.push(match scalar.tag {
            Tag::Str | Tag::Untagged => "!!str ",
            Tag::Int => "!!int ",
            Tag::Float => "!!float ",
            Tag::Bool => "!!bool ",
            Tag::Null => "!!null ",
            Tag::Timestamp => "!!timestamp ",
            Tag::Binary => "!!binary ",
        });
    }
    let wanted = match scalar.style {
        Style::Plain if shape.has_line_feed => Style::Literal,
        Style::Plain if scalar.tag == Tag::Str && !is_implied && !scalar.explicit_tag => Style::DoubleQuoted,
        style => style,
    };
    out.scalar(&scalar.text, shape.fit(wanted, place), indent, false);
}
