//! `cmgen test` in the formats for CI.

use super::every_outcome;

#[test]
fn github() {
    insta::assert_snapshot!(every_outcome().cmgen(&["test", "--format=github", "--require-snapshots"]));
}

#[test]
fn junit() {
    insta::assert_snapshot!(every_outcome().cmgen(&["test", "--format=junit"]));
}

#[test]
fn junit_fails_for_a_skipped_overlay_only_where_the_command_does() {
    let project = every_outcome();
    project.write("passed/kustomization.yaml", "helmCharts: [{name: app}]\n");
    project.cmgen(&["test", "passed", "--format=junit"]).succeeds().stdout_has("<skipped message=");
    project.cmgen(&["test", "passed", "--format=junit", "--fail-on-skip"]).exits(1).stdout_has("<failure message=");
}
