//! Random objects, and what a tree remembers of them so that later layers can aim at them.

use serde_json::{Value, json};

use super::dice::Dice;
use super::pods::{self, ports, selector, template};
use super::scalars::{self, ANNOTATION_KEYS, DATA_KEYS, LABEL_KEYS, NAMES, NAMESPACES, label, scalar, string};
use super::text::{entries, items};

/// A kind that stands twice comes twice as often.
const KINDS: &str = "
    apps/v1/Deployment apps/v1/Deployment apps/v1/Deployment apps/v1/StatefulSet apps/v1/DaemonSet v1/Pod batch/v1/Job
    batch/v1/CronJob v1/Service v1/Service v1/ConfigMap v1/ConfigMap v1/Secret v1/ServiceAccount v1/ServiceAccount
    v1/Namespace v1/PersistentVolumeClaim v1/PersistentVolume storage.k8s.io/v1/StorageClass
    scheduling.k8s.io/v1/PriorityClass rbac.authorization.k8s.io/v1/Role rbac.authorization.k8s.io/v1/ClusterRole
    rbac.authorization.k8s.io/v1/RoleBinding rbac.authorization.k8s.io/v1/RoleBinding
    rbac.authorization.k8s.io/v1/ClusterRoleBinding admissionregistration.k8s.io/v1/ValidatingWebhookConfiguration
    admissionregistration.k8s.io/v1/MutatingWebhookConfiguration apiregistration.k8s.io/v1/APIService
    apiextensions.k8s.io/v1/CustomResourceDefinition networking.k8s.io/v1/Ingress networking.k8s.io/v1/NetworkPolicy
    policy/v1/PodDisruptionBudget autoscaling/v2/HorizontalPodAutoscaler example.com/v1/Widget example.com/v1/Widget";
const CLUSTER_SCOPED: [&str; 8] = [
    "Namespace",
    "PersistentVolume",
    "Class",
    "ClusterRole",
    "ClusterRoleBinding",
    "Configuration",
    "APIService",
    "Definition",
];

#[derive(Clone)]
pub(super) struct Object {
    pub(super) api_version: &'static str,
    pub(super) kind: &'static str,
    pub(super) first: Id,
    pub(super) current: Id,
    /// As first written. Patches are not followed, so a path taken from here is only likely to exist.
    pub(super) body: Value,
}

#[derive(Clone)]
pub(super) struct Id {
    pub(super) name: String,
    pub(super) namespace: Option<&'static str>,
}

#[derive(Clone)]
pub(super) enum Step<'a> {
    Key(&'a str),
    Item(usize, &'a Value),
}

impl Object {
    pub(super) fn random(dice: &Dice, known: &[Self]) -> Self {
        let (api_version, kind) = dice.word(KINDS).rsplit_once('/').unwrap();
        let mut object = Self::named(dice, api_version, kind);
        object.body = object.fresh_body(dice, known, &object.first);
        object
    }

    /// An object without a body yet.
    pub(super) fn named(dice: &Dice, api_version: &'static str, kind: &'static str) -> Self {
        let namespace = dice.chance(if is_cluster_scoped(kind) { 2 } else { 20 }).then(|| dice.word(NAMESPACES));
        let id = Id { name: dice.word(NAMES).to_owned(), namespace };
        Self { api_version, kind, first: id.clone(), current: id, body: Value::Null }
    }

    /// Another random object of this kind.
    pub(super) fn fresh_body(&self, dice: &Dice, known: &[Self], id: &Id) -> Value {
        let mut body = content(dice, known, self.kind, &id.name);
        body["apiVersion"] = self.api_version.into();
        body["kind"] = self.kind.into();
        let annotations = || match dice.number(1..=25) {
            1 => dice.pick(&["{}", "", "null"]).into(),
            2 => json!({"config.kubernetes.io/local-config": dice.word("'true' 'false'")}),
            _ => dice.map(ANNOTATION_KEYS, || scalar(dice)),
        };
        let labels = || match dice.number(1..=20) {
            1 => dice.pick(&["{}", "", "null"]).into(),
            2 => dice.map(LABEL_KEYS, || dice.word("1 true null 1.10")),
            _ => dice.map(LABEL_KEYS, || label(dice)),
        };
        body["metadata"] = json!({
            "name": id.name,
            "namespace": id.namespace,
            "labels": dice.maybe(45, labels),
            "annotations": dice.maybe(35, annotations),
            "finalizers": dice.maybe(8, || dice.keyed("a b c d", Value::from)),
        });
        body
    }

    pub(super) fn any_id(&self, dice: &Dice) -> &Id {
        dice.pick(&[&self.first, &self.current])
    }

    pub(super) fn group_and_version(&self) -> (Option<&'static str>, &'static str) {
        self.api_version.split_once('/').map_or((None, self.api_version), |(group, version)| (Some(group), version))
    }

    pub(super) fn shares_name_with(&self, other: &Self) -> bool {
        self.kind == other.kind && self.current.name == other.current.name
    }

    pub(super) fn clashes_with(&self, other: &Self) -> bool {
        let namespace = |object: &Self| object.current.namespace.unwrap_or("default");
        self.shares_name_with(other) && (is_cluster_scoped(self.kind) || namespace(self) == namespace(other))
    }

    /// Whether no other object answers to this one's kind and first name.
    pub(super) fn is_unique_in(&self, known: &[Self]) -> bool {
        known.iter().filter(|other| other.kind == self.kind && other.first.name == self.first.name).count() == 1
    }

    pub(super) fn move_to(&mut self, namespace: &'static str) {
        if self.kind == "Namespace" {
            self.current.name = namespace.to_owned();
        } else if !is_cluster_scoped(self.kind) {
            self.current.namespace = Some(namespace);
        }
    }

    pub(super) fn takes_affixes(&self) -> bool {
        !matches!(self.kind, "Namespace" | "APIService" | "CustomResourceDefinition")
    }

    /// Every node of the body with the way to it, bar those that make up the object's id.
    pub(super) fn nodes(&self) -> Vec<(Vec<Step<'_>>, &Value)> {
        let mut nodes = vec![(Vec::new(), &self.body)];
        let mut next = 0;
        while let Some((path, node)) = nodes.get(next).cloned() {
            let keyed = entries(node).into_iter().map(|(key, child)| (Step::Key(key), child));
            let listed = items(node).enumerate().map(|(index, item)| (Step::Item(index, item), item));
            nodes.extend(keyed.chain(listed).map(|(step, child)| ([path.clone(), vec![step]].concat(), child)));
            next += 1;
        }
        nodes.retain(|(path, _)| match path[..] {
            [] | [Step::Key("apiVersion" | "kind" | "metadata")] => false,
            [Step::Key("metadata"), Step::Key(key)] => !key.starts_with("name"),
            _ => true,
        });
        nodes
    }
}

fn is_cluster_scoped(kind: &str) -> bool {
    CLUSTER_SCOPED.iter().any(|ending| kind.ends_with(ending))
}

/// A name for a field that refers to `kind`: mostly one that such an object has had.
pub(super) fn reference(dice: &Dice, known: &[Object], kind: &str) -> String {
    match dice.choose(known.iter().filter(|object| object.kind == kind)) {
        Some(object) if dice.chance(75) => object.any_id(dice).name.clone(),
        _ => dice.word(NAMES).to_owned(),
    }
}

fn content(dice: &Dice, known: &[Object], kind: &str, own_name: &str) -> Value {
    let name = |kind| reference(dice, known, kind);
    let namespace = || dice.maybe(60, || dice.word(NAMESPACES));
    let service = || json!({"name": name("Service"), "namespace": namespace()});
    let subject = || match dice.number(1..=8) {
        1 => json!({"kind": "User", "name": name("ServiceAccount")}),
        2 => json!({"kind": "ServiceAccount", "name": "default", "namespace": namespace()}),
        _ => json!({"kind": "ServiceAccount", "name": name("ServiceAccount"), "namespace": namespace()}),
    };
    match kind {
        "Deployment" | "StatefulSet" | "DaemonSet" | "Job" => json!({"spec": {
            "replicas": dice.maybe(50, || dice.word("1 2 3 '2'")),
            "selector": dice.maybe(70, || selector(dice)),
            "serviceName": (kind == "StatefulSet").then(|| name("Service")),
            "volumeClaimTemplates": dice.maybe(if kind == "StatefulSet" { 50 } else { 0 }, || {
                json!([{"metadata": {"name": "data"}, "spec": {"storageClassName": name("StorageClass")}}])
            }),
            "template": template(dice, known),
        }}),
        "CronJob" => {
            json!({"spec": {"schedule": "'* * * * *'", "jobTemplate": {"spec": {"template": template(dice, known)}}}})
        }
        "Pod" => json!({"spec": pods::spec(dice, known)}),
        "Service" => json!({"spec": {
            "selector": dice.maybe(70, || dice.map(LABEL_KEYS, || label(dice))),
            "ports": ports(dice, "port"),
        }}),
        "ConfigMap" => {
            let mut data = dice.map(DATA_KEYS, || scalar(dice));
            data["json"] = dice.maybe(30, || dice.pick(&scalars::JSON_DOCUMENTS));
            data["yaml"] = dice.maybe(30, || dice.pick(&scalars::YAML_DOCUMENTS));
            json!({"data": data, "immutable": dice.maybe(10, || true)})
        }
        "Secret" => json!({
            "type": dice.maybe(40, || dice.word("Opaque example.com/token")),
            "data": dice.maybe(80, || dice.map(DATA_KEYS, || dice.word("ZmFrZQ== MQ== ''"))),
            // No generator merges into a Secret of this name.
            "stringData": (own_name == "db").then(|| dice.map(DATA_KEYS, || string(dice))),
        }),
        "ServiceAccount" => json!({"imagePullSecrets": dice.maybe(30, || json!([{"name": name("Secret")}]))}),
        "Role" | "ClusterRole" => json!({"rules": dice.list(1..=2, || {
            let (resource, kind) = dice.pick(&[("configmaps", "ConfigMap"), ("secrets", "Secret"), ("pods", "Secret")]);
            json!({"resources": [resource], "resourceNames": dice.list(0..=2, || name(kind)), "verbs": ["get"]})
        })}),
        "RoleBinding" | "ClusterRoleBinding" => {
            let role = dice.word("Role ClusterRole");
            let group = dice.maybe(90, || "rbac.authorization.k8s.io");
            json!({"roleRef": {"apiGroup": group, "kind": role, "name": name(role)}, "subjects": dice.list(1..=3, subject)})
        }
        "ValidatingWebhookConfiguration" | "MutatingWebhookConfiguration" => {
            json!({"webhooks": dice.keyed("first second", |hook| json!({"name": hook, "clientConfig": {"service": service()}}))})
        }
        "APIService" => json!({"spec": {"service": dice.maybe(80, service)}}),
        "CustomResourceDefinition" => {
            json!({"spec": {"conversion": {"webhook": {"clientConfig": {"service": service()}}}}})
        }
        "Ingress" => json!({"spec": {
            "tls": dice.maybe(50, || json!([{"secretName": name("Secret"), "hosts": [string(dice)]}])),
            "rules": [{"host": string(dice), "http": {"paths": [{"backend": {"service": {"name": name("Service")}}}]}}],
        }}),
        "NetworkPolicy" => {
            json!({"spec": {"podSelector": selector(dice), "ingress": [{"from": [{"podSelector": selector(dice)}]}]}})
        }
        "PodDisruptionBudget" => json!({"spec": {"selector": selector(dice), "minAvailable": dice.word("1 50%")}}),
        "HorizontalPodAutoscaler" => {
            let target = dice.word("Deployment StatefulSet");
            json!({"spec": {"scaleTargetRef": {"apiVersion": "apps/v1", "kind": target, "name": name(target)}}})
        }
        "PersistentVolumeClaim" | "PersistentVolume" => {
            json!({"spec": {"storageClassName": name("StorageClass"), "volumeName": name("PersistentVolume")}})
        }
        "Widget" => json!({"spec": {
            "config": dice.maybe(70, || name("ConfigMap")),
            "service": dice.maybe(40, service),
            "image": dice.maybe(50, || scalars::image(dice)),
            "values": dice.map("a b c d", || scalar(dice)),
            "parts": dice.maybe(60, || dice.keyed("p q pq", |part| json!({"name": part, "size": scalar(dice)}))),
            "template": dice.maybe(20, || template(dice, known)),
        }}),
        _ => json!({}),
    }
}
