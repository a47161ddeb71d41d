//! `cmgen check`, and `build --strict`.

mod command;
mod containers;
mod corpus;
mod cures;
mod example;
mod files;
mod fixes;
mod formats;
mod new_only;
mod pages;
pub(crate) mod rules;
mod schema;
mod secrets;
mod undeployed;
mod wiring;

use crate::support::Project;

/// Like [`all_findings`], for the many tests whose objects have only the fields that matter to them.
#[track_caller]
pub(crate) fn findings(project: &Project, args: &[&str]) -> Vec<String> {
    all_findings(project, &[&["--allow=missing-field"], args].concat())
}

/// Each finding of any severity, as `rule file:line`.
#[track_caller]
fn all_findings(project: &Project, args: &[&str]) -> Vec<String> {
    let report = project.cmgen(&[&["check", "--min-severity=hint", "--format=json"], args].concat()).json();
    let text = |finding: &serde_json::Value, field: &str| finding[field].as_str().unwrap().to_owned();
    let findings = report["findings"].as_array().unwrap().iter();
    findings.map(|it| format!("{} {}:{}", text(it, "rule"), text(it, "file"), it["line"])).collect()
}

const NONE: [&str; 0] = [];

/// A kustomization that generates the ConfigMap `app` from `app.env`.
const FROM_ENV: (&str, &str) = ("kustomization.yaml", "configMapGenerator:\n- {name: app, envs: [app.env]}\n");
