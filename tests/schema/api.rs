//! Plain HTTP to a throwaway API server, through `kubectl proxy` on 127.0.0.1.

use std::collections::HashMap;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::cluster::server::{Server, Tethered, free_ports};
use crate::support::Project;

pub(super) struct Api {
    /// The server's OpenAPI v2 document.
    pub(super) openapi: Value,
    /// Where objects are created, by `apiVersion` and `kind`.
    pub(super) collections: HashMap<(String, String), String>,
    agent: ureq::Agent,
    url: String,
    _running: (Tethered, Server, Project),
}

pub(super) enum Verdict {
    Accepted,
    /// With the server's reason.
    Invalid(String),
    /// The answer depends on the cluster, as with a quota or a missing PriorityClass.
    Undecided,
}

impl Api {
    pub(super) fn start() -> Self {
        let (server, folder, [port]) = (Server::start(), Project::new(), free_ports());
        folder.write("kubeconfig", server.kubeconfig("default"));
        let kubeconfig = format!("--kubeconfig={}", folder.path("kubeconfig").display());
        let arguments = ["proxy".into(), "--address=127.0.0.1".into(), format!("--port={port}"), kubeconfig];
        let proxy = Tethered::spawn("kubectl", &arguments, &folder.path("proxy.log"));
        let agent: ureq::Agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        let (url, deadline) = (format!("http://127.0.0.1:{port}"), Instant::now() + Duration::from_secs(120));
        let get = |path: &str| agent.get(format!("{url}{path}")).call().ok().filter(|it| it.status().is_success());
        let mut document = loop {
            match get("/api/v1/namespaces/default").and_then(|_| get("/openapi/v2")) {
                Some(response) => break response,
                None => assert!(Instant::now() < deadline, "no answer:\n{}", folder.read("proxy.log")),
            }
            thread::sleep(Duration::from_millis(200));
        };
        let openapi: Value = serde_json::from_slice(&document.body_mut().read_to_vec().unwrap()).unwrap();
        Self { collections: collections(&openapi), openapi, agent, url, _running: (proxy, server, folder) }
    }

    /// Creates the object in the namespace `default`, as a dry run with strict field validation.
    pub(super) fn dry_run(&self, object: &Value) -> Verdict {
        let Some(path) = self.collections.get(&type_of(object)) else { return Verdict::Invalid("no such kind".into()) };
        let request = self.agent.post(format!("{}{path}?dryRun=All&fieldValidation=Strict", self.url));
        let mut response = request.content_type("application/json").send(object.to_string()).unwrap();
        let body = response.body_mut().read_to_vec().unwrap();
        match response.status().as_u16() {
            201 => Verdict::Accepted,
            400 | 422 => Verdict::Invalid(serde_json::from_slice::<Value>(&body).unwrap()["message"].to_string()),
            _ => Verdict::Undecided,
        }
    }
}

/// An object's `apiVersion` and `kind`.
pub(super) fn type_of(object: &Value) -> (String, String) {
    ["apiVersion", "kind"].map(|field| object[field].as_str().unwrap_or_default().to_owned()).into()
}

/// The `apiVersion` and `kind` of an `x-kubernetes-group-version-kind`.
pub(super) fn type_named_by(gvk: &Value) -> (String, String) {
    let [group, version, kind] = ["group", "version", "kind"].map(|field| gvk[field].as_str().unwrap());
    (format!("{group}/{version}").trim_start_matches('/').into(), kind.into())
}

fn collections(openapi: &Value) -> HashMap<(String, String), String> {
    let paths = openapi["paths"].as_object().unwrap().iter();
    paths
        .filter(|(path, item)| !path.contains("{name}") && item["post"]["x-kubernetes-action"] == "post")
        .map(|(path, item)| {
            (type_named_by(&item["post"]["x-kubernetes-group-version-kind"]), path.replace("{namespace}", "default"))
        })
        .collect()
}
