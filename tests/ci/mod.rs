//! What runs in a CI system: the GitHub Action, and the formats that CI systems read.

mod action;
mod install;
mod locations;
mod readers;
mod test_formats;

use crate::support::Project;

const FROM_ENV: &str = "configMapGenerator: [{name: app, envs: [app.env]}]\n";

/// A name with all that a shell, XML or a workflow command would take for its own.
const ODD_NAME: &str = "a, <b> & \"$(touch ran)\" ##[error]";

/// An overlay for each outcome of `test`, among them one with an odd name, odd values and a finding.
fn every_outcome() -> Project {
    let project = Project::new();
    for overlay in ["broken", "gone", "passed", ODD_NAME] {
        project.write(format!("{overlay}/kustomization.yaml"), FROM_ENV).write(format!("{overlay}/app.env"), "A=1\n");
    }
    project.cmgen(&["test", "--update"]).succeeds();
    project.write("untested/kustomization.yaml", "configMapGenerator: [{name: app, literals: [A=1]}]\n");
    project.remove("broken/app.env").remove("gone/kustomization.yaml");
    project.write(format!("{ODD_NAME}/app.env"), "A=\"]]> <é> \u{1b}[2J \u{ffff}\"\n");
    project
}
