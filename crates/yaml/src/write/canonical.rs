//! The form in which kustomize prints: sorted keys, block layout, no comments, folded at 80.

use cmgen_source::Result;
use compact_str::ToCompactString;

use super::output::{Emitter, MAX_SIMPLE_KEY_BYTES, STEP};
use crate::keys::{self, Named};
use crate::resolve::{Dialect, looks_typed};
use crate::shape::{Placement, TextShape};
use crate::{Entry, Node, Style, Typed, Value, number};

/// Appends one document, byte for byte as `kustomize build` prints it.
pub fn write_canonical(node: &Node, text: &mut String) -> Result<()> {
    let mut writer = Writer { out: Emitter::new(text), sorted: Vec::new() };
    writer.node(node, if node.is_scalar() { STEP } else { 0 }, false)?;
    writer.out.finish()
}

struct Writer<'a, 'n> {
    out: Emitter<'a>,
    /// The sorted entries of every map that is being written, outermost first.
    sorted: Vec<Named<'n>>,
}

impl<'n> Writer<'_, 'n> {
    /// Writes a node from the current position. Its further lines start at `indent`.
    fn node(&mut self, node: &'n Node, indent: usize, in_flow: bool) -> Result<()> {
        let in_flow = in_flow || node.is_flow();
        match node.value() {
            Value::Scalar(_) => self.scalar(node.typed_in(in_flow)?, indent),
            Value::Map(entries) if entries.is_empty() => self.out.push("{}"),
            Value::List(items) if items.is_empty() => self.out.push("[]"),
            Value::Map(entries) => self.map(entries, indent, in_flow)?,
            Value::List(items) => {
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        self.out.start_line(indent);
                    }
                    self.out.push("- ");
                    self.node(item, indent + STEP, in_flow)?;
                }
            }
        }
        Ok(())
    }

    fn map(&mut self, entries: &'n [Entry], indent: usize, in_flow: bool) -> Result<()> {
        let start = self.sorted.len();
        keys::push_in_output_order(entries, &mut self.sorted)?;
        for index in start..self.sorted.len() {
            let (name, Entry { value, .. }) = self.sorted[index];
            if index > start {
                self.out.start_line(indent);
            }
            let is_simple = self.key(name, indent);
            let value_indent = if is_simple && value.is_list() { indent } else { indent + STEP };
            if is_simple && !value.is_scalar() && !value.is_empty() {
                self.out.start_line(value_indent);
            } else {
                self.out.push(" ");
            }
            self.node(value, value_indent, in_flow)?;
        }
        self.sorted.truncate(start);
        Ok(())
    }

    /// Writes a key and its colon, and says whether they share a line.
    fn key(&mut self, name: &str, indent: usize) -> bool {
        let shape = TextShape::of(name);
        let is_simple = !shape.multiline && name.len() <= MAX_SIMPLE_KEY_BYTES;
        if !is_simple {
            self.out.push("? ");
        }
        let style = string_style(name, &shape, Placement { flow: false, key: is_simple });
        self.out.scalar(name, style, indent + STEP, !is_simple);
        if !is_simple {
            self.out.start_line(indent);
        }
        self.out.push(":");
        is_simple
    }

    fn scalar(&mut self, typed: Typed<'_>, indent: usize) {
        match typed {
            Typed::Str(text) => {
                let style = string_style(&text, &TextShape::of(&text), Placement::default());
                self.out.scalar(&text, style, indent, true);
            }
            other => self.out.push(&spelling(&other)),
        }
    }
}

/// The unquoted text of a value.
pub(super) fn spelling(typed: &Typed<'_>) -> crate::Text {
    match typed {
        Typed::Null => "null".into(),
        Typed::Bool(boolean) => boolean.to_compact_string(),
        Typed::Int(int) => int.to_compact_string(),
        Typed::Float(float) => number::printed_float(*float),
        Typed::Str(text) => text.as_ref().into(),
    }
}

#[inline]
fn string_style(text: &str, shape: &TextShape, placement: Placement) -> Style {
    if shape.has_tab || looks_typed(text, Dialect::Yaml11) {
        return Style::DoubleQuoted;
    }
    shape.fit(if shape.has_line_feed { Style::Literal } else { Style::Plain }, placement)
}
