//! Runs every command on the overlays of `testdata/secrets.txt`.

use std::collections::BTreeMap;

use super::commands::assert_nothing_shows;
use crate::support::repository;

const HEAD: &str = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: app";

#[test]
fn no_command_shows_a_secret_of_any_fixture_in_any_format() {
    let table = std::fs::read_to_string(repository("testdata/secrets.txt")).unwrap();
    let mut files = BTreeMap::new();
    for (path, text) in table.split("\n=== ").skip(1).map(|file| file.split_once('\n').unwrap()) {
        let (overlay, _) = path.split_once('/').unwrap();
        files.entry(format!("{overlay}/kustomization.yaml")).or_insert_with(|| "resources: [a]".to_owned());
        files.insert(path.to_owned(), text.replace("HEAD", HEAD));
    }
    assert!(files.len() > 80, "the table was not read");
    assert_nothing_shows(&files, true);
}
