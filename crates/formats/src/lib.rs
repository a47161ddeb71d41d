//! The configuration files inside a ConfigMap: JSON, YAML, TOML, Java properties, INI, dotenv and XML.
//!
//! Internal to cmgen: no stability is promised. Knows nothing of Kubernetes.
//!
//! - [`Format::read`] gives the *documents* of a file. Each is a tree of the `yaml` crate's nodes, whatever the
//!   format, so every key and value knows its place.
//! - A *setting* is one value in a document, and its *path* leads to it: `server.port`, `rules[alert=Down].for`.
//!   [`settings`] lists them, and [`find`] follows one path.
//! - A [`Merge`] splices an overlay's settings into inherited text, and keeps every other byte.
//!
//! No message quotes a value, and none quotes a name from a source that is marked secret.

mod deep_merge;
mod format;
mod json;
mod lines;
mod merge;
mod path;
mod placeholders;
pub mod sops;
mod splices;
mod syntax;
mod toml;
mod xml;

pub use deep_merge::{deep_merge, list_key, same_data};
pub use format::Format;
pub use merge::{Merge, Missing};
pub use path::{Member, Setting, find, members, settings};
