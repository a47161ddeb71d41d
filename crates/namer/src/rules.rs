//! Which fields name which kinds of object.

use std::sync::LazyLock;

use cmgen_resource::{FieldSpec, Gvk};

/// A field that holds the name of an object of the type `target`.
#[derive(Clone, Debug)]
pub struct ReferenceRule {
    pub target: Gvk,
    pub field: FieldSpec,
}

const RBAC: &str = "rbac.authorization.k8s.io";
const ADMISSION: &str = "admissionregistration.k8s.io";

/// A group, a version and a kind. An empty part matches everything.
type GvkFilter = (&'static str, &'static str, &'static str);

const fn kind(kind: &'static str) -> GvkFilter {
    ("", "", kind)
}

const fn core(kind: &'static str) -> GvkFilter {
    ("", "v1", kind)
}

/// A type that holds a Pod's spec, and where.
type Workload = (GvkFilter, &'static str);

const TEMPLATE: &str = "spec/template/spec";
const CRON_JOB: Workload = (kind("CronJob"), "spec/jobTemplate/spec/template/spec");

/// The workloads whose ConfigMaps and Secrets kustomize follows.
const DATA_READERS: &[Workload] = &[
    (core("Pod"), "spec"),
    (kind("PodTemplate"), "template/spec"),
    (kind("Deployment"), TEMPLATE),
    (kind("ReplicaSet"), TEMPLATE),
    (kind("DaemonSet"), TEMPLATE),
    (kind("StatefulSet"), TEMPLATE),
    (kind("Job"), TEMPLATE),
    CRON_JOB,
];

/// The workloads whose accounts, claims and priorities kustomize follows. The two lists do differ.
const POD_OWNERS: &[Workload] = &[
    (kind("Pod"), "spec"),
    (kind("Deployment"), TEMPLATE),
    (kind("ReplicationController"), TEMPLATE),
    (kind("DaemonSet"), TEMPLATE),
    (kind("StatefulSet"), TEMPLATE),
    (kind("Job"), TEMPLATE),
    CRON_JOB,
];

struct ReferredKind {
    of: GvkFilter,
    workloads: &'static [Workload],
    pod_fields: &'static [&'static str],
    other_fields: &'static [(GvkFilter, &'static str)],
}

const fn named_by(of: GvkFilter, other_fields: &'static [(GvkFilter, &'static str)]) -> ReferredKind {
    ReferredKind { of, workloads: &[], pod_fields: &[], other_fields }
}

const AUTOSCALER: &[(GvkFilter, &str)] = &[(kind("HorizontalPodAutoscaler"), "spec/scaleTargetRef/name")];
const ROLE_RULE: (GvkFilter, &str) = (kind("Role"), "rules/resourceNames");
const CLUSTER_ROLE_RULE: (GvkFilter, &str) = (kind("ClusterRole"), "rules/resourceNames");

/// In the default order of kinds, which decides for a field that can name several.
const TARGETS: &[ReferredKind] = &[
    named_by(
        ("storage.k8s.io", "v1", "StorageClass"),
        &[
            (kind("PersistentVolume"), "spec/storageClassName"),
            (kind("PersistentVolumeClaim"), "spec/storageClassName"),
            (kind("StatefulSet"), "spec/volumeClaimTemplates/spec/storageClassName"),
        ],
    ),
    ReferredKind {
        of: core("ServiceAccount"),
        workloads: POD_OWNERS,
        pod_fields: &["serviceAccountName"],
        other_fields: &[((RBAC, "", "RoleBinding"), "subjects"), ((RBAC, "", "ClusterRoleBinding"), "subjects")],
    },
    named_by((RBAC, "", "Role"), &[((RBAC, "", "RoleBinding"), "roleRef/name")]),
    named_by(
        (RBAC, "", "ClusterRole"),
        &[((RBAC, "", "RoleBinding"), "roleRef/name"), ((RBAC, "", "ClusterRoleBinding"), "roleRef/name")],
    ),
    ReferredKind {
        of: core("ConfigMap"),
        workloads: DATA_READERS,
        pod_fields: &[
            "volumes/configMap/name",
            "volumes/projected/sources/configMap/name",
            "containers/env/valueFrom/configMapKeyRef/name",
            "containers/envFrom/configMapRef/name",
            "initContainers/env/valueFrom/configMapKeyRef/name",
            "initContainers/envFrom/configMapRef/name",
        ],
        other_fields: &[
            (kind("Node"), "spec/configSource/configMap"),
            ROLE_RULE,
            CLUSTER_ROLE_RULE,
            (kind("Ingress"), r"metadata/annotations/nginx.ingress.kubernetes.io\/fastcgi-params-configmap"),
        ],
    },
    ReferredKind {
        of: core("Secret"),
        workloads: DATA_READERS,
        pod_fields: &[
            "volumes/secret/secretName",
            "volumes/projected/sources/secret/name",
            "containers/env/valueFrom/secretKeyRef/name",
            "containers/envFrom/secretRef/name",
            "initContainers/env/valueFrom/secretKeyRef/name",
            "initContainers/envFrom/secretRef/name",
            "imagePullSecrets/name",
        ],
        other_fields: &[
            (kind("Ingress"), "spec/tls/secretName"),
            (kind("Ingress"), r"metadata/annotations/ingress.kubernetes.io\/auth-secret"),
            (kind("Ingress"), r"metadata/annotations/nginx.ingress.kubernetes.io\/auth-secret"),
            (kind("Ingress"), r"metadata/annotations/nginx.ingress.kubernetes.io\/auth-tls-secret"),
            // kustomize visits this field twice, which shows when one rename leads to another.
            (kind("Ingress"), "spec/tls/secretName"),
            (kind("ServiceAccount"), "imagePullSecrets/name"),
            (kind("StorageClass"), "parameters/secretName"),
            (kind("StorageClass"), "parameters/adminSecretName"),
            (kind("StorageClass"), "parameters/userSecretName"),
            (kind("StorageClass"), "parameters/secretRef"),
            ROLE_RULE,
            CLUSTER_ROLE_RULE,
            (("serving.knative.dev", "v1", "Service"), "spec/template/spec/containers/env/valueFrom/secretKeyRef/name"),
            (kind("PersistentVolume"), "spec/azureFile/secretName"),
        ],
    },
    named_by(
        core("Service"),
        &[
            (("apps", "", "StatefulSet"), "spec/serviceName"),
            (kind("Ingress"), "spec/rules/http/paths/backend/serviceName"),
            (kind("Ingress"), "spec/rules/http/paths/backend/service/name"),
            (kind("Ingress"), "spec/backend/serviceName"),
            (kind("Ingress"), "spec/defaultBackend/service/name"),
            (("apiregistration.k8s.io", "", "APIService"), "spec/service/name"),
            ((ADMISSION, "", "ValidatingWebhookConfiguration"), "webhooks/clientConfig/service"),
            ((ADMISSION, "", "MutatingWebhookConfiguration"), "webhooks/clientConfig/service"),
        ],
    ),
    ReferredKind {
        of: ("scheduling.k8s.io", "v1", "PriorityClass"),
        workloads: POD_OWNERS,
        pod_fields: &["priorityClassName"],
        other_fields: &[],
    },
    named_by(core("PersistentVolume"), &[(kind("PersistentVolumeClaim"), "spec/volumeName"), CLUSTER_ROLE_RULE]),
    ReferredKind {
        of: core("PersistentVolumeClaim"),
        workloads: POD_OWNERS,
        pod_fields: &["volumes/persistentVolumeClaim/claimName"],
        other_fields: &[],
    },
    named_by(kind("Deployment"), AUTOSCALER),
    named_by(kind("StatefulSet"), AUTOSCALER),
    named_by(
        (ADMISSION, "", "ValidatingAdmissionPolicy"),
        &[((ADMISSION, "", "ValidatingAdmissionPolicyBinding"), "spec/policyName")],
    ),
    // No IngressClass is here: kustomize's row for it has a group that nothing matches.
    named_by(kind("ReplicaSet"), AUTOSCALER),
    named_by(kind("ReplicationController"), AUTOSCALER),
];

/// The references that kustomize knows without configuration.
pub fn default_rules() -> &'static [ReferenceRule] {
    static RULES: LazyLock<Vec<ReferenceRule>> = LazyLock::new(|| {
        let gvk = |(group, version, kind): GvkFilter| Gvk::new(group, version, kind);
        let mut rules = Vec::new();
        for target in TARGETS {
            let mut add = |referrer: GvkFilter, path: &str| {
                rules.push(ReferenceRule { target: gvk(target.of), field: FieldSpec::new(gvk(referrer), path, false) });
            };
            for &(workload, pod_spec) in target.workloads {
                target.pod_fields.iter().for_each(|field| add(workload, &[pod_spec, field].join("/")));
            }
            target.other_fields.iter().for_each(|&(referrer, path)| add(referrer, path));
        }
        rules
    });
    &RULES
}
