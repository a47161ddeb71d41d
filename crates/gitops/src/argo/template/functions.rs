//! The functions of Go, Sprig and Argo CD that ApplicationSets use. Any other is named as not supported.

use std::borrow::Cow;

use cmgen_resource::compile_regex;
use cmgen_source::{Source, Span};
use serde_json::Value::{Array, Null, Object, String as Str};
use serde_json::{Map, Value};

use super::{Allowance, Failure};
use crate::json;

pub(super) fn call(name: &str, arguments: &[Value], allowance: &Allowance) -> Result<Value, Failure> {
    // These repeat one argument for each piece of another, so their result is paid for before it is made.
    let product = match (name, arguments) {
        ("replace", [Str(old), Str(new), Str(text)]) => text.matches(old).count().saturating_mul(new.len()),
        ("regexReplaceAll", [_, Str(text), Str(new)]) => text.len().saturating_mul(new.len()),
        ("join", [Str(separator), Array(items)]) => items.len().saturating_mul(separator.len()),
        ("indent" | "nindent", [width, Str(text)]) => {
            count(width).unwrap_or(0).saturating_mul(text.lines().count() + 1)
        }
        _ => 0,
    };
    allowance.spend(product)?;
    logic(name, arguments)
        .or_else(|| collections(name, arguments))
        .or_else(|| strings(name, arguments))
        .or_else(|| conversions(name, arguments))
        .ok_or_else(|| Failure::Unsupported(format!("`{name}` with these arguments")))
}

fn logic(name: &str, arguments: &[Value]) -> Option<Value> {
    Some(match (name, arguments) {
        ("and" | "or", [.., last]) => last.clone(),
        ("not" | "empty", [value]) => (!is_true(value)).into(),
        ("eq", [value, others @ ..]) => others.contains(value).into(),
        ("ne", [one, other]) => (one != other).into(),
        ("lt", [one, other]) => (one.as_f64()? < other.as_f64()?).into(),
        ("le", [one, other]) => (one.as_f64()? <= other.as_f64()?).into(),
        ("gt", [one, other]) => (one.as_f64()? > other.as_f64()?).into(),
        ("ge", [one, other]) => (one.as_f64()? >= other.as_f64()?).into(),
        ("add", [one, other]) => integer(one).checked_add(integer(other))?.into(),
        ("sub", [one, other]) => integer(one).checked_sub(integer(other))?.into(),
        ("default", [default, given @ ..]) => given.iter().find(|it| is_true(it)).unwrap_or(default).clone(),
        ("coalesce", values) => values.iter().find(|it| is_true(it)).cloned().unwrap_or_default(),
        ("ternary", [yes, no, condition]) => if condition.as_bool()? { yes } else { no }.clone(),
        _ => return None,
    })
}

fn collections(name: &str, arguments: &[Value]) -> Option<Value> {
    Some(match (name, arguments) {
        ("index", [value, keys @ ..]) => keys.iter().try_fold(value, member)?.clone(),
        ("dig", [keys @ .., default, map]) => {
            keys.iter().try_fold(map, |map, key| map.get(key.as_str()?)).unwrap_or(default).clone()
        }
        ("get", [Object(map), Str(key)]) => map.get(key).cloned().unwrap_or_else(|| "".into()),
        ("hasKey", [map @ (Object(_) | Null), Str(key)]) => map.get(key).is_some().into(),
        ("has", [wanted, Array(items)]) => items.contains(wanted).into(),
        ("len", [Str(text)]) => text.len().into(),
        ("len", [Array(items)]) => items.len().into(),
        ("len", [Object(map)]) => map.len().into(),
        ("list", items) => items.into(),
        ("dict", pairs) => pairs.chunks(2).map(|pair| (printed(&pair[0]), pair.get(1).cloned())).collect(),
        ("first", [Array(items)]) => items.first().cloned().into(),
        ("last", [Array(items)]) => items.last().cloned().into(),
        ("rest", [Array(items)]) => items.get(1..)?.into(),
        ("slice", [Array(items), start]) => items.get(count(start)?..)?.into(),
        ("slice", [Array(items), start, end]) => items.get(count(start)?..count(end)?)?.into(),
        ("join", [Str(separator), Array(items)]) => Vec::from_iter(items.iter().map(printed)).join(separator).into(),
        ("splitList", [Str(separator), Str(text)]) => text.split(separator).collect(),
        ("split", [Str(separator), Str(text)]) => {
            text.split(separator).enumerate().map(|(index, part)| (format!("_{index}"), part)).collect()
        }
        _ => return None,
    })
}

fn strings(name: &str, arguments: &[Value]) -> Option<Value> {
    let regex = |pattern: &str| compile_regex("", pattern, "").ok();
    Some(match (name, arguments) {
        ("lower", [Str(text)]) => text.to_lowercase().into(),
        ("upper", [Str(text)]) => text.to_uppercase().into(),
        ("trim", [Str(text)]) => text.trim().into(),
        ("trimAll", [Str(signs), Str(text)]) => text.trim_matches(|sign| signs.contains(sign)).into(),
        ("trimPrefix", [Str(prefix), Str(text)]) => text.strip_prefix(prefix).unwrap_or(text).into(),
        ("trimSuffix", [Str(suffix), Str(text)]) => text.strip_suffix(suffix).unwrap_or(text).into(),
        ("trunc", [length, Str(text)]) => text.get(..count(length)?.min(text.len()))?.into(),
        ("replace", [Str(old), Str(new), Str(text)]) => text.replace(old, new).into(),
        ("contains", [Str(part), Str(text)]) => text.contains(part).into(),
        ("hasPrefix", [Str(prefix), Str(text)]) => text.starts_with(prefix).into(),
        ("hasSuffix", [Str(suffix), Str(text)]) => text.ends_with(suffix).into(),
        ("base", [Str(path)]) => path.trim_end_matches('/').rsplit('/').next()?.into(),
        ("dir", [Str(path)]) => path.rsplit_once('/').map_or(".", |(folder, _)| folder).into(),
        ("indent", [width, Str(text)]) => indented(count(width)?, text).into(),
        ("nindent", [width, Str(text)]) => format!("\n{}", indented(count(width)?, text)).into(),
        ("regexMatch", [Str(pattern), Str(text)]) => regex(pattern)?.is_match(text).into(),
        ("regexFind", [Str(pattern), Str(text)]) => regex(pattern)?.find(text).map_or("", |it| it.as_str()).into(),
        ("regexReplaceAll", [Str(pattern), Str(text), Str(new)]) => regex(pattern)?.replace_all(text, new).into(),
        ("normalize", [Str(text)]) => normalized(text).into(),
        ("slugify", [Str(text)]) => slug(text, 50, true).into(),
        ("slugify", [length, Str(text)]) => slug(text, count(length)?, true).into(),
        ("slugify", [length, at_words, Str(text)]) => slug(text, count(length)?, at_words.as_bool()?).into(),
        _ => return None,
    })
}

fn conversions(name: &str, arguments: &[Value]) -> Option<Value> {
    Some(match (name, arguments) {
        ("toString" | "print", [value]) => printed(value).into(),
        ("print", values) => values.iter().map(Value::as_str).collect::<Option<String>>()?.into(),
        ("printf", [Str(format), values @ ..]) => formatted(format, values)?.into(),
        ("quote" | "squote", [Null]) => "".into(),
        ("quote", [value]) => Value::from(printed(value)).to_string().into(),
        ("squote", [value]) => format!("'{}'", printed(value)).into(),
        ("int" | "atoi", [value]) => integer(value).into(),
        ("toJson", [value]) => value.to_string().into(),
        ("toYaml", [value]) => {
            let mut text = String::new();
            cmgen_yaml::write_canonical(&json::to_node(value, &Span::default()), &mut text).ok()?;
            text.strip_suffix('\n')?.into()
        }
        ("fromYaml" | "fromYamlArray" | "fromJson", [Str(text)]) => {
            json::from_node(&cmgen_yaml::parse_first(&Source::new("", text)).ok()??).ok()?
        }
        _ => return None,
    })
}

pub(super) fn is_true(value: &Value) -> bool {
    match value {
        Null => false,
        Value::Bool(boolean) => *boolean,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Str(text) => !text.is_empty(),
        Array(items) => !items.is_empty(),
        Object(map) => !map.is_empty(),
    }
}

/// As Go's `%v` prints it.
pub(crate) fn printed(value: &Value) -> Cow<'_, str> {
    match value {
        Null => "<nil>".into(),
        Str(text) => text.into(),
        Value::Bool(_) | Value::Number(_) => value.to_string().into(),
        Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(printed)).join(" ")).into(),
        Object(map) => {
            let entries = sorted(map).map(|(key, value)| format!("{key}:{}", printed(value)));
            format!("map[{}]", Vec::from_iter(entries).join(" ")).into()
        }
    }
}

pub(super) fn sorted(map: &Map<String, Value>) -> impl Iterator<Item = (&String, &Value)> {
    map.iter().collect::<std::collections::BTreeMap<_, _>>().into_iter()
}

/// Text as part of a DNS name.
pub(crate) fn normalized(text: &str) -> String {
    let valid = |sign: char| if sign.is_ascii_alphanumeric() || sign == '.' { sign } else { '-' };
    text.to_lowercase().chars().map(valid).take(253).collect::<String>().trim_matches(['-', '.']).to_owned()
}

fn slug(text: &str, length: usize, cuts_at_words: bool) -> String {
    let normalized = normalized(text);
    let slug = Vec::from_iter(normalized.split(['-', '.']).filter(|word| !word.is_empty())).join("-");
    let last_word_end = slug.get(..=length).and_then(|start| start.rfind('-')).filter(|_| cuts_at_words);
    slug[..last_word_end.unwrap_or(length.min(slug.len()))].to_owned()
}

fn member<'a>(value: &'a Value, key: &Value) -> Option<&'a Value> {
    match value {
        Array(items) => items.get(count(key)?),
        Object(map) => Some(map.get(key.as_str()?).unwrap_or(&Null)),
        _ => None,
    }
}

fn count(value: &Value) -> Option<usize> {
    usize::try_from(value.as_u64()?).ok()
}

fn integer(value: &Value) -> i64 {
    value.as_i64().or_else(|| value.as_str()?.parse().ok()).unwrap_or(0)
}

fn indented(width: usize, text: &str) -> String {
    let margin = " ".repeat(width);
    format!("{margin}{}", text.replace('\n', &format!("\n{margin}")))
}

/// `printf` with the verbs that take no width.
fn formatted(format: &str, values: &[Value]) -> Option<String> {
    let (mut result, mut signs, mut values) = (String::new(), format.chars(), values.iter());
    while let Some(sign) = signs.next() {
        match (sign == '%').then(|| signs.next()) {
            None | Some(Some('%')) => result.push(sign),
            Some(Some('s' | 'v' | 'd' | 't')) => result.push_str(&printed(values.next()?)),
            Some(Some('q')) => result.push_str(&values.next()?.to_string()),
            Some(_) => return None,
        }
    }
    Some(result)
}
