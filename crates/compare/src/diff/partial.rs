//! Pairs the objects of builds of which parts may be left out.

use cmgen_kustomize::{Build, Omission};
use cmgen_resource::Resource;

use super::{Pair, pairing};

/// Pairs the objects that both sides could build. A side that is `None` has no overlay.
///
/// Where both lack the same kind of part, such as a chart, they are compared as they stand. Where only one does, what
/// the other has in addition may be in that part, and is not called added or removed.
pub(super) fn pair_builds<'a>(old: Option<&'a Build>, new: Option<&'a Build>) -> Vec<Pair<'a>> {
    fn objects(build: Option<&Build>) -> &[Resource] {
        build.map_or(&[], |build| &build.resources)
    }
    let lacks_more = |side, other| {
        let is_shared = |own: &Omission| omissions(other).iter().any(|theirs| theirs.part == own.part);
        omissions(side).iter().any(|own| own.part.may_add_objects() && !is_shared(own))
    };
    let (old_lacks_more, new_lacks_more) = (lacks_more(old, new), lacks_more(new, old));
    let mut pairs = pairing::pair(objects(old), objects(new));
    pairs.retain(|pair| match pair {
        (Some(old), Some(new)) => old.state.is_incomplete == new.state.is_incomplete,
        (None, _) => !old_lacks_more,
        (_, None) => !new_lacks_more,
    });
    pairs
}

/// What either side left out: all of the new side, and of the old side what differs from that.
pub(super) fn left_out(old: Option<&Build>, new: Option<&Build>) -> Vec<Omission> {
    let is_said = |own: &&Omission| omissions(new).iter().any(|it| it.diagnostic.message() == own.diagnostic.message());
    omissions(new).iter().chain(omissions(old).iter().filter(|own| !is_said(own))).cloned().collect()
}

fn omissions(build: Option<&Build>) -> &[Omission] {
    build.map_or(&[], |build| &build.omissions)
}
