//! No output but that of `build` shows a secret, whatever state its source is in.

mod commands;
mod fixtures;
mod fleet;
mod mangled;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::support::Project;

/// Stands for a secret value. In a fixture it is written `SECRET`, and its base64 `ENCODED`.
const MARKER: &str = "Zq7xK9pLm2";

fn planted(text: &str) -> String {
    with_secret(text, MARKER)
}

fn with_secret(text: &str, secret: &str) -> String {
    text.replace("SECRET", secret).replace("ENCODED", &BASE64_STANDARD.encode(secret))
}

/// Whether a line has the marker in any case of letters, or in base64 that starts at any of its bytes.
fn shows_marker(line: &str) -> bool {
    let is_encoded = (0..3).any(|start| line.contains(&BASE64_STANDARD.encode(&MARKER[start..start + 6])));
    is_encoded || line.to_lowercase().contains(&MARKER.to_lowercase())
}

fn overlay(kustomization: &str) -> Project {
    Project::with(&[("kustomization.yaml", &planted(kustomization))])
}

#[test]
fn a_value_that_has_moved_to_a_secret_is_hidden_on_the_old_side() {
    let project =
        overlay("configMapGenerator: [{name: app, literals: [A=1, PW=SECRET, PIN=42, 'URL=db://u:SECRET@h']}]");
    project.cmgen(&["test", "--update"]).succeeds();
    project.commit("in clear");
    let moved = "configMapGenerator: [{name: app, literals: [A=2]}]\nsecretGenerator: [{name: s, literals: [WORD=SECRET, PIN=7]}]";
    project.write("kustomization.yaml", planted(moved));
    for args in [&["test"][..], &["diff", ".", "--since", "HEAD"]] {
        project.cmgen(args).exits(1).stdout_has("A: 1 → 2").stdout_has("- PIN: <redacted>").never_says(MARKER);
        project.cmgen(&[args, &["--format=json"]].concat()).exits(1).never_says(MARKER);
    }
}

#[test]
fn a_word_that_only_equals_a_secret_is_not_hidden() {
    let project = overlay("resources: [pod.yaml]\nsecretGenerator: [{name: db, literals: [USER=postgres]}]");
    project.write(
        "pod.yaml",
        "apiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec: {containers: [{name: c, image: 'postgres:16'}]}",
    );
    project.cmgen(&["test", "--update"]).succeeds();
    assert!(project.read(".cmgen.snap").contains("image: postgres:16"));
    project.replace("pod.yaml", "postgres:16", "other:1").cmgen(&["test"]).exits(1).stdout_has("postgres:16 → other:1");
}

#[test]
fn a_snapshot_that_shows_more_passes_with_a_warning_until_it_is_updated() {
    let project = overlay("resources: [s.yaml]\nsecretGenerator: [{name: e, envs: [e.env]}]");
    project
        .write("s.yaml", "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nspec: {a: b}\n")
        .write("e.env", "DEBUG\n");
    let earlier = "cmgen snapshot v1\napiVersion: v1\ndata:\n  DEBUG: <redacted>\nkind: Secret\nmetadata:\n  name: e-<hash>\n\
                   type: Opaque\n---\napiVersion: v1\nkind: Secret\nmetadata:\n  name: s\nspec:\n  a: b\n";
    project.write(".cmgen.snap", earlier).cmgen(&["test"]).succeeds().stderr_has("cmgen now hides");
    project
        .write(".cmgen.snap", planted(&earlier.replace("a: b", "a: SECRET")))
        .cmgen(&["test", "--update"])
        .succeeds();
    project.cmgen(&["test"]).succeeds().stderr_is_empty();
    assert!(project.read(".cmgen.snap").contains("a: <redacted>"));
}

#[test]
fn what_is_known_to_be_safe_in_a_secret_is_shown() {
    let secrets = "apiVersion: v1\nkind: Secret\nmetadata: {name: &app shop, labels: {app: *app}}\ntype: Opaque\n\
                   stringData: {USER: *app}\nsops: {version: 3.9.0}\n---\n\
                   apiVersion: vault.example.com/v1\nkind: Secret\nmetadata: {name: custom}\nspec: {region: north}\n";
    let project = overlay("resources: [s.yaml]");
    project.write("s.yaml", secrets).cmgen(&["test", "--update"]).succeeds();
    assert_eq!(project.read(".cmgen.snap").matches("<redacted>").count(), 1);
}

#[cfg(unix)]
#[test]
fn text_that_a_function_puts_a_secret_into_is_hidden() {
    let literals = "secretGenerator: [{name: s, literals: [A=SECRET, USER=postgres]}]";
    let map = "configMapGenerator: [{name: c, literals: ['URL=db://u:HOLE@h', 'IMAGE=postgres:15']}]";
    let project = overlay(&format!("{literals}\n{map}\ntransformers: [tool.yaml]"));
    let annotations = "{config.kubernetes.io/function: 'exec: {path: ./tool.sh}'}";
    project.write(
        "tool.yaml",
        format!("{{apiVersion: x.test/v1, kind: Tool, metadata: {{name: t, annotations: {annotations}}}}}"),
    );
    project.write_program("tool.sh", &planted("sed 's/HOLE/SECRET/; s/:15/:16/'"));
    project.cmgen(&["test", "--update", "--enable-alpha-plugins", "--enable-exec"]).succeeds();
    let snapshot = project.read(".cmgen.snap");
    assert!(snapshot.contains("URL: <redacted>") && snapshot.contains("IMAGE: postgres:16"), "{snapshot}");
}
