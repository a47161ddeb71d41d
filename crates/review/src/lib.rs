//! What is said of finished builds: the overlay graph, check rules, diffs, explanations and snapshots.
//!
//! Internal to cmgen: no stability is promised. Returns findings and text, and never prints or writes.

pub mod diff;
mod printed;
pub mod readers;
mod shown;
