//! Downloads one file.

use std::io::Read;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use cmgen_source::{Diagnostic, MAX_FILE_BYTES, Result};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use ureq::Agent;
use ureq::config::RedirectAuthHeaders;
use ureq::http::Uri;
use ureq::tls::{Certificate, RootCerts, TlsConfig};

use crate::repo_url::strip_prefix;
use crate::{duration, proxy};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(30);

/// What people leave in a URL though a request cannot carry it.
const UNSENDABLE: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`');

/// One for the process, so that connections are reused and the trusted roots are read once.
static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    let roots = rustls_native_certs::load_native_certs().certs;
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds far faster and kube uses it too")]
    let cryptography = rustls::crypto::ring::default_provider();
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::from(roots.iter().map(|root| Certificate::from_der(root).to_owned())))
        .unversioned_rustls_crypto_provider(Arc::new(cryptography));
    Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(concat!("cmgen/", env!("CARGO_PKG_VERSION")))
        .http_status_as_error(false)
        .redirect_auth_headers(RedirectAuthHeaders::SameHost)
        .timeout_connect(Some(CONNECT_TIMEOUT))
        .build()
        .new_agent()
});

pub fn is_http_url(text: &str) -> bool {
    strip_prefix(text, "https://").or_else(|| strip_prefix(text, "http://")).is_some()
}

pub(crate) fn get(url: &str) -> Result<Vec<u8>> {
    let (url, authorization) = take_credentials(url);
    let uri: Uri = (utf8_percent_encode(&url, UNSENDABLE).to_string().parse())
        .map_err(|error| Diagnostic::new(format!("it is not a URL: {error}")))?;
    let mut request = AGENT.get(&uri);
    if let Some(authorization) = authorization {
        request = request.header("authorization", authorization);
    }
    let request = request.config().proxy(proxy::for_uri(&uri)?).timeout_global(Some(duration::limit()?)).build();
    let response = request.call().map_err(describe)?;
    if !response.status().is_success() {
        return Err(Diagnostic::new(format!("the server responded with {}", response.status())));
    }
    // Counted here and not by ureq, whose limit is on the compressed bytes.
    let mut body = Vec::new();
    let mut reader = response.into_body().into_reader().take(MAX_FILE_BYTES + 1);
    if reader.read_to_end(&mut body).map_err(|error| describe(error.into()))? as u64 > MAX_FILE_BYTES {
        return Err(Diagnostic::new(format!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    Ok(body)
}

/// Moves `user:password@` into a header. ureq would send it with its escapes still in.
fn take_credentials(url: &str) -> (String, Option<String>) {
    let (scheme, rest) = url.split_once("://").unwrap_or(("", url));
    let authority = rest.split(['/', '?']).next().unwrap_or(rest);
    let Some((user, _)) = authority.rsplit_once('@') else { return (url.to_owned(), None) };
    let mut pair: Vec<u8> = percent_decode_str(user).collect();
    pair.extend((!user.contains(':')).then_some(b':'));
    let header = format!("Basic {}", cmgen_source::base64::encode(pair));
    (format!("{scheme}://{}", &rest[user.len() + 1..]), Some(header))
}

fn describe(error: ureq::Error) -> Diagnostic {
    match error {
        ureq::Error::Timeout(ureq::Timeout::Connect) => Diagnostic::new("the connection to the server timed out"),
        ureq::Error::Timeout(_) => {
            Diagnostic::new("the server did not respond in time").help(duration::HOW_TO_WAIT_LONGER)
        }
        ureq::Error::Io(error) => Diagnostic::new(error.to_string()),
        error => Diagnostic::new(error.to_string()),
    }
}
