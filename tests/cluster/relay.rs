//! Stands between cmgen and the API server, so that a test can act at the very moment of a request.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use super::server::{Tethered, free_ports};
use super::site::{Site, eventually};
use crate::support::Run;

/// The flag that sends cmgen through the relay.
const THROUGH_RELAY: &str = "--kubeconfig relay.kubeconfig";

/// kubectl's proxy takes care of TLS and the credential, so that a test can read and make plain requests.
pub(super) struct Proxy {
    port: u16,
    _kubectl: Tethered,
}

impl Proxy {
    pub(super) fn start(site: &Site) -> Self {
        let [port] = free_ports();
        let kubeconfig = format!("--kubeconfig={}", site.home().join(".kube/config").display());
        let arguments = ["proxy".into(), kubeconfig, "--address=127.0.0.1".into(), format!("--port={port}")];
        let proxy = Self { port, _kubectl: Tethered::spawn("kubectl", &arguments, &site.path("proxy.log")) };
        eventually("kubectl's proxy listens", || TcpStream::connect(("127.0.0.1", port)).is_ok());
        proxy
    }

    pub(super) fn get(&self, path: &str) -> Value {
        self.send("GET", path, &json!({}))
    }

    /// Makes a request that must succeed. It costs far less than starting kubectl.
    pub(super) fn send(&self, method: &str, path: &str, body: &Value) -> Value {
        let (body, format) = (body.to_string(), if method == "PATCH" { "merge-patch+json" } else { "json" });
        let headers =
            format!("host: 127.0.0.1\r\ncontent-type: application/{format}\r\ncontent-length: {}", body.len());
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.write_all(format!("{method} {path} HTTP/1.0\r\n{headers}\r\n\r\n{body}").as_bytes()).unwrap();
        let answer = io::read_to_string(stream).unwrap();
        assert!(answer.starts_with("HTTP/1.0 20"), "{method} {path}: {answer}");
        serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap()
    }
}

/// Runs `cmgen sync` with `flags`. Its first `method` request is held back until `meanwhile` has run.
pub(super) fn sync_interrupted(site: &Site, flags: &str, method: &'static str, meanwhile: impl FnOnce()) -> Run {
    let proxy = Proxy::start(site);
    let proxy_port = proxy.port;
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    site.write("relay.kubeconfig", plain_kubeconfig(listener.local_addr().unwrap().port(), &site.namespace));
    let (hold, held): (_, Receiver<Sender<()>>) = channel();
    thread::spawn(move || {
        for client in listener.incoming().map_while(Result::ok) {
            let (server, hold) = (TcpStream::connect(("127.0.0.1", proxy_port)).unwrap(), hold.clone());
            let (mut answers, mut asker) = (server.try_clone().unwrap(), client.try_clone().unwrap());
            thread::spawn(move || io::copy(&mut answers, &mut asker));
            thread::spawn(move || forward(client, server, method, &hold));
        }
    });
    thread::scope(|scope| {
        let run = scope.spawn(|| site.sync(&format!("{THROUGH_RELAY} {flags}")));
        let release = held.recv_timeout(Duration::from_secs(90)).expect("cmgen makes the request");
        meanwhile();
        drop((held, release));
        run.join().unwrap()
    })
}

fn forward(mut client: TcpStream, mut server: TcpStream, method: &str, hold: &Sender<Sender<()>>) -> io::Result<()> {
    let mut buffer = vec![0; 1 << 16];
    while let length @ 1.. = client.read(&mut buffer)? {
        let (release, released) = channel();
        if buffer[..length].starts_with(format!("{method} /").as_bytes()) && hold.send(release).is_ok() {
            let _ = released.recv();
        }
        server.write_all(&buffer[..length])?;
    }
    server.shutdown(Shutdown::Both)
}

/// A kubeconfig for a port of this machine that speaks plain HTTP.
pub(super) fn plain_kubeconfig(port: u16, namespace: &str) -> String {
    format!(
        "current-context: plain\n\
         clusters: [{{name: plain, cluster: {{server: 'http://127.0.0.1:{port}'}}}}]\n\
         users: [{{name: someone, user: {{}}}}]\n\
         contexts: [{{name: plain, context: {{cluster: plain, user: someone, namespace: {namespace}}}}}]\n"
    )
}
