//! The command lines of the tools that run kustomize, replayed against both programs.

use super::{link_as_kustomize, run};
use crate::support::Project;

const PRODUCTION: &str = "overlays/production";
const STAGING: &str = "overlays/staging";

/// Runs each line in its folder of the example. All must succeed, and print and write to `out.yaml` the same.
#[track_caller]
fn replay(files: &[(&str, &str)], lines: &[(&str, &str)]) {
    let outputs = [false, true].map(|is_cmgen| {
        let project = Project::from_testdata("shop");
        for (path, text) in files.iter().chain(&[("out.yaml", "")]) {
            project.write(path, text);
        }
        let program = if is_cmgen { link_as_kustomize(&project) } else { "kustomize".into() };
        let printed = lines.iter().map(|(folder, line)| {
            let line = line.replace("$ROOT", &project.root().to_string_lossy());
            run(&project, &program, folder, &line).succeeds().stdout
        });
        printed.collect::<String>() + &project.read("out.yaml")
    });
    assert!(outputs[0].contains("kind: Deployment"));
    assert_eq!(outputs[0], outputs[1]);
}

#[test]
#[ignore = "needs kustomize"]
fn argo_cd() {
    replay(
        &[],
        &[
            (STAGING, "edit set nameprefix -- pr-7-"),
            (STAGING, "edit set namesuffix -- -blue"),
            (STAGING, "edit set image example.com/shop=mirror.example.com/shop@sha256:0123 redis:8 busybox=toybox"),
            (STAGING, "edit set replicas shop=2"),
            (STAGING, "edit add label app.kubernetes.io/instance:shop tier:web,api"),
            (STAGING, "edit add label --force --without-selector environment:preview"),
            (STAGING, "edit add label --force --without-selector --include-templates revision:0123456"),
            (STAGING, "edit add annotation --force link:https://example.com/pull/7 count:7"),
            (STAGING, "edit set namespace -- pr-7"),
            (STAGING, "edit add component ../../components/metrics"),
            ("", "build $ROOT/overlays/staging"),
            ("", "build overlays/staging --load-restrictor LoadRestrictionsNone"),
            (
                "",
                "build overlays/staging --enable-helm --helm-kube-version 1.34 --helm-api-versions v1 --helm-api-versions apps/v1",
            ),
        ],
    );
}

#[test]
#[ignore = "needs kustomize"]
fn helmfile() {
    let flags = "--load-restrictor=LoadRestrictionsNone --enable-helm";
    replay(
        &[("chart/kustomization.yaml", "bases:\n- ../overlays/production\n")],
        &[
            ("chart", "edit set image example.com/shop=example.com/fork:2.0"),
            ("chart", "edit set nameprefix eu-"),
            ("chart", "edit set namesuffix -- -a"),
            ("chart", "edit set namespace eu"),
            ("", &format!("-o $ROOT/out.yaml build --enable-alpha-plugins {flags} --helm-command=helm $ROOT/chart")),
        ],
    );
    replay(&[], &[("", &format!("--output out.yaml build {flags} {PRODUCTION}"))]);
}

#[test]
#[ignore = "needs kustomize"]
fn skaffold_and_tilt() {
    replay(
        &[],
        &[("", "build --load-restrictor=LoadRestrictionsNone overlays/production"), (STAGING, "build --enable-helm .")],
    );
}

#[test]
#[ignore = "needs kustomize"]
fn kubebuilder() {
    let manager = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: manager}, \
                   spec: {template: {spec: {containers: [{name: manager, image: 'controller:latest'}]}}}}";
    let files = [
        ("config/manager/manager.yaml", manager),
        ("config/manager/kustomization.yaml", "resources:\n- manager.yaml\n"),
        (
            "config/default/kustomization.yaml",
            "namespace: demo-system\nnamePrefix: demo-\nresources:\n#- ../crd\n- ../manager\n",
        ),
    ];
    replay(
        &files,
        &[
            ("config/manager", "edit set image controller=controller:latest"),
            ("config/manager", "edit set image controller=localhost:5000/demo:v0.0.1"),
            ("", "build config/default"),
        ],
    );
}

#[test]
#[ignore = "needs kustomize"]
fn a_folder_without_a_kustomization_as_flux_reads_it() {
    let object = |name| format!("apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: {name}\n");
    let files = [
        ("site/a.yaml", &*object("a")),
        ("site/README.md", "# Site\n\nWhat runs here.\n"),
        ("site/empty.yaml", "# Nothing yet.\n"),
        ("site/values.yaml", "replicas: 1\n"),
        ("site/deep/er/b.yml", &object("b")),
        ("site/shop/kustomization.yaml", "resources: [../../overlays/staging]\n"),
        ("site/shop/unlisted.yaml", &object("c")),
    ];
    replay(&files, &[("site", "create --autodetect --recursive --namespace site"), ("", "build --reorder none site")]);
}
