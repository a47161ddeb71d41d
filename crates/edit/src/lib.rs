//! The changes that `create` and `edit` make to a kustomization.
//!
//! Internal to cmgen: no stability is promised. Each change gives a file that builds as it would
//! after kustomize's, and keeps every other byte. Reads the disk, but leaves writing to the caller.

mod create;
mod draft;
mod fields;
mod fix;
mod generators;
mod images;
mod lists;
mod metadata;
mod patches;
mod paths;

pub use cmgen_generator::Kind;
pub use cmgen_resource::Selector;
pub use create::{Detection, NewKustomization};
pub use draft::{Draft, Edited};
pub use generators::{Additions, GeneratorId};
pub use lists::PathList;
pub use metadata::{Metadata, Overwrite};
pub use patches::PatchEntry;
