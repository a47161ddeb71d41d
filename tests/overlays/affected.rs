//! Which files affect an overlay, whether or not they exist.

use super::{lists, two_sites};
use crate::support::Project;

/// Each of `read` affects the overlay `app`, and none of `unread` does.
#[track_caller]
fn assert_inputs(project: &Project, read: &str, unread: &str) {
    for (files, affected) in [(read, "app"), (unread, "")] {
        files.split_whitespace().for_each(|file| lists(project, &format!("app --changed app/{file}"), affected));
    }
}

fn app(kustomization: &str) -> Project {
    Project::with(&[("app/kustomization.yaml", kustomization)])
}

#[test]
fn a_change_reaches_through_any_depth() {
    let project = two_sites();
    project.write("sites/canary/kustomization.yaml", "bases: [../prod]\n");
    lists(&project, "--changed base/app.env", "sites/canary sites/dev");
    lists(&project, "--changed extra/kustomization.yaml --include-bases", "extra sites/canary sites/prod");
    lists(&project, "--changed README.md --changed sites/prod/prod.env", "sites/canary");
    lists(&project, "sites --changed base", "sites/canary sites/dev");
    lists(&project, "--changed .cmgen.yaml", "sites/canary sites/dev");
}

#[test]
fn every_field_that_names_a_file_counts() {
    let project = app("
Resources: [a, gone-base]
components: [b]
configurations: [c]
crds: [d]
openapi: {path: e}
patches: [{path: f}]
patchesJson6902: [{path: g}]
patchesStrategicMerge: [h]
replacements: [{path: i}]
configMapGenerator: [{env: j, envs: [k], dotenvs: [l], files: [m, key=n], literals: [x=x]}]
secretGenerator: [{templates: [o, key=../p]}]
generators: [q]
validators: [r]
namePrefix: y
");
    let read = "a b/Kustomization gone-base/z c d e f g h i j k l m n o ../p q r kustomization.yml";
    assert_inputs(&project, read, "key x y p README.md");
}

#[test]
fn folders_and_globs_take_in_only_their_files() {
    let project = app("configMapGenerator: [{files: [conf.d/, 'boards/*.json', '../shared/**/*.ini']}]");
    project.write("app/conf.d/a.conf", "");
    assert_inputs(
        &project,
        "conf.d/a.conf conf.d/gone.conf boards/new.json ../shared/a.ini ../shared/b/c/d.ini",
        "conf.d/.swap conf.d/below/a.conf boards/README.md boards/below/a.json ../shared/a.txt",
    );
}

#[test]
fn charts_count_with_their_folders_and_values() {
    let project = app("helmCharts: [{name: db, version: '1', valuesFile: a, additionalValuesFiles: [b]}]");
    assert_inputs(&project, "a b charts/db/templates/c.yaml charts/db-1/db/values.yaml", "charts/other/values.yaml");
    let project = app("helmGlobals: {chartHome: ../lib}\nhelmCharts: [{name: db}]");
    assert_inputs(&project, "../lib/db/Chart.yaml", "charts/db/Chart.yaml");
    let project = app("helmChartInflationGenerator: [{chartName: db, chartHome: lib, values: a}]");
    assert_inputs(&project, "a lib/db/Chart.yaml", "b");
}

#[test]
fn plugins_name_files_from_the_kustomization_that_uses_them() {
    let builtin = |kind, fields| format!("{{apiVersion: builtin, kind: {kind}, metadata: {{name: a}}, {fields}}}");
    let inline = builtin("PatchTransformer", "path: a");
    let project = app(&format!("transformers: ['{inline}', ../lib]\ngenerators: [configs/env.yaml]"));
    project.write("app/configs/env.yaml", builtin("ConfigMapGenerator", "envs: [b]"));
    project.write("lib/kustomization.yaml", "resources: [inner]");
    project.write("lib/inner/kustomization.yaml", "resources: [copy.yaml]");
    project.write("lib/inner/copy.yaml", builtin("ReplacementTransformer", "replacements: [{path: c}]"));
    assert_inputs(&project, "a b c ../lib/inner/copy.yaml", "configs/b ../lib/inner/c");
}

#[test]
fn a_function_may_read_all_of_its_folder() {
    let project = app("generators: [secrets.yaml]");
    let annotations = "{config.kubernetes.io/function: 'exec: {path: ../bin/decrypt}'}";
    project.write("app/secrets.yaml", format!("apiVersion: a/v1\nkind: A\nmetadata: {{annotations: {annotations}}}"));
    assert_inputs(&project, "any/file ../bin/decrypt", "../README.md");
}

#[cfg(unix)]
#[test]
fn links_count_and_so_does_what_they_lead_to() {
    let project = app("resources: [base, loop]\nconfigMapGenerator: [{envs: [app.env], files: [conf.d]}]");
    project.write("real/kustomization.yaml", "resources: [../beside.yaml]").write("app/conf.d/plain", "");
    for (link, target) in [
        ("app/base", "../real"),
        ("app/app.env", "../step.env"),
        ("step.env", "gone.env"),
        ("app/conf.d/linked", "../../shared.conf"),
        ("app/loop", "loop"),
    ] {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
    }
    lists(&project, "", "app");
    assert_inputs(&project, "base ../beside.yaml app.env ../step.env ../gone.env ../shared.conf loop", "beside.yaml");
}
