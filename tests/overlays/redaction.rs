//! A snapshot tells nothing of a secret: it is the same whatever the secret is.

use crate::support::Project;

const WORKLOAD: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata: {name: app}
spec:
  template:
    spec:
      containers:
      - name: app
        args: [--from=$(NAME), --password=$(PASSWORD)]
        envFrom: [{secretRef: {name: db}}, {configMapRef: {name: copy}}, {configMapRef: {name: named}}]
";

/// The snapshot of these files, which must not depend on what stands for `SECRET` in them.
#[track_caller]
fn snapshot(files: &[(&str, &str)]) -> String {
    let mut snapshots = (0..12).map(|index| {
        let project = Project::with(&[("app.yaml", WORKLOAD)]);
        for (path, text) in files {
            project.write(path, text.replace("SECRET", &format!("hunter{index}")));
        }
        project.cmgen(&["test", "--update", "."]).succeeds().never_says("hunter");
        project.read(".cmgen.snap")
    });
    let first = snapshots.next().unwrap();
    snapshots.for_each(|other| assert_eq!(other, first));
    first
}

#[test]
fn values_and_hashes_are_hidden_wherever_they_go() {
    let kustomization = "
resources: [app.yaml]
secretGenerator: [{name: db, literals: [password=SECRET]}]
configMapGenerator: [{name: copy, literals: ['url=user:x', plain=seen]}, {name: open, literals: [a=b]}]
vars:
- {name: NAME, objref: {apiVersion: v1, kind: Secret, name: db}}
- {name: PASSWORD, objref: {apiVersion: v1, kind: Secret, name: db}, fieldref: {fieldPath: data.password}}
replacements:
- source: {kind: Secret, fieldPath: data.password}
  targets: [{select: {name: copy}, fieldPaths: [data.url], options: {delimiter: ':', index: 1}}]
";
    let text = snapshot(&[("kustomization.yaml", kustomization)]);
    for part in ["password: <redacted>", "url: <redacted>", "--from=db-<hash>", "name: copy-<hash>", "plain: seen"] {
        assert!(text.contains(part), "no {part:?} in\n{text}");
    }
    assert!(!text.contains("open-<hash>"));
}

#[test]
fn the_order_of_objects_does_not_follow_a_hidden_hash() {
    let kustomization = "secretGenerator: [{name: db, literals: [a=SECRET]}, {name: db-d, literals: [a=SECRET]}]";
    assert!(snapshot(&[("kustomization.yaml", kustomization)]).contains("name: db-d-<hash>"));
}

#[test]
fn a_secret_that_is_not_printed_still_has_its_hash_hidden() {
    let kustomization = "
resources: [app.yaml]
secretGenerator:
- {name: db, literals: [a=SECRET], options: {annotations: {config.kubernetes.io/local-config: 'true'}}}
";
    assert!(snapshot(&[("kustomization.yaml", kustomization)]).contains("name: db-<hash>"));
}

#[test]
fn the_lines_of_a_long_value_do_not_show_as_keys() {
    let env = "key=-----BEGIN\nSECRETone\nSECRETtwo==\n";
    let text = snapshot(&[("kustomization.yaml", "secretGenerator: [{name: db, envs: [db.env]}]"), ("db.env", env)]);
    assert!(text.contains("key: <redacted>"));
}

#[test]
fn a_value_stays_hidden_through_patches_and_in_names() {
    let secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: {a: SECRET}\n";
    let base = "
resources: [secret.yaml]
configMapGenerator: [{name: copy, literals: [a=x]}, {name: named, literals: [a=x]}]
nameSuffix: -s
replacements:
- source: {kind: Secret, fieldPath: stringData.a}
  targets:
  - {select: {name: copy-s}, fieldPaths: [data.a, metadata.labels.a], options: {create: true}}
  - {select: {name: named-s}, fieldPaths: [metadata.name]}
";
    let overlay = "
resources: [app.yaml, base]
namePrefix: p-
labels: [{pairs: {b: c}}]
configMapGenerator: [{name: copy, behavior: merge, literals: [c=d]}]
patches:
- {target: {name: copy}, patch: '- {op: copy, from: /data/a, path: /data/b}'}
- {target: {kind: Secret}, patch: '- {op: copy, from: /stringData/a, path: /metadata/annotations/a}'}
- patch: '{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {b: SECRET}}'
commonAnnotations: {x: z}
";
    let files = [("kustomization.yaml", overlay), ("base/kustomization.yaml", base), ("base/secret.yaml", secret)];
    assert!(snapshot(&files).contains("c: d"));
}
