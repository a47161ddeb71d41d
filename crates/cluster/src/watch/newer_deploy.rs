//! Tells a newer deploy, which the watch must leave alone, from an edit by hand, which it must undo.

use std::collections::HashSet;

use crate::desired::Desired;
use crate::generation;
use crate::live::LiveState;
use crate::object::{Object, SYNCED_AT};

/// What the watch has seen of other deploys of one object.
pub(super) struct DeployHistory {
    built: Object,
    /// This sync came before the watch, or agrees with it. Times are never put in order, since clocks differ.
    known_sync: Option<String>,
    /// These objects had the generator's name and another hash when the watch began.
    known_candidates: HashSet<String>,
    has_newer_generation: bool,
    has_later_sync: bool,
}

impl DeployHistory {
    pub(super) fn new(desired: &Desired, live: &LiveState) -> Self {
        Self {
            built: desired.object.clone(),
            known_sync: live.get(&desired.id).and_then(synced_at).cloned(),
            known_candidates: live.candidates(desired).iter().map(|object| object.name().to_owned()).collect(),
            has_newer_generation: false,
            has_later_sync: false,
        }
    }

    pub(super) fn is_about(&self, desired: &Desired) -> bool {
        self.built == desired.object
    }

    /// Takes note of an object that has the generator's name and another hash.
    pub(super) fn see_candidate(&mut self, desired: &Desired, candidate: &Object) {
        let is_new = !self.known_candidates.contains(candidate.name());
        self.has_newer_generation |= is_new && generation::mismatch(desired, None, candidate, None).is_none();
    }

    /// Takes note that the object is as built, whoever made it so.
    pub(super) fn see_agreement(&mut self, live: &Object) {
        (self.known_sync, self.has_later_sync) = (synced_at(live).cloned(), false);
    }

    /// Takes note that the object is not as built, and says why it must be left alone if it must.
    pub(super) fn see_difference(&mut self, live: Option<&Object>, own_sync: &str) -> Option<&'static str> {
        let is_later = |sync: &String| sync != own_sync && Some(sync) != self.known_sync.as_ref();
        self.has_later_sync |= live.and_then(synced_at).is_some_and(is_later);
        if self.has_later_sync {
            return Some("a later sync has written it");
        }
        (live.is_none() && self.has_newer_generation).then_some("it was deleted after a newer generation was deployed")
    }
}

fn synced_at(object: &Object) -> Option<&String> {
    object.annotations().get(SYNCED_AT)
}
