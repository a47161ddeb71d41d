//! What text cannot carry through a program: where each value was written, and whether it is secret.

use cmgen_resource::Resource;
use cmgen_yaml::{Entry, Node, Scalar, Text, Value};
use foldhash::{HashMap, HashSet};

/// Shorter values, such as `1` or `true`, turn up everywhere by chance.
const SHORTEST_RECOGNISED: usize = 5;

/// The secret values among a program's input.
#[derive(Default)]
pub(super) struct SecretValues(HashSet<Text>);

impl SecretValues {
    pub(super) fn of(objects: &[&Resource]) -> Self {
        let mut secrets = Self::default();
        objects.iter().for_each(|object| secrets.gather(&object.root));
        secrets
    }

    fn gather(&mut self, node: &Node) {
        match node.value() {
            Value::Scalar(Scalar { secret: true, text, .. }) => {
                let decoded = cmgen_resource::base64::decode(text);
                let decoded = decoded.and_then(|bytes| Text::from_utf8(bytes).ok());
                self.0
                    .extend(decoded.into_iter().chain([text.clone()]).filter(|text| text.len() >= SHORTEST_RECOGNISED));
            }
            Value::Scalar(_) => {}
            Value::List(items) => items.iter().for_each(|item| self.gather(item)),
            Value::Map(entries) => entries.iter().for_each(|entry| self.gather(&entry.value)),
        }
    }

    /// Each line of each value, longest first, to be struck from what the program says.
    pub(super) fn spellings(&self) -> Vec<String> {
        let lines = self.0.iter().flat_map(|text| text.lines()).map(str::trim);
        let mut lines: Vec<_> = lines.filter(|line| line.len() >= SHORTEST_RECOGNISED).map(str::to_owned).collect();
        lines.sort_unstable_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
        lines
    }

    /// Marks these values wherever the program put them.
    pub(super) fn mark_in(&self, node: &mut Node) {
        match node.value_mut() {
            Value::Scalar(scalar) => scalar.secret |= self.0.contains(&scalar.text),
            Value::List(items) => items.iter_mut().for_each(|item| self.mark_in(item)),
            Value::Map(entries) => entries.iter_mut().for_each(|entry| self.mark_in(&mut entry.value)),
        }
    }
}

/// The content of `new`, with the places and key order of `old` wherever the two agree.
pub(super) fn carry_over(new: &Node, old: &Node) -> Node {
    let value = match (new.value(), old.value()) {
        (Value::Scalar(scalar), Value::Scalar(before)) => {
            let scalar = Scalar { secret: scalar.secret || before.secret, ..scalar.clone() };
            if scalar.text != before.text {
                return new.with_value(Value::Scalar(scalar));
            }
            Value::Scalar(Scalar { written: before.written, ..scalar })
        }
        (Value::List(items), Value::List(before)) => {
            let item = |(index, item): (usize, &Node)| {
                before.get(index).map_or_else(|| item.clone(), |old| carry_over(item, old))
            };
            Value::List(items.iter().enumerate().map(item).collect())
        }
        (Value::Map(entries), Value::Map(before)) => {
            let places: HashMap<&str, usize> =
                before.iter().enumerate().map(|(at, entry)| (entry.name(), at)).collect();
            let mut entries: Vec<_> = entries.iter().map(|entry| (places.get(entry.name()), entry)).collect();
            entries.sort_by_key(|(place, _)| place.copied().unwrap_or(usize::MAX));
            let entry = |(place, entry): (Option<&usize>, &Entry)| match place.map(|&at| &before[at]) {
                Some(old) => {
                    Entry { key: carry_over(&entry.key, &old.key), value: carry_over(&entry.value, &old.value) }
                }
                None => entry.clone(),
            };
            Value::Map(entries.into_iter().map(entry).collect())
        }
        _ => return new.clone(),
    };
    Node::with_layout(value, old.span().clone(), new.is_flow())
}
