//! `cmgen explain`.

use serde_json::Value;

use super::workload;
use crate::support::Project;

/// Each step of a key's history, as `step file:line value`.
fn history(project: &Project, folder: &str, key: &str) -> Vec<String> {
    let report = project.cmgen(&["explain", folder, "app", key, "--format", "json"]).succeeds().json();
    let place = |it: &Value| format!("{}:{}", it["file"].as_str().unwrap().replace('\\', "/"), it["line"]);
    let step = |it: &Value| {
        let from = if it["from"].is_null() { String::new() } else { format!(" from {}", place(&it["from"])) };
        format!("{} {} {}{from}", it["step"].as_str().unwrap(), place(it), it["value"].as_str().unwrap_or("-"))
    };
    report["objects"][0]["keys"][0]["history"].as_array().unwrap().iter().map(step).collect()
}

const PATCHES: &str = "\
resources: [../base]
patches:
- patch: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: app}
    data:
      A: patched
      B: null
- target: {name: app}
  patch: |
    - {op: replace, path: /data/A, value: again}
    - {op: remove, path: /data/C}
    - {op: move, from: /data/D, path: /data/E}
replacements:
- source: {name: app, fieldPath: data.E}
  targets:
  - {select: {name: app}, fieldPaths: [data.A]}
";

#[test]
fn follows_a_key_through_patches_and_replacements() {
    let project = Project::with(&[
        ("base/kustomization.yaml", "configMapGenerator: [{name: app, envs: [env]}]"),
        ("base/env", "A=a\nB=b\nC=c\nD=d\nF=1.10\n"),
        ("top/kustomization.yaml", PATCHES),
    ]);
    let steps = |key| history(&project, "top", key);
    let expected = [
        "generator base/env:1 a",
        "patch top/kustomization.yaml:8 patched",
        "patch top/kustomization.yaml:12 again",
        "replacement top/kustomization.yaml:18 d from base/env:4",
    ];
    assert_eq!(steps("A"), expected);
    assert_eq!(steps("B"), ["generator base/env:2 b", "patch top/kustomization.yaml:9 -"]);
    assert_eq!(steps("C"), ["generator base/env:3 c", "patch top/kustomization.yaml:13 -"]);
    assert_eq!(steps("D"), ["generator base/env:4 d", "patch top/kustomization.yaml:14 -"]);
    assert_eq!(steps("E"), ["patch top/kustomization.yaml:14 d from base/env:4"]);
    assert_eq!(steps("F"), ["generator base/env:5 1.10"]);
    insta::assert_snapshot!(project.cmgen(&["explain", "top"]));
}

#[test]
fn shows_what_a_later_dotenv_a_removal_and_a_replace_took_away() {
    let merge = "resources: [../base]\nconfigMapGenerator:\n- name: app\n  behavior: merge\n  remove:\n  - B\n  - A\n  literals: [A=3]";
    let project = Project::with(&[
        ("base/kustomization.yaml", "configMapGenerator: [{name: app, dotenvs: [one, two]}]"),
        ("base/one", "A=1\nB=1\n"),
        ("base/two", "A=2\n"),
        ("mid/kustomization.yaml", merge),
        ("top/kustomization.yaml", "resources: [../mid]\nconfigMapGenerator: [{name: app, behavior: replace}]"),
    ]);
    let expected = [
        "generator base/one:1 1",
        "generator base/two:1 2",
        "remove mid/kustomization.yaml:7 -",
        "merge mid/kustomization.yaml:8 3",
        "replace top/kustomization.yaml:2 -",
    ];
    assert_eq!(history(&project, "top", "A"), expected);
}

#[test]
fn the_generators_extensions_read_well() {
    insta::assert_snapshot!(Project::from_testdata("mail").cmgen(&["explain", "production"]));
}

#[test]
fn takes_any_name_that_the_object_has_had() {
    let project = Project::from_testdata("shop");
    let explain = |name: &str| project.cmgen(&["explain", "overlays/production", name, "IMAP_PORT"]);
    let expected = explain("shop-env").succeeds().stdout;
    let hashed = expected.lines().next().unwrap().trim_start_matches("ConfigMap shop/");
    for name in ["prod-shop-env", hashed, "shop/shop-env", "configmap/shop-env"] {
        explain(name).succeeds().stdout_is(&expected).stderr_is_empty();
    }
    explain("prod-shop-env-2222222222").succeeds().stdout_is(&expected).stderr_has("built from different values");
    explain("secret/shop-env").refuses();
    explain("shop-evn").refuses().stderr_has("did you mean `shop-env`?");
    project.cmgen(&["explain", "overlays/production", "shop-env", "IMAP_PROT"]).refuses().stderr_has("`IMAP_PORT`?");
}

#[test]
fn a_deleted_object_is_traced_to_its_patch() {
    let patch = "patches: [{patch: '{apiVersion: v1, kind: ConfigMap, metadata: {name: app}, $patch: delete}'}]";
    let project = Project::with(&[("kustomization.yaml", &format!("configMapGenerator: [{{name: app}}]\n{patch}"))]);
    project.cmgen(&["explain", ".", "app"]).refuses().stderr_has("is deleted").stderr_has("kustomization.yaml:2");
}

#[test]
fn says_who_reads_each_key_and_who_misses_it() {
    let variables = "env: [{name: X, valueFrom: {configMapKeyRef: {name: app, key: A}}}, \
                     {name: Z, valueFrom: {configMapKeyRef: {name: app, key: GONE}}}]";
    let projected =
        "volumes: [{name: v, projected: {sources: [{configMap: {name: app, items: [{key: B, path: b}]}}]}}]";
    let objects = [
        workload("Deployment", "keys", variables, ""),
        workload("Deployment", "all", "envFrom: [{prefix: P_, configMapRef: {name: app, optional: true}}]", ""),
        workload("StatefulSet", "items", "volumeMounts: [{name: v, mountPath: /etc}]", projected),
        workload(
            "Job",
            "file",
            "volumeMounts: [{name: v, mountPath: /a, subPath: A}]",
            "volumes: [{name: v, configMap: {name: app}}]",
        ),
        workload("Rollout", "unhashed", "envFrom: [{configMapRef: {name: app}}]", ""),
    ];
    let kustomization = "resources: [objects.yaml]\nconfigMapGenerator: [{name: app, literals: [A=1, B=2]}]";
    let project = Project::with(&[("kustomization.yaml", kustomization), ("objects.yaml", &objects.concat())]);
    insta::assert_snapshot!(project.cmgen(&["explain", ".", "app"]));
    insta::assert_snapshot!(project.cmgen(&["explain", ".", "app", "B", "--format", "json"]));
}

#[test]
fn never_shows_a_secret_or_a_control_character() {
    let base = "\
secretGenerator: [{name: db, dotenvs: [one, two]}]
configMapGenerator: [{name: app, literals: ['conf={password: x}', \"note=\\e[2J\"]}]
replacements:
- source: {kind: Secret, fieldPath: data.password}
  targets: [{select: {kind: ConfigMap}, fieldPaths: [data.conf.password]}]";
    let top = "\
resources: [../base]
configMapGenerator:
- {name: app, behavior: merge, literals: ['conf={user: me}'], mergeValues: [{key: conf, format: yaml}]}
patches:
- {target: {kind: Secret}, patch: '[{\"op\": \"add\", \"path\": \"/stringData\", \"value\": {\"password\": \"hunter3\"}}]'}";
    let project = Project::with(&[
        ("base/kustomization.yaml", base),
        ("base/one", "password=hunter1"),
        ("base/two", "password=hunter2"),
        ("top/kustomization.yaml", top),
    ]);
    for format in ["text", "json"] {
        let run = project.cmgen(&["explain", "top", "--format", format]).succeeds().stdout_has("mergeValues");
        run.never_says("hunter").never_says("aHVudGVy").never_says("\u{1b}");
    }
}

const SHADOWING: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  template:
    spec:
      containers:
      - name: main
        envFrom: [configMapRef: {name: app}, secretRef: {name: login}, {prefix: X_, secretRef: {name: elsewhere}}]
        env:
        - {name: MODE, value: fixed}
        - {name: URL, value: 'http://$(HOST)/$(MODE)'}
        - {name: DSN, value: 'db://$(PASSWORD)@$(HOST)'}
        - {name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
        volumeMounts: [{name: app, mountPath: /etc/app}, {name: empty, mountPath: /etc/app/HOST}]
      volumes: [{name: app, configMap: {name: app}}, {name: empty, emptyDir: {}}]
";

fn with_shadowed_keys() -> Project {
    let kustomization = "\
resources: [web.yaml]
configMapGenerator: [{name: app, envs: [app.env]}]
secretGenerator: [{name: login, literals: [PASSWORD=hunter2]}]
generatorOptions: {disableNameSuffixHash: true}";
    Project::with(&[
        ("kustomization.yaml", kustomization),
        ("web.yaml", SHADOWING),
        ("app.env", "HOST=db\nMODE=live\n"),
    ])
}

#[test]
fn shows_each_variable_and_file_of_a_workload() {
    let project = with_shadowed_keys();
    insta::assert_snapshot!(project.cmgen(&["explain", ".", "Deployment/web"]));
    project.cmgen(&["explain", ".", "web", "--format", "json"]).succeeds().never_says("hunter").never_says("aHVudGVy");
    let report = project.cmgen(&["explain", ".", "Deployment/web", "MODE", "--format", "json"]).succeeds().json();
    let variable = &report["objects"][0]["containers"][0]["variables"][0];
    assert_eq!((&variable["value"], &variable["line"]), (&"fixed".into(), &11.into()));
    assert_eq!(variable["overrides"][0]["file"], "app.env");
    project.cmgen(&["explain", ".", "web", "NODES"]).refuses().stderr_has("did you mean `NODE`?");
}

#[test]
fn a_shadowed_key_is_not_read() {
    let project = with_shadowed_keys();
    let report = project.cmgen(&["explain", ".", "app", "MODE", "--format", "json"]).succeeds().json();
    let key = &report["objects"][0]["keys"][0];
    assert_eq!(key["readers"].as_array().unwrap().iter().map(|it| &it["as"]).collect::<Vec<_>>(), ["/etc/app/MODE"]);
    assert_eq!(key["unreadBy"][0]["overriddenAt"]["line"], 11);
    project.cmgen(&["explain", ".", "app"]).succeeds().stdout_has("$MODE is overridden");

    project.copy(with_shadowed_keys().replace("app.env", "live", "test").root(), "next");
    let run = project.cmgen(&["diff", ".", "next"]);
    run.stdout_has("from a volume").never_says("into its environment");
}
