//! ConfigMaps and Secrets from literals, env files and files, and their merging into earlier ones.
//!
//! Internal to cmgen: no stability is promised. Reads only through [`Sources`], and knows nothing of
//! the rest of a kustomization.

mod absorb;
mod args;
mod env;
mod extension;
mod generate;
mod merge;
mod pair;
mod sources;
#[cfg(test)]
mod tests;

pub use absorb::absorb;
pub use args::{Behavior, GeneratorArgs, GeneratorOptions, MergeValue, StringMap};
pub use cmgen_resource::Kind;
pub use extension::file_set::{glob_matches, is_glob};
pub use extension::{EXTENSION_FIELDS, extensions_used};
pub use generate::{Request, generate};
pub use sources::{File, PathKind, Sources, split_file_source};
