//! The requests that cmgen makes. A `path` is that of a collection, such as `/api/v1/namespaces`.

use std::fmt::Display;
use std::pin::Pin;
use std::time::Duration;

use cmgen_source::Diagnostic;
use futures_util::stream::LocalBoxStream;
use futures_util::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, StreamExt};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{APIResourceList, ListMeta};
use kube::api::{DeleteParams, GetParams, ListParams, PostParams, Preconditions, WatchParams};
use kube::core::Request;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::connection::Connection;
use crate::managed_fields::CMGEN;
use crate::object::Object;
use crate::request_error::RequestError;

/// A write is tried this often while others keep changing the object.
pub(crate) const WRITE_ATTEMPTS: u32 = 20;

const PAGE_SIZE: u32 = 500;
const DOWNLOAD_TIMEOUT: Duration = Duration::from_secs(300);

pub(crate) type Reply<T> = Result<T, RequestError>;
pub(crate) type WatchEvents = LocalBoxStream<'static, Reply<WatchEvent>>;
type Prepared = Result<http::Request<Vec<u8>>, kube::core::request::Error>;

pub(crate) struct Api {
    pub(crate) connection: Connection,
}

#[derive(Deserialize)]
struct Page<T> {
    metadata: ListMeta,
    items: Option<Vec<T>>,
}

/// One line of a watch. The object of an error is a status, of which nothing is read.
#[derive(Deserialize)]
pub(crate) struct WatchEvent {
    #[serde(rename = "type")]
    pub(crate) change: Change,
    pub(crate) object: Object,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(crate) enum Change {
    Added,
    Modified,
    Deleted,
    Bookmark,
    Error,
}

impl Api {
    /// `attempt` completes "cannot …".
    pub(crate) fn explain(&self, error: &RequestError, attempt: impl Display) -> Diagnostic {
        error.explain(attempt, &self.connection.server())
    }

    /// Visits a collection a page at a time, and gives the version at which a watch must start to miss nothing.
    pub(crate) async fn for_each<T: DeserializeOwned>(&self, path: &str, mut visit: impl FnMut(T)) -> Reply<String> {
        let mut params = ListParams::default().limit(PAGE_SIZE);
        loop {
            let page: Page<T> = self.send(Request::new(path).list(&params)).await?;
            for item in page.items.unwrap_or_default() {
                visit(item);
            }
            params.continue_token = page.metadata.continue_.filter(|token| !token.is_empty());
            if params.continue_token.is_none() {
                return Ok(page.metadata.resource_version.unwrap_or_default());
            }
        }
    }

    pub(crate) async fn get(&self, path: &str, name: &str) -> Reply<Option<Object>> {
        match self.send(Request::new(path).get(name, &GetParams::default())).await {
            Err(error) if error.code() == Some(404) => Ok(None),
            reply => reply.map(Some),
        }
    }

    pub(crate) async fn create(&self, path: &str, object: &Object) -> Reply<Object> {
        self.send(Request::new(path).create(&as_cmgen(), body(object))).await
    }

    /// This is atomic, because the object carries the version and the uid that were read.
    pub(crate) async fn replace(&self, path: &str, object: &Object) -> Reply<Object> {
        self.send(Request::new(path).replace(object.name(), &as_cmgen(), body(object))).await
    }

    /// Deletes the object only if it is still as it was read.
    pub(crate) async fn delete(&self, path: &str, object: &Object) -> Reply<()> {
        let (uid, resource_version) = (object.metadata.uid.clone(), object.metadata.resource_version.clone());
        let params = DeleteParams::default().preconditions(Preconditions { uid, resource_version });
        self.send(Request::new(path).delete(object.name(), &params)).await.map(|IgnoredAny| ())
    }

    /// Lists the kinds that are served under a path such as `/apis/apps/v1`.
    pub(crate) async fn resources(&self, root: &str) -> Reply<APIResourceList> {
        self.send(http::Request::get(root).body(Vec::new()).map_err(kube::core::request::Error::BuildRequest)).await
    }

    /// Streams the changes in a collection after `version`. The server ends the stream after `duration`.
    pub(crate) async fn watch(&self, path: &str, version: &str, duration: Duration) -> Reply<WatchEvents> {
        let params = WatchParams::default().timeout(duration.as_secs() as u32).disable_bookmarks();
        let lines = self.open(Request::new(path).watch(&params, version)).await?.lines();
        Ok(lines.map(|line| parse(line.map_err(|error| RequestError::unreachable(&error))?.as_bytes())).boxed_local())
    }

    /// Only the parsing is generic, so that the rest is compiled once.
    async fn send<T: DeserializeOwned>(&self, request: Prepared) -> Reply<T> {
        parse(&self.download(request).await?)
    }

    async fn download(&self, request: Prepared) -> Reply<Vec<u8>> {
        let (mut answer, mut bytes) = (self.open(request).await?, Vec::new());
        let download = tokio::time::timeout(DOWNLOAD_TIMEOUT, answer.read_to_end(&mut bytes)).await;
        download.unwrap_or_else(|late| Err(late.into())).map_err(|error| RequestError::unreachable(&error))?;
        Ok(bytes)
    }

    /// Sends a request, and gives the body of an answer that is no error.
    async fn open(&self, request: Prepared) -> Reply<Pin<Box<dyn AsyncBufRead>>> {
        let request = request.map_err(kube::Error::BuildRequest)?;
        let client = self.connection.client().await.map_err(RequestError::NoCredential)?;
        let reply = client.request_stream(request).await.map_err(RequestError::from);
        if reply.as_ref().is_err_and(|error| error.code() == Some(401)) {
            self.connection.log_out().await;
        }
        Ok(Box::pin(reply?))
    }
}

fn parse<T: DeserializeOwned>(json: &[u8]) -> Reply<T> {
    serde_json::from_slice(json).map_err(|_| RequestError::Garbled)
}

fn as_cmgen() -> PostParams {
    PostParams { dry_run: false, field_manager: Some(CMGEN.into()) }
}

fn body(object: &Object) -> Vec<u8> {
    serde_json::to_vec(object).expect("every map has string keys")
}

/// Waits longer the more often others have changed an object first. The second attempt starts at once.
pub(crate) async fn pause_before(attempt: u32) {
    tokio::time::sleep(Duration::from_millis(10) * attempt.saturating_sub(2)).await;
}
