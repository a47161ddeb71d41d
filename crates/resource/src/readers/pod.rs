//! Finds Pod specs, and the references in them.

use cmgen_yaml::{Node, Typed, Value};
use foldhash::HashMap;

use super::{How, Item, Mount, Reading};
use crate::{Kind, Resource};

const CONTAINER_LISTS: [&str; 3] = ["initContainers", "containers", "ephemeralContainers"];

/// Where a volume names the Secret with its driver's credentials.
const DRIVER_SECRETS: [&[&str]; 9] = [
    &["azureFile", "secretName"],
    &["cephfs", "secretRef", "name"],
    &["cinder", "secretRef", "name"],
    &["csi", "nodePublishSecretRef", "name"],
    &["flexVolume", "secretRef", "name"],
    &["iscsi", "secretRef", "name"],
    &["rbd", "secretRef", "name"],
    &["scaleIO", "secretRef", "name"],
    &["storageos", "secretRef", "name"],
];

/// The Pod specs in an object. They are known by their shape, so those in custom resources count too.
pub fn pod_specs(object: &Resource) -> Vec<&Node> {
    fn search<'a>(node: &'a Node, found: &mut Vec<&'a Node>) {
        match node.value() {
            Value::Map(_) if containers(node).next().is_some() => found.push(node),
            Value::Map(entries) => entries.iter().for_each(|entry| search(&entry.value, found)),
            Value::List(items) => items.iter().for_each(|item| search(item, found)),
            Value::Scalar(_) => {}
        }
    }
    let mut found = Vec::new();
    if !object.holds_keys() && object.kind() != "CustomResourceDefinition" {
        search(&object.root, &mut found);
    }
    found
}

fn list<'a>(node: &'a Node, path: &[&str]) -> &'a [Node] {
    node.get_in(path).map_or(&[], Node::items)
}

pub(super) fn containers(spec: &Node) -> impl Iterator<Item = &Node> {
    CONTAINER_LISTS.into_iter().flat_map(|field| list(spec, &[field])).filter(|container| container.is_map())
}

pub(super) fn read<'a>(workload: &'a Resource, spec: &'a Node, readings: &mut Vec<Reading<'a>>) {
    let mut add = |kind, reference: &'a Node, name: &[&str], how| {
        let Some(name) = reference.get_in(name).filter(|name| !name.text_or_empty().is_empty()) else { return };
        let optional = is_optional(reference) || matches!(how, How::ImagePull);
        readings.push(Reading { workload, kind, name, target: None, optional, how });
    };
    for node in containers(spec) {
        let container = node.text_in(&["name"]);
        for source in list(node, &["envFrom"]) {
            for (kind, reference) in either(source, "configMapRef", "secretRef") {
                add(kind, reference, &["name"], How::EnvFrom { container, prefix: source.text_in(&["prefix"]) });
            }
        }
        for entry in list(node, &["env"]) {
            let Some(source) = entry.get("valueFrom") else { continue };
            for (kind, reference) in either(source, "configMapKeyRef", "secretKeyRef") {
                let Some(key) = reference.get("key") else { continue };
                add(kind, reference, &["name"], How::Env { container, variable: entry.text_in(&["name"]), key });
            }
        }
    }
    let mounts = mounts_by_volume(spec);
    for node in list(spec, &["volumes"]) {
        let volume = node.text_in(&["name"]);
        for VolumeSource { kind, reference, name_field, .. } in volume_sources(node) {
            let mounts = mounts.get(volume).cloned().unwrap_or_default();
            let projected = node.get("projected").is_some();
            add(kind, reference, &[name_field], How::Volume { volume, projected, items: items(reference), mounts });
        }
        for path in DRIVER_SECRETS {
            add(Kind::Secret, node, path, How::Driver { volume });
        }
    }
    for reference in list(spec, &["imagePullSecrets"]) {
        add(Kind::Secret, reference, &["name"], How::ImagePull);
    }
}

pub(crate) fn is_optional(reference: &Node) -> bool {
    reference.get("optional").is_some_and(|flag| matches!(flag.typed(), Ok(Typed::Bool(true))))
}

/// A ConfigMap or Secret whose keys are files of a volume.
pub(super) struct VolumeSource<'a> {
    pub kind: Kind,
    pub reference: &'a Node,
    pub name_field: &'static str,
    pub name: &'a Node,
}

pub(super) fn volume_sources(volume: &Node) -> impl Iterator<Item = VolumeSource<'_>> {
    let projected = list(volume, &["projected", "sources"]).iter().map(|source| (source, "name"));
    [(volume, "secretName")].into_iter().chain(projected).flat_map(|(source, secret_field)| {
        either(source, "configMap", "secret").filter_map(move |(kind, reference)| {
            let name_field = if kind == Kind::Secret { secret_field } else { "name" };
            Some(VolumeSource { kind, reference, name_field, name: reference.get(name_field)? })
        })
    })
}

pub(super) fn either<'a>(
    node: &'a Node,
    config_map: &str,
    secret: &str,
) -> impl Iterator<Item = (Kind, &'a Node)> + use<'a> {
    let found = [(Kind::ConfigMap, node.get(config_map)), (Kind::Secret, node.get(secret))];
    found.into_iter().filter_map(|(kind, reference)| Some((kind, reference?)))
}

pub(super) fn items(reference: &Node) -> Vec<Item<'_>> {
    let items = list(reference, &["items"]).iter();
    items.filter_map(|item| Some(Item { key: item.get("key")?, path: item.text_in(&["path"]) })).collect()
}

fn mounts_by_volume(spec: &Node) -> HashMap<&str, Vec<Mount<'_>>> {
    let mut mounts: HashMap<_, Vec<_>> = HashMap::default();
    for container in containers(spec) {
        for node in list(container, &["volumeMounts"]) {
            mounts.entry(node.text_in(&["name"])).or_default().push(mount(container, node));
        }
    }
    mounts
}

pub(super) fn mount<'a>(container: &'a Node, node: &'a Node) -> Mount<'a> {
    let given = |field| node.get(field).filter(|path| !matches!(path.text_or_empty(), "" | "."));
    Mount {
        container: container.text_in(&["name"]),
        path: node.text_in(&["mountPath"]),
        sub_path: given("subPath").or(given("subPathExpr")),
        is_expression: given("subPath").is_none() && given("subPathExpr").is_some(),
    }
}
