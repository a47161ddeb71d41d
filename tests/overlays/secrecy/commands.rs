//! Runs every command in every format that the program's own help lists, and looks for the marker in all that it writes.

use walkdir::WalkDir;

use super::{ENCODED_MARKER, MARKER};
use crate::support::Project;

/// The ways to run each command. `OVERLAY` stands for each overlay in turn. A new command needs a row here.
const USES: &[(&str, &[&str])] = &[
    ("build", &["OVERLAY --strict", "OVERLAY --offline --redact"]),
    ("check", &["--offline --min-severity=hint", "--offline --fix --unsafe-fixes"]),
    ("completion", &[]),
    ("create", &[]),
    ("diff", &[". --since HEAD --offline", "OVERLAY empty --offline"]),
    ("edit", &[]),
    ("explain", &["OVERLAY --offline", "OVERLAY app --offline", "OVERLAY app ** --offline"]),
    ("help", &[]),
    ("list", &["", "--since HEAD"]),
    ("rule", &[]),
    ("sync", &["OVERLAY --offline --dry-run --kubeconfig absent"]),
    ("test", &["--offline", "--offline --update ."]),
    ("version", &[]),
];

/// The project has each overlay empty, in a commit and in its snapshot, so that all that is put there is a difference.
pub(super) fn project_for(overlays: &[String]) -> Project {
    let project = Project::new();
    for overlay in overlays.iter().map(String::as_str).chain(["empty"]) {
        project.write(format!("{overlay}/kustomization.yaml"), "resources: []");
        project.write(format!("{overlay}/.cmgen.snap"), "cmgen snapshot v1\n");
    }
    project.commit("empty");
    project
}

/// With `each_format` off, only the first format is tried for the commands that take a single overlay.
pub(super) fn assert_nothing_shows(project: &Project, overlays: &[String], each_format: bool) {
    for command in listed_under(&project.cmgen(&["--help"]).stdout, "Commands:") {
        let (_, uses) =
            USES.iter().find(|(known, _)| *known == command).unwrap_or_else(|| panic!("`{command}` has no row"));
        let formats = if uses.is_empty() { Vec::new() } else { formats_of(project, &command) };
        for line in *uses {
            let is_for_one = line.contains("OVERLAY");
            let overlays = &overlays[..if is_for_one { overlays.len() } else { 1 }];
            for format in formats.iter().take(if is_for_one && !each_format { 1 } else { usize::MAX }) {
                for overlay in overlays {
                    let line = format!("{command} {} {format}", line.replace("OVERLAY", overlay));
                    let run = project.cmgen(&Vec::from_iter(line.split_whitespace()));
                    assert!(!run.stderr.contains("Usage:") && !run.stderr.contains("panicked"), "{line}: {run}");
                    assert_clean(&run.stderr, &line);
                    assert_clean(
                        if command == "build" && !line.contains("--redact") { "" } else { &run.stdout },
                        &line,
                    );
                }
            }
        }
    }
    for file in WalkDir::new(project.root()).into_iter().flatten().filter(|it| it.file_name() == ".cmgen.snap") {
        assert_clean(&std::fs::read_to_string(file.path()).unwrap(), &file.path().display().to_string());
    }
    for overlay in overlays {
        let shown = cmgen::build(project.path(overlay)).map(|manifests| format!("{manifests:?}"));
        assert_clean(&shown.unwrap_or_else(|error| error.to_string()), overlay);
    }
}

#[track_caller]
fn assert_clean(text: &str, origin: &str) {
    // The end of base64 depends on what follows the marker.
    let lines: Vec<_> = text.lines().collect();
    if let Some(at) = lines.iter().position(|line| line.contains(MARKER) || line.contains(&ENCODED_MARKER[..12])) {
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
