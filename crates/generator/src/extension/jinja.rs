//! Renders one Jinja template. It sees its values and nothing else: no file, no environment.

use std::fmt;
use std::io::Write;
use std::sync::{Arc, LazyLock};

use cmgen_source::{Diagnostic, Result, Source};
use cmgen_yaml::{Entry, Node, Style, Tag, Value as YamlValue};
use minijinja::syntax::SyntaxConfig;
use minijinja::value::{Object, ObjectRepr, ValueKind};
use minijinja::{AutoEscape, Environment, ErrorKind, UndefinedBehavior, Value};

/// Bounds time and memory: an instruction burns one unit, and so do 64 bytes that are worked on.
const MAX_FUEL: u64 = 2_000_000;
/// Well above the 1 MiB that a ConfigMap can hold.
const MAX_OUTPUT_BYTES: usize = 4 << 20;

static ENVIRONMENT: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut environment = Environment::new();
    environment.set_syntax(SyntaxConfig::builder().keep_trailing_newline(true).build().unwrap_or_default());
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_auto_escape_callback(|_| AutoEscape::None);
    environment.set_fuel(Some(MAX_FUEL));
    environment.set_recursion_limit(100);
    environment.set_debug(true);
    environment.remove_global("debug");
    // Jinja would print Python's `True` and `None`.
    environment.set_formatter(|out, state, value| match value.kind() {
        ValueKind::Bool => Ok(write!(out, "{}", value.is_true())?),
        ValueKind::None => Ok(out.write_str("null")?),
        _ => minijinja::escape_formatter(out, state, value),
    });
    environment
});

pub(super) struct Values<'a> {
    node: &'a Node,
    converted: Value,
}

impl<'a> Values<'a> {
    pub(super) fn new(node: &'a Node) -> Self {
        Self { node, converted: convert(node) }
    }

    pub(super) fn render(&self, source: &Arc<Source>) -> Result<String> {
        let text = source.text().replace("\r\n", "\n");
        let mut output = Bounded(Vec::new());
        let template = ENVIRONMENT.template_from_str(&text);
        let rendered =
            template.and_then(|template| template.render_captured_to(self.converted.clone(), &mut output).map(drop));
        rendered.map_err(|error| self.explain(&error, source, &text))?;
        Ok(String::from_utf8_lossy(&output.0).into_owned())
    }

    fn explain(&self, error: &minijinja::Error, source: &Arc<Source>, text: &str) -> Diagnostic {
        let line = source.line_range(error.line().unwrap_or(1).saturating_sub(1));
        let expression = error.range().and_then(|range| text.get(range)).unwrap_or_default();
        let start = line.start + source.text()[line.clone()].find(expression).unwrap_or(0);
        let at = source.span(start..(start + expression.len()).min(line.end));
        let is_name = |text: &&str| !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_.".contains(c));
        let diagnostic = match error.kind() {
            ErrorKind::UndefinedError => match Some(expression).filter(is_name) {
                Some(name) => Diagnostic::new(format!("`{name}` is not defined"))
                    .help("set it under `templateValues`, or give it a `| default(…)`")
                    .suggest(name, self.node.entries().iter().map(Entry::name)),
                None => Diagnostic::new("this uses a name that is not defined").help("set it under `templateValues`"),
            },
            ErrorKind::OutOfFuel => Diagnostic::new(format!("this template exceeds the limit of {MAX_FUEL} steps"))
                .help("look for a loop that runs away"),
            ErrorKind::WriteFailure => {
                Diagnostic::new(format!("this template's output exceeds the limit of {} MiB", MAX_OUTPUT_BYTES >> 20))
            }
            // The detail can quote a value.
            kind => match error.detail().filter(|_| !source.is_secret()) {
                Some(detail) => Diagnostic::new(format!("{kind} in this template: {detail}")),
                None => Diagnostic::new(format!("{kind} in this template")),
            },
        };
        diagnostic.at(&at)
    }
}

/// A number or boolean has its type only where that prints as it was spelt: `1.10` stays text.
fn convert(node: &Node) -> Value {
    let scalar = match node.value() {
        YamlValue::List(items) => return items.iter().map(convert).collect(),
        YamlValue::Map(entries) => {
            return Value::from_pairs(entries.iter().map(|entry| (entry.name(), convert(&entry.value))));
        }
        YamlValue::Scalar(scalar) => scalar,
    };
    let text = scalar.text.as_str();
    let typed = match scalar.tag {
        Tag::Null if !text.is_empty() => return Value::from(()),
        Tag::Int => text.parse::<i64>().ok().map(Value::from),
        Tag::Float => text.parse::<f64>().ok().map(Value::from),
        Tag::Bool if matches!(text, "true" | "false") => return Value::from(text == "true"),
        _ if scalar.style == Style::Plain && matches!(&*text.to_ascii_lowercase(), "false" | "no" | "off") => {
            return Value::from_object(FalseWord(text.to_owned()));
        }
        _ => None,
    };
    typed.filter(|number| number.to_string() == text).unwrap_or_else(|| Value::from(text))
}

/// A plain `no` or `off`: it prints as it was spelt, and is false in a condition.
#[derive(Debug)]
struct FalseWord(String);

impl Object for FalseWord {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn is_true(self: &Arc<Self>) -> bool {
        false
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

struct Bounded(Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_OUTPUT_BYTES {
            return Err(std::io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
