//! Which kustomizations are overlays, and what git says has changed.

use serde_json::json;

use super::{lists, two_sites};
use crate::support::{CMGEN, Project};

const BOTH: &str = "sites/dev sites/prod";

#[test]
fn names_what_nothing_includes() {
    let project = two_sites();
    project.write("unused/kustomization.yaml", "kind: Component\nnamePrefix: a-\n");
    lists(&project, "", BOTH);
    lists(&project, "--include-bases", "base extra sites/dev sites/prod unused");
    lists(&project, "sites/dev", "sites/dev");
    let listed = project.cmgen(&["list", "base", "--format", "json"]).succeeds().json();
    assert_eq!(listed, json!({ "overlays": [{ "path": "base" }] }));
    project.cmgen(&["list", "nowhere"]).refuses().stderr_has("`nowhere` does not exist");
}

#[test]
fn a_snapshot_or_the_settings_keep_an_included_overlay() {
    let project = two_sites();
    project.write("sites/canary/kustomization.yaml", "resources: [../prod]\n");
    lists(&project, "", "sites/canary sites/dev");
    project.write("sites/prod/.cmgen.snap", "");
    lists(&project, "", "sites/canary sites/dev sites/prod");
    project.remove("sites/prod/.cmgen.snap").write(".cmgen.yaml", "overlays: [sites/*, extra]\n");
    lists(&project, "", "sites/canary sites/dev sites/prod");
}

#[test]
fn honours_gitignore_and_excludes() {
    let project = two_sites();
    project.write("tmp/kustomization.yaml", "resources: []\n").write(".gitignore", "tmp/\n/base\n");
    project.write(".hidden/kustomization.yaml", "resources: []\n");
    lists(&project, "--exclude .hidden", BOTH);
    project.remove(".hidden").commit("Start");
    lists(&project, "--changed base/app.env", BOTH);
    lists(&project, "tmp", "tmp");
    for glob in ["dev", "sites/d*", "./sites/dev", "**/dev", "sites/dev/", "sites/dev/**"] {
        lists(&project, &format!("--exclude {glob}"), "sites/prod");
    }
    project.cmgen(&["list", "--exclude", "[a"]).refuses().stderr_has("[a");
}

#[test]
fn an_exclusion_makes_no_overlay_of_a_base() {
    lists(&two_sites(), "--exclude sites", "");
}

#[test]
fn a_broken_kustomization_keeps_its_place() {
    for broken in ["resources:\n- ../../base\nnamePrefix: [\n", "resources: [../../base]\nnamePrefx: a\n"] {
        let project = two_sites();
        project.remove("sites/prod").write("sites/dev/kustomization.yaml", broken);
        lists(&project, "", "sites/dev");
        lists(&project, "--changed base/app.env", "sites/dev");
    }
    let project = two_sites();
    project.write("base/kustomization.yaml", b"\xff\xff");
    lists(&project, "--changed base/kustomization.yaml", BOTH);
}

#[test]
fn a_cycle_is_not_lost() {
    let project = Project::with(&[
        ("a-base/kustomization.yaml", "resources: []"),
        ("b/kustomization.yml", "resources: [../c]"),
        ("c/Kustomization", "resources: [../b, ../a-base]"),
    ]);
    lists(&project, "", "c");
}

#[test]
fn plugins_configurations_are_no_overlay() {
    let config = "apiVersion: builtin\nkind: PrefixTransformer\nmetadata: {name: a}\n";
    let project = two_sites();
    for folder in ["used", "unused"] {
        project.write(format!("{folder}/kustomization.yaml"), "resources: [a.yaml]");
        project.write(format!("{folder}/a.yaml"), config);
    }
    project.write("sites/dev/kustomization.yaml", "transformers: [../../used]");
    lists(&project, "", BOTH);
}

#[test]
fn staged_sees_edits_deletions_and_both_names_of_a_rename() {
    let project = two_sites();
    project.commit("Start");
    project.write("base/app.env", "PORT=1\n");
    lists(&project, "--staged", "");
    for (change, affected) in [
        (&["add", "base/app.env"][..], BOTH),
        (&["rm", "sites/prod/prod.env"], "sites/prod"),
        (&["rm", "-r", "extra"], "sites/prod"),
        (&["mv", "sites/prod/prod.env", "é \t.env"], "sites/prod"),
        (&["mv", "base", "elsewhere"], "elsewhere sites/dev sites/prod"),
    ] {
        project.git(change);
        lists(&project, "--staged", affected);
        project.git(&["reset", "--hard", "--quiet"]);
    }
}

#[test]
fn staged_works_before_the_first_commit_and_needs_a_repository() {
    let project = two_sites();
    project.cmgen(&["list", "--staged"]).refuses().stderr_has("is not in a git repository");
    project.git(&["init", "--quiet"]);
    project.git(&["add", "sites/dev"]);
    lists(&project, "--staged", "sites/dev");
}

#[test]
fn staged_reads_the_index_that_a_hook_is_given() {
    let project = two_sites();
    project.commit("Start");
    std::fs::copy(project.path(".git/index"), project.path(".git/next-index")).unwrap();
    let in_hook = |program, folder: &str, git_dir| {
        let mut command = project.command(program);
        command.current_dir(project.path(folder)).env("GIT_INDEX_FILE", ".git/next-index").env("GIT_DIR", git_dir);
        command
    };
    project.run(in_hook("git", "", ".git").args(["rm", "--cached", "sites/prod/prod.env"])).succeeds();
    lists(&project, "--staged", "");
    project.run(in_hook(CMGEN, "sites", "../.git").args(["list", "--staged"])).succeeds().stdout_is("prod\n");
}

#[test]
fn since_compares_the_working_tree_with_the_merge_base() {
    let project = two_sites();
    project.commit("Start");
    project.git(&["branch", "topic"]);
    project.write("base/app.env", "PORT=1\n").commit("Move main on");
    project.git(&["switch", "--quiet", "topic"]);
    project.remove("base/app.env").write("base/app.env", "PORT=143\n");
    let index = std::fs::read(project.path(".git/index")).unwrap();
    lists(&project, "--since main", "");
    assert_eq!(std::fs::read(project.path(".git/index")).unwrap(), index);

    project.remove("sites/prod/prod.env").commit("Delete");
    project.write("sites/new/kustomization.yaml", "resources: [../../base]\n");
    lists(&project, "--since main", "sites/new sites/prod");
}

#[test]
fn a_ref_is_never_an_option() {
    let project = two_sites();
    project.commit("Start");
    for reference in ["--since=--output=written", "--since=--all", "--since=^main", "--since=nowhere"] {
        project.cmgen(&["list", reference]).refuses().stderr_has("git cannot find the commit");
    }
    assert!(!project.path("written").exists());
}
