//! Chooses the cluster, the user and the namespace as kubectl does, and keeps a client that is logged in.

mod exec_plugin;
mod kubeconfig;
mod login;
mod oidc;
mod pod;
mod transport;

use std::path::PathBuf;

use cmgen_source::{Diagnostic, Result};
use jiff::Timestamp;
use kube::{Client, Config};
use tokio::sync::Mutex;

use login::Login;
pub(crate) use transport::CONCURRENCY;

/// kubectl's three flags that say where to connect.
#[derive(Clone, Debug, Default)]
pub struct ClusterChoice {
    pub kubeconfig: Option<PathBuf>,
    pub context: Option<String>,
    pub namespace: Option<String>,
}

pub(crate) struct Connection {
    /// This says where the settings came from, such as "context production".
    pub(crate) origin: String,
    /// Objects that name no namespace go into this one.
    pub(crate) namespace: String,
    config: Config,
    /// The lock makes requests that start together share one run of a credential plugin.
    session: Mutex<Session>,
}

struct Session {
    login: Login,
    client: Option<Client>,
    valid_until: Option<Timestamp>,
}

impl Connection {
    /// Reads the settings, but does not log in yet.
    pub(crate) fn new(choice: &ClusterChoice) -> Result<Self> {
        let given = |flag: &Option<String>| flag.clone().filter(|value| !value.is_empty());
        let asked_context = given(&choice.context);
        let (origin, config, login, namespace) = match kubeconfig::paths(choice.kubeconfig.as_deref())? {
            Some(paths) => {
                let context = kubeconfig::read_context(&paths, asked_context.as_deref())?;
                let login = Login::new(context.user, context.user_file);
                (format!("context {}", context.name), context.config, login, context.namespace)
            }
            None if asked_context.is_none() && pod::is_inside() => {
                let config = pod::config()?;
                let login = Login::new(config.auth_info.clone(), None);
                ("this Pod's service account".into(), config, login, None)
            }
            None => {
                return Err(Diagnostic::new("there is no kubeconfig, so no cluster is known")
                    .help("pass --kubeconfig, set KUBECONFIG, or create ~/.kube/config"));
            }
        };
        let namespace = given(&choice.namespace).or(namespace).or_else(pod::namespace).unwrap_or("default".into());
        Ok(Self { origin, namespace, config, session: Mutex::new(Session { login, client: None, valid_until: None }) })
    }

    /// Gives the server's address, without a password that it may hold.
    pub(crate) fn server(&self) -> String {
        let url = &self.config.cluster_url;
        let authority = url.authority().map_or("", |authority| authority.as_str());
        let host = authority.rsplit('@').next().unwrap_or_default();
        format!("{}://{host}{}", url.scheme_str().unwrap_or("https"), url.path().trim_end_matches('/'))
    }

    /// Logs in first if there is no credential yet, or if it has run out.
    pub(crate) async fn client(&self) -> Result<Client> {
        let mut session = self.session.lock().await;
        let is_valid = session.valid_until.is_none_or(|end| Timestamp::now() < end);
        if let Some(client) = session.client.clone().filter(|_| is_valid) {
            return Ok(client);
        }
        let mut config = self.config.clone();
        (config.auth_info, session.valid_until) = session.login.credential().await?;
        Ok(session.client.insert(transport::client(config)?).clone())
    }

    /// Makes the next request log in again, after the server has refused the credential.
    pub(crate) async fn log_out(&self) {
        self.session.lock().await.client = None;
    }
}
