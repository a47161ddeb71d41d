//! `--staged` judges what the commit will hold.

use super::two_sites;
use crate::support::Project;

const PROD: &str = "sites/prod/kustomization.yaml";

fn committed() -> Project {
    let project = two_sites();
    project.cmgen(&["test", "--update"]).succeeds();
    project.commit("Start");
    project
}

/// Stages a kustomization that does not build, and puts the sound one back in the working tree.
fn stage_a_mistake(project: &Project) {
    let sound = project.read(PROD);
    project.write(PROD, "resources: [../missing]").git(&["add", PROD]);
    project.write(PROD, sound);
}

#[test]
fn a_mistake_that_is_only_in_the_index_fails() {
    let project = committed();
    stage_a_mistake(&project);
    for command in ["check", "test"] {
        let run = project.cmgen(&[command, "--staged"]).exits(1);
        assert!(run.to_string().contains("`../missing` does not exist"), "{run}");
        run.stderr_has("are not staged");
        project.cmgen(&[command]).succeeds();
    }
}

#[test]
fn it_fails_also_where_the_working_tree_is_checked() {
    let project = committed();
    stage_a_mistake(&project);
    for flags in [&["--", PROD][..], &["--since", "HEAD"], &["--fix"]] {
        project
            .cmgen(&[&["check", "--staged"], flags].concat())
            .exits(1)
            .stdout_has("this is in the staged version of the file");
    }
    for flags in [&["--", PROD][..], &["--update"]] {
        project.cmgen(&[&["test", "--staged"], flags].concat()).exits(1).stderr_has("as it is staged");
    }
}

#[test]
fn a_mistake_that_is_not_staged_fails_only_for_a_file_that_is_named() {
    let project = committed();
    project.write("sites/prod/prod.env", "PORT=994\n").git(&["add", "."]);
    project.write("sites/prod/prod.env", "PORT=\"994\"\n");
    project.cmgen(&["check", "--staged"]).succeeds();
    project.cmgen(&["check", "--staged", "--", "sites/prod/prod.env"]).exits(1).stdout_has("env-quotes");
}

#[test]
fn a_snapshot_that_is_not_staged_does_not_count() {
    let project = committed();
    project.write("sites/prod/prod.env", "PORT=994\n").git(&["add", "."]);
    project.cmgen(&["test", "--staged", "--update"]).succeeds();
    project.cmgen(&["test", "--staged"]).exits(1).stdout_has("PORT: 993 → 994");
    project.git(&["add", "."]);
    project.cmgen(&["test", "--staged"]).succeeds().stderr_is_empty();
}

#[test]
fn a_source_that_the_commit_lacks_fails_both_commands() {
    for intends_to_add in [false, true] {
        let project = committed();
        project.replace(PROD, "prod.env", "new.env").git(&["add", "."]);
        project.write("sites/prod/new.env", "PORT=993\n");
        if intends_to_add {
            project.git(&["add", "--intent-to-add", "."]);
        }
        project.cmgen(&["check", "--staged"]).exits(1).stdout_has("untracked-source");
        project.cmgen(&["test", "--staged"]).exits(1).stderr_has("`new.env` does not exist");
    }
}

#[test]
fn a_file_that_git_is_told_not_to_look_at_is_read_from_the_index() {
    for flag in ["--assume-unchanged", "--skip-worktree"] {
        let project = committed();
        project.write("base/app.env", "PORT=\"1\"\n").git(&["add", "."]);
        project.git(&["update-index", flag, "base/app.env"]);
        project.write("base/app.env", "PORT=1\n");
        project.cmgen(&["check", "--staged"]).exits(1).stdout_has("env-quotes");
    }
}

#[test]
fn a_file_that_a_transformer_names_must_be_in_git() {
    let replacement = "{source: {name: c, fieldPath: data.a}, targets: [{select: {name: c}, fieldPaths: [data.b]}]}";
    let project = Project::with(&[
        ("kustomization.yaml", "configMapGenerator: [{name: c, literals: [a=x, b=y]}]\ntransformers: [t.yaml]"),
        (
            "t.yaml",
            "apiVersion: builtin\nkind: ReplacementTransformer\nmetadata: {name: r}\nreplacements:\n- path: r.yaml",
        ),
        ("r.yaml", replacement),
    ]);
    project.git(&["init", "--quiet"]);
    project.git(&["add", "kustomization.yaml", "t.yaml"]);
    project.cmgen(&["check", "--staged"]).exits(1).stdout_has("`r.yaml` is not in git").stdout_has("t.yaml:5");
}
