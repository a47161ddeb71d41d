//! The tree of a TOML document. Arrays and inline tables are flow nodes, and a table's span is its header.

use std::ops::Range;
use std::sync::Arc;

use cmgen_source::{Result, Source, Span};
use cmgen_yaml::{Entry, MAX_DEPTH, Node, Scalar, Style, Tag, Value};
use toml_edit::{Item, Table, TableLike};

use crate::syntax::too_deep;

pub(super) fn of_table(table: &Table, source: &Arc<Source>, depth: usize) -> Result<Node> {
    let span = span(table.span(), source);
    Ok(Node::map(entries(table, &span, source, depth)?, &span))
}

fn entries(table: &dyn TableLike, at: &Span, source: &Arc<Source>, depth: usize) -> Result<Vec<Entry>> {
    if depth >= MAX_DEPTH {
        return Err(too_deep(at));
    }
    let entry = |(name, item): (&str, &Item)| {
        let key = Node::string(name, &span(table.key(name).and_then(|key| key.span()), source));
        let value = match item {
            Item::None => Node::null(key.span()),
            Item::Value(value) => of_value(value, source, depth + 1)?,
            Item::Table(table) => of_table(table, source, depth + 1)?,
            Item::ArrayOfTables(tables) => {
                let items = tables.iter().map(|table| of_table(table, source, depth + 2));
                Node::list(items.collect::<Result<_>>()?, key.span())
            }
        };
        Ok(Entry { key, value })
    };
    table.iter().map(entry).collect()
}

fn of_value(value: &toml_edit::Value, source: &Arc<Source>, depth: usize) -> Result<Node> {
    use toml_edit::Value::*;
    let span = span(value.span(), source);
    let as_written = |tag| Value::Scalar(Scalar::new(span.text(), tag));
    let (value, is_flow) = match value {
        String(text) => (Value::Scalar(Scalar::new(text.value(), Tag::Str).with_style(Style::DoubleQuoted)), false),
        Integer(_) => (as_written(Tag::Int), false),
        Float(_) => (as_written(Tag::Float), false),
        Boolean(_) => (as_written(Tag::Bool), false),
        Datetime(_) => (as_written(Tag::Timestamp), false),
        Array(items) => {
            (Value::List(items.iter().map(|item| of_value(item, source, depth + 1)).collect::<Result<_>>()?), true)
        }
        InlineTable(table) => (Value::Map(entries(table, &span, source, depth)?), !table.is_dotted()),
    };
    Ok(Node::with_layout(value, span, is_flow))
}

fn span(range: Option<Range<usize>>, source: &Arc<Source>) -> Span {
    source.span(range.unwrap_or_default())
}
