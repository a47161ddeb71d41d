//! `check` and `diff` on overlays of which a chart, a function or a URL cannot be had.

use serde_json::{Value, json};

use crate::support::Project;

const CHART: &str = "helmCharts: [{name: db, repo: 'https://charts.invalid', version: 1.0.0}]\n";
const MISTAKE: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: own}\ndata: {DECKS: 2}\n";
const SOUND: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: own}\ndata: {DECKS: two}\n";
const FUNCTION: &str = "\
apiVersion: x.test/v1
kind: Tool
metadata: {name: tool, annotations: {config.kubernetes.io/function: 'exec: {path: ./tool}'}}
";
const CIPHERTEXT: &str = "ENC[AES256_GCM,data:eA==,iv:eA==,tag:eA==,type:str]";

fn overlay(fields: &str, object: &str) -> Project {
    let kustomization = format!("bases: [own.yaml]\n{fields}");
    let project = Project::with(&[("kustomization.yaml", &kustomization), ("own.yaml", object)]);
    if fields.contains("tool.yaml") {
        project.write("tool.yaml", FUNCTION);
    }
    project
}

fn check(project: &Project) -> Value {
    project.cmgen(&["check", "--offline", "--format=json"]).json()
}

fn column<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap_or("")).collect()
}

#[test]
fn a_mistake_is_found_beside_each_kind_of_missing_part() {
    for (fields, part, needs) in [
        (CHART, "chart", "helm"),
        ("resources: ['https://files.invalid/a.yaml']", "resources", "network"),
        ("resources: ['https://git.invalid/a/b//c?ref=v1']", "base", "network"),
        ("components: ['https://git.invalid/a/b//c?ref=v1']", "component", "network"),
        ("patches: [{path: 'https://files.invalid/a.yaml'}]", "transformer", "network"),
        ("configMapGenerator: [{name: a, files: ['https://files.invalid/a']}]", "generator", "network"),
        ("generators: [tool.yaml]", "generator", "plugins"),
        ("transformers: [tool.yaml]", "transformer", "plugins"),
        ("validators: [tool.yaml]", "validator", "plugins"),
    ] {
        let project = overlay(fields, MISTAKE);
        let report = check(&project);
        assert_eq!(column(&report["findings"], "rule"), ["not-a-string"], "{fields}");
        let left_out = &report["skipped"][0]["leftOut"];
        assert_eq!((column(left_out, "part"), column(left_out, "needs")), (vec![part], vec![needs]), "{fields}");
        project.cmgen(&["build", "--offline"]).refuses();
    }
}

#[test]
fn what_was_left_out_is_said_and_fails_only_on_request() {
    let project = overlay(CHART, SOUND);
    let run = project.cmgen(&["check"]).succeeds().stderr_has("skipped part of .: the chart `db` needs helm");
    run.stderr_has("no findings in 1 overlay, 1 checked only in part");
    project.cmgen(&["check", "--fail-on-skip"]).exits(1);
    assert_eq!(check(&project)["skipped"][0]["partial"], true);
}

const STEPS: [&str; 5] = [
    "patches: [{patch: '{apiVersion: apps/v1, kind: Deployment, metadata: {name: db}}'}]",
    "replicas: [{name: db, count: 2}]",
    "replacements: [{source: {kind: Service}, targets: [{select: {name: own}, fieldPaths: [data.DECKS]}]}]",
    "vars: [{name: DB, objref: {apiVersion: v1, kind: Service, name: db}}]",
    "configMapGenerator: [{name: db, behavior: merge, literals: [A=b]}]",
];

#[test]
fn a_step_whose_object_may_be_left_out_is_not_checked() {
    for step in STEPS {
        let project = overlay(&format!("resources: [base]\n{step}"), SOUND);
        let report = check(project.write("base/kustomization.yaml", CHART));
        assert_eq!(report["findings"], json!([]), "{step}");
        assert_eq!(column(&report["skipped"][0]["leftOut"], "part"), ["chart", "step"], "{step}");
    }
    let selectors = "images: [{name: db, newTag: v2}]\npatches: [{target: {name: db}, patch: '[{\"op\": \"remove\", \"path\": \"/a\"}]'}]";
    assert_eq!(check(&overlay(&format!("{CHART}{selectors}"), SOUND))["findings"], json!([]));
}

#[test]
fn a_base_that_cannot_reach_the_missing_part_is_checked_in_full() {
    let project = overlay("resources: [chart, base]", SOUND);
    project.write("chart/kustomization.yaml", CHART);
    for (fields, rule) in [(STEPS[0], "build-failed"), ("images: [{name: db, newTag: v2}]", "no-effect")] {
        project.write("base/kustomization.yaml", fields);
        assert_eq!(column(&check(&project)["findings"], "rule"), [rule]);
    }
}

#[test]
fn an_object_that_a_missing_step_may_complete_is_not_faulted_for_it() {
    let secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: SET_LATER}\ntype: kubernetes.io/tls\n";
    let patch = "patches: [{target: {kind: Secret}, patch: '- {op: remove, path: /data/old}'}]";
    let project = overlay(&format!("components: ['https://git.invalid/a/b//c']\n{patch}"), secret);
    assert_eq!(check(&project)["findings"], json!([]));
}

#[test]
fn one_run_names_every_missing_file() {
    let fields = "\
resources: [a.yaml, base, b.yaml]
configMapGenerator: [{name: g, envs: [c.env], files: [d, key=e]}]
patches: [{path: f.yaml}, {patch: '{apiVersion: v1, kind: Pod, metadata: {name: in-a}}'}]
helmCharts: [{name: db, repo: 'https://charts.invalid', valuesFile: g.yaml}]
";
    let project = overlay(fields, SOUND);
    project.write("base/kustomization.yaml", "configurations: [h.yaml]");
    let report = check(&project);
    let mut named: Vec<_> =
        column(&report["findings"], "message").iter().map(|it| it.rsplit('`').nth(1).unwrap()).collect();
    named.sort_unstable();
    assert_eq!(named, ["a.yaml", "b.yaml", "c.env", "d", "e", "f.yaml", "g.yaml", "h.yaml"]);
    project.cmgen(&["build"]).refuses().stderr_has("`a.yaml` does not").never_says("`b.yaml` does not");
}

fn with_ksops(reads: &str) -> Project {
    let pod = format!(
        "apiVersion: v1\nkind: Pod\nmetadata: {{name: p}}\nspec:\n  containers:\n  - name: c\n    image: i\n    \
         env: [{{name: A, valueFrom: {{secretKeyRef: {reads}}}}}]\n"
    );
    let project = overlay("generators: [ksops.yaml]", &pod);
    let sources =
        "files: [db.enc.yaml]\nsecretFrom: [{metadata: {name: api}, envs: [a.env], binaryFiles: [KEY=key.bin]}]";
    project.write("ksops.yaml", format!("apiVersion: viaduct.ai/v1\nkind: ksops\nmetadata: {{name: k}}\n{sources}"));
    let secret = format!("apiVersion: v1\nkind: Secret\nmetadata: {{name: db}}\ndata:\n  PASSWORD: {CIPHERTEXT}\n");
    project.write("db.enc.yaml", format!("{secret}sops:\n  mac: {CIPHERTEXT}\n"));
    project.write("a.env", format!("TOKEN={CIPHERTEXT}\nsops_mac={CIPHERTEXT}\n"));
    project.write("key.bin", json!({"data": CIPHERTEXT, "sops": {"mac": CIPHERTEXT}}).to_string());
    project
}

#[test]
fn the_keys_of_a_ksops_generator_are_known_without_decrypting() {
    for reads in ["{name: db, key: PASSWORD}", "{name: api, key: TOKEN}", "{name: api, key: KEY}"] {
        let report = check(&with_ksops(reads));
        assert_eq!(report["findings"], json!([]), "{reads}");
        assert_eq!(column(&report["skipped"][0]["leftOut"], "part"), ["decryption"]);
    }
    for reads in ["{name: db, key: PASWORD}", "{name: api, key: sops_mac}"] {
        assert_eq!(column(&check(&with_ksops(reads))["findings"], "rule"), ["missing-key"], "{reads}");
    }
}

#[test]
fn a_file_that_ksops_would_refuse_is_an_error() {
    let project = with_ksops("{name: db, key: PASSWORD}");
    project
        .remove("db.enc.yaml")
        .remove("a.env")
        .cmgen(&["check"])
        .exits(1)
        .stdout_has("`db.enc.yaml` does not exist")
        .stdout_has("`a.env` does not exist");
    let project = with_ksops("{name: db, key: PASSWORD}");
    project
        .write("a.env", "TOKEN=hunter2")
        .cmgen(&["check"])
        .exits(1)
        .stdout_has("not encrypted")
        .never_says("hunter2");
}

#[test]
fn diff_compares_what_was_built_and_says_what_was_not() {
    let project = overlay(CHART, SOUND);
    project.commit("first");
    let diff = |flag: &str| project.cmgen(&["diff", ".", "--since", "HEAD", flag]);
    diff("--format=markdown").succeeds().stdout_has("**Not compared**").stderr_has("the chart `db`");
    diff("--fail-on-skip").exits(2);
    project.replace("own.yaml", "two", "three");
    diff("--format=text").exits(1).stdout_has("DECKS: two → three");
    assert_eq!(diff("--format=json").json()["skipped"][0]["leftOut"][0]["needs"], "helm");
}

#[test]
fn diff_does_not_call_removed_what_may_have_moved_into_a_missing_part() {
    let project = overlay("", SOUND);
    project.commit("first");
    project
        .write("kustomization.yaml", CHART)
        .cmgen(&["diff", ".", "--since", "HEAD"])
        .succeeds()
        .stderr_has("skipped");
}
