//! What Flux and Argo CD deploy from a repository.
//!
//! An *app* is a Flux Kustomization or an Argo CD Application. Its *parent* is the app whose output holds it. A
//! *root* is a folder with apps that no other app deploys, and the [`Estate`] is all that the roots lead to.
//!
//! Internal to cmgen: no stability is promised. Knows nothing of git or of commands, and reads only through
//! [`FileSystem`](cmgen_kustomize::FileSystem).

mod app;
mod argo;
mod build;
mod cluster;
mod estate;
mod find;
mod flux;
mod gap;
mod glob;
mod json;
mod part;
mod repository;
mod urls;
mod variables;

pub use app::{App, Controller};
pub use build::{Builders, notices};
pub use cluster::{Cluster, Member, Reference, is_kind_of_flux};
pub use estate::Estate;
pub use find::{Declarations, Readers, Settings};
pub use flux::envsubst::{Expression, expressions};
pub use flux::{is_substitution_disabled, refusal_by_flux};
pub use gap::{Gap, GapKind};
pub use json::for_each_scalar;
pub use part::Part;
pub use repository::Repository;
pub use variables::{Variable, Variables};
