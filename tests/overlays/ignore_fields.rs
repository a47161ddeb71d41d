//! The setting `ignoreFields`.

use crate::support::Project;

const OBJECTS: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata: {name: shop}
spec:
  replicas: 2
  template:
    spec:
      containers:
      - name: shop
        image: example.com:5000/shop:1.0.1
        args: [serve, --build=100, --verbose]
        envFrom: [{configMapRef: {name: shop}}]
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: shop}
spec:
  chart: {spec: {version: 7.0.0}}
  values:
    image: {repository: shop, tag: 1.0.1}
    worker: {image: 'worker:1.0.1@sha256:aa11'}
    logging: {tag: audit}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: shop}
spec:
  source:
    kustomize: {images: ['shop=example.com/shop:1.0.1']}
    helm:
      parameters: [{name: image.tag, value: 1.0.1}]
      values: |
        sidecarImage: proxy:1.0.1
";

const KUSTOMIZATION: &str = "\
resources: [objects.yaml]
configMapGenerator:
- {name: shop, literals: [PORT=143]}
- {name: shop-a, literals: [PORT=143]}
- {name: values, files: [values.yaml]}
";

/// Its snapshot was written before the settings.
fn shop(settings: &str) -> Project {
    let project = Project::with(&[
        ("shop/kustomization.yaml", KUSTOMIZATION),
        ("shop/objects.yaml", OBJECTS),
        ("shop/values.yaml", "image:\n  tag: 1.0.1 # Set by a bot.\nlimits: {cpu: 1, memory: 2}\n"),
    ]);
    project.cmgen(&["test", "--update"]).succeeds();
    project.write(".cmgen.yaml", settings).cmgen(&["test"]).succeeds().stderr_is_empty();
    project
}

fn release(project: &Project, old: &str, new: &str) {
    for file in ["shop/objects.yaml", "shop/values.yaml"] {
        project.write(file, project.read(file).replace(old, new));
    }
}

#[test]
fn the_preset_ignores_tags_and_digests_wherever_they_are() {
    let project = shop("ignoreFields: [{preset: imageTags}]");
    let first = project.read("shop/.cmgen.snap");
    release(&project, "1.0.1", "1.0.2");
    release(&project, "@sha256:aa11", "");
    project.cmgen(&["test", "--update"]).succeeds().stdout_is("1 passed\n").stderr_is_empty();
    assert_eq!(project.read("shop/.cmgen.snap"), first);

    project.replace("shop/objects.yaml", "replicas: 2", "replicas: 3");
    project.cmgen(&["test"]).exits(1).stdout_has("spec.replicas: 2 → 3").never_says("1.0.").never_says("values");
    project.cmgen(&["test", "--update"]).succeeds();
    let second = project.read("shop/.cmgen.snap");
    assert!(second.contains("image: example.com:5000/shop:<tag>") && !second.contains("1.0."), "{second}");
    release(&project, "1.0.2", "1.0.3");
    project.remove("shop/.cmgen.snap").cmgen(&["test", "--update"]).succeeds();
    assert_eq!(project.read("shop/.cmgen.snap"), second);
}

#[test]
fn the_preset_ignores_nothing_else() {
    let project = shop("ignoreFields: [{preset: imageTags}]");
    for (old, new) in [
        ("example.com:5000/shop:", "example.com:5001/shop:"),
        ("5000/shop:1.0.1", "5000/shop"),
        ("repository: shop", "repository: other"),
        (", tag: 1.0.1}", "}"),
        ("tag: audit", "tag: other"),
        ("version: 7.0.0", "version: 8.0.0"),
    ] {
        project.write("shop/objects.yaml", OBJECTS.replace(old, new)).cmgen(&["test"]).exits(1);
    }
}

#[test]
fn a_field_may_change_come_and_go() {
    let project = shop(
        "ignoreFields:
- {kind: Deployment, path: spec.replicas}
- {kind: Deployment, path: 'spec.template.metadata.annotations[kubectl.kubernetes.io/restartedAt]'}
- {path: '**.containers[shop].args[1]'}
- {kind: Helm*, name: shop, path: spec.chart}
",
    );
    let restarted = "template:\n    metadata: {annotations: {kubectl.kubernetes.io/restartedAt: now}}\n";
    for (old, new) in [("  replicas: 2\n", ""), ("template:\n", restarted), ("=100", "=101"), ("7.0.0", "8.0.0")] {
        project.replace("shop/objects.yaml", old, new).cmgen(&["test"]).succeeds().stderr_is_empty();
    }
    project.remove("shop/.cmgen.snap").cmgen(&["test", "--update"]).succeeds();
    project.write("shop/objects.yaml", OBJECTS).cmgen(&["test"]).succeeds();
    project.replace("shop/objects.yaml", "--verbose", "--quiet");
    project.cmgen(&["test"]).exits(1).stdout_has("--quiet").never_says("replicas").never_says("restartedAt");
}

#[test]
fn an_ignored_key_takes_the_hash_with_it() {
    let project = shop("ignoreFields: [{name: shop, path: data.BUILD}, {path: 'data[values.yaml].limits'}]");
    project.replace("shop/values.yaml", "cpu: 1", "cpu: 4");
    for build in 0..8 {
        let literals = format!("shop, literals: [BUILD={build}, ");
        project.write("shop/kustomization.yaml", KUSTOMIZATION.replace("shop, literals: [", &literals));
        project.cmgen(&["test"]).succeeds();
    }
    project.replace("shop/kustomization.yaml", "shop-a, literals: [", "shop-a, literals: [BUILD=1, ");
    project.cmgen(&["test"]).exits(1).stdout_has("+ BUILD: 1");
}

#[test]
fn an_entry_applies_only_to_its_objects_and_directories() {
    let project = shop("");
    project.replace("shop/objects.yaml", "replicas: 2", "replicas: 3");
    for (settings, status) in [
        ("ignoreFields: [{kind: StatefulSet, path: spec.replicas}]", 1),
        ("ignoreFields: [{namespace: other, path: spec.replicas}]", 1),
        ("overrides: [{paths: [other], ignoreFields: [{path: spec.replicas}]}]", 1),
        ("overrides: [{paths: [shop], ignoreFields: [{path: spec.replicas}]}]", 0),
    ] {
        project.write(".cmgen.yaml", settings).cmgen(&["test"]).exits(status);
    }
}

#[test]
fn apps_ignore_a_tag_that_their_controller_sets() {
    let project = Project::from_testdata("flux");
    project.cmgen(&["test", "--apps", "--update"]).succeeds();
    project.replace("apps/web.yaml", "2.1", "2.2").cmgen(&["test", "--apps"]).exits(1);
    project.write(".cmgen.yaml", "ignoreFields: [{preset: imageTags}]").cmgen(&["test", "--apps"]).succeeds();
}
