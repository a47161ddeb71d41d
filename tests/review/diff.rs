//! `cmgen diff A B`, and what all forms of `diff` share.

use serde_json::json;

use super::workload;
use crate::support::{Project, Run};

const FORMATS: [&str; 3] = ["text", "json", "markdown"];

/// The overlays `old` and `new`, each with its own kustomization over the same objects.
fn sides(objects: &str, old: &str, new: &str) -> Project {
    let project = Project::new();
    for (side, kustomization) in [("old", old), ("new", new)] {
        project.write(format!("{side}/objects.yaml"), objects);
        project.write(format!("{side}/kustomization.yaml"), format!("resources: [objects.yaml]\n{kustomization}\n"));
    }
    project
}

fn diff(project: &Project, format: &str) -> Run {
    project.cmgen(&["diff", "old", "new", "--format", format])
}

#[test]
fn equal_builds_are_clean_in_each_format() {
    let project = sides(
        "",
        "configMapGenerator: [{name: a, literals: [A=1, B=2]}]",
        "configMapGenerator: [{name: a, literals: [B=2, A='1']}]",
    );
    diff(&project, "text").succeeds().stdout_is("").stderr_is_empty();
    diff(&project, "markdown").succeeds().stdout_is("No differences.\n");
    let summary = json!({"changed": 0, "same": 1, "failed": 0, "deleted": 0, "refused": 0});
    let expected = json!({"summary": summary, "overlays": [], "groups": [], "skipped": []});
    assert_eq!(diff(&project, "json").succeeds().json(), expected);
}

#[test]
fn what_cannot_run_exits_with_2() {
    let project = sides("", "", "patches: [{path: missing.yaml}]");
    diff(&project, "json").exits(2).stdout_is("").stderr_has("`missing.yaml` does not exist");
    project.cmgen(&["diff", "old"]).exits(2);
    project.cmgen(&["diff", "old", "new", "--since", "HEAD"]).exits(2);
    project.cmgen(&["diff", "old", "nowhere"]).exits(2);
}

#[test]
fn json_has_keys_references_and_restarts() {
    let objects = workload("Deployment", "web", "envFrom: [{configMapRef: {name: app}}]", "");
    let project = sides(
        &objects,
        "configMapGenerator: [{name: app, literals: [A=1, B=2]}]",
        "configMapGenerator: [{name: app, literals: [A=3, C=4]}]",
    );
    insta::assert_snapshot!(diff(&project, "json"));
}

#[test]
fn says_who_restarts_and_who_does_not() {
    let volume = "volumes: [{name: v, configMap: {name: flags}}]";
    let hashed = "envFrom: [{configMapRef: {name: app}}]";
    let objects = [
        workload("Deployment", "follows-hash", hashed, ""),
        workload("Job", "job", hashed, ""),
        workload("Rollout", "misses-hash", hashed, ""),
        workload("Deployment", "all-variables", "envFrom: [{configMapRef: {name: flags}}]", ""),
        workload(
            "Deployment",
            "other-key",
            "env: [{name: B, valueFrom: {configMapKeyRef: {name: flags, key: B}}}]",
            "",
        ),
        workload("Deployment", "folder", "volumeMounts: [{name: v, mountPath: /f}]", volume),
        workload("Deployment", "one-file", "volumeMounts: [{name: v, mountPath: /f, subPath: A}]", volume),
        workload("Deployment", "other-file", "volumeMounts: [{name: v, mountPath: /f, subPath: B}]", volume),
    ];
    let generators = |value: u8| {
        let flags = format!("{{name: flags, literals: [A={value}, B=0], options: {{disableNameSuffixHash: true}}}}");
        format!("configMapGenerator: [{{name: app, literals: [A={value}]}}, {flags}]")
    };
    let project = sides(&objects.concat(), &generators(1), &generators(2));
    insta::assert_snapshot!(diff(&project, "text").never_says("other-"));
}

#[test]
fn copies_of_one_base_pair_with_their_own() {
    let project = Project::with(&[
        ("base/kustomization.yaml", "configMapGenerator: [{name: app, literals: [A=1]}]"),
        ("east/kustomization.yaml", "{resources: [../base], namePrefix: east-}"),
        ("west/kustomization.yaml", "{resources: [../base], namePrefix: west-}"),
        ("old/kustomization.yaml", "{resources: [../east, ../west], namePrefix: x, namespace: one}"),
        ("new/kustomization.yaml", "{resources: [../west, ../east], nameSuffix: z, namespace: two}"),
    ]);
    let report = diff(&project, "json").exits(1).json();
    let start = |name: &serde_json::Value| name.as_str().unwrap()[..9].to_owned();
    let objects = report["overlays"][0]["objects"].as_array().unwrap().iter();
    let pairs: Vec<_> = objects.map(|it| [start(&it["was"]["name"]), start(&it["name"])]).collect();
    assert_eq!(pairs, [["xeast-app", "east-appz"], ["xwest-app", "west-appz"]]);
}

#[test]
fn neither_a_secret_nor_its_hash_is_shown() {
    let objects = workload("Deployment", "web", "args: [x], envFrom: [{secretRef: {name: db}}]", "");
    let side = |password: &str| {
        format!(
            "secretGenerator: [{{name: db, literals: [password={password}], envs: [broken.env]}}]
configMapGenerator: [{{name: app, literals: [url=unset]}}]
replacements:
- source: {{kind: Secret, fieldPath: data.password}}
  targets:
  - {{select: {{kind: ConfigMap}}, fieldPaths: [data.url]}}
  - {{select: {{kind: Deployment}}, fieldPaths: [spec.template.spec.containers.0.args.0]}}"
        )
    };
    let project = sides(&objects, &side("hunter1"), &side("hunter2"));
    project.write("old/broken.env", "KEY=first\nhunterLine1\n").write("new/broken.env", "KEY=first\nhunterLine2\n");
    project.write("empty/kustomization.yaml", "resources: []");
    let built = ["old", "new"].map(|side| project.cmgen(&["build", side]).succeeds().stdout).concat();
    let names = built.lines().filter_map(|line| line.strip_prefix("  name: "));
    let hashes: Vec<_> = names.filter_map(|name| Some(name.split_once('-')?.1)).collect();
    assert_eq!(hashes.len(), 4);
    for (format, old) in FORMATS.into_iter().flat_map(|format| [(format, "old"), (format, "empty")]) {
        let run = project.cmgen(&["diff", old, "new", "--format", format]).exits(1).stdout_has("password");
        hashes.iter().chain(&["hunter", "aHVudGVy"]).fold(run, |run, secret| run.never_says(secret));
    }
}

#[test]
fn text_from_files_stays_text() {
    let generator = "configMapGenerator: [{name: app, files: [a.md, b.bin]}]";
    let project = sides("", generator, generator);
    project.write("old/a.md", "one\ntwo\n").write("new/a.md", "one\r\n```\n</details>\u{1b}[2J @team");
    project.write("old/b.bin", [0xff]).write("new/b.bin", [0xff, 0xfe]);
    insta::assert_snapshot!(diff(&project, "markdown"));
    diff(&project, "text").stdout_has("+ one\\r").never_says("\u{1b}");
}

#[test]
fn a_long_line_shows_the_part_that_differs() {
    let padding = "x".repeat(500);
    let side = |middle: &str| format!("configMapGenerator: [{{name: app, literals: [A={padding}{middle}{padding}]}}]");
    let near = &padding[..24];
    diff(&sides("", &side("1"), &side("2")), "text")
        .stdout_has(&format!("- …{near}1{near}…\n      + …{near}2{near}…\n"));
}

#[test]
fn the_help_shows_the_old_directory_before_the_new_one() {
    Project::new().cmgen(&["diff", "--help"]).succeeds().stdout_has("Usage: cmgen diff [OPTIONS] <DIR> <NEW_DIR>\n");
}
