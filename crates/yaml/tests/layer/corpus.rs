//! Every YAML file of the conformance suites.

use std::fs;
use std::path::{Path, PathBuf};

use cmgen_source::Source;
use cmgen_yaml::*;
use walkdir::WalkDir;

use crate::properties::same_for_serde_yaml;
use crate::reference::kustomize;
use crate::{as_kubectl_reads, try_parse, written};

fn files(folder: &str) -> Vec<(PathBuf, Vec<u8>)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/conformance").join(folder);
    let paths = WalkDir::new(root).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let is_yaml = |path: &PathBuf| path.is_file() && path.extension().is_some_and(|end| end == "yaml" || end == "yml");
    let files: Vec<_> = paths.filter(is_yaml).map(|path| (path.clone(), fs::read(path).unwrap())).collect();
    assert!(!files.is_empty());
    files
}

/// Whether kustomize gets past parsing the file. Most of them then fail for not being resources.
fn kustomize_parses(bytes: &[u8]) -> bool {
    kustomize(bytes, "").err().is_none_or(|error| {
        !(error.contains("invalid document separator") || error.contains("yaml: "))
            || error.contains("unmarshal errors")
    })
}

#[test]
#[ignore = "needs kustomize and ../shared"]
fn every_file_that_kustomize_reads_comes_back_byte_for_byte() {
    for (path, bytes) in files("") {
        match Source::decode(&path, &bytes).and_then(|source| parse_documents(&source).map(|_| source)) {
            Ok(source) => {
                let mut text = String::new();
                write_unchanged(&source, &mut text).unwrap_or_else(|error| panic!("{error}"));
                assert!(source.encode(&text) == bytes, "{} changed", path.display());
            }
            Err(error) => assert!(!kustomize_parses(&bytes), "kustomize reads this:\n{error}"),
        }
    }
}

#[test]
#[ignore = "needs kustomize and ../shared"]
fn invalid_yaml_is_read_only_if_kustomize_reads_it() {
    for (path, bytes) in files("yaml/invalid") {
        let is_read = try_parse(str::from_utf8(&bytes).unwrap()).is_ok();
        assert_eq!(is_read, kustomize_parses(&bytes), "{}", path.display());
    }
}

#[test]
#[ignore = "needs kustomize and ../shared"]
fn the_yaml_suite_has_kustomizes_values() {
    let mut compared = 0;
    for (path, bytes) in files("yaml") {
        let text = String::from_utf8(bytes).unwrap();
        let lines = text.strip_prefix("---\n").unwrap_or(&text).lines();
        let value: String = lines.map(|line| format!("  {line}\n")).collect();
        let resource = format!("kind: Example\nvalue:\n{value}metadata: {{name: a}}\n");
        if let Ok(expected) = kustomize(resource.as_bytes(), "") {
            let documents = try_parse(&resource).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
            assert_eq!(written(write_canonical, &documents[0]), expected, "{}", path.display());
            compared += 1;
        }
    }
    assert!(compared > 150, "only {compared} inputs could be compared");
}

#[test]
#[ignore = "needs ../shared"]
fn every_document_reads_the_same_in_both_styles() {
    for (path, bytes) in files("") {
        let documents = Source::decode(&path, &bytes).and_then(|source| parse_documents(&source));
        for document in documents.iter().flatten().filter(|document| document.is_map()) {
            let mut canonical = String::new();
            if write_canonical(document, &mut canonical).is_err() {
                continue;
            }
            let preserved = written(write_preserving, document);
            assert!(same_for_serde_yaml(&preserved, &canonical), "{}", path.display());
            assert!(as_kubectl_reads(&preserved) == canonical, "{}", path.display());
        }
    }
}
