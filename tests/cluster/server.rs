//! A throwaway Kubernetes API server on 127.0.0.1, from the `etcd` and `kube-apiserver` on `PATH`.
//!
//! It has no controllers and no nodes: objects are stored, but nothing runs. The benchmark uses it too.

use std::fs::{self, File};
use std::net::TcpListener;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

/// Each has a context of the same name. Only `admin` has any permission to begin with.
const USERS: [(&str, &str); 2] = [("admin", "system:masters"), ("guest", "guests")];

const START_TIMEOUT: Duration = Duration::from_secs(240);

/// A program that ends when this value is dropped or this process ends, in whatever way.
///
/// A shell waits for the end of a pipe that only this process holds. That also covers a value in a `static`.
pub(crate) struct Tethered(Child);

impl Tethered {
    pub(crate) fn spawn(program: &str, args: &[String], log: &Path) -> Self {
        let log = File::options().create(true).append(true).open(log).unwrap();
        let mut shell = Self::shell(r#""$@" </dev/null & read -r _; kill -KILL $!; wait"#);
        Self(shell.arg(program).args(args).stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap())
    }

    /// Removes a folder in the end, once the programs that write to it have had time to die.
    fn sweeper(folder: &Path) -> Self {
        Self(Self::shell(r#"read -r _; sleep 1; rm -rf "$1""#).arg(folder).spawn().unwrap())
    }

    /// The environment is emptied, because etcd takes addresses from it too.
    fn shell(script: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, "sh"]).env_clear().env("PATH", env::var_os("PATH").unwrap_or_default());
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).process_group(0);
        shell
    }
}

impl Drop for Tethered {
    fn drop(&mut self) {
        let _ = self.0.wait(); // Closes the pipe first.
    }
}

pub(crate) struct Server {
    apiserver: Option<Tethered>,
    _etcd: Tethered,
    _sweeper: Tethered,
    folder: PathBuf,
    arguments: Vec<String>,
    port: u16,
    token_suffix: u128,
}

impl Server {
    pub(crate) fn missing_program() -> Option<&'static str> {
        let path = env::var_os("PATH").unwrap_or_default();
        let is_missing = |program: &&str| !env::split_paths(&path).any(|folder| folder.join(program).is_file());
        ["etcd", "kube-apiserver", "kubectl"].into_iter().find(is_missing)
    }

    pub(crate) fn start() -> Self {
        assert_eq!(Self::missing_program(), None, "a program is not on PATH");
        let folder = tempfile::Builder::new().prefix("cmgen-apiserver-").tempdir().unwrap().keep();
        let sweeper = Tethered::sweeper(&folder);
        let file = |name: &str| folder.join(name).display().to_string();
        let [client, peer, port] = free_ports();
        let (client, peer) = (format!("http://127.0.0.1:{client}"), format!("http://127.0.0.1:{peer}"));
        let etcd = [
            format!("--data-dir={}", file("etcd")),
            format!("--listen-client-urls={client}"),
            format!("--advertise-client-urls={client}"),
            format!("--listen-peer-urls={peer}"),
            format!("--initial-advertise-peer-urls={peer}"),
            format!("--initial-cluster=default={peer}"),
        ];
        let arguments = vec![
            format!("--etcd-servers={client}"),
            format!("--secure-port={port}"),
            "--bind-address=127.0.0.1".into(),
            "--advertise-address=127.0.0.1".into(),
            // Loopback is no valid endpoint for the `kubernetes` Service.
            "--endpoint-reconciler-type=none".into(),
            "--service-cluster-ip-range=127.1.0.0/16".into(),
            "--authorization-mode=RBAC".into(),
            "--anonymous-auth=false".into(),
            format!("--token-auth-file={}", file("tokens.csv")),
            // The server makes this key for its certificate. It may as well sign tokens that no one uses.
            format!("--cert-dir={}", file("")),
            format!("--service-account-key-file={}", file("apiserver.key")),
            format!("--service-account-signing-key-file={}", file("apiserver.key")),
            format!("--service-account-issuer=https://127.0.0.1:{port}"),
            // No controller makes the `default` account that Pods would need.
            "--disable-admission-plugins=ServiceAccount".into(),
        ];
        let mut server = Self {
            apiserver: None,
            _etcd: Tethered::spawn("etcd", &etcd, &folder.join("etcd.log")),
            _sweeper: sweeper,
            folder,
            arguments,
            port,
            token_suffix: fastrand::u128(..),
        };
        let tokens = USERS.map(|(user, group)| format!("{},{user},{user},{group}\n", server.token(user)));
        fs::write(server.folder.join("tokens.csv"), tokens.concat()).unwrap();
        fs::write(server.folder.join("kubeconfig"), server.kubeconfig("default")).unwrap();
        server.resume();
        server
    }

    /// Kills the API server. Its data stays in etcd.
    pub(crate) fn crash(&mut self) {
        self.apiserver = None;
    }

    /// Starts the API server, and waits until it is ready.
    pub(crate) fn resume(&mut self) {
        let log = self.folder.join("apiserver.log");
        self.apiserver = Some(Tethered::spawn("kube-apiserver", &self.arguments, &log));
        let deadline = Instant::now() + START_TIMEOUT;
        while !self.is_ready() {
            assert!(Instant::now() < deadline, "the API server did not start:\n{}", fs::read_to_string(&log).unwrap());
            thread::sleep(Duration::from_millis(500));
        }
    }

    fn is_ready(&self) -> bool {
        let mut kubectl = Command::new("kubectl");
        kubectl.env_clear().env("PATH", env::var_os("PATH").unwrap_or_default()).env("HOME", &self.folder);
        kubectl.arg("--kubeconfig").arg(self.folder.join("kubeconfig"));
        kubectl.args(["--request-timeout=5s", "get", "--raw=/readyz"]).output().unwrap().status.success()
    }

    pub(crate) fn url(&self) -> String {
        format!("https://127.0.0.1:{}", self.port)
    }

    pub(crate) fn token(&self, user: &str) -> String {
        format!("{user}-{:x}", self.token_suffix)
    }

    /// A kubeconfig with a context for each user, all in `namespace`. The current one is `admin`.
    pub(crate) fn kubeconfig(&self, namespace: &str) -> String {
        let authority = self.folder.join("apiserver.crt");
        let cluster = format!("{{server: '{}', certificate-authority: '{}'}}", self.url(), authority.display());
        let users = USERS.map(|(user, _)| format!("- {{name: {user}, user: {{token: {}}}}}\n", self.token(user)));
        let contexts = USERS.map(|(user, _)| {
            format!("- {{name: {user}, context: {{cluster: local, user: {user}, namespace: {namespace}}}}}\n")
        });
        format!(
            "apiVersion: v1\nkind: Config\ncurrent-context: admin\n\
             clusters:\n- {{name: local, cluster: {cluster}}}\nusers:\n{}contexts:\n{}",
            users.concat(),
            contexts.concat()
        )
    }
}

/// Unused ports from below the range that the kernel hands out, so that no connection takes one meanwhile.
pub(crate) fn free_ports<const N: usize>() -> [u16; N] {
    let reserve = |_| (0..1000).find_map(|_| TcpListener::bind(("127.0.0.1", fastrand::u16(20_000..32_000))).ok());
    let listeners: [_; N] = std::array::from_fn(reserve);
    listeners.map(|listener| listener.expect("a free port").local_addr().unwrap().port())
}
