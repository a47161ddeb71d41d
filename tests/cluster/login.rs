//! Each way of logging in that kubectl has.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::site::object;
use super::stand_in::{empty_cluster, kubeconfig, list, project, serve, unauthorized};
use super::watch::Watch;
use crate::support::{Project, Run};

const PLUGIN: &str = r#"exec: {apiVersion: client.authentication.k8s.io/v1, command: sh,
    args: [-c, 'echo "$KUBERNETES_EXEC_INFO" >>runs; cat credential.json']}"#;

pub(super) fn with_plugin(port: u16, status: Value) -> Project {
    let project = project(port, PLUGIN);
    project.write(
        "credential.json",
        format!("{:#}", json!({"kind": "ExecCredential", "status": status})).replace("  ", "\t"),
    );
    project
}

pub(super) fn dry_run(project: &Project) -> Run {
    project.cmgen(&["sync", ".", "--dry-run"])
}

#[test]
fn a_plugin_runs_once_and_is_told_that_there_is_no_terminal() {
    let project =
        with_plugin(empty_cluster(), json!({"token": "good\n", "expirationTimestamp": "2999-01-01T00:00:00Z"}));
    dry_run(&project).succeeds();
    let request: Value = serde_json::from_str(&project.read("runs")).unwrap();
    assert_eq!(request["spec"], json!({"interactive": false}));
}

#[test]
fn a_plugin_runs_again_when_its_token_has_run_out() {
    let project = with_plugin(empty_cluster(), json!({"token": "good", "expirationTimestamp": "2001-01-01T00:00:00Z"}));
    dry_run(&project).succeeds();
    assert_eq!(project.read("runs").lines().count(), 2);
}

#[test]
fn nothing_that_a_plugin_prints_causes_a_panic_or_is_shown() {
    let port = empty_cluster();
    let faults = [
        (json!({"token": "hunter2\nmore"}), "the token contains a line break"),
        (json!({"token": ["hunter2"]}), "did not print an ExecCredential"),
        (json!({"clientKeyData": "hunter2"}), "did not print an ExecCredential"),
        (json!({"clientCertificateData": "hunter2", "clientKeyData": "hunter2"}), "cannot use the kubeconfig"),
        (json!({"token": "good", "expirationTimestamp": "hunter2"}), "is not an RFC 3339 time"),
    ];
    for (status, message) in faults {
        dry_run(&with_plugin(port, status)).refuses().stderr_has(message).never_says("hunter2");
    }
}

#[test]
fn a_rotated_token_file_is_read_again() {
    let token = Arc::new(Mutex::new("Bearer one"));
    let (accepted, app) = (Arc::clone(&token), object("ConfigMap", "app", json!({"data": {"a": "1"}})));
    let manifest = app.to_string();
    let port = serve(move |request| match request.authorization == *accepted.lock().unwrap() {
        true => (200, list(&[&app])),
        false => unauthorized(),
    });
    let project = project(port, "tokenFile: token");
    let file = project.home().join(".kube/token");
    project.write("kustomization.yaml", "resources: [app.json]").write("app.json", manifest).write(&file, "one\n");
    let watch = Watch::start(&project);
    project.write(&file, "two\n");
    *token.lock().unwrap() = "Bearer two";
    watch.says("err", "watching again");
}

#[test]
fn an_expired_oidc_token_is_refreshed_and_a_new_refresh_token_is_saved() {
    // The claims are {"exp":1000} and {"exp":4000000000}.
    const EXPIRED: &str = "e30.eyJleHAiOjEwMDB9.x";
    const FRESH: &str = "e30.eyJleHAiOjQwMDAwMDAwMDB9.x";
    let mut is_used = false;
    let tokens = serve(move |request| {
        let is_right = request.body == "grant_type=refresh_token&refresh_token=r&client_id=cli";
        match is_right && !std::mem::replace(&mut is_used, true) {
            true => (200, json!({"id_token": FRESH, "refresh_token": "second"})),
            false => (400, json!({"error": "invalid_grant"})),
        }
    });
    let issuer = serve(move |_| (200, json!({"token_endpoint": format!("http://127.0.0.1:{tokens}/token")})));
    let port = serve(|request| if request.authorization.ends_with(FRESH) { (200, list(&[])) } else { unauthorized() });
    let user = |tokens: &str| {
        format!(
            "auth-provider: {{name: oidc, config: {{client-id: cli, idp-issuer-url: 'http://127.0.0.1:{issuer}/', {tokens}}}}}"
        )
    };
    let stale = user(&format!("refresh-token: 'r', id-token: {EXPIRED}"));

    let first = project(port, &stale);
    dry_run(&first).succeeds();
    let saved = std::fs::read_to_string(first.home().join(".kube/config")).unwrap();
    assert_eq!(saved, kubeconfig(port, "", &user(&format!(r#"refresh-token: "second", id-token: "{FRESH}""#))));
    dry_run(&first).succeeds();
    dry_run(&project(port, &stale)).refuses().stderr_has("cannot refresh the OIDC token").stderr_has("log in again");
}
