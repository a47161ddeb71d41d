//! MiniJinja follows expressions and values by recursion, so their depth is bounded before it can overflow the stack.

use std::sync::Arc;

use cmgen_source::{Diagnostic, Result, Source};
use cmgen_yaml::MAX_DEPTH;
use minijinja::machinery::{Token, tokenize};
use minijinja::value::{Rest, ValueKind, ValueOrKwargs};
use minijinja::{Environment, Error, ErrorKind, State, Value};

/// This stack holds the longest chain of operators within the limit, in a debug build too.
pub(super) const STACK_BYTES: usize = 64 << 20;

/// How many operators and filters one tag may have, and how many `elif` branches a template.
const MAX_CHAIN: usize = 5_000;

/// The filter that every value passes before it is stored in a variable.
pub(super) const CHECK_VALUE: &str = "check_value";
/// The filter that a value and a namespace pass before the one is stored in the other. It returns them in reverse.
pub(super) const CHECK_ATTRIBUTE: &str = "check_attribute";

/// Looking at this many items of a stored value costs one step.
const ITEMS_PER_STEP: u64 = 16;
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
    let namespace = Value::from_function(minijinja::functions::namespace);
    environment.add_function("namespace", move |state: &mut State, arguments: Rest<ValueOrKwargs>| {
        state.consume_fuel(STEPS_PER_NAMESPACE)?;
        namespace.call(state, &arguments.into_values())
    });
}

fn checked(state: &mut State, value: Value, holder: Option<&Value>) -> Result<Value, Error> {
    // A lazy sequence holds the one that it was made from, at a depth that cannot be seen.
    let value = if value.kind() == ValueKind::Iterable { state.apply_filter("list", &[value])? } else { value };
    visit(state, &value, holder, 0, &mut 0)?;
    Ok(value)
}

fn visit(state: &State, value: &Value, holder: Option<&Value>, depth: usize, seen: &mut u64) -> Result<(), Error> {
    *seen += 1;
    state.consume_fuel(seen.is_multiple_of(ITEMS_PER_STEP).into())?;
    let Some(object) = value.as_object() else { return Ok(()) };
    if depth > MAX_DEPTH || holder.is_some_and(|holder| minijinja::tests::is_sameas(holder, value)) {
        let message = format!("a value contains itself, or is nested deeper than the limit of {MAX_DEPTH} levels");
        return Err(Error::new(ErrorKind::InvalidOperation, message));
    }
    let keys = object.try_iter().into_iter().flatten();
    let values = (value.kind() == ValueKind::Map).then(|| object.try_iter_pairs()).flatten().into_iter().flatten();
    keys.chain(values.map(|(_, value)| value)).try_for_each(|child| visit(state, &child, holder, depth + 1, seen))
}
