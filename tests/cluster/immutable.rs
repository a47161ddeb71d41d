//! What `diff` says will fail on apply, held against the API server.

use serde_json::{Value, json};

use super::site::Site;

/// Objects, each with edits: a JSON pointer and its new value. Some edits are allowed.
fn cases() -> Vec<(Value, Vec<(&'static str, Value)>)> {
    let object = |api_version: &str, kind: &str, mut fields: Value| {
        fields["apiVersion"] = api_version.into();
        fields["kind"] = kind.into();
        fields["metadata"] = json!({"name": "immutable"});
        fields
    };
    let pod =
        json!({"metadata": {"labels": {"a": "1", "b": "2"}}, "spec": {"containers": [{"name": "c", "image": "one"}]}});
    let workload =
        |kind| object("apps/v1", kind, json!({"spec": {"selector": {"matchLabels": {"a": "1"}}, "template": pod}}));
    let in_workloads =
        || vec![("/spec/selector/matchLabels/b", json!("2")), ("/spec/template/spec/containers/0/image", json!("two"))];
    let claim = json!({"accessModes": ["ReadWriteOnce"], "storageClassName": "a", "resources": {"requests": {"storage": "2Gi"}}});
    let binding = json!({"roleRef": {"kind": "ClusterRole", "name": "view"}});
    let in_bindings =
        || vec![("/roleRef/name", json!("edit")), ("/roleRef/apiGroup", json!("rbac.authorization.k8s.io"))];
    let mut job = json!({"spec": {"template": pod}});
    job["spec"]["template"]["spec"]["restartPolicy"] = "Never".into();
    let volume =
        json!({"accessModes": ["ReadWriteOnce"], "capacity": {"storage": "1Gi"}, "nfs": {"server": "a", "path": "/"}});
    let in_stateful_sets = [
        ("/spec/serviceName", json!("other")),
        ("/spec/podManagementPolicy", json!("Parallel")),
        ("/spec/podManagementPolicy", json!("OrderedReady")),
        ("/spec/volumeClaimTemplates", json!([{"metadata": {"name": "data"}, "spec": claim}])),
        ("/spec/replicas", json!(3)),
    ];
    vec![
        (workload("Deployment"), in_workloads()),
        (workload("DaemonSet"), in_workloads()),
        (workload("ReplicaSet"), in_workloads()),
        (workload("StatefulSet"), in_workloads().into_iter().chain(in_stateful_sets).collect()),
        (
            object("batch/v1", "Job", job),
            vec![("/spec/template/spec/containers/0/image", json!("two")), ("/spec/backoffLimit", json!(1))],
        ),
        (
            object("v1", "PersistentVolumeClaim", json!({"spec": claim})),
            vec![
                ("/spec/accessModes/0", json!("ReadWriteMany")),
                ("/spec/storageClassName", json!("b")),
                ("/spec/volumeMode", json!("Filesystem")),
                ("/spec/volumeMode", json!("Block")),
                ("/spec/volumeName", json!("chosen")),
                ("/spec/resources/requests/storage", json!("1Gi")),
            ],
        ),
        (
            object("v1", "PersistentVolume", json!({"spec": volume})),
            vec![("/spec/nfs/server", json!("b")), ("/spec/capacity/storage", json!("2Gi"))],
        ),
        (object("v1", "Secret", json!({})), vec![("/type", json!("Opaque")), ("/type", json!("example.com/other"))]),
        (
            object("v1", "ConfigMap", json!({"immutable": true, "data": {"A": "1"}})),
            vec![("/data/A", json!("2")), ("/immutable", json!(false)), ("/metadata/labels", json!({"a": "1"}))],
        ),
        (object("v1", "ResourceQuota", json!({"spec": {}})), vec![("/spec/scopes", json!(["Terminating"]))]),
        (object("rbac.authorization.k8s.io/v1", "RoleBinding", binding.clone()), in_bindings()),
        (object("rbac.authorization.k8s.io/v1", "ClusterRoleBinding", binding), in_bindings()),
        (
            object("storage.k8s.io/v1", "StorageClass", json!({"provisioner": "a"})),
            vec![
                ("/provisioner", json!("b")),
                ("/parameters", json!({"a": "1"})),
                ("/reclaimPolicy", json!("Retain")),
                ("/volumeBindingMode", json!("WaitForFirstConsumer")),
                ("/allowVolumeExpansion", json!(true)),
            ],
        ),
        (
            object("scheduling.k8s.io/v1", "PriorityClass", json!({"value": 1})),
            vec![("/value", json!(2)), ("/preemptionPolicy", json!("Never"))],
        ),
        (
            object("networking.k8s.io/v1", "IngressClass", json!({"spec": {"controller": "example.com/a"}})),
            vec![("/spec/controller", json!("example.com/b"))],
        ),
        (object("node.k8s.io/v1", "RuntimeClass", json!({"handler": "a"})), vec![("/handler", json!("b"))]),
    ]
}

#[test]
#[ignore = "needs etcd, kube-apiserver and kubectl"]
fn diff_predicts_which_updates_the_server_refuses() {
    let (site, cases) = (Site::new("immutable"), cases());
    let originals = Vec::from_iter(cases.iter().map(|(object, _)| object.clone()));
    site.resources(&originals).kubectl("apply --validate=false --server-side -k .").succeeds();
    site.commit("Start");
    // Each round makes one edit to every object that has one left.
    for round in 0..cases.iter().map(|(_, edits)| edits.len()).max().unwrap() {
        let edit = |(object, edits): &(Value, Vec<(&str, Value)>)| {
            let (mut object, (pointer, value)) = (object.clone(), edits.get(round)?.clone());
            let (parent, last) = pointer.rsplit_once('/')?;
            match (object.pointer_mut(parent)?, last.parse::<usize>()) {
                (list, Ok(index)) => list[index] = value,
                (map, Err(_)) => map[last] = value,
            }
            Some(object)
        };
        let edited = Vec::from_iter(cases.iter().filter_map(edit));
        let applied = site.resources(&edited).kubectl("apply --validate=false --server-side --dry-run=server -k .");
        let report = site.cmgen(&["diff", ".", "--since", "HEAD", "--format", "json"]).json();
        for kind in edited.iter().map(|object| object["kind"].as_str().unwrap()) {
            let is_accepted =
                applied.stdout.lines().any(|line| line.split(['.', '/']).next() == Some(&kind.to_lowercase()));
            let is_refused = report["overlays"][0]["refused"].as_array().unwrap().iter().any(|it| it["kind"] == kind);
            assert_ne!(is_accepted, is_refused, "edit {round} of {kind}:\n{applied}");
        }
    }
}
