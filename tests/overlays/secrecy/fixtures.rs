//! The ways in which people get a Secret wrong, or put its value elsewhere.

use super::commands::{assert_nothing_shows, project_for};
use super::planted;

const FROM_FILE: &str = "resources: [a]";
const FROM_ENV: &str = "secretGenerator: [{name: app, envs: [a]}]";

/// Each has a name, a kustomization and the file `a`. `HEAD` stands for the start of a Secret.
const FIXTURES: &[(&str, &str, &str)] = &[
    ("outdented", FROM_FILE, "HEAD\nstringData:\npassword: SECRET"),
    ("misspelt", FROM_FILE, "HEAD\nstringdata:\n  password: SECRET"),
    ("in-metadata", FROM_FILE, "HEAD\n  stringData:\n    password: SECRET"),
    ("in-type", FROM_FILE, "HEAD\ntype: Opaque\n  SECRET"),
    ("wrong-kind", FROM_FILE, "apiVersion: v1\nkind: secret\nmetadata: {name: app}\ndata: {a: ENCODED}"),
    ("in-brackets", FROM_FILE, "HEAD\nstringData: {a:SECRET, b: x,SECRET}"),
    ("nested", FROM_FILE, "HEAD\nstringData:\n  users:\n    SECRET: admin"),
    ("cut-off", FROM_FILE, "HEAD\nstringData:\n---\n  password: SECRET"),
    ("alias", FROM_FILE, "HEAD\n  annotations: {copy: &it SECRET}\nstringData: {a: *it}"),
    (
        "alias-in-list",
        FROM_FILE,
        "kind: List\nitems:\n- {apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: &it {a: SECRET}}\n\
         - {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: *it}",
    ),
    (
        "alias-of-literal",
        "secretGenerator: [{name: s, literals: [&it A=SECRET]}]\nconfigMapGenerator: [{name: app, literals: [*it]}]",
        "",
    ),
    ("colon-in-env", FROM_ENV, "DB_URL: postgres://u:SECRET@db/app?sslmode=require"),
    ("quoted-lines", FROM_ENV, "KEY=\"AAAA\nSECRET=x\nSECRETAA==\""),
    ("repeated-piece", FROM_ENV, "A=1\nSECRET\nSECRET"),
    ("colon-in-literal", "secretGenerator: [{name: app, literals: ['TOKEN:SECRET==']}]", ""),
    ("literal-as-file", "secretGenerator: [{name: app, files: [A=SECRET], envs: [B=SECRET]}]", ""),
    (
        "source-value",
        "secretGenerator: [{name: app, literals: [a=b]}]\nreplacements: [{path: a}]",
        "- {sourceValue: SECRET, targets: [{select: {name: app}, fieldPaths: [data.typo]}]}",
    ),
    (
        "in-paths",
        "resources: [a]\nreplacements:\n- source: {kind: Secret, fieldPath: stringData.a}\n  targets:\n  \
         - select: {kind: Pod}\n    fieldPaths: [spec.containers.0.volumeMounts.0.mountPath, spec.containers.0.name, \
         spec.containers.0.envFrom.0.prefix]",
        "HEAD\nstringData: {a: SECRET}\n---\napiVersion: v1\nkind: Pod\nmetadata: {name: app}\nspec:\n  \
         containers: [{name: c, volumeMounts: [{name: v, mountPath: /x}], envFrom: [{prefix: P, secretRef: {name: app}}]}]\n  \
         volumes: [{name: v, secret: {secretName: app}}]",
    ),
    (
        "in-a-name",
        "resources: [a]\nconfigMapGenerator: [{name: c}]\nreplacements:\n- source: {kind: Secret, fieldPath: stringData.a}\n  \
         targets:\n  - {select: {kind: ConfigMap}, fieldPaths: [metadata.name]}\n  - {select: {kind: ConfigMap}, fieldPaths: [typo]}",
        "HEAD\nstringData: {a: SECRET}",
    ),
];

#[test]
fn no_command_shows_a_secret_of_any_fixture_in_any_format() {
    let overlays: Vec<_> = FIXTURES.iter().map(|(name, ..)| name.to_string()).collect();
    let project = project_for(&overlays);
    for (name, kustomization, file) in FIXTURES {
        let file = file.replace("HEAD", "apiVersion: v1\nkind: Secret\nmetadata:\n  name: app");
        project.write(format!("{name}/kustomization.yaml"), planted(kustomization));
        project.write(format!("{name}/a"), planted(&file) + "\n");
    }
    assert_nothing_shows(&project, &overlays, true);
}
