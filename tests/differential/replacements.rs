//! Entries of `replacements` and `vars`, which read one object's field and write others'.

use serde_json::{Value, json};

use super::dice::Dice;
use super::layers::Layer;
use super::objects::{Object, Step};
use super::scalars::{NAMES, string};
use super::text::quoted;

fn field_path(dice: &Dice, path: &[Step<'_>], is_target: bool) -> String {
    let step = |step: &Step<'_>| match step {
        Step::Key(key) if key.contains('.') && dice.chance(50) => format!("[{key}]"),
        Step::Key(key) => key.replace('.', "\\."),
        Step::Item(..) if is_target && dice.chance(15) => "*".to_owned(),
        Step::Item(index, item) => match item["name"].as_str() {
            Some(name) if dice.chance(60) => format!("[name={name}]"),
            _ => index.to_string(),
        },
    };
    path.iter().map(step).collect::<Vec<_>>().join(".")
}

fn selector(dice: &Dice, object: &Object) -> Value {
    let (group, version) = object.group_and_version();
    let id = object.any_id(dice);
    json!({
        "group": dice.maybe(20, || group),
        "version": dice.maybe(20, || version),
        "kind": object.kind,
        "name": id.name,
        "namespace": dice.maybe(30, || id.namespace),
    })
}

fn has_text(node: &Value) -> bool {
    node.as_str().is_some_and(|spelling| !matches!(spelling, "" | "null" | "~" | "{}"))
}

fn target(dice: &Dice, object: &Object) -> Value {
    let nodes = object.nodes();
    let document =
        ["json", "yaml"].into_iter().find(|key| object.kind == "ConfigMap" && object.body["data"][key].is_string());
    let (path, create) = match (document, dice.choose(nodes.iter().filter(|(_, node)| has_text(node)))) {
        (Some(key), _) if dice.chance(80) => {
            (format!("data.{key}.{}", dice.word("db.host db.host db.port tags.0 db.added")), dice.chance(60))
        }
        (_, Some((path, _))) if dice.chance(65) => (field_path(dice, path, true), dice.chance(50)),
        _ if dice.chance(10) => match dice.choose(&nodes) {
            Some((path, _)) => (field_path(dice, path, true), true),
            None => ("metadata.labels".to_owned(), true),
        },
        _ if dice.chance(12) => {
            let labels = "metadata.labels.app spec.selector.matchLabels.app spec.template.metadata.annotations.note";
            (dice.word(labels).to_owned(), true)
        }
        _ if dice.chance(8) => (dice.word("metadata.name metadata.namespace").to_owned(), true),
        _ => {
            let new =
                "metadata.annotations.note metadata.labels.copy extra.copy list.0 list.[name=new].value list.[=new]";
            (dice.word(new).to_owned(), true)
        }
    };
    let mut select = selector(dice, object);
    if create && dice.chance(30) {
        select["name"] = dice.maybe(50, || dice.word("app.* .*b"));
        select["labelSelector"] = dice.maybe(30, || dice.word("app tier=red"));
    }
    let reject = || json!([{"name": dice.maybe(80, || dice.word(NAMES)), "labelSelector": dice.maybe(20, || "tier")}]);
    let mut options = dice.maybe(20, || json!({"delimiter": dice.word("/ . ':'"), "index": dice.word("-1 0 1 5")}));
    options["create"] = create.into();
    json!({"select": select, "reject": dice.maybe(15, reject), "fieldPaths": [quoted(&path)], "options": options})
}

impl Layer<'_> {
    pub(super) fn replacement(&self) -> Value {
        let dice = self.dice;
        let Some(object) = self.unique_object() else { return Value::Null };
        let with_document = || dice.choose(self.known.iter().filter(|object| object.kind == "ConfigMap"));
        let any_target = || with_document().filter(|_| dice.chance(25)).or(dice.choose(&self.known)).unwrap();
        let targets = dice.list(1..=2, || target(dice, any_target()));
        if dice.chance(10) {
            return json!({"sourceValue": string(dice), "targets": targets});
        }
        let nodes = object.nodes();
        let node = dice.choose(nodes.iter().filter(|(_, node)| has_text(node) || dice.chance(10)));
        let mut source = selector(dice, &object);
        source["fieldPath"] = dice.maybe(80, || node.map(|(path, _)| quoted(&field_path(dice, path, false))));
        source["options"] = dice.maybe(10, || json!({"delimiter": dice.word("/ . '-'"), "index": 0}));
        json!({"source": source, "targets": targets})
    }

    pub(super) fn var(&self, name: &str) -> Value {
        let dice = self.dice;
        let Some(object) = self.unique_object() else { return Value::Null };
        let step = |step: &Step<'_>| match step {
            Step::Key(key) if key.contains('.') => format!("[{key}]"),
            Step::Key(key) => format!(".{key}"),
            Step::Item(index, _) => format!("[{index}]"),
        };
        let nodes = object.nodes();
        let node = dice.choose(nodes.iter().filter(|(_, node)| has_text(node)));
        let path = node.map(|(path, _)| quoted(&path.iter().map(step).collect::<String>()[1..]));
        let id = &object.first;
        json!({
            "name": name,
            "objref": {"apiVersion": object.api_version, "kind": object.kind, "name": id.name, "namespace": id.namespace},
            "fieldref": dice.maybe(50, || json!({"fieldPath": path})),
        })
    }
}
