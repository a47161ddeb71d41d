//! One report in each format.

use crate::support::Project;

fn report(format: &str) -> String {
    let project = Project::with(&[
        (
            "base, 100%/kustomization.yaml",
            "resources: [map.yaml]\nconfigMapGenerator:\n- {name: app, envs: [app.env]}\n",
        ),
        ("base, 100%/map.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: m}\ndata:\n  '{a}[b]': \"${x}\"\n"),
        ("base, 100%/app.env", "A=\"x\"\n"),
        ("live/kustomization.yaml", "resources: ['../base, 100%']\nnamePrefix: live-\n"),
        ("test/kustomization.yaml", "resources: ['../base, 100%']\nnamespace: a\nnamespace: b\n"),
    ]);
    let run = project.cmgen(&["check", "--min-severity=hint", "--format", format]).exits(1);
    run.to_string().replace(&format!("\"{}\"", env!("CARGO_PKG_VERSION")), "\"[VERSION]\"")
}

#[test]
fn text() {
    insta::assert_snapshot!(report("text"));
}

#[test]
fn json() {
    insta::assert_snapshot!(report("json"));
}

#[test]
fn github() {
    insta::assert_snapshot!(report("github"));
}

#[test]
fn concise() {
    insta::assert_snapshot!(report("concise"));
}

#[test]
fn gitlab() {
    insta::assert_snapshot!(report("gitlab"));
}

#[test]
fn sarif() {
    insta::assert_snapshot!(report("sarif"));
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let lines: String = (0..30).map(|index| format!("A{index}\x1b[2J=\"x\"\n")).collect();
    let project = Project::with(&[super::FROM_ENV, ("app.env", &lines)]);
    for format in ["text", "concise", "json", "github", "gitlab", "sarif"] {
        project.cmgen(&["check", "--format", format]).exits(1).stdout_has("A29").never_says("\x1b");
    }
}

#[test]
fn a_fingerprint_outlives_a_line_above_it() {
    let project = Project::with(&[super::FROM_ENV, ("app.env", "A=\"x\"\n")]);
    let result = || project.cmgen(&["check", "--format=sarif"]).json()["runs"][0]["results"][0].clone();
    let before = result();
    project.write("app.env", "B=1\nA=\"x\"\n");
    assert_ne!(result()["locations"], before["locations"]);
    assert_eq!(result()["partialFingerprints"], before["partialFingerprints"]);
}
