//! Paths such as `spec.containers.[name=web].image`, as replacements and vars write them.

use cmgen_resource::secrecy::key_name;
use cmgen_resource::{MAX_PATH_SEGMENTS, split_path};
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Node, Text, Value};

pub(super) const DEFAULT_PATH: &str = "metadata.name";

/// Splits at dots, except in brackets. `[a.b]` is the key `a.b`.
pub(super) fn split(path: &str) -> Result<Vec<Text>> {
    let mut segments = Vec::new();
    let mut parts = split_path(path, b'.').into_iter();
    while let Some(mut segment) = parts.next() {
        if segment.starts_with('[') && !segment.ends_with(']') {
            for part in parts.by_ref() {
                segment.extend([".", &part]);
                if part.ends_with(']') {
                    break;
                }
            }
            if !segment.contains('=') {
                segment = segment.trim_matches(['[', ']']).into();
            }
        }
        segments.push(segment);
    }
    if segments.len() > MAX_PATH_SEGMENTS {
        return Err(Diagnostic::new(format!("a path may have at most {MAX_PATH_SEGMENTS} fields")));
    }
    Ok(segments)
}

/// The field and value in `[field=value]`.
pub(super) fn condition(segment: &str) -> Result<Option<(&str, &str)>> {
    let Some(inside) = segment.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) else { return Ok(None) };
    inside.split_once('=').map(Some).ok_or_else(|| {
        Diagnostic::new(format!("`{segment}` is not a condition"))
            .help("write `[field=value]` to select an item of a list; put a key in brackets only if it contains a dot")
    })
}

/// Whether this segment picks from a list, so that a missing parent has to be made one.
pub(super) fn is_into_list(segment: &str) -> bool {
    segment.parse::<usize>().is_ok() || (segment.starts_with('[') && segment.ends_with(']'))
}

/// The value or item at an index of a map or list.
pub(super) fn child(node: &Node, index: usize) -> &Node {
    match node.value() {
        Value::Map(entries) => &entries[index].value,
        Value::List(items) => &items[index],
        Value::Scalar(_) => node,
    }
}

pub(super) fn child_mut(node: &mut Node, index: usize) -> &mut Node {
    if node.is_scalar() {
        return node;
    }
    match node.value_mut() {
        Value::Map(entries) => &mut entries[index].value,
        Value::List(items) => &mut items[index],
        Value::Scalar(_) => unreachable!("a scalar was returned above"),
    }
}

pub(super) fn wrong_kind(node: &Node, segment: &str) -> Diagnostic {
    let error = Diagnostic::new(format!("cannot look up `{segment}` in {}", node.describe()));
    let error = error.related(node.span(), "in this value");
    if node.is_list() { error.help("select an item first, by its index or with `[field=value]`") } else { error }
}

/// The index of the one child that a segment names. Conditions are exact here.
pub(super) fn step(node: &Node, segment: &str) -> Result<Option<usize>> {
    if node.is_null() {
        return Ok(None);
    }
    if segment == "*" {
        return Err(Diagnostic::new("`*` is allowed only in the path of a target")
            .help("select one item, by its index or with `[field=value]`"));
    }
    let items = || if node.is_list() { Ok(node.items()) } else { Err(wrong_kind(node, segment)) };
    match (segment.parse::<i64>(), condition(segment)?) {
        (Ok(index), _) => Ok(usize::try_from(index).ok().filter(|&index| index < items().map_or(0, <[Node]>::len))),
        _ if segment == "-" => Ok(items()?.len().checked_sub(1)),
        (_, Some(("", value))) => Ok(items()?.iter().position(|item| item.text() == value)),
        (_, Some((field, value))) => {
            Ok(items()?.iter().position(|item| item.get(field).is_some_and(|own| own.text() == value)))
        }
        _ if node.is_map() => Ok(node.position(segment)),
        _ => Err(wrong_kind(node, segment)),
    }
}

/// The one value at a path. The error says where the path left the object.
pub(super) fn lookup<'a>(root: &'a Node, path: &[Text]) -> Result<&'a Node> {
    let mut segments = path.iter().map(|segment| segment.trim()).filter(|segment| !segment.is_empty());
    segments.try_fold(root, |node, segment| {
        step(node, segment)?.map(|index| child(node, index)).ok_or_else(|| missing(node, segment))
    })
}

pub(super) fn missing(holder: &Node, segment: &str) -> Diagnostic {
    const SHOWN: usize = 20;
    let error = Diagnostic::new(format!("there is no `{segment}`"));
    // The keys in JSON or YAML text are part of a value.
    if holder.span().source().is_some_and(|source| source.is_secret() && source.host().is_some()) {
        return error;
    }
    let keys = || holder.entries().iter().map(key_name);
    let more = if keys().count() > SHOWN { ", …" } else { "" };
    match keys().take(SHOWN).collect::<Vec<_>>().join(", ") {
        shown if shown.is_empty() => error,
        shown => error.note(format!("the available keys are: {shown}{more}")).suggest(segment, keys()),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn brackets_keep_their_dots() {
        assert_eq!(super::split(r"a.[b.io/c].[name=d.e].f\.g").unwrap(), ["a", "b.io/c", "[name=d.e]", "f.g"]);
    }
}
