//! What the API server demands of single fields, beyond what its OpenAPI document says.

use crate::format::Format::{self, *};
use crate::model::{JsonTypes, Type, TypeId};
use crate::table::Table;

/// A constraint on values applies to the items of a list, and to the values of a map.
#[derive(Clone, Copy)]
enum Constraint {
    Required,
    /// The document calls it required, but the server fills it in or takes its zero value.
    Optional,
    /// A later release has it, and it could be taken for a misplaced field.
    Newer,
    Form(Format),
    Keys(Format),
    Range(i32, i32),
    OneOf(&'static str),
    UniqueBy(&'static str),
}

use Constraint::{Form, Keys, Newer, OneOf, Optional, Range, Required, UniqueBy};

const NOT_NEGATIVE: Constraint = Range(0, i32::MAX);
const POSITIVE: Constraint = Range(1, i32::MAX);
const PORT: Constraint = Range(1, 65535);
/// Zero means an absent port.
const OPTIONAL_PORT: Constraint = Range(0, 65535);
const LABELS: &[Constraint] = &[Keys(LabelKey), Form(LabelValue)];
const MODE: &[Constraint] = &[Form(FileMode), Range(0, 0o777)];
const VOLUMES_WITH_MODES: &str =
    "ConfigMapVolumeSource SecretVolumeSource DownwardAPIVolumeSource ProjectedVolumeSource";
const WORKLOADS: &str = "DeploymentSpec StatefulSetSpec DaemonSetSpec ReplicaSetSpec";

/// Types, their fields, and what holds for each of those.
const CONSTRAINTS: &[(&str, &str, &[Constraint])] = &[
    ("ObjectMeta", "labels", LABELS),
    ("ObjectMeta", "annotations", &[Keys(AnnotationKey)]),
    ("LabelSelector", "matchLabels", LABELS),
    ("LabelSelectorRequirement", "operator", &[OneOf("In NotIn Exists DoesNotExist")]),
    ("LabelSelectorRequirement NodeSelectorRequirement Toleration", "key", &[Form(LabelKey)]),
    // Pods.
    ("PodSpec", "containers initContainers volumes", &[UniqueBy("name")]),
    ("PodSpec", "nodeSelector", LABELS),
    ("PodSpec", "serviceAccountName priorityClassName runtimeClassName", &[Form(DnsName)]),
    ("PodSpec", "hostname subdomain", &[Form(DnsLabel)]),
    ("Container Volume", "name", &[Form(DnsLabel)]),
    ("Container", "image", &[Required]),
    ("Container", "ports", &[UniqueBy("name")]),
    ("Container", "volumeMounts", &[UniqueBy("mountPath")]),
    ("ContainerPort", "name", &[Form(PortName)]),
    ("ContainerPort", "containerPort", &[PORT]),
    ("ContainerPort", "hostPort", &[OPTIONAL_PORT]),
    ("EnvVar", "name", &[Form(VariableName)]),
    ("ConfigMapKeySelector SecretKeySelector", "key", &[Form(DataKey)]),
    ("ConfigMapKeySelector SecretKeySelector ConfigMapEnvSource SecretEnvSource", "name", &[Required, Form(DnsName)]),
    ("ObjectFieldSelector", "fieldPath", &[Form(PodField)]),
    ("ObjectFieldSelector", "apiVersion", &[OneOf("v1")]),
    ("ResourceRequirements", "limits requests", &[Keys(ResourceName), NOT_NEGATIVE]),
    ("Probe", "initialDelaySeconds timeoutSeconds periodSeconds successThreshold failureThreshold", &[NOT_NEGATIVE]),
    ("HTTPGetAction TCPSocketAction NetworkPolicyPort", "port", &[PORT, Form(PortName)]),
    ("GRPCAction", "port", &[PORT]),
    ("ExecAction", "command", &[Required]),
    ("HTTPHeader Sysctl", "value", &[Optional]),
    ("SleepAction", "seconds", &[Optional]),
    ("SecurityContext PodSecurityContext", "runAsUser runAsGroup", &[NOT_NEGATIVE]),
    ("PodSecurityContext", "fsGroup supplementalGroups", &[NOT_NEGATIVE]),
    ("PreferredSchedulingTerm WeightedPodAffinityTerm", "weight", &[Range(1, 100)]),
    ("PreferredSchedulingTerm", "preference", &[Optional]),
    ("TopologySpreadConstraint", "maxSkew", &[POSITIVE]),
    ("HTTPGetAction", "protocol", &[Newer]),
    ("GRPCAction EmptyDirVolumeSource", "mode", &[Newer]),
    // Volumes.
    ("VolumeMount", "subPath subPathExpr", &[Form(RelativePath)]),
    (VOLUMES_WITH_MODES, "defaultMode", MODE),
    ("KeyToPath DownwardAPIVolumeFile", "mode", MODE),
    ("KeyToPath DownwardAPIVolumeFile", "path", &[Form(RelativePath)]),
    ("KeyToPath DownwardAPIVolumeFile ServiceAccountTokenProjection ClusterTrustBundleProjection", "user", &[Newer]),
    ("ConfigMapVolumeSource ConfigMapProjection SecretProjection", "name", &[Required]),
    ("SecretVolumeSource", "secretName", &[Required]),
    ("PersistentVolumeClaim PersistentVolume", "spec", &[Required]),
    ("PersistentVolumeClaimSpec", "accessModes resources", &[Required]),
    ("VolumeResourceRequirements", "requests", &[Required]),
    ("PersistentVolumeClaimSpec PersistentVolumeSpec", "storageClassName", &[Form(DnsName)]),
    ("PersistentVolumeSpec", "accessModes capacity", &[Required]),
    // Workloads.
    (
        "Pod Deployment StatefulSet DaemonSet ReplicaSet Job CronJob PodTemplateSpec JobTemplateSpec",
        "spec",
        &[Required],
    ),
    (WORKLOADS, "minReadySeconds", &[NOT_NEGATIVE]),
    ("DeploymentSpec StatefulSetSpec ReplicaSetSpec", "replicas", &[NOT_NEGATIVE]),
    ("DeploymentSpec DaemonSetSpec", "revisionHistoryLimit", &[NOT_NEGATIVE]),
    ("RollingUpdateDeployment RollingUpdateDaemonSet", "maxSurge maxUnavailable", &[NOT_NEGATIVE, Form(Percentage)]),
    ("PodDisruptionBudgetSpec", "minAvailable maxUnavailable", &[NOT_NEGATIVE, Form(Percentage)]),
    ("JobSpec", "backoffLimit completions parallelism ttlSecondsAfterFinished", &[NOT_NEGATIVE]),
    ("CronJobSpec", "schedule", &[Form(Schedule)]),
    ("CronJobSpec", "successfulJobsHistoryLimit failedJobsHistoryLimit", &[NOT_NEGATIVE]),
    (
        "autoscaling.v1.HorizontalPodAutoscalerSpec autoscaling.v2.HorizontalPodAutoscalerSpec",
        "maxReplicas",
        &[POSITIVE],
    ),
    ("MetricSpec", "type", &[OneOf("ContainerResource External Object Pods Resource")]),
    ("MetricTarget", "type", &[OneOf("AverageValue Utilization Value")]),
    ("PriorityClass", "value", &[Optional]),
    ("ControllerRevision", "revision", &[Optional]),
    ("LimitRangeSpec", "limits", &[Optional]),
    // Networking.
    ("Service Ingress", "spec", &[Required]),
    ("ServiceSpec", "selector", LABELS),
    ("ServiceSpec", "ports", &[UniqueBy("name")]),
    ("ServicePort", "name", &[Form(DnsLabel)]),
    ("ServicePort", "port", &[PORT]),
    ("ServicePort", "nodePort", &[OPTIONAL_PORT]),
    ("ServicePort", "targetPort", &[OPTIONAL_PORT, Form(PortName)]),
    ("IngressRule", "host", &[Form(Host)]),
    ("IngressTLS", "hosts", &[Form(Host)]),
    ("IngressServiceBackend", "name", &[Form(DnsLabel)]),
    ("IngressServiceBackend", "port", &[Required]),
    ("ServiceBackendPort", "name", &[Form(PortName)]),
    ("ServiceBackendPort", "number", &[OPTIONAL_PORT]),
    ("HTTPIngressPath", "path", &[Form(AbsolutePath)]),
    ("IPBlock", "cidr except", &[Form(Cidr)]),
    ("EndpointSlice", "endpoints", &[Optional]),
    // Access and extensions.
    ("RoleRef", "apiGroup", &[Optional, OneOf("rbac.authorization.k8s.io")]),
    ("RoleRef", "kind", &[OneOf("ClusterRole Role")]),
    ("rbac.v1.Subject", "kind", &[OneOf("Group ServiceAccount User")]),
    ("MutatingWebhookConfiguration ValidatingWebhookConfiguration", "webhooks", &[UniqueBy("name")]),
    ("MutatingWebhook ValidatingWebhook", "name", &[Form(DnsName)]),
    ("MutatingWebhook ValidatingWebhook", "timeoutSeconds", &[Range(1, 30)]),
    ("admissionregistration.v1.ServiceReference", "port", &[PORT]),
    ("ValidatingAdmissionPolicyBindingSpec", "policyName validationActions", &[Required]),
    ("AggregationRule", "clusterRoleSelectors", &[Required]),
    ("RuleWithOperations", "apiGroups apiVersions operations resources", &[Required]),
    ("CustomResourceDefinitionSpec", "scope", &[OneOf("Cluster Namespaced")]),
    ("CustomResourceDefinitionSpec", "versions", &[UniqueBy("name")]),
    ("CustomResourceDefinitionVersion", "served storage", &[Optional]),
    ("CustomResourceDefinitionVersion", "schema", &[Required]),
    ("CustomResourceDefinitionNames", "plural singular shortNames categories", &[Form(DnsLabel)]),
    ("CSIDriver DeviceClass", "spec", &[Optional]),
    ("DeviceAttribute", "bools ints strings versions", &[Newer]),
];

pub(super) fn add_to(table: &mut Table) {
    for (types, fields, constraints) in CONSTRAINTS {
        for (name, field) in types.split(' ').flat_map(|name| fields.split(' ').map(move |field| (name, field))) {
            constraints.iter().for_each(|constraint| constrain(table, table.named(name), field, *constraint));
        }
    }
}

fn constrain(table: &mut Table, owner: TypeId, field: &str, constraint: Constraint) {
    let schema = &mut table.schema;
    let id = match (schema[owner].field(field), constraint) {
        (None, Newer) => return schema[owner].set_field(field, TypeId::ANY),
        (Some(_), Required) => return schema[owner].required.push(field.into()),
        (Some(_), Optional) => return schema[owner].required.retain(|name| name != field),
        (None, _) | (_, Newer) => panic!("the constraint on {field} does not fit the table"),
        (Some(id), _) => id,
    };
    // Fields share their types, so this one gets a copy.
    let mut own = schema[id].clone();
    let mut narrowed = |id: TypeId| schema.add(narrow(schema[id].clone(), constraint));
    match (constraint, own.accepts) {
        (Keys(format), _) => own.key_format = Some(format),
        (UniqueBy(field), _) => own.unique_field = Some(field.into()),
        (_, JsonTypes::LIST) => own.items = narrowed(own.items),
        (_, JsonTypes::MAP) => own.other_fields = own.other_fields.map(narrowed),
        _ => own = narrow(own, constraint),
    }
    let id = schema.add(own);
    schema[owner].set_field(field, id);
}

fn narrow(scalar: Type, constraint: Constraint) -> Type {
    match constraint {
        Form(format) => Type { format: Some(format), ..scalar },
        Range(least, i32::MAX) => Type { range: least.into()..=*scalar.range.end(), ..scalar },
        Range(least, most) => Type { range: least.into()..=most.into(), ..scalar },
        OneOf(values) => Type { values: values.split(' ').map(Into::into).collect(), ..scalar },
        Required | Optional | Newer | Keys(_) | UniqueBy(_) => scalar,
    }
}
