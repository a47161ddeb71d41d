//! The path that was meant by one in another tool's syntax, or by one that runs through a key with dots.

use cmgen_source::Diagnostic;
use cmgen_yaml::{Node, Text};

use crate::transform::path::{self, child};

/// Replaces the cure of an error about a path, if the path only has to be spelt differently.
pub(super) fn suggest(error: Diagnostic, text: &str, root: &Node) -> Diagnostic {
    let respelt = with_plain_brackets(text);
    match with_dotted_keys(&respelt, root).unwrap_or(respelt) {
        meant if meant == text => error,
        meant => error
            .help(format!("write `{meant}`; brackets come after a dot, and contain a condition or a key with a dot")),
    }
}

/// `a["b.c"]` becomes `a.[b.c]`, and `a[0]` becomes `a.0`.
fn with_plain_brackets(mut rest: &str) -> String {
    let mut result = String::new();
    while let Some((before, (inside, after))) = rest.split_once('[').and_then(|(a, b)| Some((a, b.split_once(']')?))) {
        result.push_str(before);
        if !result.is_empty() && !result.ends_with('.') {
            result.push('.');
        }
        match inside.contains('=') {
            true => result.extend(["[", inside, "]"]),
            false => result.push_str(&spelt(inside.trim_matches(['"', '\'']))),
        }
        rest = after;
    }
    result + rest
}

/// `data.a.b` becomes `data.[a.b]` if that is the key which the object has.
fn with_dotted_keys(text: &str, root: &Node) -> Option<String> {
    let segments = path::split(text).ok()?;
    let (mut node, mut start) = (root, 0);
    while let Some(index) = path::step(node, segments.get(start)?).ok()? {
        (node, start) = (child(node, index), start + 1);
    }
    let end = (start + 2..=segments.len()).find(|&end| node.get(&segments[start..end].join(".")).is_some())?;
    let key = Text::from(segments[start..end].join("."));
    let all = segments[..start].iter().chain([&key]).chain(&segments[end..]);
    Some(Vec::from_iter(all.map(|segment| spelt(segment))).join("."))
}

fn spelt(segment: &str) -> String {
    if segment.contains('.') && !segment.starts_with('[') { format!("[{segment}]") } else { segment.into() }
}
