//! Each rule's example: a diff from a project with the mistake to one without.
//!
//! `--- path` starts a file, and a first line `$ flags` gives the flags that the rule needs. `␍` is a carriage
//! return, `␠` a space, `␄` ends a file without a line break, and `[N bytes]` is that much filler.

use std::fs;

use cmgen_check::Rule;

use crate::support::{Project, repository};

pub(super) struct Example {
    pub flags: Vec<String>,
    /// Each file's path and its lines of the diff.
    pub files: Vec<(String, String)>,
}

impl Example {
    pub(super) fn of(rule: &Rule) -> Self {
        let path = repository(&format!("tests/check/examples/{}.diff", rule.id));
        let text = format!("\n{}", fs::read_to_string(path).unwrap_or_else(|_| panic!("{} has no example", rule.id)));
        let mut parts = text.trim_end().split("\n--- ");
        let flags = parts.next().unwrap().split_whitespace().skip(1).map(String::from).collect();
        let files = parts.map(|part| part.split_once('\n').unwrap());
        Self { flags, files: files.map(|(path, lines)| (path.into(), lines.into())).collect() }
    }

    pub(super) fn flags(&self) -> Vec<&str> {
        self.flags.iter().map(String::as_str).collect()
    }

    pub(super) fn with_mistake(&self) -> Project {
        self.project('+')
    }

    pub(super) fn mended(&self) -> Project {
        self.project('-')
    }

    fn project(&self, left_out: char) -> Project {
        let project = Project::new();
        for (path, lines) in &self.files {
            let text: String =
                lines.lines().filter(|line| !line.starts_with(left_out)).map(|it| decode(&it[1..])).collect();
            project.write(path, text);
        }
        if self.flags().contains(&"--staged") {
            project.git(&["init", "--quiet"]);
            project.git(&["add", "kustomization.yaml"]);
        }
        project
    }
}

fn decode(line: &str) -> String {
    match line.strip_prefix('[').and_then(|rest| rest.strip_suffix(" bytes]")) {
        Some(size) => "12345,678\n".repeat(size.parse::<usize>().unwrap() / 10),
        None => format!("{line}\n").replace('␍', "\r").replace('␠', " ").replace("␄\n", ""),
    }
}
