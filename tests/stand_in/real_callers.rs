//! The real tools that run kustomize, pointed at cmgen as the manual says.

use crate::support::{CMGEN, Project, repository};

/// What only cmgen makes of the production overlay in `testdata/orders`.
const MERGED_SETTING: &str = "server.port=8443";

/// A project with the example that kustomize builds too, and the one that needs cmgen.
fn examples() -> Project {
    let project = Project::new();
    project.copy(&repository("testdata/shop"), "shop").copy(&repository("testdata/orders"), "orders");
    project
}

#[test]
#[ignore = "needs helmfile, helm and kustomize"]
fn helmfile() {
    let project = examples();
    let template = |releases: &str, program: &str| {
        let mut helmfile = project.write("helmfile.yaml", releases).command("helmfile");
        helmfile.env("HELMFILE_UPGRADE_NOTICE_DISABLED", "true").env("TMPDIR", project.home());
        project.run(helmfile.args(["template", "--kustomize-binary", program])).succeeds()
    };
    // helmfile turns the values into `edit` commands, and the patch into a second build.
    let shop = "
releases:
- name: shop
  namespace: eu
  chart: ./shop/overlays/production
  values:
  - {namePrefix: eu-, images: [{name: example.com/shop, newTag: '2.0'}]}
  strategicMergePatches:
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: eu-prod-shop, namespace: eu}, spec: {replicas: 7}}";
    let expected = template(shop, "kustomize").stdout_has("replicas: 7").stdout_has("example.com/shop:2.0").stdout;
    template(shop, CMGEN).stdout_is(&expected);
    template("releases: [{name: orders, chart: ./orders/production}]", CMGEN).stdout_has(MERGED_SETTING);
}

#[test]
#[ignore = "needs tilt and kustomize"]
fn tilt() {
    let project = examples();
    let manifests = |overlay: &str, argument: &str| {
        let recipe = "cmgen = str(local('command -v cmgen', quiet=True)).strip()";
        project.write("Tiltfile", format!("{recipe}\nk8s_yaml(kustomize('{overlay}'{argument}))\n"));
        let mut tilt = project.command("tilt");
        tilt.env("TILT_DISABLE_ANALYTICS", "1").args(["alpha", "tiltfile-result"]);
        let result = project.run(&mut tilt).succeeds().json();
        let manifests = result["Manifests"].as_array().unwrap().iter();
        manifests.map(|manifest| manifest["DeployTarget"]["yaml"].as_str().unwrap()).collect::<String>()
    };
    let expected = manifests("shop/overlays/production", "");
    assert!(expected.contains("kind: Deployment"), "{expected}");
    assert_eq!(manifests("shop/overlays/production", ", kustomize_bin=cmgen"), expected);
    assert!(manifests("orders/production", ", kustomize_bin=cmgen").contains(MERGED_SETTING));
}
