//! A CI system can show a finding only in a file of the repository.

use super::FROM_ENV;
use crate::support::Project;

#[test]
fn a_finding_from_elsewhere_is_shown_at_the_entry_that_leads_to_it() {
    let library = Project::with(&[("b/kustomization.yaml", FROM_ENV), ("b/app.env", "A=\"x\"\n")]);
    library.write("a/kustomization.yaml", "configMapGenerator: [{name: other}]\n").commit("Start");
    let remote = format!("resources:\n- file://{0}//b\n- file://{0}//a\n", library.root().display());
    let project = Project::with(&[
        ("chart/charts/x/Chart.yaml", "name: x\n"),
        ("chart/charts/x/values.yaml", "a: 1\n"),
        ("chart/kustomization.yaml", "namespace: a\nhelmCharts:\n- name: x\n"),
        ("empty/kustomization.yaml", ""),
        ("ignored/kustomization.yaml", FROM_ENV),
        ("ignored/app.env", "A=\"x\"\n"),
        ("remote/kustomization.yaml", &remote),
        (".gitignore", "app.env\n"),
    ]);
    let helm = "case $1 in version) echo v3.16.0;; *) echo '{apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {a: 1}}';; esac";
    project.write_program("helm", helm).commit("Start");
    let helm = project.path("helm");
    let check = |format| {
        project
            .cmgen(&["check", "--enable-helm", "--helm-command", helm.to_str().unwrap(), "--format", format])
            .exits(1)
    };
    let (sarif, gitlab, github) = (check("sarif").json(), check("gitlab").json(), check("github"));
    let place = |file: &serde_json::Value, line: &serde_json::Value| format!("{}:{line}", file.as_str().unwrap());
    let of_sarif = sarif["runs"][0]["results"].as_array().unwrap().iter().map(|result| {
        let location = &result["locations"][0]["physicalLocation"];
        place(&location["artifactLocation"]["uri"], &location["region"]["startLine"])
    });
    let of_gitlab = gitlab.as_array().unwrap().iter().map(|it| &it["location"]);
    let expected = ["chart:3", "empty:1", "ignored:1", "remote:2"].map(|it| it.replace(':', "/kustomization.yaml:"));
    for mut places in
        [Vec::from_iter(of_sarif), Vec::from_iter(of_gitlab.map(|it| place(&it["path"], &it["lines"]["begin"])))]
    {
        places.sort();
        assert_eq!(places, expected);
    }
    assert!(expected.iter().all(|it| github.stdout.contains(&format!("file={},", it.replace(':', ",line=")))));
    github.stdout_has("note: this is at <chart x>:1").stdout_has("note: this is at ignored/app.env:1");
    check("concise").stdout_has("chart/kustomization.yaml:3:3: error").stdout_has("ignored/app.env:1:3: warning");
}
