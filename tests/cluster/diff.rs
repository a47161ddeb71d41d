//! `diff --live`.

use serde_json::{Value, json};

use super::site::{Site, deployment, object};
use super::stand_in::{empty_cluster, project};
use crate::support::Project;

fn objects(site: &Site, flags: &str) -> Value {
    site.diff(&format!("--format json {flags}")).exits(1).json()["overlays"][0]["objects"].clone()
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn a_read_only_user_sees_changed_missing_and_extra_keys() {
    let site = Site::new("drift");
    site.allow_guest(json!([{"apiGroups": [""], "resources": ["configmaps"], "verbs": ["list"]}]));
    site.literals("A=1, B=2, SAME=3").diff("--context guest").exits(1).stdout_has("1 object missing");
    site.sync("").succeeds();
    site.edit("configmap/app", json!({"metadata": {"labels": {"theirs": "x"}, "finalizers": ["example.com/f"]}}));
    site.diff("--context guest").succeeds().stdout_is("").stderr_has("using context guest");

    site.edit("configmap/app", json!({"data": {"A": "9", "B": null, "RENAMED": "2"}}));
    let keys = json!([
        {"key": "A", "change": "changed", "old": "9", "new": "1"},
        {"key": "B", "change": "missing", "new": "2"},
        {"key": "RENAMED", "change": "extra", "old": "2"},
    ]);
    let found = objects(&site, "--context guest");
    assert_eq!((&found[0]["keys"], &found[0]["fields"]), (&keys, &json!([])));
    site.diff("").exits(1).stdout_has("ConfigMap drift/app").stdout_has("- RENAMED").never_says("SAME");
    site.diff("--format markdown").exits(1).stdout_has("RENAMED");
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn a_new_hash_is_paired_with_the_newest_generation() {
    let site = Site::new("succeeded");
    let build = |version| {
        let generators = format!("[{{name: app, literals: [V={version}, A=1]}}, {{name: app-admin, literals: [B=1]}}]");
        site.kustomization(&format!("configMapGenerator: {generators}"))
    };
    build(1).sync("").succeeds();
    let created = build(2).sync("").succeeds().stdout;
    let found = objects(build(3), "");
    assert_eq!(found.as_array().unwrap().len(), 1);
    assert!(created.contains(found[0]["was"]["name"].as_str().unwrap()), "{found}");
    assert_eq!(found[0]["keys"], json!([{"key": "V", "change": "changed", "old": "2", "new": "3"}]));
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn the_builds_own_labels_and_fields_count_and_a_forbidden_kind_spoils_only_itself() {
    let site = Site::new("fields");
    let config = |fields| object("ConfigMap", "app", fields);
    site.create(&[config(json!({"metadata": {"labels": {"tier": "db"}}, "data": {"a": "1"}}))]);
    site.resources(&[
        config(json!({"metadata": {"labels": {"tier": "web"}}, "immutable": true, "data": {"a": "1"}})),
        object("Secret", "db", json!({"stringData": {"a": "1"}})),
    ]);
    let fields = json!([
        {"path": "immutable", "change": "changed", "old": false, "new": true},
        {"path": "metadata.labels.tier", "change": "changed", "old": "db", "new": "web"},
    ]);
    assert_eq!(objects(&site, "")[0]["fields"], fields);

    site.allow_guest(json!([{"apiGroups": [""], "resources": ["configmaps"], "verbs": ["list"]}]));
    site.diff("--context guest").exits(2).stdout_has("tier").stderr_has("cannot list Secrets in namespace fields");
    site.sync("").succeeds();
    site.diff("").succeeds();
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn a_new_hash_is_not_paired_with_the_object_of_another_overlay() {
    let site = Site::new("unpaired");
    let build = |fields: &str| site.kustomization(&format!("configMapGenerator: [{{name: app, {fields}}}]"));
    build("literals: [V=1]").sync("").succeeds();
    build("literals: [V=theirs], options: {labels: {team: b}}").sync("").succeeds();
    build("literals: [OTHER=theirs]").sync("").succeeds();
    let found = objects(build("literals: [V=2]"), "");
    assert_eq!(found[0]["keys"], json!([{"key": "V", "change": "changed", "old": "1", "new": "2"}]));
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn a_workload_that_reads_another_generation_is_a_difference() {
    let site = Site::new("rolled-back");
    let mut web = deployment("web", "app");
    web["spec"]["template"]["spec"]["imagePullSecrets"] = json!([{"name": "app"}]);
    site.resources(&[web]);
    let build = |version| {
        let generator = format!("[{{name: app, literals: [V={version}]}}]");
        site.kustomization(&format!(
            "resources: [objects.yaml]\nconfigMapGenerator: {generator}\nsecretGenerator: {generator}"
        ))
    };
    let apply = |version| build(version).kubectl("apply -k . --validate=false --server-side").succeeds();
    apply(1);
    apply(2);
    site.diff("").succeeds();
    let secrets = site.names("secrets");

    let found = objects(build(1), "");
    assert_eq!((found.as_array().unwrap().len(), &found[0]["kind"]), (1, &json!("Deployment")));
    assert_eq!(found[0]["fields"][0]["path"], "spec.template.spec.containers[web].envFrom[0].configMapRef.name");
    site.diff("").exits(1).stdout_has("Will restart").never_says(&secrets[0]).never_says(&secrets[1]);

    // A new hash is compared with the generation in use, though that is not the newest.
    apply(1);
    assert_eq!(objects(build(3), "")[0]["keys"], json!([{"key": "V", "change": "changed", "old": "1", "new": "3"}]));
    site.diff("").exits(1).stdout_has("2 references follow a new name").never_says(&secrets[0]).never_says(&secrets[1]);

    site.allow_guest(json!([{"apiGroups": [""], "resources": ["configmaps", "secrets"], "verbs": ["list"]}]));
    build(2).diff("--context guest").succeeds().stderr_has("did not check which generation these kinds read");
}

#[test]
fn long_values_are_cut_in_text_unless_all_is_asked_for() {
    let project = project(empty_cluster(), "token: good");
    project.write("kustomization.yaml", "configMapGenerator: [{name: app, files: [lines, line]}]");
    project.write("lines", (1..=100).map(|line| format!("line {line}\n")).collect::<String>());
    project.write("line", format!("{}end", "é".repeat(1000)));
    let diff = |flags: &[&str]| project.cmgen(&[&["diff", ".", "--live"], flags].concat()).exits(1);
    diff(&[]).stdout_has("line 12\n      … 88 more lines (--full shows them)").stdout_has("é… 763 more characters");
    for flag in ["--full", "--format=json"] {
        diff(&[flag]).stdout_has("line 100").stdout_has("éend");
    }
}

#[test]
fn the_cluster_flags_need_live() {
    let project = Project::with(&[("kustomization.yaml", "configMapGenerator: [{name: app}]")]);
    project.cmgen(&["diff", ".", "."]).succeeds();
    project.cmgen(&["diff", ".", ".", "--context", "a"]).exits(2).stderr_has("--live");
    project.cmgen(&["diff", ".", ".", "--live"]).exits(2);
}
