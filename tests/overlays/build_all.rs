//! `build --all`.

use super::two_sites;

#[test]
fn each_file_equals_a_separate_build() {
    let project = two_sites();
    // More than a builder remembers bases for.
    let many: Vec<_> = (0..140).map(|index| format!("many/{index}")).collect();
    for (index, overlay) in many.iter().enumerate() {
        project
            .write(format!("{overlay}/kustomization.yaml"), format!("resources: [../../base]\nnamespace: n{index}\n"));
    }
    for flags in [&[][..], &["--style", "preserve", "--reorder", "none", "--enable-managedby-label"]] {
        project.cmgen(&[&["build", "--all", "-o", "out"], flags].concat()).succeeds().stdout_is("").stderr_is_empty();
        for overlay in many.iter().step_by(23).map(String::as_str).chain(["sites/dev", "sites/prod"]) {
            let written = project.read(&format!("out/{overlay}/manifests.yaml"));
            project.cmgen(&[&["build", overlay], flags].concat()).stdout_is(&written);
        }
    }
    assert!(!project.path("out/base").exists());
}

#[test]
fn paths_are_relative_to_the_root() {
    let project = two_sites();
    project.cmgen(&["build", "--all", "sites", "-o", "out", "--exclude", "dev"]).succeeds();
    assert!(project.path("out/prod/manifests.yaml").exists() && !project.path("out/dev").exists());
    project.cmgen(&["build", "--all", "sites/dev", "-o", "out"]).succeeds();
    assert!(project.read("out/manifests.yaml").contains("dev-app"));
}

#[test]
fn goes_on_past_failures_and_deletes_nothing() {
    let project = two_sites();
    project.write("a/kustomization.yaml", "resources: [lost.yaml]\n").remove("sites/prod/prod.env");
    project.write("out/a/manifests.yaml", "earlier").write("out/notes.txt", "kept");
    let run = project.cmgen(&["build", "--all", "-o", "out"]).refuses();
    run.stderr_has("a: `lost.yaml` does not exist").stderr_has("`prod.env`").stderr_has("2 of 3 overlays failed");
    assert!(project.read("out/sites/dev/manifests.yaml").contains("dev-app"));
    assert_eq!([project.read("out/a/manifests.yaml"), project.read("out/notes.txt")], ["earlier", "kept"]);
}

#[test]
fn needs_an_output_folder_and_an_overlay() {
    let project = two_sites();
    project.cmgen(&["build", "--all"]).refuses().stderr_has("--output");
    project.cmgen(&["build", "--all", "extra", "-o", "out"]).refuses().stderr_has("there is no overlay");
    project.cmgen(&["build", "--all", "-o", "base/app.env"]).refuses().stderr_has("cannot write");
}

#[test]
fn redacted_manifests_tell_nothing_of_a_secret() {
    let project = two_sites();
    let with_password = |password: &str| {
        let copy = "replacements:\n- source: {kind: Secret, fieldPath: data.PASSWORD}\n  \
            targets: [{select: {kind: ConfigMap}, fieldPaths: [data.PORT]}]\n";
        let secret = format!("secretGenerator: [{{name: db, literals: [PASSWORD={password}]}}]\n");
        project.write("sites/dev/kustomization.yaml", format!("resources: [../../base]\n{secret}{copy}"));
        project.cmgen(&["build", "--all", "--redact", "-o", "out"]).succeeds();
        project.read("out/sites/dev/manifests.yaml")
    };
    let written = with_password("first-password");
    assert!(written.starts_with("# Secret values are redacted."), "{written}");
    assert!(written.contains("PORT: <redacted>") && written.contains("name: db-<hash>"), "{written}");
    assert_eq!(with_password("second-password"), written);
    project.cmgen(&["build", "sites/dev", "--redact"]).succeeds().stdout_is(&written);
    project.cmgen(&["build", "sites/prod"]).succeeds().stdout_is(&project.read("out/sites/prod/manifests.yaml"));
    // Comments and the names of files may tell of a secret too.
    project.cmgen(&["build", "sites/dev", "--redact", "--style=preserve"]).exits(1).stderr_has("cannot be used with");
    project.cmgen(&["build", "sites/dev", "--redact", "-o", "out"]).refuses().stderr_has("one file for each object");
}
