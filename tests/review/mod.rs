//! `explain` and `diff`.

mod diff;
mod explain;
mod explain_fields;
mod settings;
mod since;
mod summary;

/// A workload of one container. `container` and `pod` are further fields of each, in flow style.
fn workload(kind: &str, name: &str, container: &str, pod: &str) -> String {
    let template = format!("{{spec: {{containers: [{{name: main, {container}}}], {pod}}}}}");
    format!("---\n{{apiVersion: apps/v1, kind: {kind}, metadata: {{name: {name}}}, spec: {{template: {template}}}}}\n")
}
