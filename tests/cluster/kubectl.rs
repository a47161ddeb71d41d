//! kubectl and cmgen take turns on the same objects.

use serde_json::json;

use super::site::{Site, object};
use crate::support::CMGEN;

const CLIENT_SIDE: &str = "apply -k . --validate=false --openapi-patch=false";
const SERVER_SIDE: &str = "apply -k . --validate=false --server-side";

fn build(site: &Site, literals: &str) {
    let generator = format!("[{{name: app, literals: [{literals}]}}]");
    let options = "generatorOptions: {disableNameSuffixHash: true}";
    site.kustomization(&format!("{options}\nconfigMapGenerator: {generator}\nsecretGenerator: {generator}"));
}

/// After cmgen has changed one key and added another, `apply` changes the first and removes the second.
fn takes_over(namespace: &str, creator: Option<&str>, apply: &str) -> Site {
    let site = Site::new(namespace);
    build(&site, "A=1, GONE=1");
    creator.map_or_else(|| site.sync(""), |creator| site.kubectl(creator)).succeeds();
    build(&site, "A=2, ADDED=2, KEPT=2");
    site.sync("--remove-secret-keys").succeeds().stdout_has("2 updated");
    build(&site, "A=3, KEPT=2");
    site.kubectl(apply).succeeds();
    assert_eq!(site.get("configmap/app")["data"], json!({"A": "3", "KEPT": "2"}));
    assert_eq!(site.get("secret/app")["data"]["A"], "Mw==");
    site
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn client_side_apply_keeps_working() {
    takes_over("client-client", Some(CLIENT_SIDE), CLIENT_SIDE).diff("").succeeds();
    let site = takes_over("cmgen-client", None, CLIENT_SIDE);
    site.literals("A=<é> & more").sync("").succeeds();
    site.kubectl(CLIENT_SIDE).succeeds().stdout_is("configmap/app unchanged\n");
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn server_side_apply_keeps_working() {
    takes_over("server-server", Some(SERVER_SIDE), SERVER_SIDE).diff("").succeeds();
    takes_over("client-server", Some(CLIENT_SIDE), SERVER_SIDE).diff("").succeeds();
    takes_over("cmgen-server", None, SERVER_SIDE).diff("").succeeds();
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn server_side_apply_works_after_a_creation_and_after_an_undone_edit() {
    let site = Site::new("created-server");
    build(&site, "A=1, B=1, C=1");
    site.sync("").succeeds();
    site.kubectl("diff -k . --server-side").succeeds();
    build(&site, "A=2, B=1");
    site.kubectl(SERVER_SIDE).succeeds();
    site.diff("").succeeds();

    site.edit("configmap/app", json!({"data": {"A": "edited", "B": "edited"}}));
    site.sync("").succeeds();
    build(&site, "A=3");
    site.kubectl(SERVER_SIDE).succeeds();
    site.diff("").succeeds();
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn a_removed_secret_value_does_not_stay_in_kubectls_annotation() {
    let site = Site::new("last-applied");
    build(&site, "A=1, GONE=hunter2");
    site.kubectl(CLIENT_SIDE).succeeds();
    build(&site, "A=1");
    site.sync("--remove-secret-keys").succeeds();
    let secret = site.get("secret/app").to_string();
    assert!(secret.contains("last-applied-configuration") && !secret.contains("aHVudGVyMg"), "{secret}");
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn a_json_patch_really_adds_a_container_argument() {
    let site = Site::new("argument");
    let template = json!({
        "metadata": {"labels": {"app": "web"}},
        "spec": {"containers": [{"name": "web", "image": "web", "args": ["--port=80"]}]},
    });
    let spec = json!({"selector": {"matchLabels": {"app": "web"}}, "template": template});
    site.resources(&[
        json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"}, "spec": spec}),
    ]);
    let pipe = r#""$0" build | kubectl apply -f -"#;
    let apply = || site.run(site.command("sh").args(["-c", pipe, CMGEN])).succeeds();
    apply().stdout_has("deployment.apps/web created");

    site.kustomization(
        "resources: [objects.yaml]
patches:
- target: {kind: Deployment, name: web}
  patch: |
    - {op: add, path: /spec/template/spec/containers/0/args/-, value: --verbose}
",
    );
    apply().stdout_has("deployment.apps/web configured");
    let live = site.get("deployment/web");
    assert_eq!(live["spec"]["template"]["spec"]["containers"][0]["args"], json!(["--port=80", "--verbose"]));
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn fields_go_to_the_manager_that_applies_the_object() {
    const AS_CI: &str = "apply -k . --validate=false --server-side --field-manager=ci";
    takes_over("named-manager", Some(AS_CI), AS_CI).diff("").succeeds();

    let site = Site::new("new-manager");
    build(&site, "A=1, GONE=1");
    site.sync("--field-manager ci").succeeds();
    build(&site, "A=2");
    site.kubectl(AS_CI).succeeds();
    site.diff("").succeeds();
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn a_secret_key_that_has_left_the_build_goes_and_one_of_another_manager_stays() {
    let as_ci = format!("{SERVER_SIDE} --field-manager=ci");
    for (index, apply) in [CLIENT_SIDE, SERVER_SIDE, &as_ci].into_iter().enumerate() {
        let site = Site::new(&format!("revoked-{index}"));
        build(&site, "A=1, REVOKED=1");
        site.kubectl(apply).succeeds();
        // kubectl's server-side apply would take over every field of a client-side apply, under any name.
        let theirs = json!({"data": {"THEIRS": "eA=="}});
        match apply {
            CLIENT_SIDE => site.edit("secret/app", theirs),
            _ => site.apply_as("operator", object("Secret", "app", theirs)),
        }
        build(&site, "A=2");
        site.sync("").succeeds().stdout_has("  - REVOKED\n").stderr_has("does not have: THEIRS\n");
        site.kubectl(apply).succeeds();
        assert_eq!(site.get("secret/app")["data"], json!({"A": "Mg==", "THEIRS": "eA=="}), "{apply}");
    }
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn a_secret_key_from_before_a_change_to_client_side_apply_goes() {
    let site = Site::new("both-kinds");
    build(&site, "A=1, REVOKED=1");
    site.kubectl(SERVER_SIDE).succeeds();
    build(&site, "A=2");
    site.kubectl(CLIENT_SIDE).succeeds();
    site.sync("").succeeds().stdout_has("  - REVOKED\n");
    site.diff("").succeeds();
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn a_key_that_sync_leaves_alone_is_still_removed_by_apply() {
    let site = Site::new("left-to-apply");
    site.literals("A=1, SEED=1").kubectl(CLIENT_SIDE).succeeds();
    site.literals("A=2").replace("kustomization.yaml", "true}", "true, annotations: {cmgen/ignore-keys: SEED}}");
    site.sync("").succeeds();
    site.kubectl(CLIENT_SIDE).succeeds();
    assert_eq!(site.get("configmap/app")["data"], json!({"A": "2"}));
}
