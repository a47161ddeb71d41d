//! What is checked, what is shown, and the exit status.

use super::{FROM_ENV, NONE, findings};
use crate::support::Project;

#[test]
fn showing_and_failing_are_chosen_apart() {
    let project = Project::with(&[FROM_ENV, ("app.env", "A=\"open\n")]);
    project.cmgen(&["check"]).succeeds().stdout_is("");
    project.cmgen(&["check", "--min-severity=hint"]).succeeds().stdout_has("hint[lone-quote]");
    project.cmgen(&["check", "--fail-on=hint"]).exits(1).stdout_is("").stderr_has("`--min-severity` hides");
    project.write("app.env", "A=\"x\"\n");
    project.cmgen(&["check"]).exits(1).stdout_has("warning[env-quotes]");
    project.cmgen(&["check", "--fail-on=error"]).succeeds().stdout_has("warning[env-quotes]");
}

#[test]
fn what_keeps_it_from_running_exits_2() {
    Project::new().cmgen(&["check"]).exits(2).stderr_has("no overlay");
    let project = Project::with(&[FROM_ENV, ("app.env", "A=1\n")]);
    project.cmgen(&["check", "nowhere"]).exits(2);
    project.cmgen(&["check", "--unsafe-fixes"]).exits(2);
    project.cmgen(&["check", "--allow", "env-quote"]).exits(2).stderr_has("did you mean `env-quotes`?");
    project.write(".cmgen.yaml", "allow: [env-quote]\n").cmgen(&["check"]).exits(2).stderr_has(".cmgen.yaml:1");
}

#[test]
fn a_flag_a_comment_or_the_settings_silence_a_rule() {
    let project = Project::with(&[("a/kustomization.yaml", FROM_ENV.1), ("a/app.env", "A=\"x\"\n")]);
    project
        .write("b/kustomization.yaml", "configMapGenerator:\n- name: b\n  files:\n  - run.sh\n")
        .write("b/run.sh", "a\r\nb\r\n");
    assert_eq!(findings(&project, &["--allow=env-quotes"]), ["crlf-in-script b/run.sh:1"]);
    project.replace("b/kustomization.yaml", "run.sh", "run.sh # cmgen: allow crlf-in-script");
    assert_eq!(findings(&project, &[]), ["env-quotes a/app.env:1"]);
    project.write(".cmgen.yaml", "overrides:\n- {paths: [b], allow: [env-quotes]}\n");
    assert_eq!(findings(&project, &[]), ["env-quotes a/app.env:1"]);
    assert_eq!(findings(project.replace(".cmgen.yaml", "[b]", "[a]"), &[]), NONE);
}

#[test]
fn an_overlay_that_fails_is_a_finding_and_the_rest_are_checked() {
    let project = Project::with(&[
        ("a/kustomization.yaml", "resources: [../broken]"),
        ("b/kustomization.yaml", "resources: [../broken]"),
        ("broken/kustomization.yaml", "resources: [gone.yaml]"),
        ("c/kustomization.yaml", FROM_ENV.1),
        ("c/app.env", "A\n"),
    ]);
    assert_eq!(
        findings(&project, &[]),
        ["build-failed broken/kustomization.yaml:1", "env-incomplete-line c/app.env:1"]
    );
    assert_eq!(findings(&project, &["c/app.env"]), ["env-incomplete-line c/app.env:1"]);
}

#[test]
fn an_overlay_that_needs_helm_or_the_network_is_skipped() {
    let project = Project::with(&[
        ("chart/kustomization.yaml", "helmCharts: [{name: web}]"),
        ("remote/kustomization.yaml", "resources: [https://example.invalid/a.yaml]"),
    ]);
    let run = project.cmgen(&["check", "--offline", "--format=json"]).succeeds().stderr_has("skipped chart: ");
    assert_eq!(run.json()["skipped"][1]["overlay"], "remote");
    project.cmgen(&["check", "--offline", "--fail-on-skip"]).exits(1);
}

fn component_and_two_overlays(name: &str) -> Project {
    let overlay = |name| format!("configMapGenerator: [{{name: {name}, literals: [A=1]}}]\ncomponents: [../part]");
    let patch = format!(
        "kind: Component\npatches:\n- target: {{name: {name}}}\n  patch: '- {{op: add, path: /data/B, value: b}}'"
    );
    Project::with(&[
        ("a/kustomization.yaml", &overlay("a")),
        ("b/kustomization.yaml", &overlay("b")),
        ("part/kustomization.yaml", &patch),
    ])
}

#[test]
fn a_component_may_serve_only_some_overlays() {
    let project = component_and_two_overlays("a");
    assert_eq!(findings(&project, &[]), NONE);
    assert_eq!(findings(&project, &["b"]), ["idle-entry part/kustomization.yaml:3"]);
    assert_eq!(findings(project.replace("a/kustomization.yaml", "A=1", "B=b"), &[]), NONE);
}

#[test]
fn a_component_that_serves_none_is_a_warning_once_all_are_checked() {
    let project = component_and_two_overlays("neither");
    assert_eq!(findings(&project, &["part/kustomization.yaml"]), ["no-effect part/kustomization.yaml:3"]);
    assert_eq!(findings(&project, &["b"]), ["idle-entry part/kustomization.yaml:3"]);
}

#[test]
fn staged_finds_each_kind_of_source_that_is_not_in_git() {
    let project = Project::with(&[("app/kustomization.yaml", "resources: []"), (".gitignore", "local.env\n")]);
    project.commit("Start");
    project.write(
        "app/kustomization.yaml",
        "resources: [../base]\nconfigMapGenerator:\n- name: a\n  envs: [local.env]\n  files: [conf/]",
    );
    project.write("base/kustomization.yaml", "resources: []").write("app/local.env", "A=1").write("app/conf/b", "b");
    project.write("draft/kustomization.yaml", "resources: [../app]");
    project.write(".cmgen.yaml", "overlays: [app]").git(&["add", "app/kustomization.yaml"]);
    let expected = ["untracked-source app/kustomization.yaml:1", "untracked-source app/kustomization.yaml:5"];
    assert_eq!(findings(&project, &["--staged"]), expected);
    assert_eq!(findings(&project, &[]), NONE);
    project.git(&["add", "base", "app"]);
    assert_eq!(findings(&project, &["--staged"]), NONE);
}

#[test]
fn a_strict_build_fails_on_errors_only() {
    let project = Project::with(&[FROM_ENV, ("app.env", "A=\"x\"\n")]);
    project.cmgen(&["build", "--strict"]).succeeds().stdout_is(&project.cmgen(&["build"]).stdout);
    project.write("app.env", "export A=1\nB =2\n");
    project.cmgen(&["build"]).succeeds();
    insta::assert_snapshot!(project.cmgen(&["build", "--strict"]).refuses());
    project.cmgen(&["build", "--all", "--strict", "-o", "out"]).refuses();
    assert!(!project.path("out/manifests.yaml").exists());
    project.write(".cmgen.yaml", "allow: [invalid-key]").cmgen(&["build", "--strict"]).succeeds();
}
