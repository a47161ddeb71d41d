//! `--fix` and `--unsafe-fixes`.

use std::fs;

use cmgen_check::all_rules;

use super::example::Example;
use super::{FROM_ENV, NONE, findings};
use crate::support::Project;

const SAFE: [&str; 3] = ["check", "--min-severity=hint", "--fix"];
const UNSAFE: [&str; 4] = ["check", "--min-severity=hint", "--fix", "--unsafe-fixes"];

#[test]
fn each_fix_mends_its_example_once_and_a_safe_one_keeps_the_bytes() {
    for rule in all_rules().filter(|rule| Example::of(rule).flags.is_empty()) {
        let example = Example::of(rule);
        let project = example.with_mistake();
        let files = || example.files.iter().map(|(path, _)| project.read(path)).collect::<Vec<_>>();
        let (written, built) = (files(), project.cmgen(&["build"]).stdout);

        project.cmgen(&SAFE);
        assert_eq!(project.cmgen(&["build"]).stdout, built, "{}", rule.id);
        assert_eq!(files() != written, rule.fix.is_some_and(|fix| fix.starts_with("`--fix`")), "{}", rule.id);

        project.cmgen(&UNSAFE);
        let fixed = files();
        assert_eq!(fixed != written, rule.fix.is_some(), "{}", rule.id);
        if rule.fix.is_some() {
            assert_eq!(findings(&project, &[]), NONE, "{}", rule.id);
            project.cmgen(&UNSAFE).succeeds().never_says("fixed");
            assert_eq!(files(), fixed, "{}", rule.id);
        }
    }
}

#[test]
fn mistakes_on_one_line_are_mended_in_turn_and_no_other_byte_changes() {
    let project = Project::with(&[FROM_ENV, ("app.env", "\u{feff}# é\r\n  export A = \"x y\" # why\r\n\r\n=no\r\nB")]);
    project.cmgen(&UNSAFE).succeeds().stderr_has("in app.env");
    assert_eq!(project.read("app.env"), "\u{feff}# é\r\n  # why\r\nA=x y\r\n\r\n# =no\r\nB=");
}

#[test]
fn a_file_keeps_its_encoding() {
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let project = Project::with(&[("kustomization.yaml", "resources: [a.yaml]")]);
    project.write(
        "a.yaml",
        utf16("apiVersion: example.com/v1\r\nkind: Thing\r\nmetadata: {name: a} # é\r\nversion: 1.10 # new\r\n"),
    );
    project.cmgen(&UNSAFE).succeeds();
    assert_eq!(
        fs::read(project.path("a.yaml")).unwrap(),
        utf16("apiVersion: example.com/v1\r\nkind: Thing\r\nmetadata: {name: a} # é\r\nversion: \"1.10\" # new\r\n")
    );
}

#[test]
fn a_value_in_an_inline_patch_is_quoted_in_its_place() {
    let text = "configMapGenerator: [{name: a, literals: [A=x]}]\npatches:\n- target: {name: a}\n  patch: |\n    - op: add\n      path: /data/B\n      value: yes\n";
    let project = Project::with(&[("kustomization.yaml", text)]);
    project.cmgen(&UNSAFE).succeeds();
    assert_eq!(project.read("kustomization.yaml"), text.replace("yes", "\"yes\""));
}

fn base_and_other_reader(other: &str) -> Project {
    let settings = "overrides:\n- paths: [other]\n  loadRestrictor: LoadRestrictionsNone\n";
    let project =
        Project::with(&[("app/kustomization.yaml", FROM_ENV.1), ("app/app.env", "A\n"), (".cmgen.yaml", settings)]);
    project.write("other/kustomization.yaml", other);
    project
}

#[test]
fn a_safe_fix_is_not_made_if_an_overlay_that_was_not_chosen_would_change() {
    let project = base_and_other_reader("configMapGenerator: [{name: copy, files: [../app/app.env]}]");
    project
        .cmgen(&["check", "app", "--fix"])
        .exits(1)
        .stderr_has("other would build a different output")
        .never_says("fixable");
    assert_eq!(project.read("app/app.env"), "A\n");
}

#[test]
fn a_file_that_any_overlay_makes_a_secret_of_is_not_touched() {
    let project = base_and_other_reader("secretGenerator: [{name: login, envs: [../app/app.env]}]");
    project.cmgen(&["check", "app", "--fix", "--unsafe-fixes"]).exits(1).stderr_has("other generates a Secret from it");
    project.cmgen(&["check", "--fix", "--unsafe-fixes"]).exits(1);
    assert_eq!(project.read("app/app.env"), "A\n");
}

#[test]
fn a_fix_that_would_break_the_build_is_not_made() {
    let project = Project::with(&[FROM_ENV, ("app.env", "A=1\nexport A=2\n")]);
    project.cmgen(&UNSAFE).exits(1).stderr_has("would no longer build");
    assert_eq!(project.read("app.env"), "A=1\nexport A=2\n");
}

#[test]
fn a_remote_base_is_not_touched() {
    let remote = Project::with(&[FROM_ENV, ("app.env", "A\n")]);
    remote.commit("Start");
    let url = format!("file://{}", remote.root().display().to_string().replace('\\', "/"));
    let project = Project::with(&[("kustomization.yaml", &format!("resources: ['{url}']"))]);
    project.cmgen(&UNSAFE).exits(1).stderr_has("it is not a file of this repository");
    assert_eq!(remote.read("app.env"), "A\n");
}

#[test]
fn a_silenced_finding_is_not_fixed() {
    let project = Project::with(&[FROM_ENV, ("app.env", "# cmgen: allow env-quotes\nA=\"x\"\nB=\"x\"\n")]);
    project.cmgen(&UNSAFE).succeeds();
    assert_eq!(project.read("app.env"), "# cmgen: allow env-quotes\nA=\"x\"\nB=x\n");
}
