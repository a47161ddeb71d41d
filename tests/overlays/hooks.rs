//! The hooks, run by the real pre-commit.
#![cfg(unix)]

use std::fs;
use std::process::Command;

use super::two_sites;
use crate::support::{Project, Run, repository};

/// A repository with snapshots, whose configuration takes these hooks from `source`.
fn using(source: &Project, hooks: [&str; 2]) -> Project {
    let (repo, rev, [check, test]) = (source.root().display(), source.commit("Release"), hooks);
    let project = two_sites();
    let config = format!("repos:\n- repo: {repo}\n  rev: '{rev}'\n  hooks:\n  - id: {check}\n  - id: {test}\n");
    project.write(".pre-commit-config.yaml", config).write("-notes.txt", "");
    project.cmgen(&["test", "--update", "."]).succeeds();
    project.commit("Start");
    project
}

/// The project, with pre-commit installed in it, and the repository that the hooks come from.
fn with_system_hooks() -> (Project, Project) {
    let source = Project::new();
    source.write(".pre-commit-hooks.yaml", fs::read(repository(".pre-commit-hooks.yaml")).unwrap());
    let project = using(&source, ["cmgen-check-system", "cmgen-test-system"]);
    project.run(project.command("pre-commit").arg("install")).succeeds();
    (project, source)
}

fn commit(project: &Project) -> Run {
    project.run(project.command("git").args(["commit", "--all", "--message", "Change"]))
}

#[test]
#[ignore = "needs pre-commit"]
fn a_bad_commit_is_stopped_and_a_good_one_passes() {
    let (project, _source) = with_system_hooks();
    let start = project.git(&["rev-parse", "HEAD"]);
    project.write("sites/prod/prod.env", "export PORT=994\n");
    commit(&project).exits(1).stderr_has("hook id: cmgen-check-system").stderr_has("sites/prod/prod.env:1");
    project.write("sites/prod/prod.env", "PORT=994\n");
    commit(&project).exits(1).stderr_has("PORT: 993 → 994").never_says("hook id: cmgen-check-system");
    assert_eq!(project.git(&["rev-parse", "HEAD"]), start);

    project.cmgen(&["test", "--update"]).succeeds();
    commit(&project).succeeds().stderr_has("Passed").never_says("Skipped");
}

#[test]
#[ignore = "needs pre-commit"]
fn a_deleted_env_file_is_noticed() {
    let (project, _source) = with_system_hooks();
    project.remove("sites/prod/prod.env");
    let run = commit(&project).exits(1).stderr_has("`prod.env` does not exist");
    run.stderr_has("hook id: cmgen-check-system").stderr_has("hook id: cmgen-test-system");
}

#[test]
#[ignore = "needs pre-commit"]
fn only_all_files_checks_what_a_commit_does_not_touch() {
    let (project, _source) = with_system_hooks();
    let run_all = || project.run(project.command("pre-commit").args(["run", "--all-files"]));
    run_all().succeeds();
    project.remove("sites/prod/prod.env").git(&["commit", "--all", "--no-verify", "--message", "Break"]);
    project.write("-notes.txt", "Unrelated.\n");
    commit(&project).succeeds();
    run_all().exits(1).stdout_has("hook id: cmgen-check-system").stdout_has("hook id: cmgen-test-system");
}

#[test]
#[ignore = "needs pre-commit and cargo"]
fn pre_commit_installs_cmgen_from_source() {
    let source = Project::new();
    for folder in ["crates", "benches", "docs/rules", "tests"] {
        source.copy(&repository(folder), folder);
    }
    for file in ["Cargo.toml", "Cargo.lock", "build.rs", ".pre-commit-hooks.yaml"] {
        source.write(file, fs::read(repository(file)).unwrap());
    }
    source.replace("Cargo.toml", "[profile.release.package]", "[profile.bench.package]");
    let project = using(&source, ["cmgen-check", "cmgen-test"]);
    project.git(&["rm", "--quiet", "sites/prod/prod.env"]);

    // cargo needs the user's environment. An unoptimised build in a folder that stays keeps this to a minute or two.
    let mut command = Command::new("pre-commit");
    command.arg("run").current_dir(project.root()).env("PRE_COMMIT_HOME", project.home());
    command.env("CARGO_TARGET_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/pre-commit"));
    for (setting, value) in [("OPT_LEVEL", "0"), ("CODEGEN_UNITS", "16")] {
        command.env(format!("CARGO_PROFILE_RELEASE_{setting}"), value);
    }
    let run = project.run(&mut command).exits(1).stdout_has("`prod.env` does not exist");
    run.stdout_has("hook id: cmgen-check").stdout_has("hook id: cmgen-test");
}
