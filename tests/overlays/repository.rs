//! No change slips past the search: not by `.gitignore`, a submodule, a link or a setting.

use super::{lists, two_sites};
use crate::support::{CMGEN, Project};

#[test]
fn what_git_tracks_is_never_ignored() {
    let project = two_sites();
    project.commit("Start");
    project.write("sites/new/kustomization.yaml", "resources: [../../base]");
    project.write("sites/scratch/kustomization.yaml", "resources: [../../base]");
    project
        .write("drafts/one/kustomization.yaml", "resources: []")
        .write("drafts/scratch/Kustomization", "resources: []");
    project.write(".gitignore", "prod\nscratch\n{new,dev}\n");
    lists(&project, "", "drafts/one sites/dev sites/new sites/prod");
    lists(&project, "sites", "sites/dev sites/new sites/prod");
    lists(&project, "sites/scratch", "sites/scratch");

    project.remove(".git");
    lists(&project, "", "drafts/one sites/dev sites/new");
}

/// An overlay whose base is in the submodule `vendor`, and the repository that this came from.
fn with_submodule() -> (Project, Project) {
    let upstream = Project::with(&[
        ("base/kustomization.yaml", "configMapGenerator: [{name: c, envs: [a.env]}]"),
        ("base/a.env", "A=1\n"),
        (".gitignore", "scratch\n"),
    ]);
    upstream.commit("Start");
    let project = Project::with(&[("prod/kustomization.yaml", "resources: [../vendor/base]")]);
    project.commit("Start");
    let url = upstream.root().to_str().unwrap();
    project.git(&["-c", "protocol.file.allow=always", "submodule", "--quiet", "add", url, "vendor"]);
    project.git(&["config", "--file", ".gitmodules", "submodule.vendor.ignore", "all"]);
    project.cmgen(&["test", "--update"]).succeeds();
    project.commit("Add the submodule");
    (project, upstream)
}

#[test]
fn a_file_in_a_submodule_affects_the_overlays_above_it() {
    let (project, _upstream) = with_submodule();
    project.write("vendor/base/a.env", "A=2\n").write("vendor/scratch/kustomization.yaml", "resources: []");
    project.cmgen(&["test", "vendor/base/a.env"]).exits(1).stdout_has("prod differs");
    lists(&project, "--since HEAD", "prod");
    lists(&project, "", "prod");
    // The submodule's own hook is not about the repository around it.
    let inside = project.run(project.command(CMGEN).current_dir(project.path("vendor")).args(["check", "base/a.env"]));
    inside.succeeds().never_says("prod");
}

#[test]
fn a_bump_counts_whatever_the_submodule_ignores() {
    let (project, _upstream) = with_submodule();
    project.write("vendor/base/a.env", "A=2\n").git(&[
        "-C",
        "vendor",
        "commit",
        "--quiet",
        "--all",
        "--message",
        "Bump",
    ]);
    let bumped = project.git(&["-C", "vendor", "rev-parse", "HEAD"]);
    project.git(&["update-index", "--cacheinfo", &format!("160000,{bumped},vendor")]);
    project.git(&["config", "diff.ignoreSubmodules", "all"]);
    lists(&project, "--staged", "prod");
    lists(&project, "--since HEAD", "prod");

    project.git(&["-C", "vendor", "checkout", "--quiet", "HEAD^"]);
    project.cmgen(&["test", "--staged"]).exits(1).stdout_has("A: 1 → 2");
}

#[test]
#[cfg(unix)]
fn a_step_up_in_a_link_starts_where_the_link_before_it_leads() {
    let project = Project::with(&[
        ("app/kustomization.yaml", "configMapGenerator: [{name: c, envs: [a.env]}]"),
        ("far/away/keep", ""),
        ("far/real.env", "A=1\n"),
        ("app/real.env", "A=2\n"),
    ]);
    std::os::unix::fs::symlink("../far/away", project.path("app/jump")).unwrap();
    std::os::unix::fs::symlink("jump/../real.env", project.path("app/a.env")).unwrap();
    project.cmgen(&["build", "app", "--load-restrictor", "LoadRestrictionsNone"]).succeeds().stdout_has("A: \"1\"");
    lists(&project, "--changed far/real.env", "app");
    lists(&project, "--changed app/real.env", "");
}

#[test]
fn a_fix_is_tried_on_an_excluded_reader() {
    let project = Project::with(&[
        ("a/kustomization.yaml", "configMapGenerator: [{name: c, envs: [../a.env]}]"),
        ("b/kustomization.yaml", "secretGenerator: [{name: c, envs: [../a.env]}]"),
        ("a.env", "A=\"1\"\n"),
        (".cmgen.yaml", "exclude: [b]\nloadRestrictor: LoadRestrictionsNone"),
    ]);
    project.cmgen(&["check", "--fix", "--unsafe-fixes"]).exits(1).stderr_has("did not fix a.env: b generates a Secret");
    assert_eq!(project.read("a.env"), "A=\"1\"\n");
}

#[test]
fn a_file_that_nothing_reads_is_named() {
    let project = two_sites();
    project.write("base/forgotten.yaml", "");
    project.cmgen(&["test", "--update"]).succeeds();
    for command in ["check", "test"] {
        let run = project.cmgen(&[command, "base/forgotten.yaml", "base/app.env"]);
        run.stderr_has("no kustomization reads `base/forgotten.yaml`\n");
    }
}

#[test]
fn each_glob_of_the_settings_that_matches_nothing_is_named() {
    let project = two_sites();
    let settings = "overlays: [base, bsae]\nexclude:\n- dev\n- site/*\noverrides:\n- paths: ['*.env', nowhere]\n";
    let run = project.write(".cmgen.yaml", settings).cmgen(&["list"]).succeeds();
    assert_eq!(run.stderr.matches("this glob under").count(), 3, "{run}");
    run.stderr_has(".cmgen.yaml:1:18").stderr_has(".cmgen.yaml:4:3").stderr_has(".cmgen.yaml:6:20");
}

#[test]
fn the_first_update_creates_every_snapshot() {
    let project = two_sites();
    project.cmgen(&["test", "--update"]).succeeds().stdout_has("2 created");
    project.write("sites/new/kustomization.yaml", "resources: [../../base]");
    project.cmgen(&["test", "--update"]).succeeds().stdout_is("2 passed, 1 without a snapshot\n");
}
