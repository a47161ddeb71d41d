//! The built-in kinds that can name a ConfigMap or a Secret.

use Necessity::{Always, ForSecrets, IfPermitted};

/// When a kind must be searched before anything may be deleted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Necessity {
    Always,
    ForSecrets,
    /// The administrator of one namespace is seldom allowed to list the kind, and must still be able to prune.
    IfPermitted,
}

pub(crate) struct ReferrerKind {
    pub(crate) name: &'static str,
    plural: &'static str,
    /// The first API version that the cluster serves is used.
    pub(crate) versions: &'static [&'static str],
    pub(crate) necessity: Necessity,
}

impl ReferrerKind {
    /// Gives the path of the collection in each API version.
    pub(crate) fn paths(&self, namespace: Option<&str>) -> Vec<String> {
        self.versions.iter().map(|version| collection_path(version, namespace, self.plural)).collect()
    }
}

const fn kind(
    name: &'static str,
    plural: &'static str,
    versions: &'static [&'static str],
    necessity: Necessity,
) -> ReferrerKind {
    ReferrerKind { name, plural, versions, necessity }
}

/// The templates of these kinds decide what new Pods read.
pub(crate) static WORKLOADS: [ReferrerKind; 4] = [
    kind("Deployment", "deployments", &["apps/v1"], Always),
    kind("StatefulSet", "statefulsets", &["apps/v1"], Always),
    kind("DaemonSet", "daemonsets", &["apps/v1"], Always),
    kind("CronJob", "cronjobs", &["batch/v1"], Always),
];

/// Like the workloads, these kinds can name only what is in their own namespace.
pub(crate) static NAMESPACED: [ReferrerKind; 10] = [
    kind("Job", "jobs", &["batch/v1"], Always),
    kind("ReplicaSet", "replicasets", &["apps/v1"], Always),
    kind("ControllerRevision", "controllerrevisions", &["apps/v1"], Always),
    kind("ReplicationController", "replicationcontrollers", &["v1"], Always),
    kind("PodTemplate", "podtemplates", &["v1"], Always),
    kind("Pod", "pods", &["v1"], Always),
    kind("ServiceAccount", "serviceaccounts", &["v1"], ForSecrets),
    kind("Ingress", "ingresses", &["networking.k8s.io/v1"], ForSecrets),
    // A StorageClass can take the name of a Secret from an annotation of the claim.
    kind("PersistentVolumeClaim", "persistentvolumeclaims", &["v1"], IfPermitted),
    kind("Role", "roles", &["rbac.authorization.k8s.io/v1"], IfPermitted),
];

const ADMISSION: &[&str] = &[
    "admissionregistration.k8s.io/v1",
    "admissionregistration.k8s.io/v1beta1",
    "admissionregistration.k8s.io/v1alpha1",
];

pub(crate) static CLUSTER_SCOPED: [ReferrerKind; 9] = [
    kind("PersistentVolume", "persistentvolumes", &["v1"], IfPermitted),
    kind("StorageClass", "storageclasses", &["storage.k8s.io/v1"], IfPermitted),
    kind("VolumeAttachment", "volumeattachments", &["storage.k8s.io/v1"], IfPermitted),
    kind(
        "VolumeAttributesClass",
        "volumeattributesclasses",
        &["storage.k8s.io/v1", "storage.k8s.io/v1beta1"],
        IfPermitted,
    ),
    kind("IngressClass", "ingressclasses", &["networking.k8s.io/v1"], IfPermitted),
    kind("ValidatingAdmissionPolicyBinding", "validatingadmissionpolicybindings", ADMISSION, IfPermitted),
    kind("MutatingAdmissionPolicyBinding", "mutatingadmissionpolicybindings", ADMISSION, IfPermitted),
    kind("ClusterRole", "clusterroles", &["rbac.authorization.k8s.io/v1"], IfPermitted),
    kind("Node", "nodes", &["v1"], IfPermitted),
];

/// Gives a path such as `/apis/apps/v1`.
pub(crate) fn root_of(api_version: &str) -> String {
    format!("/{}/{api_version}", if api_version.contains('/') { "apis" } else { "api" })
}

pub(crate) fn collection_path(api_version: &str, namespace: Option<&str>, plural: &str) -> String {
    let within = namespace.map_or(String::new(), |namespace| format!("/namespaces/{namespace}"));
    format!("{}{within}/{plural}", root_of(api_version))
}
