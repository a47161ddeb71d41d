//! Compares each target that a change affects with its earlier self.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use cmgen_source::display_path;
use cmgen_workspace::{Builders, Since, Versions};

use super::partial::{left_out, pair_builds};
use super::{Change, Failure, OverlayDifference, Report, compare_pairs, dangers};

pub fn compare_since(since: &Since) -> Report {
    let (old, new) = (since.old.builders(), since.new.builders());
    let results =
        since.new.progress().map(&since.targets, |target| compare_versions(target, &old, &new, &since.commit));

    // A deleted kustomization that another one included was a base, and is part of that one's difference.
    let (overlays, bases): (Vec<_>, Vec<_>) = results.into_iter().unzip();
    let bases: HashSet<&Path> = bases.iter().flatten().map(|folder| &**folder).collect();
    let was_base = |Versions { old, new }: &Versions| {
        new.is_none()
            && old.as_ref().is_some_and(|old| old.app.is_none() && !old.is_named && bases.contains(&*old.folder))
    };
    let mut overlays = Vec::from_iter(overlays.into_iter().zip(&since.targets).filter(|(_, target)| !was_base(target)));
    dangers::follow_moves(&mut overlays);
    Report { overlays: overlays.into_iter().map(|(overlay, _)| overlay).collect(), ..Report::default() }
}

/// Also gives the folders that the old side included.
fn compare_versions(
    target: &Versions,
    old: &Builders,
    new: &Builders,
    commit: &str,
) -> (OverlayDifference, Vec<Arc<Path>>) {
    let (path, change) = (target.name(), Change::between(target.old.as_ref(), target.new.as_ref()));
    let old = target.old.as_ref().map(|target| old.build(target));
    let new = target.new.as_ref().map(|target| new.build(target));
    let included = old.iter().flatten().flat_map(|build| build.kustomizations.iter().skip(1));
    let bases = included.map(|file| Arc::clone(&file.folder)).collect();

    let mut omissions = Vec::new();
    let outcome = match (old.transpose(), new.transpose()) {
        (Ok(old), Ok(new)) => {
            omissions = left_out(old.as_ref(), new.as_ref());
            let pairs = pair_builds(old.as_ref(), new.as_ref());
            let mut comparison = dangers::added_to(compare_pairs(&pairs), &pairs);
            dangers::follow_app_settings(&mut comparison, target);
            Ok(comparison)
        }
        (_, Err(error)) => Err(Failure::New(error.note(format!("`{path}` does not build in the working tree")))),
        (Err(error), _) => Err(Failure::Old(error.note(format!("this is `{path}` as it was at {commit:.12}")))),
    };
    let app_folder = target.latest().filter(|it| it.app.is_some()).map(|it| display_path(&it.folder).into_owned());
    (OverlayDifference { path, app_folder, change, outcome, omissions }, bases)
}
