//! What the API server demands of the fields of one map together.

use cmgen_yaml::{Entry, Node};
use foldhash::HashMap;

use super::{access, pod, service, workload};
use crate::model::TypeId;
use crate::placeholder::has_placeholder;
use crate::table::Table;
use crate::violation::{Violation, joined, shown};
use crate::walk::{Walk, is_set};

type Fields = &'static [&'static str];

/// A field, and the values for which a relation holds. The empty value means an absent field.
type Condition = (&'static str, Fields);

pub(super) enum Relation {
    AtMostOne(Fields),
    /// At most one of all the fields but this.
    AtMostOneBesides(&'static str),
    AtLeastOne(Fields),
    /// Exactly one of all the fields but these.
    ExactlyOneBesides(Fields),
    Needs(Condition, &'static str),
    Excludes(Condition, &'static str),
    /// Under the condition, the field is absent or has this value.
    Fixes(Condition, &'static str, &'static str),
    Other(fn(&Node, &mut Walk<'_>)),
}

use Relation::{AtLeastOne, AtMostOne, AtMostOneBesides, ExactlyOneBesides, Excludes, Fixes, Needs, Other};

const PROBE_HANDLERS: Fields = &["exec", "httpGet", "tcpSocket", "grpc"];

static RELATIONS: &[(&str, Relation)] = &[
    ("LabelSelectorRequirement NodeSelectorRequirement", Needs(("operator", &["In", "NotIn"]), "values")),
    ("LabelSelectorRequirement NodeSelectorRequirement", Excludes(("operator", &["Exists", "DoesNotExist"]), "values")),
    // Pods.
    ("PodSpec", Other(pod::mounts_have_volumes)),
    ("PodSpec", Other(pod::init_containers_have_own_names)),
    ("PodSpec", Needs(("dnsPolicy", &["None"]), "dnsConfig")),
    ("ResourceRequirements", Other(pod::requests_are_within_limits)),
    ("Container", Other(pod::probes_succeed_at_once)),
    ("EnvVar", AtMostOne(&["value", "valueFrom"])),
    ("EnvVarSource LifecycleHandler", ExactlyOneBesides(&[])),
    ("EnvFromSource", ExactlyOneBesides(&["prefix"])),
    ("Probe", AtMostOne(PROBE_HANDLERS)),
    ("Probe", AtLeastOne(PROBE_HANDLERS)),
    ("SecurityContext", Fixes(("privileged", &["true"]), "allowPrivilegeEscalation", "true")),
    ("SeccompProfile AppArmorProfile", Needs(("type", &["Localhost"]), "localhostProfile")),
    ("Toleration", Excludes(("operator", &["Exists"]), "value")),
    ("Toleration", Needs(("operator", &["", "Equal"]), "key")),
    // Volumes.
    ("Volume", AtMostOneBesides("name")),
    ("VolumeMount", AtMostOne(&["subPath", "subPathExpr"])),
    ("VolumeResourceRequirements", Other(pod::claim_requests_storage)),
    // Workloads.
    ("DeploymentSpec StatefulSetSpec DaemonSetSpec ReplicaSetSpec", Other(workload::selector_matches_template)),
    ("DeploymentSpec StatefulSetSpec DaemonSetSpec ReplicaSetSpec", Other(workload::pods_always_restart)),
    ("JobSpec", Other(workload::pods_come_to_an_end)),
    ("DeploymentStrategy", Excludes(("type", &["Recreate"]), "rollingUpdate")),
    ("StatefulSetUpdateStrategy", Excludes(("type", &["OnDelete"]), "rollingUpdate")),
    ("PodDisruptionBudgetSpec", AtMostOne(&["minAvailable", "maxUnavailable"])),
    ("autoscaling.v1.HorizontalPodAutoscalerSpec", Other(workload::replicas_form_a_range)),
    ("autoscaling.v2.HorizontalPodAutoscalerSpec", Other(workload::replicas_form_a_range)),
    ("MetricSpec", ExactlyOneBesides(&["type"])),
    ("MetricTarget", AtLeastOne(&["averageUtilization", "averageValue", "value"])),
    // Networking.
    ("ServiceSpec", Other(service::ports_fit_the_type)),
    ("ServiceSpec", Other(service::ports_can_be_told_apart)),
    ("ServiceSpec", Needs(("type", &["ExternalName"]), "externalName")),
    ("ServiceSpec", Fixes(("clusterIP", &["None"]), "type", "ClusterIP")),
    ("IngressSpec", AtLeastOne(&["rules", "defaultBackend"])),
    ("IngressBackend ServiceBackendPort", ExactlyOneBesides(&[])),
    ("HTTPIngressPath", Needs(("pathType", &["Exact", "Prefix"]), "path")),
    ("NetworkPolicyPeer", AtLeastOne(&["podSelector", "namespaceSelector", "ipBlock"])),
    ("NetworkPolicyPeer", AtMostOne(&["podSelector", "ipBlock"])),
    ("NetworkPolicyPeer", AtMostOne(&["namespaceSelector", "ipBlock"])),
    // Access and extensions.
    ("PolicyRule", AtLeastOne(&["resources", "nonResourceURLs"])),
    ("PolicyRule", AtLeastOne(&["apiGroups", "nonResourceURLs"])),
    ("PolicyRule", AtMostOne(&["resources", "nonResourceURLs"])),
    ("rbac.v1.Subject", Excludes(("kind", &["ServiceAccount"]), "apiGroup")),
    ("rbac.v1.Subject", Fixes(("kind", &["User", "Group"]), "apiGroup", "rbac.authorization.k8s.io")),
    ("rbac.v1.Subject", Other(access::account_has_valid_name)),
    ("Namespace", Other(access::pod_security_levels_are_known)),
    ("ClusterRoleBinding", Other(access::binds_cluster_wide)),
    (
        "admissionregistration.v1.WebhookClientConfig apiextensions.v1.WebhookClientConfig",
        ExactlyOneBesides(&["caBundle"]),
    ),
];

pub(super) fn by_type(table: &Table) -> HashMap<TypeId, Vec<&'static Relation>> {
    let mut relations: HashMap<_, Vec<_>> = HashMap::default();
    for (types, relation) in RELATIONS {
        types.split(' ').for_each(|name| relations.entry(table.named(name)).or_default().push(relation));
    }
    relations
}

impl Relation {
    pub(super) fn check(&self, id: TypeId, map: &Node, walk: &mut Walk<'_>) {
        let own = walk.type_of(id);
        let is_known = |name: &str| own.field(name).is_some();
        let violation = match *self {
            AtMostOne(fields) => at_most_one(map, |name| fields.contains(&name)),
            AtMostOneBesides(field) => at_most_one(map, |name| name != field && is_known(name)),
            AtLeastOne(fields) => at_least_one(map, fields.iter().copied()),
            // An unknown field may be a choice that a later release has.
            ExactlyOneBesides(_) if !map.entries().iter().all(|entry| is_known(entry.name())) => None,
            ExactlyOneBesides(fields) => at_most_one(map, |name| !fields.contains(&name))
                .or_else(|| at_least_one(map, own.field_names().filter(|name| !fields.contains(name)))),
            Needs(condition, field) => needs(map, condition, field),
            Excludes(condition, field) => fixes(map, condition, field, ""),
            Fixes(condition, field, value) => fixes(map, condition, field, value),
            Other(check) => return check(map, walk),
        };
        if let Some(violation) = violation {
            walk.report(violation);
        }
    }
}

fn at_most_one(map: &Node, is_choice: impl Fn(&str) -> bool) -> Option<Violation> {
    let mut chosen = map.entries().iter().filter(|entry| is_choice(entry.name()) && is_set(&entry.value));
    let (first, second) = (chosen.next()?, chosen.next()?);
    let mut names = [first.name(), second.name()];
    names.sort_unstable();
    let problem = format!("has both {}", joined(names, "and"));
    let help = "keep one of them; a patch removes the other by setting it to `null`";
    Some(Violation::conflict(map, problem, help).at_entry(second).at_entry(first))
}

fn at_least_one<'f>(map: &Node, fields: impl IntoIterator<Item = &'f str>) -> Option<Violation> {
    let mut absent = Vec::new();
    for field in fields {
        if map.get(field).is_some_and(is_set) {
            return None;
        }
        absent.push(field);
    }
    let mut violation = Violation::missing(map, absent.first()?, "add one of them");
    violation.problem = format!("has no {}", joined(absent.iter().copied(), "or"));
    violation.fields = absent.into_iter().map(Into::into).collect();
    Some(violation)
}

fn holds(map: &Node, (field, values): Condition) -> bool {
    values.contains(&map.text_in(&[field]))
}

fn needs(map: &Node, condition: Condition, field: &str) -> Option<Violation> {
    (holds(map, condition) && !map.get(field).is_some_and(is_set)).then(|| {
        let cause = map.get(condition.0).map_or("absent".into(), shown);
        Violation::missing(map, field, format!("add `{field}`, which is required when `{}` is {cause}", condition.0))
    })
}

/// An empty `allowed` means that the field must be absent.
fn fixes(map: &Node, condition: Condition, field: &str, allowed: &str) -> Option<Violation> {
    let is_other = |entry: &&Entry| is_set(&entry.value) && (allowed.is_empty() || entry.value.text() != allowed);
    let entry = map.entry(field).filter(is_other).filter(|_| holds(map, condition))?;
    let cause = map.entry(condition.0).filter(|_| !has_placeholder(entry.value.text()))?;
    let (has, help) = match allowed {
        "" => (format!("`{field}`"), format!("remove `{field}`; a patch does that with `{field}: null`")),
        _ => (format!("{} as `{field}`", shown(&entry.value)), format!("write `{field}: {allowed}`, or remove it")),
    };
    let problem = format!("has {has}, although `{}` is {}", condition.0, shown(&cause.value));
    Some(Violation::conflict(map, problem, help).at_entry(entry).at_entry(cause))
}
