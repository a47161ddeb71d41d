//! The example that the README and the docs use.

use crate::support::Project;

const OVERLAYS: [&str; 2] = ["overlays/production", "overlays/staging"];

#[test]
#[ignore = "needs kustomize"]
fn shop_builds_to_kustomizes_bytes() {
    let shop = Project::from_testdata("shop");
    for overlay in OVERLAYS {
        shop.same_as_kustomize(&["build", overlay]).succeeds().stderr_is_empty();
    }
}
