//! A build that the server would refuse is refused before the first request.

use std::net::TcpListener;

use serde_json::{Value, json};

use super::relay::plain_kubeconfig;
use super::site::{Site, object};
use crate::support::Project;

/// Objects that break one rule each, with what cmgen says of them.
fn invalid_objects() -> Vec<(Value, &'static str)> {
    let config = |fields| object("ConfigMap", "bad", fields);
    let secret = |fields| object("Secret", "bad", fields);
    let typed =
        |name, key: &str, value| secret(json!({"type": format!("kubernetes.io/{name}"), "stringData": {key: value}}));
    vec![
        (object("ConfigMap", "Bad_Name", json!({})), "refuses this name"),
        (config(json!({"metadata": {"namespace": "a.b"}})), "refuses this namespace"),
        (config(json!({"data": {"a b": "1"}})), "refuses the key `a b`"),
        (config(json!({"data": {"..a": "1"}})), "refuses the key `..a`"),
        (config(json!({"data": {"port": 80}})), "`data.port` of ConfigMap shop/bad is a number"),
        (config(json!({"data": ["a"]})), "`data` of ConfigMap shop/bad is a list"),
        (config(json!({"data": "${DATA}"})), "`data` is only a placeholder"),
        (config(json!({"metadata": {"lables": {"a": "1"}}})), "did you mean `labels`?"),
        (config(json!({"dta": {"a": "1"}})), "did you mean `data`?"),
        (config(json!({"data": {"a": "1"}, "binaryData": {"a": "eA=="}})), "in both `data` and `binaryData`"),
        (config(json!({"data": {"a": "x".repeat(1 << 20)}, "binaryData": {"b": "eA=="}})), "has 1048577 bytes"),
        (config(json!({"immutable": "always"})), "write `true` or `false`"),
        (config(json!({"metadata": {"labels": {"a": "x".repeat(64)}}})), "the value of the label `a`"),
        (config(json!({"metadata": {"labels": {"a/b/c": "x"}}})), "the label key `a/b/c`"),
        (config(json!({"metadata": {"annotations": {"a": "x".repeat(256 << 10)}}})), "has 262145 bytes"),
        (secret(json!({"data": {"password": "hunter2"}})), "the value of `password` in Secret shop/bad is not base64"),
        (secret(json!({"type": "kubernetes.io/tls", "stringData": {"tls.crt": "hunter2"}})), "needs the key `tls.key`"),
        (typed("basic-auth", "user", "hunter2"), "needs the key `username` or `password`"),
        (typed("dockerconfigjson", ".dockerconfigjson", "hunter2"), "is not a JSON object"),
        (typed("dockercfg", ".dockercfg", "[]"), "is not a JSON object"),
        (typed("ssh-auth", "ssh-privatekey", ""), "is empty"),
        (typed("service-account-token", "a", "hunter2"), "needs the annotation"),
    ]
}

#[test]
fn one_invalid_object_stops_everything() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let project = Project::with(&[
        ("kubeconfig", &plain_kubeconfig(listener.local_addr().unwrap().port(), "shop")),
        ("kustomization.yaml", "resources: [bad.yaml]\nconfigMapGenerator: [{name: good, literals: [A=1]}]"),
    ]);
    let sync = || project.cmgen(&["sync", ".", "--kubeconfig", "kubeconfig"]).refuses();
    for (invalid, message) in invalid_objects() {
        project.write("bad.yaml", serde_yaml::to_string(&invalid).unwrap());
        sync()
            .stderr_has(message)
            .stderr_has("bad.yaml:")
            .stderr_has("nothing was read or written")
            .never_says("hunter2");
    }

    let unclosed = json!({"metadata": {"annotations": {"cmgen/ignore-keys": "[a"}}});
    project.write("bad.yaml", object("ConfigMap", "bad", unclosed).to_string());
    sync().stderr_has("the annotation cmgen/ignore-keys is invalid");

    let twins = [json!({}), json!({"metadata": {"namespace": "shop"}})].map(|fields| object("Secret", "twin", fields));
    project.write("bad.yaml", format!("{}\n---\n{}", twins[0], twins[1]));
    sync().stderr_has("the build contains Secret shop/twin twice");
    assert!(listener.accept().is_err(), "cmgen connected");
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn the_server_refuses_the_same_objects() {
    let site = Site::new("invalid");
    for (invalid, message) in invalid_objects() {
        site.write("bad.json", invalid.to_string());
        let namespace = invalid["metadata"]["namespace"].as_str().unwrap_or("invalid");
        let plural = format!("{}s", invalid["kind"].as_str().unwrap().to_lowercase());
        let path = format!("/api/v1/namespaces/{namespace}/{plural}?fieldValidation=Strict");
        assert_eq!(site.kubectl(&format!("create --raw {path} -f bad.json")).code, Some(1), "{message}");
    }
    site.write("good.json", object("ConfigMap", "good", json!({})).to_string());
    site.kubectl("create --raw /api/v1/namespaces/invalid/configmaps?fieldValidation=Strict -f good.json").succeeds();
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn a_secret_whose_keys_are_left_to_others_must_exist_before_anything_is_written() {
    let site = Site::new("unfilled");
    let certificate = |data| object("Secret", "tls", json!({"type": "kubernetes.io/tls", "data": data}));
    site.resources(&[object("ConfigMap", "app", json!({"data": {"a": "1"}})), certificate(json!({}))]);
    for flags in ["", "--watch"] {
        site.sync(flags).refuses().stderr_has("needs the key").stderr_has("nothing was written");
    }
    assert!(site.names("configmaps").is_empty());
    site.create(&[certificate(json!({"tls.crt": "", "tls.key": ""}))]);
    site.sync("").succeeds().stdout_has("1 created, 1 skipped");
}
