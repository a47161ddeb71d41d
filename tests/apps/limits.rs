//! Repositories whose apps would never end.

use serde_json::json;

use super::{config_map, flux_app};
use crate::support::Project;

#[test]
fn apps_that_deploy_each_other_are_followed_once() {
    let project = Project::with(&[("a/b.yaml", &flux_app("b", "b", "")), ("b/a.yaml", &flux_app("a", "a", ""))]);
    project.cmgen(&["check"]).exits(1).stdout_has("error[app-cycle]");
}

#[test]
fn an_app_that_deploys_itself_under_new_names_is_refused() {
    let spec = "postBuild: {substitute: {next: 'x${next}'}}";
    let project = Project::with(&[
        ("cluster/start.yaml", &flux_app("start", "loop", "postBuild: {substitute: {next: x}}")),
        ("loop/next.yaml", &flux_app("'a${next}'", "loop", spec)),
    ]);
    project.cmgen(&["list", "--apps"]).exits(1).stderr_has("deeper than the limit of 20 levels");
}

#[test]
fn a_matrix_that_explodes_is_refused() {
    let list =
        |name: &str| json!({"list": {"elements": Vec::from_iter((0..200).map(|it| json!({name: it.to_string()})))}});
    let matrix = |first, second| json!({"matrix": {"generators": [first, second]}});
    let generator = matrix(matrix(list("a"), list("b")), matrix(list("c"), list("d")));
    let set = json!({
        "apiVersion": "argoproj.io/v1alpha1", "kind": "ApplicationSet", "metadata": {"name": "all"},
        "spec": {"generators": [generator], "template": {"metadata": {"name": "{{a}}-{{b}}-{{c}}-{{d}}"}}},
    });
    let project = Project::with(&[("argocd/set.yaml", &set.to_string())]);
    project.cmgen(&["list", "--apps"]).exits(1).stderr_has("more than the limit of 10000 Applications");
}

#[test]
fn a_substitution_that_grows_without_end_is_refused() {
    let doubling = ["${a//x/".repeat(40), "x".into(), "}".repeat(40)].concat();
    let project = Project::with(&[
        ("cluster/web.yaml", &flux_app("web", "app", "postBuild: {substitute: {a: xxxxxxxx}}")),
        ("app/map.yaml", &config_map("web", &format!("A: {doubling}"))),
    ]);
    project.cmgen(&["build", "--app=web"]).refuses().stderr_has("the limit of 32 MiB").stderr_has("app/map.yaml:5");
}
