//! What a workload expects of a ConfigMap or Secret, and does not get.

use cmgen_resource::readers::{How, Reading};
use cmgen_resource::{Resource, StepKind};
use cmgen_source::{Diagnostic, Level};
use cmgen_yaml::Node;
use foldhash::HashSet;

use crate::checks::Checks;
use crate::context::Context;
use crate::tree::{first_title, set_scalars};
use crate::{Finding, Rule};

pub(super) static CHECKS: Checks = Checks {
    rules: &[&ENV_FILE_AS_VALUE, &VAR_OUTSIDE_HASH],
    need_all_objects: &[&ENV_FILE_AS_VALUE],
    object: Some(vars_outside_hash),
    build: Some(check),
    ..Checks::NONE
};

static ENV_FILE_AS_VALUE: Rule = Rule {
    id: "env-file-as-value",
    severity: Level::Warning,
    summary: "An env file is listed under `files`, but read with `envFrom`.",
    explanation: "`files` stores the whole file in one key, so the container gets none of its variables. List it \
        under `envs`. It is not reported if a workload also mounts the object or reads that key by name.",
    fix: None,
};

static VAR_OUTSIDE_HASH: Rule = Rule {
    id: "var-outside-hash",
    severity: Level::Warning,
    summary: "A var is substituted into a generated value after the hash was computed.",
    explanation: "When the var's value changes, the ConfigMap keeps its name, so no Pod restarts. Use a replacement \
        instead: it runs before the hash is computed, so the hash includes its value.",
    fix: None,
};

fn check(context: &Context<'_>, findings: &mut Vec<Finding>) {
    for object in context.build.resources.iter().filter(|object| object.holds_keys()) {
        let readings: Vec<&Reading<'_>> = context.readers.of(object).collect();
        env_files_as_values(object, &readings, findings);
    }
}

fn env_files_as_values(object: &Resource, readings: &[&Reading<'_>], findings: &mut Vec<Finding>) {
    let Some(reading) = readings.iter().find(|reading| matches!(reading.how, How::EnvFrom { .. })) else { return };
    if readings.iter().any(|reading| matches!(&reading.how, How::Volume { items, .. } if items.is_empty())) {
        return;
    }
    let named: HashSet<&str> = readings.iter().flat_map(|reading| reading.named_keys()).map(Node::text).collect();
    // A key that is a variable's name was chosen on purpose.
    let is_file_name = |key: &str| key.contains(['.', '-']) || !key.contains(|c: char| c.is_ascii_uppercase());
    for (entry, origin) in
        object.generated_keys().filter(|(it, _)| is_file_name(it.name()) && !named.contains(it.name()))
    {
        if origin.is_whole_file() && is_env_file(origin.value.text()) {
            let diagnostic = Diagnostic::new(format!(
                "the `KEY=VALUE` lines of `{}` become one variable, not several",
                entry.name()
            ))
            .at(entry.key.span())
            .related(reading.name.span(), format!("{} reads it with `envFrom`", first_title(reading.workload)))
            .help("list the file under `envs`");
            findings.push(ENV_FILE_AS_VALUE.finding(diagnostic));
        }
    }
}

fn is_env_file(text: &str) -> bool {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let pair = |line: &'_ str| {
        let (key, value) = line.trim_start_matches(['\u{feff}']).trim_start_matches("export ").split_once('=')?;
        // Base64 has nothing after its `=`.
        cmgen_resource::server::is_valid_key(key.trim()).then(|| !value.trim_matches('=').is_empty())
    };
    lines.map(pair).collect::<Option<Vec<bool>>>().is_some_and(|have_values| have_values.contains(&true))
}

fn vars_outside_hash(object: &Resource, findings: &mut Vec<Finding>) {
    if !object.holds_keys() {
        return;
    }
    let steps = object.history().windows(2).filter(|_| object.state.needs_hash);
    for pair in steps.filter(|pair| matches!(pair[1].step.kind, StepKind::Vars)) {
        let Some(data) = pair[1].root.get("data") else { continue };
        set_scalars(pair[0].root.get("data"), data, "", &mut |key, old, new| {
            if old.is_some_and(|old| old.text().contains("$(") && old.text().replace("$$", "$") != new.text()) {
                let diagnostic =
                    Diagnostic::new(format!("the hash of {} does not cover the var in `{key}`", first_title(object)))
                        .at(new.span())
                        .note("when the var's value changes, the name stays the same, so Pods do not restart")
                        .help("copy the value with `replacements`");
                findings.push(VAR_OUTSIDE_HASH.finding(diagnostic));
            }
        });
    }
}
