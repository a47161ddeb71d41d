//! `cmgen explain` for any field, and for a key without its object's name.

use serde_json::Value;

use crate::support::Project;

const OBJECTS: &str = "\
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: shop}
spec:
  values:
    image:
      repository: shop
      tag: base
      pullPolicy: Always
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: shop}
spec:
  replicas: 1
  template:
    spec:
      containers:
      - name: shop
        image: shop:1
        env: [{name: MODE, value: quick}]
        envFrom:
        - configMapRef: {name: shop}
";

const OVERLAY: &str = "\
resources: [../base]
namePrefix: prod-
images:
- {name: shop, newTag: '2'}
replicas:
- {name: shop, count: 3}
patches:
- path: release.yaml
- target: {kind: HelmRelease}
  patch: |
    - {op: add, path: /spec/interval, value: 1m}
    - {op: replace, path: /spec/values/image/tag, value: last}
- patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: shop}
    spec: {template: {spec: {containers: [{name: proxy, image: proxy}]}}}
secretGenerator:
- {name: db, literals: [PASSWORD=correct-horse, PORT=5432]}
replacements:
- source: {kind: Secret, fieldPath: data.PASSWORD}
  targets:
  - {select: {kind: HelmRelease}, fieldPaths: [spec.values.password], options: {create: true}}
";

const RELEASE_PATCH: &str = "\
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: shop}
spec:
  values:
    image:
      repository: shop
      tag: patched
      pullPolicy: null
";

fn shop() -> Project {
    let generator = "configMapGenerator: [{name: shop, literals: [PORT=143, 'app.json={\"size\": 24}']}]";
    Project::with(&[
        ("base/kustomization.yaml", &format!("resources: [objects.yaml]\n{generator}\n")),
        ("base/objects.yaml", OBJECTS),
        ("prod/kustomization.yaml", OVERLAY),
        ("prod/release.yaml", RELEASE_PATCH),
    ])
}

/// Each field that the path leads to, with its steps as `step file:line value`.
fn fields(name: &str, path: &str) -> Vec<String> {
    let report = shop().cmgen(&["explain", "prod", name, path, "--format=json"]).succeeds().json();
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), |text| text.replace('\\', "/"));
    let step =
        |it: &Value| format!("{} {}:{} {}", text(&it["step"]), text(&it["file"]), it["line"], text(&it["value"]));
    let field = |it: &Value| {
        let steps = Vec::from_iter(it["history"].as_array().unwrap().iter().map(step));
        format!("{}: {}", text(&it["path"]), steps.join(", "))
    };
    report["objects"].as_array().unwrap().iter().flat_map(|it| it["fields"].as_array().unwrap()).map(field).collect()
}

#[test]
fn each_layer_that_set_a_field_is_named_with_its_line() {
    assert_eq!(
        fields("HelmRelease/shop", "spec.values.image"),
        [
            "spec.values.image.repository: resource base/objects.yaml:7 shop, patch prod/release.yaml:7 shop",
            "spec.values.image.tag: resource base/objects.yaml:8 base, patch prod/release.yaml:8 patched, \
             patch prod/kustomization.yaml:12 last",
            "spec.values.image.pullPolicy: resource base/objects.yaml:9 Always, patch prod/release.yaml:9 null",
        ]
    );
    assert_eq!(
        fields("shop", "spec.replicas"),
        ["spec.replicas: resource base/objects.yaml:15 1, replicas prod/kustomization.yaml:6 3"]
    );
}

#[test]
fn an_item_is_followed_when_a_patch_moves_it() {
    let expected = "spec.template.spec.containers[shop].image: \
        resource base/objects.yaml:20 shop:1, images prod/kustomization.yaml:4 shop:2";
    for path in ["spec.template.spec.containers[1].image", "**.containers[shop].image"] {
        assert_eq!(fields("shop", path), [expected]);
    }
    let reference = &fields("shop", "**.configMapRef.name")[0];
    assert!(reference.contains(": resource base/objects.yaml:23 shop, reference "), "{reference}");
}

#[test]
fn a_secret_stays_hidden_in_any_field() {
    for (name, path) in [("HelmRelease/shop", "spec"), ("db", "data"), ("db", "**")] {
        for format in ["--format=text", "--format=json"] {
            let run = shop().cmgen(&["explain", "prod", name, path, format]).succeeds();
            run.never_says("correct-horse").never_says("Y29ycmVjdC1ob3JzZQ");
        }
    }
    insta::assert_snapshot!(shop().cmgen(&["explain", "prod", "HelmRelease/shop", "spec.values"]));
}

#[test]
fn a_wrong_path_says_what_is_there() {
    let explain = |path| shop().cmgen(&["explain", "prod", "shop", path]).refuses();
    explain("spec.values.imag.tag").stderr_has("never had a field").stderr_has("did you mean `image`?");
    explain("spec.values.image.version").stderr_has("`spec.values.image` has repository, tag and pullPolicy");
    explain("spec.values[image").stderr_has("without a `]`");
    shop().cmgen(&["explain", "prod", "HelmRelease/shop", "values"]).refuses().stderr_has("its fields are");
    explain("PORTS").stderr_has("did you mean `PORT`?");
}

#[test]
fn a_key_is_found_without_the_name_of_its_object() {
    let project = shop();
    let explain = |args: &[&str]| project.cmgen(&[&["explain", "prod"], args].concat());
    explain(&["PORT"]).succeeds().stdout_has("PORT = 143").stdout_has("PORT = <redacted>").never_says("PASSWORD");
    explain(&["app.json", "size"]).succeeds().stdout_has("size = 24");
    explain(&["MODE"]).succeeds().stdout_has("$MODE = quick");
    explain(&["PASWORD"]).refuses().stderr_has("no key or variable").stderr_has("did you mean `PASSWORD`?");
    project.replace("base/kustomization.yaml", "PORT=143", "db=postgres");
    explain(&["db"]).succeeds().stdout_has("Secret prod-db-").never_says("postgres");
}

#[test]
fn the_fields_of_an_app_show_what_flux_does() {
    let project = Project::from_testdata("flux");
    let explain = |path| project.cmgen(&["explain", "--app", "production/flux-system/web", "Deployment/web", path]);
    explain("**.image").succeeds().stdout_has("set by images at apps/web.yaml:19");
    explain("spec.replicas").succeeds().stdout_has("from clusters/production/settings.yaml:8");
}
