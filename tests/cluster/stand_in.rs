//! A plain HTTP server on 127.0.0.1 that stands in for an API server, an identity provider or a proxy.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::thread;

use serde_json::{Value, json};

use super::relay::plain_kubeconfig;
use crate::support::Project;

pub(super) struct Request {
    /// This is the first line, such as `GET /api HTTP/1.1`.
    pub(super) line: String,
    pub(super) authorization: String,
    pub(super) body: String,
}

/// Waits for one request, and answers it with the status and the body that `answer` gives.
pub(super) fn answer_one(listener: &TcpListener, answer: impl FnOnce(Request) -> (u16, Value)) {
    let mut stream = BufReader::new(listener.accept().unwrap().0);
    let head: Vec<_> = (&mut stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let header = |name: &str| head.iter().find_map(|line| line.strip_prefix(name)).unwrap_or_default();
    let mut body = String::new();
    (&mut stream).take(header("content-length: ").parse().unwrap_or(0)).read_to_string(&mut body).unwrap();
    let (status, body) =
        answer(Request { line: header("").into(), authorization: header("authorization: ").into(), body });
    // A client that has been stopped no longer listens.
    let _ = write!(stream.get_mut(), "HTTP/1.1 {status} -\r\nconnection: close\r\n\r\n{body}\n");
}

/// Answers every request until the tests end, and gives its port.
pub(super) fn serve(mut answer: impl FnMut(Request) -> (u16, Value) + Send + 'static) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    thread::spawn(move || {
        loop {
            answer_one(&listener, &mut answer);
        }
    });
    port
}

/// Serves an empty cluster to whoever has the token `good`.
pub(super) fn empty_cluster() -> u16 {
    serve(|request| if request.authorization == "Bearer good" { (200, list(&[])) } else { unauthorized() })
}

/// Makes a project with one ConfigMap, whose usual kubeconfig names this port and has these fields in its user.
pub(super) fn project(port: u16, user: &str) -> Project {
    let project = Project::with(&[("kustomization.yaml", "configMapGenerator: [{name: app, literals: [A=1]}]")]);
    project.write(project.home().join(".kube/config"), kubeconfig(port, "", user));
    project
}

/// `cluster` and `user` are more fields, separated by commas.
pub(super) fn kubeconfig(port: u16, cluster: &str, user: &str) -> String {
    plain_kubeconfig(port, "shop")
        .replace("'}}]", &format!("', {cluster}}}}}]"))
        .replace("user: {}", &format!("user: {{{user}}}"))
}

pub(super) fn list(items: &[&Value]) -> Value {
    json!({"metadata": {"resourceVersion": "1"}, "items": items})
}

pub(super) fn status(code: u16, message: &str) -> Value {
    json!({"kind": "Status", "status": "Failure", "code": code, "message": message})
}

pub(super) fn unauthorized() -> (u16, Value) {
    (401, status(401, "Unauthorized"))
}
