//! Stands between cmgen and the API server, so that a test can act at the very moment of a request.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

use super::server::{Tethered, free_ports};
use super::site::{Site, eventually};
use crate::support::Run;

/// The flag that sends cmgen through the relay.
const THROUGH_RELAY: &str = "--kubeconfig relay.kubeconfig";

/// Runs `cmgen sync` with `flags`. Its first `method` request is held back until `meanwhile` has run.
pub(super) fn sync_interrupted(site: &Site, flags: &str, method: &'static str, meanwhile: impl FnOnce()) -> Run {
    // kubectl's proxy takes care of TLS and the credential, so that requests can be read here.
    let [proxy_port] = free_ports();
    let kubeconfig = format!("--kubeconfig={}", site.home().join(".kube/config").display());
    let arguments = ["proxy".into(), kubeconfig, "--address=127.0.0.1".into(), format!("--port={proxy_port}")];
    let _proxy = Tethered::spawn("kubectl", &arguments, &site.path("proxy.log"));
    eventually("kubectl's proxy listens", || TcpStream::connect(("127.0.0.1", proxy_port)).is_ok());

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
