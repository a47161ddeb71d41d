//! One module for each command, with its `Args` and its `run`.

pub(crate) mod build;
mod build_all;
pub(crate) mod check;
pub(crate) mod completion;
pub(crate) mod create;
pub(crate) mod diff;
pub(crate) mod edit;
pub(crate) mod explain;
pub(crate) mod list;
pub(crate) mod rule;
#[cfg(feature = "cluster")]
pub(crate) mod sync;
pub(crate) mod test;
pub(crate) mod version;
