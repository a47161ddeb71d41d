//! A timeout or a signal leaves no program running, and no values on disk.
#![cfg(unix)]

use std::os::unix::process::ExitStatusExt;
use std::time::Duration;
use std::{fs, thread};

use crate::support::{CMGEN, Project};

/// A project whose helm starts a child that ignores `SIGTERM`, and hangs.
fn hanging_helm() -> Project {
    let project = Project::with(&[
        ("kustomization.yaml", "helmCharts: [{name: c, valuesInline: {password: hunter2}}]"),
        ("charts/c/values.yaml", "a: 1"),
    ]);
    let script = "[ $1 = version ] && exec echo v3.14.0\ntrap '' TERM\nsleep 60 &\necho $! >new && mv new child\nwait";
    project.write_program("helm", script);
    project
}

fn build(project: &Project) -> std::process::Command {
    let mut command = project.command(CMGEN);
    command.args(["build", "--enable-helm", "--helm-command", "./helm"]).env("TMPDIR", project.path("tmp"));
    command
}

#[track_caller]
fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let pause = |_: &u32| thread::sleep(Duration::from_millis(20));
    assert!((0..1000).inspect(pause).any(|_| holds()), "waited in vain until {what}");
}

#[track_caller]
fn assert_nothing_is_left(project: &Project) {
    let child = project.read("child");
    wait_until("the child has ended", || {
        let state = project.run(project.command("ps").args(["-o", "stat=", "-p", child.trim()])).stdout;
        state.trim().is_empty() || state.trim().starts_with('Z')
    });
    assert_eq!(fs::read_dir(project.path("tmp")).unwrap().count(), 0);
}

#[test]
#[ignore = "needs ps"]
fn a_timeout_stops_what_the_program_has_started() {
    let project = hanging_helm();
    project.run(build(&project).env("CMGEN_TIMEOUT", "2")).refuses().stderr_has("was stopped");
    assert_nothing_is_left(&project);
}

#[test]
#[ignore = "needs ps"]
fn a_signal_stops_the_program_and_removes_its_values() {
    let project = hanging_helm();
    let mut cmgen = build(&project).spawn().unwrap();
    wait_until("helm has started", || project.path("child").exists());
    project.run(project.command("sh").args(["-c", &format!("kill -TERM {}", cmgen.id())])).succeeds();
    assert_eq!(cmgen.wait().unwrap().signal(), Some(15));
    assert_nothing_is_left(&project);
}
