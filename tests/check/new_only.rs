//! `check --new-only`.

use super::{FROM_ENV, NONE, findings};
use crate::support::Project;

const NEW_ONLY: [&str; 2] = ["--since=HEAD", "--new-only"];

const READS_A_KEY: &str = "\
apiVersion: v1
kind: Pod
metadata: {name: app}
spec:
  containers:
  - name: app
    image: app
    env:
    - name: A
      valueFrom: {configMapKeyRef: {name: app, key: A}}
";

fn committed(files: &[(&str, &str)]) -> Project {
    let project = Project::with(files);
    project.commit("Start");
    project
}

/// `one` and `two` over a base whose env file has a finding.
fn two_overlays() -> Project {
    committed(&[
        ("base/kustomization.yaml", FROM_ENV.1),
        ("base/app.env", "A=\"x\"\n"),
        ("one/kustomization.yaml", "resources: [../base]\n"),
        ("two/kustomization.yaml", "resources: [../base]\n"),
    ])
}

#[test]
fn only_what_the_change_brought_is_reported_and_fixed() {
    let project = committed(&[FROM_ENV, ("app.env", "A=\"x\"\nB=\"x\"\n")]);
    project.write("app.env", "PORT=1\r\nB=\"edited\"\r\nA=\"x\"\r\n");
    project.cmgen(&["check", "--since=HEAD"]).exits(1);
    project.cmgen(&["check", "--since=HEAD", "--new-only"]).succeeds().stderr_has("2 findings that existed before");
    project.write("app.env", "C=\"x\"\nA=\"x\"\n");
    assert_eq!(findings(&project, &NEW_ONLY), ["env-quotes app.env:1"]);
    project.cmgen(&["check", "--since=HEAD", "--new-only", "--fix", "--unsafe-fixes"]).succeeds();
    assert_eq!(project.read("app.env"), "C=x\nA=\"x\"\n");
}

#[test]
fn one_more_copy_of_a_finding_is_new_at_its_own_line() {
    let patch = "- target: {kind: Job, name: gone}\n  patch: '- {op: remove, path: /spec}'\n";
    let other =
        |key: &str| format!("- target: {{kind: ConfigMap}}\n  patch: '- {{op: add, path: /data/{key}, value: x}}'\n");
    let start = "configMapGenerator: [{name: app, literals: [A=1]}]\npatches:\n";
    let project = committed(&[("kustomization.yaml", &[start, &other("B"), &other("C"), patch].concat())]);
    project.write("kustomization.yaml", [start, patch, &other("B"), &other("C"), patch].concat());
    assert_eq!(findings(&project, &NEW_ONLY), ["no-effect kustomization.yaml:3"]);
}

#[test]
fn a_renamed_directory_keeps_its_findings_and_a_copy_gets_new_ones() {
    let project = committed(&[
        ("old/kustomization.yaml", FROM_ENV.1),
        ("old/app.env", "A=\"x\"\n"),
        ("broken/kustomization.yaml", "resources: [gone.yaml]\n"),
    ]);
    project.copy(&project.path("old"), "copy");
    assert_eq!(findings(&project, &NEW_ONLY), ["env-quotes copy/app.env:1"]);
    project.remove("old").git(&["mv", "broken", "still-broken"]);
    assert_eq!(findings(&project, &NEW_ONLY), NONE);
    assert_eq!(findings(&project, &NEW_ONLY[..1]).len(), 2);
}

#[test]
fn a_new_overlay_does_not_bring_the_findings_of_its_base() {
    let project = two_overlays();
    project.write("added/kustomization.yaml", "resources: [../base]\nnamePrefix: added-\n");
    assert_eq!(findings(&project, &NEW_ONLY[..1]), ["env-quotes base/app.env:1"]);
    assert_eq!(findings(&project, &NEW_ONLY), NONE);
}

#[test]
fn a_finding_that_spreads_to_another_overlay_is_new() {
    let overlay =
        |key: &str| format!("resources: [../base]\nconfigMapGenerator: [{{name: app, literals: [{key}=1]}}]\n");
    let project = committed(&[
        ("base/kustomization.yaml", "resources: [pod.yaml]\n"),
        ("base/pod.yaml", READS_A_KEY),
        ("one/kustomization.yaml", &overlay("B")),
        ("two/kustomization.yaml", &overlay("A")),
    ]);
    project.write("two/kustomization.yaml", overlay("B"));
    assert_eq!(findings(&project, &NEW_ONLY), ["missing-key base/pod.yaml:10"]);
    project.write("base/pod.yaml", format!("# The shop.\n{READS_A_KEY}"));
    project.cmgen(&["check", "--since=HEAD", "--new-only"]).exits(1).stdout_has("this is new only in two");
    project.write("two/kustomization.yaml", overlay("A"));
    project.write("one/kustomization.yaml", overlay("B") + "namePrefix: one-\n");
    assert_eq!(findings(&project, &NEW_ONLY), NONE);
}

#[test]
fn a_rule_over_all_overlays_sees_the_earlier_repository_whole() {
    let component =
        "kind: Component\npatches:\n- target: {kind: Pod}\n  patch: '- {op: add, path: /spec/hostname, value: a}'\n";
    let overlay = "components: [../extra]\nconfigMapGenerator: [{name: app, literals: [A=1]}]\n";
    let project = committed(&[
        ("extra/kustomization.yaml", component),
        ("one/kustomization.yaml", &format!("{overlay}resources: [pod.yaml]\n")),
        ("one/pod.yaml", READS_A_KEY),
        ("two/kustomization.yaml", overlay),
    ]);
    project.write("two/kustomization.yaml", format!("# Edited.\n{overlay}"));
    assert_eq!(findings(&project, &NEW_ONLY), NONE);
    // Only the overlay that is removed had what the patch is for.
    project
        .remove("one")
        .cmgen(&["check", "--since=HEAD", "--new-only", "--min-severity=hint"])
        .stdout_has("matches no object");
}

#[test]
fn it_needs_something_earlier_and_takes_the_index_too() {
    let project = two_overlays();
    project.cmgen(&["check", "--new-only"]).exits(2).stderr_has("--since");
    project.write("base/app.env", "B=\"x\"\nA=\"x\"\n").git(&["add", "."]);
    assert_eq!(findings(&project, &["--staged", "--new-only"]), ["env-quotes base/app.env:1"]);
}

#[test]
fn the_old_findings_of_an_app_are_left_out_too() {
    let project = Project::from_testdata("flux");
    project.replace("apps/mail/relay.yaml", "${domain}", "${domian}").commit("Start");
    project.replace("apps/mail/relay.yaml", "data:\n  HOST", "data:\n  FROM: mail@${sender}\n  HOST");
    assert_eq!(findings(&project, &NEW_ONLY[..1]).len(), 2);
    assert_eq!(findings(&project, &NEW_ONLY), ["undefined-variable apps/mail/relay.yaml:6"]);
}
