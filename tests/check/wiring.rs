//! References that match nothing, and files that nothing includes. A `# !rule` marks each line that is reported.

use super::containers::pod;
use super::rules::{expect, expect_with};
use super::{NONE, findings};
use crate::support::Project;

const ACCOUNT: &str = "{apiVersion: v1, kind: ServiceAccount, metadata: {name: web}}";

fn config_map(name: &str) -> String {
    format!("{{apiVersion: v1, kind: ConfigMap, metadata: {{name: {name}}}}}")
}

fn reader_of(name: &str) -> String {
    pod("web", &format!("\n    envFrom:\n    - configMapRef: {name}"))
}

#[test]
fn a_reference_is_reported_only_with_evidence() {
    let objects = "
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: shop-data, namespace: shop}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: routes, namespace: shop}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: cache-1, namespace: shop}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: runner, namespace: other}}
---
{apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: db, namespace: shop}, spec: {target: {name: login}}}
---
{apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: web, namespace: shop}, spec: {secretName: web-tls}}
---
apiVersion: example.com/v1
kind: Thing
metadata: {name: thing, namespace: shop}
spec:
  - existingClaim: shop-pvc # !dangling-reference
  - configMapRef: {name: route} # !dangling-reference
  - serviceAccountName: runner # !dangling-reference
  - existingSecret: db # !dangling-reference
  - configMapRef: {name: route, optional: true}
  - configMapRef: {name: cache-2}
  - existingSecret: web-tls
  - existingSecret: made-by-hand";
    expect_with("", objects);
}

#[test]
fn another_overlay_may_define_the_object_unless_it_is_a_variant_of_this_one() {
    let with = |name| format!("resources: [../base]\nconfigMapGenerator: [{{name: {name}}}]");
    let (test, live) = (with("routes"), with("route"));
    let mut files = vec![
        ("base/kustomization.yaml", "resources: [pod.yaml]"),
        ("test/kustomization.yaml", &test),
        ("live/kustomization.yaml", &live),
    ];
    let marked = reader_of("{name: routes} # !dangling-reference");
    expect(&[&files[..], &[("base/pod.yaml", &marked)]].concat());

    let (reader, shared) = (reader_of("{name: routes}"), config_map("routes"));
    files.extend([
        ("base/pod.yaml", &*reader),
        ("shared/kustomization.yaml", "resources: [a.yaml]"),
        ("shared/a.yaml", &shared),
    ]);
    let project = Project::with(&files);
    assert_eq!(findings(&project, &[]), NONE);
    assert_eq!(findings(&project, &["live/kustomization.yaml"]), NONE);
}

#[test]
fn a_definition_that_nothing_includes_is_evidence() {
    expect(&[
        ("kustomization.yaml", "resources:\n- pod.yaml\n# - map.yaml"),
        ("pod.yaml", &reader_of("{name: routes} # !dangling-reference")),
        ("map.yaml", &(config_map("routes") + " # !left-out")),
    ]);
}

#[test]
fn a_change_that_removes_the_object_is_evidence() {
    let project = Project::with(&[
        ("kustomization.yaml", "resources: [pod.yaml, map.yaml]"),
        ("pod.yaml", &reader_of("{name: routes}")),
        ("map.yaml", &config_map("routes")),
    ]);
    project.git(&["init", "--quiet"]);
    project.git(&["add", "."]);
    project.git(&["commit", "--quiet", "--message", "first"]);
    project.remove("map.yaml").write("kustomization.yaml", "resources: [pod.yaml]");
    project.git(&["add", "--all"]);
    assert_eq!(findings(&project, &[]), NONE);
    assert_eq!(findings(&project, &["--staged"]), ["dangling-reference pod.yaml:9"]);
}

#[test]
fn what_nothing_includes() {
    let marked = |rule| format!("{ACCOUNT} # !{rule}");
    expect(&[
        ("app/kustomization.yaml", "resources: [maps/a.yaml, part]"),
        ("app/maps/a.yaml", &config_map("a")),
        ("app/part/kustomization.yaml", "configMapGenerator: [{name: part}]"),
        ("app/beside.yaml", &marked("not-included")),
        ("app/maps/b.yaml", &marked("not-included")),
        ("app/accounts/web.yaml", &marked("not-included")),
        ("app/part/patch.yaml", "- {op: add, path: /a, value: b} # !not-included"),
        ("app/forgotten/kustomization.yaml", "configMapGenerator: [{name: forgotten}] # !not-included"),
        ("app/by-script.yaml", &marked("left-out")),
        ("deploy.sh", "kubectl apply -f app/by-script.yaml\nkubectl apply -f other/beside.yaml"),
        ("app/spare/a.yaml", &marked("left-out")),
        ("app/spare/b.yaml", &marked("left-out")),
        ("app/spare/c.yaml", &marked("left-out")),
        ("app/account.example.yaml", ACCOUNT),
        ("app/values.yaml", "replicas: 1"),
        ("elsewhere/account.yaml", ACCOUNT),
    ]);
}

#[test]
fn a_named_file_is_looked_at_without_its_neighbours() {
    let files = [("kustomization.yaml", "resources: [a.yaml]"), ("new.yaml", ACCOUNT), ("older.yaml", ACCOUNT)];
    let project = Project::with(&files);
    project.write("a.yaml", config_map("a"));
    assert_eq!(findings(&project, &["a.yaml"]), NONE);
    assert_eq!(findings(&project, &["new.yaml"]), ["not-included new.yaml:1"]);
    assert_eq!(findings(&project, &["kustomization.yaml"]), ["not-included new.yaml:1", "not-included older.yaml:1"]);
}
