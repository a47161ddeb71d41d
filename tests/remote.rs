//! Remote bases and files. Every repository is on disk, and git is allowed no other protocol.
#![cfg(unix)]

use std::os::unix::fs::symlink;
use std::{fs, thread};

use walkdir::WalkDir;

use crate::support::{CMGEN, Project, Run, Server};

const POD: &str =
    "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec: {volumes: [{name: v, configMap: {name: app}}]}\n";

/// A repository with two commits. The first is tagged `v1`, and its id is returned.
fn upstream() -> (Project, String) {
    let repository = Project::with(&[
        ("kustomization.yaml", "resources: [overlay]"),
        ("base/kustomization.yaml", "resources: [pod.yaml]\nconfigMapGenerator: [{name: app, envs: [app.env]}]"),
        ("base/pod.yaml", POD),
        ("base/app.env", "VERSION=one\n"),
        ("overlay/kustomization.yaml", "resources: [../base]\nnamePrefix: up-"),
        ("component/kustomization.yaml", "kind: Component\nconfigMapGenerator: [{name: extra, literals: [A=1]}]"),
    ]);
    let first = repository.commit("One");
    repository.git(&["tag", "v1"]);
    repository.write("base/app.env", "VERSION=two\n").commit("Two");
    (repository, first)
}

fn url(repository: &Project, rest: &str) -> String {
    format!("file://{}{rest}", repository.root().display())
}

/// A project with this kustomization, whose git finds `repository` under each of the `aliases`.
fn user_of(repository: &Project, aliases: &[&str], kustomization: &str) -> Project {
    let project = Project::with(&[("kustomization.yaml", kustomization)]);
    let rules: String = aliases.iter().map(|alias| format!("insteadOf = {alias}\n")).collect();
    let only_files = "[protocol]\nallow = never\n[protocol \"file\"]\nallow = always\n";
    project.write(project.home().join(".gitconfig"), format!("{only_files}[url \"{}\"]\n{rules}", url(repository, "")));
    project
}

fn listing(repository: &Project, rest: &str) -> Project {
    user_of(repository, &[], &format!("resources:\n- {}", url(repository, rest)))
}

/// Builds with a `git` that runs `script` before it hands over to the real one.
fn build_with_git_doing(project: &Project, script: &str) -> Run {
    project.write_program("bin/git", &format!("{script}\nPATH=${{PATH#*:}} exec git \"$@\""));
    project.run(project.command("sh").args(["-c", "PATH=$PWD/bin:$PATH cmgen build"]))
}

#[test]
#[ignore = "needs kustomize"]
fn every_form_of_url_builds_as_in_kustomize() {
    let (repository, first) = upstream();
    let server = Server::of(repository.path("nothing"));
    let on_disk = ["", "//base", "//overlay?ref=v1", "//base?version=v1&timeout=1m", "//base/../overlay/?ref=main"];
    let mut entries = on_disk.map(|rest| url(&repository, rest)).to_vec();
    entries.extend([url(&repository, &format!("//base?ref={first}")), format!("git::{}", url(&repository, "//base"))]);
    entries.extend(["o/r/base?ref=v1", "o/r.git/base", "o/p/_git/r/overlay"].map(|path| server.url(path)));
    entries
        .extend(["github.com/o/r/base", "git@github.com:o/r//base", "ssh://git@git.test/o/r/base"].map(String::from));
    let served = ["o/r", "o/r.git", "o/p/_git/r"].map(|path| server.url(path));
    let mut aliases = vec!["https://github.com/o/r", "git@github.com:o/r", "ssh://git@git.test/o/r"];
    aliases.extend(served.iter().map(String::as_str));
    for entry in entries {
        let kustomization =
            format!("buildMetadata: [originAnnotations, transformerAnnotations]\nresources:\n- {entry}");
        let project = user_of(&repository, &aliases, &kustomization);
        project.same_as_kustomize(&["build"]).stdout_has("repo: ");
        project.same_as_kustomize(&["build", &entry]).stdout_has("VERSION");
    }
}

#[test]
#[ignore = "needs kustomize"]
fn components_nested_remotes_and_submodules_build_as_in_kustomize() {
    let (inner, _) = upstream();
    let outer = Project::with(&[
        ("nested/kustomization.yaml", &format!("nameSuffix: -n\nresources:\n- {}", url(&inner, "//base?ref=v1"))),
        ("vendored/kustomization.yaml", "resources: [../module/overlay]"),
    ]);
    outer.commit("Start");
    let relative = format!(
        "{}{}",
        "../".repeat(outer.root().components().count() - 1),
        inner.root().strip_prefix("/").unwrap().display()
    );
    outer.git(&["-c", "protocol.file.allow=always", "submodule", "--quiet", "add", &relative, "module"]);
    outer.commit("Add a submodule");
    let kustomization = format!(
        "buildMetadata: [originAnnotations]\nresources:\n- {}\n- {}\ncomponents:\n- {}",
        url(&outer, "//nested"),
        url(&outer, "//vendored"),
        url(&inner, "//component"),
    );
    user_of(&outer, &[], &kustomization).same_as_kustomize(&["build"]).stdout_has("web-n").stdout_has("up-web");
    listing(&outer, "//vendored?submodules=false").same_as_kustomize(&["build"]).refuses();
}

#[test]
#[ignore = "needs kustomize"]
fn downloaded_files_build_as_in_kustomize() {
    let project = Project::with(&[
        ("www/pod.yaml", POD),
        ("www/a/b/app.env", "A=1\n"),
        ("www/app.conf", "listen 80;\r\n"),
        ("www/patch.yaml", "{apiVersion: v1, kind: Pod, metadata: {name: web, labels: {a: b}}}"),
    ]);
    let server = Server::of(project.path("www"));
    let kustomization = "buildMetadata: [originAnnotations]\nresources:\n- @POD\npatches:\n- path: @patch.yaml\n\
        configMapGenerator:\n- name: app\n  envs:\n  - @a/b/app.env?v=1\n  files:\n  - @app.conf\n  - other=@app.conf";
    for pod in ["pod.yaml", "moved/pod.yaml"] {
        project.write("kustomization.yaml", kustomization.replace('@', &server.url("")).replace("POD", pod));
        project.same_as_kustomize(&["build"]).stdout_has("app.conf: ");
    }
}

#[test]
fn each_ref_is_fetched_once_and_all_at_the_same_time() {
    let (repository, _) = upstream();
    let entries = ["//base", "//overlay", "//renamed?ref=other"].map(|rest| url(&repository, rest));
    repository.write("renamed/kustomization.yaml", "resources: [../base]\nnameSuffix: -x").commit("Three");
    repository.git(&["branch", "other"]);
    let project = user_of(&repository, &[], &format!("resources:\n- {}\n- {}\n- local", entries[0], entries[1]));
    project.write("local/kustomization.yaml", format!("resources:\n- {}", entries[2]));
    // Neither fetch goes on until the other has begun.
    let meet =
        r#"case "$*" in *fetch*) echo >>~/fetches; until [ $(wc -l <~/fetches) -gt 1 ]; do sleep 0.05; done; esac"#;
    build_with_git_doing(&project, meet).succeeds();
    assert_eq!(project.read("../home/fetches"), "\n\n");
}

#[test]
fn a_pinned_commit_is_cached_even_by_runs_that_race() {
    let (repository, first) = upstream();
    let project = listing(&repository, &format!("//base?ref={first}"));
    project.cmgen(&["build", "--offline"]).refuses().stderr_has("not in the cache");
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| project.cmgen(&["build"]).succeeds().stdout_has("VERSION: one"));
        }
    });
    assert_eq!(fs::read_dir(project.home().join(".cache/cmgen/git")).unwrap().count(), 1);
    repository.remove(".git");
    project.cmgen(&["build", "--offline"]).succeeds().stdout_has("VERSION: one");
}

#[test]
fn the_cache_follows_gits_settings_and_filters() {
    let (repository, _) = upstream();
    repository.write("base/kustomization.yaml", "configMapGenerator: [{name: app, files: [app.env]}]");
    let configure = |project: &Project, name, value| project.git(&["config", "--global", name, value]);

    let project = listing(&repository, &format!("//base?ref={}", repository.commit("Take the file whole")));
    project.cmgen(&["build"]).succeeds().never_says(r"\r");
    configure(&project, "core.autocrlf", "true");
    project.cmgen(&["build"]).succeeds().stdout_has(r"two\r\n");

    repository.write("base/.gitattributes", "*.env filter=word\n");
    let project = listing(&repository, &format!("//base?ref={}", repository.commit("Filter the file")));
    project.cmgen(&["build"]).succeeds().stdout_has("VERSION=two");
    project.cmgen(&["build", "--offline"]).succeeds().stdout_has("VERSION=two");
    configure(&project, "filter.word.smudge", "sed s/two/filtered/");
    project.cmgen(&["build"]).succeeds().stdout_has("VERSION=filtered");
    assert_eq!(fs::read_dir(project.home().join(".cache/cmgen/git")).unwrap().count(), 1);
}

#[test]
fn a_cache_that_cannot_be_written_is_done_without() {
    let (repository, first) = upstream();
    let project = listing(&repository, &format!("//base?ref={first}"));
    project.write("../home/.cache", "a file").cmgen(&["build"]).succeeds().stdout_has("VERSION: one");
}

#[test]
fn a_branch_is_fetched_afresh_and_leaves_nothing_behind() {
    let (repository, _) = upstream();
    let project = listing(&repository, "//base?ref=main");
    let build = || project.run(project.command(CMGEN).arg("build").env("TMPDIR", project.path("tmp")));
    build().stdout_has("VERSION: two");
    repository.write("base/app.env", "VERSION=three\n").commit("Three");
    build().stdout_has("VERSION: three");
    project.cmgen(&["build", "--offline"]).refuses().stderr_has("--offline");
    repository.remove("base/app.env").commit("Break");
    build().refuses().stderr_has("app.env");
    assert_eq!(fs::read_dir(project.path("tmp")).unwrap().count(), 0);
}

#[test]
fn a_fetch_under_a_git_hook_leaves_the_users_repository_alone() {
    let (repository, _) = upstream();
    let project = listing(&repository, "//base");
    let head = project.commit("Mine");
    let hook = [("GIT_DIR", ".git"), ("GIT_INDEX_FILE", ".git/index"), ("GIT_WORK_TREE", "")];
    project
        .run(project.command(CMGEN).arg("build").envs(hook.map(|(name, path)| (name, project.path(path)))))
        .succeeds();
    assert_eq!((project.git(&["rev-parse", "HEAD"]), project.git(&["status", "--short"])), (head, String::new()));
}

#[test]
fn no_part_of_a_url_becomes_an_option() {
    let project = Project::new();
    project.write_program("bin/git", "exit 0");
    for entry in ["file:///r?ref=--upload-pack=x", "file:///r?ref=%2Dq", "ssh://-oX=y/o/r", "git@-oX:o/r", "me@h:-o/r"]
    {
        project.write("kustomization.yaml", format!("resources:\n- {entry}"));
        build_with_git_doing(&project, "echo git ran >&2; exit 1").refuses().stderr_has("must not start with `-`");
    }
}

#[test]
fn a_url_of_no_known_form_is_not_called_a_missing_path() {
    for entry in ["file:///r//../x", "s3://bucket/base", "github.com/owner"] {
        let project = Project::with(&[("kustomization.yaml", &format!("resources:\n- {entry}"))]);
        project.cmgen(&["build", "--offline"]).refuses().stderr_has("not a path, or a URL");
    }
}

#[test]
fn a_remote_base_reads_nothing_outside_its_clone() {
    let outside = Project::with(&[("kustomization.yaml", "resources: [pod.yaml]"), ("pod.yaml", POD)]);
    let pod = outside.path("pod.yaml").display().to_string();
    let repository = Project::with(&[
        ("absolute/kustomization.yaml", &format!("resources: [{pod}]")),
        ("climbing/kustomization.yaml", &format!("resources: [{}{}]", "../".repeat(20), outside.root().display())),
        ("linked-base/kustomization.yaml", "resources: [../link]"),
        ("linked-file/kustomization.yaml", "configMapGenerator: [{name: a, files: [pod.yaml]}]"),
        ("indirect/kustomization.yaml", "resources: [../absolute]"),
    ]);
    symlink(outside.root(), repository.path("link")).unwrap();
    symlink(&pod, repository.path("linked-file/pod.yaml")).unwrap();
    fs::create_dir(repository.path("linked-kustomization")).unwrap();
    outside.write("other.yaml", "configMapGenerator: [{name: a}]");
    symlink(outside.path("other.yaml"), repository.path("linked-kustomization/kustomization.yaml")).unwrap();
    repository.commit("Reach out");
    for base in ["absolute", "climbing", "link", "linked-base", "linked-file", "linked-kustomization", "indirect"] {
        let project = listing(&repository, &format!("//{base}"));
        project.cmgen(&["build", "--load-restrictor=LoadRestrictionsNone"]).refuses().stderr_has("outside");
    }
}

#[test]
fn a_remote_base_that_includes_itself_is_refused() {
    let repository = Project::new();
    repository.write("a/kustomization.yaml", format!("resources:\n- {}", url(&repository, "//b")));
    repository.write("b/kustomization.yaml", format!("resources:\n- {}", url(&repository, "//a"))).commit("Loop");
    listing(&repository, "//a").cmgen(&["build"]).refuses().stderr_has("cycle");
}

#[test]
fn credentials_reach_the_server_but_no_message_or_cache() {
    let (repository, first) = upstream();
    let server = Server::of(repository.path("base"));
    let site = format!("http://me:hunter%32@{}", server.address);
    let build = |rest: &str| {
        let project = user_of(&repository, &[&format!("{site}/o/r")], &format!("resources:\n- {site}/{rest}"));
        (project.cmgen(&["build"]).never_says("hunter"), project)
    };
    build("pod.yaml").0.succeeds();
    assert!(server.requests()[0].contains("Basic bWU6aHVudGVyMg=="));
    for rest in ["gone.yaml?token=hunter2", "app.env", "o/r?ref=gone", "o/r//gone", "o/other"] {
        build(rest).0.refuses().stderr_has(&server.address);
    }
    let (run, project) = build(&format!("o/r//base?ref={first}"));
    run.succeeds();
    for entry in WalkDir::new(project.home().join(".cache")).into_iter().map(Result::unwrap) {
        let content = fs::read(entry.path()).unwrap_or_default();
        assert!(!format!("{entry:?}{}", String::from_utf8_lossy(&content)).contains("hunter"), "{entry:?}");
    }
}

#[test]
fn a_missing_failing_or_hanging_git_is_named_with_its_entry() {
    let (repository, _) = upstream();
    let names_entry = |run: Run| run.refuses().stderr_has("kustomization.yaml:2:3");
    let project = listing(&repository, "//base?ref=v9");
    names_entry(project.run(project.command(CMGEN).arg("build").env("PATH", project.path("bin"))))
        .stderr_has("`git` was not found");
    names_entry(project.cmgen(&["build"])).stderr_has("`git fetch` failed").stderr_has("remote ref v9");
    let hang = "echo connecting >&2; exec sleep 60";
    names_entry(build_with_git_doing(&listing(&repository, "?timeout=2"), hang))
        .stderr_has("did not finish in 2s")
        .stderr_has("connecting");
}

#[test]
fn a_download_is_made_once_and_has_limits() {
    let project = Project::with(&[("www/app.conf", "a")]);
    let server = Server::of(project.path("www"));
    let build = |path: &str, flags: &[&str], timeout: &str| {
        let url = server.url(path);
        project
            .write("kustomization.yaml", format!("configMapGenerator: [{{name: a, files: ['a={url}', 'b={url}']}}]"));
        project.run(project.command(CMGEN).arg("build").args(flags).env("CMGEN_TIMEOUT", timeout))
    };
    build("app.conf", &[], "").succeeds();
    build("app.conf", &["--offline"], "").refuses().stderr_has("--offline");
    assert_eq!(server.requests().len(), 1);
    build("gone", &[], "").refuses().stderr_has("404 Not Found");
    build("endless", &[], "").refuses().stderr_has("limit of 64 MiB");
    build("silent", &[], "200ms").refuses().stderr_has("did not respond in time");
    build("app.conf", &[], "soon").refuses().stderr_has("CMGEN_TIMEOUT is `soon`");
}
