//! Makes each object the build's: read it, change it, and put it back.

use std::cell::Cell;
use std::time::Duration;

use cmgen_source::Diagnostic;
use futures_util::{StreamExt, stream};

use crate::api::{Api, CONCURRENCY};
use crate::desired::Desired;
use crate::desired_state::DesiredState;
use crate::event::{Event, SyncOutcome};
use crate::handover::{self, Applier};
use crate::live::LiveState;
use crate::object::{LAST_APPLIED, Object, ObjectId};
use crate::plan::{SyncOptions, plan};
use crate::request_error::RequestError;

/// How often a write is tried while others keep changing the object.
const ATTEMPTS: u32 = 20;

/// The result of work on one object.
pub(crate) struct ObjectResult {
    pub(crate) outcome: SyncOutcome,
    pub(crate) remark: Option<Event>,
    /// The request that failed, if that is why the object did.
    pub(crate) failure: Option<RequestError>,
}

impl From<SyncOutcome> for ObjectResult {
    fn from(outcome: SyncOutcome) -> Self {
        Self { outcome, remark: None, failure: None }
    }
}

impl ObjectResult {
    fn refused(error: Diagnostic) -> Self {
        Self { remark: Some(Event::Error(error)), ..SyncOutcome::Failed.into() }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Syncer<'a> {
    pub(crate) api: &'a Api,
    pub(crate) desired_state: &'a DesiredState,
    pub(crate) options: SyncOptions,
}

impl Syncer<'_> {
    /// Syncs every object, and tells of them in the build's order. Stops only when the cluster is out of reach.
    pub(crate) async fn sync_all(self, tell: &dyn Fn(Event)) {
        let (live, errors) = LiveState::read(self.api, self.desired_state).await;
        errors.into_iter().map(Event::Error).for_each(tell);
        let missing =
            self.desired_state.objects().iter().filter(|it| live.covers(&it.id) && live.get(&it.id).is_none());
        let refusals: Vec<_> = missing.filter_map(|desired| desired.refusal_to_create.clone()).collect();
        if !refusals.is_empty() {
            return refusals.into_iter().for_each(|error| tell(Event::Error(error.note("nothing was written"))));
        }
        let (live, is_cut_off) = (&live, &Cell::new(false));
        let reports = stream::iter(self.desired_state.objects()).map(|desired| async move {
            if is_cut_off.get() || !live.covers(&desired.id) {
                return (desired, SyncOutcome::Failed.into());
            }
            let mut report = self.sync(desired, live.get(&desired.id)).await;
            if report.failure.as_ref().is_some_and(RequestError::is_general) && is_cut_off.replace(true) {
                report.remark = None;
            }
            (desired, report)
        });
        let mut reports = reports.buffered(CONCURRENCY);
        while let Some((desired, report)) = reports.next().await {
            tell(Event::Synced(desired.id.clone(), report.outcome));
            if let Some(remark) = report.remark {
                tell(remark);
            }
        }
    }

    /// Syncs one object, starting from how it was last `seen`.
    pub(crate) async fn sync(self, desired: &Desired, seen: Option<&Object>) -> ObjectResult {
        let id = &desired.id;
        let mut result = self.attempt(desired, seen).await;
        for attempt in 1..ATTEMPTS {
            if !result.as_ref().is_err_and(|(_, failure)| failure.is_race()) {
                break;
            }
            pause(attempt).await;
            result = match self.api.get(id).await {
                Ok(live) => self.attempt(desired, live.as_ref()).await,
                Err(failure) => Err(("get", failure)),
            };
        }
        result.unwrap_or_else(|(verb, failure)| {
            let error = self.explain(&failure, format!("{verb} {id}"));
            ObjectResult { failure: Some(failure), ..ObjectResult::refused(error) }
        })
    }

    async fn attempt(
        self,
        desired: &Desired,
        live: Option<&Object>,
    ) -> Result<ObjectResult, (&'static str, RequestError)> {
        let id = &desired.id;
        if let Some(error) = desired.encryption() {
            return Ok(ObjectResult::refused(error));
        }
        let Some(live) = live else {
            if self.options.dry_run {
                return Ok(SyncOutcome::Created.into());
            }
            let created =
                self.api.create(id, &handover::first_version(desired)).await.map_err(|why| ("create", why))?;
            let remark = self.hand_over(id, Applier::of(&created.metadata), created).await;
            return Ok(ObjectResult { remark, ..SyncOutcome::Created.into() });
        };
        if let Some(notice) = desired.left_to_others() {
            return Ok(ObjectResult { remark: Some(Event::Notice(notice)), ..SyncOutcome::Skipped.into() });
        }
        let update = match plan(self.desired_state, desired, live, self.options) {
            Ok(update) => update,
            Err(error) => return Ok(ObjectResult::refused(error)),
        };
        let mut remark = (!update.kept.is_empty()).then(|| Event::Warning(extra_secret_keys(id, &update.kept)));
        if update.changes.is_empty() {
            return Ok(ObjectResult { remark, ..SyncOutcome::Unchanged.into() });
        }
        if !self.options.dry_run {
            let mut next = update.apply(desired, live);
            handover::refresh_last_applied(desired, &mut next);
            let written = self.api.replace(id, &next).await.map_err(|why| ("update", why))?;
            let has_annotation = written.annotations().contains_key(LAST_APPLIED);
            let applier = Applier::of(if has_annotation { &live.metadata } else { &written.metadata });
            remark = remark.or(self.hand_over(id, applier, written).await);
        }
        Ok(ObjectResult { remark, ..SyncOutcome::Updated(update.changes).into() })
    }

    /// The second write, which changes only who owns the fields. The data is right even if it fails.
    async fn hand_over(self, id: &ObjectId, applier: Applier, mut object: Object) -> Option<Event> {
        let mut attempt = 1;
        let failure = loop {
            if !applier.take_over(&mut object.metadata) {
                return None;
            }
            let failure = self.api.replace(id, &object).await.err()?;
            if !failure.is_race() || attempt == ATTEMPTS {
                break failure;
            }
            pause(attempt).await;
            attempt += 1;
            match self.api.get(id).await {
                Ok(live) => object = live?,
                Err(failure) => break failure,
            }
        };
        let warning = self.explain(&failure, format!("hand the fields of {id} to kubectl"));
        Some(Event::Warning(warning.note("`kubectl apply --server-side` may need --force-conflicts once")))
    }

    /// A webhook's refusal can quote the object.
    fn explain(self, failure: &RequestError, attempt: String) -> Diagnostic {
        let RequestError::Refused(status) = failure else { return self.api.explain(failure, attempt) };
        let mut status = status.clone();
        status.message = self.desired_state.redact(&status.message);
        self.api.explain(&RequestError::Refused(status), attempt)
    }
}

async fn pause(attempt: u32) {
    tokio::time::sleep(Duration::from_millis(10) * (attempt - 1)).await;
}

fn extra_secret_keys(id: &ObjectId, keys: &[String]) -> Diagnostic {
    Diagnostic::new(format!("{id} keeps keys that the build does not have: {}", keys.join(", ")))
        .note("a Secret's values are not printed, so they could not be recovered")
        .help("pass --remove-secret-keys to remove them, or name them in the annotation cmgen/ignore-keys")
}
