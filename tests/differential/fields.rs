//! The fields of a kustomization that change what it has gathered.

use serde_json::{Value, json};

use super::builtins::field_specs;
use super::dice::Dice;
use super::layers::Layer;
use super::scalars::{ANNOTATION_KEYS, LABEL_KEYS, NAMESPACES, image_name, label, string};
use super::text::yaml;

pub(super) fn image_entry(dice: &Dice) -> Value {
    json!({
        "name": if dice.chance(90) { image_name(dice) } else { dice.word(".*app ng.nx app:1") },
        "newName": dice.maybe(40, || image_name(dice)),
        "newTag": dice.maybe(50, || dice.word("v2 '3' '1.10'")),
        "digest": dice.maybe(20, || "sha256:def"),
        "tagSuffix": dice.maybe(10, || "'-slim'"),
    })
}

/// Fields that count only in the top kustomization, though any may have them.
pub(super) fn set_output_fields(dice: &Dice, fields: &mut Value) {
    let kinds = || dice.some("Service Deployment Namespace ConfigMap Widget");
    let order = || match dice.number(1..=3) {
        1 => json!({"order": "legacy", "legacySortOptions": {"orderFirst": kinds(), "orderLast": kinds()}}),
        _ => json!({"order": dice.word("fifo fifo legacy")}),
    };
    fields["sortOptions"] = dice.maybe(12, order);
    fields["buildMetadata"] = dice.maybe(8, || dice.some("originAnnotations transformerAnnotations managedByLabel"));
}

impl Layer<'_> {
    /// Sets the fields in the order in which they run, so that each aims at what those before it left.
    pub(super) fn transform(&mut self, fields: &mut Value) {
        let dice = self.dice;
        fields["patchesStrategicMerge"] = dice.maybe(12, || dice.list(1..=2, || self.old_merge_patch()));
        fields["patches"] = dice.maybe(45, || dice.list(1..=3, || self.patch()));
        if dice.chance(30) && self.may_share_a_namespace() {
            fields["namespace"] = self.set_namespace(dice.word(NAMESPACES));
        }
        fields["namePrefix"] = dice.maybe(30, || self.add_affixes(dice.word("a- b-"), ""));
        fields["nameSuffix"] = dice.maybe(15, || self.add_affixes("", dice.word("-x -z")));
        fields["labels"] = dice.maybe(20, || {
            dice.list(1..=2, || {
                json!({
                    "pairs": dice.map(LABEL_KEYS, || label(dice)),
                    "includeSelectors": dice.maybe(40, || dice.chance(70)),
                    "includeTemplates": dice.maybe(40, || dice.chance(70)),
                    "fields": dice.maybe(15, || field_specs(dice, "spec/values spec/parts[]/extra")),
                })
            })
        });
        fields["commonLabels"] = dice.maybe(20, || dice.map("app team", || label(dice)));
        fields["commonAnnotations"] = dice.maybe(15, || dice.map(ANNOTATION_KEYS, || string(dice)));
        fields["patchesJson6902"] = dice.maybe(8, || json!([self.old_json_patch("patch")]));
        fields["replicas"] = dice.maybe(15, || json!([self.replica()]));
        fields["images"] = dice.maybe(25, || dice.list(1..=3, || image_entry(dice)));
        let replacement = || match self.replacement() {
            entry if entry.is_null() || dice.chance(80) => entry,
            entry => json!({"path": self.file(yaml(dice, &if dice.chance(50) { json!([entry]) } else { entry }))}),
        };
        fields["replacements"] = dice.maybe(28, || dice.list(1..=2, replacement));
        fields["transformers"] = dice.maybe(15, || {
            dice.some("first second").into_iter().map(|name| self.builtin_transformer(name)).collect::<Value>()
        });
    }

    pub(super) fn may_share_a_namespace(&self) -> bool {
        let mut pairs =
            self.known.iter().enumerate().flat_map(|(at, one)| self.known[..at].iter().map(move |other| (one, other)));
        !pairs.any(|(one, other)| one.shares_name_with(other) || (one.kind, other.kind) == ("Namespace", "Namespace"))
    }

    pub(super) fn set_namespace(&mut self, namespace: &'static str) -> Value {
        self.known.iter_mut().for_each(|object| object.move_to(namespace));
        namespace.into()
    }

    pub(super) fn add_affixes(&mut self, prefix: &str, suffix: &str) -> Value {
        for object in self.known.iter_mut().filter(|object| object.takes_affixes()) {
            object.current.name = [prefix, &object.current.name, suffix].concat();
        }
        [prefix, suffix].concat().into()
    }

    pub(super) fn replica(&self) -> Value {
        let dice = self.dice;
        let workload =
            dice.choose(self.known.iter().filter(|object| matches!(object.kind, "Deployment" | "StatefulSet")));
        workload.map(|object| json!({"name": object.any_id(dice).name, "count": dice.number(0..=5)})).into()
    }
}
