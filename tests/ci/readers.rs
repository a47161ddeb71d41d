//! Each format and recipe, read by a program that others wrote, or held against its published schema.

use serde_json::Value;

use super::{ODD_NAME, every_outcome};
use crate::support::{Project, repository};

fn saved(args: &[&str], file: &str) -> Project {
    let project = every_outcome();
    project.write(file, project.cmgen(args).exits(1).stdout);
    project
}

/// The YAML blocks of the page about CI that have this text.
fn recipes(having: &str) -> Vec<String> {
    let page = std::fs::read_to_string(repository("docs/ci.md")).unwrap();
    let blocks = page.split("```yaml\n").skip(1).filter_map(|rest| Some(rest.split_once("```")?.0));
    let recipes = Vec::from_iter(blocks.filter(|block| block.contains(having)).map(String::from));
    assert!(!recipes.is_empty());
    recipes
}

#[test]
#[ignore = "needs sarif"]
fn sarif_tools_reads_the_findings() {
    let project = saved(&["check", "--format=sarif"], "report.sarif");
    project.run(project.command("sarif").args(["csv", "--output", "read.csv", "report.sarif"])).succeeds();
    let table = project.read("read.csv");
    assert!(table.contains("cmgen,error,build-failed,") && table.contains(",broken/kustomization.yaml,1"), "{table}");
    assert!(table.contains("cmgen,warning,env-quotes,"), "{table}");
}

/// sarif-tools can write GitLab's format too, so its version of the same findings is the reference.
#[test]
#[ignore = "needs sarif"]
fn the_gitlab_report_agrees_with_the_one_that_sarif_tools_writes() {
    let project = saved(&["check", "--format=sarif"], "report.sarif");
    project.run(project.command("sarif").args(["codeclimate", "--output", "read.json", "report.sarif"])).succeeds();
    let theirs: Vec<Value> = serde_json::from_str(&project.read("read.json")).unwrap();
    let ours: Vec<Value> = serde_json::from_value(project.cmgen(&["check", "--format=gitlab"]).json()).unwrap();
    assert_eq!((ours.len(), theirs.len()), (2, 2));
    for issue in &ours {
        let twin = theirs.iter().find(|twin| twin["check_name"] == issue["check_name"]).unwrap();
        for field in ["/description", "/fingerprint", "/severity", "/location/path"] {
            assert!([issue, twin].iter().all(|it| it.pointer(field).is_some_and(Value::is_string)), "{field}");
        }
        assert_eq!(issue["location"]["lines"], twin["location"]["lines"]);
    }
}

#[test]
#[ignore = "needs junitparser"]
fn junitparser_reads_the_results_and_counts_them_alike() {
    let project = saved(&["test", "--format=junit"], "report.xml");
    project.run(project.command("junitparser").args(["verify", "report.xml"])).exits(1).stderr_is_empty();
    project.run(project.command("junitparser").args(["merge", "report.xml", "read.xml"])).succeeds();
    let totals = r#"tests="5" failures="2" errors="1" skipped="1""#;
    assert!(project.read("report.xml").contains(totals) && project.read("read.xml").contains(totals));
    project.write("report.xml", project.cmgen(&["test", "passed", "--format=junit"]).succeeds().stdout);
    project.run(project.command("junitparser").args(["verify", "report.xml"])).succeeds();
}

#[test]
#[ignore = "needs vim"]
fn vim_jumps_to_each_concise_finding() {
    let project = saved(&["check", "--format=concise"], "report.txt");
    let list =
        "call writefile(map(getqflist(), {_, it -> bufname(it.bufnr) .. ':' .. it.lnum .. ':' .. it.col}), 'read.txt')";
    let vim =
        ["--clean", "-es", "-c", "set errorformat=%f:%l:%c:%m", "-c", "cgetfile report.txt", "-c", list, "-c", "qa!"];
    project.run(project.command("vim").args(vim)).succeeds();
    assert_eq!(project.read("read.txt"), format!("{ODD_NAME}/app.env:1:3\nbroken/kustomization.yaml:1:41\n"));
}

#[test]
#[ignore = "needs check-jsonschema"]
fn the_action_and_the_gitlab_job_fit_their_schemas() {
    let project = Project::new();
    project.write("action.yml", std::fs::read(repository("action.yml")).unwrap());
    project.write("gitlab-ci.yml", &recipes("codequality:")[0]);
    for (schema, file) in [("vendor.github-actions", "action.yml"), ("vendor.gitlab-ci", "gitlab-ci.yml")] {
        project.run(project.command("check-jsonschema").args(["--builtin-schema", schema, file])).succeeds();
    }
}

/// actionlint reads an action only where a workflow uses it. It then knows its inputs and outputs.
#[test]
#[ignore = "needs actionlint"]
fn the_workflows_of_the_manual_fit_the_action() {
    let project = Project::new();
    project.write("action.yml", std::fs::read(repository("action.yml")).unwrap());
    for (index, workflow) in recipes("runs-on:").iter().enumerate() {
        project.write(format!(".github/workflows/{index}.yml"), workflow.replace("OWNER/cmgen@TAG", "./"));
    }
    project.commit("Start");
    project.run(&mut project.command("actionlint")).succeeds();
}
