//! `.cmgen.yaml`.

use super::{lists, two_sites};
use crate::support::{Project, repository};

const ALL: [&str; 4] = ["build", "--all", "-o", "out"];

#[test]
fn the_load_restrictor_is_set_by_path_and_flags_win() {
    let project = two_sites();
    project.write("sites/dev/kustomization.yaml", "configMapGenerator: [{name: a, envs: [../../base/app.env]}]");
    let for_path = |path| format!("overrides:\n- paths: [{path}]\n  loadRestrictor: LoadRestrictionsNone\n");
    project.write(".cmgen.yaml", for_path("sites/prod")).cmgen(&ALL).refuses().stderr_has("is outside");
    project.write(".cmgen.yaml", for_path("sites")).cmgen(&ALL).succeeds();
    project.cmgen(&[&ALL[..], &["--load-restrictor", "LoadRestrictionsRootOnly"]].concat()).refuses();
    project.cmgen(&["build", "sites/dev"]).refuses().stderr_has("is outside");
}

#[test]
fn helm_is_enabled_by_path_and_a_later_entry_wins() {
    let project = two_sites();
    project
        .write("sites/dev/kustomization.yaml", "helmCharts: [{name: db}]")
        .write(".cmgen.yaml", "enableHelm: true\n");
    project.cmgen(&ALL).refuses().stderr_has("has no `repo`");
    project.cmgen(&[&ALL[..], &["--enable-helm=false"]].concat()).refuses().stderr_has("is not enabled");
    project.write(".cmgen.yaml", "enableHelm: true\noverrides: [{paths: [dev], enableHelm: false}]\n");
    project.cmgen(&ALL).refuses().stderr_has("is not enabled");
}

#[test]
fn excludes_hold_unless_the_folder_is_asked_for() {
    let project = two_sites();
    project.write(".cmgen.yaml", "\u{feff}# Retired.\r\nexclude:\r\n- sites/dev");
    lists(&project, "", "sites/prod");
    lists(&project, "sites", "sites/prod");
    lists(&project, "sites/dev", "sites/dev");
    project.write(".cmgen.yaml", "# Nothing yet.\n");
    lists(&project, "", "sites/dev sites/prod");
}

#[test]
fn mistakes_and_programs_are_refused_at_their_line() {
    let project = two_sites();
    for (text, message) in [
        ("exlude: [a]", "did you mean `exclude`?"),
        ("enableExec: true", "enableExec"),
        ("enableAlphaPlugins: true", "enableAlphaPlugins"),
        ("overrides: [{paths: [a], helmCommand: ./helm}]", "helmCommand"),
        ("overrides: [{enableHelm: true}]", "needs `paths`"),
        ("loadRestrictor: none", "LoadRestrictionsNone"),
        ("snapshotDir: a/../../b", "within the repository"),
        ("exclude: ['[a']", "glob"),
        ("ignoreFields: [{kind: Job}]", "either `path` or `preset`"),
        ("ignoreFields: [{preset: images}]", "imageTags"),
        ("ignoreFields: [{path: 'spec.a[b'}]", "without a `]`"),
        ("ignoreFields: [{path: /spec/replicas}]", "not slashes"),
        ("ignoreFields: [{path: '**.name'}]", "identifies the object"),
    ] {
        project.write(".cmgen.yaml", format!("# Shared.\n{text}\n"));
        project.cmgen(&["test"]).exits(2).stderr_has(".cmgen.yaml:2:").stderr_has(message);
        project.cmgen(&["build", "base"]).succeeds();
    }
}

#[test]
fn offline_is_set_by_path_and_the_flag_wins() {
    let library = Project::with(&[("kustomization.yaml", "configMapGenerator: [{name: db, literals: [A=1]}]\n")]);
    library.commit("Start");
    let project = two_sites();
    project.write("sites/dev/kustomization.yaml", format!("resources: ['file://{}']", library.root().display()));
    project.write(".cmgen.yaml", "offline: true\n").cmgen(&ALL).refuses().stderr_has("`--offline=false`");
    project.cmgen(&["check", "--fail-on-skip"]).exits(1).stderr_has("does not allow downloads");
    project.cmgen(&[&ALL[..], &["--offline=false"]].concat()).succeeds();
    project.cmgen(&["build", "sites/dev"]).succeeds();
    project.write(".cmgen.yaml", "offline: true\noverrides: [{paths: [dev], offline: false}]\n").cmgen(&ALL).succeeds();
    project.cmgen(&[&ALL[..], &["--offline"]].concat()).refuses();
}

#[test]
#[ignore = "needs check-jsonschema"]
fn the_schema_accepts_and_refuses_what_cmgen_does() {
    let (project, schema) = (two_sites(), repository("schema/cmgen.json"));
    let valid = "allow: [env-quotes]\nexclude:\noffline: true\nignoreFields: [{preset: imageTags}, {kind: Job, path: a}]\n\
        overrides: [{paths: [sites], loadRestrictor: LoadRestrictionsNone}]\n";
    let invalid =
        ["exlude: [a]", "allow: [env-quote]", "loadRestrictor: none", "overrides: [{}]", "ignoreFields: [{kind: Job}]"];
    for text in [valid].into_iter().chain(invalid) {
        let mut validator = project.write(".cmgen.yaml", text).command("check-jsonschema");
        project.run(validator.arg("--schemafile").arg(&schema).arg(".cmgen.yaml")).exits((text != valid).into());
        project.cmgen(&["check", "--allow=missing-field"]).exits(if text == valid { 0 } else { 2 });
    }
}
