//! Runs the `console` blocks of the README, the contributors' guide and the manual.
//!
//! A line that starts with `$ ` is a command, which goes on while lines end in a backslash. The lines up to the next
//! command are its exact output, stdout and stderr together, where `...` stands for any lines. A page's commands run
//! in order, in one shell, in a git repository that holds a copy of `testdata`.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Project, diff, repository};

/// Printed between two commands' outputs.
const SEPARATOR: &str = "\u{1e}";

#[derive(Debug, PartialEq)]
struct Example<'a> {
    line: usize,
    command: String,
    output: Vec<&'a str>,
}

fn examples(page: &str) -> Vec<Example<'_>> {
    let mut examples = Vec::new();
    let mut lines = page.lines().zip(1..);
    while let Some((fence, _)) = lines.find(|(text, _)| text.trim() == "```console") {
        let indent = &fence[..fence.len() - fence.trim_start().len()];
        let block = lines.by_ref().map(|(text, line)| (text.strip_prefix(indent).unwrap_or(text), line));
        let mut block = block.take_while(|(text, _)| *text != "```").peekable();
        while let Some((text, line)) = block.next() {
            let command = text.strip_prefix("$ ").unwrap_or_else(|| panic!("line {line}: output without a command"));
            let mut example = Example { line, command: command.to_owned(), output: Vec::new() };
            while example.command.ends_with('\\') {
                example.command.extend(["\n", block.next().expect("the command goes on").0]);
            }
            while let Some((text, _)) = block.next_if(|(text, _)| !text.starts_with("$ ")) {
                example.output.push(text);
            }
            examples.push(example);
        }
    }
    examples
}

/// Blanks at a line's end do not count: editors strip them from the pages.
fn fits(expected: &[&str], actual: &[&str]) -> bool {
    match (expected, actual) {
        ([], _) => actual.is_empty(),
        (["...", rest @ ..], _) => (0..=actual.len()).any(|skipped| fits(rest, &actual[skipped..])),
        ([line, rest @ ..], [printed, later @ ..]) => line.trim_end() == printed.trim_end() && fits(rest, later),
        (_, []) => false,
    }
}

/// One script for a page, so that `cd`, variables and `$?` carry over as they do in a terminal.
fn script(examples: &[Example<'_>]) -> String {
    let mut script = format!("exec 2>&1\nseparate() {{ set -- $?; printf '{SEPARATOR}'; return $1; }}\n");
    for example in examples {
        script.extend([&example.command.replace("cargo run --release --", "cmgen"), "\nseparate\n"]);
    }
    script
}

fn faults(path: &Path) -> Vec<String> {
    let page = fs::read_to_string(path).unwrap();
    let examples = examples(&page);
    if examples.is_empty() {
        return Vec::new();
    }
    let project = Project::new();
    project.copy(&repository("testdata"), "testdata").commit("Start");
    let run = project.run(project.command("sh").arg("-c").arg(script(&examples)));
    let mut outputs = run.stdout.split(SEPARATOR);
    let fault = |example: &Example<'_>| {
        let actual = outputs.next().unwrap_or("(the shell had ended)\n");
        if fits(&example.output, &actual.lines().collect::<Vec<_>>()) {
            return None;
        }
        let expected: String = example.output.iter().flat_map(|line| [line, "\n"]).collect();
        let changes = diff(("page", &expected), ("actual", actual));
        Some(format!("{}:{}: $ {}\n{changes}", path.display(), example.line, example.command))
    };
    examples.iter().filter_map(fault).collect()
}

fn pages() -> Vec<PathBuf> {
    let files = ["", "docs"].into_iter().flat_map(|folder| fs::read_dir(repository(folder)).unwrap());
    let mut pages: Vec<_> = files.map(|entry| entry.unwrap().path()).collect();
    pages.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.sort();
    pages
}

#[test]
fn every_example_prints_what_its_page_shows() {
    let pages = pages();
    assert!(!pages.is_empty());
    let faults: Vec<_> = pages.iter().flat_map(|page| faults(page)).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn examples_come_from_console_blocks_only() {
    let page = "```sh\n$ no\n```\n- item\n  ```console\n  $ one \\\n    two\n  out\n  $ three\n  ```\n";
    let first = Example { line: 6, command: "one \\\n  two".into(), output: vec!["out"] };
    assert_eq!(examples(page), [first, Example { line: 9, command: "three".into(), output: vec![] }]);
}

#[test]
fn dots_stand_for_any_lines() {
    assert!(fits(&["a", "...", "d"], &["a", "b", "c", "d"]));
    assert!(fits(&["...", "a", "..."], &["a"]));
    assert!(!fits(&["a", "..."], &["b", "a"]));
    assert!(!fits(&["...", "a"], &["a", "b"]));
    assert!(!fits(&[], &["a"]));
}
