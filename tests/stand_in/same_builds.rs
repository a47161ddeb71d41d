//! Every edit on every kustomization of `testdata/edit`: both programs must exit alike, and then build alike.

use std::fs;

use super::run;
use crate::support::{CMGEN, Project, repository};

/// Runs the commands of a line of `edits.txt`, and returns their exit statuses and the build.
fn outcome(program: &str, kustomization: &[u8], commands: &str) -> (Vec<Option<i32>>, crate::support::Run) {
    let project = Project::from_testdata("edit/project");
    project.write("overlay/kustomization.yaml", kustomization);
    let edit = |line: &str| run(&project, program, "overlay", &format!("edit {}", line.replace("\\n", "\n"))).code;
    let statuses = commands.split(" ; ").map(edit).collect();
    (statuses, run(&project, program, "overlay", "build --reorder none"))
}

#[test]
#[ignore = "needs kustomize"]
fn an_edit_builds_as_kustomizes_does() {
    let edits = fs::read_to_string(repository("testdata/edit/edits.txt")).unwrap();
    let edits: Vec<&str> = edits.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    let (mut faults, mut built, mut tried) = (Vec::new(), 0, 0);
    for file in fs::read_dir(repository("testdata/edit/kustomizations")).unwrap().map(Result::unwrap) {
        let kustomization = fs::read(file.path()).unwrap();
        for commands in &edits {
            let (their_statuses, their_build) = outcome("kustomize", &kustomization, commands);
            let (our_statuses, our_build) = outcome(CMGEN, &kustomization, commands);
            let status = (our_statuses != their_statuses).then(|| format!("{our_statuses:?}, not {their_statuses:?}"));
            let fault = status.or_else(|| our_build.mismatch_with(&their_build));
            faults.extend(fault.map(|fault| format!("{}: {commands}: {fault}", file.file_name().display())));
            built += usize::from(our_build.code == Some(0));
            tried += 1;
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(built > tried * 3 / 4, "only {built} of {tried} build, so little was compared");
}
