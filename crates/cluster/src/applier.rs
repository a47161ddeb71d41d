//! Finds the field manager that applies the build.

use std::collections::BTreeSet;

use crate::desired::Desired;
use crate::managed_fields::{CMGEN, KUBECTL, Manager};
use crate::object::{LAST_APPLIED, Object};
use crate::{last_applied, owners};

/// The manager that applies an object, and so should own what cmgen writes to it.
pub(crate) struct Applier {
    pub(crate) name: String,
    pub(crate) is_server_side: bool,
}

impl Applier {
    /// Of the managers that have applied `live`, takes the one that is `named`, or else owns the most of the build.
    ///
    /// A manager that owns nothing of the build is someone else's, unless it is kubectl under its usual names.
    pub(crate) fn of(desired: &Desired, live: &Object, named: Option<&str>) -> Option<Self> {
        let built = &desired.object;
        let named = named_manager(built, named);
        let ranked = Manager::all(live).filter_map(|manager| {
            let keys = manager.keys().filter(|key| built.get(key).is_some() && !desired.ignores(key)).count();
            let shared = keys + built.labels().keys().filter(|label| manager.owns_metadata(label)).count();
            let is_named = named == Some(manager.name());
            let has_applied = match manager.is_server_side_apply() {
                true => is_named || shared > 0 || manager.name() == KUBECTL,
                false => manager.name() != CMGEN && manager.owns_metadata(LAST_APPLIED),
            };
            // Times are whole seconds. In a tie kubectl loses, because it may own only what cmgen has handed to it.
            has_applied.then_some((manager, (is_named, shared, &manager.0.time, manager.name() != KUBECTL)))
        });
        match ranked.max_by_key(|&(_, rank)| rank) {
            Some((manager, _)) => {
                Some(Self { name: manager.name().into(), is_server_side: manager.is_server_side_apply() })
            }
            None => Self::expected(live, named),
        }
    }

    /// Guesses for an object that shows no applier.
    ///
    /// kubectl needs no handover if cmgen owns kubectl's annotation: server-side apply then takes over cmgen's fields.
    pub(crate) fn expected(object: &Object, named: Option<&str>) -> Option<Self> {
        let is_taken_over = Manager::all(object).any(|it| it.name() == CMGEN && it.owns_metadata(LAST_APPLIED));
        let name = named.or((!is_taken_over).then_some(KUBECTL))?;
        Some(Self { name: name.into(), is_server_side: true })
    }

    pub(crate) fn is(&self, manager: Manager<'_>) -> bool {
        manager.name() == self.name && manager.is_server_side_apply() == self.is_server_side
    }
}

/// Gives the field manager that the user has named, or else Flux's if Flux deploys the build.
pub(crate) fn named_manager<'a>(built: &Object, flag: Option<&'a str>) -> Option<&'a str> {
    flag.or(built.labels().contains_key(owners::FLUX_KUSTOMIZATION).then_some("kustomize-controller"))
}

/// Lists the keys that an earlier apply or sync of the build has set, and that no one else applies too.
pub(crate) fn applied_keys(applier: Option<&Applier>, live: &Object) -> BTreeSet<String> {
    // A build that kubectl applies under its usual names may have been applied both client-side and server-side.
    let is_kubectl = applier.is_none_or(|applier| !applier.is_server_side || applier.name == KUBECTL);
    let is_own = |manager: &Manager<'_>| {
        manager.name() == CMGEN
            || applier.is_some_and(|applier| applier.is(*manager))
            || (is_kubectl && manager.is_kubectl_apply())
    };
    let mut keys: BTreeSet<_> = Manager::all(live).filter(is_own).flat_map(Manager::keys).map(String::from).collect();
    if is_kubectl {
        keys.extend(last_applied::keys(live));
    }
    let others = Manager::all(live).filter(|it| it.is_server_side_apply() && it.name() != KUBECTL && !is_own(it));
    for key in others.flat_map(Manager::keys) {
        keys.remove(key);
    }
    keys
}
