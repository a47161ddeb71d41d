//! Choosing the cluster, logging in, and what is said when either fails.

use std::fs;

use serde_json::json;

use super::relay::plain_kubeconfig;
use super::server::free_ports;
use super::site::{SERVER, Site};
use super::stand_in::{empty_cluster, kubeconfig, project};
use crate::support::{CMGEN, Project, Run};

/// A project whose usual kubeconfig names a closed port of this machine.
fn offline() -> (Project, u16) {
    let project = Project::with(&[("kustomization.yaml", "configMapGenerator: [{name: app, literals: [A=1]}]")]);
    let [port] = free_ports();
    project.write(project.home().join(".kube/config"), plain_kubeconfig(port, "shop"));
    (project, port)
}

fn sync_with_variable(project: &Project, kubeconfig: &str) -> Run {
    project.run(project.command(CMGEN).arg("sync").arg(".").env("KUBECONFIG", kubeconfig))
}

#[test]
fn an_unreachable_server_is_one_clear_error() {
    let (project, port) = offline();
    let message = format!("cannot reach the cluster at http://127.0.0.1:{port}: Connection refused");
    project.cmgen(&["diff", ".", "--live"]).exits(2).stderr_has(&message).stdout_is("");
    for args in [&["sync", "."][..], &["sync", ".", "--watch"], &["sync", ".", "--prune", "--yes"]] {
        let run = project.cmgen(args).exits(1).stderr_has("using context plain");
        assert_eq!(run.stderr.matches(&message).count(), 1, "{run}");
    }
}

#[test]
fn a_server_without_a_scheme_is_reached_by_https() {
    let (project, port) = offline();
    project.write(
        "bare",
        plain_kubeconfig(port, "shop").replace("http://", "").replace("'}}]", "', insecure-skip-tls-verify: true}}]"),
    );
    let message = format!("cannot reach the cluster at https://127.0.0.1:{port}: Connection refused");
    project.cmgen(&["sync", ".", "--kubeconfig", "bare"]).refuses().stderr_has(&message);
}

#[test]
fn a_broken_kubeconfig_is_no_reason_to_try_another() {
    let (project, port) = offline();
    let good = plain_kubeconfig(port, "shop");
    project.write("good", &good);
    let broken = [
        ("users:\n- name: a\n  user: {token: hunter2\n".to_owned(), "is not a valid kubeconfig"),
        ("users: hunter2\n".to_owned(), "broken:1 is not a valid kubeconfig"),
        (String::new(), "has no current context"),
        (good.replace("current-context: plain", "current-context: plan"), "did you mean `plain`?"),
        (good.replace("cluster: plain", "cluster: other"), "there is no cluster `other`"),
        (good.replace("user: someone", "user: other"), "there is no user `other`"),
        (good.replace("user: {}", r#"user: {token: "hunter2\n"}"#), "the token contains a line break"),
    ];
    for (text, message) in broken {
        project.write("broken", text);
        let run = project.cmgen(&["sync", ".", "--kubeconfig", "broken"]);
        run.refuses().stderr_has(message).never_says("using context").never_says("hunter2");
    }
    project.write("broken", "users: 1");
    sync_with_variable(&project, "broken:good").refuses().never_says("using context");
    sync_with_variable(&project, "absent").refuses().stderr_has("none of the files in KUBECONFIG exists");
    project.cmgen(&["sync", ".", "--kubeconfig", "absent"]).refuses().stderr_has("cannot read the kubeconfig absent");
    fs::remove_dir_all(project.home().join(".kube")).unwrap();
    project.cmgen(&["sync", "."]).refuses().stderr_has("there is no kubeconfig");
}

#[test]
fn a_list_of_kubeconfigs_is_merged_as_kubectl_does() {
    let (project, port) = offline();
    project.write("blank", "current-context: ''");
    project.write(
        "first",
        format!("\u{feff}{}", plain_kubeconfig(port, "a").replace("plain", "first").replace('\n', "\r\n")),
    );
    project.write("second", plain_kubeconfig(port, "a"));
    sync_with_variable(&project, "absent:blank:first:second").stderr_has("using context first");
}

#[test]
fn a_failing_credential_plugin_is_named_and_its_output_is_not_shown() {
    let (project, port) = offline();
    let plugins = [
        ("sh, args: [-c, 'echo hunter2; echo log in first >&2; exit 3']", "log in first"),
        ("sh, args: [-c, 'echo hunter2']", "did not print an ExecCredential"),
        ("./absent", "is not installed"),
    ];
    for (command, message) in plugins {
        let user = format!("user: {{exec: {{apiVersion: client.authentication.k8s.io/v1, command: {command}}}}}");
        project.write("plugin", plain_kubeconfig(port, "a").replace("user: {}", &user));
        project.cmgen(&["sync", ".", "--kubeconfig", "plugin"]).refuses().stderr_has(message).never_says("hunter2");
    }
}

#[test]
fn every_form_of_kubeconfig_that_kubectl_accepts_is_accepted() {
    let port = empty_cluster();
    let project = project(port, "");
    project.write("sub/token", "good\r\n");
    let plain = kubeconfig(port, "", "token: good");
    let forms = [
        kubeconfig(port, "", "token: stale, tokenFile: token"),
        kubeconfig(port, "", "token: good, tokenFile: absent"),
        kubeconfig(port, "", "token: good, username: '', password: '', client-key: '', client-certificate-data: ''"),
        kubeconfig(port, "certificate-authority: '', tls-server-name: '', proxy-url: ''", "token: good, as: ''"),
        kubeconfig(port, r#"certificate-authority-data: "IyBu\nb25l\n""#, "token: good"),
        kubeconfig(port, "", "token: stale, token: good"),
        plain.replace("contexts: [", "contexts: [{name: other, context: {namespace: x}}, "),
        format!("current-context: other\n{plain}"),
    ];
    for form in forms {
        project.write("sub/config", &form);
        let run = project.cmgen(&["sync", ".", "--dry-run", "--kubeconfig", "sub/config"]);
        assert!(run.stdout.contains("would create ConfigMap shop/app-"), "{form}{run}");
    }
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn a_refused_credential_and_a_missing_permission_are_told_apart() {
    let site = Site::new("refused");
    site.literals("A=1").write("expired", SERVER.kubeconfig("refused").replace(&SERVER.token("admin"), "hunter2"));
    site.sync("--kubeconfig expired").exits(1).stderr_has("refused the credentials").never_says("hunter2");
    site.diff("--kubeconfig expired").exits(2).stderr_has("refused the credentials");

    let denied = "cannot list ConfigMaps in namespace refused: permission denied";
    site.sync("--context guest").exits(1).stderr_has("using context guest").stderr_has(denied);
    site.diff("--context guest").exits(2).stderr_has(denied);
    site.allow_guest(json!([{"apiGroups": [""], "resources": ["configmaps"], "verbs": ["list"]}]));
    site.sync("--context guest --watch").exits(1).stderr_has("cannot watch ConfigMaps in namespace refused");
}
