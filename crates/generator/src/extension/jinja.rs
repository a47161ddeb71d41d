//! Renders one Jinja template. It sees its values and nothing else: no file, no environment.

mod depth;
mod detours;
mod words;

use std::sync::{Arc, LazyLock};

use cmgen_source::{Diagnostic, Result, Source};
use cmgen_yaml::{Entry, Node, Style, Tag, Value as YamlValue};
use minijinja::machinery::{self, CompiledTemplate, TemplateConfig};
use minijinja::syntax::SyntaxConfig;
use minijinja::{AutoEscape, Environment, ErrorKind, UndefinedBehavior, Value};

/// Bounds time and memory: an instruction burns one unit, and so do 64 bytes that are worked on.
const MAX_FUEL: u64 = 2_000_000;
/// This is well above the 1 MiB that a ConfigMap can hold.
const MAX_OUTPUT_BYTES: usize = 4 << 20;

static ENVIRONMENT: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut environment = Environment::new();
    environment.set_syntax(SyntaxConfig::builder().keep_trailing_newline(true).build().unwrap_or_default());
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_fuel(Some(MAX_FUEL));
    environment.set_recursion_limit(100);
    environment.set_debug(true);
    environment.remove_global("debug");
    words::install(&mut environment);
    depth::install(&mut environment);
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
        depth::check_chains(&ENVIRONMENT, source, &text)?;
        let output =
            stacker::grow(depth::STACK_BYTES, || self.run(&text).map_err(|error| self.explain(&error, source, &text)))?;
        if output.len() > MAX_OUTPUT_BYTES {
            let message = format!("this template's output exceeds the limit of {} MiB", MAX_OUTPUT_BYTES >> 20);
            return Err(Diagnostic::new(message).at(&source.span(0..0)));
        }
        Ok(output)
    }

    fn run(&self, text: &str) -> Result<String, minijinja::Error> {
        let syntax_config = ENVIRONMENT.syntax().clone();
        let config = TemplateConfig { syntax_config, default_auto_escape: Arc::new(|_| AutoEscape::None) };
        let CompiledTemplate { mut instructions, blocks, .. } = CompiledTemplate::new("template", text, &config)?;
        detours::add(&mut instructions);
        let mut text = String::new();
        let output = &mut machinery::make_string_output(&mut text);
        machinery::eval(&ENVIRONMENT, &instructions, self.converted.clone(), &blocks, output, AutoEscape::None)?;
        Ok(text)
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
                .help("look for a loop that runs too many times"),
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
        _ if scalar.style == Style::Plain => words::false_word(text),
        _ => None,
    };
    typed.filter(|typed| typed.to_string() == text).unwrap_or_else(|| Value::from(text))
}
