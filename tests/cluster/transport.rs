//! Proxies and certificates.

use std::io::Read;
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::channel;
use std::thread;

use serde_json::json;

use super::login::{dry_run, with_plugin};
use super::server::{Tethered, free_ports};
use super::site::eventually;
use super::stand_in::{empty_cluster, kubeconfig, project, serve, status};
use crate::support::{CMGEN, Project, Run};

fn dry_run_with(project: &Project, kubeconfig: String, variables: &[(&str, &str)]) -> Run {
    project.write("chosen", kubeconfig);
    let arguments = ["sync", ".", "--dry-run", "--kubeconfig", "chosen"];
    project.run(project.command(CMGEN).args(arguments).envs(variables.iter().copied()))
}

#[test]
fn proxy_settings_follow_the_rules_of_go() {
    let (tell, requests) = channel();
    let proxy = serve(move |request| {
        tell.send(request.line).unwrap();
        (502, status(502, "no tunnel"))
    });
    let (port, proxy) = (empty_cluster(), &format!("127.0.0.1:{proxy}"));
    let project = project(port, "");
    for no_proxy in ["localhost,127.0.0.1,", ",127.0.0.1", "not a host", ""] {
        let variables = [("HTTPS_PROXY", proxy.as_str()), ("HTTP_PROXY", proxy), ("NO_PROXY", no_proxy)];
        dry_run_with(&project, kubeconfig(port, "", "token: good"), &variables).succeeds();
    }
    assert_eq!(requests.try_recv().ok(), None);

    let named = kubeconfig(port, &format!("proxy-url: '{proxy}'"), "token: good");
    dry_run_with(&project, named, &[("NO_PROXY", "127.0.0.1")]).exits(1);
    assert_eq!(requests.try_recv().unwrap(), format!("CONNECT 127.0.0.1:{port} HTTP/1.1"));
}

#[test]
fn a_socks_proxy_is_greeted_as_one() {
    let (listener, port) = (TcpListener::bind("127.0.0.1:0").unwrap(), empty_cluster());
    let proxy = format!("proxy-url: 'socks5://{}'", listener.local_addr().unwrap());
    let (tell, greeting) = channel();
    thread::spawn(move || {
        let (mut stream, mut version) = (listener.accept().unwrap().0, [0]);
        stream.read_exact(&mut version).unwrap();
        tell.send(version).unwrap();
    });
    dry_run_with(&project(port, ""), kubeconfig(port, &proxy, "token: good"), &[]).exits(1);
    assert_eq!(greeting.try_recv(), Ok([5]));
}

/// Makes `NAME.key` and `NAME.crt` for 127.0.0.1 with `openssl req` and these flags.
fn certificate(project: &Project, name: &str, curve: &str, flags: &str) {
    let key = format!("-newkey ec -pkeyopt ec_paramgen_curve:{curve} -nodes -keyout {name}.key");
    let words = format!("req -config /dev/null -subj /CN={name} -out {name}.crt {key} {flags}");
    project.run(project.command("openssl").args(words.split_whitespace())).succeeds();
}

const ADDRESS: &str = "-addext subjectAltName=IP:127.0.0.1";
const AUTHORITY: &str = "-x509 -addext basicConstraints=CA:TRUE";

#[test]
#[ignore = "needs openssl"]
fn a_server_certificate_that_only_kubectl_accepts_is_explained() {
    let project = project(empty_cluster(), "");
    certificate(&project, "ca", "P-256", &format!("{AUTHORITY} {ADDRESS}"));
    certificate(&project, "leaf", "P-256", &format!("-CA ca.crt -CAkey ca.key {ADDRESS}"));
    certificate(&project, "large", "P-521", AUTHORITY);
    certificate(&project, "by-large", "P-256", &format!("-CA large.crt -CAkey large.key {ADDRESS}"));
    let cases = [
        ("ca", "ca", "is itself a certificate authority"),
        ("leaf", "leaf", "not to the server's own"),
        ("by-large", "large", "such as with a P-521 key"),
    ];
    for (served, trusted, message) in cases {
        let ([port], file) = (free_ports(), project.path(served).display().to_string());
        let flags = [format!("-accept=127.0.0.1:{port}"), format!("-cert={file}.crt"), format!("-key={file}.key")];
        let arguments = [&["s_server".into(), "-www".into()], &flags[..]].concat();
        let _server = Tethered::spawn("openssl", &arguments, &project.path("server.log"));
        eventually("the server listens", || TcpStream::connect(("127.0.0.1", port)).is_ok());
        let trusting =
            kubeconfig(port, &format!("certificate-authority: {trusted}.crt"), "").replace("http:", "https:");
        dry_run_with(&project, trusting, &[]).exits(1).stderr_has(message).stderr_has("kubectl proxy");
    }
}

#[test]
#[ignore = "needs openssl"]
fn a_plugin_may_give_a_certificate_beside_its_token_but_not_one_of_version_1() {
    let (port, files) = (empty_cluster(), Project::new());
    let status = |name: &str| {
        let [certificate, key] = ["crt", "key"].map(|ending| files.read(&format!("{name}.{ending}")));
        json!({"token": "good", "clientCertificateData": certificate, "clientKeyData": key})
    };
    certificate(&files, "new", "P-256", AUTHORITY);
    let project = with_plugin(port, status("new"));
    dry_run(&project).succeeds();
    assert_eq!(project.read("runs").lines().count(), 1);

    // OpenSSL 3.2 needs this flag. Earlier ones lack it, and make version 1 when there is no extension.
    let help = files.run(files.command("openssl").args(["req", "-help"]));
    certificate(
        &files,
        "old",
        "P-256",
        if (help.stdout + &help.stderr).contains("-x509v1") { "-x509v1" } else { "-x509" },
    );
    dry_run(&with_plugin(port, status("old")))
        .refuses()
        .stderr_has("X.509 version 1")
        .stderr_has("kubectl create token");
}
