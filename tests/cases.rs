//! Builds each folder of `testdata/cases` and compares the result, byte for byte, with the files beside the input.
//!
//! | file | holds |
//! | --- | --- |
//! | `flags` | further arguments of `build`, if any |
//! | `expected.yaml` | stdout; without this file the build must be refused |
//! | `expected.err` | stderr; without this file it must be empty |
//! | `expected.preserve.yaml` | stdout under `--style preserve`, if the file is there |
//!
//! `UPDATE=1 cargo test cases::` writes these files instead. kustomize must agree with every case, except those
//! whose names start with `differs-` or `extension-`.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::support::{Project, Run, diff, repository};

struct Case {
    folder: PathBuf,
    project: Project,
    flags: String,
}

impl Case {
    fn new(folder: &Path) -> Self {
        let project = Project::new();
        project.copy(folder, "");
        Self { folder: folder.to_owned(), project, flags: fs::read_to_string(folder.join("flags")).unwrap_or_default() }
    }

    fn args(&self) -> Vec<&str> {
        ["build"].into_iter().chain(self.flags.split_whitespace()).collect()
    }

    fn is_named(&self, prefix: &str) -> bool {
        self.folder.file_name().unwrap().to_string_lossy().starts_with(prefix)
    }

    /// How a file departs from `actual`, where `None` says that there should be no such file.
    fn compare(&self, file: &str, actual: Option<&str>) -> Option<String> {
        let expected = fs::read_to_string(self.folder.join(file)).ok();
        let shown = |text: Option<&str>| text.unwrap_or("(no file)\n").to_owned();
        (expected.as_deref() != actual).then(|| diff((file, &shown(expected.as_deref())), ("actual", &shown(actual))))
    }

    fn compare_or_update(&self, file: &str, actual: Option<&str>) -> Option<String> {
        let changes = self.compare(file, actual)?;
        if env::var_os("UPDATE").is_none() {
            return Some(changes);
        }
        match actual {
            Some(text) => fs::write(self.folder.join(file), text).unwrap(),
            None => fs::remove_file(self.folder.join(file)).unwrap(),
        }
        None
    }
}

fn output(run: &Run) -> Option<&str> {
    (run.code == Some(0)).then_some(&run.stdout)
}

/// Tries every case before it fails, so that one run shows all faults.
fn for_each_case(faults: impl Fn(&Case) -> Vec<Option<String>>) {
    let mut folders: Vec<_> = fs::read_dir(repository("testdata/cases")).unwrap().map(|e| e.unwrap().path()).collect();
    folders.sort();
    assert!(!folders.is_empty());
    let mut report = String::new();
    for folder in &folders {
        for fault in faults(&Case::new(folder)).into_iter().flatten() {
            report += &format!("\n=== {}\n{fault}", folder.display());
        }
    }
    assert!(report.is_empty(), "{report}");
}

#[test]
fn cmgen_prints_what_each_case_expects() {
    for_each_case(|case| {
        let run = case.project.cmgen(&case.args());
        if run.code != Some(0) && !run.is_refusal() {
            return vec![Some(run.to_string())];
        }
        let messages = run.normalise(&run.stderr);
        let mut faults = vec![
            case.compare_or_update("expected.yaml", output(&run)),
            case.compare_or_update("expected.err", Some(messages.as_str()).filter(|text| !text.is_empty())),
        ];
        if case.folder.join("expected.preserve.yaml").exists() {
            let preserved = case.project.cmgen(&[case.args(), vec!["--style", "preserve"]].concat()).succeeds();
            faults.push(case.compare_or_update("expected.preserve.yaml", output(&preserved)));
        }
        faults
    });
}

#[test]
#[ignore = "needs kustomize"]
fn kustomize_prints_what_each_case_expects() {
    for_each_case(|case| {
        if case.is_named("differs-") || case.is_named("extension-") {
            return Vec::new();
        }
        vec![case.compare("expected.yaml", output(&case.project.kustomize(&case.args())))]
    });
}
