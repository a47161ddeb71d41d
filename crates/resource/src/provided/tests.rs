use cmgen_source::Source;

use super::provided_by;
use crate::read_resources;

#[track_caller]
fn provided(api_version: &str, kind: &str, rest: &str) -> Vec<String> {
    let text = format!("{{apiVersion: {api_version}, kind: {kind}, metadata: {{name: own, namespace: shop}}, {rest}}}");
    let objects = read_resources(&Source::new("object.yaml", text)).unwrap();
    let all = provided_by(&objects[0]).into_iter();
    all.map(|it| format!("{} {}/{} {}", it.kind, it.namespace, it.name, it.keys.map_or("?".into(), |it| it.join(","))))
        .collect()
}

#[test]
fn an_external_secret_has_the_keys_of_its_template_or_else_those_that_it_fetches() {
    let external = |spec| provided("external-secrets.io/v1", "ExternalSecret", &format!("spec: {{{spec}}}"));
    assert_eq!(external("data: [secretKey: a]"), ["Secret shop/own a"]);
    assert_eq!(external("data: [secretKey: a], dataFrom: [extract: x]"), ["Secret shop/own ?"]);
    assert_eq!(external("dataFrom: [extract: x], target: {name: db, template: {data: {b: x}}}"), ["Secret shop/db b"]);
    let merged = "data: [secretKey: a], target: {template: {mergePolicy: Merge, data: {b: x}}}";
    assert_eq!(external(merged), ["Secret shop/own b,a"]);
}

#[test]
fn a_secret_that_is_copied_is_in_any_namespace() {
    let spec = "spec: {secretName: tls, secretTemplate: {annotations: {replicator.v1.mittwald.de/replicate-to: a}}}";
    assert_eq!(provided("cert-manager.io/v1", "Certificate", spec), ["Secret /tls tls.crt,tls.key,ca.crt"]);
}

#[test]
fn a_kind_counts_only_in_its_own_group() {
    assert_eq!(provided("postgresql.cnpg.io/v1", "Cluster", "spec: {}")[0], "Secret shop/own-app ?");
    assert_eq!(provided("cluster.x-k8s.io/v1", "Cluster", "spec: {}"), [""; 0]);
    assert_eq!(provided("v1", "Secret", "data: {a: YQ==}"), ["Secret shop/own a"]);
    assert_eq!(provided("v1", "Secret", "type: Opaque"), ["Secret shop/own ?"]);
}
