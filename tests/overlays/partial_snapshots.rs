//! `test` where a part of an overlay cannot be built, and the snapshot may know more than the build.
#![cfg(unix)]

use crate::support::{Project, Run};

const KUSTOMIZATION: &str = "\
namePrefix: p-
resources: [pod.yaml]
configMapGenerator: [{name: own, literals: [A=1]}, {name: copy, literals: [HOST=unset]}]
generators: [tool.yaml]
replacements: [{source: {kind: Service}, targets: [{select: {name: copy}, fieldPaths: [data.HOST]}]}]
";

const POD: &str = "\
apiVersion: v1
kind: Pod
metadata: {name: app}
spec:
  containers:
  - name: made
    image: app:1
    envFrom: [{configMapRef: {name: made}}, {configMapRef: {name: own}}, {configMapRef: {name: copy}}]
";

const TOOL: &str = "\
apiVersion: x.test/v1
kind: Tool
metadata: {name: tool, annotations: {config.kubernetes.io/function: 'exec: {path: ./tool.sh}'}}
";

/// The Pod refers to an object that is built without the function, and the ConfigMap gets a hash.
const SCRIPT: &str = "cat >/dev/null; cat <<E
{apiVersion: v1, kind: ConfigMap, metadata: {name: made, annotations: {kustomize.config.k8s.io/needs-hash: 'true'}}}
---
{apiVersion: v1, kind: Service, metadata: {name: db}}
---
{apiVersion: v1, kind: Pod, metadata: {name: db}, spec: {containers: [{name: c, envFrom: [{configMapRef: {name: own}}]}]}}
E";

fn project() -> Project {
    let project = Project::with(&[("kustomization.yaml", KUSTOMIZATION), ("pod.yaml", POD), ("tool.yaml", TOOL)]);
    project.write_program("tool.sh", SCRIPT);
    project
}

fn in_full(project: &Project, flags: &[&str]) -> Run {
    project.cmgen(&[&["test", ".", "--enable-alpha-plugins", "--enable-exec"], flags].concat())
}

#[test]
fn a_full_snapshot_neither_fails_nor_shrinks() {
    let project = project();
    in_full(&project, &["--update"]).succeeds();
    let full = project.read(".cmgen.snap");
    project
        .cmgen(&["test"])
        .succeeds()
        .stdout_is("1 passed, 1 compared only in part\n")
        .stderr_has("skipped part of .");
    project.cmgen(&["test", "--fail-on-skip"]).exits(1);
    project.cmgen(&["test", "--update"]).succeeds();
    assert_eq!(project.read(".cmgen.snap"), full);
}

#[test]
fn a_change_to_what_was_built_fails_and_its_update_holds_for_a_full_build() {
    let project = project();
    in_full(&project, &["--update"]).succeeds();
    project.replace("pod.yaml", "app:1", "app:2").replace(
        "kustomization.yaml",
        "[A=1]}",
        "[A=2]}, {name: new, literals: [B=1]}",
    );
    project.cmgen(&["test"]).exits(1).stdout_has("app:1 → app:2").stdout_has("A: 1 → 2").never_says("(removed)");
    project.cmgen(&["test", "--update"]).succeeds().stdout_has("updated");
    project.cmgen(&["test"]).succeeds();
    in_full(&project, &[]).succeeds().stdout_is("1 passed\n");
}

#[test]
fn a_partial_snapshot_says_so_and_is_compared_in_full() {
    let project = project();
    project.cmgen(&["test", "--update"]).succeeds();
    assert!(project.read(".cmgen.snap").starts_with("cmgen snapshot v1\n# partial: built without plugins\napiVersion"));
    in_full(&project, &[]).exits(1).stdout_has("Service p-db (added)");
    project
        .replace("kustomization.yaml", "[pod.yaml]", "[]")
        .cmgen(&["test"])
        .exits(1)
        .stdout_has("Pod p-app (removed)");
}

#[test]
fn an_unreadable_snapshot_is_not_replaced_by_a_partial_one() {
    let project = project();
    project.write(".cmgen.snap", "cmgen snapshot v1\n<<<<<<< ours\na: [").cmgen(&["test", "--update"]).exits(1);
    assert!(project.read(".cmgen.snap").contains("ours"));
}
