//! Charts: the real helm beside the real kustomize, and a stand-in for helm's faults.
#![cfg(unix)]

use std::os::unix::fs::symlink;

use crate::support::{CMGEN, Project, Run, Server};

const VALUES: &str = "\
color: red
size: 1.10
enabled: yes
blank:
none: null
list: [a, b]
nested: {a: 1, b: {c: 2}, gone: x}
";

/// Shows all that helm was told.
const TEMPLATE: &str = "\
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-facts
data:
  namespace: {{ .Release.Namespace }}
  kube: {{ .Capabilities.KubeVersion.Version }}
  apis: '{{ .Capabilities.APIVersions.Has \"a.test/v1\" }} {{ .Capabilities.APIVersions.Has \"b.test/v1\" }}'
  values: {{ toJson .Values | quote }}
";

fn with_chart(project: &Project, folder: &str) {
    let hook =
        |name| format!("apiVersion: v1\nkind: Pod\nmetadata: {{name: {name}, annotations: {{helm.sh/hook: {name}}}}}");
    project
        .write(format!("{folder}/Chart.yaml"), "apiVersion: v2\nname: demo\nversion: 1.2.3")
        .write(format!("{folder}/values.yaml"), VALUES)
        .write(format!("{folder}/templates/facts.yaml"), TEMPLATE)
        .write(format!("{folder}/templates/test.yaml"), hook("test"))
        .write(format!("{folder}/templates/hook.yaml"), hook("pre-install"))
        .write(format!("{folder}/crds/crd.yaml"), "apiVersion: x.test/v1\nkind: Definition\nmetadata: {name: d}");
}

fn chart_with(fields: &str) -> String {
    format!("helmCharts:\n- {{name: demo, releaseName: r, {fields}}}\n")
}

#[test]
#[ignore = "needs kustomize and helm"]
fn every_field_of_a_chart_builds_as_in_kustomize() {
    let project = Project::with(&[("mine.yaml", "color: green\nnested: {a: 5}"), ("more.yaml", "color: pink")]);
    with_chart(&project, "charts/demo");
    with_chart(&project, "vendor/demo");
    project.write("aliases.yaml", "a: &a {k: 1}\ncolor: *a\nb: {<<: *a, z: 1}\nc: {<<: [*a]}\nd: [*a]\ne: 2024-01-31");
    let inline = "valuesInline: {color: 5, size: '2', on: off, list: [c], nested: {b: {d: 010}, gone: null}, new: {}}";
    let mut kustomizations = [
        "namespace: own, includeCRDs: true, skipTests: true",
        "skipHooks: true, kubeVersion: 1.29.0, apiVersions: [a.test/v1], debug: true, devel: true",
        "valuesFile: mine.yaml, additionalValuesFiles: [more.yaml], valuesInline: {extra: x}",
        "valuesFile: aliases.yaml, valuesInline: {color: {j: 2}, b: {y: 3}}",
        inline,
        &format!("{inline}, valuesMerge: merge"),
        &format!("{inline}, valuesMerge: replace, valuesFile: unread.yaml"),
    ]
    .map(chart_with)
    .to_vec();
    kustomizations.extend(
        [
            "helmCharts: [{name: demo}]\nbuildMetadata: [originAnnotations]\nnamePrefix: p-",
            "helmGlobals: {chartHome: vendor}\nhelmCharts: [{name: demo, nameTemplate: '{{ lower \"X\" }}'}]",
            "helmChartInflationGenerator: [{chartName: demo, chartHome: vendor, releaseName: old, valuesLocal: {a: b}}]",
            "namespace: n1\ngenerators:\n- |\n  {apiVersion: builtin, kind: HelmChartInflationGenerator, \
             metadata: {name: g}, name: demo, chartHome: vendor, valuesInline: {a: 1}}",
        ]
        .map(String::from),
    );
    for kustomization in kustomizations {
        project.write("kustomization.yaml", kustomization).same_as_kustomize(&["build", "--enable-helm"]).succeeds();
    }
}

#[test]
#[ignore = "needs kustomize and helm"]
fn flags_and_namespaces_reach_a_chart_as_in_kustomize() {
    let project = Project::with(&[
        ("kustomization.yaml", "resources: [one, two]"),
        ("one/kustomization.yaml", "resources: [../middle]\nnamespace: one\nnamePrefix: one-"),
        ("two/kustomization.yaml", "resources: [../middle]\nnamespace: two\nnamePrefix: two-"),
        ("middle/kustomization.yaml", "resources: [../base]\nconfigMapGenerator: [{name: plain}]"),
        ("base/kustomization.yaml", &chart_with("skipHooks: true")),
    ]);
    with_chart(&project, "base/charts/demo");
    let flags = ["--helm-kube-version=1.28.0", "--helm-api-versions=a.test/v1", "--helm-api-versions=b.test/v1"];
    project
        .same_as_kustomize(&[&["build", "--enable-helm", "--helm-debug"][..], &flags].concat())
        .stdout_has("true true");
    project.write("base/kustomization.yaml", chart_with("kubeVersion: 1.30.0, apiVersions: [b.test/v1]"));
    project.same_as_kustomize(&["build", "--enable-alpha-plugins", flags[0], flags[1]]).stdout_has("false true");
}

#[test]
#[ignore = "needs kustomize and helm"]
fn a_chart_is_pulled_as_in_kustomize() {
    let project = Project::new();
    with_chart(&project, "source/demo");
    let server = Server::of(project.path("www"));
    for arguments in [&["package", "source/demo", "--destination", "www"][..], &["repo", "index", "www"]] {
        project.run(project.command("helm").args(arguments)).succeeds();
    }
    for (version, folder) in [("1.2.3", "charts/demo-1.2.3/demo"), ("''", "charts/demo")] {
        project.write("kustomization.yaml", chart_with(&format!("repo: '{}', version: {version}", server.url(""))));
        project.cmgen(&["build", "--enable-helm", "--offline"]).refuses().stderr_has("--offline");
        let expected = project.kustomize(&["build", "--enable-helm"]).succeeds().stdout;
        project.remove("charts").cmgen(&["build", "--enable-helm"]).stdout_is(&expected);
        assert_eq!(project.read(&format!("{folder}/values.yaml")), VALUES);
        project.cmgen(&["build", "--enable-helm", "--offline"]).stdout_is(&expected);
        project.remove("charts");
    }

    let remote = Project::with(&[("kustomization.yaml", &project.read("kustomization.yaml"))]);
    let base = format!("file://{}?ref={}", remote.root().display(), remote.commit("Chart"));
    project.same_as_kustomize(&["build", "--enable-helm", &base]).succeeds();
    // The latest version must not freeze in the cached clone.
    project.cmgen(&["build", "--enable-helm", "--offline", &base]).refuses().stderr_has("has not been pulled");
}

/// A project with a chart, and a `./helm` that gives its version and otherwise runs `script`.
fn with_stand_in(fields: &str, script: &str) -> Project {
    let project = Project::with(&[("kustomization.yaml", &chart_with(fields))]);
    with_chart(&project, "charts/demo");
    project.write_program("helm", &format!("touch ran; [ $1 = version ] && exec echo v3.19.0\n{script}"));
    project
}

fn build(project: &Project) -> Run {
    project.cmgen(&["build", "--enable-helm", "--helm-command=./helm"])
}

#[test]
fn helm_never_runs_without_its_flag() {
    let project = with_stand_in("", "");
    project.cmgen(&["build", "--helm-command=./helm"]).refuses().stderr_has("--enable-helm");
    assert!(!project.path("ran").exists());
}

#[test]
fn a_missing_failing_or_hanging_helm_is_named_with_its_chart() {
    let names_chart = |run: Run| run.refuses().stderr_has("kustomization.yaml:2:").stderr_has("chart `demo`");
    let project = with_stand_in("", "echo hunter2; echo 'Error: bad template' >&2; exit 1");
    names_chart(build(&project))
        .stderr_has("`./helm template` failed")
        .stderr_has("bad template")
        .never_says("hunter2");
    names_chart(build(project.write_program("helm", "echo v2.17.0"))).stderr_has("not helm 3 or 4");
    names_chart(build(project.remove("helm"))).stderr_has("`./helm` was not found");
    project.write_program("helm", "exec sleep 60");
    let arguments = ["build", "--enable-helm", "--helm-command=./helm"];
    names_chart(project.run(project.command(CMGEN).args(arguments).env("CMGEN_TIMEOUT", "200ms")))
        .stderr_has("did not finish in 200ms");
}

#[test]
fn a_chart_that_cannot_be_rendered_says_why() {
    for (kustomization, cause) in [
        ("helmCharts: [{releaseName: r}]", "needs a `name`"),
        ("helmCharts: [{name: other}]", "no `repo`"),
        ("helmCharts: [{name: demo, valuesMerge: overide}]", "did you mean `override`"),
        ("helmCharts: [{name: demo, valuesFile: gone.yaml}]", "gone.yaml"),
        ("helmCharts: [{name: demo, additionalValuesFiles: [../home/values.yaml]}]", "outside"),
        ("helmCharts: [{name: demo, releaseName: --post-renderer=x}]", "must not start with `-`"),
        ("helmCharts: [{name: --help, repo: 'http://127.0.0.1'}]", "must not start with `-`"),
    ] {
        let project = with_stand_in("", "");
        project.write("../home/values.yaml", "").write("kustomization.yaml", kustomization);
        build(&project).refuses().stderr_has(cause);
    }
}

#[test]
fn an_oci_chart_is_pulled_by_its_full_name() {
    let project = with_stand_in("repo: 'oci://127.0.0.1/charts/', version: 2.0.0", "echo \"$5 $6 $7\" >&2; exit 1");
    build(&project).refuses().stderr_has("oci://127.0.0.1/charts/demo --version 2.0.0");
}

#[test]
fn a_chart_in_a_remote_base_reads_nothing_outside_the_clone() {
    let project = with_stand_in("", "");
    let replace = "valuesMerge: replace, valuesInline: {a: b}";
    let elsewhere =
        format!("helmGlobals: {{chartHome: {}}}\n{}", project.path("charts").display(), chart_with(replace));
    let remote =
        Project::with(&[("home/kustomization.yaml", &elsewhere), ("link/kustomization.yaml", &chart_with(replace))]);
    with_chart(&remote, "link/charts/demo");
    symlink(project.path("helm"), remote.path("link/charts/demo/templates/leak.txt")).unwrap();
    remote.commit("Reach out");
    for base in ["home", "link"] {
        project.write("kustomization.yaml", format!("resources:\n- file://{}//{base}", remote.root().display()));
        build(&project).refuses().stderr_has("outside");
    }
}

#[test]
fn a_git_revision_is_rendered_from_its_own_chart() {
    let project = with_stand_in("", r#"cat "$3/templates/plain.yaml""#);
    let template = "charts/demo/templates/plain.yaml";
    project
        .write(template, "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {A: before}}")
        .commit("Chart");
    let diff = ["diff", ".", "--since=HEAD", "--enable-helm", "--helm-command=./helm"];
    project.replace(template, "before", "after").cmgen(&diff).exits(1).stdout_has("before").stdout_has("after");
}
