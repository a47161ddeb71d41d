//! What is said of finished builds: the overlay graph, check rules, diffs, explanations and snapshots.
//!
//! Internal to cmgen: no stability is promised. Returns findings and text, and never prints or writes.

pub mod check;
pub mod diff;
pub mod explain;
pub mod git;
pub mod graph;
mod ignored;
mod lines;
mod printed;
pub mod readers;
pub mod revision;
pub mod settings;
mod shown;
pub mod snapshot;
