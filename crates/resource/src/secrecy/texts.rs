//! Finds secret values in text that carries no mark: a message, a program's output, or the old side of a diff.

use std::cell::OnceCell;

use aho_corasick::AhoCorasick;
use cmgen_source::Diagnostic;
use cmgen_yaml::{Entry, Node, Value};

use super::REDACTED;
use crate::{Resource, base64};

/// Shorter values, such as `1` or `true`, turn up everywhere by chance.
const SHORTEST_SOUGHT: usize = 5;
/// A longer value is recognised by its end, which keeps the search small.
const LONGEST_SOUGHT: usize = 1024;

#[derive(Default)]
pub struct SecretTexts {
    texts: Vec<String>,
    /// It is made at the first search. There is none without texts.
    finder: OnceCell<Option<AhoCorasick>>,
}

impl SecretTexts {
    /// Every secret value and hidden key of these trees, as it stands, decoded and encoded.
    pub fn of<'a>(roots: impl IntoIterator<Item = &'a Node>) -> Self {
        let mut texts = Vec::new();
        let mut add = |node: &Node| {
            let decoded = base64::decode(node.text()).and_then(|bytes| String::from_utf8(bytes).ok());
            let is_long_enough = |text: &String| text.trim().len() >= SHORTEST_SOUGHT;
            let encoded = Some(node.text().to_owned()).filter(is_long_enough).map(base64::encode);
            texts.extend(decoded.into_iter().chain(encoded).chain([node.text().to_owned()]));
        };
        roots.into_iter().for_each(|root| visit_scalars(root, true, &mut add));
        Self::new(texts)
    }

    /// The secret text that stands where a message expects none: in a name, a key, or a field of another object.
    ///
    /// A Secret's own values are left out. No message prints them, and to strike a word that only happens to be one of
    /// them would give it away.
    pub fn copied_in<'a>(objects: impl IntoIterator<Item = &'a Resource>) -> Self {
        let mut texts = Vec::new();
        for object in objects {
            let mut add = |node: &Node| texts.push(node.text().trim_matches('/').to_owned());
            if object.is_secret() {
                let names = ["name", "namespace"].map(|field| object.root.get_in(&["metadata", field]));
                let keys = Resource::data_of(&object.root).map(|entry| &entry.key);
                keys.chain(names.into_iter().flatten()).for_each(|node| visit_scalars(node, true, &mut add));
            } else {
                visit_scalars(&object.root, true, &mut add);
            }
            if object.root.get_in(&["metadata", "name"]).is_some_and(Node::holds_secret) {
                texts.extend(object.ids().skip(1).map(|id| id.name.to_owned()));
            }
        }
        Self::new(texts)
    }

    fn new(texts: Vec<String>) -> Self {
        let mut texts: Vec<_> = texts.iter().map(|text| text.trim().to_owned()).collect();
        texts.retain(|text| text.len() >= SHORTEST_SOUGHT && text != REDACTED);
        texts.sort_unstable();
        texts.dedup();
        Self { texts, finder: OnceCell::new() }
    }

    fn finder(&self) -> Option<&AhoCorasick> {
        let ends =
            self.texts.iter().map(|text| &text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST_SOUGHT))..]);
        self.finder.get_or_init(|| AhoCorasick::new(ends).ok().filter(|_| !self.is_empty())).as_ref()
    }

    /// Forgets the values that these trees show anyway, such as the user `postgres` beside the image `postgres:16`.
    pub fn without_public<'a>(self, roots: impl IntoIterator<Item = &'a Node>) -> Self {
        let Some(finder) = self.finder() else { return self };
        let mut is_public = vec![false; self.texts.len()];
        let mut note =
            |node: &Node| finder.find_overlapping_iter(node.text()).for_each(|it| is_public[it.pattern()] = true);
        roots.into_iter().for_each(|root| visit_scalars(root, false, &mut note));
        if !is_public.contains(&true) {
            return self;
        }
        Self::new(
            self.texts.into_iter().zip(is_public).filter(|(_, is_public)| !is_public).map(|(text, _)| text).collect(),
        )
    }

    pub fn is_empty(&self) -> bool {
        self.texts.is_empty()
    }

    /// Each line of each value, the longest first.
    pub fn lines(&self) -> Vec<String> {
        let lines = self.texts.iter().flat_map(|text| text.lines()).map(str::trim);
        let mut lines: Vec<_> = lines.filter(|line| line.len() >= SHORTEST_SOUGHT).map(str::to_owned).collect();
        lines.sort_unstable_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
        lines
    }

    /// Whether `text` is one of the values.
    pub fn has(&self, text: &str) -> bool {
        self.texts.binary_search_by(|own| own.as_str().cmp(text.trim())).is_ok()
    }

    /// Whether one of the values stands anywhere in `text`.
    pub fn occur_in(&self, text: &str) -> bool {
        self.finder().is_some_and(|finder| finder.is_match(text))
    }

    /// Whether `text` stands in one of the values.
    pub fn have_piece(&self, text: &str) -> bool {
        text.len() >= SHORTEST_SOUGHT && self.texts.iter().any(|own| own.contains(text))
    }

    /// Writes `<redacted>` for each of the values.
    pub fn strike(&self, text: &str) -> String {
        let found = self.finder().into_iter().flat_map(|finder| finder.find_overlapping_iter(text));
        let mut ranges: Vec<_> = found.map(|it| it.range()).collect();
        ranges.sort_unstable_by_key(|range| range.start);
        let (mut struck, mut copied) = (String::new(), 0);
        for range in ranges {
            if range.start >= copied {
                struck.extend([&text[copied..range.start], REDACTED]);
            }
            copied = copied.max(range.end);
        }
        struck + &text[copied..]
    }

    pub fn strike_from(&self, diagnostic: Diagnostic) -> Diagnostic {
        if self.is_empty() { diagnostic } else { diagnostic.rewrite(|text| self.strike(text)) }
    }
}

/// Visits the keys and values that are secret, or else the values that are not.
fn visit_scalars(node: &Node, secret: bool, visit: &mut impl FnMut(&Node)) {
    match node.value() {
        Value::Scalar(scalar) if scalar.secret == secret => visit(node),
        Value::Scalar(_) => {}
        Value::List(items) => items.iter().for_each(|item| visit_scalars(item, secret, visit)),
        Value::Map(entries) => {
            for Entry { key, value } in entries {
                if secret {
                    visit_scalars(key, secret, visit);
                }
                visit_scalars(value, secret, visit);
            }
        }
    }
}
