//! How the Action gets its cmgen. A directory stands in for GitHub's releases.

use std::env;
use std::path::Path;

use crate::support::{Project, Run, repository};

const ARCHIVE: &str = "cmgen-x86_64-unknown-linux-musl";
const ASSETS: &str = "owner/cmgen/releases/download/v1.2.3";

/// Runs the script on a runner that has no cmgen, and whose cargo only prints its arguments.
fn install(runner: &Project, reference: &str, version: &str) -> Run {
    let inherited = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&inherited).filter(|folder| !folder.join("cmgen").exists());
    runner.write_program("bin/cargo", r#"echo "$PWD: $*""#);
    let mut command = runner.command("bash");
    command.arg(repository("action/install.sh"));
    command.env("PATH", env::join_paths([runner.path("bin")].into_iter().chain(folders)).unwrap());
    command.env("GITHUB_SERVER_URL", format!("file://{}", runner.root().display())).env("RUNNER_TEMP", runner.home());
    command.env("GITHUB_PATH", runner.path("path")).env("GITHUB_ACTION_PATH", runner.path("bin"));
    command.envs([("RUNNER_OS", "Linux"), ("RUNNER_ARCH", "X64"), ("ACTION_REPOSITORY", "owner/cmgen")]);
    runner.run(command.envs([("ACTION_REF", reference), ("INPUT_VERSION", version)]))
}

#[test]
#[ignore = "needs curl, tar, sha256sum"]
fn a_release_is_downloaded_and_must_have_its_checksum() {
    let runner = Project::new();
    runner.write_program(&format!("{ASSETS}/{ARCHIVE}/cmgen"), "echo released");
    let pack = format!("tar -czf {ARCHIVE}.tar.gz {ARCHIVE} && sha256sum *.gz >SHA256SUMS");
    runner.run(runner.command("sh").args(["-c", &pack]).current_dir(runner.path(ASSETS))).succeeds();
    for (reference, version) in [("v1.2.3", ""), ("main", "v1.2.3")] {
        install(runner.write("path", ""), reference, version).succeeds();
        let program = Path::new(runner.read("path").trim_end()).join("cmgen");
        runner.run(&mut runner.command(program)).stdout_is("released\n");
    }
    runner.write(format!("{ASSETS}/{ARCHIVE}.tar.gz"), "other bytes");
    install(&runner, "v1.2.3", "").exits(1).stdout_has("checksum");
}

#[test]
fn any_other_ref_is_compiled_unless_a_version_was_asked_for() {
    let runner = Project::new();
    install(&runner, "main", "").succeeds().stdout_has("/bin: install --quiet --locked");
    assert!(runner.read("path").ends_with("/bin\n"));
    install(&runner, "main", "latest").exits(1).stdout_has("no such release");
}
