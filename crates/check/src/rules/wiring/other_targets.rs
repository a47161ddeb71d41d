//! A change can remove an object that an unchanged overlay or app still needs. This finds and builds those.

use cmgen_workspace::{Selection, Target};
use foldhash::HashSet;

use super::absent::Absent;
use super::links::{Links, links_of};
use crate::context::{CheckFlags, Context};
use crate::file_names::{is_kustomization, is_yaml};
use crate::mentions;

/// The targets outside the selection that have the name of an absent object in a file. There are none unless git
/// chose the selection.
pub(super) fn naming(selection: &Selection, absent: &[Absent]) -> Vec<(Target, Links)> {
    if absent.is_empty() || selection.changes.paths.is_none() {
        return Vec::new();
    }
    let workspace = &selection.workspace;
    let names = Vec::from_iter(HashSet::from_iter(absent.iter().map(|it| it.address.name.as_str())));
    let mentions = mentions::search(workspace, &names, |file| is_yaml(file) || is_kustomization(file));
    let mut targets = workspace.targets_reading(HashSet::from_iter(mentions.iter().map(|mention| mention.file)));

    // If apps have changed, only the other apps of their clusters can miss what they had.
    let clusters: HashSet<&str> = selection.targets.iter().filter_map(Target::cluster).collect();
    targets.retain(|target| {
        (clusters.is_empty() || target.cluster().is_some_and(|cluster| clusters.contains(cluster)))
            && selection.position_of(&target.id()).is_none()
            && !workspace.settings().exclude.covers_overlay(&target.folder)
    });
    let flags = CheckFlags::default();
    let links = workspace.build_each(&targets, |target, build| {
        Some((target.clone(), links_of(&Context::new(workspace, &flags, target, &build.ok()?))))
    });
    links.into_iter().flatten().collect()
}
