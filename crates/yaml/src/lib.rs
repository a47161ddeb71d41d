//! Lossless YAML: a tree that remembers its source, kustomize's scalar typing, and the writers.
//!
//! Internal to cmgen: no stability is promised. Knows nothing of Kubernetes.

mod node;
mod scalar;

pub use node::{Entry, Node, Text, Value};
pub use scalar::{Scalar, Style, Tag};
