//! What the API server demands of a workload and its Pod template together.

use cmgen_resource::secrecy;
use cmgen_yaml::{Entry, Node};
use foldhash::HashMap;

use super::pod::items;
use crate::placeholder::has_placeholder;
use crate::violation::{Violation, shown};
use crate::walk::{Walk, is_set};

pub(super) fn selector_matches_template(spec: &Node, walk: &mut Walk<'_>) {
    let Some((selector, template)) = spec.get("selector").filter(|it| it.is_map()).zip(spec.get("template")) else {
        return;
    };
    let wanted = selector.get("matchLabels").map_or(&[][..], Node::entries);
    if wanted.is_empty() && items(selector, "matchExpressions").is_empty() {
        let help = "add `matchLabels` with labels of the Pod template";
        return walk.report_below(spec, Violation::missing(selector, "matchLabels", help));
    }
    let labels = template.get_in(&["metadata", "labels"]).map_or(&[][..], Node::entries);
    let by_key: HashMap<&str, &Node> = labels.iter().map(|label| (label.name(), &label.value)).collect();
    let is_open = |entry: &Entry| has_placeholder(entry.name()) || has_placeholder(entry.value.text());
    let differs =
        |entry: &&Entry| by_key.get(entry.name()).is_none_or(|it| it.text_or_empty() != entry.value.text_or_empty());
    let Some(entry) = wanted.iter().filter(differs).find(|entry| !is_open(entry)) else { return };
    let label = labels.iter().find(|label| label.name() == entry.name());
    if label.map_or_else(|| labels.iter().any(|label| has_placeholder(label.name())), is_open) {
        return;
    }
    let found = label.map_or("does not have that label".into(), |label| format!("has {}", shown(&label.value)));
    let problem =
        format!("requires {} as `{}`, but the Pod template {found}", shown(&entry.value), secrecy::key_name(entry));
    let help = "add each label of the selector to `template.metadata.labels`, with the same value";
    let violation = Violation::conflict(selector, problem, help).at(&entry.value);
    walk.report_below(spec, label.into_iter().fold(violation, Violation::at_entry));
}

pub(super) fn pods_always_restart(spec: &Node, walk: &mut Walk<'_>) {
    let policy = spec.get_in(&["template", "spec", "restartPolicy"]);
    if let Some(policy) = policy.filter(|policy| matches!(policy.text(), "Never" | "OnFailure")) {
        walk.report_below(spec, Violation::invalid(policy, "only a Job or a Pod may have", "remove it"));
    }
}

pub(super) fn pods_come_to_an_end(spec: &Node, walk: &mut Walk<'_>) {
    const HELP: &str = "write `restartPolicy: Never` or `restartPolicy: OnFailure`";
    let Some(pod) = spec.get_in(&["template", "spec"]).filter(|pod| pod.is_map()) else { return };
    match pod.get("restartPolicy").filter(|policy| is_set(policy)) {
        None => walk.report_below(spec, Violation::missing(pod, "restartPolicy", HELP)),
        Some(policy) if policy.text() == "Always" => {
            walk.report_below(spec, Violation::invalid(policy, "a Job cannot have", HELP));
        }
        Some(_) => {}
    }
}

pub(super) fn replicas_form_a_range(spec: &Node, walk: &mut Walk<'_>) {
    let count = |field| spec.get(field).and_then(|node| Some((node, node.text().parse::<u32>().ok()?)));
    if let Some(((min, least), (max, most))) = count("minReplicas").zip(count("maxReplicas"))
        && least > most
    {
        let problem = format!("has {} as `minReplicas`, but {} as `maxReplicas`", shown(min), shown(max));
        walk.report(Violation::conflict(spec, problem, "raise `maxReplicas`, or lower `minReplicas`").at(min).at(max));
    }
}
