//! Undoes each change to one object.

use std::cell::Cell;
use std::time::Duration;

use cmgen_source::Diagnostic;
use tokio::sync::{Semaphore, watch};
use tokio::time::{Instant, sleep, timeout};

use super::backoff::{RetryDelay, WriteBackoff};
use super::follow::{Seen, Tracked};
use crate::desired::Desired;
use crate::event::{Event, SyncOutcome};
use crate::managed_fields::Manager;
use crate::object::Object;
use crate::sync::{ObjectResult, Syncer};

pub(super) const FILE_POLL_INTERVAL: Duration = Duration::from_millis(500);
const LONGEST_RETRY_DELAY: Duration = Duration::from_secs(30);

pub(super) struct Repairer<'a> {
    pub(super) syncer: Syncer<'a>,
    pub(super) tell: &'a dyn Fn(Event),
    pub(super) have_files_changed: &'a dyn Fn() -> bool,
    /// This is closed when the watch ends.
    pub(super) writes: &'a Semaphore,
    /// This counts the objects that have not been synced yet.
    pub(super) starting: Cell<usize>,
}

impl Repairer<'_> {
    pub(super) async fn repair(&self, tracked: &Tracked<'_>, mut seen: watch::Receiver<Seen>) {
        let (mut backoff, mut retry) = (WriteBackoff::default(), None::<RetryDelay>);
        let (mut is_first, mut last_remarks) = (true, Vec::new());
        loop {
            match &mut retry {
                Some(retry) => drop(timeout(retry.next_delay(), seen.changed()).await),
                None if seen.changed().await.is_err() => return,
                None => {}
            }
            let Ok(permit) = self.writes.acquire().await else { return };
            let (live, began) = (seen.borrow_and_update().clone(), Instant::now());
            let result = self.attempt(tracked, live.as_deref(), is_first).await;
            let must_retry = result.as_ref().is_none_or(|result| result.request_error.is_some());
            retry = must_retry.then(|| retry.take().unwrap_or(RetryDelay::up_to(LONGEST_RETRY_DELAY)));
            let Some(result) = result else { continue };

            let has_written = matches!(result.outcome, SyncOutcome::Created | SyncOutcome::Updated(_));
            if has_written {
                (self.tell)(Event::Synced(tracked.desired.id.clone(), result.outcome));
            }
            let told = std::mem::replace(&mut last_remarks, result.remarks.iter().map(Event::words).collect());
            for remark in result.remarks.into_iter().filter(|remark| !told.contains(&remark.words())) {
                (self.tell)(remark);
            }
            drop(permit);
            if std::mem::take(&mut is_first) && self.starting.replace(self.starting.get() - 1) == 1 {
                (self.tell)(Event::Notice("watching for changes; stop with Ctrl-C".into()));
            }
            if has_written {
                let rest = backoff.rest_after_write(began);
                if backoff.has_just_begun() {
                    (self.tell)(Event::Warning(keeps_changing(tracked.desired, live.as_deref())));
                }
                sleep(rest).await;
            }
        }
    }

    /// Gives `None` if the object or the build is out of date, so that it must be judged again.
    async fn attempt(&self, tracked: &Tracked<'_>, live: Option<&Object>, is_first: bool) -> Option<ObjectResult> {
        let Tracked { desired, history, .. } = tracked;
        if let Some(live) = live.filter(|_| !self.syncer.differs(desired, live)) {
            history.borrow_mut().see_agreement(live);
        } else if let Some(reason) = history.borrow_mut().see_difference(live, self.syncer.started_at) {
            let warning = Diagnostic::new(format!("not restoring {}: {reason}", desired.id))
                .help("this watch writes it again when its build changes, or when the watch is started again");
            return Some(ObjectResult::new(SyncOutcome::Skipped, [Event::Warning(warning)]));
        } else if !is_first && (self.have_files_changed)() {
            // The change in the cluster may be a deploy of these very files.
            return None;
        }
        Some(self.syncer.attempt(desired, live).await).filter(|result| !result.lost_race())
    }
}

fn keeps_changing(desired: &Desired, live: Option<&Object>) -> Diagnostic {
    let latest = live.into_iter().flat_map(Manager::all).max_by_key(|manager| &manager.0.time);
    let by = latest.map_or(String::new(), |manager| format!(", last by {}", manager.name()));
    Diagnostic::new(format!("{} keeps being changed{by}; backing off", desired.id))
        .help("stop the other writer, or list its keys in the annotation cmgen/ignore-keys")
}
