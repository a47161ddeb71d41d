//! MiniJinja follows expressions and values by recursion, so their depth is bounded before it can overflow the stack.
//!
//! It also prints a value before it counts the cost. So the size of a value is counted when the value is made.

use std::sync::Arc;

use cmgen_source::{Diagnostic, Result, Source};
use cmgen_yaml::MAX_DEPTH;
use minijinja::machinery::{Token, tokenize};
use minijinja::value::{Rest, ValueKind, ValueOrKwargs};
use minijinja::{Environment, Error, ErrorKind, State, Value, filters};

/// This stack holds the longest chain of operators within the limit, in a debug build too.
pub(super) const STACK_BYTES: usize = 64 << 20;

/// How many operators and filters one tag may have, and how many `elif` branches a template.
const MAX_CHAIN: usize = 5_000;

/// The filter that a value passes when it is stored in a variable, or when it may repeat another value.
pub(super) const CHECK_VALUE: &str = "check_value";
/// The filter that a value and a namespace pass before the one is stored in the other. It returns them in reverse.
pub(super) const CHECK_ATTRIBUTE: &str = "check_attribute";

/// This many bytes of a value cost one step.
const BYTES_PER_STEP: u64 = 128;
/// Each item of a value counts as this many bytes, beside its text.
const BYTES_PER_ITEM: u64 = 8;
/// Namespaces can be linked one to the next without a check of the whole chain, so their price limits its length.
const STEPS_PER_NAMESPACE: u64 = 100;

/// Refuses a chain of operators that is too long. `text` has the lines of `source`.
pub(super) fn check_chains(environment: &Environment<'_>, source: &Arc<Source>, text: &str) -> Result<()> {
    let (mut operators, mut branches) = (0, 0);
    for (token, span) in tokenize(text, false, environment.syntax().clone()).map_while(Result::ok) {
        match token {
            Token::VariableStart | Token::BlockStart => operators = 0,
            Token::Ident("elif") => branches += 1,
            Token::Ident("and" | "or" | "not" | "if" | "is" | "in") => operators += 1,
            Token::Plus | Token::Minus | Token::Mul | Token::Div | Token::FloorDiv | Token::Pow | Token::Mod => {
                operators += 1
            }
            Token::Tilde | Token::Pipe | Token::Dot | Token::BracketOpen | Token::ParenOpen => operators += 1,
            _ => {}
        }
        if operators.max(branches) > MAX_CHAIN {
            let line = source.line_range(text[..span.start_offset as usize].matches('\n').count());
            let what = if branches > MAX_CHAIN { "`elif` branches" } else { "operators in one tag" };
            return Err(Diagnostic::new(format!("this template exceeds the limit of {MAX_CHAIN} {what}"))
                .at(&source.span(line.start..line.start))
                .help("use a loop, or move the data to `templateValues`"));
        }
    }
    Ok(())
}

pub(super) fn install(environment: &mut Environment<'static>) {
    environment.add_filter(CHECK_VALUE, |state: &mut State, value: Value| checked(state, value, None));
    environment.add_filter(CHECK_ATTRIBUTE, |state: &mut State, value: Value, namespace: Value| {
        Ok::<_, Error>(vec![namespace.clone(), checked(state, value, Some(&namespace))?])
    });
    let tojson = Value::from_function(filters::tojson);
    environment.add_filter("tojson", move |state: &mut State, arguments: Rest<ValueOrKwargs>| {
        let arguments = arguments.into_values();
        Meter { state, holder: None, indent: width_in(&arguments, "indent"), bytes: 0 }.visit(&arguments[0], 0)?;
        tojson.call(state, &arguments)
    });
    let namespace = Value::from_function(minijinja::functions::namespace);
    environment.add_function("namespace", move |state: &mut State, arguments: Rest<ValueOrKwargs>| {
        state.consume_fuel(STEPS_PER_NAMESPACE)?;
        namespace.call(state, &arguments.into_values())
    });
}

/// Runs the filter `indent`, after its spaces are paid for.
pub(super) fn indent(state: &mut State, arguments: Rest<ValueOrKwargs>) -> Result<Value, Error> {
    let arguments = arguments.into_values();
    let lines = arguments[0].to_string().split('\n').count() as u64;
    state.consume_fuel(lines.saturating_mul(width_in(&arguments, "width")) / BYTES_PER_STEP)?;
    Value::from_function(filters::indent).call(state, &arguments)
}

/// The number that a filter was given as its first argument, or under `name`.
fn width_in(arguments: &[Value], name: &str) -> u64 {
    let given = arguments.get(1).and_then(|it| if it.is_kwargs() { it.get_attr(name).ok() } else { Some(it.clone()) });
    given.and_then(|width| u64::try_from(width).ok()).unwrap_or(0)
}

fn checked(state: &mut State, value: Value, holder: Option<&Value>) -> Result<Value, Error> {
    // A lazy sequence holds the one that it was made from, at a depth that cannot be seen.
    let value = if value.kind() == ValueKind::Iterable { state.apply_filter("list", &[value])? } else { value };
    Meter { state, holder, indent: 0, bytes: 0 }.visit(&value, 0)?;
    Ok(value)
}

/// Pays for the size that a value has when it is printed.
struct Meter<'a, 'template, 'env> {
    state: &'a State<'template, 'env>,
    /// The namespace in which the value is to be stored.
    holder: Option<&'a Value>,
    /// The spaces for each level.
    indent: u64,
    /// What has been seen and is not yet paid for.
    bytes: u64,
}

impl Meter<'_, '_, '_> {
    fn visit(&mut self, value: &Value, depth: usize) -> Result<(), Error> {
        let own = BYTES_PER_ITEM + value.as_str().map_or(0, str::len) as u64;
        self.bytes = self.indent.saturating_mul(depth as u64).saturating_add(self.bytes + own);
        if self.bytes >= BYTES_PER_STEP {
            self.state.consume_fuel(self.bytes / BYTES_PER_STEP)?;
            self.bytes %= BYTES_PER_STEP;
        }
        let Some(object) = value.as_object() else { return Ok(()) };
        if depth > MAX_DEPTH || self.holder.is_some_and(|holder| minijinja::tests::is_sameas(holder, value)) {
            let message = format!("a value contains itself, or is nested deeper than the limit of {MAX_DEPTH} levels");
            return Err(Error::new(ErrorKind::InvalidOperation, message));
        }
        let keys = object.try_iter().into_iter().flatten();
        let values = (value.kind() == ValueKind::Map).then(|| object.try_iter_pairs()).flatten().into_iter().flatten();
        keys.chain(values.map(|(_, value)| value)).try_for_each(|child| self.visit(&child, depth + 1))
    }
}
