//! The rows that generators give, and how they are combined and selected.

use std::path::PathBuf;

use cmgen_yaml::Node;
use serde_json::{Map, Value};

use crate::argo::template::printed;
use crate::json::{entries, items};

/// They are nested for Go templates, and have dotted names for plain ones.
pub(super) type Parameters = Map<String, Value>;

#[derive(Clone, Default)]
pub(super) struct Row {
    pub parameters: Parameters,
    pub files: Vec<PathBuf>,
}

impl Row {
    /// Maps merge at every depth. For anything else, `stronger` wins.
    pub(super) fn overridden_by(mut self, stronger: &Self) -> Self {
        merge(&mut self.parameters, &stronger.parameters);
        self.files.extend_from_slice(&stronger.files);
        self
    }

    /// Whether it passes a generator's `selector`, which treats the parameters as labels.
    pub(super) fn is_selected_by(&self, selector: &Node) -> bool {
        let labels = flattened(&self.parameters);
        let label = |key: &str| labels.get(key).and_then(Value::as_str);
        let passes = |expression: &Node| {
            let value = label(expression.text_in(&["key"]));
            let is_listed = items(expression, &["values"]).iter().any(|listed| Some(listed.text()) == value);
            match expression.text_in(&["operator"]) {
                "In" => is_listed,
                "NotIn" => !is_listed,
                "DoesNotExist" => value.is_none(),
                _ => value.is_some(),
            }
        };
        entries(selector, &["matchLabels"]).iter().all(|entry| label(entry.name()) == Some(entry.value.text()))
            && items(selector, &["matchExpressions"]).iter().all(passes)
    }
}

fn merge(target: &mut Parameters, stronger: &Parameters) {
    for (name, value) in stronger {
        match (target.get_mut(name), value) {
            (Some(Value::Object(old)), Value::Object(new)) => merge(old, new),
            _ => drop(target.insert(name.clone(), value.clone())),
        }
    }
}

/// Each single value as a string, under a name such as `cluster.zones.0`.
pub(super) fn flattened(parameters: &Parameters) -> Parameters {
    let mut pending: Vec<(String, &Value)> = parameters.iter().map(|(name, value)| (name.clone(), value)).collect();
    let mut flat = Parameters::new();
    while let Some((name, value)) = pending.pop() {
        match value {
            Value::Object(map) => pending.extend(map.iter().map(|(key, member)| (format!("{name}.{key}"), member))),
            Value::Array(list) => pending.extend(list.iter().enumerate().map(|(at, it)| (format!("{name}.{at}"), it))),
            single => drop(flat.insert(name, printed(single).into())),
        }
    }
    flat
}
