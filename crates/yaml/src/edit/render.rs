//! Writes new nodes in a document's habits.

use std::ops::Range;
use std::sync::Arc;

use super::plan::Member;
use super::quote;
use super::splice::Splicer;
use crate::{Node, Style, Tag};

/// A value in block context: what follows the colon or dash, and the whole lines below that.
#[derive(Default)]
pub(super) struct BlockValue {
    pub head: String,
    pub body: String,
}

/// What a value in block context follows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum After {
    Key,
    Dash,
    /// A dash and an anchor, which a key on the same line would take for its own.
    Anchor,
}

impl Splicer<'_> {
    /// The whole lines of one entry or item.
    pub(super) fn block_member(&self, member: Member<'_>, column: usize) -> String {
        let (label, after) = match member.key {
            Some(key) => (format!("{}:", self.scalar(key, None, false)), After::Key),
            None => ("-".to_owned(), After::Dash),
        };
        let BlockValue { head, body } = self.block_value(member.value, None, after, column);
        let space = if head.is_empty() { "" } else { " " };
        let is_one_line = body.is_empty() && member.value.is_scalar();
        let comment = if is_one_line { self.displaced_comment_after(member.value) } else { "" };
        let mut lines = String::new();
        for above in self.displaced_comments_above(member) {
            lines += &self.line(column, above);
        }
        lines + &self.line(column, &format!("{label}{space}{head}{comment}")) + &body
    }

    /// `column` is that of the key or dash, and `old` the value that this one replaces.
    pub(super) fn block_value(&self, node: &Node, old: Option<&Node>, after: After, column: usize) -> BlockValue {
        let habits = self.habits;
        if let Some(header) = quote::literal_header(node).filter(|_| habits.block_scalars) {
            let column = column + if after == After::Key { habits.map_indent } else { habits.item_indent };
            let body = node.text().lines().map(|line| self.line(if line.is_empty() { 0 } else { column }, line));
            return BlockValue { head: quote::tagged(node, header), body: body.collect() };
        }
        if node.is_scalar() {
            return BlockValue { head: self.scalar(node, old, false), ..BlockValue::default() };
        }
        if node.is_flow() || node.is_empty() {
            return BlockValue { head: self.flow_value(node, None, None), ..BlockValue::default() };
        }
        let indent = match after {
            After::Key if node.is_list() => habits.list_indent,
            After::Key => habits.map_indent,
            After::Dash | After::Anchor => habits.item_indent,
        };
        let body = self.block_collection(node, column + indent);
        match body.split_once(habits.newline) {
            Some((first, rest)) if after == After::Dash => {
                BlockValue { head: first[column + "- ".len()..].into(), body: rest.into() }
            }
            _ => BlockValue { head: String::new(), body },
        }
    }

    pub(super) fn block_collection(&self, node: &Node, column: usize) -> String {
        Member::all(node).map(|member| self.block_member(member, column)).collect()
    }

    /// `indentation` is that of the member's line, if it has one to itself.
    pub(super) fn flow_member(&self, member: Member<'_>, indentation: Option<&str>) -> String {
        let value = self.flow_value(member.value, None, indentation);
        match member.key {
            Some(key) => format!("{}:{}{value}", self.scalar(key, None, true), self.habits.space),
            None => value,
        }
    }

    pub(super) fn flow_value(&self, node: &Node, old: Option<&Node>, indentation: Option<&str>) -> String {
        if node.is_scalar() {
            return self.scalar(node, old, true);
        }
        let (open, close) = if node.is_map() { ('{', '}') } else { ('[', ']') };
        let members = |indentation| Member::all(node).map(|m| self.flow_member(m, indentation)).collect::<Vec<_>>();
        let newline = self.habits.newline;
        match indentation.zip(self.habits.bracket_indent.as_deref()).filter(|_| !node.is_empty()) {
            Some((outer, step)) => {
                let inner = format!("{outer}{step}");
                let members = members(Some(&inner)).join(&format!(",{newline}{inner}"));
                format!("{open}{newline}{inner}{members}{newline}{outer}{close}")
            }
            None => format!("{open}{}{close}", members(None).join(&format!(",{}", self.habits.space))),
        }
    }

    /// A string keeps the quotes of the one that it replaces.
    pub(super) fn scalar(&self, node: &Node, old: Option<&Node>, in_flow: bool) -> String {
        let quotes = |node: &Node| {
            Some(node.as_scalar()?.written).filter(|style| matches!(style, Style::SingleQuoted | Style::DoubleQuoted))
        };
        // JSON has no tags, and so a number too large for YAML, such as `1e999`, stays as it is.
        if self.habits.json && node.as_scalar().is_some_and(|scalar| scalar.tag == Tag::Float && !scalar.explicit_tag) {
            return node.text().into();
        }
        let json = self.habits.json.then_some(Style::DoubleQuoted);
        let style = json.or(old.and_then(quotes)).or(quotes(node)).unwrap_or_default();
        quote::tagged(node, &quote::inline(node, style, in_flow))
    }

    fn line(&self, column: usize, text: &str) -> String {
        format!("{}{text}{}", " ".repeat(column), self.habits.newline)
    }

    /// Where a node stood, if it is moving here from text that is being removed.
    fn displaced(&self, node: &Node) -> Option<Range<usize>> {
        let is_local = node.span().source().is_some_and(|source| Arc::ptr_eq(source, self.source));
        Some(node.span().range()).filter(|range| is_local && self.is_removed(range.start))
    }

    fn displaced_comment_after(&self, node: &Node) -> &str {
        let rest =
            self.displaced(node).map_or("", |range| &self.scanner.0[range.end..self.scanner.line_end(range.end)]);
        if rest.starts_with([' ', '\t']) && rest.trim_start().starts_with('#') { rest } else { "" }
    }

    fn displaced_comments_above(&self, member: Member<'_>) -> Vec<&str> {
        let Some(range) = self.displaced(member.key.unwrap_or(member.value)) else { return Vec::new() };
        let mut start = self.scanner.line_start(range.start);
        // Comments above `- key: value` are the item's, not also the key's.
        if member.key.is_some() && self.scanner.indentation(range.start).is_none() {
            return Vec::new();
        }
        let mut comments = Vec::new();
        while start > 0 && self.is_removed(start - 1) {
            let above = self.scanner.line_start(start - 1);
            match self.scanner.0[above..start].trim() {
                "" => {}
                comment if comment.starts_with('#') => comments.push(comment),
                _ => break,
            }
            start = above;
        }
        comments.reverse();
        comments
    }
}
