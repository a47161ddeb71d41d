//! The form that keeps what authors wrote: comments, blank lines, key order, brackets and quotes.

use std::sync::Arc;

use cmgen_source::Result;

use super::notes::{Notes, Part, notes_at};
use super::output::{Emitter, MAX_SIMPLE_KEY_BYTES, STEP, block_header};
use super::respell;
use crate::shape::Placement;
use crate::{Entry, Node, Style, Text, Typed, Value, keys};

/// Readers look no further than 1,024 characters for the colon after a key.
const MAX_PLAIN_KEY_BYTES: usize = 1000;

/// Appends one document that kubectl reads as it reads [`write_canonical`](crate::write_canonical)'s.
pub fn write_preserving(node: &Node, text: &mut String) -> Result<()> {
    // kubectl takes a stream that starts with `{` for JSON.
    let keeps_brackets = !(node.is_map() && was_in_brackets(node));
    let mut writer = Writer { out: Emitter::new(text), keeps_brackets, allows_blank_line: false };
    let surroundings =
        Surroundings { indent: if node.is_scalar() { STEP } else { 0 }, typed_as_flow: false, in_brackets: false };
    writer.node(node, writer.layout(node, surroundings), surroundings, "")?;
    writer.out.finish()
}

struct Writer<'a> {
    out: Emitter<'a>,
    keeps_brackets: bool,
    /// No blank line stands at the start, after another, or after a `|+` block, whose value it would join.
    allows_blank_line: bool,
}

#[derive(Clone, Copy)]
struct Surroundings {
    /// Where the node's further lines start.
    indent: usize,
    /// Whether kustomize has the node inside brackets, which affects its type.
    typed_as_flow: bool,
    in_brackets: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LineLayout {
    /// The node is a scalar, or has its brackets on one line.
    Inline,
    /// The node has brackets, and a line for each child.
    Spread,
    Block,
}

/// An entry of a map or an item of a list.
struct Child<'n> {
    key: Option<&'n Node>,
    value: &'n Node,
    own: Option<Arc<Notes>>,
    /// The notes of a value that a patch put here.
    patched: Option<Arc<Notes>>,
}

impl<'n> Child<'n> {
    fn entry(Entry { key, value }: &'n Entry) -> Self {
        let sources = key.span().source().zip(value.span().source());
        let is_patched = sources.is_some_and(|(key, value)| !Arc::ptr_eq(key, value));
        // A transformer's value only points at the setting that caused it, and has other text.
        let patched = is_patched.then(|| notes_at(value.span(), Part::Value)).flatten().filter(|_| {
            value.as_scalar().is_none_or(|scalar| scalar.written != Style::Plain || scalar.text == value.span().text())
        });
        Self { key: Some(key), value, own: notes_at(key.span(), Part::Key), patched }
    }

    fn item(value: &'n Node) -> Self {
        Self { key: None, value, own: notes_at(value.span(), Part::Item), patched: None }
    }

    /// The base's comments, then the patch's if it does not just repeat them.
    fn lines(&self, part: fn(&Notes) -> &[Text]) -> impl Iterator<Item = &Text> {
        let own = self.own.as_deref().map_or(&[][..], part);
        let patched = self.patched.as_deref().map(part).filter(|&patched| patched != own);
        own.iter().chain(patched.into_iter().flatten().filter(|line| !line.is_empty()))
    }

    fn line_comment(&self) -> &str {
        self.patched
            .iter()
            .chain(&self.own)
            .map(|notes| notes.line.as_str())
            .find(|line| !line.is_empty())
            .unwrap_or("")
    }
}

fn children(node: &Node) -> impl Iterator<Item = Child<'_>> {
    node.entries().iter().map(Child::entry).chain(node.items().iter().map(Child::item))
}

/// Asks the text, since a trip through JSON changes the node's own flag.
fn was_in_brackets(node: &Node) -> bool {
    let (open, close) = if node.is_map() { ('{', '}') } else { ('[', ']') };
    let inside = node.span().text().strip_prefix(open).and_then(|rest| rest.strip_suffix(close));
    inside.is_some_and(|inside| !inside.trim_start().is_empty())
}

fn holds_block(node: &Node) -> bool {
    match node.value() {
        Value::Scalar(scalar) => {
            !matches!(scalar.written, Style::SingleQuoted | Style::DoubleQuoted) && scalar.text.contains('\n')
        }
        Value::List(items) => items.iter().any(holds_block),
        Value::Map(entries) => entries.iter().any(|entry| holds_block(&entry.value)),
    }
}

impl Writer<'_> {
    fn layout(&self, node: &Node, surroundings: Surroundings) -> LineLayout {
        if node.is_scalar() || node.is_empty() {
            LineLayout::Inline
        } else if !surroundings.in_brackets && (!self.keeps_brackets || !was_in_brackets(node) || holds_block(node)) {
            LineLayout::Block
        } else if was_in_brackets(node) && node.span().text().contains('\n') {
            LineLayout::Spread
        } else {
            LineLayout::Inline
        }
    }

    /// Writes a node from the current position, and a comment where the node's line allows it.
    fn node(&mut self, node: &Node, layout: LineLayout, surroundings: Surroundings, comment: &str) -> Result<()> {
        let surroundings = Surroundings { typed_as_flow: surroundings.typed_as_flow || node.is_flow(), ..surroundings };
        if node.is_scalar() {
            return self.scalar(node, surroundings, "", comment);
        }
        keys::check_unique(node.entries())?;
        if layout == LineLayout::Block {
            return children(node).try_for_each(|child| self.block_child(&child, surroundings, false));
        }
        self.out.push(if node.is_map() { "{" } else { "[" });
        let inner = Surroundings { indent: surroundings.indent + STEP, in_brackets: true, ..surroundings };
        let count = node.entries().len() + node.items().len();
        for (index, child) in children(node).enumerate() {
            if layout == LineLayout::Spread {
                self.comment_lines(child.lines(|notes| &notes.head), inner.indent);
                self.out.start_line(inner.indent);
            } else if index > 0 {
                self.out.push(" ");
            }
            if let Some(key) = child.key {
                self.key(key, inner);
                self.out.push(" ");
            }
            self.node(child.value, self.layout(child.value, inner), inner, "")?;
            self.out.push(if index + 1 < count { "," } else { "" });
            if layout == LineLayout::Spread {
                self.out.line_comment(child.line_comment());
                self.comment_lines(child.lines(|notes| &notes.foot), inner.indent);
            }
        }
        if layout == LineLayout::Spread {
            self.out.start_line(surroundings.indent);
        }
        self.out.push(if node.is_map() { "}" } else { "]" });
        self.out.line_comment(comment);
        self.allows_blank_line = true;
        Ok(())
    }

    /// `shares_line` says that the line is begun, by the dash of the item that this child opens.
    fn block_child(&mut self, child: &Child<'_>, surroundings: Surroundings, shares_line: bool) -> Result<()> {
        let Child { key, value, .. } = *child;
        let layout = self.layout(value, surroundings);
        let mut inner = Surroundings { indent: surroundings.indent + STEP, ..surroundings };
        if !shares_line {
            self.comment_lines(child.lines(|notes| &notes.head), surroundings.indent);
            if key.is_none() && layout == LineLayout::Block {
                self.hoist_head(value, surroundings);
            }
            self.out.start_line(surroundings.indent);
        }
        match key {
            Some(key) => self.key(key, surroundings),
            None => self.out.push("-"),
        }
        self.allows_blank_line = true;
        let comment = child.line_comment();
        match (layout, key) {
            (LineLayout::Inline, _) if value.is_scalar() => self.scalar(value, inner, " ", comment)?,
            (LineLayout::Block, Some(_)) => {
                let indents_list = child.own.iter().chain(&child.patched).any(|notes| notes.indents_list);
                inner.indent = if value.is_list() && !indents_list { surroundings.indent } else { inner.indent };
                self.out.line_comment(comment);
                self.node(value, layout, inner, "")?;
            }
            (LineLayout::Block, None) => {
                keys::check_unique(value.entries())?;
                inner.typed_as_flow |= value.is_flow();
                self.out.push(" ");
                for (index, child) in children(value).enumerate() {
                    self.block_child(&child, inner, index == 0)?;
                }
            }
            (LineLayout::Spread, Some(_)) => {
                self.out.start_line(inner.indent);
                self.node(value, layout, inner, comment)?;
            }
            _ => {
                self.out.push(" ");
                self.node(value, layout, inner, comment)?;
            }
        }
        self.comment_lines(child.lines(|notes| &notes.foot), surroundings.indent);
        Ok(())
    }

    /// What stood above the child that now shares a line with the dash goes above the dash.
    fn hoist_head(&mut self, item: &Node, surroundings: Surroundings) {
        if let Some(first) = children(item).next() {
            self.comment_lines(first.lines(|notes| &notes.head), surroundings.indent);
        }
    }

    fn comment_lines<'t>(&mut self, lines: impl Iterator<Item = &'t Text>, indent: usize) {
        for line in lines {
            if !line.is_empty() {
                self.out.start_line(indent);
                self.out.push(line);
            } else if self.allows_blank_line {
                self.out.blank_line();
            }
            self.allows_blank_line = !line.is_empty();
        }
    }

    fn key(&mut self, key: &Node, surroundings: Surroundings) {
        let name = key.text();
        let style = respell::string_style(key, name, Placement { flow: surroundings.in_brackets, key: true });
        let is_simple = name.len() <= if style == Style::Plain { MAX_PLAIN_KEY_BYTES } else { MAX_SIMPLE_KEY_BYTES };
        self.out.push(if is_simple { "" } else { "? " });
        self.out.scalar(name, style, surroundings.indent, false);
        if !is_simple {
            self.out.start_line(surroundings.indent);
        }
        self.out.push(":");
    }

    /// `space` goes before the scalar, unless that is a blank.
    fn scalar(&mut self, node: &Node, surroundings: Surroundings, space: &str, comment: &str) -> Result<()> {
        let placement = Placement { flow: surroundings.in_brackets, key: false };
        self.allows_blank_line = true;
        let text = match node.typed_in(surroundings.typed_as_flow)? {
            Typed::Str(text) => text,
            other => {
                let text = respell::non_string(node, &other, placement);
                self.out.push(if text.is_empty() { "" } else { space });
                self.out.push(&text);
                self.out.line_comment(comment);
                return Ok(());
            }
        };
        self.out.push(space);
        let lines = respell::written_lines(node, &text, placement);
        let style = match (&lines, node.as_scalar()) {
            (Some(_), Some(scalar)) => scalar.written,
            _ => respell::string_style(node, &text, placement),
        };
        let is_block = matches!(style, Style::Literal | Style::Folded);
        if is_block {
            self.out.block_header(&text, style);
            self.out.line_comment(comment);
            self.allows_blank_line = !block_header(&text, style).contains(&"+");
        }
        match lines {
            Some(lines) => self.written_lines(&lines, is_block, surroundings.indent),
            None if is_block => self.out.block_lines(&text, style, surroundings.indent),
            None => self.out.scalar(&text, style, surroundings.indent, false),
        }
        self.out.line_comment(if is_block { "" } else { comment });
        Ok(())
    }

    fn written_lines(&mut self, lines: &[&str], is_block: bool, indent: usize) {
        for (index, line) in lines.iter().enumerate() {
            if line.is_empty() {
                self.out.blank_line();
            } else if is_block || index > 0 {
                self.out.start_line(indent);
            }
            self.out.push(line);
        }
    }
}
