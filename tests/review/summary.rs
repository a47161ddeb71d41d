//! What `diff --since` puts first, and what it shows only once.

use serde_json::{Value, json};

use super::workload;
use crate::support::{Project, Run};

fn diff(project: &Project, format: &str) -> Run {
    project.cmgen(&["diff", ".", "--since", "HEAD", "--format", format]).exits(1)
}

/// One overlay whose objects change from the first text to the second.
fn changing(old: &str, new: &str) -> Project {
    let project = Project::with(&[("kustomization.yaml", "resources: [objects.yaml]"), ("objects.yaml", old)]);
    project.commit("Start");
    project.write("objects.yaml", new);
    project
}

/// Each object of one of the first overlay's lists, with its reasons.
fn listed(project: &Project, list: &str) -> Vec<String> {
    let line = |it: &Value| format!("{} {}", it["name"].as_str().unwrap(), it["reasons"]);
    diff(project, "json").json()["overlays"][0][list].as_array().unwrap().iter().map(line).collect()
}

fn claim(name: &str, metadata: &str, storage: &str) -> String {
    let spec = format!("{{accessModes: [ReadWriteOnce], resources: {{requests: {{storage: {storage}}}}}}}");
    format!(
        "---\n{{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {{name: {name}, {metadata}}}, spec: {spec}}}\n"
    )
}

#[test]
fn a_change_to_a_base_is_shown_once_in_every_format() {
    let project = Project::with(&[
        (
            "base/kustomization.yaml",
            "resources: [claim.yaml, web.yaml]\nconfigMapGenerator: [{name: app, envs: [env]}]",
        ),
        ("base/claim.yaml", &claim("data", "", "1Gi")),
        ("base/web.yaml", &workload("Deployment", "web", "envFrom: [{configMapRef: {name: app}}]", "")),
        ("base/env", "PORT=1"),
    ]);
    for site in ["a", "b", "c", "d"] {
        project.write(
            format!("{site}/kustomization.yaml"),
            format!("resources: [../base]\ncommonAnnotations: {{at: {site}}}"),
        );
    }
    project.commit("Start");
    project.write("base/env", "PORT=2").replace("base/claim.yaml", "name: data", "name: uploads").replace(
        "d/kustomization.yaml",
        "at: d",
        "at: e",
    );
    project.write("c/kustomization.yaml", project.read("c/kustomization.yaml") + "\nreplicas: [{name: web, count: 2}]");

    insta::assert_snapshot!("shown_once_as_text", diff(&project, "text").stdout);
    insta::assert_snapshot!("shown_once_as_markdown", diff(&project, "markdown").stdout);
    let report = diff(&project, "json").json();
    assert_eq!(report["summary"], json!({"changed": 4, "same": 0, "failed": 0, "deleted": 4, "refused": 0}));
    let overlays = Vec::from_iter(report["groups"][0].as_array().unwrap().iter().map(|it| &it["overlay"]));
    assert_eq!(overlays, [0, 1, 2]);
}

#[test]
fn what_differs_only_where_it_is_cut_is_not_taken_for_the_same() {
    let object =
        |name: &str, spec: &str| format!("---\n{{apiVersion: x/v1, kind: X, metadata: {{name: {name}}}{spec}}}\n");
    let spec = |last: u32| format!(", spec: {:?}", Vec::from_iter((0..100).chain([last])));
    let project = changing(&(object("a", "") + &object("b", "")), &(object("a", &spec(1)) + &object("b", &spec(2))));
    diff(&project, "text").stdout_has("X a\n").stdout_has("X b\n");
}

#[test]
fn a_renamed_or_removed_object_is_deleted_unless_it_asks_to_stay() {
    let stays = "annotations: {kustomize.toolkit.fluxcd.io/prune: disabled}";
    let service = "---\n{apiVersion: v1, kind: Service, metadata: {name: web}}\n";
    let old = claim("data", "", "1Gi") + service + &claim("kept", stays, "7Gi").replace("Once", "Many");
    let project = changing(&old, &claim("data-2", "", "1Gi"));
    let lost = r#"data ["its data is lost, unless the volume's reclaim policy is Retain","data-2 is a new object"]"#;
    assert_eq!(listed(&project, "deleted"), [lost, "web []"]);
    diff(&project, "text").stdout_has("\n\nWill be deleted:\n  PersistentVolumeClaim data:\n");
}

#[test]
fn a_moved_overlay_and_a_new_hash_delete_nothing() {
    let project = Project::with(&[
        ("old/kustomization.yaml", "resources: [web.yaml]"),
        ("old/web.yaml", &workload("Deployment", "web", "", "")),
        ("other/kustomization.yaml", "configMapGenerator: [{name: app, literals: [A=1]}]"),
    ]);
    project.commit("Start");
    project.replace("other/kustomization.yaml", "A=1", "A=2").git(&["mv", "old", "new"]);
    diff(&project, "text").never_says("Will be deleted");
}

/// Two Flux apps of one cluster. The first has a claim and a Service.
fn apps(settings: &str) -> Project {
    let app = |name: &str| {
        let spec = format!("{{path: {name}, sourceRef: {{kind: GitRepository, name: flux-system}}, {settings}}}");
        format!(
            "---\n{{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {{name: {name}}}, spec: {spec}}}\n"
        )
    };
    let project = Project::with(&[
        ("cluster/apps.yaml", &(app("one") + &app("two"))),
        ("one/claim.yaml", &claim("data", "", "2Gi")),
        ("one/service.yaml", "{apiVersion: v1, kind: Service, metadata: {name: web}}"),
        ("one/stays.yaml", &claim("one", "", "1Gi")),
        ("two/stays.yaml", &claim("two", "", "1Gi")),
    ]);
    project.commit("Start");
    project
}

#[test]
fn a_move_between_apps_is_listed_where_losing_the_race_loses_data() {
    let project = apps("prune: true");
    project.git(&["mv", "one/claim.yaml", "one/service.yaml", "two"]);
    let deleted = listed(&project, "deleted");
    assert!(matches!(&deleted[..], [only] if only.starts_with("data ") && only.contains("it moves to")), "{deleted:?}");
}

#[test]
fn an_app_that_does_not_prune_deletes_nothing_and_one_that_forces_fails_at_nothing() {
    for (settings, count) in [("prune: true", 1), ("prune: false, force: true", 0)] {
        let project = apps(settings);
        project.replace("one/claim.yaml", "2Gi", "1Gi").git(&["rm", "-q", "one/service.yaml"]);
        assert_eq!([listed(&project, "deleted").len(), listed(&project, "refused").len()], [count; 2], "{settings}");
    }
}

#[test]
fn two_overlays_are_no_transition() {
    let project = Project::with(&[
        ("a/kustomization.yaml", "resources: [claim.yaml]"),
        ("a/claim.yaml", &claim("data", "", "1Gi")),
        ("b/kustomization.yaml", "resources: [../a]\nnamePrefix: b-"),
    ]);
    project.cmgen(&["diff", "a", "b"]).exits(1).never_says("Will be deleted");
}

#[test]
fn a_change_that_the_server_refuses_is_named_unless_the_object_asks_to_be_replaced() {
    let forced = "annotations: {kustomize.toolkit.fluxcd.io/force: enabled}";
    let claims = |storage| claim("a", "", storage) + &claim("b", forced, storage);
    assert_eq!(
        listed(&changing(&claims("1Gi"), &claims("1000Mi")), "refused"),
        [r#"a ["the size of a claim cannot be reduced"]"#]
    );
    assert_eq!(listed(&changing(&claims("1G"), &claims("1000Mi")), "refused"), [""; 0]);
}

#[test]
fn reloader_restarts_what_its_annotations_ask_for() {
    let reads = "envFrom: [{configMapRef: {name: app}}]";
    let annotated = |name: &str, annotations: &str, container| {
        workload("Deployment", name, container, "").replacen(
            "}, spec",
            &format!(", annotations: {{{annotations}}}}}, spec"),
            1,
        )
    };
    let workloads = [
        annotated("auto", "reloader.stakater.com/auto: 'true'", reads),
        annotated("named", "configmap.reloader.stakater.com/reload: 'other, ap+'", ""),
        annotated("unread", "reloader.stakater.com/auto: 'true'", ""),
        annotated("secrets", "secret.reloader.stakater.com/auto: 'true'", reads),
        annotated("unmatched", "reloader.stakater.com/search: 'true'", reads),
        annotated(
            "excluded",
            "reloader.stakater.com/auto: 'true', configmaps.exclude.reloader.stakater.com/reload: app",
            reads,
        ),
    ];
    let objects = |value| {
        format!(
            "{{apiVersion: v1, kind: ConfigMap, metadata: {{name: app}}, data: {{A: {value}}}}}\n{}",
            workloads.concat()
        )
    };
    let project = changing(&objects("a"), &objects("b"));
    let names =
        |list| Vec::from_iter(listed(&project, list).iter().map(|line| line.split(' ').next().unwrap().to_owned()));
    assert_eq!(names("restarts"), ["auto", "named"]);
    assert_eq!(names("notRestarted"), ["excluded", "secrets", "unmatched"]);
}

#[test]
fn the_data_that_sops_keeps_takes_one_line() {
    let secret = |round: &str, recipient: &str| {
        let encrypted = format!("'ENC[AES256_GCM,data:{round},iv:{round},tag:{round},type:str]'");
        let sops =
            format!("{{age: [{{recipient: {recipient}, enc: {round}}}], lastmodified: {round}, mac: {encrypted}}}");
        format!(
            "{{apiVersion: v1, kind: Secret, metadata: {{name: db}}, stringData: {{A: {encrypted}}}, sops: {sops}}}"
        )
    };
    let again = diff(&changing(&secret("aa", "one"), &secret("bb", "one")), "text");
    again.stdout_has("  encrypted again with SOPS\n").never_says("lastmodified");
    diff(&changing(&secret("aa", "one"), &secret("bb", "two")), "text").stdout_has("with other keys");
}

#[test]
fn a_base_that_breaks_is_reported_once() {
    let project = Project::with(&[
        ("base/kustomization.yaml", "resources: [claim.yaml]"),
        ("base/claim.yaml", &claim("data", "", "1Gi")),
        ("a/kustomization.yaml", "resources: [../base]"),
        ("b/kustomization.yaml", "resources: [../base]"),
    ]);
    project.commit("Start");
    let run = project.write("base/claim.yaml", "[").cmgen(&["diff", ".", "--since", "HEAD"]).exits(2);
    assert_eq!(run.stdout_has("=== a and b: not compared").stderr.matches("error:").count(), 1);
}

#[test]
fn what_was_skipped_is_listed_once_and_is_not_called_the_same() {
    let project = Project::with(&[
        ("base/kustomization.yaml", "resources: ['https://manifests.invalid/app.yaml']"),
        ("a/kustomization.yaml", "resources: [../base]"),
        ("b/kustomization.yaml", "resources: [../base]"),
    ]);
    project.commit("Start");
    project.write("base/kustomization.yaml", project.read("base/kustomization.yaml") + "\nnamePrefix: new-");
    let run = project.cmgen(&["diff", ".", "--since", "HEAD", "--offline", "--format", "markdown"]).succeeds();
    run.stdout_has("No differences in the parts that could be built.").stdout_has("- `a` and `b`: cannot download");
}
