//! Runs every command in every format that the program's own help lists, and looks for the marker in all that it writes.

use std::collections::BTreeMap;

use walkdir::WalkDir;

use super::{MARKER, fleet, shows_marker, with_secret};
use crate::support::Project;

/// The ways to run each command. `OVERLAY` is replaced with each overlay in turn. A new command needs a row here.
const USES: &[(&str, &[&str])] = &[
    ("build", &["OVERLAY --strict", "--all --redact -o rendered", "--all --apps --redact -o rendered"]),
    (
        "check",
        &[
            "--offline --min-severity=hint --portable",
            "--offline --since HEAD --new-only",
            "--offline --fix --unsafe-fixes",
        ],
    ),
    ("completion", &[]),
    ("create", &[]),
    ("diff", &[". --since HEAD --offline"]),
    ("edit", &[]),
    (
        "explain",
        &[
            "OVERLAY --offline",
            "OVERLAY app ** --offline",
            "OVERLAY app a.yaml db.password --offline",
            "--app flux-system/OVERLAY app --offline",
        ],
    ),
    ("help", &[]),
    ("list", &["--since HEAD", "--apps"]),
    ("rule", &[]),
    ("sync", &["OVERLAY --offline --dry-run --kubeconfig absent"]),
    ("test", &["--offline", "--offline --apps", "--offline --update .", "--offline --apps --update ."]),
    ("version", &[]),
];

/// Puts the files, each `OVERLAY/NAME`, into a repository, and then changes the secret value in them.
///
/// With `each_format` off, only the first format is tried for the commands that take a single overlay.
pub(super) fn assert_nothing_shows(files: &BTreeMap<String, String>, each_format: bool) {
    let overlays: Vec<_> = files.keys().filter_map(|path| path.strip_suffix("/kustomization.yaml")).collect();
    let project = Project::new();
    let plant_in_fleet =
        |secret: &str| project.write("fleet/apps.yaml", with_secret(&fleet::manifests(&overlays), secret));
    // Each overlay is empty in the first commit and in its snapshots, so that all that comes later is a difference.
    for overlay in &overlays {
        project.write(format!("{overlay}/kustomization.yaml"), "resources: []");
    }
    plant_in_fleet(MARKER).commit("Start");
    project.cmgen(&["test", "--update", "."]).succeeds();
    project.cmgen(&["test", "--apps", "--update", "."]).succeeds();
    project.cmgen(&["list", "--apps"]).stdout_has(&format!("argo-{}", overlays[0]));
    project.cmgen(&["build", "--app", &format!("flux-system/{}", overlays[0])]).succeeds();

    let changed = format!("{MARKER}b");
    for (secret, single_overlays) in [(MARKER, &overlays[..]), (changed.as_str(), &overlays[..0])] {
        project.commit("Keep the snapshots");
        plant_in_fleet(secret);
        for (path, text) in files {
            project.write(path, with_secret(text, secret) + "\n");
        }
        run_every_command(&project, single_overlays, each_format);
        assert_written_files_are_clean(&project);
    }
    for overlay in overlays {
        let shown = cmgen::build(project.path(overlay)).map(|manifests| format!("{manifests:?}"));
        assert_clean(&shown.unwrap_or_else(|error| error.to_string()), overlay);
    }
}

fn run_every_command(project: &Project, overlays: &[&str], each_format: bool) {
    for command in listed_under(&project.cmgen(&["--help"]).stdout, "Commands:") {
        let (_, uses) =
            USES.iter().find(|(known, _)| *known == command).unwrap_or_else(|| panic!("`{command}` has no row"));
        let formats = if uses.is_empty() { Vec::new() } else { formats_of(project, &command) };
        for line in *uses {
            let is_for_one = line.contains("OVERLAY");
            for format in formats.iter().take(if is_for_one && !each_format { 1 } else { usize::MAX }) {
                for overlay in if is_for_one { overlays } else { &[""] } {
                    let line = format!("{command} {} {format}", line.replace("OVERLAY", overlay));
                    let run = project.cmgen(&Vec::from_iter(line.split_whitespace()));
                    assert!(!run.stderr.contains("Usage:") && !run.stderr.contains("panicked"), "{line}: {run}");
                    assert_clean(&run.stderr, &line);
                    assert_clean(if command == "build" { "" } else { &run.stdout }, &line);
                }
            }
        }
    }
}

/// Looks at the snapshots, and at what `build --redact` has written.
fn assert_written_files_are_clean(project: &Project) {
    for file in WalkDir::new(project.root()).into_iter().flatten() {
        if file.file_name() == "manifests.yaml" || file.path().extension().is_some_and(|ending| ending == "snap") {
            assert_clean(&std::fs::read_to_string(file.path()).unwrap(), &file.path().display().to_string());
        }
    }
}

#[track_caller]
fn assert_clean(text: &str, origin: &str) {
    let lines: Vec<_> = text.lines().collect();
    if let Some(at) = lines.iter().position(|line| shows_marker(line)) {
        panic!("{origin} shows the secret:\n{}", lines[at.saturating_sub(6)..=at].join("\n"));
    }
}

/// The flag for each format, or one empty flag for a command that has no formats.
fn formats_of(project: &Project, command: &str) -> Vec<String> {
    let help = project.cmgen(&[command, "--help"]).stdout;
    let Some((_, about_format)) = help.split_once("--format <") else { return vec![String::new()] };
    let formats = listed_under(about_format, "Possible values:");
    assert!(formats.len() > 1, "{help}");
    formats.iter().map(|format| format!("--format={format}")).collect()
}

/// The first word of each line between a heading and the next empty line.
fn listed_under(help: &str, heading: &str) -> Vec<String> {
    let lines = help.lines().map(str::trim).skip_while(|line| *line != heading).skip(1);
    let words =
        lines.map_while(|line| line.trim_start_matches("- ").split([' ', ':']).next().filter(|it| !it.is_empty()));
    words.map(String::from).collect()
}
