//! Starts exec KRM functions and the older exec plugins. Whether they may run is the caller's decision.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use cmgen_source::{Diagnostic, Result, display_path};

use crate::program::{Output, Program};
use crate::{duration, scratch};

const CONFIG_VARIABLE: &str = "KUSTOMIZE_PLUGIN_CONFIG_STRING";

/// Linux starts no program with a `NAME=value` longer than this.
const LONGEST_VARIABLE: usize = 131_071;

/// A program that reads a `ResourceList` and writes one.
pub struct ExecFunction<'a> {
    /// A name on `PATH`, or a path from `home`.
    pub path: &'a str,
    pub home: &'a Path,
    pub arguments: &'a [String],
    /// The variables to set, each as `NAME=value`. A later one wins.
    pub variables: Vec<&'a str>,
}

impl ExecFunction<'_> {
    pub fn run(&self, folder: &Path, input: Vec<u8>, secrets: &[String]) -> Result<Output> {
        let is_path = self.path.contains(std::path::is_separator);
        let mut command = Command::new(if is_path { self.home.join(self.path) } else { self.path.into() });
        // kustomize drops a variable whose value has an `=` of its own, and a function could tell.
        let variables = self.variables.iter().filter_map(|variable| variable.split_once('='));
        command.args(self.arguments).envs(variables.filter(|(_, value)| !value.contains('='))).current_dir(folder);
        let help =
            "set `exec.path` to an executable on PATH, or start it with `./` for one in the kustomization's directory";
        let program = Program::new(command, format!("the function `{}`", self.path), duration::limit()?, help);
        Program { input, secrets, ..program }.run()
    }
}

/// A program in the plugin folder that gets its configuration as a file, and objects on stdin.
pub struct ExecPlugin {
    path: PathBuf,
}

impl ExecPlugin {
    pub fn find(api_version: &str, kind: &str) -> Result<Self> {
        let home = plugin_home().ok_or_else(|| {
            Diagnostic::new(format!("there is no plugin directory in which to look for `{kind}`"))
                .help("create `~/.config/kustomize/plugin`, or specify another directory in KUSTOMIZE_PLUGIN_HOME")
        })?;
        let relative = format!("{api_version}/{}/{kind}", kind.to_lowercase());
        if relative.split(std::path::is_separator).any(|segment| segment == ".." || segment.contains(':')) {
            return Err(Diagnostic::new(
                "a plugin's `apiVersion` and `kind` must not point outside the plugin directory",
            ));
        }
        let path = home.join(relative.trim_start_matches(std::path::is_separator));
        if path.exists() {
            return Ok(Self { path });
        }
        let library = path.with_added_extension("so");
        Err(if library.exists() {
            Diagnostic::new(format!("`{}` is a Go plugin, which cmgen does not support", display_path(&library)))
                .help("rewrite it as an exec function")
        } else {
            Diagnostic::new(format!("there is no plugin for `{kind}` at `{}`", display_path(&path)))
                .help("install it there, or specify a program in a `config.kubernetes.io/function` annotation")
        })
    }

    pub fn run(
        &self,
        config: &str,
        arguments: &[String],
        folder: &Path,
        input: Vec<u8>,
        secrets: &[String],
    ) -> Result<Output> {
        let config_folder = scratch::folder()?;
        let config_file = config_folder.path().join("config.yaml");
        scratch::write(&config_file, config.as_bytes())?;
        let mut command = Command::new(&self.path);
        command.arg(config_file).args(arguments).current_dir(folder).env("KUSTOMIZE_PLUGIN_CONFIG_ROOT", folder);
        if CONFIG_VARIABLE.len() + 1 + config.len() <= LONGEST_VARIABLE {
            command.env(CONFIG_VARIABLE, config);
        }
        let name = format!("the plugin `{}`", display_path(&self.path));
        Program { input, secrets, ..Program::new(command, name, duration::limit()?, "make it executable") }.run()
    }
}

/// The first of kustomize's plugin folders that exists.
fn plugin_home() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let parents = [variable("XDG_CONFIG_HOME"), env::home_dir().map(|home| home.join(".config")), env::home_dir()];
    let usual = parents.into_iter().flatten().map(|parent| parent.join("kustomize").join("plugin"));
    variable("KUSTOMIZE_PLUGIN_HOME").into_iter().chain(usual).find_map(|home| dunce::canonicalize(home).ok())
}

/// Splits an `argsOneLiner`. Unlike in a shell, `#` starts a comment inside a word too, a backslash
/// escapes anything within double quotes, and empty words vanish. `None` if a quote is left open.
pub fn split_arguments(line: &str) -> Option<Vec<String>> {
    let mut words = vec![String::new()];
    let mut characters = line.chars();
    while let Some(character) = characters.next() {
        let word = words.last_mut()?;
        match character {
            '#' => break,
            '\\' => word.extend(characters.next()),
            '\'' | '"' => loop {
                match characters.next()? {
                    inner if inner == character => break,
                    '\\' if character == '"' => word.push(characters.next()?),
                    inner => word.push(inner),
                }
            },
            _ if character.is_whitespace() => words.push(String::new()),
            _ => word.push(character),
        }
    }
    words.retain(|word| !word.is_empty());
    Some(words)
}

#[cfg(test)]
mod tests {
    use super::split_arguments;

    #[test]
    fn splits_a_line_of_arguments() {
        let words = split_arguments(r##" a\ b  'c \d'"#\e" '' f#g h"##).unwrap();
        assert_eq!(words, ["a b", r"c \d#e", "f"]);
        assert_eq!(split_arguments("a 'b"), None);
    }
}
