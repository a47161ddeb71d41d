//! The data becomes exactly the build's.

use serde_json::json;

use super::relay::sync_interrupted;
use super::site::{Site, object};

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn a_key_removed_from_the_source_goes_and_its_value_is_printed() {
    let site = Site::new("removed");
    site.create(&[object("ConfigMap", "app", json!({"data": {"A": "1", "B": "2", "OLD": "one\n\"two\"\u{1b}[2J"}}))]);
    site.literals("A=1, B=3, C=4").sync("").succeeds().stderr_has("using context admin (https://127.0.0.1:").stdout_is(
        r#"updated ConfigMap removed/app
  ~ B (was "2")
  + C
  - OLD (was "one\n\"two\"\u001b[2J")
1 updated
"#,
    );
    assert_eq!(site.get("configmap/app")["data"], json!({"A": "1", "B": "3", "C": "4"}));
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn keys_added_or_renamed_by_hand_are_undone_and_foreign_metadata_stays() {
    let site = Site::new("by-hand");
    site.literals("A=1, B=2").sync("").succeeds().stdout_is("created ConfigMap by-hand/app\n1 created\n");
    let owners = json!([{"apiVersion": "v1", "kind": "Pod", "name": "p", "uid": "1"}]);
    let metadata = json!({
        "labels": {"team": "x"}, "annotations": {"note": "y"}, "finalizers": ["example.com/f"], "ownerReferences": owners,
    });
    let data = json!({"B": null, "RENAMED": "2", "EXTRA": "3"});
    site.edit("configmap/app", json!({"metadata": metadata, "data": data, "binaryData": {"blob": "/w=="}}));
    site.replace("kustomization.yaml", "true}", "true, labels: {tier: web}, annotations: {owner: shop}}");

    site.sync("").succeeds().stdout_has("  - blob (was base64 /w==)\n  ~ label tier\n  ~ annotation owner\n");
    let live = site.get("configmap/app");
    assert_eq!((&live["data"], live.get("binaryData")), (&json!({"A": "1", "B": "2"}), None));
    let metadata = &live["metadata"];
    assert_eq!(metadata["labels"], json!({"team": "x", "tier": "web"}));
    assert_eq!([&metadata["annotations"]["note"], &metadata["annotations"]["owner"]], ["y", "shop"]);
    assert_eq!((&metadata["finalizers"], &metadata["ownerReferences"]), (&json!(["example.com/f"]), &owners));
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn nothing_is_written_in_a_dry_run_or_when_nothing_differs() {
    let site = Site::new("no-write");
    site.allow_guest(json!([{"apiGroups": [""], "resources": ["configmaps", "secrets"], "verbs": ["list"]}]));
    site.resources(&[
        object("ConfigMap", "app", json!({"data": {"a": "1", "none": null}, "binaryData": {"b": "/w\n==\n"}})),
        object("Secret", "db", json!({"data": {"a": "eA==", "b": "eA=="}, "stringData": {"b": "y"}})),
    ]);
    let planned = "would create ConfigMap no-write/app\nwould create Secret no-write/db\n2 to create (dry run)\n";
    site.sync("--dry-run --context guest").succeeds().stdout_is(planned);
    site.sync("").succeeds();
    assert_eq!(site.get("secret/db")["data"], json!({"a": "eA==", "b": "eQ=="}));
    // This user may not write, so even a write that changes nothing would fail.
    site.sync("--context guest").succeeds().stdout_is("2 unchanged\n");

    site.edit("configmap/app", json!({"data": {"extra": "1"}}));
    site.sync("--dry-run").succeeds().stdout_has("would update ConfigMap no-write/app\n  - extra (was \"1\")\n");
    site.sync("--context guest").exits(1).stderr_has("cannot update ConfigMap no-write/app: permission denied");
    assert_eq!(site.get("configmap/app")["data"]["extra"], "1");
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn an_object_that_cannot_change_fails_alone() {
    let site = Site::new("frozen");
    site.create(&[
        object("ConfigMap", "fixed", json!({"immutable": true, "data": {"a": "1"}})),
        object("ConfigMap", "relabelled", json!({"immutable": true, "data": {"a": "1"}})),
        object("ConfigMap", "leaving", json!({"metadata": {"finalizers": ["example.com/f"]}, "data": {"a": "1"}})),
        object("Secret", "typed", json!({"type": "example.com/old", "stringData": {"a": "1"}})),
    ]);
    site.kubectl("delete configmap leaving --wait=false").succeeds();
    site.resources(&[
        object("ConfigMap", "fixed", json!({"immutable": true, "data": {"a": "2"}})),
        object("ConfigMap", "relabelled", json!({"metadata": {"labels": {"a": "b"}}, "data": {"a": "1"}})),
        object("ConfigMap", "leaving", json!({"data": {"a": "1"}})),
        object("ConfigMap", "lost", json!({"metadata": {"namespace": "nowhere"}, "data": {"a": "1"}})),
        object("ConfigMap", "new", json!({"data": {"a": "1"}})),
        object("Secret", "typed", json!({"stringData": {"a": "1"}})),
    ]);
    site.sync("")
        .exits(1)
        .stderr_has("ConfigMap frozen/fixed is immutable")
        .stderr_has("kubectl delete configmap fixed -n frozen")
        .stderr_has("has type example.com/old in the cluster, which cannot change to Opaque")
        .stderr_has("kubectl delete secret typed -n frozen")
        .stderr_has("waits for its finalizers: example.com/f")
        .stderr_has("kubectl create namespace nowhere")
        .stdout_has("1 created, 1 updated, 4 failed\n");
    assert_eq!(site.get("configmap/new")["data"], json!({"a": "1"}));
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn the_namespace_flag_is_for_objects_without_one() {
    let (site, other) = (Site::new("own"), Site::new("flagged"));
    let placed = object("ConfigMap", "placed", json!({"metadata": {"namespace": "own"}, "data": {"a": "1"}}));
    let service = json!({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "left-to-kubectl"}});
    site.resources(&[placed, service, object("ConfigMap", "loose", json!({"data": {"a": "1"}}))]);
    site.sync("-n flagged").succeeds();
    assert_eq!(
        [site.names("configmaps,serviceaccounts"), other.names("configmaps,serviceaccounts")],
        [["placed"], ["loose"]]
    );
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn a_write_between_the_read_and_the_write_is_not_lost() {
    let site = Site::new("race");
    site.literals("A=1");
    let create = || site.create(&[object("ConfigMap", "app", json!({"data": {"FIRST": "theirs"}}))]);
    sync_interrupted(&site, "", "POST", create).succeeds().stdout_has("- FIRST (was \"theirs\")");

    site.literals("A=2");
    let edit = || site.edit("configmap/app", json!({"metadata": {"labels": {"late": "yes"}}, "data": {"LATE": "x"}}));
    sync_interrupted(&site, "", "PUT", edit).succeeds().stdout_has("- LATE (was \"x\")");
    let live = site.get("configmap/app");
    assert_eq!((&live["data"], &live["metadata"]["labels"]), (&json!({"A": "2"}), &json!({"late": "yes"})));

    site.literals("A=3");
    let delete = || drop(site.kubectl("delete configmap app").succeeds());
    sync_interrupted(&site, "", "PUT", delete).succeeds().stdout_has("created ConfigMap race/app");
    assert_eq!(site.get("configmap/app")["data"], json!({"A": "3"}));
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn more_objects_than_one_page_and_the_largest_value_are_synced() {
    let site = Site::new("large");
    let small = (0..510).map(|index| object("ConfigMap", &format!("c{index}"), json!({"data": {"a": "1"}})));
    let largest = object("ConfigMap", "largest", json!({"data": {"a": "x".repeat(1 << 20)}}));
    site.resources(&small.chain([largest]).collect::<Vec<_>>());
    site.sync("").succeeds().stdout_has("\n511 created\n");
    site.sync("--dry-run").succeeds().stdout_is("511 unchanged (dry run)\n");
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn the_missing_namespaces_of_the_build_are_created() {
    let site = Site::new("first-deploy");
    let build = |tier| {
        let namespace = object("Namespace", "fresh", json!({"metadata": {"labels": {"tier": tier}}}));
        let app = object("ConfigMap", "app", json!({"metadata": {"namespace": "fresh"}, "data": {"a": "1"}}));
        site.resources(&[object("Namespace", "empty", json!({})), namespace, app])
    };
    build("no label").sync("").refuses().stderr_has("of Namespace fresh").stderr_has("nothing was written");
    build("web").sync("--dry-run").succeeds().stdout_has("would create Namespace fresh\n");
    assert!(site.get("namespace/fresh").is_null());
    site.sync("--field-manager ci")
        .succeeds()
        .stdout_is("created Namespace empty\ncreated Namespace fresh\ncreated ConfigMap fresh/app\n3 created\n");
    assert_eq!(site.get("namespace/fresh")["metadata"]["labels"]["tier"], "web");
    build("db").sync("").succeeds().stdout_is("1 unchanged\n");
    site.kubectl("apply -k . --validate=false --server-side --field-manager=ci").succeeds();
}
