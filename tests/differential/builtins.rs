//! Configurations of built-in generators and transformers, and rows for the transformers' tables.

use serde_json::{Value, json};

use super::dice::Dice;
use super::fields::image_entry;
use super::layers::Layer;
use super::patches::target;
use super::scalars::{ANNOTATION_KEYS, LABEL_KEYS, NAMESPACES, label, string};
use super::text::yaml;

/// A file for `configurations`.
pub(super) fn tables(dice: &Dice) -> Value {
    let row = |path: &str, create: bool| json!([{"kind": "Widget", "path": path, "create": create}]);
    json!({
        "nameReference": dice.maybe(80, || json!([
            {"kind": "ConfigMap", "version": dice.maybe(50, || "v1"), "fieldSpecs": row("spec/config", false)},
            {"kind": "Service", "fieldSpecs": row(dice.word("spec/service spec/service/name"), false)},
        ])),
        "namespace": dice.maybe(40, || row("spec/service/namespace", false)),
        "namePrefix": dice.maybe(30, || json!([{"path": dice.word("spec/parts/name metadata/labels/app spec/selector/app")}])),
        "nameSuffix": dice.maybe(30, || row("spec/values/a", true)),
        "commonLabels": dice.maybe(40, || row("spec/parts[]/labels", true)),
        "labels": dice.maybe(20, || row("spec/values", false)),
        "templateLabels": dice.maybe(30, || row("spec/template/metadata/labels", false)),
        "commonAnnotations": dice.maybe(30, || row("spec/values", false)),
        "images": dice.maybe(40, || row("spec/image", false)),
        "varReference": dice.maybe(40, || json!([{"path": dice.word("spec/values data spec/parts/size metadata/name spec/template/spec/nodeSelector")}])),
    })
}

pub(super) fn field_specs(dice: &Dice, paths: &'static str) -> Value {
    let row = |path| {
        let kind = dice.maybe(30, || dice.word("Deployment Service ConfigMap Widget"));
        json!({"path": path, "kind": kind, "create": dice.maybe(60, || true)})
    };
    dice.some(paths).into_iter().map(row).collect()
}

impl Layer<'_> {
    /// An entry of `generators`.
    pub(super) fn builtin_generator(&mut self) -> Value {
        let kind = self.dice.word("ConfigMap Secret");
        let mut config = self.generator(kind);
        if config.is_null() {
            return config;
        }
        config["metadata"] = json!({"name": config["name"].take(), "namespace": config["namespace"].take()});
        self.configuration(&format!("{kind}Generator"), config)
    }

    /// An entry of `transformers`.
    pub(super) fn builtin_transformer(&mut self, name: &str) -> Value {
        let dice = self.dice;
        let specs = |paths| field_specs(dice, paths);
        let (kind, mut config) = match dice.number(1..=11) {
            1 => {
                let labels = dice.map(LABEL_KEYS, || label(dice));
                (
                    "Label",
                    json!({"labels": labels, "fieldSpecs": specs("metadata/labels spec/template/metadata/labels")}),
                )
            }
            2 => {
                let annotations = dice.map(ANNOTATION_KEYS, || string(dice));
                (
                    "Annotations",
                    json!({"annotations": annotations, "fieldSpecs": specs("metadata/annotations spec/values")}),
                )
            }
            3 => {
                let kind = dice.word("Prefix Suffix PrefixSuffix");
                (kind, json!({"prefix": "t-", "suffix": "-t", "fieldSpecs": specs("metadata/name spec/config")}))
            }
            4 if self.may_share_a_namespace() => (
                "Namespace",
                json!({
                    "metadata": {"namespace": dice.word(NAMESPACES)},
                    "unsetOnly": dice.chance(50),
                    "setRoleBindingSubjects": dice.maybe(70, || dice.word("defaultOnly allServiceAccounts none")),
                    "fieldSpecs": dice.maybe(70, || specs("metadata/namespace spec/service/namespace subjects/namespace")),
                }),
            ),
            5 => {
                let fields = dice.maybe(70, || specs("spec/image spec/containers[]/image"));
                ("ImageTag", json!({"imageTag": image_entry(dice), "fieldSpecs": fields}))
            }
            6 => (
                "ReplicaCount",
                json!({"replica": self.replica(), "fieldSpecs": [{"path": "spec/replicas", "create": dice.chance(50)}]}),
            ),
            7 => ("PatchJson6902", self.old_json_patch("jsonOp")),
            8 => ("Replacement", json!({"replacements": [self.replacement()]})),
            9 => {
                let selector = self.any_object().map(|object| target(dice, &object));
                let path = dice.word("spec/values/a data/A metadata/namespace");
                let target = json!({"selector": selector, "fieldPath": path, "filePathPosition": dice.number(0..=3)});
                ("ValueAdd", json!({"value": dice.maybe(70, || dice.word("one '5'")), "targets": [target]}))
            }
            _ => ("Patch", self.patch()),
        };
        if config.is_null() || (kind == "ReplicaCount" && config["replica"].is_null()) {
            return Value::Null;
        }
        config["metadata"]["name"] = name.into();
        self.configuration(&format!("{kind}Transformer"), config)
    }

    fn configuration(&self, kind: &str, mut config: Value) -> Value {
        config["apiVersion"] = "builtin".into();
        config["kind"] = kind.into();
        let text = yaml(self.dice, &config);
        if self.dice.chance(70) { self.file(text) } else { text }.into()
    }
}
