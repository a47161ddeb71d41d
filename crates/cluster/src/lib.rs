//! Compares a build's ConfigMaps and Secrets with a cluster's, and makes them the same.
//!
//! Internal to cmgen: no stability is promised. Knows finished builds, but nothing of how they come about.
//! All of cmgen's async code is here, on one thread, behind the blocking methods of [`Cluster`].

mod api;
mod applier;
mod connection;
mod desired;
mod desired_state;
mod drift;
mod event;
mod generation;
mod handover;
mod last_applied;
mod live;
mod managed_fields;
mod manifest;
mod namespaces;
mod object;
mod owners;
mod plan;
mod prune;
mod references;
mod referrers;
mod request_error;
mod sync;
mod tls;
mod validation;
mod watch;
mod workloads;

use cmgen_compare::diff::Comparison;
use cmgen_source::{Diagnostic, Result};
use jiff::Timestamp;
use tokio::runtime::Runtime;

use api::Api;
pub use connection::ClusterChoice;
use connection::Connection;
pub use desired_state::DesiredState;
pub use event::{Event, OldValue, SyncChange, SyncOutcome};
pub use generation::Mismatch;
pub use object::ObjectId;
pub use plan::SyncOptions;
pub use prune::{KeepReason, PruneOptions, PruneOutcome};
use sync::Syncer;
pub use watch::{Watch, WatchEnd};

pub struct Cluster {
    api: Api,
    runtime: Runtime,
    /// This time tells the writes of this process from those of another.
    started_at: String,
}

impl Cluster {
    /// Reads the kubeconfig, gets the credential, and tells which context it chose. Sends nothing to the cluster yet.
    pub fn connect(choice: &ClusterChoice, tell: &dyn Fn(Event)) -> Result<Self> {
        let connection = Connection::new(choice)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(|error| Diagnostic::new(format!("cannot set up networking: {error}")))?;
        runtime.block_on(connection.client())?;
        tell(Event::Notice(format!("using {} ({})", connection.origin, connection.server())));
        Ok(Self { api: Api { connection }, runtime, started_at: Timestamp::now().to_string() })
    }

    /// Objects that name no namespace go into this one.
    pub fn namespace(&self) -> &str {
        &self.api.connection.namespace
    }

    /// The cluster is the old side. Objects that cannot be compared are told as errors, and left out.
    pub fn compare(&self, state: &DesiredState, tell: &dyn Fn(Event)) -> Result<Comparison> {
        self.runtime.block_on(drift::compare(&self.api, state, tell))
    }

    /// Makes each object the build's, and tells what became of each. An error means that nothing was written.
    pub fn sync(&self, state: &DesiredState, options: &SyncOptions, tell: &dyn Fn(Event)) -> Result<()> {
        self.runtime.block_on(Syncer { api: &self.api, state, options, started_at: &self.started_at }.sync_all(tell))
    }

    /// From now on SIGINT and SIGTERM end the watch, and no longer the process.
    pub fn watch<'a>(&'a self, options: &'a SyncOptions) -> Result<Watch<'a>> {
        Watch::new(&self.api, &self.runtime, options, &self.started_at)
    }

    /// Judges each object that has a generator's name and another hash, and deletes the unused generations if asked to.
    ///
    /// Gives `None` if an error made it give up before any deletion.
    pub fn prune(
        &self,
        state: &DesiredState,
        options: PruneOptions<'_>,
        tell: &dyn Fn(Event),
    ) -> Option<Vec<(ObjectId, PruneOutcome)>> {
        self.runtime.block_on(prune::prune(&self.api, state, options, tell))
    }
}
