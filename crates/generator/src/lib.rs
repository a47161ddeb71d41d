//! ConfigMaps and Secrets from literals, env files and files, and their merging into earlier ones.
//!
//! Internal to cmgen: no stability is promised. Reads only through [`Sources`], and knows nothing of
//! the rest of a kustomization.

mod absorb;
mod args;
mod env;
mod generate;
mod merge;
mod pair;
mod sources;

pub use absorb::absorb;
pub use args::{Behavior, GeneratorArgs, GeneratorOptions, Kind, StringMap};
pub use generate::generate;
pub use sources::{File, Sources, split_file_source};
