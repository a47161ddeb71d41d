//! The form in which kustomize writes a tree without retyping it: go-yaml v3's, which keeps key
//! order, styles, comments and anchors, but indents afresh.

use std::sync::Arc;

use cmgen_source::Result;

use super::notes::{Notes, Part, notes_at};
use super::output::{Emitter, MAX_SIMPLE_KEY_BYTES, STEP};
use crate::parse::is_alias;
use crate::shape::{Placement, TextShape};
use crate::{Node, Scalar, Style, Tag, Text};

/// Appends one document as kustomize hands it to a function, or puts it back into a string.
pub fn write_restyled(node: &Node, text: &mut String) -> Result<()> {
    let mut writer = Writer { out: Emitter::new(text), foot_indent: None };
    writer.node(node, &Notes::default(), if node.is_scalar() { STEP } else { 0 }, Placement::default(), "");
    writer.out.finish()
}

struct Writer<'a> {
    out: Emitter<'a>,
    /// Set after a foot comment, which a blank line parts from a next line at the same indentation.
    foot_indent: Option<usize>,
}

fn is_block_collection(node: &Node) -> bool {
    !node.is_scalar() && !node.is_flow() && !node.is_empty()
}

/// The key, the value and the notes of each entry or item.
fn children(node: &Node) -> impl Iterator<Item = (Option<&Node>, &Node, Arc<Notes>)> {
    let entries =
        node.entries().iter().map(|entry| (Some(&entry.key), &entry.value, notes_at(entry.key.span(), Part::Key)));
    let items = node.items().iter().map(|item| (None, item, notes_at(item.span(), Part::Item)));
    entries.chain(items).map(|(key, value, notes)| (key, value, notes.unwrap_or_default()))
}

fn is_simple_key(key: &Node) -> bool {
    key.is_scalar() && key.text().len() <= MAX_SIMPLE_KEY_BYTES && !TextShape::of(key.text()).multiline
}

impl Writer<'_> {
    /// `space` goes before whatever is written on the current line.
    fn node(&mut self, node: &Node, notes: &Notes, indent: usize, placement: Placement, mut space: &str) {
        let anchor = if node.is_anchored() { notes.anchor.as_str() } else { "" };
        let tag = node.as_scalar().map_or(notes.tag.as_str(), |scalar| tag_to_write(scalar, notes));
        for property in [anchor, tag].into_iter().filter(|property| !property.is_empty()) {
            self.out.push(space);
            self.out.push(property);
            space = " ";
        }
        if let Some(scalar) = node.as_scalar() {
            self.scalar(node, scalar, if placement.flow { "" } else { &notes.line }, indent, placement, space);
        } else if placement.flow || !is_block_collection(node) {
            self.out.push(space);
            self.flow(node, indent);
            self.out.line_comment(if placement.flow { "" } else { &notes.line });
        } else {
            self.out.line_comment(&notes.line);
            self.block(node, indent, false);
        }
    }

    fn flow(&mut self, node: &Node, indent: usize) {
        self.out.push(if node.is_map() { "{" } else { "[" });
        let mut after_comment = false;
        for (index, (key, value, notes)) in children(node).enumerate() {
            self.out.push(if index > 0 && !after_comment { "," } else { "" });
            self.head(&notes.head, indent);
            if after_comment || notes.head.iter().any(|line| !line.is_empty()) {
                self.start_line(indent);
            } else if index > 0 {
                self.out.push(" ");
            }
            if let Some(key) = key {
                let is_simple = is_simple_key(key);
                self.out.push(if is_simple { "" } else { "? " });
                self.node(key, &Notes::default(), indent + STEP, Placement { flow: true, key: is_simple }, "");
                self.out.push(if is_simple { ": " } else { " : " });
            }
            self.node(value, &notes, indent + STEP, Placement { flow: true, key: false }, "");
            after_comment = !notes.line.is_empty() || !notes.foot.is_empty();
            self.out.push(if after_comment { "," } else { "" });
            self.out.line_comment(&notes.line);
            self.head(&notes.foot, indent);
        }
        if after_comment {
            self.start_line(indent.saturating_sub(STEP));
        }
        self.out.push(if node.is_map() { "}" } else { "]" });
    }

    /// `shares_line` says that the first child follows a dash or a colon on the current line.
    fn block(&mut self, node: &Node, indent: usize, shares_line: bool) {
        for (index, (key, value, notes)) in children(node).enumerate() {
            if index > 0 || !shares_line {
                self.head(&notes.head, indent);
                self.start_line(indent);
            }
            let is_simple = key.is_some_and(is_simple_key);
            if let Some(key) = key {
                self.out.push(if is_simple { "" } else { "? " });
                self.node(key, &Notes::default(), indent + STEP, Placement { flow: false, key: is_simple }, "");
                if !is_simple {
                    self.start_line(indent);
                }
            }
            self.out.push(if key.is_some() { ":" } else { "-" });
            if !is_simple && is_block_collection(value) && !value.is_anchored() && notes.tag.is_empty() {
                self.out.push(" ");
                self.block(value, indent + STEP, true);
            } else {
                let value_indent =
                    if is_simple && value.is_list() && !value.is_flow() { indent } else { indent + STEP };
                self.node(value, &notes, value_indent, Placement::default(), " ");
            }
            if !notes.foot.is_empty() {
                // At the margin, a comment after a blank line closes the document, and stays apart.
                if indent == 0 && notes.foot[0].is_empty() {
                    self.out.blank_line();
                }
                self.head(&notes.foot, indent);
                self.foot_indent = (!value.span().range().is_empty()).then_some(indent);
            }
        }
    }

    /// Of blank lines, only those after a comment stay.
    fn head(&mut self, lines: &[Text], indent: usize) {
        for line in lines.iter().skip_while(|line| line.is_empty()) {
            if line.is_empty() {
                self.out.blank_line();
            } else {
                self.start_line(indent);
                self.out.push(line);
            }
        }
    }

    fn start_line(&mut self, indent: usize) {
        if self.foot_indent.take() == Some(indent) {
            self.out.blank_line();
        }
        self.out.start_line(indent);
    }

    fn scalar(
        &mut self,
        node: &Node,
        scalar: &Scalar,
        comment: &str,
        indent: usize,
        placement: Placement,
        space: &str,
    ) {
        let text = scalar.text.as_str();
        let shape = TextShape::of(text);
        let wanted = match scalar.style {
            Style::Plain if shape.has_line_feed => Style::Literal,
            Style::Plain if scalar.tag == Tag::Str && !scalar.explicit_tag && Tag::of(text) != Tag::Str => {
                Style::DoubleQuoted
            }
            style => style,
        };
        let style = shape.fit(wanted, placement);
        self.out.push(if text.is_empty() && style == Style::Plain { "" } else { space });
        if matches!(style, Style::Literal | Style::Folded) {
            self.out.block_header(text, style);
            self.out.line_comment(comment);
            return self.out.block_lines(text, style, indent);
        }
        if is_alias(node) {
            self.out.push(node.span().text());
        } else if placement.key && text == "<<" && scalar.style == Style::Plain {
            self.out.push("!!merge <<");
        } else {
            self.out.scalar(text, style, indent, false);
        }
        self.out.line_comment(comment);
    }
}

/// A tag is written if its author wrote it, or if the text no longer implies it.
fn tag_to_write<'a>(scalar: &Scalar, notes: &'a Notes) -> &'a str {
    match scalar.tag {
        _ if scalar.explicit_tag && !notes.tag.is_empty() => &notes.tag,
        Tag::Str | Tag::Untagged if !scalar.explicit_tag => "",
        tag if !scalar.explicit_tag && tag == Tag::of(&scalar.text) => "",
        Tag::Str | Tag::Untagged => "!!str",
        Tag::Int => "!!int",
        Tag::Float => "!!float",
        Tag::Bool => "!!bool",
        Tag::Null => "!!null",
        Tag::Timestamp => "!!timestamp",
        Tag::Binary => "!!binary",
    }
}
