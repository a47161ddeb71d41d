//! Answers that a real server gives too seldom to wait for, from a script on 127.0.0.1.

use std::net::TcpListener;
use std::process::Stdio;
use std::thread::{self, JoinHandle};

use serde_json::{Value, json};

use super::relay::plain_kubeconfig;
use super::site::{eventually, object};
use super::stand_in::{answer_one, list, status};
use crate::support::{CMGEN, Project};

/// A project with one object, and a server that checks how each request starts and answers it.
fn scripted(built: Value, script: Vec<(&'static str, u16, Value)>) -> (Project, JoinHandle<()>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let project = Project::with(&[("kustomization.yaml", "resources: [a.json]"), ("a.json", &built.to_string())]);
    project.write(project.home().join(".kube/config"), plain_kubeconfig(listener.local_addr().unwrap().port(), "a"));
    let server = thread::spawn(move || {
        for (expected, status, body) in script {
            answer_one(&listener, |request| {
                assert!(request.line.starts_with(expected), "expected {expected}, got {}", request.line);
                (status, body)
            });
        }
    });
    (project, server)
}

#[test]
fn an_expired_watch_is_followed_by_a_list_that_finds_a_deletion() {
    const LIST: &str = "GET /api/v1/namespaces/a/configmaps?&limit=";
    const WATCH: &str = "GET /api/v1/namespaces/a/configmaps?&watch=true";
    let app = object("ConfigMap", "app", json!({"data": {"a": "1"}}));
    let expired = json!({"type": "ERROR", "object": status(410, "too old resource version")});
    let script = vec![
        (LIST, 200, list(&[&app])),
        (WATCH, 200, expired.clone()),
        (LIST, 403, status(403, "still starting")),
        (LIST, 200, list(&[])),
        (WATCH, 200, expired),
        ("POST /api/v1/namespaces/a/configmaps?&fieldManager=cmgen", 201, app.clone()),
    ];
    let (project, server) = scripted(app, script);
    let mut command = project.command(CMGEN);
    let mut watch = command.args(["sync", ".", "--watch"]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    eventually("the script is played", || server.is_finished() || watch.try_wait().unwrap().is_some());
    let has_exited = watch.try_wait().unwrap().is_some();
    watch.kill().and_then(|()| watch.wait()).unwrap();
    assert!(!has_exited);
    server.join().unwrap();
}

#[test]
fn a_busy_server_is_asked_ten_more_times_and_a_webhook_cannot_print_a_secret() {
    let mut script = vec![("GET", 429, status(429, "too many requests")); 10];
    script.extend([
        ("GET", 200, list(&[])),
        ("POST", 400, status(400, "the webhook denied the request: hunter2 (aHVudGVyMg==) is too weak")),
    ]);
    let (project, server) = scripted(object("Secret", "db", json!({"stringData": {"password": "hunter2"}})), script);
    project.cmgen(&["sync", "."]).exits(1).stderr_has("denied the request: <redacted> (<redacted>) is too weak");
    server.join().unwrap();
}

#[test]
fn an_answer_of_another_kind_of_server_is_not_taken_for_an_empty_list() {
    let (project, server) =
        scripted(object("Secret", "db", json!({})), vec![("GET", 200, json!({"token": "hunter2"}))]);
    project.cmgen(&["sync", "."]).exits(1).stderr_has("not from a Kubernetes API server").never_says("hunter2");
    server.join().unwrap();
}
