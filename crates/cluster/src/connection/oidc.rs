//! Refreshes the ID token of a user with `auth-provider: oidc`.
//!
//! `kube` can do so too, but it knows no private certificate authority and no client without a secret. It also forgets
//! a new refresh token, which logs kubectl out where the provider accepts each one only once.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::Path;

use cmgen_resource::base64;
use cmgen_source::{Diagnostic, Result, Source};
use cmgen_yaml::Node;
use http::header::{AUTHORIZATION, CONTENT_TYPE};
use http::{Request, Uri, request};
use jiff::{SignedDuration, Timestamp};
use kube::config::{Cluster, ExecAuthCluster};
use serde_json::Value;

use super::transport;
use crate::request_error::RequestError;

const ID_TOKEN: &str = "id-token";
const REFRESH_TOKEN: &str = "refresh-token";

/// A token counts as expired this much earlier, because the server's clock may be ahead.
const CLOCK_SKEW: SignedDuration = SignedDuration::from_secs(10);

/// The `config` map of the `auth-provider`.
type Provider = HashMap<String, String>;

/// Gives a valid ID token and its expiry. New tokens go into `provider`, and into `kubeconfig` if kubectl needs them.
pub(super) async fn id_token(
    provider: &mut Provider,
    kubeconfig: Option<&Path>,
) -> Result<(String, Option<Timestamp>)> {
    let is_valid = |token: &String| expiry(token).is_none_or(|end| Timestamp::now() < end);
    if !provider.get(ID_TOKEN).is_some_and(is_valid) {
        let refreshed = refresh(provider).await.map_err(|error| error.context("cannot refresh the OIDC token"))?;
        if let Some(path) = kubeconfig.filter(|_| refreshed[REFRESH_TOKEN] != provider[REFRESH_TOKEN]) {
            save(path, provider, &refreshed).map_err(|error| error.context("cannot save the new OIDC tokens"))?;
        }
        *provider = refreshed;
    }
    Ok((provider[ID_TOKEN].clone(), expiry(&provider[ID_TOKEN])))
}

/// Reads the `exp` claim of a JSON web token, whose parts are in the URL alphabet of base64 and have no padding.
fn expiry(token: &str) -> Option<Timestamp> {
    let claims = token.split('.').nth(1)?.replace('-', "+").replace('_', "/");
    let claims = base64::decode(&format!("{claims:=<width$}", width = claims.len().next_multiple_of(4)))?;
    let seconds = serde_json::from_slice::<Value>(&claims).ok()?["exp"].as_f64()?;
    Timestamp::from_second(seconds as i64).ok()?.checked_sub(CLOCK_SKEW).ok()
}

async fn refresh(provider: &Provider) -> Result<Provider> {
    let setting = |name: &str| {
        let missing = || Diagnostic::new(format!("the kubeconfig has no `{name}`")).help("log in again");
        provider.get(name).ok_or_else(missing)
    };
    let (issuer, client, refresh_token) = (setting("idp-issuer-url")?, setting("client-id")?, setting(REFRESH_TOKEN)?);
    let discovery = format!("{}/.well-known/openid-configuration", issuer.trim_end_matches('/'));
    let metadata = ask(provider, Request::get(discovery), String::new()).await?;
    let endpoint = metadata["token_endpoint"].as_str().unwrap_or_default();
    let post = || Request::post(endpoint).header(CONTENT_TYPE, "application/x-www-form-urlencoded");
    let form = |more: &[(&str, &str)]| {
        let grant = [("grant_type", "refresh_token"), ("refresh_token", refresh_token)];
        form_urlencoded::Serializer::new(String::new()).extend_pairs(grant).extend_pairs(more).finish()
    };

    // A provider takes the client's identity either in a header or in the form, and kubectl tries both.
    let secret = provider.get("client-secret").map(String::as_str);
    let escaped = |text: &str| form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>();
    let basic = base64::encode(format!("{}:{}", escaped(client), escaped(secret.unwrap_or_default())));
    let mut answer = ask(provider, post().header(AUTHORIZATION, format!("Basic {basic}")), form(&[])).await;
    if answer.is_err() {
        let mut identity = vec![("client_id", client.as_str())];
        identity.extend(secret.map(|secret| ("client_secret", secret)));
        answer = ask(provider, post(), form(&identity)).await;
    }
    let (answer, mut refreshed) = (answer?, provider.clone());
    let token = |name: &str| answer[name].as_str().filter(|token| !token.is_empty()).map(String::from);
    let id_token = token("id_token").ok_or_else(|| Diagnostic::new("the provider sent no ID token"))?;
    refreshed.insert(ID_TOKEN.into(), id_token);
    refreshed.extend(token("refresh_token").map(|token| (REFRESH_TOKEN.into(), token)));
    Ok(refreshed)
}

/// Sends one request to the provider. Its answer is never quoted, because it can hold a token.
async fn ask(provider: &Provider, request: request::Builder, body: String) -> Result<Value> {
    let no_url = || Diagnostic::new("the provider's address is not a URL");
    let mut request = request.body(body.into_bytes()).map_err(|_| no_url())?;
    let url = std::mem::take(request.uri_mut()).into_parts();
    let ((scheme, host), path) = url.scheme.zip(url.authority).zip(url.path_and_query).ok_or_else(no_url)?;
    *request.uri_mut() = Uri::from(path);
    let server = Cluster {
        server: Some(format!("{scheme}://{host}")),
        certificate_authority: provider.get("idp-certificate-authority").cloned(),
        certificate_authority_data: provider.get("idp-certificate-authority-data").cloned(),
        ..Cluster::default()
    };
    let server = ExecAuthCluster::try_from(&server).map_err(|error| Diagnostic::new(error.to_string()))?;
    let answer = transport::client(transport::config(&server)?)?.request(request).await;
    answer.map_err(|error| match RequestError::from(error) {
        RequestError::Refused(status) => {
            Diagnostic::new(format!("{host} responded with status {}", status.code)).help("log in again")
        }
        RequestError::Garbled => Diagnostic::new(format!("{host} did not respond with JSON")),
        RequestError::Unreachable(cause) => cause.context(format!("cannot reach {host}")),
        RequestError::NoCredential(error) => error,
    })
}

/// Replaces the tokens of each user that shares this login, and keeps every other byte of the file.
fn save(path: &Path, old: &Provider, new: &Provider) -> Result<()> {
    let source = Source::decode(path, &fs::read(path).map_err(|cause| Diagnostic::new(cause.to_string()))?)?;
    // The parser's own message would quote the file.
    let documents =
        cmgen_yaml::parse_documents(&source).map_err(|_| Diagnostic::new("the kubeconfig is not valid YAML"))?;
    let users = documents.iter().filter_map(|document| document.get("users")).flat_map(Node::items);
    let logins = users.filter_map(|user| user.get_in(&["user", "auth-provider", "config"]));
    let entries = logins.filter(|login| login.text_in(&[REFRESH_TOKEN]) == old[REFRESH_TOKEN]).flat_map(Node::entries);
    let tokens = entries.filter(|entry| [ID_TOKEN, REFRESH_TOKEN].contains(&entry.name()) && !entry.value.is_null());
    // The last one is replaced first, so that the offsets of the others stay true.
    let edits: BTreeMap<_, _> = tokens.map(|entry| (entry.value.span().range().start, entry)).collect();
    let mut text = source.text().to_owned();
    for entry in edits.into_values().rev() {
        text.replace_range(entry.value.span().range(), &Value::from(new[entry.name()].as_str()).to_string());
    }
    cmgen_workspace::atomic::write(path, &source.encode(&text))
}
