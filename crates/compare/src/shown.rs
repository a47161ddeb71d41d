//! Names and values in the form in which `diff` and `explain` may show them.

use std::borrow::Cow;
use std::fmt;

use anstyle::Style;
use cmgen_resource::Resource;
use cmgen_resource::secrecy::{REDACTED, text_of};
use cmgen_source::words::counted;
use cmgen_source::{Colour, printable};
use cmgen_yaml::{Node, Style as ScalarStyle, Tag, Value, is_yaml11_non_string, own_tag};
use serde::Serialize;
use serde_json::Value as Json;

/// What is laid out to fit in this many columns is readable in any terminal.
pub(crate) const WIDTH: usize = 80;

#[derive(Clone, Debug, PartialEq)]
pub enum Shown {
    Secret,
    /// Holds the number of bytes.
    Binary(usize),
    Plain(Json),
}

impl Shown {
    /// The value of a setting in a file. Numbers keep their spelling, because the file's reader decides their meaning.
    pub(crate) fn of_setting(value: &Node) -> Self {
        Self::Plain(setting_as_json(value))
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        self.as_json().and_then(Json::as_str)
    }

    pub(crate) fn as_json(&self) -> Option<&Json> {
        match self {
            Self::Plain(value) => Some(value),
            Self::Secret | Self::Binary(_) => None,
        }
    }

    /// Sets a field of a JSON object, or else the flag that says why it is left out.
    pub(crate) fn put_in(&self, fields: &mut Json, name: &str) {
        match self {
            Self::Plain(value) => fields[name] = value.clone(),
            Self::Secret => fields["secret"] = true.into(),
            Self::Binary(_) => fields["binary"] = true.into(),
        }
    }

    /// The value on one line, unless it needs several.
    pub(crate) fn inline(&self) -> Option<String> {
        match self {
            Self::Secret => Some(REDACTED.into()),
            Self::Binary(bytes) => Some(format!("<binary, {}>", counted(*bytes, "byte"))),
            Self::Plain(value) => inline(value),
        }
    }

    /// The lines of a text, or of a list or map in the manner of YAML.
    pub(crate) fn lines(&self) -> Vec<String> {
        match self {
            Self::Plain(value) => lines(value),
            other => Vec::from_iter(other.inline()),
        }
    }
}

fn setting_as_json(node: &Node) -> Json {
    let scalar = match node.value() {
        Value::List(items) => return items.iter().map(setting_as_json).collect(),
        Value::Map(entries) => return entries.iter().map(|it| (it.name(), setting_as_json(&it.value))).collect(),
        Value::Scalar(scalar) => scalar,
    };
    let text = scalar.text.as_str();
    // Some readers take a bare `no` for false, so its quotes count.
    let is_quoted_word =
        || scalar.written != ScalarStyle::Plain && Tag::of(text) == Tag::Str && is_yaml11_non_string(text);
    match (own_tag(node), scalar.tag) {
        (Some(tag), _) => format!("{tag} {text}").into(),
        (_, Tag::Null) => Json::Null,
        (_, Tag::Str) if is_quoted_word() => format!("\"{text}\"").into(),
        (_, Tag::Str) => text.into(),
        _ => text.parse::<Json>().ok().filter(|it| it.to_string().eq(text)).unwrap_or_else(|| text.into()),
    }
}

fn inline(value: &Json) -> Option<String> {
    match value {
        Json::String(text) if text.trim_end_matches('\n').contains('\n') => None,
        Json::String(text) if text.is_empty() || text.trim() != text || text.contains('→') => Some(value.to_string()),
        Json::String(text) => Some(text.clone()),
        Json::Array(items) if !items.is_empty() => None,
        Json::Object(fields) if !fields.is_empty() => None,
        other => Some(other.to_string()),
    }
}

fn lines(value: &Json) -> Vec<String> {
    let field = |(name, value): (&String, &Json)| match inline(value) {
        Some(text) => vec![format!("{name}: {text}")],
        None => {
            let head = format!("{name}:{}", if value.is_string() { " |" } else { "" });
            std::iter::once(head).chain(lines(value).iter().map(|line| format!("  {line}"))).collect()
        }
    };
    let item = |item| {
        let marks = std::iter::once("- ").chain(std::iter::repeat("  "));
        marks.zip(lines(item)).map(|(mark, line)| format!("{mark}{line}"))
    };
    match (inline(value), value) {
        (Some(text), _) => vec![text],
        (_, Json::Object(fields)) => fields.iter().flat_map(field).collect(),
        (_, Json::Array(items)) => items.iter().flat_map(item).collect(),
        _ => value.as_str().unwrap_or_default().split_terminator('\n').map(String::from).collect(),
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct ObjectName {
    pub kind: String,
    pub namespace: Option<String>,
    pub name: String,
}

impl ObjectName {
    pub(crate) fn of(object: &Resource) -> Self {
        let mut name = Self::in_tree(&object.root);
        name.namespace.take_if(|_| object.id().cluster_scoped);
        name
    }

    pub(crate) fn in_tree(root: &Node) -> Self {
        let text = |field| root.get_in(&["metadata", field]).map_or("", text_of).to_owned();
        let namespace = Some(text("namespace")).filter(|namespace| !namespace.is_empty());
        Self { kind: root.text_in(&["kind"]).into(), namespace, name: text("name") }
    }

    /// `shop/settings`.
    pub(crate) fn qualified(&self) -> String {
        self.namespace.as_ref().map_or_else(|| self.name.clone(), |namespace| format!("{namespace}/{}", self.name))
    }
}

impl fmt::Display for ObjectName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.qualified())
    }
}

/// Users' text on one line, with nothing in it that a terminal obeys.
pub(crate) fn one_line(text: &str) -> Cow<'_, str> {
    let text = printable(text);
    if text.contains('\n') { text.replace('\n', "\\n").into() } else { text }
}

/// [`one_line`] in a style.
pub(crate) fn paint(text: &str, style: Style, colour: Colour) -> String {
    let style = if colour == Colour::On { style } else { Style::new() };
    format!("{style}{}{style:#}", one_line(text))
}
