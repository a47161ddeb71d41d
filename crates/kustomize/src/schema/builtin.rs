//! The lists that a strategic merge patch merges, and by which keys, in Kubernetes 1.21.
//!
//! Every other list is replaced, and so is every list of a type that is not here.

use self::BuiltinField::{List, Map};

/// Only the fields that lead to a merged list.
pub(crate) enum BuiltinField {
    Map(&'static [(&'static str, BuiltinField)]),
    /// The keys that identify an item, which are none for a list of scalars, and the item's fields.
    List(&'static [&'static str], &'static [(&'static str, BuiltinField)]),
}

type Fields = &'static [(&'static str, BuiltinField)];

const BY_NAME: BuiltinField = List(&["name"], &[]);
const OBJECT_META: Fields = &[("finalizers", List(&[], &[])), ("ownerReferences", List(&["uid"], &[]))];
const METADATA: (&str, BuiltinField) = ("metadata", Map(OBJECT_META));
const CONDITIONS: (&str, BuiltinField) = ("conditions", List(&["type"], &[]));
const STATUS: (&str, BuiltinField) = ("status", Map(&[CONDITIONS]));

const ENV: (&str, BuiltinField) = ("env", BY_NAME);
const MOUNTS: (&str, BuiltinField) = ("volumeMounts", List(&["mountPath"], &[]));
const DEVICES: (&str, BuiltinField) = ("volumeDevices", List(&["devicePath"], &[]));
const CONTAINER: Fields = &[ENV, MOUNTS, DEVICES, ("ports", List(&["containerPort", "protocol"], &[]))];

const POD_SPEC: Fields = &[
    ("containers", List(&["name"], CONTAINER)),
    ("initContainers", List(&["name"], CONTAINER)),
    ("ephemeralContainers", List(&["name"], &[ENV, MOUNTS, DEVICES])),
    ("volumes", List(&["name"], &[("ephemeral", Map(&[("volumeClaimTemplate", Map(&[METADATA]))]))])),
    ("imagePullSecrets", BY_NAME),
    ("hostAliases", List(&["ip"], &[])),
    ("topologySpreadConstraints", List(&["topologyKey", "whenUnsatisfiable"], &[])),
];
const POD_TEMPLATE: Fields = &[METADATA, ("spec", Map(POD_SPEC))];
const WORKLOAD_SPEC: (&str, BuiltinField) = ("spec", Map(&[("template", Map(POD_TEMPLATE))]));
const WORKLOAD: Fields = &[METADATA, WORKLOAD_SPEC, STATUS];

/// The fields of a type that kustomize knows.
pub(super) fn of_type(api_version: &str, kind: &str) -> Option<Fields> {
    let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
    let group = group.strip_suffix(".k8s.io").map_or((group, false), |name| (name, true));
    let either = matches!(version, "v1" | "v1beta1");
    let v1 = version == "v1";
    Some(match (group, kind) {
        (("", false), _) if v1 => return of_core_type(kind),
        (("apps", false), "Deployment" | "StatefulSet" | "DaemonSet" | "ReplicaSet") | (("batch", false), "Job")
            if v1 =>
        {
            WORKLOAD
        }
        (("batch", false), "CronJob") if either => {
            &[METADATA, ("spec", Map(&[("jobTemplate", Map(&[METADATA, WORKLOAD_SPEC]))]))]
        }
        (("policy", false), "PodDisruptionBudget") | (("apiregistration", true), "APIService") if either => {
            &[METADATA, STATUS]
        }
        (("admissionregistration", true), "MutatingWebhookConfiguration" | "ValidatingWebhookConfiguration")
            if either =>
        {
            &[METADATA, ("webhooks", BY_NAME)]
        }
        (("storage", true), "CSINode") if either => &[METADATA, ("spec", Map(&[("drivers", BY_NAME)]))],
        (("kustomize.config", true), "Kustomization") if version == "v1beta1" => {
            &[("configMapGenerator", BY_NAME), ("secretGenerator", BY_NAME)]
        }
        _ if has_only_metadata(api_version, kind) => &[METADATA],
        _ => return None,
    })
}

fn of_core_type(kind: &str) -> Option<Fields> {
    Some(match kind {
        "Pod" => &[METADATA, ("spec", Map(POD_SPEC)), ("status", Map(&[CONDITIONS, ("podIPs", List(&["ip"], &[]))]))],
        "PodTemplate" => &[METADATA, ("template", Map(POD_TEMPLATE))],
        "ReplicationController" => WORKLOAD,
        "Service" => &[METADATA, STATUS, ("spec", Map(&[("ports", List(&["port", "protocol"], &[]))]))],
        "ServiceAccount" => &[METADATA, ("secrets", BY_NAME)],
        "Node" => &[
            METADATA,
            ("spec", Map(&[("podCIDRs", List(&[], &[]))])),
            ("status", Map(&[CONDITIONS, ("addresses", List(&["type"], &[]))])),
        ],
        "ComponentStatus" => &[METADATA, CONDITIONS],
        "Namespace" | "PersistentVolumeClaim" => &[METADATA, STATUS],
        "Binding" | "ConfigMap" | "Endpoints" | "Event" | "LimitRange" | "PersistentVolume" | "ResourceQuota"
        | "Secret" => &[METADATA],
        _ => return None,
    })
}

fn has_only_metadata(api_version: &str, kind: &str) -> bool {
    let kinds: &[&str] = match api_version.split_once('/').unwrap_or_default() {
        ("apps", "v1") => &["ControllerRevision"],
        ("autoscaling", "v1") => &["HorizontalPodAutoscaler", "Scale"],
        ("autoscaling", "v2beta1" | "v2beta2") => &["HorizontalPodAutoscaler"],
        ("extensions", "v1beta1") => &["Ingress"],
        ("policy", "v1beta1") => &["PodSecurityPolicy", "Eviction"],
        ("flowcontrol.apiserver.k8s.io", "v1beta1") => &["FlowSchema", "PriorityLevelConfiguration"],
        ("authentication.k8s.io", "v1") => &["TokenRequest", "TokenReview"],
        ("networking.k8s.io", "v1") => &["Ingress", "IngressClass", "NetworkPolicy"],
        ("storage.k8s.io", "v1beta1") => &["CSIDriver", "CSIStorageCapacity", "StorageClass", "VolumeAttachment"],
        (group, "v1" | "v1beta1") => match group.strip_suffix(".k8s.io").unwrap_or_default() {
            "apiextensions" => &["CustomResourceDefinition"],
            "authentication" => &["TokenReview"],
            "authorization" => &[
                "SubjectAccessReview",
                "LocalSubjectAccessReview",
                "SelfSubjectAccessReview",
                "SelfSubjectRulesReview",
            ],
            "certificates" => &["CertificateSigningRequest"],
            "coordination" => &["Lease"],
            "discovery" => &["EndpointSlice"],
            "events" => &["Event"],
            "networking" => &["Ingress", "IngressClass"],
            "node" => &["RuntimeClass"],
            "rbac.authorization" => &["Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding"],
            "scheduling" => &["PriorityClass"],
            "storage" => &["CSIDriver", "StorageClass", "VolumeAttachment"],
            _ => &[],
        },
        _ => &[],
    };
    kinds.contains(&kind)
}

/// The parts of Kubernetes that a user's schema may refer to without defining them.
pub(super) fn of_definition(name: &str) -> Option<Fields> {
    match name {
        "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta" => Some(OBJECT_META),
        "io.k8s.api.core.v1.PodTemplateSpec" => Some(POD_TEMPLATE),
        "io.k8s.api.core.v1.PodSpec" => Some(POD_SPEC),
        "io.k8s.api.core.v1.Container" => Some(CONTAINER),
        _ => None,
    }
}
