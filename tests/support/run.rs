//! What a program did, and assertions on it.

use std::fmt;
use std::path::Path;
use std::process::{Command, Output};

use super::diff;

/// A finished program. It displays as its status and both streams, with scratch paths as `[ROOT]` and `[HOME]`,
/// which is the form for snapshots. The fields are exactly what it printed.
pub(crate) struct Run {
    /// `None` when a signal ended it.
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
    command: String,
    root: String,
    home: String,
}

impl Run {
    pub(super) fn new(command: &Command, output: Output, root: &Path, home: &Path) -> Self {
        let program = Path::new(command.get_program()).file_stem().unwrap_or_default();
        let words: Vec<_> =
            [program].into_iter().chain(command.get_args()).map(|word| word.to_string_lossy()).collect();
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).expect("stdout is UTF-8"),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
            command: words.join(" "),
            root: root.display().to_string(),
            home: home.display().to_string(),
        }
    }

    /// `text` without the paths that change from run to run.
    pub(crate) fn normalise(&self, text: &str) -> String {
        text.replace(&self.root, "[ROOT]").replace(&self.home, "[HOME]")
    }

    #[track_caller]
    fn expect(self, holds: bool, expectation: fmt::Arguments<'_>) -> Self {
        assert!(holds, "expected {expectation} from `{}`\n{self}", self.command);
        self
    }

    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        let holds = self.code == Some(code);
        self.expect(holds, format_args!("exit status {code}"))
    }

    #[track_caller]
    pub(crate) fn succeeds(self) -> Self {
        self.exits(0)
    }

    /// Asserts a refused build: exit status 1, a message, and nothing on stdout.
    #[track_caller]
    pub(crate) fn refuses(self) -> Self {
        let holds = self.is_refusal();
        self.expect(holds, format_args!("exit status 1, a message and no output"))
    }

    #[track_caller]
    pub(crate) fn stdout_is(self, expected: &str) -> Self {
        let holds = self.stdout == expected;
        let changes = diff(("expected", expected), ("stdout", &self.stdout));
        self.expect(holds, format_args!("other output\n{changes}"))
    }

    #[track_caller]
    pub(crate) fn stdout_has(self, part: &str) -> Self {
        let holds = self.stdout.contains(part);
        self.expect(holds, format_args!("{part:?} on stdout"))
    }

    #[track_caller]
    pub(crate) fn stderr_has(self, part: &str) -> Self {
        let holds = self.stderr.contains(part);
        self.expect(holds, format_args!("{part:?} on stderr"))
    }

    #[track_caller]
    pub(crate) fn stderr_is_empty(self) -> Self {
        let holds = self.stderr.is_empty();
        self.expect(holds, format_args!("nothing on stderr"))
    }

    /// Asserts that neither stream has `part`.
    #[track_caller]
    pub(crate) fn never_says(self, part: &str) -> Self {
        let holds = !self.stdout.contains(part) && !self.stderr.contains(part);
        self.expect(holds, format_args!("no {part:?}"))
    }

    /// Stdout, which must be one JSON value.
    #[track_caller]
    pub(crate) fn json(&self) -> serde_json::Value {
        match serde_json::from_str(&self.stdout) {
            Ok(value) => value,
            Err(error) => panic!("`{}` did not print JSON: {error}\n{self}", self.command),
        }
    }

    pub(crate) fn is_refusal(&self) -> bool {
        self.code == Some(1) && self.stdout.is_empty() && !self.stderr.is_empty()
    }

    /// How this run of cmgen departs from kustomize's, unless both print the same bytes or both refuse.
    pub(crate) fn mismatch_with(&self, kustomize: &Self) -> Option<String> {
        match (kustomize.code, self.code) {
            (Some(0), Some(0)) if kustomize.stdout == self.stdout => None,
            (Some(0), Some(0)) => Some(diff(("kustomize", &kustomize.stdout), ("cmgen", &self.stdout))),
            (Some(0), _) => Some(format!("kustomize builds this, and cmgen does not:\n{}", self.stderr)),
            _ if self.is_refusal() => None,
            (_, code) => Some(format!("cmgen exits with {code:?} where kustomize refuses:\n{}", kustomize.stderr)),
        }
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.code {
            Some(code) => writeln!(f, "exit status {code}")?,
            None => writeln!(f, "ended by a signal")?,
        }
        for (name, text) in [("stdout", &self.stdout), ("stderr", &self.stderr)] {
            if !text.is_empty() {
                write!(f, "----- {name}\n{}", self.normalise(text))?;
            }
        }
        Ok(())
    }
}
