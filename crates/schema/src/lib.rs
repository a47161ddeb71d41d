//! What the API server will refuse, found without a cluster.
//!
//! A *schema* is a set of types. One comes from a table of Kubernetes' built-in kinds, and others from
//! CustomResourceDefinitions and JSON Schemas. One walk holds an object against any of them, and gives *violations*.
//!
//! Internal to cmgen: no stability is promised. Knows nothing of kustomizations or of disks.

mod builtin;
mod custom;
mod format;
mod model;
mod placeholder;
mod spelling;
#[cfg(test)]
mod tests;
mod violation;
mod walk;

pub use builtin::{KUBERNETES_VERSION, is_builtin, is_builtin_group, validate};
pub use custom::{CustomSchema, defined_kinds, schema_file_names};
pub use placeholder::has_placeholder;
pub use violation::{Violation, ViolationKind};
