//! What the API server will refuse, found without a cluster.
//!
//! A *schema* is a set of types. cmgen has tables for the kinds of Kubernetes, Flux and Argo CD, and reads other schemas
//! from CustomResourceDefinitions and JSON Schemas. One walk compares an object with any of them, and gives *violations*.
//!
//! Internal to cmgen: no stability is promised. Knows nothing of kustomizations or of disks.

mod builtin;
mod custom;
mod format;
mod gitops;
mod model;
mod placeholder;
mod spelling;
mod table;
#[cfg(test)]
mod tests;
mod violation;
mod walk;

pub use builtin::{KUBERNETES_VERSION, is_builtin, is_builtin_group, validate};
pub use custom::{CustomSchema, defined_kind, schema_file_names, served_versions};
pub use format::quantity;
pub use gitops::{is_gitops_kind, validate_gitops};
pub use placeholder::has_placeholder;
pub use violation::{Violation, ViolationKind};
