//! The fields that each transformer reaches without configuration.

use std::sync::OnceLock;

use cmgen_resource::{FieldSpec, Gvk};

use super::Table;

/// Group, version and kind; an empty part matches all.
type Type = (&'static str, &'static str, &'static str);

const fn kind(kind: &'static str) -> Type {
    ("", "", kind)
}

const ANY: Type = kind("");
const DEPLOYMENT: Type = kind("Deployment");
const REPLICA_SET: Type = kind("ReplicaSet");
const DAEMON_SET: Type = kind("DaemonSet");
const CONTROLLER: Type = ("", "v1", "ReplicationController");
const STATEFUL_SET: Type = ("apps", "", "StatefulSet");
const JOB: Type = ("batch", "", "Job");
const CRON_JOB: Type = ("batch", "", "CronJob");
const NETWORK_POLICY: Type = ("networking.k8s.io", "", "NetworkPolicy");

pub(super) fn rows(table: Table) -> &'static [FieldSpec] {
    static TABLES: [OnceLock<Vec<FieldSpec>>; Table::ALL.len()] = [const { OnceLock::new() }; _];
    TABLES[table as usize].get_or_init(|| {
        let mut rows = Rows::default();
        match table {
            Table::NamePrefix | Table::NameSuffix => rows.optional(&[ANY], "metadata/name"),
            Table::Namespace => rows.namespaces(),
            Table::Labels => {}
            Table::TemplateLabels => rows.labels(),
            Table::CommonLabels => {
                rows.selectors();
                rows.labels();
            }
            Table::CommonAnnotations => rows.metadata("annotations", kind("StatefulSet")),
            Table::VarReference => rows.vars(),
            Table::Images => rows.images(),
            Table::Replicas => {
                rows.created(
                    &[DEPLOYMENT, kind("StatefulSet"), REPLICA_SET, kind("ReplicationController")],
                    "spec/replicas",
                );
            }
        }
        rows.0
    })
}

#[derive(Default)]
struct Rows(Vec<FieldSpec>);

impl Rows {
    fn add(&mut self, types: &[Type], path: &str, create: bool) {
        self.0.extend(
            types.iter().map(|&(group, version, kind)| FieldSpec::new(Gvk::new(group, version, kind), path, create)),
        );
    }

    fn created(&mut self, types: &[Type], path: &str) {
        self.add(types, path, true);
    }

    fn optional(&mut self, types: &[Type], path: &str) {
        self.add(types, path, false);
    }

    fn namespaces(&mut self) {
        self.created(&[kind("Namespace")], "metadata/name");
        let definition = ("apiextensions.k8s.io", "", "CustomResourceDefinition");
        self.optional(&[definition], "spec/conversion/webhook/clientConfig/service/namespace");
        self.created(&[("apiregistration.k8s.io", "", "APIService")], "spec/service/namespace");
    }

    /// The object's own labels or annotations, and those of its templates.
    fn metadata(&mut self, field: &str, stateful_set: Type) {
        let templated = [DEPLOYMENT, stateful_set, JOB, CONTROLLER, DAEMON_SET, REPLICA_SET];
        self.created(&templated, &format!("spec/template/metadata/{field}"));
        self.created(&[CRON_JOB], &format!("spec/jobTemplate/metadata/{field}"));
        self.created(&[CRON_JOB], &format!("spec/jobTemplate/spec/template/metadata/{field}"));
        self.created(&[ANY], &format!("metadata/{field}"));
    }

    fn labels(&mut self) {
        self.created(&[STATEFUL_SET], "spec/volumeClaimTemplates[]/metadata/labels");
        self.metadata("labels", STATEFUL_SET);
    }

    fn selectors(&mut self) {
        self.created(&[("", "v1", "Service"), CONTROLLER], "spec/selector");
        self.created(&[DEPLOYMENT, STATEFUL_SET, DAEMON_SET, REPLICA_SET], "spec/selector/matchLabels");
        self.optional(&[("policy", "", "PodDisruptionBudget"), JOB], "spec/selector/matchLabels");
        self.optional(&[CRON_JOB], "spec/jobTemplate/spec/selector/matchLabels");
        for holder in ["spec", "spec/ingress/from", "spec/egress/to"] {
            self.optional(&[NETWORK_POLICY], &format!("{holder}/podSelector/matchLabels"));
        }
        let terms = [
            "preferredDuringSchedulingIgnoredDuringExecution/podAffinityTerm",
            "requiredDuringSchedulingIgnoredDuringExecution",
        ];
        let affinities = ["podAffinity", "podAntiAffinity"].into_iter();
        let holders = affinities.flat_map(|affinity| terms.map(|term| format!("affinity/{affinity}/{term}")));
        for holder in holders.chain(["topologySpreadConstraints".into()]) {
            let path = format!("spec/template/spec/{holder}/labelSelector/matchLabels");
            self.optional(&[("apps", "", "Deployment"), STATEFUL_SET], &path);
        }
    }

    fn images(&mut self) {
        for pod_spec in ["spec", "spec/template/spec"] {
            for field in ["containers[]/image", "initContainers[]/image", "volumes[]/image/reference"] {
                self.created(&[ANY], &format!("{pod_spec}/{field}"));
            }
        }
    }

    fn vars(&mut self) {
        let templated = [DEPLOYMENT, kind("StatefulSet"), DAEMON_SET, kind("Job"), REPLICA_SET];
        for (types, pod_spec) in [
            (&templated[..], "spec/template/spec"),
            (&[kind("CronJob")], "spec/jobTemplate/spec/template/spec"),
            (&[kind("Pod")], "spec"),
        ] {
            for containers in ["containers", "initContainers"] {
                for field in ["args", "command", "env/value", "volumeMounts/mountPath"] {
                    self.optional(types, &format!("{pod_spec}/{containers}/{field}"));
                }
            }
        }
        self.optional(&[DEPLOYMENT, DAEMON_SET, kind("Job"), REPLICA_SET], "spec/template/spec/volumes/nfs/server");
        for (holder, path) in [
            ("CronJob", "spec/jobTemplate/spec/template/volumes/nfs/server"),
            ("Pod", "spec/volumes/nfs/server"),
            ("StatefulSet", "spec/volumeClaimTemplates/spec/nfs/server"),
            ("PersistentVolume", "spec/nfs/server"),
            ("Deployment", "spec/template/metadata/annotations"),
            ("Ingress", "spec/rules/host"),
            ("Ingress", "spec/tls/hosts"),
            ("Ingress", "spec/tls/secretName"),
            ("Service", "spec/ports/port"),
            ("Service", "spec/ports/targetPort"),
            ("", "metadata/labels"),
            ("", "metadata/annotations"),
        ] {
            self.optional(&[kind(holder)], path);
        }
    }
}
