//! Strategic merge patches, JSON patches and their targets.

use serde_json::{Value, json};

use super::dice::Dice;
use super::layers::Layer;
use super::objects::{Object, Step};
use super::scalars::{ANNOTATION_KEYS, NAMESPACES, scalar, string};
use super::text::{entries, quoted, yaml};

const MERGE_KEYS: [&str; 5] = ["name", "port", "containerPort", "mountPath", "topologyKey"];

/// A selector that matches `object`, and perhaps others.
pub(super) fn target(dice: &Dice, object: &Object) -> Value {
    let (group, version) = object.group_and_version();
    let id = object.any_id(dice);
    json!({
        "group": dice.maybe(25, || group),
        "version": dice.maybe(25, || version),
        "kind": object.kind,
        "name": dice.maybe(75, || if dice.chance(80) { &id.name } else { dice.word("app.* .*b web|db '[a-w]+'") }),
        "namespace": dice.maybe(15, || id.namespace.unwrap_or("default")),
        "labelSelector": dice.maybe(10, || quoted(dice.pick(&["app", "!tier", "app=red", "tier!=1", "app in (red, blue)"]))),
        "annotationSelector": dice.maybe(5, || quoted(dice.pick(&["note", "!owner", "note notin (red)"]))),
    })
}

impl Layer<'_> {
    /// An entry of `patches`.
    pub(super) fn patch(&mut self) -> Value {
        let dice = self.dice;
        let Some(object) = self.any_object() else { return Value::Null };
        let mut entry = json!({});
        let text = if dice.chance(35) {
            entry["target"] = exact_target(dice, &object);
            json_patch(dice, &object)
        } else if dice.chance(50) && object.is_unique_in(&self.known) {
            self.merge_patch(&object)
        } else if dice.chance(15) {
            entry["target"] = json!({"name": dice.word(".* app.*")});
            let metadata = object.fresh_body(dice, &[], &object.first)["metadata"].take();
            yaml(dice, &json!({"kind": "Any", "metadata": metadata}))
        } else if dice.chance(12) {
            entry["target"] = exact_target(dice, &object);
            entry["options"] = json!({"allowNameChange": dice.chance(80), "allowKindChange": dice.chance(30)});
            let kind = if dice.chance(70) { object.kind } else { "Gadget" };
            yaml(dice, &json!({"apiVersion": object.api_version, "kind": kind, "metadata": {"name": "renamed"}}))
        } else {
            entry["target"] = target(dice, &object);
            self.merge_patch(&object)
        };
        self.inline_or_file(entry, "patch", text)
    }

    /// An entry of `patchesStrategicMerge`.
    pub(super) fn old_merge_patch(&mut self) -> Value {
        let Some(object) = self.unique_object() else { return Value::Null };
        let text = self.merge_patch(&object);
        if self.dice.chance(70) { self.file(text) } else { text }.into()
    }

    /// An entry of `patchesJson6902`, or the like with its text under `key`.
    pub(super) fn old_json_patch(&mut self, key: &str) -> Value {
        let Some(object) = self.any_object() else { return Value::Null };
        self.inline_or_file(json!({"target": exact_target(self.dice, &object)}), key, json_patch(self.dice, &object))
    }

    fn inline_or_file(&self, mut entry: Value, key: &str, text: String) -> Value {
        match self.dice.chance(50) {
            true => entry[key] = text.into(),
            false => entry["path"] = self.file(text).into(),
        }
        entry
    }

    /// Part of another object of the same kind, with deletions and directives strewn in.
    fn merge_patch(&mut self, object: &Object) -> String {
        let dice = self.dice;
        let whole = object.fresh_body(dice, &self.known, object.any_id(dice));
        let mut patch = thinned(dice, &whole);
        patch["$patch"] = Value::Null;
        patch["metadata"] = thinned(dice, &whole["metadata"]);
        patch["metadata"]["$patch"] = Value::Null;
        for path in ["/apiVersion", "/kind", "/metadata/name", "/metadata/namespace"] {
            let (parent, key) = path.rsplit_once('/').unwrap();
            patch.pointer_mut(parent).unwrap()[key] = whole.pointer(path).unwrap().clone();
        }
        if dice.chance(3) {
            patch["$patch"] = "delete".into();
            self.known.retain(|other| !other.clashes_with(object));
        }
        yaml(dice, &patch)
    }
}

fn exact_target(dice: &Dice, object: &Object) -> Value {
    let (group, version) = object.group_and_version();
    json!({"group": group, "version": version, "kind": object.kind, "name": object.any_id(dice).name})
}

fn thinned(dice: &Dice, value: &Value) -> Value {
    match value {
        Value::Object(_) => {
            let entry = |(key, child): (&String, &Value)| {
                let child = match dice.number(1..=100) {
                    1..=3 if MERGE_KEYS.contains(&key.as_str()) => Value::Null,
                    _ if MERGE_KEYS.contains(&key.as_str()) => child.clone(),
                    1..=5 => dice.pick(&["null", "null", "~", ""]).into(),
                    6..=30 if !matches!(key.as_str(), "spec" | "template") => Value::Null,
                    _ => thinned(dice, child),
                };
                (key.clone(), child)
            };
            let mut map: Value = entries(value).into_iter().map(entry).collect();
            map["$patch"] = dice.maybe(4, || dice.word("delete delete replace merge"));
            map
        }
        Value::Array(_) if dice.chance(3) => json!([]),
        Value::Array(items) => {
            let directive = dice.maybe(4, || json!({"$patch": dice.word("replace replace delete merge")}));
            let directive = items.first().is_some_and(Value::is_object).then_some(directive);
            items.iter().map(|item| thinned(dice, item)).chain(directive).collect()
        }
        _ => value.clone(),
    }
}

fn pointer(path: &[Step<'_>]) -> String {
    let step = |step: &Step<'_>| match step {
        Step::Key(key) => format!("/{}", key.replace('/', "~1")),
        Step::Item(index, _) => format!("/{index}"),
    };
    path.iter().map(step).collect()
}

fn json_patch(dice: &Dice, object: &Object) -> String {
    if dice.chance(10) {
        let value = dice.pick(&["1.0", "\"on\"", "\"010\"", "{\"a\": null}", "[1e3, \"<\"]", "12345678901234567890"]);
        return format!("[{{\"op\": \"add\", \"path\": \"/extra\", \"value\": {value}}}]\n");
    }
    yaml(dice, &dice.list(1..=2, || operation(dice, object)))
}

fn operation(dice: &Dice, object: &Object) -> Value {
    let add = |path: String, value: Value| json!({"op": "add", "path": path, "value": value});
    let nodes = object.nodes();
    // Shallow paths are likelier to have outlived earlier patches.
    let node = dice.choose(&nodes).into_iter().chain(dice.choose(&nodes)).min_by_key(|(path, _)| path.len());
    let Some((path, node)) = node.filter(|_| dice.chance(75)) else {
        return match dice.number(1..=10) {
            1..=3 => add(format!("/metadata/annotations/{}", dice.word("note extra")), scalar(dice).into()),
            4..=5 => add("/metadata/annotations".into(), dice.map(ANNOTATION_KEYS, || scalar(dice))),
            6 => add("/metadata/name".into(), dice.word("moved other").into()),
            7 => add("/metadata/namespace".into(), dice.word(NAMESPACES).into()),
            8 => add("/metadata/labels".into(), dice.map("app tier", || scalar(dice))),
            _ => add("/extra".into(), dice.map("a b", || scalar(dice))),
        };
    };
    let path = pointer(path);
    match (dice.number(1..=10), node) {
        (1, _) => json!({"op": "remove", "path": path}),
        (2, _) => json!({"op": dice.word("copy copy move"), "from": path, "path": "/extra"}),
        (_, Value::Array(items)) if !items.is_empty() => {
            add(format!("{path}/{}", dice.word("- 0 -1")), items[0].clone())
        }
        (_, Value::Array(_)) => add(format!("{path}/-"), string(dice).into()),
        (_, Value::Object(_)) => add(format!("{path}/extra"), scalar(dice).into()),
        (3, _) if dice.chance(30) => json!({"op": "test", "path": path, "value": node}),
        _ if path.ends_with("labels") || path.ends_with("annotations") => add(path, json!({})),
        _ => json!({"op": "replace", "path": path, "value": scalar(dice)}),
    }
}
