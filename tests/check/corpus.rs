//! The cases that were written after public bug reports, from the conformance corpus beside the repository.

use std::fs;

use super::findings;
use crate::support::{Project, repository};

/// Each trap, with all its findings.
const TRAPS: &str = "\
behavior-misspelt-creates
    unknown-behavior overlay/kustomization.yaml:5
env-bare-key-empty
    env-incomplete-line ferry.env:2
env-export-spaces-comment
    invalid-key ferry.env:1
    invalid-key ferry.env:2
    env-whitespace ferry.env:2
    env-comment ferry.env:3
    env-whitespace ferry.env:4
    env-incomplete-line ferry.env:5
env-listed-under-files
    env-file-as-value kustomization.yaml:6
env-multi-line-value
    env-multi-line ferry.env:1
    invalid-key ferry.env:4
env-quotes-kept
    env-quotes ferry.env:1
    env-quotes ferry.env:2
    env-quotes ferry.env:3
file-crlf-changes-hash
    crlf-in-script windows.sh:1
file-final-newline-in-secret
    newline-in-secret gate-code:1
file-key-with-slash
    invalid-key kustomization.yaml:4
file-trailing-space-one-line
    trailing-whitespace rows.conf:2
generator-field-twice
    duplicate-key kustomization.yaml:1
global-no-hash-beats-local
    ignored-option kustomization.yaml:6
hash-before-vars
    var-outside-hash kustomization.yaml:15
json-patch-matches-nothing
    no-effect kustomization.yaml:3
literal-cut-at-hash
    literal-cut-at-comment kustomization.yaml:4
merge-blanks-nested-value
    not-a-string map.yaml:11
merge-drops-immutable
    merge-drops-field overlay/kustomization.yaml:4
merge-into-plain-map-no-hash
    ignored-option kustomization.yaml:6
merge-replaces-whole-file
    merge-replaces-file overlay/gauge.yaml:1
patch-data-list-same-hash
    not-a-string kustomization.yaml:11
    not-a-string kustomization.yaml:18
patch-delete-directive-clears-data
    patch-drops-data drop.yaml:6
patch-drops-untouched-blank-key
    patch-drops-data map.yaml:7
    null-value map.yaml:8
    null-value map.yaml:9
patch-target-matches-nothing
    no-effect kustomization.yaml:6
placeholder-loses-quotes
    placeholder-loses-quotes map.yaml:6
    placeholder-loses-quotes map.yaml:7
plain-scalars-are-retyped
    retyped-value thing.yaml:6
    retyped-value thing.yaml:7
    retyped-value thing.yaml:8
    retyped-value thing.yaml:9
ref-helmrelease-values-from
    stale-reference release.yaml:8
ref-namespace-mismatch
    reference-across-namespaces base/pod.yaml:11
ref-replacement-misses-hash
    stale-reference kustomization.yaml:12
replacement-inside-value-ignores-delimiter
    replacement-drops-data kustomization.yaml:13
replacement-inside-yaml-drops-documents
    replacement-drops-data kustomization.yaml:13
replacement-retypes-number-text
    not-a-string kustomization.yaml:12
resource-duplicate-key-merged
    duplicate-key map.yaml:7
resource-unquoted-values
    not-a-string map.yaml:6
    not-a-string map.yaml:7
    not-a-string map.yaml:8
    retyped-value map.yaml:9
    not-a-string map.yaml:11
size-over-apply-annotation
    too-large-for-apply kustomization.yaml:2
size-over-one-mebibyte
    too-large kustomization.yaml:2
";

/// Each case of a class: its name, a copy of it, and the overlay in that.
fn cases(class: &str) -> Vec<(String, Project, String)> {
    let corpus = repository("../shared/conformance/reports");
    let table = fs::read_to_string(corpus.join("cases.tsv")).unwrap();
    let rows = table.lines().map(|line| line.split('\t').collect::<Vec<_>>()).filter(|row| row[1] == class);
    let case = |row: Vec<&str>| {
        let (name, overlay) = row[0].split_once('/').unwrap_or((row[0], "."));
        let project = Project::new();
        project.copy(&corpus.join(name), "");
        (name.to_owned(), project, overlay.to_owned())
    };
    let cases: Vec<_> = rows.map(case).collect();
    assert!(!cases.is_empty(), "no case of class {class}");
    cases
}

#[test]
#[ignore = "needs ../shared"]
fn each_trap_is_found_at_its_line() {
    let mut found = String::new();
    for (name, project, overlay) in cases("trap") {
        found.extend([&name, "\n"]);
        findings(&project, &[&overlay]).iter().for_each(|finding| found.extend(["    ", finding, "\n"]));
    }
    assert!(found == TRAPS, "{}", crate::support::diff(("expected", TRAPS), ("found", &found)));
}

#[test]
#[ignore = "needs ../shared"]
fn each_error_is_reported_as_the_build_gives_it() {
    for (name, project, overlay) in cases("error") {
        let report = project.cmgen(&["check", &overlay, "--format=json"]).exits(1).json();
        assert_eq!(report["findings"][0]["rule"], "build-failed", "{name}");
        project.cmgen(&["build", &overlay]).refuses().stderr_has(report["findings"][0]["message"].as_str().unwrap());
    }
}

#[test]
#[ignore = "needs ../shared"]
fn no_sound_case_gets_a_warning() {
    for (_, project, overlay) in cases("same") {
        // The cases were written for kustomize, and leave out fields that only the API server requires.
        project.cmgen(&["check", &overlay, "--portable", "--allow=missing-field"]).succeeds().stdout_is("");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn each_extension_is_reported_under_portable() {
    for (_, project, overlay) in cases("extension") {
        project.cmgen(&["check", &overlay]).succeeds();
        project.cmgen(&["check", &overlay, "--portable"]).exits(1).stdout_has("error[not-portable]");
    }
}
