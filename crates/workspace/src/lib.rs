//! A repository of overlays: its files, git, revisions, settings and graph.
//!
//! Internal to cmgen: no stability is promised. Never prints.

pub mod git;
pub mod graph;
pub mod ignored;
pub mod revision;
pub mod settings;
pub mod snapshot_store;
