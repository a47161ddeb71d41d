//! A repository of overlays: its files, git, revisions, settings and graph, and the targets that can be built from it.
//!
//! A [`Target`] is one thing that can be built. A command turns its arguments into a [`Query`], gets a [`Selection`]
//! of targets, and has their [`Workspace`] build them. Paths are absolute and have no link among their folders, unless
//! they are said to be as the user typed them.
//!
//! Internal to cmgen: no stability is promised. Never prints.

pub mod atomic;
mod builders;
mod case;
mod changes;
mod estate;
pub mod git;
pub mod graph;
mod ignored;
mod listing;
mod location;
mod path_index;
mod paths;
mod progress;
mod query;
mod revision;
mod selection;
pub mod settings;
mod since;
pub mod snapshot_store;
mod target;
pub mod tree;
mod watched;
mod workspace;

pub use builders::Builders;
pub use changes::Changes;
pub use location::Location;
pub use paths::real;
pub use progress::Progress;
pub use query::{Query, Wanted};
pub use selection::{Asked, LeftOut, Selection};
pub use since::{Since, Versions};
pub use target::{AppHandle, BuildFlags, Discovery, Target, TargetId};
pub use watched::WatchedFiles;
pub use workspace::Workspace;
