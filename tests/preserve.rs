//! `--style preserve` over the conformance suites: the objects of the default style, in its order.

use std::fs;

use cmgen_source::Source;

use crate::support::{Project, repository};

/// Each object typed as YAML 1.1, as kubectl types it.
fn objects(output: &str) -> Vec<String> {
    let documents = cmgen_yaml::parse_documents(&Source::new("output", output)).unwrap();
    let typed = |document: &cmgen_yaml::Node| {
        let mut text = String::new();
        cmgen_yaml::write_canonical(&document.as_yaml11().unwrap(), &mut text).unwrap();
        text
    };
    documents.iter().map(typed).collect()
}

fn both_styles_agree_on(suite: &str) {
    let (project, suite) = (Project::new(), repository("../shared/conformance").join(suite));
    let index = fs::read_to_string(suite.join("index.tsv")).unwrap();
    let rows = index.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>());
    let mut compared = 0;
    for row in rows.filter(|row| row[2] != "error") {
        let folder = suite.join(row[0]);
        let build = |style| {
            let mut args = vec!["build", folder.to_str().unwrap(), "--style", style];
            args.extend(row[1].split_whitespace());
            project.cmgen(&args).succeeds().stdout
        };
        let (default, preserved) = (build("kustomize"), build("preserve"));
        assert!(objects(&default) == objects(&preserved), "the styles differ in {}", folder.display());
        compared += 1;
    }
    assert!(compared > 0);
}

#[test]
#[ignore = "needs ../shared"]
fn both_styles_agree_on_small_cases() {
    ["values", "upstream", "reports"].into_iter().for_each(both_styles_agree_on);
}

#[test]
#[ignore = "needs ../shared"]
fn both_styles_agree_on_real_repositories() {
    both_styles_agree_on("real");
}

#[test]
fn all_threads_share_the_comments_that_one_has_parsed() {
    let (source, parses) = (cmgen_source::Source::new("a.yaml", "a: 1"), std::sync::Mutex::new(0));
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| source.attachment(|| *parses.lock().unwrap() += 1).unwrap());
        }
    });
    assert_eq!(parses.into_inner().unwrap(), 1);
}
