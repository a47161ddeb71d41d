//! Pod specs, which hold most references and most lists with merge keys.

use serde_json::{Value, json};

use super::dice::Dice;
use super::objects::{Object, reference};
use super::scalars::{LABEL_KEYS, image, label, scalar, string};

pub(super) fn template(dice: &Dice, known: &[Object]) -> Value {
    json!({
        "metadata": dice.maybe(70, || json!({
            "labels": dice.maybe(80, || dice.map(LABEL_KEYS, || label(dice))),
            "annotations": dice.maybe(20, || dice.map("note owner", || scalar(dice))),
            "creationTimestamp": dice.maybe(10, || "null"),
        })),
        "spec": spec(dice, known),
    })
}

pub(super) fn selector(dice: &Dice) -> Value {
    json!({"matchLabels": dice.maybe(85, || dice.map(LABEL_KEYS, || label(dice)))})
}

/// Ports, whose second merge key is in all items, in none or in some.
pub(super) fn ports(dice: &Dice, key: &str) -> Value {
    let with_protocol = dice.pick(&[0, 100, 50]);
    dice.keyed("53 80 443", |port| {
        json!({
            key: port,
            "protocol": dice.maybe(with_protocol, || dice.word("TCP TCP UDP")),
            "name": dice.maybe(60, || dice.word("http dns metrics")),
        })
    })
}

pub(super) fn spec(dice: &Dice, known: &[Object]) -> Value {
    let name = |kind| reference(dice, known, kind);
    let volume = |volume| match dice.number(1..=5) {
        1 => json!({"name": volume, "secret": {"secretName": name("Secret")}}),
        2 => json!({"name": volume, "persistentVolumeClaim": {"claimName": name("PersistentVolumeClaim")}}),
        3 => json!({"name": volume, "projected": {"sources": [{"configMap": {"name": name("ConfigMap")}}]}}),
        4 => json!({"name": volume, "emptyDir": dice.pick(&["{}", "", "null"])}),
        _ => json!({"name": volume, "configMap": {"name": name("ConfigMap")}}),
    };
    let spread = |key| {
        let unsatisfiable = dice.maybe(70, || dice.word("DoNotSchedule ScheduleAnyway"));
        json!({"topologyKey": key, "whenUnsatisfiable": unsatisfiable, "labelSelector": selector(dice)})
    };
    json!({
        "containers": dice.keyed("main side", |name| container(dice, known, name)),
        "initContainers": dice.maybe(15, || dice.keyed("init setup", |name| container(dice, known, name))),
        "volumes": dice.maybe(45, || dice.keyed("config data cache", volume)),
        "serviceAccountName": dice.maybe(30, || name("ServiceAccount")),
        "priorityClassName": dice.maybe(5, || name("PriorityClass")),
        "imagePullSecrets": dice.maybe(10, || json!([{"name": name("Secret")}])),
        "nodeSelector": dice.maybe(20, || dice.map("disk zone", || scalar(dice))),
        "tolerations": dice.maybe(10, || dice.keyed("gpu spot", |key| json!({"key": key, "value": scalar(dice)}))),
        "topologySpreadConstraints": dice.maybe(8, || dice.keyed("zone host", spread)),
    })
}

fn container(dice: &Dice, known: &[Object], container: &str) -> Value {
    let name = |kind| reference(dice, known, kind);
    let variable = |variable| match dice.number(1..=6) {
        1 => json!({"name": variable, "valueFrom": {"configMapKeyRef": {"name": name("ConfigMap"), "key": "A"}}}),
        2 => json!({"name": variable, "valueFrom": {"secretKeyRef": {"name": name("Secret"), "key": "A"}}}),
        _ => json!({"name": variable, "value": scalar(dice)}),
    };
    let source = || match dice.chance(60) {
        true => json!({"configMapRef": {"name": name("ConfigMap")}}),
        false => json!({"secretRef": {"name": name("Secret")}}),
    };
    let mount = |path| json!({"mountPath": path, "name": dice.word("config data")});
    json!({
        "name": container,
        "image": dice.maybe(90, || image(dice)),
        "args": dice.maybe(30, || dice.list(0..=3, || string(dice))),
        "env": dice.maybe(50, || dice.keyed("A B AB C", variable)),
        "envFrom": dice.maybe(30, || dice.list(1..=2, source)),
        "ports": dice.maybe(35, || ports(dice, "containerPort")),
        "volumeMounts": dice.maybe(15, || dice.keyed("/etc /data /tmp", mount)),
        "resources": dice.maybe(20, || dice.map("limits requests", || dice.map("cpu memory", || dice.word("1 0.5 '2' 1Gi")))),
    })
}
