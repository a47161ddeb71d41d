//! The requests that cmgen makes. Each has a deadline.

use std::cell::RefCell;
use std::fmt::Display;
use std::time::Duration;

use cmgen_source::{Diagnostic, Result};
use futures_util::stream::LocalBoxStream;
use futures_util::{AsyncReadExt, StreamExt};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{APIResourceList, ListMeta};
use kube::api::{DeleteParams, GetParams, ListParams, PostParams, Preconditions, WatchEvent, WatchParams};
use kube::client::retry::RetryPolicy;
use kube::client::{ClientBuilder, ConfigExt};
use kube::core::Request;
use kube::{Client, Config};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use tower::buffer::BufferLayer;
use tower::retry::RetryLayer;

use crate::object::{Collection, Object, ObjectId};
use crate::request_error::RequestError;

/// The name under which the server records cmgen's writes.
pub(crate) const FIELD_MANAGER: &str = "cmgen";

/// How many requests are under way at once. etcd commits writes that arrive together in one go.
pub(crate) const CONCURRENCY: usize = 24;

const PAGE_SIZE: u32 = 500;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);
const DOWNLOAD_TIMEOUT: Duration = Duration::from_secs(300);

type Reply<T> = Result<T, RequestError>;
pub(crate) type Events = LocalBoxStream<'static, Reply<WatchEvent<Object>>>;
type Prepared = Result<http::Request<Vec<u8>>, kube::core::request::Error>;

pub(crate) struct Api {
    config: Config,
    client: RefCell<Client>,
}

pub(crate) struct Listing {
    pub(crate) objects: Vec<Object>,
    /// Where a watch must start so as to miss nothing.
    pub(crate) version: String,
}

#[derive(Deserialize)]
struct Page<T> {
    metadata: ListMeta,
    items: Option<Vec<T>>,
}

impl Api {
    /// Runs the credential plugin, if there is one, but sends nothing. Needs a runtime.
    pub(crate) fn new(mut config: Config) -> Result<Self> {
        config.connect_timeout = Some(CONNECT_TIMEOUT);
        config.default_retry = false; // It would ask a server that is down for minutes.
        match client(config.clone()) {
            Ok(client) => Ok(Self { config, client: RefCell::new(client) }),
            Err(error @ kube::Error::Auth(_)) => Err(RequestError::from(error).explain("log in", &server(&config))),
            Err(error) => Err(Diagnostic::new(format!("cannot use the kubeconfig: {error}"))),
        }
    }

    /// Gets the credential anew, for one that has run out. If that fails, the next request says so.
    pub(crate) fn renew(&self) {
        if let Ok(client) = client(self.config.clone()) {
            self.client.replace(client);
        }
    }

    pub(crate) fn explain(&self, failure: &RequestError, attempt: impl Display) -> Diagnostic {
        failure.explain(attempt, &server(&self.config))
    }

    /// The objects of a collection whose names are `wanted`.
    pub(crate) async fn list(&self, collection: &Collection, wanted: impl Fn(&str) -> bool) -> Reply<Listing> {
        let mut objects = Vec::new();
        let collect = |object: Object| objects.extend(wanted(object.name()).then_some(object));
        let version = self.for_each(&collection.path(), collect).await?;
        Ok(Listing { objects, version })
    }

    /// Visits a collection a page at a time, and returns its version.
    pub(crate) async fn for_each<T: DeserializeOwned>(&self, path: &str, mut visit: impl FnMut(T)) -> Reply<String> {
        let mut params = ListParams::default().limit(PAGE_SIZE);
        loop {
            let page: Page<T> = self.send(Request::new(path).list(&params)).await?;
            page.items.into_iter().flatten().for_each(&mut visit);
            params.continue_token = page.metadata.continue_.filter(|token| !token.is_empty());
            if params.continue_token.is_none() {
                return Ok(page.metadata.resource_version.unwrap_or_default());
            }
        }
    }

    pub(crate) async fn get(&self, id: &ObjectId) -> Reply<Option<Object>> {
        match self.send(Request::new(id.collection.path()).get(&id.name, &GetParams::default())).await {
            Err(failure) if failure.code() == Some(404) => Ok(None),
            reply => reply.map(Some),
        }
    }

    pub(crate) async fn create(&self, id: &ObjectId, object: &Object) -> Reply<Object> {
        self.send(Request::new(id.collection.path()).create(&as_cmgen(), body(object))).await
    }

    /// Atomic, because the object carries the version and the uid that were read.
    pub(crate) async fn replace(&self, id: &ObjectId, object: &Object) -> Reply<Object> {
        self.send(Request::new(id.collection.path()).replace(&id.name, &as_cmgen(), body(object))).await
    }

    /// Deletes the object only if it is still as it was read.
    pub(crate) async fn delete(&self, collection: &Collection, object: &Object) -> Reply<()> {
        let (uid, resource_version) = (object.metadata.uid.clone(), object.metadata.resource_version.clone());
        let params = DeleteParams::default().preconditions(Preconditions { uid, resource_version });
        self.send(Request::new(collection.path()).delete(object.name(), &params)).await.map(|IgnoredAny| ())
    }

    /// The kinds served under a path such as `/apis/apps/v1`.
    pub(crate) async fn resources(&self, path: &str) -> Reply<APIResourceList> {
        self.send(http::Request::get(path).body(Vec::new()).map_err(kube::core::request::Error::BuildRequest)).await
    }

    /// The changes in a collection after `version`. The server ends the stream after `duration`.
    pub(crate) async fn watch(&self, collection: &Collection, version: &str, duration: Duration) -> Reply<Events> {
        let params = WatchParams::default().timeout(duration.as_secs() as u32).disable_bookmarks();
        let request = Request::new(collection.path()).watch(&params, version).map_err(kube::Error::BuildRequest)?;
        let client = self.client.borrow().clone();
        let events = within(ANSWER_TIMEOUT, client.request_events(request)).await??;
        Ok(events.map(|event| event.map_err(RequestError::from)).boxed_local())
    }

    async fn send<T: DeserializeOwned>(&self, request: Prepared) -> Reply<T> {
        let request = request.map_err(kube::Error::BuildRequest)?;
        let client = self.client.borrow().clone();
        let mut answer = std::pin::pin!(within(ANSWER_TIMEOUT, client.request_stream(request)).await??);
        let mut bytes = Vec::new();
        within(DOWNLOAD_TIMEOUT, answer.read_to_end(&mut bytes))
            .await?
            .map_err(|error| RequestError::broken(&error))?;
        serde_json::from_slice(&bytes).map_err(|_| RequestError::garbled())
    }
}

/// The server's address, without a password that it may hold.
pub(crate) fn server(config: &Config) -> String {
    let url = &config.cluster_url;
    let authority = url.authority().map_or("", |authority| authority.as_str());
    let host = authority.rsplit('@').next().unwrap_or_default();
    format!("{}://{host}{}", url.scheme_str().unwrap_or("https"), url.path().trim_end_matches('/'))
}

fn client(mut config: Config) -> kube::Result<Client> {
    // Left to itself, `kube` runs a credential plugin three times, and a plugin can be slow or ask for a code.
    let token = config.auth_layer()?;
    if token.is_some() {
        let user = &mut config.auth_info;
        (user.exec, user.auth_provider, user.token, user.token_file, user.password) = (None, None, None, None, None);
    }
    let when_busy = RetryPolicy::new(Duration::from_millis(100), Duration::from_secs(1), 4, true);
    let builder = ClientBuilder::try_from(config)?
        .with_layer(&BufferLayer::new(CONCURRENCY))
        .with_layer(&RetryLayer::new(when_busy.unwrap_or_default()));
    Ok(match token {
        Some(token) => builder.with_layer(&token).build(),
        None => builder.build(),
    })
}

async fn within<T>(limit: Duration, work: impl Future<Output = T>) -> Reply<T> {
    let late = |_| RequestError::Unreachable(format!("no answer within {} seconds", limit.as_secs()));
    tokio::time::timeout(limit, work).await.map_err(late)
}

fn as_cmgen() -> PostParams {
    PostParams { dry_run: false, field_manager: Some(FIELD_MANAGER.into()) }
}

fn body(object: &Object) -> Vec<u8> {
    serde_json::to_vec(object).expect("every map has string keys")
}
