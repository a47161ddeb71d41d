//! Compares a build's ConfigMaps and Secrets with a cluster's, and makes them the same.
//!
//! Internal to cmgen: no stability is promised. Knows finished builds, but nothing of how they come about.
//! All of cmgen's async code is here, on one thread, behind the blocking methods of [`Cluster`].

mod api;
mod backoff;
mod desired;
mod desired_state;
mod drift;
mod event;
mod generation;
mod handover;
mod kubeconfig;
mod live;
mod object;
mod plan;
mod prune;
mod references;
mod request_error;
mod shape;
mod sync;
mod watch;

use cmgen_compare::diff::Comparison;
use cmgen_source::{Diagnostic, Result};
use tokio::runtime::Runtime;

use api::Api;
pub use desired_state::DesiredState;
pub use event::{Event, OldValue, SyncChange, SyncOutcome};
pub use kubeconfig::ClusterChoice;
pub use object::ObjectId;
pub use plan::SyncOptions;
pub use prune::{KeepReason, PruneOptions, PruneOutcome};
use sync::Syncer;

pub struct Cluster {
    api: Api,
    runtime: Runtime,
    namespace: String,
}

impl Cluster {
    /// Reads the kubeconfig, tells which context it chose, and gets the credential. Sends nothing yet.
    pub fn connect(choice: &ClusterChoice, tell: &dyn Fn(Event)) -> Result<Self> {
        let (config, origin) = kubeconfig::load(choice)?;
        tell(Event::Notice(format!("using {origin} ({})", api::server(&config))));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(|error| Diagnostic::new(format!("cannot set up networking: {error}")))?;
        let namespace = config.default_namespace.clone();
        let api = runtime.block_on(async { Api::new(config) })?;
        Ok(Self { api, runtime, namespace })
    }

    /// The namespace of objects that name none.
    pub fn namespace(&self) -> &str {
        &self.namespace
    }

    /// The cluster is the old side. Objects that cannot be compared are told as errors, and left out.
    pub fn compare(&self, desired_state: &DesiredState, tell: &dyn Fn(Event)) -> Result<Comparison> {
        self.runtime.block_on(drift::compare(&self.api, desired_state, tell))
    }

    /// Makes each object the build's, and tells what became of each.
    pub fn sync(&self, desired_state: &DesiredState, options: SyncOptions, tell: &dyn Fn(Event)) {
        self.runtime.block_on(Syncer { api: &self.api, desired_state, options }.sync_all(tell));
    }

    /// Syncs, and keeps it so until SIGINT or SIGTERM.
    pub fn watch(&self, desired_state: &DesiredState, options: SyncOptions, tell: &dyn Fn(Event)) -> Result<()> {
        self.runtime.block_on(watch::watch(Syncer { api: &self.api, desired_state, options }, tell))
    }

    /// Judges each superseded generation, and deletes the unused ones if `options` say so.
    ///
    /// `None` if an error made it give up before any deletion.
    pub fn prune(
        &self,
        desired_state: &DesiredState,
        options: PruneOptions,
        tell: &dyn Fn(Event),
    ) -> Option<Vec<(ObjectId, PruneOutcome)>> {
        self.runtime.block_on(prune::prune(&self.api, desired_state, options, tell))
    }
}
