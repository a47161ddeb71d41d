//! What the API server demands of a Pod's containers and volumes together.

use cmgen_yaml::{Node, Typed};
use foldhash::HashSet;

use crate::format::quantity;
use crate::placeholder::has_placeholder;
use crate::violation::{Violation, shown};
use crate::walk::{Walk, is_set};

/// Each suggestion looks at every volume, so only the first few mounts get one.
const MAX_SUGGESTIONS: usize = 10;

pub(super) fn items<'a>(map: &'a Node, field: &str) -> &'a [Node] {
    map.get(field).map_or(&[], Node::items)
}

pub(super) fn mounts_have_volumes(pod: &Node, walk: &mut Walk<'_>) {
    // A StatefulSet makes a volume of each of its claims.
    let claims =
        walk.ancestors().flat_map(|map| items(map, "volumeClaimTemplates")).filter_map(|it| it.get("metadata"));
    let volumes: Vec<&Node> = claims.chain(items(pod, "volumes")).filter_map(|it| it.get("name")).collect();
    let names: HashSet<&str> = volumes.iter().map(|name| name.text()).collect();
    let containers = items(pod, "containers").iter().chain(items(pod, "initContainers"));
    let mounts = containers.flat_map(|container| items(container, "volumeMounts"));
    let mut unmatched = mounts
        .filter_map(|mount| Some((mount, mount.get("name").filter(|name| is_set(name))?)))
        .filter(|(_, name)| !names.contains(name.text()) && !has_placeholder(name.text()))
        .peekable();
    if unmatched.peek().is_none() || names.iter().any(|name| has_placeholder(name)) {
        return;
    }
    for (index, (mount, name)) in unmatched.enumerate() {
        let candidates = volumes.iter().filter(|volume| !volume.holds_secret()).map(|volume| volume.text());
        let help = match (index < MAX_SUGGESTIONS).then(|| cmgen_source::nearest(name.text(), candidates)).flatten() {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => "add the volume under `volumes`, or remove the mount".into(),
        };
        let violation = Violation::conflict(mount, "refers to a volume that the Pod does not have", help).at(name);
        walk.report_below(pod, Violation { fields: vec!["volumes".into()], ..violation });
    }
}

pub(super) fn init_containers_have_own_names(pod: &Node, walk: &mut Walk<'_>) {
    let init_containers = items(pod, "initContainers");
    if init_containers.is_empty() {
        return;
    }
    // A name that repeats within one list is that list's violation.
    let distinct = |containers| {
        let mut seen = HashSet::default();
        <[Node]>::iter(containers).filter(move |container| seen.insert(container.text_in(&["name"])))
    };
    walk.require_unique(pod, "name", distinct(items(pod, "containers")).chain(distinct(init_containers)));
}

pub(super) fn requests_are_within_limits(resources: &Node, walk: &mut Walk<'_>) {
    let amount = |node: &Node| match node.typed().ok()? {
        Typed::Int(int) => Some(int as f64),
        Typed::Float(float) => Some(float),
        Typed::Str(text) => quantity(&text),
        Typed::Null | Typed::Bool(_) => None,
    };
    for name in ["cpu", "memory", "ephemeral-storage"] {
        let [request, limit] = ["requests", "limits"].map(|field| resources.get_in(&[field, name]));
        let Some((request, limit)) = request.zip(limit) else { continue };
        // Two spellings of one amount may differ in their last bits.
        if amount(request).zip(amount(limit)).is_some_and(|(request, limit)| request > limit * (1.0 + 1e-12)) {
            let problem = format!("requests {} of `{name}`, but has the limit {}", shown(request), shown(limit));
            let help = "raise the limit, or lower the request";
            walk.report(Violation::conflict(resources, problem, help).at(request).at(limit));
        }
    }
}

pub(super) fn claim_requests_storage(resources: &Node, walk: &mut Walk<'_>) {
    if let Some(requests) = resources.get("requests").filter(|it| it.is_map() && !it.get("storage").is_some_and(is_set))
    {
        walk.report_below(resources, Violation::missing(requests, "storage", "add a size, such as `storage: 1Gi`"));
    }
}

pub(super) fn probes_succeed_at_once(container: &Node, walk: &mut Walk<'_>) {
    let thresholds = ["livenessProbe", "startupProbe"].map(|probe| container.get_in(&[probe, "successThreshold"]));
    for threshold in thresholds.into_iter().flatten().filter(|it| it.text().parse().is_ok_and(|count: u32| count > 1)) {
        let violation =
            Violation::invalid(threshold, "only a readiness probe may have", "write `1`, or remove the field");
        walk.report_below(container, violation);
    }
}
