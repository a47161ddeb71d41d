use super::{link_as_kustomize, run};
use crate::support::{CMGEN, Project};

const VERSION: &str = env!("CARGO_PKG_VERSION");

fn project() -> Project {
    Project::with(&[("kustomization.yaml", "configMapGenerator: [{name: app, literals: [A=1]}]\n")])
}

#[test]
fn version_puts_kustomizes_number_first() {
    let project = Project::new();
    let kustomize = link_as_kustomize(&project);
    let version = |line| run(&project, &kustomize, "", line).succeeds().stderr_is_empty();
    version("version").stdout_is(&format!("v5.8.1 (cmgen {VERSION})\n"));
    version("version --short").stdout_is(&format!("{{v5.8.1  cmgen {VERSION}}}\n"));
    version("version -o yaml").stdout_is(&format!("version: v5.8.1\ncmgenVersion: {VERSION}\n"));
    assert_eq!(version("version -o json").json(), serde_json::json!({"version": "v5.8.1", "cmgenVersion": VERSION}));
    version("--version").stdout_is(&format!("cmgen {VERSION}\n"));
    run(&project, &kustomize, "", "version --short -o json").refuses();
}

#[test]
fn flags_go_before_the_command_repeat_and_take_false() {
    let project = project();
    let plain = project.cmgen(&["build"]).succeeds().stdout;
    for line in [
        "--stack-trace build",
        "build --stack-trace=false .",
        "--load-restrictor LoadRestrictionsNone build",
        "--reorder=none build --reorder legacy",
        "build --enable-managedby-label --enable-managedby-label=false",
        "build --enable-managedby-label=F",
    ] {
        run(&project, CMGEN, "", line).succeeds().stdout_is(&plain);
    }
    run(&project, CMGEN, "", "-o build build").succeeds().stdout_is("");
    assert_eq!(project.read("build"), plain);
    run(&project, CMGEN, "", "version --short --short=false").stdout_has("(cmgen");
    run(&project, CMGEN, "", "--short=true version --short").stdout_has("{v5.8.1");
    run(&project, CMGEN, "", "version --short=maybe").refuses();
}

#[test]
fn a_bad_flag_exits_1_except_where_1_means_findings() {
    let project = project();
    for (command, status) in [("build", 1), ("edit", 1), ("nonsense", 1), ("check", 2), ("test", 2), ("diff", 2)] {
        project.cmgen(&[command, "--nonsense"]).exits(status).stdout_is("").stderr_has("error");
        project.cmgen(&["--nonsense", command]).exits(status);
    }
}

#[test]
fn missing_commands_are_refused_by_name() {
    let project = project();
    for (line, name) in [
        ("cfg grep kind=Service --invert-match", "`cfg`"),
        ("--stack-trace fn run .", "`fn`"),
        ("localize . out", "`localize`"),
        ("openapi info", "`openapi`"),
        ("edit alpha-list-builtin-plugin", "`edit alpha-list-builtin-plugin`"),
        ("edit fix --vars", "`edit fix --vars`"),
    ] {
        run(&project, CMGEN, "", line).refuses().stderr_has(name);
    }
}

#[test]
fn completion_is_for_the_name_that_was_typed() {
    let project = Project::new();
    run(&project, link_as_kustomize(&project), "", "completion fish").succeeds().stdout_has("complete -c kustomize");
    project.cmgen(&["completion", "fish"]).succeeds().stdout_has("complete -c cmgen");
}

#[test]
fn every_help_has_an_example() {
    let project = Project::new();
    let mut pending = vec![String::new()];
    while let Some(command) = pending.pop() {
        let help = run(&project, CMGEN, "", &format!("{command} --help")).succeeds().stdout_has("Example").stdout;
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        let names = listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help");
        pending.extend(names.map(|name| format!("{command} {name}")));
    }
}
