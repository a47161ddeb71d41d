//! Doing what the help of a finding says gives the result that was meant.

use super::containers::pod;
use super::{NONE, findings};
use crate::support::Project;

const KUSTOMIZATION: &str = "kustomization.yaml";

/// The help of the only finding.
#[track_caller]
fn help(project: &Project) -> String {
    let report = project.cmgen(&["check", "--min-severity=hint", "--format=json"]).json();
    let helps = Vec::from_iter(report["findings"].as_array().unwrap().iter().map(|it| it["help"].as_str().unwrap()));
    assert_eq!(helps.len(), 1, "{report:#}");
    helps[0].to_owned()
}

/// The first text in backticks.
#[track_caller]
fn quoted(help: &str) -> &str {
    help.split('`').nth(1).unwrap()
}

#[track_caller]
fn assert_cured(project: &Project, args: &[&str], meant: &str) {
    assert_eq!(findings(project, &[]), NONE);
    project.cmgen(args).succeeds().stdout_has(meant);
}

fn with_pod(kustomization: &str, lines: &str) -> Project {
    Project::with(&[
        (KUSTOMIZATION, &format!("resources: [pod.yaml]\n{kustomization}")),
        ("pod.yaml", &pod("web", lines)),
    ])
}

#[test]
fn a_path_with_a_dotted_key_is_respelt() {
    for path in ["data[\"a.b\"]", "data['a.b']", "data[a.b]", "data.[\"a.b\"]", "data.a.b"] {
        for (source, target) in [("data.new", path), (path, "data.new")] {
            let project = Project::new();
            let replacement = format!(
                "replacements:\n- source:\n    name: app\n    fieldPath: {source}\n  targets:\n  - select: {{name: app}}\n    fieldPaths:\n    - {target}"
            );
            project.write(
                KUSTOMIZATION,
                format!("configMapGenerator: [{{name: app, literals: [a.b=x, new=y]}}]\n{replacement}"),
            );
            project.replace(KUSTOMIZATION, path, quoted(&help(&project)));
            assert_cured(&project, &["build"], if source == path { "new: x" } else { "a.b: \"y\"" });
        }
    }
}

#[test]
fn a_name_inside_a_text_gets_its_prefix_or_loses_its_hash() {
    let (prefix, no_hash) = ("namePrefix: live-\n", "options: {disableNameSuffixHash: true}");
    for (prefix, options) in [(prefix, no_hash), (prefix, ""), ("", "")] {
        let generator = format!("{prefix}configMapGenerator: [{{name: app, {options}}}]");
        let project = with_pod(&generator, "\n    args: [--configmap=app]");
        let help = help(&project);
        assert_eq!(help.contains(no_hash), options.is_empty(), "{help}");
        for text in help.split('`').skip(1).step_by(2) {
            match text == no_hash {
                true => project.replace(KUSTOMIZATION, "name: app, ", &format!("name: app, {text}")),
                false => project.replace("pod.yaml", "=app", &format!("={text}")),
            };
        }
        let name = if prefix.is_empty() { "app" } else { "live-app" };
        assert_cured(&project, &["build"], &format!("name: {name}\n"));
        assert_cured(&project, &["build"], &format!("--configmap={name}\n"));
    }
}

#[test]
fn a_reference_that_missed_a_rename_gets_the_new_name() {
    let renamed = "configMapGenerator: [{name: app, literals: [A=1]}]
replacements: [{sourceValue: new, targets: [select: {kind: ConfigMap}]}]";
    let project = with_pod(renamed, "\n    envFrom: [configMapRef: {name: app}]");
    project.replace("pod.yaml", "name: app", &format!("name: {}", quoted(&help(&project))));
    assert_cured(&project, &["explain", ".", "web"], "$A = 1");
}

#[test]
fn value_from_is_moved_to_env() {
    let lines = "\n    envFrom: [{name: A, valueFrom: {configMapKeyRef: {name: app, key: a}}}]";
    let project = with_pod("configMapGenerator: [{name: app, literals: [a=1]}]", lines);
    project.cmgen(&["check"]).stdout_has("from `envFrom` to `env`").never_says("nameReference");
    project.replace("pod.yaml", "envFrom", "env");
    assert_cured(&project, &["explain", ".", "web"], "$A = 1");
}

#[test]
fn a_patch_names_the_variable_that_it_uses() {
    let project =
        with_pod("patches: [path: patch.yaml]", "\n    env: [{name: HOST, value: db}, {name: URL, value: x}]");
    project.write("patch.yaml", pod("web", "\n    env:\n    - {name: URL, value: '$(HOST):1'}"));
    project.replace("patch.yaml", "    - {name: URL", &format!("    {}\n    - {{name: URL", quoted(&help(&project))));
    assert_cured(&project, &["explain", ".", "web"], "$URL = db:1");
}

#[test]
fn a_json_patch_adds_one_key() {
    let patch = "patches:\n- target: {kind: Pod}\n  patch: '- {op: add, path: /spec/nodeSelector, value: {a/b: new}}'";
    let project = with_pod(patch, "\n  nodeSelector: {zone: old}");
    let operation = format!("{}, value: new", quoted(&help(&project)));
    project.replace(KUSTOMIZATION, "path: /spec/nodeSelector, value: {a/b: new}", &operation);
    assert_cured(&project, &["build"], "a/b: new\n    zone: old");
}

#[test]
fn a_dangling_reference_gets_the_name_that_follows_the_prefix() {
    let generator = "namePrefix: live-\nconfigMapGenerator: [{name: routes, literals: [A=1]}]";
    let project = with_pod(generator, "\n    envFrom: [configMapRef: {name: route}]");
    project.replace("pod.yaml", "name: route", &format!("name: {}", quoted(&help(&project))));
    assert_cured(&project, &["explain", ".", "web"], "$A = 1");
}

#[test]
fn a_file_is_listed() {
    let project = with_pod("patches:\n", "");
    project.write("patch.yaml", pod("web", "\n    workingDir: /srv"));
    project.replace(KUSTOMIZATION, "patches:\n", &format!("patches:\n{}", quoted(&help(&project))));
    assert_cured(&project, &["build"], "workingDir: /srv");
}

#[test]
fn a_secrets_value_is_set_under_string_data() {
    let secret = |keys| format!("{{apiVersion: v1, kind: Secret, metadata: {{name: login}}, {keys}}}");
    let project = Project::with(&[
        (KUSTOMIZATION, "resources: [secret.yaml]\npatches: [path: patch.yaml]"),
        ("secret.yaml", &secret("stringData: {TOKEN: old}")),
        ("patch.yaml", &secret("data: {TOKEN: bmV3}")),
    ]);
    project.write("patch.yaml", secret(&format!("{}: {{TOKEN: new}}", quoted(&help(&project)))));
    assert_cured(&project, &["build"], "TOKEN: new");
}

#[test]
fn a_patch_for_a_label_that_comes_later_selects_by_name() {
    let patch = "patches: [{target: {labelSelector: tier=web}, patch: '- {op: add, path: /spec/hostname, value: a}'}]";
    let project = with_pod(&format!("labels: [pairs: {{tier: web}}]\n{patch}"), "");
    assert!(help(&project).starts_with("select by `kind` and `name`"));
    project.replace(KUSTOMIZATION, "labelSelector: tier=web", "kind: Pod, name: web");
    assert_cured(&project, &["build"], "hostname: a");
}

#[test]
fn the_configuration_of_a_plugin_is_listed_in_its_own_field() {
    let project = with_pod("", "");
    let fields = "prefix: live-, fieldSpecs: [path: metadata/name]";
    project
        .write("a.yaml", format!("{{apiVersion: builtin, kind: PrefixTransformer, metadata: {{name: a}}, {fields}}}"));
    let help = help(&project);
    let (entry, field) = (quoted(&help), help.split('`').nth(3).unwrap());
    project.write(KUSTOMIZATION, format!("resources: [pod.yaml]\n{field}:\n{entry}"));
    assert_cured(&project, &["build"], "name: live-web");
}

#[test]
fn a_file_with_an_object_of_the_base_is_listed_as_a_patch() {
    let map = |data| format!("{{apiVersion: v1, kind: ConfigMap, metadata: {{name: app}}, data: {{{data}}}}}");
    let project = Project::with(&[
        ("base/kustomization.yaml", "resources: [map.yaml]"),
        ("base/map.yaml", &map("MODE: test")),
        ("live/kustomization.yaml", "resources: [../base]"),
        ("live/map.yaml", &map("MODE: live")),
    ]);
    project.write("live/kustomization.yaml", format!("resources: [../base]\npatches:\n{}", quoted(&help(&project))));
    assert_cured(&project, &["build", "live"], "MODE: live");
}
