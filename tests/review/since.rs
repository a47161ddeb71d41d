//! `cmgen diff --since`.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Project, Run};

const FROM_FILE: &str = "configMapGenerator: [{name: app, files: [value]}]";

fn since(project: &Project, folder: &str) -> Run {
    project.cmgen(&["diff", folder, "--since", "main", "--format", "json"])
}

/// The path, the change and the side that failed, of each overlay.
fn overlays(run: &Run) -> Vec<String> {
    let words =
        |it: &Value| [&it["path"], &it["change"], &it["error"]["side"]].map(|it| it.as_str().unwrap_or("-")).join(" ");
    run.json()["overlays"].as_array().unwrap().iter().map(words).collect()
}

/// The old and the new value of the only key that changed.
fn only_change(run: Run) -> Value {
    let report = run.exits(1).json();
    let keys = &report["overlays"][0]["objects"][0]["keys"];
    assert_eq!(keys.as_array().unwrap().len(), 1, "{keys}");
    json!([keys[0]["old"], keys[0]["new"]])
}

#[test]
fn compares_with_the_merge_base_and_leaves_the_repository_alone() {
    let project = Project::with(&[("kustomization.yaml", FROM_FILE), ("value", "base")]);
    project.commit("Start");
    project.write("value", "later on main").commit("Move on");
    project.git(&["switch", "--quiet", "--create", "topic", "HEAD~"]);
    since(&project, ".").succeeds();
    project.write("value", "staged").git(&["add", "value"]);
    project.write("value", "edited");
    let index = fs::read(project.path(".git/index")).unwrap();

    assert_eq!(only_change(since(&project, ".")), json!(["base", "edited"]));
    assert_eq!(fs::read(project.path(".git/index")).unwrap(), index);
    assert_eq!(project.git(&["status", "--porcelain"]), "MM value");
}

#[test]
fn covers_the_affected_overlays_and_a_broken_one_spoils_only_itself() {
    let over = |base: &str| format!("resources: [../{base}]");
    let project = Project::with(&[
        ("base/kustomization.yaml", FROM_FILE),
        ("base/value", "1"),
        ("changed/kustomization.yaml", &over("base")),
        ("mended/kustomization.yaml", &over("nowhere")),
        ("broken/kustomization.yaml", &over("base")),
        ("untouched/kustomization.yaml", &over("nowhere")),
        ("same/kustomization.yaml", "resources: []"),
        ("deleted/kustomization.yaml", "{resources: [../its-base], components: [../its-part]}"),
        ("its-base/kustomization.yaml", &over("base")),
        ("its-part/kustomization.yaml", "{kind: Component, namePrefix: a-}"),
        ("spare-part/kustomization.yaml", "{kind: Component, namePrefix: a-}"),
    ]);
    project.commit("Start");
    project.write("base/value", "2").write("same/kustomization.yaml", "resources: [] # none");
    project.write("mended/kustomization.yaml", over("base")).write("broken/kustomization.yaml", over("nowhere"));
    project.write("added/kustomization.yaml", over("base"));
    project.remove("deleted").remove("its-base").remove("its-part").remove("spare-part");

    let expected =
        ["added added -", "broken changed new", "changed changed -", "deleted removed -", "mended changed old"];
    assert_eq!(overlays(&since(&project, ".").exits(2)), expected);
    assert_eq!(overlays(&since(&project, "deleted").exits(1)), ["deleted removed -"]);
    assert_eq!(overlays(&since(&project, "base").exits(1)), ["base changed -"]);
    let commit = project.git(&["rev-parse", "--short=12", "HEAD"]);
    for format in ["text", "markdown"] {
        let run = project.cmgen(&["diff", ".", "--since", "main", "--format", format]);
        insta::assert_snapshot!(format!("many_overlays_as_{format}"), run.to_string().replace(&commit, "[COMMIT]"));
    }
}

#[test]
fn a_slip_does_not_pass_for_no_difference() {
    let project = Project::with(&[("app/kustomization.yaml", "resources: []"), ("docs/page.md", "")]);
    since(&project, "app").exits(2).stderr_has("not in a git repository");
    project.commit("Start");
    since(&project, "docs").exits(2).stderr_has("no kustomization in or below `docs`");
    since(&project, "ap").exits(2).stderr_has("no kustomization in or below `ap`");
    project.cmgen(&["diff", "app", "--since", "mian"]).exits(2).stderr_has("cannot find the commit `mian`");
    since(&project, ".").succeeds();
}

#[test]
fn ignored_files_come_from_the_working_tree_and_untracked_ones_do_not() {
    let project = Project::with(&[
        (".gitignore", "*.local\nprivate/\n"),
        ("kustomization.yaml", "configMapGenerator: [{name: app, files: [conf, private/deep/a, only/b.local]}]"),
        ("conf/tracked", "1"),
        ("conf/c.local", "1"),
        ("private/deep/a", "1"),
        ("only/b.local", "1"),
    ]);
    project.commit("Start");
    project.write("conf/untracked", "2").write("only/untracked", "2");
    assert_eq!(only_change(since(&project, ".")), json!([null, "2"]));
}

#[test]
fn line_endings_are_those_of_the_commits_own_attributes() {
    let project = Project::with(&[
        ("kustomization.yaml", FROM_FILE),
        ("value", "a\r\nb\r\n"),
        (".gitattributes", "value eol=crlf\n"),
    ]);
    project.commit("Start");
    since(&project, ".").succeeds();
    project.remove(".gitattributes").write("value", "a\nb\n");
    assert_eq!(only_change(since(&project, ".")), json!(["a\r\nb\r\n", "a\nb\n"]));
}

#[test]
#[cfg(unix)]
fn filters_run_and_one_that_fails_is_named() {
    let project = Project::with(&[
        ("kustomization.yaml", FROM_FILE),
        ("value", "plain\n"),
        (".gitattributes", "value filter=short\n"),
    ]);
    project.commit("Start");
    project.git(&["config", "filter.short.smudge", "sed 's/plain/much longer/'"]);
    project.write("value", "new\n");
    assert_eq!(only_change(since(&project, ".")), json!(["much longer\n", "new\n"]));

    for (name, value) in [("smudge", "false"), ("clean", "cat"), ("required", "true")] {
        project.git(&["config", &format!("filter.short.{name}"), value]);
    }
    since(&project, ".").exits(2).stderr_has("smudge filter short failed");
}

#[test]
#[cfg(unix)]
fn links_lead_where_they_led_then() {
    use std::os::unix::fs::symlink;
    let project = Project::with(&[("kustomization.yaml", FROM_FILE), ("one/a é", "1"), ("two/a é", "2")]);
    symlink("current/a é", project.path("value")).unwrap();
    symlink("two/../one", project.path("current")).unwrap();
    project.commit("Start");
    fs::remove_file(project.path("current")).unwrap();
    symlink("two", project.path("current")).unwrap();
    assert_eq!(only_change(since(&project, ".")), json!(["1", "2"]));

    symlink("value", project.remove("value").path("value")).unwrap();
    project.commit("Loop");
    project.remove("value").write("value", "1");
    since(&project, ".").exits(2).stderr_has("too many levels of symbolic links");
}

#[test]
fn a_submodule_is_read_at_the_commit_it_had() {
    let library = Project::with(&[("base/kustomization.yaml", FROM_FILE), ("base/value", "1")]);
    library.commit("Start");
    let project = Project::with(&[("app/kustomization.yaml", "resources: [../library/base]")]);
    project.commit("Start");
    project.git(&["-c", "protocol.file.allow=always", "submodule", "add", library.root().to_str().unwrap(), "library"]);
    project.commit("Add the library");
    project.write("library/base/value", "2").git(&["-C", "library", "commit", "--quiet", "--all", "--message", "Two"]);
    assert_eq!(only_change(since(&project, ".")), json!(["1", "2"]));

    project.git(&["rm", "--quiet", "--force", "library"]);
    project.write("app/kustomization.yaml", FROM_FILE).write("app/value", "3");
    assert_eq!(only_change(since(&project, ".")), json!(["1", "3"]));
    project.remove(".git/modules");
    since(&project, ".").exits(2).stderr_has("git submodule update --init");
}

#[test]
fn one_git_process_reads_all_files() {
    let project = Project::with(&[("kustomization.yaml", "configMapGenerator: [{name: app, files: [conf]}]")]);
    let write_all = |text| (0..30).for_each(|index| _ = project.write(format!("conf/{index}"), text));
    write_all("1");
    project.commit("Start");
    write_all("2");
    let mut command = project.command("cmgen");
    command.args(["diff", ".", "--since", "main"]).env("GIT_TRACE", project.home().join("trace"));
    project.run(&mut command).exits(1);
    assert_eq!(fs::read_to_string(project.home().join("trace")).unwrap().matches("git cat-file").count(), 1);
}
