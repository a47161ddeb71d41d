//! What the API server demands of a Service's ports.

use cmgen_yaml::Node;
use foldhash::HashMap;

use super::pod::items;
use crate::placeholder::has_placeholder;
use crate::violation::{Violation, shown};
use crate::walk::{Walk, is_set};

pub(super) fn ports_fit_the_type(spec: &Node, walk: &mut Walk<'_>) {
    let (ports, service_type) = (items(spec, "ports"), spec.text_in(&["type"]));
    let is_headless =
        spec.text_in(&["clusterIP"]) == "None" || items(spec, "clusterIPs").iter().any(|it| it.text() == "None");
    if ports.is_empty() && !is_headless && service_type != "ExternalName" && !has_placeholder(service_type) {
        walk.report(Violation::missing(
            spec,
            "ports",
            "add a port, or make the Service headless with `clusterIP: None`",
        ));
    }
    for port in ports.iter().filter(|_| matches!(service_type, "" | "ClusterIP")) {
        let Some(node_port) = port.get("nodePort").filter(|it| is_set(it) && it.text() != "0") else { continue };
        let problem = "has `nodePort`, although the Service is of type `ClusterIP`";
        let violation =
            Violation::conflict(port, problem, "remove `nodePort`, or write `type: NodePort`").at(node_port);
        walk.report_below(spec, spec.get("type").into_iter().fold(violation, Violation::at));
    }
}

pub(super) fn ports_can_be_told_apart(spec: &Node, walk: &mut Walk<'_>) {
    let Some(list) = spec.get("ports").filter(|ports| ports.items().len() > 1) else { return };
    let mut seen = HashMap::default();
    for port in list.items().iter().filter(|port| port.is_map()) {
        if !port.get("name").is_some_and(is_set) {
            walk.report_below(
                spec,
                Violation::missing(port, "name", "add a `name` to each port if the Service has several ports"),
            );
        }
        let Some(number) = port.get("port") else { continue };
        let protocol = Some(port.text_in(&["protocol"])).filter(|it| !it.is_empty()).unwrap_or("TCP");
        if let Some(earlier) = seen.insert((number.text(), protocol), number) {
            let problem = format!("has the port {} twice, with the same protocol", shown(number));
            let violation = Violation::conflict(list, problem, "remove or change one of the two");
            walk.report_below(spec, violation.at(number).at(earlier));
        }
    }
}
