//! What Flux and Argo CD deploy.

mod argocd;
mod changes;
mod finding;
mod flux;
mod limits;
#[cfg(unix)]
mod real;
mod rules;

use serde::Deserialize;
use serde_json::Value;

use crate::support::Project;

/// A Flux Kustomization with this repository as its source. `more` holds further lines of its spec.
fn flux_app(name: &str, path: &str, more: &str) -> String {
    format!(
        "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\n\
         metadata: {{name: {name}, namespace: flux-system}}\nspec:\n  path: ./{path}\n  \
         sourceRef: {{kind: GitRepository, name: flux-system}}\n  {}\n",
        more.replace('\n', "\n  ")
    )
}

/// An Argo CD Application with this repository as its source. `more` holds further lines of that source.
fn argo_app(name: &str, path: &str, more: &str) -> String {
    format!(
        "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {{name: {name}}}\nspec:\n  \
         destination: {{name: in-cluster, namespace: shop}}\n  source:\n    \
         repoURL: https://example.com/fleet.git\n    path: {path}\n    {}\n",
        more.replace('\n', "\n    ")
    )
}

fn config_map(name: &str, data: &str) -> String {
    format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: {name}, namespace: flux-system}}\ndata:\n  {data}\n")
}

/// A committed copy of one of the example repositories.
fn example(name: &str) -> Project {
    let project = Project::from_testdata(name);
    project.commit("Start");
    project
}

/// The documents of a YAML text, without the empty ones.
fn objects(text: &str) -> Vec<Value> {
    let documents = serde_yaml::Deserializer::from_str(text).map(|document| Value::deserialize(document).unwrap());
    documents.filter(|document| !document.is_null()).collect()
}

/// The object of this kind in the build of an app. Of several, the first.
#[track_caller]
fn built(project: &Project, app: &str, kind: &str) -> Value {
    let mut all = objects(&project.cmgen(&["build", "--app", app]).succeeds().stdout).into_iter();
    all.find(|object| object["kind"] == kind).unwrap_or_else(|| panic!("{app} has no {kind}"))
}

#[track_caller]
fn listed(project: &Project, args: &[&str]) -> Vec<String> {
    project.cmgen(&[&["list", "--apps"], args].concat()).succeeds().stdout.lines().map(str::to_owned).collect()
}
