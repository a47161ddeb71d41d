//! Reloader is a controller that restarts a workload when a ConfigMap or Secret changes, if annotations ask for it.

use cmgen_resource::{Resource, compile_regex};
use cmgen_yaml::Node;

const DOMAIN: &str = "reloader.stakater.com";
const KINDS: [&str; 5] = ["Deployment", "DaemonSet", "StatefulSet", "Rollout", "DeploymentConfig"];

/// Whether Reloader, with its default flags, restarts a workload for a change to an object in its namespace.
pub(super) fn restarts(workload: &Resource, changed: &Resource, is_read: bool) -> bool {
    let of_changed = |name| changed.annotation(&format!("{DOMAIN}/{name}")).map_or("", Node::text);
    let kind = changed.kind().to_ascii_lowercase();
    let excluded = workload.annotation(&format!("{kind}s.exclude.{DOMAIN}/reload")).map_or("", Node::text);
    if of_changed("ignore") == "true" || excluded.split(',').any(|name| name.trim() == changed.name()) {
        return false;
    }
    let names = [
        format!("{kind}.{DOMAIN}/reload"),
        format!("{DOMAIN}/search"),
        format!("{DOMAIN}/auto"),
        format!("{kind}.{DOMAIN}/auto"),
    ];
    // The Pods' annotations count only where the workload has none of these.
    let Some(annotations) = annotation_maps(workload).find(|map| names.iter().any(|name| map.get(name).is_some()))
    else {
        return false;
    };
    let [listed, search, auto, auto_for_kind] = names.map(|name| annotations.get(&name).map_or("", Node::text));
    let names_it = |pattern: &str| compile_regex("^", pattern.trim(), "$").is_ok_and(|it| it.is_match(changed.name()));
    let is_true = |text| matches!(text, "1" | "t" | "T" | "true" | "TRUE" | "True");
    let follows_what_it_reads =
        (search == "true" && of_changed("match") == "true") || is_true(auto) || is_true(auto_for_kind);
    listed.split(',').any(names_it) || (is_read && follows_what_it_reads)
}

/// Whether a workload has any annotation for Reloader.
pub(super) fn is_watched(workload: &Resource) -> bool {
    KINDS.contains(&workload.kind())
        && annotation_maps(workload).flat_map(Node::entries).any(|entry| entry.name().contains(DOMAIN))
}

fn annotation_maps(workload: &Resource) -> impl Iterator<Item = &Node> {
    workload.annotations().into_iter().chain(workload.root.get_in(&["spec", "template", "metadata", "annotations"]))
}
