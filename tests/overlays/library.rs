//! The public Rust interface.

use super::two_sites;
use crate::support::Project;

#[test]
fn gives_what_the_commands_give() {
    let (shop, overlay) = (Project::from_testdata("shop"), "overlays/production");
    let manifests = cmgen::build(shop.path(overlay)).unwrap();
    shop.cmgen(&["build", overlay]).stdout_is(manifests.text());
    assert_eq!(shop.read("overlays/production/.cmgen.snap"), format!("cmgen snapshot v1\n{}", manifests.redacted()));
    assert!(format!("{manifests:?}").contains("DATABASE_PASSWORD: <redacted>"));
}

#[test]
fn options_stand_for_flags_and_errors_name_the_line() {
    let project = two_sites();
    let (overlay, file) = (project.path("sites/dev"), "sites/dev/kustomization.yaml");
    project.write(file, "configMapGenerator: [{name: a, envs: [../../base/app.env]}]");
    assert!(format!("{:?}", cmgen::build(&overlay).unwrap_err()).contains("kustomization.yaml:1:39"));
    assert!(cmgen::Options::new().allow_files_outside(true).build(&overlay).unwrap().text().contains("PORT"));

    project.write(file, "helmCharts: [{name: db}]");
    let error = |helm| cmgen::Options::new().enable_helm(helm).build(&overlay).unwrap_err().to_string();
    assert!(error(false).contains("is not enabled") && error(true).contains("has no `repo`"));
}
