//! What a reviewer must see first: the objects that a change deletes, and those whose update fails.

use cmgen_gitops::Controller;
use cmgen_workspace::{Target, Versions};
use foldhash::HashMap;

use super::hashes::{SecretHashes, stem};
use super::model::{Change, Comparison, Danger};
use super::report::OverlayDifference;
use super::{Pair, deletions, immutable};
use crate::shown::ObjectName;

/// The pairs are two versions of one target, which `comparison` was made from.
pub(super) fn added_to(mut comparison: Comparison, pairs: &[Pair<'_>]) -> Comparison {
    if comparison.is_empty() {
        return comparison;
    }
    let hashes = SecretHashes::of(pairs);
    for &(old, new) in pairs {
        let Some(old) = old else { continue };
        comparison.deleted.extend(deletions::of(old, new, &hashes));
        if let Some(new) = new.filter(|new| ObjectName::of(new) == ObjectName::of(old)) {
            let reasons = immutable::refusals(old, new);
            comparison.refused.extend((!reasons.is_empty()).then(|| Danger { object: hashes.name_of(new), reasons }));
        }
    }
    comparison
}

/// Drops the dangers that an app's own settings rule out.
pub(super) fn follow_app_settings(comparison: &mut Comparison, target: &Versions) {
    let Some(app) = target.latest().and_then(Target::app) else { return };
    let is_set = |field| app.object.text_in(&["spec", field]) == "true";
    let (prunes, replaces) = match app.controller {
        Controller::Flux => (is_set("prune"), is_set("force")),
        // A person can prune at any sync, so `automated.prune` only says when.
        Controller::ArgoCd => (!app.has_sync_option("Prune=false"), app.has_sync_option("Force=true")),
    };
    let deletes = if target.new.is_some() { prunes } else { deletions::cascades(app.controller, &app.object) };
    if !deletes {
        comparison.deleted.clear();
    }
    if replaces {
        comparison.refused.clear();
    }
}

/// An object that leaves one target and joins another has moved.
///
/// Between the apps of a cluster, the two syncs race, so a move that can lose something is still listed. An overlay's
/// cluster is not known: there, only a move from a removed overlay or to an added one counts.
pub(super) fn follow_moves(differences: &mut [(OverlayDifference, &Versions)]) {
    let address = |target: &Versions, object: &ObjectName| {
        let cluster = target.latest().and_then(Target::cluster).map(str::to_owned);
        (cluster, object.kind.clone(), stem(&object.qualified()).to_owned())
    };
    let mut arrivals: HashMap<_, Vec<(String, Change)>> = HashMap::default();
    for (difference, target) in &*differences {
        let objects = difference.outcome.iter().flat_map(|it| &it.objects);
        for arrived in objects.filter(|it| it.change == Change::Added || it.was.is_some()) {
            arrivals
                .entry(address(target, &arrived.object))
                .or_default()
                .push((difference.path.clone(), difference.change));
        }
    }
    for (OverlayDifference { path, change, outcome, app_folder, .. }, target) in differences {
        let Ok(comparison) = outcome else { continue };
        let is_move = |(to, its_change): &&(String, Change)| {
            to != path && (app_folder.is_some() || *change == Change::Removed || *its_change == Change::Added)
        };
        comparison.deleted.retain_mut(|danger| {
            let Some((to, _)) = arrivals.get(&address(target, &danger.object)).into_iter().flatten().find(is_move)
            else {
                return true;
            };
            let can_lose_something = app_folder.is_some() && !danger.reasons.is_empty();
            danger.reasons.push(format!("it moves to {to}, and is kept only if that app applies it first"));
            can_lose_something
        });
    }
}
