//! Writes a replacement's value to every field that a path matches, also inside JSON or YAML text.

use std::cell::RefCell;

use cmgen_resource::compile_regex;
use cmgen_source::{Diagnostic, Result, Source, Span};
use cmgen_yaml::{Entry, Node, Scalar, Style, Tag, Text, Value};

use crate::config::FieldOptions;
use crate::ledger::Ledger;
use crate::transform::path::{self, child, child_mut, is_into_list, wrong_kind};

#[derive(Clone, Copy)]
pub(super) struct FieldWriter<'a> {
    pub value: &'a Node,
    pub options: &'a FieldOptions,
    /// The target's entry, which gives its span to the fields that it creates.
    pub at: &'a Span,
    pub ledger: &'a RefCell<Ledger>,
}

impl FieldWriter<'_> {
    pub(super) fn apply(&self, root: &mut Node, segments: &[Text]) -> Result<()> {
        let found = match text_on_the_way(root, segments) {
            Some(route) => {
                let inner = &segments[route.len()..];
                self.inside_text(route.into_iter().fold(root, child_mut), inner)?
            }
            None => self.write_matches(root, segments, 0)?,
        };
        if found > 0 {
            return Ok(());
        }
        Err(Diagnostic::new("the path matches no field").help("correct it, or add `options: {create: true}`"))
    }

    /// Parses a string, writes into that, and puts the result back as text. `delimiter` has no effect here.
    fn inside_text(&self, holder: &mut Node, segments: &[Text]) -> Result<usize> {
        let mut document = parse(holder)?;
        let options = FieldOptions { create: self.options.create, ..FieldOptions::default() };
        let found = FieldWriter { options: &options, ..*self }.write_matches(&mut document, segments, 0)?;
        let mut text = String::new();
        let write = match holder.text() {
            old if !is_json(old) => cmgen_yaml::write_restyled,
            old if old.contains('\n') && old.contains("  ") => cmgen_yaml::write_json_indented,
            _ => cmgen_yaml::write_json,
        };
        // Text that no longer fits its type, such as a word in a JSON number, leaves the string as it was.
        if write(&document, &mut text).is_ok() && !holder.is_null() {
            *holder = self.with_text(holder, text.trim());
        }
        Ok(found)
    }

    /// Returns how many fields matched.
    fn write_matches(&self, node: &mut Node, segments: &[Text], depth: usize) -> Result<usize> {
        let Some((segment, rest)) = segments.split_first() else { return self.write_field(node, depth).map(|()| 1) };
        if node.is_null() {
            // kustomize creates the field in a value that it then prints as null.
            return Ok(usize::from(self.options.create && segment != "*"));
        }
        if !is_into_list(segment) && segment != "*" {
            return self.through_key(node, segment, rest, depth + 1);
        }
        if !node.is_list() {
            return Err(wrong_kind(node, segment));
        }
        let length = node.items().len();
        match (segment.parse::<usize>(), path::condition(segment)?) {
            (Ok(index), _) if index < length || (index == length && self.options.create) => {
                if index == length
                    && let Some(items) = node.items_mut()
                {
                    items.push(self.blank_for(rest));
                }
                self.write_matches(child_mut(node, index), rest, depth + 1)
            }
            (Ok(index), _) => Err(Diagnostic::new(format!("there is no item {index} in a list of {length}"))
                .help("items are counted from 0; with `create`, the next index adds one")),
            (_, Some((field, pattern))) => self.through_condition(node, field, pattern, rest, depth + 1),
            _ => (0..length).map(|index| self.write_matches(child_mut(node, index), rest, depth + 1)).sum(),
        }
    }

    fn through_key(&self, map: &mut Node, key: &str, rest: &[Text], depth: usize) -> Result<usize> {
        if !map.is_map() {
            return Err(wrong_kind(map, key));
        }
        if self.options.create && map.get(key).is_none() {
            map.insert(key, self.blank_for(rest));
        }
        match map.get_mut(key) {
            // Text that is reached through a pattern is searched, but the change to it is lost.
            Some(text) if text.is_scalar() && !rest.is_empty() => self.write_matches(&mut parse(text)?, rest, 0),
            Some(field) => self.write_matches(field, rest, depth),
            None => Ok(0),
        }
    }

    /// `[field=pattern]` is an unanchored regular expression, tried on the value as it is quoted.
    fn through_condition(
        &self,
        list: &mut Node,
        field: &str,
        pattern: &str,
        rest: &[Text],
        depth: usize,
    ) -> Result<usize> {
        let is_literal = regex::escape(&pattern.replace('-', "")).len() == pattern.replace('-', "").len();
        let regex = (!is_literal).then(|| compile_regex("", pattern, "")).transpose()?;
        let matches = |item: &Node| {
            let spelling = if field.is_empty() { Some(item) } else { item.get(field) }.map(spelling);
            spelling.is_some_and(|text| {
                regex.as_ref().map_or_else(|| text.contains(pattern), |regex| regex.is_match(&text))
            })
        };
        let rest = if field.is_empty() { &[] } else { rest };
        let mut found = 0;
        for index in 0..list.items().len() {
            if matches(child(list, index)) {
                found += self.write_matches(child_mut(list, index), rest, depth)?;
            }
        }
        if found > 0 || !self.options.create {
            return Ok(found);
        }
        let value = Node::scalar(Scalar::new(pattern, Tag::Untagged), self.at);
        let mut item = if field.is_empty() { value } else { Node::map(vec![Entry::new(field, value)], self.at) };
        if !matches(&item) {
            return Err(Diagnostic::new(format!(
                "no item matches `{pattern}`, and one cannot be created from a pattern"
            )));
        }
        found = self.write_matches(&mut item, rest, depth)?;
        if let Some(items) = list.items_mut() {
            items.push(item);
        }
        Ok(found)
    }

    /// What to create so that `rest` can be followed from it.
    fn blank_for(&self, rest: &[Text]) -> Node {
        match rest.first() {
            Some(next) if is_into_list(next) => Node::list(Vec::new(), self.at),
            None if self.value.is_scalar() => Node::scalar(Scalar::new("", Tag::Untagged), self.at),
            _ => Node::map(Vec::new(), self.at),
        }
    }

    /// A scalar takes only the value's text and keeps its type; a list or map is replaced whole.
    fn write_field(&self, field: &mut Node, depth: usize) -> Result<()> {
        self.ledger.borrow_mut().copy(self.value, depth)?;
        let delimiter = self.options.delimiter.as_str();
        *field = match field.as_scalar() {
            Some(_) if delimiter.is_empty() => self.with_text(field, self.value.text()),
            Some(old) => {
                let mut parts: Vec<&str> = old.text.split(delimiter).collect();
                match usize::try_from(self.options.index) {
                    Ok(index) if index < parts.len() => parts[index] = self.value.text(),
                    Ok(_) => parts.push(self.value.text()),
                    Err(_) => parts.insert(0, self.value.text()),
                }
                self.with_text(field, &parts.join(delimiter))
            }
            None if delimiter.is_empty() => self.value.clone(),
            None => return Err(Diagnostic::new(format!("`delimiter` cannot split {}", field.describe()))),
        };
        Ok(())
    }

    fn with_text(&self, field: &Node, text: &str) -> Node {
        let mut field = field.clone();
        if let Some(scalar) = field.scalar_mut() {
            scalar.text = text.into();
            scalar.secret |= self.value.holds_secret();
        }
        field
    }
}

/// The indexes that lead to a scalar before the path has ended, following exact matches only.
fn text_on_the_way(root: &Node, segments: &[Text]) -> Option<Vec<usize>> {
    let mut route = Vec::new();
    let mut node = root;
    for segment in &segments[..segments.len() - 1] {
        let index = path::step(node, segment).ok()??;
        route.push(index);
        node = child(node, index);
        if node.is_scalar() {
            return Some(route);
        }
    }
    None
}

fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '['])
}

fn parse(holder: &Node) -> Result<Node> {
    let source = Source::embedded(holder.span(), holder.text());
    if holder.holds_secret() {
        source.mark_secret();
    }
    // YAML is written back with its anchors and aliases.
    let parse = if is_json(holder.text()) { cmgen_yaml::parse_first } else { cmgen_yaml::parse_verbatim };
    parse(&source)?.ok_or_else(|| {
        Diagnostic::new("the path leads into an empty value")
            .related(holder.span(), "here")
            .help("write `{}` for an empty map")
    })
}

fn spelling(node: &Node) -> String {
    match node.value() {
        Value::Scalar(scalar) if scalar.style == Style::Plain => scalar.text.to_string(),
        Value::Scalar(scalar) if scalar.style == Style::SingleQuoted => format!("'{}'", scalar.text),
        Value::Scalar(scalar) if scalar.style == Style::DoubleQuoted => format!("{:?}", scalar.text.as_str()),
        _ => {
            let mut text = String::new();
            cmgen_yaml::write_restyled(node, &mut text).ok();
            text.trim().to_owned()
        }
    }
}
