//! Makes each object the build's: read it, change it, and put it back.

use std::cell::Cell;
use std::time::Duration;

use cmgen_source::Diagnostic;
use futures_util::{StreamExt, stream};

use crate::api::{Api, CONCURRENCY};
use crate::desired::Desired;
use crate::failure::Failure;
use crate::handover::{self, Heir};
use crate::live::Live;
use crate::object::{Id, Object};
use crate::plan::{Change, SyncOptions, plan};
use crate::wanted::Wanted;

/// How often a write is tried while others keep changing the object.
const ATTEMPTS: u32 = 20;

/// What happened to one object or, in a dry run, would have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Created,
    Updated(Vec<Change>),
    Unchanged,
    /// It exists, and its data is someone else's.
    Skipped,
    Failed,
}

/// What the user should hear of, as it happens.
#[derive(Debug)]
pub enum Event {
    Synced(Id, Outcome),
    Notice(String),
    Warning(Diagnostic),
    Error(Diagnostic),
}

impl Event {
    /// The same for two events that would tell the user the same.
    pub(crate) fn words(&self) -> String {
        match self {
            Self::Synced(id, _) => id.to_string(),
            Self::Notice(text) => text.clone(),
            Self::Warning(diagnostic) | Self::Error(diagnostic) => diagnostic.message().to_owned(),
        }
    }
}

/// The result of work on one object.
pub(crate) struct Report {
    pub(crate) outcome: Outcome,
    pub(crate) remark: Option<Event>,
    /// The request that failed, if that is why the object did.
    pub(crate) failure: Option<Failure>,
}

impl From<Outcome> for Report {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, remark: None, failure: None }
    }
}

impl Report {
    fn refused(error: Diagnostic) -> Self {
        Self { remark: Some(Event::Error(error)), ..Outcome::Failed.into() }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Syncer<'a> {
    pub(crate) api: &'a Api,
    pub(crate) wanted: &'a Wanted,
    pub(crate) options: SyncOptions,
}

impl Syncer<'_> {
    /// Syncs every object, and tells of them in the build's order. Stops only when the cluster is out of reach.
    pub(crate) async fn sync_all(self, tell: &dyn Fn(Event)) {
        let (live, errors) = Live::read(self.api, self.wanted).await;
        errors.into_iter().map(Event::Error).for_each(tell);
        let (live, is_cut_off) = (&live, &Cell::new(false));
        let reports = stream::iter(self.wanted.objects()).map(|desired| async move {
            if is_cut_off.get() || !live.covers(&desired.id) {
                return (desired, Outcome::Failed.into());
            }
            let mut report = self.sync(desired, live.get(&desired.id)).await;
            if report.failure.as_ref().is_some_and(Failure::is_general) && is_cut_off.replace(true) {
                report.remark = None;
            }
            (desired, report)
        });
        let mut reports = reports.buffered(CONCURRENCY);
        while let Some((desired, report)) = reports.next().await {
            tell(Event::Synced(desired.id.clone(), report.outcome));
            report.remark.into_iter().for_each(tell);
        }
    }

    /// Syncs one object, starting from how it was last `seen`.
    pub(crate) async fn sync(self, desired: &Desired, seen: Option<&Object>) -> Report {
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
            Report { failure: Some(failure), ..Report::refused(error) }
        })
    }

    async fn attempt(self, desired: &Desired, live: Option<&Object>) -> Result<Report, (&'static str, Failure)> {
        let id = &desired.id;
        if let Some(error) = desired.encryption() {
            return Ok(Report::refused(error));
        }
        let Some(live) = live else {
            if self.options.dry_run {
                return Ok(Outcome::Created.into());
            }
            let created =
                self.api.create(id, &handover::first_version(desired)).await.map_err(|why| ("create", why))?;
            let remark = self.hand_over(id, Heir::of(&created.metadata), created).await;
            return Ok(Report { remark, ..Outcome::Created.into() });
        };
        if let Some(notice) = desired.left_to_others() {
            return Ok(Report { remark: Some(Event::Notice(notice)), ..Outcome::Skipped.into() });
        }
        let update = match plan(self.wanted, desired, live, self.options) {
            Ok(update) => update,
            Err(error) => return Ok(Report::refused(error)),
        };
        let mut remark = (!update.kept.is_empty()).then(|| Event::Warning(extra_secret_keys(id, &update.kept)));
        if update.changes.is_empty() {
            return Ok(Report { remark, ..Outcome::Unchanged.into() });
        }
        if !self.options.dry_run {
            let mut next = update.apply(desired, live);
            handover::refresh_last_applied(desired, &mut next);
            let written = self.api.replace(id, &next).await.map_err(|why| ("update", why))?;
            let has_annotation = written.annotations().contains_key(handover::LAST_APPLIED);
            let heir = Heir::of(if has_annotation { &live.metadata } else { &written.metadata });
            remark = remark.or(self.hand_over(id, heir, written).await);
        }
        Ok(Report { remark, ..Outcome::Updated(update.changes).into() })
    }

    /// The second write, which changes only who owns the fields. The data is right even if it fails.
    async fn hand_over(self, id: &Id, heir: Heir, mut object: Object) -> Option<Event> {
        let mut attempt = 1;
        let failure = loop {
            if !heir.inherit(&mut object.metadata) {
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
    fn explain(self, failure: &Failure, attempt: String) -> Diagnostic {
        let Failure::Refused(status) = failure else { return self.api.explain(failure, attempt) };
        let mut status = status.clone();
        status.message = self.wanted.redact(&status.message);
        self.api.explain(&Failure::Refused(status), attempt)
    }
}

async fn pause(attempt: u32) {
    tokio::time::sleep(Duration::from_millis(10) * (attempt - 1)).await;
}

fn extra_secret_keys(id: &Id, keys: &[String]) -> Diagnostic {
    Diagnostic::new(format!("{id} keeps keys that the build does not have: {}", keys.join(", ")))
        .note("a Secret's values are not printed, so they could not be recovered")
        .help("pass --remove-secret-keys to remove them, or name them in the annotation cmgen/ignore-keys")
}
