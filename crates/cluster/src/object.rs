//! A ConfigMap, a Secret or a Namespace, as the API server sends and takes it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use cmgen_resource::Kind;
use cmgen_resource::server::MAX_ANNOTATION_BYTES;
use kube::api::ObjectMeta;
use serde::{Deserialize, Serialize};

/// Client-side apply keeps the last manifest in this annotation.
pub(crate) const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// This annotation holds the time at which the last `sync` started that wrote the object.
pub(crate) const SYNCED_AT: &str = "cmgen/synced-at";

/// The objects that one list or watch covers.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Collection {
    pub(crate) kind: Kind,
    pub(crate) namespace: String,
}

impl Collection {
    pub(crate) fn path(&self) -> String {
        format!("/api/v1/namespaces/{}/{}s", self.namespace, self.kind.as_str().to_lowercase())
    }
}

impl fmt::Display for Collection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}s in namespace {}", self.kind.as_str(), self.namespace)
    }
}

/// Names one object in the cluster.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId {
    pub(crate) collection: Collection,
    pub(crate) name: String,
}

impl ObjectId {
    pub(crate) fn kind(&self) -> Kind {
        self.collection.kind
    }
}

impl fmt::Display for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}/{}", self.kind().as_str(), self.collection.namespace, self.name)
    }
}

/// Base64 is kept as the server writes it, padded and on one line, so equal bytes are equal text.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Object {
    pub(crate) metadata: ObjectMeta,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) data: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) binary_data: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) immutable: Option<bool>,
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub(crate) secret_type: Option<String>,
}

/// A key's value, and which of the two maps holds it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stored<'a> {
    Data(&'a str),
    BinaryData(&'a str),
}

impl Object {
    pub(crate) fn name(&self) -> &str {
        self.metadata.name.as_deref().unwrap_or_default()
    }

    pub(crate) fn keys(&self) -> BTreeSet<&str> {
        self.data.keys().chain(self.binary_data.keys()).map(String::as_str).collect()
    }

    pub(crate) fn get(&self, key: &str) -> Option<Stored<'_>> {
        let binary = || self.binary_data.get(key).map(|value| Stored::BinaryData(value));
        self.data.get(key).map(|value| Stored::Data(value)).or_else(binary)
    }

    /// Sets a key, or with `None` removes it.
    pub(crate) fn set(&mut self, key: &str, value: Option<Stored<'_>>) {
        self.data.remove(key);
        self.binary_data.remove(key);
        match value {
            Some(Stored::Data(value)) => self.data.insert(key.to_owned(), value.to_owned()),
            Some(Stored::BinaryData(value)) => self.binary_data.insert(key.to_owned(), value.to_owned()),
            None => None,
        };
    }

    pub(crate) fn labels(&self) -> &BTreeMap<String, String> {
        self.metadata.labels.as_ref().unwrap_or(&NO_ENTRIES)
    }

    pub(crate) fn annotations(&self) -> &BTreeMap<String, String> {
        self.metadata.annotations.as_ref().unwrap_or(&NO_ENTRIES)
    }

    /// Sets an annotation that the object can do without, unless the server would then refuse it.
    pub(crate) fn annotate_if_room(&mut self, name: &str, value: String) {
        let annotations = self.metadata.annotations.get_or_insert_default();
        annotations.insert(name.into(), value);
        if annotations.iter().map(|(name, value)| name.len() + value.len()).sum::<usize>() > MAX_ANNOTATION_BYTES {
            annotations.remove(name);
        }
    }

    pub(crate) fn secret_type(&self) -> &str {
        self.secret_type.as_deref().filter(|name| !name.is_empty()).unwrap_or("Opaque")
    }
}

static NO_ENTRIES: BTreeMap<String, String> = BTreeMap::new();
