//! The progress line, on a pseudo-terminal.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use super::two_sites;
use crate::support::CMGEN;

const ERASE_LINE: &str = "\r\x1b[K";

#[test]
#[ignore = "needs python3"]
fn long_work_shows_a_line_on_a_terminal_and_erases_it() {
    let project = two_sites();
    project.write("slow/kustomization.yaml", "helmCharts: [{name: db}]").write("slow/charts/db/values.yaml", "");
    project.write("helm", "#!/bin/sh\nif [ \"$1\" = version ]; then echo v3.19.0; else sleep 2; fi\n");
    fs::set_permissions(project.path("helm"), Permissions::from_mode(0o755)).unwrap();
    let helm = format!("--helm-command={}", project.path("helm").display());
    let on_terminal = |args: &[&str], pre_commit| {
        let mut command = project.command("python3");
        command.args(["-c", "import pty, sys; pty.spawn(sys.argv[1:])", CMGEN, "build", "--enable-helm", &helm]);
        project.run(command.args(args).env("PRE_COMMIT", pre_commit))
    };
    for (args, line) in [(&["slow"][..], "building, "), (&["--all", "-o", "out"], "of 3 overlays done")] {
        assert!(on_terminal(args, "").stdout_has(line).stdout.ends_with(ERASE_LINE));
    }
    on_terminal(&["slow"], "1").stdout_is("");
    project.cmgen(&["build", "--enable-helm", &helm, "slow"]).succeeds().stderr_is_empty();
}
