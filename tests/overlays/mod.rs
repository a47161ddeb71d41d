//! The commands that work on many overlays, and what they share.

mod affected;
mod build_all;
mod hooks;
mod ignore_fields;
mod library;
mod list;
mod partial;
mod partial_snapshots;
mod progress;
mod redaction;
mod repository;
mod secrecy;
mod settings;
mod snapshots;
mod staged;
#[cfg(unix)]
mod writes;

use crate::support::Project;

const APP: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata: {name: app}
spec:
  selector: {matchLabels: {app: app}}
  template:
    metadata: {labels: {app: app}}
    spec:
      containers:
      - name: app
        image: app
        envFrom: [{configMapRef: {name: app}}]
";

/// `dev` and `prod` over one base; `prod` has an env file and a component of its own.
fn two_sites() -> Project {
    Project::with(&[
        ("base/kustomization.yaml", "resources: [app.yaml]\nconfigMapGenerator: [{name: app, envs: [app.env]}]\n"),
        ("base/app.yaml", APP),
        ("base/app.env", "PORT=143\n"),
        ("extra/kustomization.yaml", "kind: Component\ncommonAnnotations: {extra: here}\n"),
        ("sites/dev/kustomization.yaml", "resources: [../../base]\nnamePrefix: dev-\n"),
        (
            "sites/prod/kustomization.yaml",
            "resources: [../../base]\ncomponents: [../../extra]\n\
             configMapGenerator: [{name: app, behavior: merge, envs: [prod.env]}]\n",
        ),
        ("sites/prod/prod.env", "PORT=993\n"),
    ])
}

/// Asserts what `cmgen list` prints. Both the flags and the overlays are separated by spaces.
#[track_caller]
fn lists(project: &Project, flags: &str, overlays: &str) {
    let args: Vec<_> = ["list"].into_iter().chain(flags.split_whitespace()).collect();
    let expected: String = overlays.split_whitespace().flat_map(|overlay| [overlay, "\n"]).collect();
    let mut run = project.cmgen(&args).succeeds().stderr_is_empty();
    run.stdout = run.stdout.replace(std::path::MAIN_SEPARATOR, "/");
    run.stdout_is(&expected);
}
