//! A scratch folder in which programs run, cut off from the user's environment.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, iter};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::{CMGEN, Run, repository};

/// Commits come out the same on every machine and at any time.
const GIT_ENVIRONMENT: [(&str, &str); 7] = [
    ("GIT_CONFIG_NOSYSTEM", "1"),
    ("GIT_AUTHOR_NAME", "test"),
    ("GIT_AUTHOR_EMAIL", "test@example.com"),
    ("GIT_AUTHOR_DATE", "2026-01-01T00:00:00Z"),
    ("GIT_COMMITTER_NAME", "test"),
    ("GIT_COMMITTER_EMAIL", "test@example.com"),
    ("GIT_COMMITTER_DATE", "2026-01-01T00:00:00Z"),
];

/// A project folder with a home folder beside it. Both are removed on drop.
pub(crate) struct Project {
    scratch: TempDir,
    root: PathBuf,
    home: PathBuf,
}

impl Project {
    pub(crate) fn new() -> Self {
        let scratch = tempfile::Builder::new().prefix("cmgen-test-").tempdir().unwrap();
        // Programs print resolved paths, and macOS reaches its temporary folder through a link.
        let resolved = if cfg!(unix) { scratch.path().canonicalize().unwrap() } else { scratch.path().to_owned() };
        let (root, home) = (resolved.join("project"), resolved.join("home"));
        fs::create_dir(&root).unwrap();
        fs::create_dir(&home).unwrap();
        Self { scratch, root, home }
    }

    /// A project of these files, each a path and its text.
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let project = Self::new();
        for (path, text) in files {
            project.write(path, text);
        }
        project
    }

    /// A project whose root is a copy of `testdata/<folder>`.
    pub(crate) fn from_testdata(folder: &str) -> Self {
        let project = Self::new();
        project.copy(&repository("testdata").join(folder), "");
        project
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    pub(crate) fn home(&self) -> &Path {
        &self.home
    }

    pub(crate) fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.root.join(path)
    }

    /// Writes a file, and makes the folders above it.
    pub(crate) fn write(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// Writes an executable shell script.
    #[cfg(unix)]
    pub(crate) fn write_program(&self, path: &str, script: &str) -> &Self {
        // Written by another process: a file that this one has open while another test forks is too busy to run.
        let write = r#"mkdir -p "$(dirname "$1")" && printf '#!/bin/sh\n%s\n' "$2" >"$1" && chmod +x "$1""#;
        self.run(self.command("sh").args(["-c", write, "sh", path, script])).succeeds();
        self
    }

    /// Replaces the first `old` in a file, which must have it.
    #[track_caller]
    pub(crate) fn replace(&self, path: &str, old: &str, new: &str) -> &Self {
        let text = self.read(path);
        assert!(text.contains(old), "{path} does not have {old:?}");
        self.write(path, text.replacen(old, new, 1))
    }

    #[track_caller]
    pub(crate) fn read(&self, path: &str) -> String {
        match fs::read_to_string(self.path(path)) {
            Ok(text) => text,
            Err(error) => panic!("cannot read {path}: {error}"),
        }
    }

    /// Removes a file or a whole folder.
    pub(crate) fn remove(&self, path: &str) -> &Self {
        let path = self.path(path);
        if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }.unwrap();
        self
    }

    /// Copies the files below `folder` to `to` in the project.
    pub(crate) fn copy(&self, folder: &Path, to: &str) -> &Self {
        for entry in WalkDir::new(folder).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file()) {
            let target = self.path(to).join(entry.path().strip_prefix(folder).unwrap());
            fs::create_dir_all(target.parent().unwrap()).unwrap();
            fs::copy(entry.path(), target).unwrap();
        }
        self
    }

    /// Leaves the project on disk for a person to look at.
    pub(crate) fn keep(mut self) -> PathBuf {
        self.scratch.disable_cleanup(true);
        self.root
    }

    /// A command at the project's root. It inherits only `PATH`, which finds the `cmgen` under test first.
    pub(crate) fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let inherited = env::var_os("PATH").unwrap_or_default();
        let folders = iter::once(Path::new(CMGEN).parent().unwrap().to_owned()).chain(env::split_paths(&inherited));
        let mut command = Command::new(program);
        command.current_dir(&self.root).stdin(Stdio::null()).env_clear();
        command.env("PATH", env::join_paths(folders).unwrap()).env("HOME", &self.home).envs(GIT_ENVIRONMENT);
        if cfg!(windows) {
            command.env("USERPROFILE", &self.home).env("LOCALAPPDATA", &self.home);
            command.envs(["SYSTEMROOT", "TEMP"].into_iter().filter_map(|name| Some((name, env::var_os(name)?))));
        }
        command
    }

    /// Runs a command from [`Self::command`] to its end.
    #[track_caller]
    pub(crate) fn run(&self, command: &mut Command) -> Run {
        match command.output() {
            Ok(output) => Run::new(command, output, &self.root, &self.home),
            Err(error) => panic!("cannot start {}: {error}", command.get_program().display()),
        }
    }

    #[track_caller]
    pub(crate) fn cmgen(&self, args: &[&str]) -> Run {
        self.run(self.command(CMGEN).args(args))
    }

    /// Runs the `kustomize` on `PATH`. A test that calls this is `#[ignore = "needs kustomize"]`.
    #[track_caller]
    pub(crate) fn kustomize(&self, args: &[&str]) -> Run {
        self.run(self.command("kustomize").args(args))
    }

    /// Asserts that both programs print the same bytes or both refuse, and returns cmgen's run.
    #[track_caller]
    pub(crate) fn same_as_kustomize(&self, args: &[&str]) -> Run {
        let (theirs, ours) = (self.kustomize(args), self.cmgen(args));
        if let Some(mismatch) = ours.mismatch_with(&theirs) {
            panic!("{mismatch}");
        }
        ours
    }

    /// Runs git, which must succeed, and returns what it printed without the final newline.
    #[track_caller]
    pub(crate) fn git(&self, args: &[&str]) -> String {
        self.run(self.command("git").args(args)).succeeds().stdout.trim_end().to_owned()
    }

    /// Commits everything and returns the commit's id. The first call makes the repository, on the branch `main`.
    #[track_caller]
    pub(crate) fn commit(&self, message: &str) -> String {
        if !self.path(".git").exists() {
            self.git(&["init", "--quiet", "--initial-branch=main"]);
        }
        self.git(&["add", "--all"]);
        self.git(&["commit", "--quiet", "--allow-empty", "--message", message]);
        self.git(&["rev-parse", "HEAD"])
    }
}
