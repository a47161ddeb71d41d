//! `.cmgen.yaml`.

use super::{lists, two_sites};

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
    ] {
        project.write(".cmgen.yaml", format!("# Shared.\n{text}\n"));
        project.cmgen(&["test"]).exits(2).stderr_has(".cmgen.yaml:2:").stderr_has(message);
        project.cmgen(&["build", "base"]).succeeds();
    }
}
