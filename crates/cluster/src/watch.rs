//! Keeps the cluster as built, until the process is told to stop or the build's files change.
//!
//! One task for each collection publishes the newest state of its objects. One task for each object repairs it, so an
//! object that is refused, or that another writer keeps changing, holds up no other.

mod backoff;
mod follow;
mod newer_deploy;
mod repair;
mod signals;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::pin::pin;
use std::time::Duration;

use cmgen_source::{Diagnostic, Result};
use futures_util::future::{Either, join, join_all, select, try_join_all};
use tokio::runtime::Runtime;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use crate::api::Api;
use crate::connection::CONCURRENCY;
use crate::desired_state::DesiredState;
use crate::event::Event;
use crate::live::LiveState;
use crate::object::ObjectId;
use crate::plan::SyncOptions;
use crate::sync::Syncer;
use follow::{Follower, Tracked};
use newer_deploy::DeployHistory;
use repair::{FILE_POLL_INTERVAL, Repairer};
use signals::StopSignals;

/// A stop waits this long for writes that are under way.
const STOP_GRACE: Duration = Duration::from_secs(3);

/// A watch outlives each build, so that it misses no signal and remembers the newer deploys that it has seen.
pub struct Watch<'a> {
    api: &'a Api,
    runtime: &'a Runtime,
    options: &'a SyncOptions,
    started_at: &'a str,
    signals: StopSignals,
    histories: HashMap<ObjectId, RefCell<DeployHistory>>,
    is_first_build: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WatchEnd {
    /// SIGINT or SIGTERM arrived.
    Stopped,
    FilesChanged,
}

impl<'a> Watch<'a> {
    pub(crate) fn new(
        api: &'a Api,
        runtime: &'a Runtime,
        options: &'a SyncOptions,
        started_at: &'a str,
    ) -> Result<Self> {
        let signals = runtime.block_on(async { StopSignals::listen() });
        let signals = signals.map_err(|error| Diagnostic::new(format!("cannot listen for signals: {error}")))?;
        Ok(Self { api, runtime, options, started_at, signals, histories: HashMap::new(), is_first_build: true })
    }

    /// Syncs one build, and keeps the cluster so. Only the first build can fail; later trouble is taken to pass.
    pub fn run(
        &mut self,
        state: &DesiredState,
        have_files_changed: &dyn Fn() -> bool,
        tell: &dyn Fn(Event),
    ) -> Result<WatchEnd> {
        let syncer = Syncer { api: self.api, state, options: self.options, started_at: self.started_at };
        let writes = Semaphore::new(CONCURRENCY);
        let starting = Cell::new(state.objects().len());
        let repairer = Repairer { syncer, tell, have_files_changed, writes: &writes, starting };
        let work = keep_synced(&repairer, &mut self.histories, std::mem::take(&mut self.is_first_build));
        let until_the_end = async {
            let files_changed = async {
                while !have_files_changed() {
                    sleep(FILE_POLL_INTERVAL).await;
                }
            };
            let end = match select(pin!(self.signals.received()), pin!(files_changed)).await {
                Either::Left(_) => WatchEnd::Stopped,
                Either::Right(_) => WatchEnd::FilesChanged,
            };
            finish_writes(&writes).await;
            end
        };
        self.runtime.block_on(async {
            match select(pin!(until_the_end), pin!(work)).await {
                Either::Left((end, _)) => Ok(end),
                Either::Right((Err(error), _)) => Err(error),
                Either::Right((Ok(()), until_the_end)) => Ok(until_the_end.await),
            }
        })
    }
}

async fn keep_synced(
    repairer: &Repairer<'_>,
    histories: &mut HashMap<ObjectId, RefCell<DeployHistory>>,
    is_first_build: bool,
) -> Result<()> {
    let Repairer { syncer, tell, .. } = *repairer;
    let follower = &Follower { api: syncer.api, state: syncer.state, tell, cut_off: Cell::new(0) };
    let opened = syncer.state.collections().into_iter().map(|collection| async move {
        let opened = if is_first_build { follower.open(collection).await? } else { follower.reopen(collection).await };
        Ok::<_, Diagnostic>((collection, opened))
    });
    let (mut live, mut streams) = (LiveState::default(), Vec::new());
    for (collection, (contents, events)) in try_join_all(opened).await? {
        live.collections.insert(collection.clone(), contents);
        streams.push((collection, events));
    }
    match syncer.prepare(&live, tell).await {
        Err(error) if !is_first_build => {
            tell(Event::Error(error.note("nothing is watched until the files change again")));
            return Ok(());
        }
        prepared => prepared?,
    }

    // An object whose build has changed is the newest deploy again.
    histories.retain(|id, _| syncer.state.has(id));
    for desired in syncer.state.objects() {
        if histories.get(&desired.id).is_none_or(|history| !history.borrow().is_about(desired)) {
            histories.insert(desired.id.clone(), DeployHistory::new(desired, &live).into());
        }
    }
    let objects = syncer.state.objects().iter();
    let tracked: HashMap<_, _> = objects.clone().map(|it| (&it.id, Tracked::new(it, &histories[&it.id]))).collect();
    let repairs = join_all(objects.map(|it| repairer.repair(&tracked[&it.id], tracked[&it.id].subscribe())));
    let follows = streams.into_iter().map(|(collection, events)| {
        let contents = live.collections.remove(collection).unwrap_or_default();
        follower.follow(collection, &tracked, (contents, events))
    });
    join(join_all(follows), repairs).await;
    Ok(())
}

/// Starts no more writes, and lets those under way end, so that what they removed is printed.
async fn finish_writes(writes: &Semaphore) {
    writes.close();
    let all_ended = async {
        while writes.available_permits() < CONCURRENCY {
            sleep(Duration::from_millis(10)).await;
        }
    };
    let _ = timeout(STOP_GRACE, all_ended).await;
}
