//! Sets up an HTTP client: its address, certificates, proxy, deadline and retries.

use std::time::Duration;

use cmgen_source::{Diagnostic, Result};
use http::Uri;
use kube::client::ClientBuilder;
use kube::client::retry::RetryPolicy;
use kube::config::ExecAuthCluster;
use kube::{Client, Config};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use tower::BoxError;
use tower::buffer::BufferLayer;
use tower::retry::RetryLayer;
use tower::util::MapFutureLayer;

use crate::tls;

/// How many requests are under way at once. etcd commits writes that arrive together in one go.
pub(crate) const CONCURRENCY: usize = 24;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);

/// kubectl asks a busy server this many more times.
const RETRIES: u32 = 10;

/// Makes the settings for a server whose certificate authority is already loaded.
pub(super) fn config(cluster: &ExecAuthCluster) -> Result<Config> {
    let url = cluster.server.as_deref().and_then(|address| parse_url(address, "https"));
    let mut config =
        Config::new(url.ok_or_else(|| Diagnostic::new("the server's address is missing, or is not a URL"))?);
    config.proxy_url = proxy(cluster.proxy_url.clone(), &config.cluster_url)?;
    config.accept_invalid_certs = cluster.insecure_skip_tls_verify == Some(true);
    config.tls_server_name.clone_from(&cluster.tls_server_name);
    if let Some(pem) = &cluster.certificate_authority_data {
        let roots: Result<_, _> =
            CertificateDer::pem_slice_iter(pem).map(|root| root.map(|der| der.to_vec())).collect();
        config.root_cert = Some(roots.map_err(|_| Diagnostic::new("the certificate authority is not valid PEM"))?);
    }
    Ok(config)
}

/// A proxy that the kubeconfig names is used whatever `NO_PROXY` says.
pub(super) fn proxy(from_kubeconfig: Option<String>, server: &Uri) -> Result<Option<Uri>> {
    let Some(address) = from_kubeconfig.or_else(|| cmgen_external::proxy_address(server)) else { return Ok(None) };
    let invalid =
        || Diagnostic::new("the proxy's address is not a URL").help("correct `proxy-url`, HTTPS_PROXY or HTTP_PROXY");
    parse_url(&address, "http").map(Some).ok_or_else(invalid)
}

fn parse_url(address: &str, usual_scheme: &str) -> Option<Uri> {
    let url = if address.contains("://") { address.to_owned() } else { format!("{usual_scheme}://{address}") };
    url.parse().ok()
}

/// Needs a runtime, but sends nothing.
pub(super) fn client(mut config: Config) -> Result<Client> {
    config.connect_timeout = Some(CONNECT_TIMEOUT);
    config.default_retry = false; // It would ask a server that is down for minutes.
    let builder = ClientBuilder::try_from(config).map_err(|error| match error {
        // Its own message would quote what the command printed, which is where the credential goes.
        kube::Error::Auth(kube::client::AuthError::AuthExecRun { cmd, out }) => {
            Diagnostic::new(format!("the credential plugin `{cmd}` failed ({})", out.status))
        }
        _ => tls::explain(&error).unwrap_or_else(|| Diagnostic::new(format!("cannot use the kubeconfig: {error}"))),
    })?;
    // Each attempt has its own deadline, so the waits that a busy server asks for do not count.
    let deadline = MapFutureLayer::new(|answer| async {
        let late = |_| BoxError::from(format!("no response within {} seconds", ANSWER_TIMEOUT.as_secs()));
        tokio::time::timeout(ANSWER_TIMEOUT, answer).await.map_err(late)?
    });
    let when_busy = RetryPolicy::new(Duration::from_millis(20), Duration::from_secs(1), RETRIES, true);
    Ok(builder
        .with_layer(&deadline)
        .with_layer(&BufferLayer::new(CONCURRENCY))
        .with_layer(&RetryLayer::new(when_busy.unwrap_or_default()))
        .build())
}
