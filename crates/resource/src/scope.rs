//! The kinds that kustomize knows to have no namespace: those of Kubernetes 1.21.

use crate::Gvk;

pub(crate) fn is_cluster_scoped(gvk: &Gvk) -> bool {
    let kinds: &[&str] = match (&*gvk.group, &*gvk.version) {
        ("", "v1") => &["ComponentStatus", "Namespace", "Node", "NodeProxyOptions", "PersistentVolume"],
        ("policy", "v1beta1") => &["PodSecurityPolicy"],
        ("flowcontrol.apiserver.k8s.io", "v1beta1") => &["FlowSchema", "PriorityLevelConfiguration"],
        (group, "v1" | "v1beta1") => match group {
            "admissionregistration.k8s.io" => &["MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"],
            "apiextensions.k8s.io" => &["CustomResourceDefinition"],
            "apiregistration.k8s.io" => &["APIService"],
            "certificates.k8s.io" => &["CertificateSigningRequest"],
            "networking.k8s.io" => &["IngressClass"],
            "node.k8s.io" => &["RuntimeClass"],
            "rbac.authorization.k8s.io" => &["ClusterRole", "ClusterRoleBinding"],
            "scheduling.k8s.io" => &["PriorityClass"],
            "storage.k8s.io" => &["CSIDriver", "CSINode", "StorageClass", "VolumeAttachment"],
            _ => &[],
        },
        _ => &[],
    };
    kinds.contains(&&*gvk.kind)
}
