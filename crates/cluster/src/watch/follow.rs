//! Lists and watches a collection for ever, and publishes the newest state of each of the build's objects.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use cmgen_source::Result;
use futures_util::TryStreamExt;
use tokio::sync::watch;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::backoff::RetryDelay;
use super::newer_deploy::DeployHistory;
use crate::api::{Api, Change, WatchEvent, WatchEvents};
use crate::desired::Desired;
use crate::desired_state::DesiredState;
use crate::event::Event;
use crate::live::Contents;
use crate::object::{Collection, Object, ObjectId};

/// One watch lasts this long. A fresh list follows, which also bounds how long a dead connection goes unnoticed.
const WATCH_DURATION: Duration = Duration::from_secs(120);
const WATCH_GRACE: Duration = Duration::from_secs(10);

/// An object's newest known state, which is `None` if it does not exist.
pub(super) type Seen = Option<Rc<Object>>;

/// One object of the build.
pub(super) struct Tracked<'a> {
    pub(super) desired: &'a Desired,
    pub(super) history: &'a RefCell<DeployHistory>,
    seen: watch::Sender<Seen>,
}

impl<'a> Tracked<'a> {
    pub(super) fn new(desired: &'a Desired, history: &'a RefCell<DeployHistory>) -> Self {
        Self { desired, history, seen: watch::Sender::new(None) }
    }

    pub(super) fn subscribe(&self) -> watch::Receiver<Seen> {
        self.seen.subscribe()
    }
}

type AllTracked<'a> = HashMap<&'a ObjectId, Tracked<'a>>;
type Opened = (Contents, WatchEvents);

pub(super) struct Follower<'a> {
    pub(super) api: &'a Api,
    pub(super) state: &'a DesiredState,
    pub(super) tell: &'a dyn Fn(Event),
    /// This counts the collections that have lost their watch.
    pub(super) cut_off: Cell<usize>,
}

impl Follower<'_> {
    /// Gives the state of the collection, and the changes that follow it.
    pub(super) async fn open(&self, collection: &Collection) -> Result<Opened> {
        let failed = |verb, error| self.api.explain(&error, format!("{verb} {collection}"));
        let contents = Contents::read(self.api, self.state, collection).await.map_err(|error| failed("list", error))?;
        let events = self.api.watch(&collection.path(), &contents.version, WATCH_DURATION).await;
        Ok((contents, events.map_err(|error| failed("watch", error))?))
    }

    /// Tries until it works. A server that is starting refuses even those who have permission.
    pub(super) async fn reopen(&self, collection: &Collection) -> Opened {
        let error = match self.open(collection).await {
            Ok(opened) => return opened,
            Err(error) => error,
        };
        if self.cut_off.replace(self.cut_off.get() + 1) == 0 {
            (self.tell)(Event::Warning(
                error.help("cmgen keeps trying, and catches up when the connection works again"),
            ));
        }
        let mut retry = RetryDelay::up_to(Duration::from_secs(2));
        loop {
            sleep(retry.next_delay()).await;
            let Ok(opened) = self.open(collection).await else { continue };
            if self.cut_off.replace(self.cut_off.get() - 1) == 1 {
                (self.tell)(Event::Notice("watching again".into()));
            }
            return opened;
        }
    }

    pub(super) async fn follow(&self, collection: &Collection, tracked: &AllTracked<'_>, mut opened: Opened) {
        loop {
            let (mut contents, events) = opened;
            for candidate in contents.candidates.into_values().flatten() {
                self.publish(collection, tracked, candidate, true);
            }
            for (id, object) in tracked.iter().filter(|(id, _)| id.collection == *collection) {
                object.seen.send_replace(contents.built.remove(&id.name).map(Rc::new));
            }
            let earliest_return = Instant::now() + Duration::from_millis(500);
            // However a watch ends, whether expired, cut or silent, the cure is the same: list again.
            let _ = timeout(WATCH_DURATION + WATCH_GRACE, self.publish_all(collection, tracked, events)).await;
            sleep_until(earliest_return).await;
            opened = self.reopen(collection).await;
        }
    }

    async fn publish_all(&self, collection: &Collection, tracked: &AllTracked<'_>, mut events: WatchEvents) {
        while let Ok(Some(WatchEvent { change, object })) = events.try_next().await {
            match change {
                Change::Added | Change::Modified => self.publish(collection, tracked, object, true),
                Change::Deleted => self.publish(collection, tracked, object, false),
                Change::Bookmark => {}
                Change::Error => return,
            }
        }
    }

    fn publish(&self, collection: &Collection, tracked: &AllTracked<'_>, object: Object, exists: bool) {
        let id = ObjectId { collection: collection.clone(), name: object.name().to_owned() };
        if let Some(tracked) = tracked.get(&id) {
            tracked.seen.send_replace(exists.then(|| Rc::new(object)));
        } else if let Some(desired) = self.state.generated_like(&id) {
            tracked[&desired.id].history.borrow_mut().see_candidate(desired, &object);
        }
    }
}
