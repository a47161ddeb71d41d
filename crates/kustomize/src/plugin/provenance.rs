//! What text cannot carry through a program: where each value was written, and whether it is secret.

use cmgen_resource::secrecy::SecretTexts;
use cmgen_resource::{Resource, base64};
use cmgen_yaml::{Entry, Node, Scalar, Value};
use foldhash::HashMap;

/// The secret values among a program's input.
#[derive(Default)]
pub(super) struct SecretValues {
    all: SecretTexts,
    /// These stand nowhere in clear, so text that holds one of them has it from the program.
    private: SecretTexts,
}

impl SecretValues {
    pub(super) fn of(objects: &[&Resource]) -> Self {
        let roots = || objects.iter().map(|object| &object.root);
        Self { all: SecretTexts::of(roots()), private: SecretTexts::of(roots()).without_public(roots()) }
    }

    /// Each line of each value, longest first, to be struck from what the program says.
    pub(super) fn spellings(&self) -> Vec<String> {
        self.all.lines()
    }

    /// Marks these values wherever the program put them: whole, inside other text, or encoded with it.
    pub(super) fn mark_in(&self, node: &mut Node) {
        match node.value_mut() {
            Value::Scalar(scalar) => {
                let decoded = || base64::decode(&scalar.text).and_then(|bytes| String::from_utf8(bytes).ok());
                scalar.secret |= self.all.has(&scalar.text)
                    || self.private.occur_in(&scalar.text)
                    || decoded().is_some_and(|text| self.private.occur_in(&text));
            }
            Value::List(items) => items.iter_mut().for_each(|item| self.mark_in(item)),
            Value::Map(entries) => {
                for Entry { key, value } in entries {
                    if self.private.occur_in(key.text()) {
                        key.mark_secret();
                    }
                    self.mark_in(value);
                }
            }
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
                Some(old) => Entry { key: old.key.clone(), value: carry_over(&entry.value, &old.value) },
                None => entry.clone(),
            };
            Value::Map(entries.into_iter().map(entry).collect())
        }
        _ => return new.clone(),
    };
    Node::with_layout(value, old.span().clone(), new.is_flow())
}
