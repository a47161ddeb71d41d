//! Which apps a change affects, and what `check`, `diff` and `test` say of it.

use super::{example, listed};

#[test]
fn a_file_affects_the_apps_that_use_it() {
    let project = example("flux");
    for (file, expected) in [
        ("components/cache/claim.yaml", "production/web staging/web"),
        ("components/later/kustomization.yaml", "production/web staging/web"),
        ("apps/mail/new.yaml", "production/mail staging/mail"),
        ("apps/mail/.sourceignore", "production/mail staging/mail"),
        ("apps/web.yaml", "production/apps production/web staging/apps staging/web"),
        ("clusters/staging/settings.yaml", "staging/flux-system staging/mail staging/web"),
        ("clusters/staging/apps.yaml", "staging/apps staging/flux-system staging/mail staging/web"),
        ("README.md", ""),
    ] {
        let ids = listed(&project, &["--changed", file]).join(" ");
        assert_eq!(ids.replace("clusters/", "").replace("/flux-system/", "/"), expected, "{file}");
    }
}

#[test]
fn a_file_of_parameters_affects_the_applications_that_it_makes() {
    let ids = listed(&example("argocd"), &["--changed", "sites/north.json"]);
    assert_eq!(ids, ["argocd/north-shop-live", "argocd/north-shop-test"]);
}

#[test]
fn the_hook_fails_on_a_broken_component_and_on_a_deleted_directory() {
    let project = example("flux");
    project.cmgen(&["check"]).succeeds().stderr_has("no findings in 8 apps");
    project.write("components/cache/claim.yaml", "a: [").git(&["add", "--all"]);
    project.cmgen(&["check", "--staged"]).exits(1).stdout_has("components/cache/claim.yaml");
    project.git(&["reset", "--hard"]);
    project.git(&["rm", "-r", "apps/mail"]);
    project.cmgen(&["check", "--staged"]).exits(1).stdout_has("`./apps/mail` is not a directory");
}

#[test]
fn a_changed_variable_keeps_the_hash_so_nothing_restarts() {
    let project = example("flux");
    project.replace("clusters/staging/settings.yaml", "staging.example", "test.example");
    let run = project.cmgen(&["diff", ".", "--since=HEAD"]).exits(1).never_says("production");
    run.stdout_has("https://shop.staging.example.com → https://shop.test.example.com").stdout_has("keeps its hash");
}

#[test]
fn a_changed_patch_of_a_parent_reaches_the_apps_below() {
    let project = example("flux");
    project.replace("clusters/staging/apps.yaml", "stage: staging", "stage: test");
    project.cmgen(&["diff", ".", "--since=HEAD"]).exits(1).stdout_has("Staging on com → Test on com");
    project.cmgen(&["diff", "--app=staging/flux-system/mail", "--since=HEAD"]).succeeds();
}

#[test]
fn a_removed_app_is_a_difference() {
    let project = example("argocd");
    project.remove("teams/green");
    project.cmgen(&["diff", ".", "--since=HEAD"]).exits(1).stdout_has("argocd/team-green");
}

#[test]
fn two_apps_are_compared() {
    let (project, apps) = (example("flux"), ["--app=staging/flux-system/web", "--app=production/flux-system/web"]);
    project.cmgen(&[&["diff"], &apps[..]].concat()).exits(1).stdout_has("replicas: 1 → 3");
    project.cmgen(&["diff", apps[0]]).exits(2).stderr_has("exactly two builds");
}

#[test]
fn each_app_has_a_snapshot_of_its_own() {
    let project = example("flux");
    project.cmgen(&["test", "--apps", "--update"]).succeeds();
    project.cmgen(&["test", "--apps", "--require-snapshots"]).succeeds();
    project.replace("clusters/staging/settings.yaml", r#""1""#, r#""2""#);
    let run = project.cmgen(&["test", "--apps"]).exits(1).never_says("production");
    run.stdout_has("clusters/staging/flux-system/web differs from its snapshot");

    project.replace("apps/kustomization.yaml", "- web.yaml\n", "");
    project
        .cmgen(&["test", "--apps"])
        .exits(1)
        .stdout_has("staging/flux-system/web.snap belongs to an app that no longer exists");
}

#[test]
fn the_children_of_a_parent_that_does_not_build_are_not_taken_as_removed() {
    let project = example("flux");
    project.cmgen(&["test", "--apps", "--update"]).succeeds();
    project.remove("apps/web.yaml");
    project.cmgen(&["diff", ".", "--since=HEAD"]).exits(2).stderr_has("web.yaml").never_says("removed");
    project.cmgen(&["diff", "--app=staging/flux-system/mail", "--since=HEAD"]).exits(2).stderr_has("what deploys it");
    project.cmgen(&["test", "--apps"]).exits(1).never_says("is gone");
}
