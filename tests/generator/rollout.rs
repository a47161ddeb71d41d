//! `options.rollout`.

use serde_yaml::Value;

use crate::support::Project;

fn workload(name: &str, container: &str) -> String {
    let template = format!("{{spec: {{containers: [{{name: c, image: i, {container}}}]}}}}");
    format!(
        "---\n{{apiVersion: apps/v1, kind: Deployment, metadata: {{name: {name}}}, spec: {{template: {template}}}}}\n"
    )
}

/// `base` and `top` are the value of `rollout` in each layer.
fn project(base: &str, top: &str) -> Project {
    let reads = "envFrom: [{configMapRef: {name: app}}, {secretRef: {name: db}}]";
    let base = format!(
        "resources: [all.yaml]\ngeneratorOptions: {{disableNameSuffixHash: true, rollout: true}}\n\
         configMapGenerator: [{{name: app, literals: [A=1], options: {{rollout: {base}}}}}]\n\
         secretGenerator: [{{name: db, literals: [P=1]}}]"
    );
    let top = format!(
        "resources: [../base]\nnamePrefix: p-\n\
         configMapGenerator: [{{name: app, behavior: merge, literals: [A=2], options: {{rollout: {top}}}}}]"
    );
    let workloads = workload("web", reads) + &workload("api", "") + &workload("idle", "");
    Project::with(&[
        ("base/kustomization.yaml", &base),
        ("top/kustomization.yaml", &top),
        ("base/all.yaml", &workloads),
    ])
}

/// Each annotation of a Pod template, as its workload and name, and its value.
fn checksums(project: &Project, folder: &str) -> (Vec<String>, Vec<String>) {
    let output = project.cmgen(&["build", folder]).succeeds().stdout;
    let mut found = Vec::new();
    for object in output.split("\n---\n").map(|it| serde_yaml::from_str::<Value>(it).unwrap()) {
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        for (name, value) in object["spec"]["template"]["metadata"]["annotations"].as_mapping().into_iter().flatten() {
            found.push((format!("{} {}", text(&object["metadata"]["name"]), text(name)), text(value)));
        }
    }
    found.into_iter().unzip()
}

#[test]
fn readers_get_the_hash_of_the_final_content() {
    let project = project("[Deployment/api]", "null");
    let ((_, before), (names, after)) = (checksums(&project, "base"), checksums(&project, "top"));
    assert_eq!(names, ["p-api checksum/p-app", "p-web checksum/p-app", "p-web checksum/p-db"]);
    assert!(before[0] != after[0] && after[0] == after[1] && before[2] == after[2]);

    project.write("plain/kustomization.yaml", "configMapGenerator: [{name: app, literals: [A=2]}]");
    project.cmgen(&["build", "plain"]).stdout_has(&format!("name: app-{}", after[0]));
}

#[test]
fn an_overlay_adds_names_forgets_them_or_switches_it_off() {
    let names = |top| checksums(&project("[Deployment/api]", top), "top").0;
    assert_eq!(names("[deployment/p-idle]").len(), 4);
    assert_eq!(names("[]"), ["p-web checksum/p-app", "p-web checksum/p-db"]);
    assert_eq!(names("false"), ["p-web checksum/p-db"]);
}

#[test]
fn only_build_shows_the_checksum_of_a_secret() {
    let project = project("true", "null");
    let (_, checksums) = checksums(&project, "top");
    project.cmgen(&["test", "--update", "top"]).succeeds();
    let snapshot = project.read("top/.cmgen.snap");
    assert!(snapshot.contains(&checksums[0]) && !snapshot.contains(&checksums[1]), "{snapshot}");
    project.cmgen(&["diff", "base", "top"]).exits(1).never_says(&checksums[1]);
}

#[test]
fn mistakes_are_named_and_it_is_not_portable() {
    for (rollout, said) in
        [("[Deployment/apy]", "did you mean `Deployment/api`"), ("[api]", "KIND/NAME"), ("api", "or a list")]
    {
        project(rollout, "null").cmgen(&["build", "top"]).refuses().stderr_has(said);
    }
    project("true", "null").cmgen(&["check", "--portable", "base"]).exits(1).stdout_has("uses `rollout`");
}
