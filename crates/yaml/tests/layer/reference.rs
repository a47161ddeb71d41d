//! Comparisons with the real kustomize.

use std::fs;
use std::process::Command;

use cmgen_yaml::{Node, write_canonical};
use fastrand::Rng;

use crate::{random, try_parse, written};

/// What kustomize prints for a file of resources, or its error.
pub(crate) fn kustomize(resources: &[u8], settings: &str) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("input"), resources).unwrap();
    fs::write(folder.path().join("kustomization.yaml"), format!("resources: [input]\n{settings}")).unwrap();
    let output = Command::new("kustomize").arg("build").arg(folder.path()).output().expect("kustomize is on PATH");
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
}

fn compare(seed: u64, settings: &str, change: fn(&Node) -> Node) {
    let mut rng = Rng::with_seed(seed);
    let mut resources = String::from("kind: Example\nmetadata: {name: a}\nvalues:\n");
    for _ in 0..3000 {
        resources += &format!("-{}\n", random::value(&mut rng, "", false));
    }
    let expected = kustomize(resources.as_bytes(), settings).unwrap();
    let actual = written(write_canonical, &change(&try_parse(&resources).unwrap()[0]));
    for (actual, expected) in actual.split("\n- ").zip(expected.split("\n- ")) {
        assert_eq!(actual, expected);
    }
    assert_eq!(actual.len(), expected.len());
}

#[test]
#[ignore = "needs kustomize"]
fn awkward_values_print_as_in_kustomize() {
    compare(1, "", Node::clone);
}

#[test]
#[ignore = "needs kustomize"]
fn awkward_values_go_through_a_json_patch_as_in_kustomize() {
    let patch =
        r#"patches: [{target: {kind: Example}, patch: '[{"op": "test", "path": "/kind", "value": "Example"}]'}]"#;
    compare(2, patch, |node| node.through_json().unwrap());
}
