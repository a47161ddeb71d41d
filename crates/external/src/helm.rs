//! Pulls and renders charts with the user's helm.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use cmgen_source::{Diagnostic, Result};

use crate::fetcher::needs_network;
use crate::memo::Memo;
use crate::program::Program;
use crate::{duration, scratch};

pub struct Helm {
    program: OsString,
    offline: bool,
    version_check: OnceLock<Result<()>>,
    pulls: Memo<PathBuf, Result<()>>,
}

/// A chart in a repository. An empty version means the latest.
pub struct ChartSource<'a> {
    pub repository: &'a str,
    pub name: &'a str,
    pub version: &'a str,
    pub devel: bool,
}

/// The arguments of `helm template`. What is empty is left to helm.
pub struct Release<'a> {
    pub chart: &'a Path,
    pub name: &'a str,
    pub name_template: &'a str,
    pub namespace: &'a str,
    /// The text of each values file, weakest first.
    pub values: &'a [Vec<u8>],
    pub api_versions: &'a [String],
    pub kube_version: &'a str,
    pub include_crds: bool,
    pub skip_tests: bool,
    pub skip_hooks: bool,
    pub debug: bool,
    pub devel: bool,
}

impl Helm {
    pub fn new(program: impl Into<OsString>, offline: bool) -> Self {
        Self { program: program.into(), offline, version_check: OnceLock::new(), pulls: Memo::default() }
    }

    /// Unpacks a chart as `chart_home/NAME`, unless it is there.
    pub fn pull(&self, chart: &ChartSource, chart_home: &Path, config_home: Option<&Path>) -> Result<()> {
        let destination = chart_home.join(chart.name);
        self.pulls.get(destination.clone(), || {
            if destination.is_dir() {
                return Ok(());
            }
            if self.offline {
                return Err(needs_network("it has not been pulled, and `--offline` does not allow downloads"));
            }
            self.check_version()?;
            let staging = scratch::folder_in(chart_home)?;
            let mut command = self.command("pull");
            command.args(["--untar", "--untardir"]).arg(staging.path());
            if chart.repository.starts_with("oci://") {
                command.arg(format!("{}/{}", chart.repository.trim_end_matches('/'), chart.name));
            } else {
                command.args(["--repo", chart.repository, positional("chart", chart.name)?]);
            }
            command.args(option("--version", chart.version)).args(chart.devel.then_some("--devel"));
            self.run(command, config_home)?;
            let unpacked = staging.path().join(chart.name);
            if !unpacked.is_dir() {
                return Err(Diagnostic::new(format!("the pulled chart has no directory named `{}`", chart.name))
                    .help("put only the chart's name in `name`, and the rest of its path in `repo`"));
            }
            scratch::publish(&unpacked, &destination)
        })
    }

    /// Renders a chart. Without `config_home`, helm sees none of the user's helm settings.
    pub fn template(&self, release: &Release, config_home: Option<&Path>) -> Result<Vec<u8>> {
        let name = if release.name.is_empty() { "--generate-name" } else { positional("release", release.name)? };
        self.check_version()?;
        let mut command = self.command("template");
        command.arg(name).arg(release.chart);
        command.args(option("--namespace", release.namespace)).args(option("--name-template", release.name_template));
        let values_folder = scratch::folder()?;
        for (index, values) in release.values.iter().enumerate() {
            let file = values_folder.path().join(format!("values-{}.yaml", index + 1));
            scratch::write(&file, values)?;
            command.arg("-f").arg(file);
        }
        command.args(release.api_versions.iter().flat_map(|version| ["--api-versions", version]));
        command.args(option("--kube-version", release.kube_version));
        let switches = [
            ("--include-crds", release.include_crds),
            ("--skip-tests", release.skip_tests),
            ("--no-hooks", release.skip_hooks),
            ("--debug", release.debug),
            ("--devel", release.devel),
        ];
        command.args(switches.into_iter().filter_map(|(switch, is_on)| is_on.then_some(switch)));
        self.run(command, config_home)
    }

    fn check_version(&self) -> Result<()> {
        let check = || {
            let mut command = self.command("version");
            command.arg("--short");
            let text = String::from_utf8_lossy(&self.run(command, None)?).into_owned();
            match major_version(&text) {
                Some("3" | "4") => Ok(()),
                _ => Err(Diagnostic::new(format!("`{}` is not helm 3 or 4", self.program.display()))
                    .note(format!("it reported this version: {}", text.lines().next().unwrap_or("")))
                    .help("specify another program with `--helm-command`")),
            }
        };
        self.version_check.get_or_init(check).clone()
    }

    fn command(&self, subcommand: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.arg(subcommand);
        command
    }

    fn run(&self, mut command: Command, config_home: Option<&Path>) -> Result<Vec<u8>> {
        let blank = scratch::folder()?;
        let home = config_home.unwrap_or(blank.path());
        command.env("HELM_CONFIG_HOME", home);
        command.env("HELM_CACHE_HOME", home.join(".cache")).env("HELM_DATA_HOME", home.join(".data"));
        let name = format!("`{} {}`", self.program.display(), command.get_args().next().unwrap_or_default().display());
        let help = "install helm, or specify its path with `--helm-command`";
        Ok(Program::new(command, name, duration::limit()?, help).run()?.stdout)
    }
}

fn option<'a>(name: &'a str, value: &'a str) -> impl Iterator<Item = &'a str> {
    [name, value].into_iter().filter(move |_| !value.is_empty())
}

/// Some of helm's options run programs, so a name must never pass for one.
fn positional<'a>(what: &str, name: &'a str) -> Result<&'a str> {
    if name.starts_with('-') {
        return Err(Diagnostic::new(format!("the name of a {what} must not start with `-`")));
    }
    Ok(name)
}

/// The first number of the first dotted version in `text`.
fn major_version(text: &str) -> Option<&str> {
    text.split(|c: char| !c.is_ascii_digit() && c != '.').find_map(|word| {
        let (major, rest) = word.trim_start_matches('.').split_once('.')?;
        rest.starts_with(|c: char| c.is_ascii_digit()).then_some(major)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn finds_the_major_version() {
        let texts = ["v3.19.0+g3d8990f", "Client: v2.17.0+ga690bad", "build 7. helm 4.2", "helm"];
        assert_eq!(texts.map(super::major_version), [Some("3"), Some("2"), Some("4"), None]);
    }
}
