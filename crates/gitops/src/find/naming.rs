//! Joins the roots into one estate, and gives each cluster its name and each app its id.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::Search;
use super::root::{Found, Root};
use crate::app::{App, Controller};
use crate::estate::Estate;
use crate::gap::{Gap, GapKind};

pub(super) fn estate(roots: Vec<Root<'_>>, search: &Search<'_>) -> Estate {
    let mut estate = Estate { gaps: search.declarations.gaps.clone(), ..Estate::default() };
    let has_leading_root = roots.iter().any(|root| root.is_certain || root.has_children);
    let mut homes = Vec::new();
    for root in roots {
        homes.extend(add_root(&mut estate, root));
    }
    make_ids_unique(&mut estate.apps, &homes);
    estate.telling_files.clone_from(&search.declarations.telling_files);
    for (index, app) in estate.apps.iter().enumerate() {
        estate.by_id.insert(app.id.clone(), index);
        app.entries().for_each(|entry| estate.by_entry.entry(entry.to_owned()).or_default().push(index));
    }
    let mut seen = HashSet::default();
    estate.gaps.retain(|gap| seen.insert((gap.reason.span().to_string(), gap.reason.message().to_owned())));
    estate.is_complete = has_leading_root
        && estate.apps.iter().any(|app| !app.parts.is_empty())
        && !estate.gaps.iter().chain(estate.apps.iter().flat_map(|app| &app.gaps)).any(may_hide_apps);
    let only_flux = estate.gaps.is_empty() && estate.apps.iter().all(|app| app.controller == Controller::Flux);
    estate.reads_anywhere = search.declarations.argo_reads_anywhere || (only_flux && !estate.apps.is_empty());
    estate
}

fn may_hide_apps(gap: &Gap) -> bool {
    gap.kind != GapKind::Elsewhere
}

/// Gives the destination of the home of each app that it adds.
fn add_root(estate: &mut Estate, root: Root<'_>) -> Vec<String> {
    let (name, offset) = (root.search.repository.relative(&root.folder), estate.apps.len());
    // A folder that is missing hides no app from the cluster, since the controller cannot read it either.
    let own_gaps = root.found.iter().flat_map(|found| &found.app.gaps).filter(|gap| gap.kind != GapKind::Fault);
    let is_complete = root.is_certain && !root.gaps.iter().chain(own_gaps).any(may_hide_apps);
    let mut clusters = BTreeMap::new();
    for (destination, mut cluster) in root.clusters {
        cluster.is_complete = is_complete && destination.is_empty();
        let starting = root.found.iter().filter(|found| found.deploys_start && found.home == destination);
        cluster.bootstrap_sources = starting.filter_map(|found| Some(found.app.source()?.name.text().into())).collect();
        cluster.members_mut().for_each(|member| member.app = member.app.map(|index| index + offset));
        clusters.insert(destination, Arc::new(cluster));
    }
    if root.found.is_empty() && root.gaps.iter().any(|gap| gap.kind == GapKind::BrokenParent) {
        estate.broken_roots.push(root.folder.clone());
    }
    estate.gaps.extend(root.gaps);
    estate.object_files.extend(root.object_files);
    estate.roots.push(root.folder.clone());
    let mut homes = Vec::new();
    for Found { app, home, destination, .. } in root.found {
        estate.apps.push(App {
            id: format!("{name}/{}/{}", app.namespace, app.name).trim_start_matches("./").to_owned(),
            cluster: if destination.is_empty() { name.clone() } else { format!("{name}@{destination}") },
            home: Arc::clone(&clusters[&home]),
            parent: app.parent.map(|index| index + offset),
            root: root.folder.clone(),
            ..app
        });
        homes.push(home);
    }
    homes
}

/// Apps of one name may stand in different clusters of one root, or belong to different controllers.
fn make_ids_unique(apps: &mut [App], homes: &[String]) {
    let mut taken: HashMap<String, usize> = HashMap::default();
    for (app, home) in apps.iter_mut().zip(homes) {
        if taken.contains_key(&app.id) {
            let suffix = if home.is_empty() { app.controller.word() } else { home };
            app.id = format!("{}@{}", app.id, suffix.replace(|sign: char| !sign.is_alphanumeric() && sign != '.', "-"));
        }
        let repeats = taken.entry(app.id.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *repeats > 1 {
            app.id = format!("{}-{repeats}", app.id);
        }
    }
}
