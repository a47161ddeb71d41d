//! Paths to the fields of an object, as `diff` prints them and as people type them.
//!
//! Keys are joined by dots. A key that has dots itself may be in brackets, but does not have to be. A list item is
//! `[NAME]`, `[FIELD=VALUE]` or `[POSITION]`. `*` matches any text within one step, and `**` any number of steps.

use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::Node;

use crate::diff::stem;

#[derive(Clone)]
pub(crate) struct FieldPath(Vec<Step>);

#[derive(Clone, PartialEq)]
enum Step {
    /// The text between two dots.
    Word(String),
    /// The text between brackets.
    Bracketed(String),
    AnyDepth,
}

/// How far a walk down a tree has got in a path. It holds each possible rest of the path.
#[derive(Clone, Default)]
pub(crate) struct Cursor<'a>(Vec<&'a [Step]>);

impl FieldPath {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let wrong = |problem: &str| {
            Diagnostic::new(format!("the path `{text}` {problem}"))
                .help("write it as `spec.template.spec.containers[shop].image`")
        };
        if text.starts_with('/') {
            return Err(wrong("must have dots between its keys, not slashes"));
        }
        let (mut steps, mut rest) = (Vec::new(), text);
        loop {
            rest = rest.strip_prefix('.').unwrap_or(rest);
            let (step, after) = match rest.strip_prefix('[') {
                Some(inner) => {
                    let (inner, after) = inner.split_once(']').ok_or_else(|| wrong("has a `[` without a `]`"))?;
                    (Step::Bracketed(inner.trim_matches(['"', '\'']).into()), after)
                }
                None => match rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len())) {
                    ("", _) => return Err(wrong("has an empty key")),
                    ("**", after) => (Step::AnyDepth, after),
                    (word, after) => (Step::Word(word.into()), after),
                },
            };
            steps.push(step);
            if after.is_empty() {
                return Ok(Self(steps));
            }
            rest = after;
        }
    }
}

impl<'a> Cursor<'a> {
    /// Starts at an object's root, and follows all of the paths at once.
    pub(crate) fn new(paths: impl IntoIterator<Item = &'a FieldPath>) -> Self {
        let mut cursor = Self::default();
        paths.into_iter().for_each(|path| cursor.add(&path.0));
        cursor
    }

    /// Whether a path leads to this very place.
    pub(crate) fn is_at_end(&self) -> bool {
        self.0.iter().any(|rest| rest.is_empty())
    }

    /// Whether no path leads to this place or below it.
    pub(crate) fn is_lost(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn enter_key(&self, key: &str) -> Self {
        self.enter(|rest, next| match &rest[0] {
            Step::Bracketed(pattern) if matches(pattern, key) => next.add(&rest[1..]),
            Step::Word(word) if word == "*" => next.add(&rest[1..]),
            _ => {
                let words = rest.iter().map_while(|step| match step {
                    Step::Word(word) => Some(word),
                    _ => None,
                });
                let mut pattern = String::new();
                for (count, word) in (1..).zip(words.take(key.split('.').count())) {
                    pattern.push_str(word);
                    if matches(&pattern, key) {
                        next.add(&rest[count..]);
                    }
                    pattern.push('.');
                }
            }
        })
    }

    /// `position` is `None` for an item that is no longer in its list.
    pub(crate) fn enter_item(&self, item: &Node, position: Option<usize>) -> Self {
        // A name may be given without its hash, as `diff` prints it.
        let has = |field: &str, pattern: &str| {
            let value = item.get(field).filter(|value| value.is_scalar() && !value.holds_secret());
            value.is_some_and(|value| matches(pattern, value.text()) || matches(pattern, stem(value.text())))
        };
        self.enter(|rest, next| {
            let (Step::Word(text) | Step::Bracketed(text)) = &rest[0] else { return };
            let (field, pattern) = text.split_once('=').unwrap_or(("name", text));
            let is_named = matches!(rest[0], Step::Bracketed(_)) && has(field, pattern);
            if text == "*" || is_named || position.is_some_and(|position| text.parse() == Ok(position)) {
                next.add(&rest[1..]);
            }
        })
    }

    /// `advance` gets each rest that has a first step.
    fn enter(&self, advance: impl Fn(&'a [Step], &mut Self)) -> Self {
        let mut next = Self::default();
        for &rest in &self.0 {
            match rest.first() {
                Some(Step::AnyDepth) => next.add(rest),
                Some(_) => advance(rest, &mut next),
                None => {}
            }
        }
        next
    }

    fn add(&mut self, mut rest: &'a [Step]) {
        while !self.0.iter().any(|known| std::ptr::eq(*known, rest)) {
            self.0.push(rest);
            if rest.first() == Some(&Step::AnyDepth) {
                rest = &rest[1..];
            }
        }
    }
}

/// Whether a text matches a pattern in which `*` is any text.
pub(crate) fn matches(pattern: &str, text: &str) -> bool {
    let Some((start, others)) = pattern.split_once('*') else { return pattern == text };
    let (middle, end) = others.rsplit_once('*').unwrap_or(("", others));
    let between = text.strip_prefix(start).and_then(|text| text.strip_suffix(end));
    between.and_then(|text| middle.split('*').try_fold(text, |text, part| Some(text.split_once(part)?.1))).is_some()
}

/// A key as a step of a path.
pub(crate) fn key_step(key: &str) -> String {
    let is_word = !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
    if is_word { format!(".{key}") } else { format!("[{key}]") }
}

#[cfg(test)]
mod tests {
    use cmgen_source::Source;

    use super::*;

    const TREE: &str = "
labels: {app.kubernetes.io/name: a, checksum/env: b, app: {kubernetes: c}}
pods:
- {name: web, image: d}
- {name: job-mk8gm488t2, image: e, port: 80}
";

    fn values_at(path: &str) -> String {
        fn walk(node: &Node, cursor: &Cursor<'_>) -> String {
            if cursor.is_at_end() {
                return node.text().into();
            }
            let entries = node.entries().iter().map(|entry| walk(&entry.value, &cursor.enter_key(entry.name())));
            let items = node.items().iter().zip(0..).map(|(item, at)| walk(item, &cursor.enter_item(item, Some(at))));
            entries.chain(items).collect()
        }
        let root = cmgen_yaml::parse_first(&Source::new("tree", TREE)).unwrap().unwrap();
        walk(&root, &Cursor::new([&FieldPath::parse(path).unwrap()]))
    }

    #[test]
    fn each_common_spelling_finds_its_field() {
        for (path, values) in [
            ("labels.app.kubernetes.io/name", "a"),
            (".labels[app.kubernetes.io/name]", "a"),
            ("labels.['app.kubernetes.io/name']", "a"),
            ("labels.app.kubernetes", "c"),
            ("labels.checksum/*", "b"),
            ("labels.*", "ab"),
            ("pods[web].image", "d"),
            ("pods[job].image", "e"),
            ("pods.[port=80].image", "e"),
            ("pods[1].image", "e"),
            ("pods.0.image", "d"),
            ("pods[*].image", "de"),
            ("**.**.image", "de"),
            ("pods.image", ""),
        ] {
            assert_eq!(values_at(path), values, "{path}");
        }
    }

    #[test]
    fn a_malformed_path_is_refused() {
        for path in ["", "a..b", "a.", "a[b", "/spec/replicas"] {
            assert!(FieldPath::parse(path).is_err(), "{path}");
        }
    }

    #[test]
    fn a_star_matches_any_text() {
        assert!(matches("a*b*c", "a-b-b-c") && matches("*", "") && matches("a*", "a"));
        assert!(!matches("a*a", "a") && !matches("a*b*c", "a-c"));
    }
}
