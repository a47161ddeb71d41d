//! No format shows a Secret's value, and no fix touches its source.

use crate::support::Project;

const KUSTOMIZATION: &str = "\
resources: [objects.yaml]
secretGenerator:
- name: login
  envs: [login.env]
  files: [token, shared.env]
  literals:
  - CUT=\"hunter2 #hunter2\"
  - SPACED = hunter2
configMapGenerator:
- {name: app, envs: [shared.env]}
replacements:
- source: {name: written, fieldPath: stringData.PIN}
  targets:
  - {select: {kind: Thing}, fieldPaths: [spec.version], options: {create: true}}
";

const OBJECTS: &str = "\
apiVersion: v1
kind: Secret
metadata: {name: written}
data:
  PLAIN: hunter2!
stringData:
  PIN: 0271828
---
apiVersion: example.com/v1
kind: Thing
metadata: {name: thing}
spec: {secretName: login}
";

const FILES: [(&str, &str); 5] = [
    ("kustomization.yaml", KUSTOMIZATION),
    ("objects.yaml", OBJECTS),
    ("login.env", "export A=\"hunter2\"\nB=hunter2 # hunter2\nhunter2\nC=\"hunter2\nhunter2+/x=\nhunter2 x=y\"\n"),
    ("shared.env", "D='hunter2'\n"),
    ("token", "hunter2\n"),
];

#[test]
fn no_format_shows_a_value_or_the_hash() {
    let project = Project::with(&FILES);
    let built = project.cmgen(&["build"]).succeeds().stdout;
    let hash = &built.split_once("name: login-").unwrap().1[..10];
    for format in ["text", "json", "github", "sarif"] {
        let run = project.cmgen(&["check", "--min-severity=hint", "--format", format]).exits(1);
        run.stdout_has("env-multi-line")
            .stdout_has("retyped-value")
            .never_says("hunter2")
            .never_says("271828")
            .never_says(hash);
    }
    project.cmgen(&["build", "--strict"]).refuses().never_says("hunter2").never_says("271828");
}

#[test]
fn no_fix_touches_them() {
    let project = Project::with(&FILES);
    project.cmgen(&["check", "--min-severity=hint", "--fix", "--unsafe-fixes"]).exits(1);
    FILES.iter().for_each(|(path, text)| assert_eq!(project.read(path), *text));
}
