//! Entries of `configMapGenerator` and `secretGenerator`.

use serde_json::{Value, json};

use super::dice::Dice;
use super::layers::Layer;
use super::objects::Object;
use super::scalars::{self, ANNOTATION_KEYS, DATA_KEYS, LABEL_KEYS, label, string};
use super::text::quoted;

pub(super) fn options(dice: &Dice) -> Value {
    json!({
        "disableNameSuffixHash": dice.maybe(40, || dice.chance(70)),
        "immutable": dice.maybe(20, || dice.chance(70)),
        "labels": dice.maybe(40, || dice.map(LABEL_KEYS, || label(dice))),
        "annotations": dice.maybe(40, || dice.map(ANNOTATION_KEYS, || string(dice))),
    })
}

impl Layer<'_> {
    /// An entry that makes a new object, or merges into or replaces a known one. Null if its name is taken.
    pub(super) fn generator(&mut self, kind: &'static str) -> Value {
        let dice = self.dice;
        let (mut entry, data) = self.sources();
        // Merging into a Secret with `stringData` is a documented difference.
        let may_merge = |object: &&Object| {
            object.kind == kind && object.is_unique_in(&self.known) && (kind, &*object.first.name) != ("Secret", "db")
        };
        let id = match dice.choose(self.known.iter().filter(may_merge)) {
            Some(target) if dice.chance(60) => {
                entry["behavior"] = dice.word("merge merge merge replace").into();
                target.any_id(dice).clone()
            }
            _ => {
                let mut object = Object::named(dice, "v1", kind);
                if self.known.iter().any(|other| other.kind == kind && other.first.name == object.first.name) {
                    return Value::Null;
                }
                entry["behavior"] = dice.maybe(10, || "create");
                object.body = json!({"data": data});
                self.known.push(object.clone());
                object.first
            }
        };
        entry["name"] = id.name.into();
        entry["namespace"] = id.namespace.into();
        entry["options"] = dice.maybe(25, || options(dice));
        entry["type"] = dice.maybe(if kind == "Secret" { 25 } else { 0 }, || "example.com/token");
        entry
    }

    /// The sources of an entry, and the data that they give.
    fn sources(&self) -> (Value, Value) {
        let dice = self.dice;
        let (mut literals, mut env, mut files) = (Vec::new(), String::new(), Vec::new());
        let mut data = json!({});
        for key in if dice.chance(95) { dice.some(DATA_KEYS) } else { Vec::new() } {
            let text = scalars::text(dice);
            data[key] = quoted(text).into();
            match dice.number(1..=4) {
                1 if !text.contains('\n') => {
                    env += &format!("{key}={text}{}", dice.pick(&["\n", "\r\n", "\n\n# note\n"]))
                }
                2 => files.push(format!("{key}={}", self.file([text, dice.pick(&["", "\n", "\n\n"])].concat()))),
                _ => literals.push(quoted(&format!("{key}={0}{text}{0}", dice.pick(&["", "", "", "'", "\""])))),
            }
        }
        for (key, documents) in [("json", scalars::JSON_DOCUMENTS), ("yaml", scalars::YAML_DOCUMENTS)] {
            if dice.chance(20) {
                let document = dice.pick(&documents);
                data[key] = document.into();
                files.push(format!("{key}={}", self.file(document)));
            }
        }
        if dice.chance(8) {
            files.push(format!("binary={}", self.file(vec![0xff; dice.number(1..=120) as usize])));
        }
        let envs = (!env.is_empty()).then(|| vec![self.file(env)]);
        (json!({"literals": literals, "envs": envs, "files": files}), data)
    }
}
