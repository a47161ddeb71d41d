//! Keeps the cluster as built, until the process is told to stop.
//!
//! One follower for each collection publishes the newest state of each object. One keeper for each object acts on it,
//! so an object that is refused, or that another writer keeps changing, holds up no other.

use std::cell::Cell;
use std::collections::HashMap;
use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use cmgen_source::{Diagnostic, Result};
use futures_util::TryStreamExt;
use futures_util::future::{join_all, try_join_all};
use kube::api::WatchEvent;
use tokio::sync::{Semaphore, watch};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use crate::api::{CONCURRENCY, Events};
use crate::backoff::{RetryDelay, WriteBackoff};
use crate::desired::Desired;
use crate::event::{Event, SyncOutcome};
use crate::object::{Collection, Object};
use crate::request_error::RequestError;
use crate::sync::Syncer;

/// How long one watch lasts. A fresh list follows, which also bounds how long a dead connection goes unnoticed.
const WATCH_DURATION: Duration = Duration::from_secs(120);
const WATCH_GRACE: Duration = Duration::from_secs(10);

/// How long a stop waits for writes that are under way.
const STOP_GRACE: Duration = Duration::from_secs(3);

/// An object's newest known state: `None` if it does not exist.
type Seen = Option<Rc<Object>>;
type Publishers<'a> = HashMap<&'a str, watch::Sender<Seen>>;

struct Watcher<'a> {
    syncer: Syncer<'a>,
    tell: &'a dyn Fn(Event),
    writes: Semaphore,
    /// Collections that are not watched yet, and objects that have not been synced yet.
    starting: Cell<usize>,
    /// Collections that have lost their watch.
    cut_off: Cell<usize>,
}

/// Fails only if the first list or watch of a collection does. Later trouble is taken to pass.
pub(crate) async fn watch(syncer: Syncer<'_>, tell: &dyn Fn(Event)) -> Result<()> {
    let stop = stop_signal().map_err(|error| Diagnostic::new(format!("cannot listen for signals: {error}")))?;
    let mut collections: HashMap<&Collection, Publishers<'_>> = HashMap::new();
    let mut subscriptions = Vec::new();
    for desired in syncer.desired_state.objects() {
        let (publisher, subscription) = watch::channel(None);
        collections.entry(&desired.id.collection).or_default().insert(&desired.id.name, publisher);
        subscriptions.push((desired, subscription));
    }
    let starting = Cell::new(collections.len() + subscriptions.len());
    let watcher = Watcher { syncer, tell, writes: Semaphore::new(CONCURRENCY), starting, cut_off: Cell::new(0) };

    let followers =
        try_join_all(collections.iter().map(|(collection, publishers)| watcher.follow(collection, publishers)));
    let keepers = join_all(subscriptions.into_iter().map(|(desired, seen)| watcher.keep(desired, seen)));
    let until_stopped = async {
        let result = tokio::select! {
            Err(error) = followers => Err(error),
            () = stop => Ok(()),
        };
        watcher.finish_writes().await;
        result
    };
    let mut until_stopped = pin!(until_stopped);
    tokio::select! {
        result = &mut until_stopped => result,
        _ = keepers => until_stopped.await,
    }
}

impl Watcher<'_> {
    async fn follow(&self, collection: &Collection, publishers: &Publishers<'_>) -> Result<()> {
        let api = self.syncer.api;
        let opened = self.open(collection, publishers).await;
        let mut events = opened.map_err(|(verb, failure)| api.explain(&failure, format!("{verb} {collection}")))?;
        self.started();
        loop {
            let earliest_return = Instant::now() + Duration::from_millis(500);
            // However a watch ends, whether expired, cut or silent, the cure is the same: list again.
            let _ = timeout(WATCH_DURATION + WATCH_GRACE, publish(events, publishers)).await;
            sleep_until(earliest_return).await;
            events = self.reopen(collection, publishers).await;
        }
    }

    /// Publishes the state of every object, and returns the changes that follow it.
    async fn open(
        &self,
        collection: &Collection,
        publishers: &Publishers<'_>,
    ) -> Result<Events, (&'static str, RequestError)> {
        let api = self.syncer.api;
        let listing = api.list(collection, |name| publishers.contains_key(name)).await.map_err(|why| ("list", why))?;
        let events = api.watch(collection, &listing.version, WATCH_DURATION).await.map_err(|why| ("watch", why))?;
        let mut live: HashMap<_, _> =
            listing.objects.into_iter().map(|object| (object.name().to_owned(), Rc::new(object))).collect();
        for (name, publisher) in publishers {
            publisher.send_replace(live.remove(*name));
        }
        Ok(events)
    }

    /// Tries until it works. A server that is starting refuses even those who have permission.
    async fn reopen(&self, collection: &Collection, publishers: &Publishers<'_>) -> Events {
        let api = self.syncer.api;
        let (mut retry, mut has_failed) = (RetryDelay::up_to(Duration::from_secs(2)), false);
        loop {
            let (verb, failure) = match self.open(collection, publishers).await {
                Ok(events) => {
                    if has_failed && self.cut_off.replace(self.cut_off.get() - 1) == 1 {
                        (self.tell)(Event::Notice("watching again".into()));
                    }
                    return events;
                }
                Err(failed) => failed,
            };
            if !std::mem::replace(&mut has_failed, true) && self.cut_off.replace(self.cut_off.get() + 1) == 0 {
                let warning = api.explain(&failure, format!("{verb} {collection}"));
                (self.tell)(Event::Warning(warning.help("cmgen keeps trying, and catches up when it gets through")));
            }
            sleep(retry.next_delay()).await;
            if failure.code() == Some(401) {
                api.renew();
            }
        }
    }

    async fn keep(&self, desired: &Desired, mut seen: watch::Receiver<Seen>) {
        let id = &desired.id;
        let (mut backoff, mut retry) = (WriteBackoff::default(), None::<RetryDelay>);
        let (mut is_first, mut last_remark) = (true, None);
        loop {
            match &mut retry {
                Some(retry) => drop(timeout(retry.next_delay(), seen.changed()).await),
                None if seen.changed().await.is_err() => return,
                None => {}
            }
            let Ok(permit) = self.writes.acquire().await else { return };
            let live = seen.borrow_and_update().clone();
            let began = Instant::now();
            let report = self.syncer.sync(desired, live.as_deref()).await;

            let has_written = matches!(report.outcome, SyncOutcome::Created | SyncOutcome::Updated(_));
            if has_written || is_first {
                (self.tell)(Event::Synced(id.clone(), report.outcome));
            }
            let remark = report.remark.as_ref().map(Event::words);
            if remark != last_remark {
                if let Some(event) = report.remark {
                    (self.tell)(event);
                }
                last_remark = remark;
            }
            drop(permit);
            if std::mem::take(&mut is_first) {
                self.started();
            }
            retry = report.failure.map(|_| retry.take().unwrap_or(RetryDelay::up_to(Duration::from_secs(30))));
            if has_written {
                let rest = backoff.rest_after_write(began);
                if backoff.has_just_begun() {
                    (self.tell)(Event::Warning(keeps_changing(desired, live.as_deref())));
                }
                sleep(rest).await;
            }
        }
    }

    fn started(&self) {
        if self.starting.replace(self.starting.get() - 1) == 1 {
            (self.tell)(Event::Notice("watching for changes; stop with Ctrl-C".into()));
        }
    }

    /// Starts no more writes, and lets those under way end, so that what they removed is printed.
    async fn finish_writes(&self) {
        self.writes.close();
        let all_ended = async {
            while self.writes.available_permits() < CONCURRENCY {
                sleep(Duration::from_millis(10)).await;
            }
        };
        let _ = timeout(STOP_GRACE, all_ended).await;
    }
}

async fn publish(mut events: Events, publishers: &Publishers<'_>) {
    while let Ok(Some(event)) = events.try_next().await {
        let (object, exists) = match event {
            WatchEvent::Added(object) | WatchEvent::Modified(object) => (object, true),
            WatchEvent::Deleted(object) => (object, false),
            WatchEvent::Bookmark(_) => continue,
            WatchEvent::Error(_) => return,
        };
        if let Some(publisher) = publishers.get(object.name()) {
            publisher.send_replace(exists.then(|| Rc::new(object)));
        }
    }
}

fn keeps_changing(desired: &Desired, live: Option<&Object>) -> Diagnostic {
    let writers = live.and_then(|live| live.metadata.managed_fields.as_ref()).into_iter().flatten();
    let latest = writers.max_by_key(|entry| &entry.time).and_then(|entry| entry.manager.as_deref());
    let by = latest.map_or(String::new(), |manager| format!(", last by {manager}"));
    Diagnostic::new(format!("{} keeps being changed{by}; backing off", desired.id))
        .help("stop the other writer, or name its keys in the annotation cmgen/ignore-keys")
}

/// Listens from the moment of the call, not of the first poll.
#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
