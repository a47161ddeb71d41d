//! Finds the superseded generations of the build's generators, and deletes those that nothing needs.

use std::time::Duration;

use cmgen_source::Diagnostic;
use futures_util::{StreamExt, stream};
use jiff::Timestamp;

use crate::api::Api;
use crate::connection::CONCURRENCY;
use crate::desired::Desired;
use crate::desired_state::DesiredState;
use crate::event::Event;
use crate::generation::{self, Mismatch};
use crate::live::LiveState;
use crate::object::{Object, ObjectId};
use crate::references;

#[derive(Clone, Copy, Debug)]
pub struct PruneOptions<'a> {
    pub keep: usize,
    pub min_age: Duration,
    /// Without this, the unused generations are only listed.
    pub delete: bool,
    /// Whether the sync before this was a dry run, so that the build's own generation may be missing.
    pub dry_run: bool,
    /// The build is applied server-side under this name.
    pub field_manager: Option<&'a str>,
}

/// What became of an object that has a generator's name and another hash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PruneOutcome {
    /// Nothing needs it, but deletion was not asked for.
    Unused,
    Deleted,
    Spared(KeepReason),
    /// It is kept, because it may be someone else's.
    NoGeneration(Mismatch),
    Failed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KeepReason {
    AmongNewest,
    TooRecent,
    /// It was created after the build's own generation, so nothing shows since when it has been out of use.
    NewerThanBuild,
    OwnedBy(String),
    NamedBy(String),
    /// It was changed after it had been judged.
    Changed,
}

/// Lists the superseded generations, the newest first for each generator, and then the objects that are none.
pub(crate) async fn prune(
    api: &Api,
    state: &DesiredState,
    options: PruneOptions<'_>,
    tell: &dyn Fn(Event),
) -> Option<Vec<(ObjectId, PruneOutcome)>> {
    let give_up = |error: Diagnostic| tell(Event::Error(error.note("nothing was pruned")));
    let (live, errors) = LiveState::read(api, state).await;
    if !errors.is_empty() {
        for error in errors {
            give_up(error);
        }
        return None;
    }
    let now = Timestamp::now();
    let (mut judged, mut others) = (Vec::new(), Vec::new());
    for desired in state.objects().iter().filter(|desired| desired.unfinished.is_none()) {
        let current = live.get(&desired.id);
        if current.is_none() && !options.dry_run {
            continue;
        }
        let mut generations = Vec::new();
        for candidate in live.candidates(desired) {
            match generation::mismatch(desired, current, candidate, options.field_manager) {
                Some(mismatch) => others.push((id_beside(desired, candidate), PruneOutcome::NoGeneration(mismatch))),
                None => generations.push(candidate),
            }
        }
        judged.extend(judge(desired, current, &generations, options, now));
    }

    let unused: Vec<_> = judged.iter().filter(|(.., reason)| reason.is_none()).map(|(id, ..)| id).collect();
    let mentions =
        if unused.is_empty() { Ok(Default::default()) } else { references::find(api, state, &unused, tell).await };
    let mentions = &mentions.map_err(give_up).ok()?;
    let outcomes = stream::iter(&judged).map(|(id, object, reason)| async move {
        let outcome = match reason.clone().or_else(|| mentions.get(id).cloned().map(KeepReason::NamedBy)) {
            Some(reason) => PruneOutcome::Spared(reason),
            None if options.delete && !options.dry_run => delete(api, id, object, tell).await,
            None => PruneOutcome::Unused,
        };
        (id.clone(), outcome)
    });
    Some([outcomes.buffered(CONCURRENCY).collect().await, others].concat())
}

/// Gives each of the `generations`, which come newest first, a reason to spare it if there is one.
fn judge<'a>(
    desired: &Desired,
    current: Option<&Object>,
    generations: &[&'a Object],
    options: PruneOptions<'_>,
    now: Timestamp,
) -> Vec<(ObjectId, &'a Object, Option<KeepReason>)> {
    let created = |object: &Object| object.metadata.creation_timestamp.as_ref().map_or(now, |time| time.0);
    let current_since = current.map_or(now, created);
    let (mut judged, mut next_created) = (Vec::new(), None);
    for (rank, &object) in generations.iter().enumerate() {
        // A generation is superseded when the next one is created.
        let successors = [next_created, (current_since >= created(object)).then_some(current_since)];
        let age = successors
            .into_iter()
            .flatten()
            .min()
            .map(|since| now.duration_since(since).try_into().unwrap_or_default());
        let reason = match (object.metadata.owner_references.iter().flatten().next(), age) {
            _ if rank < options.keep => Some(KeepReason::AmongNewest),
            (Some(owner), _) => Some(KeepReason::OwnedBy(format!("{} {}", owner.kind, owner.name))),
            (None, None) if !options.min_age.is_zero() => Some(KeepReason::NewerThanBuild),
            (None, Some(age)) if options.min_age > age => Some(KeepReason::TooRecent),
            _ => None,
        };
        next_created = Some(created(object));
        judged.push((id_beside(desired, object), object, reason));
    }
    judged
}

fn id_beside(desired: &Desired, object: &Object) -> ObjectId {
    ObjectId { collection: desired.id.collection.clone(), name: object.name().to_owned() }
}

async fn delete(api: &Api, id: &ObjectId, object: &Object, tell: &dyn Fn(Event)) -> PruneOutcome {
    let Err(failure) = api.delete(&id.collection.path(), object).await else { return PruneOutcome::Deleted };
    match failure.code() {
        Some(404) => PruneOutcome::Deleted,
        Some(409) => PruneOutcome::Spared(KeepReason::Changed),
        _ => {
            tell(Event::Error(api.explain(&failure, format!("delete {id}"))));
            PruneOutcome::Failed
        }
    }
}

#[cfg(test)]
mod tests {
    use cmgen_resource::Resource;
    use cmgen_source::Source;
    use jiff::SignedDuration;
    use serde_json::json;

    use super::*;

    /// A generation of `app` that was created so many minutes before the epoch.
    fn generation(minutes_ago: i64) -> (Resource, Object) {
        let parse = |text: String| cmgen_yaml::parse_first(&Source::new("a.json", text)).unwrap().unwrap();
        let mut manifest = json!({"apiVersion": "v1", "kind": "ConfigMap", "data": {"at": minutes_ago.to_string()}});
        let name = format!("app-{}", cmgen_namer::content_hash(&parse(manifest.to_string())).unwrap());
        let created = Timestamp::UNIX_EPOCH - SignedDuration::from_mins(minutes_ago);
        manifest["metadata"] = json!({"name": name, "creationTimestamp": created.to_string()});
        (Resource::new(parse(manifest.to_string())).unwrap(), serde_json::from_value(manifest).unwrap())
    }

    fn reasons_after_an_hour(current: i64, others: &[i64]) -> Vec<Option<KeepReason>> {
        let (built, current) = generation(current);
        let others: Vec<_> = others.iter().map(|minutes| generation(*minutes).1).collect();
        let options = PruneOptions {
            keep: 0,
            min_age: Duration::from_secs(3600),
            delete: false,
            dry_run: false,
            field_manager: None,
        };
        let judged = judge(
            &Desired::new(&built, "a").unwrap(),
            Some(&current),
            &Vec::from_iter(&others),
            options,
            Timestamp::UNIX_EPOCH,
        );
        judged.into_iter().map(|(.., reason)| reason).collect()
    }

    #[test]
    fn age_counts_from_the_creation_of_the_successor() {
        let recent = Some(KeepReason::TooRecent);
        assert_eq!(reasons_after_an_hour(5, &[59, 1000, 2000]), [recent.clone(), recent, None]);
        assert_eq!(reasons_after_an_hour(60, &[61]), [None]);
    }

    #[test]
    fn the_generation_that_was_rolled_back_has_no_known_age() {
        assert_eq!(reasons_after_an_hour(500, &[300, 400, 600]), [Some(KeepReason::NewerThanBuild), None, None]);
    }
}
