//! `test`: which snapshots it makes and needs, and how it reads them.

use serde_json::json;

use super::two_sites;
use crate::support::{CMGEN, Project, repository};

const PROD: &str = "sites/prod/.cmgen.snap";

fn with_snapshots() -> Project {
    let project = two_sites();
    project.cmgen(&["test", "--update", "."]).succeeds().stdout_has("2 created");
    project
}

#[test]
fn the_examples_match_their_snapshots() {
    let project = Project::new();
    let mut command = project.command(CMGEN);
    command.current_dir(repository("testdata")).args(["test", "--require-snapshots", "shop", "mail"]);
    project.run(&mut command).succeeds();
}

/// Users' repositories hold files like this one. Never update it.
#[test]
fn version_1_is_still_read_and_written() {
    let project = Project::from_testdata("snapshot-v1");
    let committed = project.read(".cmgen.snap");
    project.cmgen(&["test"]).succeeds().stdout_is("1 passed\n");
    project.remove(".cmgen.snap").cmgen(&["test", "--update", "."]).succeeds();
    assert_eq!(project.read(".cmgen.snap"), committed);
}

#[test]
fn a_snapshot_is_a_version_line_and_the_output() {
    let project = with_snapshots();
    assert_eq!(project.read(PROD), format!("cmgen snapshot v1\n{}", project.cmgen(&["build", "sites/prod"]).stdout));
}

#[test]
#[ignore = "needs kustomize and kubectl"]
fn no_tool_takes_a_snapshot_for_manifests() {
    let project = with_snapshots();
    let kubectl =
        |file| project.run(project.command("kubectl").args(["label", "--local", "-oname", "a=b", "-f", file]));
    kubectl("base/app.yaml").succeeds();
    kubectl(PROD).refuses();
    project.write("kustomization.yaml", format!("resources: [{PROD}]")).same_as_kustomize(&["build"]).refuses();
}

#[test]
fn a_failure_is_shown_by_key_and_update_accepts_it() {
    let project = with_snapshots();
    project.write("sites/prod/prod.env", "PORT=994\n");
    let run = project.cmgen(&["test"]).exits(1).stdout_has("~ PORT: 993 → 994").stdout_has("1 failed, 1 passed");
    run.stdout_has("1 reference follows a new name").never_says("configMapRef");
    let report = project.cmgen(&["test", "sites/prod", "--format", "json"]).exits(1).json();
    assert_eq!(report["overlays"][0]["status"], "failed");
    let keys = &report["overlays"][0]["differences"]["objects"][0]["keys"];
    assert_eq!(*keys, json!([{ "key": "PORT", "change": "changed", "old": "993", "new": "994" }]));
    project.cmgen(&["test", "--update"]).succeeds().stdout_has("1 updated, 1 passed");
    project.cmgen(&["test"]).succeeds().stdout_is("2 passed\n");
}

#[test]
fn another_order_of_objects_fails() {
    let project = with_snapshots();
    project.replace("sites/dev/kustomization.yaml", "namePrefix", "sortOptions: {order: fifo}\nnamePrefix");
    project.cmgen(&["test"]).exits(1).stdout_has("their order or formatting differs").stdout_has(".cmgen.snap:2");
}

#[test]
fn files_and_git_choose_the_overlays() {
    let project = with_snapshots();
    project.commit("Start");
    project.cmgen(&["test", "--staged"]).succeeds().stdout_is("no overlay is affected\n");
    project.cmgen(&["test", "base/app.env"]).succeeds().stdout_is("2 passed\n");
    project.cmgen(&["test", PROD]).succeeds().stdout_is("1 passed\n");
    project.cmgen(&["test", "sites/prdo"]).exits(2).stderr_has("does not exist");
    project.git(&["rm", "--quiet", "sites/prod/prod.env"]);
    for args in [&["test", "--staged"][..], &["test", "sites/prod/prod.env"], &["test", "--since", "HEAD"]] {
        project.cmgen(args).exits(1).stderr_has("`prod.env` does not exist").stdout_is("1 with an error\n");
    }
    project.cmgen(&["test", "--staged", "sites/dev"]).succeeds();
    let from_below = project.run(project.command(CMGEN).current_dir(project.path("base")).args(["test", "app.env"]));
    from_below.exits(1).stdout_is("1 with an error, 1 passed\n");
}

#[test]
fn a_missing_snapshot_fails_only_where_one_is_expected() {
    let project = two_sites();
    for args in [&["test"][..], &["test", "base/app.env"]] {
        project.cmgen(args).exits(1).stdout_has("2 missing");
    }
    project.cmgen(&["test", "--update", "sites/prod"]).succeeds();
    project.cmgen(&["test", "--update"]).succeeds().stdout_is("1 passed, 1 without a snapshot\n");
    project.cmgen(&["test", "sites/dev/kustomization.yaml"]).succeeds();
    project.cmgen(&["test", "sites/dev"]).exits(1).stdout_has("has no snapshot");
    project.cmgen(&["test", "--require-snapshots"]).exits(1).stdout_has("1 missing, 1 passed");
    Project::new().cmgen(&["test"]).exits(2).stderr_has("there is no overlay to test");
}

#[test]
fn snapshots_can_be_kept_elsewhere() {
    let project = two_sites();
    project.commit("Start");
    project.cmgen(&["test", "--update", "sites", "--snapshot-dir", "snaps"]).succeeds();
    assert!(project.path("snaps").join(PROD).exists() && !project.path(PROD).exists());
    project.write(".cmgen.yaml", "snapshotDir: snaps\n");
    let from_below = project.run(project.command(CMGEN).current_dir(project.path("sites/prod")).arg("test"));
    from_below.succeeds().stdout_is("1 passed\n");
    project.cmgen(&["test", "--snapshot-dir", "other"]).exits(1).stdout_has("2 missing");
    project.remove("sites/prod").cmgen(&["test"]).exits(1).stdout_has("1 orphaned, 1 passed");
}

#[test]
fn an_orphan_is_reported_and_never_deleted() {
    let project = with_snapshots();
    project.remove("sites/prod/kustomization.yaml");
    project
        .cmgen(&["test", "--update", "."])
        .exits(1)
        .stdout_has(".cmgen.snap belongs to an overlay that no longer exists");
    assert!(project.path(PROD).exists());
}

#[test]
fn a_snapshot_is_read_as_people_save_it() {
    let project = two_sites();
    project.write("sites/prod/kustomization.yaml", "configMapGenerator: [{name: a, files: [dos.txt, unix.txt]}]");
    project.write("sites/prod/dos.txt", "a\r\nb\r\n").write("sites/prod/unix.txt", "a\nb\n");
    project.cmgen(&["test", "--update", "sites/prod"]).succeeds();
    let clean = project.read(PROD);
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts =
        [clean.replace('\n', "\r\n"), format!("\u{feff}{clean}"), clean.trim_end().into(), format!("{clean}\n\n")];
    for saved in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        project.write(PROD, &saved).cmgen(&["test", "--update", "sites/prod"]).succeeds().stdout_is("1 passed\n");
        assert_eq!(std::fs::read(project.path(PROD)).unwrap(), saved);
    }
    project.write("sites/prod/dos.txt", "a\nb\n").cmgen(&["test", "sites/prod"]).exits(1);
}

#[test]
fn a_damaged_snapshot_says_why() {
    let project = with_snapshots();
    let clean = project.read(PROD);
    for (damaged, message) in [
        (clean.replacen("v1", "v12", 1), "does not support the format of this snapshot"),
        (String::new(), "a snapshot must start with the line"),
        (clean.replacen("data:", "<<<<<<< HEAD\ndata:", 1), ".cmgen.snap:"),
    ] {
        project.write(PROD, damaged).cmgen(&["test"]).exits(1).stderr_has(message);
        project.cmgen(&["test", "--update"]).succeeds();
        assert_eq!(project.read(PROD), clean);
    }
}

#[test]
fn an_overlay_that_does_not_build_keeps_its_snapshot() {
    let project = with_snapshots();
    let before = project.read(PROD);
    project.remove("sites/prod/prod.env").cmgen(&["test", "--update"]).exits(1).stdout_has("1 passed");
    assert_eq!(project.read(PROD), before);
}

#[test]
fn what_needs_helm_or_the_network_is_skipped() {
    for needy in ["helmCharts: [{name: db}]", "resources: [http://127.0.0.1:1/app.yaml]"] {
        let project = with_snapshots();
        project.write("sites/prod/kustomization.yaml", needy);
        project.cmgen(&["test", "--offline"]).succeeds().stderr_has("skipped sites").stdout_is("1 passed, 1 skipped\n");
        project.cmgen(&["test", "--offline", "--fail-on-skip"]).exits(1);
    }
}
