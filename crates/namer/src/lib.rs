//! The hash suffix of generated names, and the references that follow a renamed object.
//!
//! Internal to cmgen: no stability is promised. Sees only the objects of a build and a table of rules.

mod hash;
mod references;
mod referent;
mod renamed;
mod rollout;
mod rules;

pub use hash::{HASH_LENGTH, add_hash_suffixes, content_hash, split_hash_suffix};
pub use references::update_references;
pub use rollout::{CHECKSUM_PREFIX, add_checksums};
pub use rules::{ReferenceRule, default_rules};
