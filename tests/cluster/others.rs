//! What belongs to others is safe, and no Secret value is printed.

use serde_json::json;

use super::site::{Site, object};

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn ignored_keys_are_left_alone() {
    let site = Site::new("ignored");
    let metadata = json!({"annotations": {"cmgen/ignore-keys": "tls.*, seed"}});
    site.resources(&[object("ConfigMap", "app", json!({"metadata": metadata, "data": {"a": "1", "seed": "0"}}))]);
    site.sync("").succeeds();
    assert_eq!(site.get("configmap/app")["data"]["seed"], "0");
    site.edit("configmap/app", json!({"data": {"tls.crt": "theirs", "seed": "grown"}}));
    site.diff("").succeeds();

    site.edit("configmap/app", json!({"data": {"extra": "1"}}));
    site.diff("").exits(1).never_says("tls.crt").never_says("grown");
    site.sync("").succeeds();
    assert_eq!(site.get("configmap/app")["data"], json!({"a": "1", "seed": "grown", "tls.crt": "theirs"}));
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn an_object_without_data_and_a_token_are_created_and_then_skipped() {
    let site = Site::new("skipped");
    let token = json!({
        "metadata": {"annotations": {"kubernetes.io/service-account.name": "robot"}},
        "type": "kubernetes.io/service-account-token",
        "stringData": {"extra": "1"},
    });
    let bundle = object("ConfigMap", "bundle", json!({"data": {}}));
    site.resources(&[bundle, object("Secret", "argocd-secret", json!({})), object("Secret", "token", token)]);
    site.sync("").succeeds().stdout_has("3 created");
    let objects = ["configmap/bundle", "secret/argocd-secret", "secret/token"];
    objects.iter().for_each(|object| site.edit(object, json!({"data": {"filled": "eA=="}})));

    site.diff("").succeeds().stderr_has("skipped ConfigMap skipped/bundle");
    site.sync("--remove-secret-keys --force")
        .succeeds()
        .stdout_is("3 skipped\n")
        .stderr_has("skipped Secret skipped/argocd-secret: it declares no data")
        .stderr_has("skipped Secret skipped/token: it is a service-account token");
    objects.iter().for_each(|object| assert_eq!(site.get(object)["data"]["filled"], "eA=="));
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn the_extra_keys_of_a_secret_go_only_on_request() {
    let site = Site::new("secret-keys");
    site.create(&[object("Secret", "db", json!({"stringData": {"password": "hunter1", "extra": "hunter3"}}))]);
    site.resources(&[object("Secret", "db", json!({"stringData": {"password": "hunter2"}}))]);
    let quiet = |run: crate::support::Run| run.never_says("hunter").never_says("aHVudGVy");
    for format in ["text", "json", "markdown"] {
        quiet(site.diff(&format!("--format {format}"))).exits(1).stdout_has("password").stdout_has("extra");
    }
    quiet(site.sync("")).succeeds().stdout_has("  ~ password\n").stderr_has("pass --remove-secret-keys");
    assert_eq!(site.get("secret/db")["data"], json!({"password": "aHVudGVyMg==", "extra": "aHVudGVyMw=="}));
    quiet(site.sync("--remove-secret-keys")).succeeds().stdout_has("  - extra\n");
    assert_eq!(site.get("secret/db")["data"], json!({"password": "aHVudGVyMg=="}));
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn a_secret_value_in_a_configmap_is_not_printed() {
    let site = Site::new("copied");
    site.create(&[object("ConfigMap", "app", json!({"data": {"copy": "hunter1", "url": "db://me:hunter2@db"}}))]);
    let secret = object("Secret", "db", json!({"stringData": {"password": "hunter2"}}));
    site.resources(&[secret, object("ConfigMap", "app", json!({"data": {"copy": "x"}}))]).kustomization(
        "resources: [objects.yaml]
replacements:
- source: {kind: Secret, fieldPath: stringData.password}
  targets: [{select: {kind: ConfigMap}, fieldPaths: [data.copy]}]
",
    );
    site.diff("").exits(1).never_says("hunter");
    site.sync("").succeeds().never_says("hunter").stdout_has("  ~ copy\n  - url (was \"db://me:<redacted>@db\")\n");
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn an_encrypted_object_is_refused() {
    let site = Site::new("encrypted");
    let envelope = "ENC[AES256_GCM,data:eA==,iv:eA==,tag:eA==,type:str]";
    site.resources(&[
        object("Secret", "manifest", json!({"data": {"a": envelope}, "sops": {"mac": envelope}})),
        object("ConfigMap", "plain", json!({"data": {"help": "Encrypted values start with ENC[AES256_GCM,data:"}})),
    ]);
    site.write("secret.env", format!("A={envelope}\nsops_mac={envelope}\n"));
    site.kustomization("resources: [objects.yaml]\nsecretGenerator: [{name: generated, envs: [secret.env]}]");
    site.sync("--force")
        .exits(1)
        .stderr_has("Secret encrypted/manifest is still encrypted by SOPS")
        .stdout_has("1 created, 2 failed");
    assert_eq!(site.names("configmaps,secrets"), ["plain"]);
    site.diff("").exits(2).stderr_has("Secret encrypted/manifest is still encrypted by SOPS");
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn what_a_controller_or_flux_manages_needs_force() {
    let site = Site::new("claimed");
    let owner = json!({"apiVersion": "example.com/v1", "kind": "Vault", "name": "v", "uid": "1", "controller": true});
    let flux = json!({"labels": {"kustomize.toolkit.fluxcd.io/name": "apps"}});
    site.create(&[
        object("ConfigMap", "owned", json!({"metadata": {"ownerReferences": [owner]}, "data": {"a": "1"}})),
        object("ConfigMap", "flux", json!({"metadata": flux, "data": {"a": "1"}})),
    ]);
    site.resources(&["owned", "flux"].map(|name| object("ConfigMap", name, json!({"data": {"a": "2"}}))));
    site.sync("").exits(1).stderr_has("owned by its controller, Vault v").stderr_has("managed by Flux");
    assert_eq!([&site.get("configmap/owned")["data"]["a"], &site.get("configmap/flux")["data"]["a"]], ["1", "1"]);
    site.sync("--force").succeeds().stdout_has("2 updated");
    site.sync("").succeeds().stdout_is("2 unchanged\n");
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn a_stray_line_of_a_secret_value_is_not_printed_as_a_key() {
    let site = Site::new("stray");
    site.create(&[object("Secret", "db", json!({"stringData": {"KEY": "old"}}))]);
    site.kustomization("secretGenerator: [{name: db, envs: [db.env], options: {disableNameSuffixHash: true}}]");
    site.write("db.env", "KEY=first\nhunter2/more\n");
    site.sync("").exits(1).stderr_has("refuses the key").never_says("hunter2");
    site.write("db.env", "KEY=first\nhunter2\n");
    site.diff("").exits(1).never_says("hunter2");
    site.sync("").succeeds().never_says("hunter2");
    site.diff("").succeeds();

    // Now only the cluster has the stray line.
    site.write("db.env", "KEY=other\n");
    site.diff("").exits(1).never_says("hunter2");
    site.sync("").succeeds().stdout_has("  - <redacted>\n").never_says("hunter2");
    site.edit("secret/db", json!({"data": {"hunter3": ""}}));
    site.sync("").succeeds().stderr_has("keeps keys").never_says("hunter3");
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn the_keys_of_helm_and_argo_cd_go_only_by_force() {
    let site = Site::new("released");
    let theirs = |name, metadata| object("ConfigMap", name, json!({"metadata": metadata, "data": {"theirs": "x"}}));
    site.apply_as("terraform", theirs("release", json!({"annotations": {"meta.helm.sh/release-name": "r"}})));
    site.apply_as("argocd-controller", theirs("tracked", json!({})));
    // A chart that the build inflates has Helm's label, though kubectl applies it.
    let label = json!({"labels": {"app.kubernetes.io/managed-by": "Helm"}});
    site.apply_as("kubectl", theirs("inflated", label.clone()));
    site.edit("configmap/release", json!({"data": {"by-hand": "x"}}));
    let ours = |(name, metadata)| object("ConfigMap", name, json!({"metadata": metadata, "data": {"ours": "y"}}));
    site.resources(&[("release", json!({})), ("tracked", json!({})), ("inflated", label)].map(ours));
    let data = || ["release", "tracked", "inflated"].map(|name| site.get(&format!("configmap/{name}"))["data"].take());
    let (both, only_ours) = (json!({"ours": "y", "theirs": "x"}), json!({"ours": "y"}));

    for _ in 0..2 {
        site.sync("").succeeds().stderr_has("Helm added them").stderr_has("Argo CD added them");
        assert_eq!(data().each_ref(), [&both, &both, &only_ours]);
    }
    site.sync("--force").succeeds().stdout_has("  - theirs (was \"x\")");
    assert_eq!(data().each_ref(), [&only_ours; 3]);
}
