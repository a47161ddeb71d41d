//! What makes two objects the same.

use std::fmt;

use cmgen_yaml::{Node, Text};

use crate::scope;

/// Where kustomize files cluster-scoped objects. Selectors can match this text.
const NO_NAMESPACE: &str = "_non_namespaceable_";

/// Group, version and kind. Used as a filter, an empty part matches everything.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Gvk {
    pub group: Text,
    pub version: Text,
    pub kind: Text,
}

impl Gvk {
    pub fn new(group: &str, version: &str, kind: &str) -> Self {
        Self { group: group.into(), version: version.into(), kind: kind.into() }
    }

    pub fn from_api_version(api_version: &str, kind: &str) -> Self {
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        Self::new(group, version, kind)
    }

    pub fn api_version(&self) -> String {
        if self.group.is_empty() { self.version.to_string() } else { format!("{}/{}", self.group, self.version) }
    }

    /// Whether this filter lets `other` through.
    pub fn admits(&self, other: &Gvk) -> bool {
        self.admits_as(other, &other.kind)
    }

    /// Works like [`admits`](Self::admits), for an object that once had another kind.
    pub fn admits_as(&self, other: &Gvk, kind: &str) -> bool {
        let admits = |filter: &str, part: &str| filter.is_empty() || filter == part;
        admits(&self.kind, kind) && admits(&self.group, &other.group) && admits(&self.version, &other.version)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Id {
    pub gvk: Gvk,
    pub name: Text,
    /// This is the namespace as written, so it is empty if there is none.
    pub namespace: Text,
    pub cluster_scoped: bool,
}

impl Id {
    pub fn of(root: &Node) -> Self {
        let gvk = Gvk::from_api_version(root.text_in(&["apiVersion"]), root.text_in(&["kind"]));
        Self {
            cluster_scoped: scope::is_cluster_scoped(&gvk),
            gvk,
            name: root.text_in(&["metadata", "name"]).into(),
            namespace: root.text_in(&["metadata", "namespace"]).into(),
        }
    }

    /// Whether `root` still has this id.
    pub(crate) fn describes(&self, root: &Node) -> bool {
        let api_version = root.text_in(&["apiVersion"]);
        let metadata = |field| root.get("metadata").map_or("", |metadata| metadata.text_in(&[field]));
        self.name == metadata("name")
            && self.namespace == metadata("namespace")
            && self.gvk.kind == root.text_in(&["kind"])
            && (&*self.gvk.group, &*self.gvk.version) == api_version.split_once('/').unwrap_or(("", api_version))
    }

    /// The namespace that counts for identity: none is `default`, and cluster-scoped kinds ignore it.
    pub fn effective_namespace(&self) -> &str {
        if self.cluster_scoped { NO_NAMESPACE } else { Self::or_default(&self.namespace) }
    }

    pub fn or_default(namespace: &str) -> &str {
        if namespace.is_empty() { "default" } else { namespace }
    }

    /// Whether both name one object in a cluster.
    pub fn is_same_object(&self, other: &Id) -> bool {
        self.name == other.name && self.gvk == other.gvk && self.effective_namespace() == other.effective_namespace()
    }
}

/// Writes the kind, namespace and name, as in `ConfigMap shop/settings`.
impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.namespace.is_empty() || self.cluster_scoped {
            write!(f, "{} {}", self.gvk.kind, self.name)
        } else {
            write!(f, "{} {}/{}", self.gvk.kind, self.namespace, self.name)
        }
    }
}
