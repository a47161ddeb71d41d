//! Makes each object the build's: read it, change it, and put it back.

use std::cell::Cell;

use cmgen_resource::Kind;
use cmgen_source::{Diagnostic, Result};
use futures_util::{StreamExt, stream};

use crate::api::{Api, WRITE_ATTEMPTS, pause_before};
use crate::applier::{self, Applier};
use crate::connection::CONCURRENCY;
use crate::desired::Desired;
use crate::desired_state::DesiredState;
use crate::event::{Event, SyncOutcome};
use crate::live::LiveState;
use crate::object::{Object, SYNCED_AT};
use crate::plan::{SyncOptions, plan};
use crate::request_error::RequestError;
use crate::{handover, last_applied, namespaces};

/// The result of work on one object.
pub(crate) struct ObjectResult {
    pub(crate) outcome: SyncOutcome,
    pub(crate) remarks: Vec<Event>,
    /// This is set if the object failed because a request did.
    pub(crate) request_error: Option<RequestError>,
}

impl ObjectResult {
    pub(crate) fn new(outcome: SyncOutcome, remarks: impl IntoIterator<Item = Event>) -> Self {
        Self { outcome, remarks: Vec::from_iter(remarks), request_error: None }
    }

    pub(crate) fn lost_race(&self) -> bool {
        self.request_error.as_ref().is_some_and(RequestError::is_race)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Syncer<'a> {
    pub(crate) api: &'a Api,
    pub(crate) state: &'a DesiredState,
    pub(crate) options: &'a SyncOptions,
    /// This process writes this value into the annotation [`SYNCED_AT`].
    pub(crate) started_at: &'a str,
}

impl Syncer<'_> {
    /// Syncs every object, and tells of them in the build's order. Stops only when the cluster is out of reach.
    pub(crate) async fn sync_all(self, tell: &dyn Fn(Event)) -> Result<()> {
        let (live, errors) = LiveState::read(self.api, self.state).await;
        for error in errors {
            tell(Event::Error(error));
        }
        self.prepare(&live, tell).await?;
        let (live, is_cut_off) = (&live, &Cell::new(false));
        let results = stream::iter(self.state.objects()).map(|desired| async move {
            if is_cut_off.get() || !live.covers(&desired.id) {
                return (desired, ObjectResult::new(SyncOutcome::Failed, None));
            }
            let mut result = self.sync(desired, live.get(&desired.id)).await;
            if result.request_error.as_ref().is_some_and(RequestError::is_general) && is_cut_off.replace(true) {
                result.remarks.clear();
            }
            (desired, result)
        });
        let mut results = results.buffered(CONCURRENCY);
        while let Some((desired, result)) = results.next().await {
            tell(Event::Synced(desired.id.clone(), result.outcome));
            for remark in result.remarks {
                tell(remark);
            }
        }
        Ok(())
    }

    /// Fails if the server would refuse to create one of the missing objects. Otherwise creates the missing Namespaces.
    pub(crate) async fn prepare(self, live: &LiveState, tell: &dyn Fn(Event)) -> Result<()> {
        let missing = self.state.objects().iter().filter(|it| live.covers(&it.id) && live.get(&it.id).is_none());
        let mut refusals: Vec<_> = missing.filter_map(|desired| desired.refusal_to_create.clone()).collect();
        let new_namespaces = namespaces::find_missing(self.api, self.state, live).await;
        refusals.extend(new_namespaces.iter().filter_map(|namespace| namespaces::validate(namespace).err()));
        if !refusals.is_empty() {
            for refusal in refusals {
                tell(Event::Error(refusal));
            }
            return Err(Diagnostic::new("the cluster would refuse this build, so nothing was written"));
        }
        for namespace in new_namespaces {
            // This is only a warning, because each object that needs the Namespace gets an error of its own.
            if let Err(error) = namespaces::create(self.api, namespace, self.options, tell).await {
                tell(Event::Warning(error.at(namespace.span())));
            }
        }
        Ok(())
    }

    /// Starts from how the object was last `seen`, and reads it again while others keep changing it.
    async fn sync(self, desired: &Desired, seen: Option<&Object>) -> ObjectResult {
        let mut result = self.attempt(desired, seen).await;
        for attempt in 2..=WRITE_ATTEMPTS {
            if !result.lost_race() {
                break;
            }
            pause_before(attempt).await;
            result = match self.api.get(&desired.id.collection.path(), &desired.id.name).await {
                Ok(live) => self.attempt(desired, live.as_ref()).await,
                Err(error) => self.failed(desired, "get", error),
            };
        }
        result
    }

    /// Whether the object is missing, or differs in what `sync` looks after.
    pub(crate) fn differs(self, desired: &Desired, live: Option<&Object>) -> bool {
        let is_as_built = |live| plan(self.state, desired, live, self.options).is_ok_and(|it| it.changes.is_empty());
        live.is_none_or(|live| desired.left_to_others().is_none() && !is_as_built(live))
    }

    /// Writes the object once. The write fails if the object is no longer `live`.
    pub(crate) async fn attempt(self, desired: &Desired, live: Option<&Object>) -> ObjectResult {
        match (desired.unfinished.clone(), live) {
            (Some(error), _) => ObjectResult::new(SyncOutcome::Failed, [Event::Error(error)]),
            (None, None) => self.create(desired).await,
            (None, Some(live)) => match desired.left_to_others() {
                Some(notice) => ObjectResult::new(SyncOutcome::Skipped, [Event::Notice(notice)]),
                None => self.update(desired, live).await,
            },
        }
    }

    async fn create(self, desired: &Desired) -> ObjectResult {
        if self.options.dry_run {
            return ObjectResult::new(SyncOutcome::Created, None);
        }
        let mut object = desired.object.clone();
        let named = applier::named_manager(&object, self.options.field_manager.as_deref());
        // Every sync that creates a hashed name gives it the same data, so it does not matter which one did.
        if desired.generator().is_none() {
            object.annotate_if_room(SYNCED_AT, self.started_at.into());
        }
        // The annotation spares the second write. A Secret does not get it, since it would be a copy of its values.
        if desired.id.kind() == Kind::ConfigMap && named.is_none() {
            last_applied::record(&mut object, desired.manifest.clone());
        }
        match self.api.create(&desired.id.collection.path(), &object).await {
            Ok(created) => {
                let applier = Applier::expected(&created, named);
                ObjectResult::new(SyncOutcome::Created, self.hand_over(desired, created, applier).await)
            }
            Err(error) => self.failed(desired, "create", error),
        }
    }

    async fn update(self, desired: &Desired, live: &Object) -> ObjectResult {
        let mut update = match plan(self.state, desired, live, self.options) {
            Ok(update) => update,
            Err(error) => return ObjectResult::new(SyncOutcome::Failed, [Event::Error(error)]),
        };
        let mut remarks: Vec<_> = update.warnings.drain(..).map(Event::Warning).collect();
        if update.changes.is_empty() {
            return ObjectResult::new(SyncOutcome::Unchanged, remarks);
        }
        if !self.options.dry_run {
            let mut next = update.apply(desired, live);
            last_applied::refresh(&mut next, &desired.manifest);
            next.annotate_if_room(SYNCED_AT, self.started_at.into());
            let written = match self.api.replace(&desired.id.collection.path(), &next).await {
                Ok(written) => written,
                Err(error) => return self.failed(desired, "update", error),
            };
            // The object may have become too large for the annotation that made a handover needless.
            let applier = update.applier.or_else(|| Applier::expected(&written, None));
            remarks.extend(self.hand_over(desired, written, applier).await);
        }
        ObjectResult::new(SyncOutcome::Updated(update.changes), remarks)
    }

    /// A failure is only a warning, because the data is right already.
    async fn hand_over(self, desired: &Desired, written: Object, applier: Option<Applier>) -> Option<Event> {
        let (id, applier) = (&desired.id, applier?);
        let error = handover::hand_over(self.api, &id.collection.path(), written, &applier).await.err()?;
        let warning = self.explain(&error, format!("transfer the fields of {id} to {}", applier.name));
        Some(Event::Warning(warning.note("the next server-side apply may need --force-conflicts")))
    }

    fn failed(self, desired: &Desired, verb: &str, error: RequestError) -> ObjectResult {
        let remarks = vec![Event::Error(self.explain(&error, format!("{verb} {}", desired.id)))];
        ObjectResult { outcome: SyncOutcome::Failed, remarks, request_error: Some(error) }
    }

    /// A webhook's refusal can quote the object.
    fn explain(self, error: &RequestError, attempt: String) -> Diagnostic {
        let RequestError::Refused(status) = error else { return self.api.explain(error, attempt) };
        let mut status = status.clone();
        status.message = self.state.redact(&status.message);
        self.api.explain(&RequestError::Refused(status), attempt)
    }
}
