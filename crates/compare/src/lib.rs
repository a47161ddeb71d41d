//! What differs between builds and where their values come from: diffs, explanations and snapshots.
//!
//! Internal to cmgen: no stability is promised. Returns models and text, and never prints.

mod alignment;
pub mod diff;
pub mod explain;
mod field_path;
mod lines;
mod printed;
mod shown;
pub mod snapshot;
pub mod testing;
