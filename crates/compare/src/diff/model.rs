//! What a comparison found. It holds nothing that may not be shown.

use serde::Serialize;

use crate::shown::{ObjectName, Shown};

#[derive(Debug, Default)]
pub struct Comparison {
    /// ConfigMaps and Secrets first, when [`compare`](super::compare) has paired them.
    pub objects: Vec<ObjectDifference>,
    pub followers: Vec<Follower>,
    /// The objects that leave the cluster. Only a comparison of two versions of the same target has any.
    pub deleted: Vec<Danger>,
    /// The objects whose update the API server refuses. These too need two versions of the same target.
    pub refused: Vec<Danger>,
    /// The workloads whose Pods are replaced.
    pub restarts: Vec<Impact>,
    /// The workloads that the change concerns, but whose running Pods stay.
    pub not_restarted: Vec<Impact>,
    /// Whether long values are cut when it is laid out for people.
    pub shortens_values: bool,
}

impl Comparison {
    pub fn is_empty(&self) -> bool {
        self.objects.is_empty() && self.followers.is_empty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    Added,
    Removed,
    Changed,
    /// A named item has another place in its list.
    Moved,
}

impl Change {
    pub fn between<T>(old: Option<T>, new: Option<T>) -> Self {
        match (old, new) {
            (None, _) => Self::Added,
            (_, None) => Self::Removed,
            _ => Self::Changed,
        }
    }
}

#[derive(Debug)]
pub struct ObjectDifference {
    /// Its later name, unless it is removed.
    pub object: ObjectName,
    pub change: Change,
    /// Its earlier name, if that is another. The two look alike where a hash is hidden.
    pub was: Option<ObjectName>,
    pub keys: Vec<Difference>,
    pub fields: Vec<Difference>,
}

/// One key or field. For a move, the values are the item's two indexes.
#[derive(Debug)]
pub struct Difference {
    /// The key, or a path such as `spec.containers[web].image`.
    pub name: String,
    pub change: Change,
    pub old: Option<Shown>,
    pub new: Option<Shown>,
}

/// The fields of an object that change only because what they name has a new name.
#[derive(Debug, Serialize)]
pub struct Follower {
    #[serde(flatten)]
    pub object: ObjectName,
    pub fields: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Impact {
    #[serde(flatten)]
    pub workload: ObjectName,
    pub reasons: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Danger {
    #[serde(flatten)]
    pub object: ObjectName,
    pub reasons: Vec<String>,
}
