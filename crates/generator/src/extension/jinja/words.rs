//! Where a template follows YAML and not Python: `off` is text that is false, and a boolean prints as `true`.

use minijinja::value::{Kwargs, Rest, ValueKind, ValueOrKwargs, from_args};
use minijinja::{Environment, Error, State, Value, filters};

/// The filter that decides every condition.
pub(super) const TO_BOOLEAN: &str = "bool";
/// The filter that makes text of each side of `~`.
pub(super) const TO_TEXT: &str = "string";
/// The test that `select` and its kin are given when they have none.
const IS_TRUE: &str = "is_true_in_yaml";

/// Makes a plain `no` or `off` a string like any other, but with a mark by which a condition knows it.
///
/// The mark is the one for text that needs no escaping, which is free because nothing is escaped here.
pub(super) fn false_word(text: &str) -> Option<Value> {
    spells_false(text).then(|| Value::from_safe_string(text.to_owned()))
}

fn spells_false(text: &str) -> bool {
    ["false", "no", "off"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

fn is_false_word(value: &Value) -> bool {
    value.is_safe() && value.as_str().is_some_and(spells_false)
}

fn is_true(state: &State, value: &Value) -> Result<bool, Error> {
    Ok(!is_false_word(value) && filters::bool(state, value)?)
}

/// Spells a boolean or null as YAML does, where Jinja would write `True` and `None`.
fn spelt(value: &Value) -> Value {
    match value.kind() {
        ValueKind::Bool => Value::from(value.is_true().to_string()),
        ValueKind::None => Value::from("null"),
        _ => value.clone(),
    }
}

pub(super) fn install(environment: &mut Environment<'static>) {
    environment.set_formatter(|out, state, value| minijinja::escape_formatter(out, state, &spelt(value)));
    install_conditions(environment);
    install_spelling(environment);
}

fn install_conditions(environment: &mut Environment<'static>) {
    environment.add_filter(TO_BOOLEAN, is_true);
    environment.add_test(IS_TRUE, is_true);
    for name in ["default", "d"] {
        adjust(environment, name, Value::from_function(filters::default), |arguments| {
            if arguments.get(2).is_some_and(Value::is_true) && is_false_word(&arguments[0]) {
                arguments[0] = Value::from(false);
            }
        });
    }
    for (name, filter, count_without_test) in [
        ("select", Value::from_function(filters::select), 1),
        ("reject", Value::from_function(filters::reject), 1),
        ("selectattr", Value::from_function(filters::selectattr), 2),
        ("rejectattr", Value::from_function(filters::rejectattr), 2),
    ] {
        adjust(environment, name, filter, move |arguments| {
            arguments.extend((arguments.len() == count_without_test).then(|| Value::from(IS_TRUE)));
        });
    }
}

fn install_spelling(environment: &mut Environment<'static>) {
    // Each of these filters takes its first few arguments for text.
    for (name, filter, texts) in [
        (TO_TEXT, Value::from_function(filters::string), 1),
        ("capitalize", Value::from_function(filters::capitalize), 1),
        ("e", Value::from_function(filters::escape), 1),
        ("escape", Value::from_function(filters::escape), 1),
        ("indent", Value::from_function(super::depth::indent), 1),
        ("lower", Value::from_function(filters::lower), 1),
        ("replace", Value::from_function(filters::replace), 3),
        ("safe", Value::from_function(filters::safe), 1),
        ("trim", Value::from_function(filters::trim), 1),
    ] {
        adjust(environment, name, filter, move |arguments| {
            arguments.iter_mut().take(texts).for_each(|argument| *argument = spelt(argument));
        });
    }
    adjust(environment, "format", Value::from_function(filters::format), |arguments| {
        // For `%d` a boolean must stay a number.
        if !arguments.first().and_then(Value::as_str).is_some_and(|format| format.contains("%d")) {
            arguments.iter_mut().for_each(|argument| *argument = spelt(argument));
        }
    });
    environment.add_filter("join", join);
}

fn join(state: &mut State, items: Value, arguments: Rest<ValueOrKwargs>) -> Result<Value, Error> {
    let arguments = arguments.into_values();
    let (joiner, attribute, named): (Option<Value>, Option<Value>, Kwargs) = from_args(&arguments)?;
    let joiner = joiner.or(named.get("d")?).unwrap_or(Value::from(""));
    let attribute = attribute.or(named.get("attribute")?);
    named.assert_all_used()?;
    let items = match attribute {
        Some(attribute) => state.apply_filter("map", &[items, Kwargs::from_iter([("attribute", attribute)]).into()])?,
        None => items,
    };
    let texts = state.apply_filter("map", &[items, Value::from(TO_TEXT)])?;
    Value::from_function(filters::join).call(state, &[texts, joiner])
}

/// Replaces a built-in filter with one that first changes the arguments, of which the input is the first.
fn adjust(
    environment: &mut Environment<'static>,
    name: &'static str,
    filter: Value,
    change: impl Fn(&mut Vec<Value>) + Send + Sync + 'static,
) {
    environment.add_filter(name, move |state: &mut State, arguments: Rest<ValueOrKwargs>| {
        let mut arguments = arguments.into_values();
        change(&mut arguments);
        filter.call(state, &arguments)
    });
}
