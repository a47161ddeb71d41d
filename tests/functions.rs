//! Exec KRM functions and exec plugins, as shell scripts.
#![cfg(unix)]

use crate::support::{CMGEN, Project, Run};

const BUILD: &[&str] = &["build", "--enable-alpha-plugins", "--enable-exec"];
const PLUGIN: &str = "../home/.config/kustomize/plugin/x.test/v1/tool/Tool";

const POD: &str = "\
apiVersion: v1
kind: Pod
metadata: {name: web, annotations: {count: 1}}
spec:
  priority: 010
  note: \"yes\"
  volumes: [{name: a, configMap: {name: app}}, {name: b, secret: {secretName: vault}}]
";

/// Prints what ksops would: a Secret that is to get a hash, and one that merges into another.
const DECRYPT: &str = "cat <<E
apiVersion: v1
kind: Secret
metadata: {name: vault, annotations: {kustomize.config.k8s.io/needs-hash: 'true'}}
stringData: {password: hunter2}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: app
  annotations: {kustomize.config.k8s.io/behavior: merge, kustomize.config.k8s.io/needs-hash: 'true'}
data: {B: '2'}
E";

fn function(spec: &str) -> String {
    let annotations = format!("{{config.kubernetes.io/function: '{spec}'}}");
    format!("apiVersion: x.test/v1\nkind: Tool\nmetadata:\n  name: tool\n  annotations: {annotations}\nz: 1\na: on\n")
}

/// An overlay that lists `./tool.sh` under `field`, over a base with a prefix and a generated ConfigMap.
fn overlay(field: &str, script: &str) -> Project {
    let base = "namePrefix: b-\nresources: [pod.yaml]\nconfigMapGenerator: [{name: app, literals: [A=before]}]";
    let project = Project::with(&[
        ("base/kustomization.yaml", base),
        ("base/pod.yaml", POD),
        ("kustomization.yaml", &format!("resources: [base]\nnameSuffix: -s\n{field}: [tool.yaml]\n")),
        ("tool.yaml", &function("exec: {path: ./tool.sh}")),
    ]);
    project.write_program("tool.sh", script);
    project
}

fn as_plugin(project: &Project, fields: &str) {
    project.write("tool.yaml", format!("apiVersion: x.test/v1\nkind: Tool\nmetadata: {{name: tool}}\n{fields}"));
    project.write_program(PLUGIN, &project.read("tool.sh"));
}

#[test]
#[ignore = "needs kustomize"]
fn functions_and_plugins_build_as_in_kustomize() {
    let new_object = "echo '{apiVersion: v1, kind: Service, metadata: {name: new}}'";
    let list =
        "echo '{apiVersion: config.kubernetes.io/v1, kind: ResourceList, items: [{kind: A, metadata: {name: a}}]}'";
    for (field, script) in [
        ("generators", DECRYPT),
        ("generators", list),
        ("generators", "cat"),
        ("generators", "true"),
        ("transformers", "cat"),
        ("transformers", "sed s/before/after/"),
        ("transformers", "sed 's/name: b-app-s/name: renamed/'"),
        ("transformers", "sed /needsHashSuffix/d"),
        ("transformers", "sed /previous[KN]/d"),
        ("transformers", new_object),
        ("transformers", "true"),
    ] {
        for metadata in ["[]", "[originAnnotations, transformerAnnotations]"] {
            let project = overlay(field, script);
            project.replace("kustomization.yaml", "resources", &format!("buildMetadata: {metadata}\nresources"));
            project.same_as_kustomize(BUILD).succeeds();
            as_plugin(&project, "");
            project.same_as_kustomize(&BUILD[..2]).succeeds();
        }
    }
}

#[test]
#[ignore = "needs kustomize"]
fn what_kustomize_refuses_of_a_function_is_refused() {
    let twice = "echo '{kind: List, items: [{kind: A, metadata: {name: a}}, {kind: A, metadata: {name: a}}]}'";
    for (field, script) in [
        ("validators", "sed s/before/after/"),
        ("transformers", twice),
        ("generators", twice),
        ("generators", "echo 'kind: Nameless'"),
        ("generators", &DECRYPT.replace("'true'", "maybe")),
    ] {
        overlay(field, script).same_as_kustomize(BUILD).refuses();
    }
}

#[test]
#[ignore = "needs kustomize"]
fn a_program_is_given_what_kustomize_gives_it() {
    let assert_same_record = |project: &Project| {
        let arguments = [BUILD, &["--env", "B=flag", "-e", "C=flag"]].concat();
        project.kustomize(&arguments).succeeds();
        let theirs = project.read("record");
        project.remove("record").cmgen(&arguments).succeeds();
        assert_eq!(project.read("record"), theirs);
    };
    for field in ["generators", "transformers"] {
        let project = overlay(field, r#"printf '[%s]' "$@" "$A" "$B" "$C" "$D" >record; tee -a record"#);
        project.write("tool.yaml", function("exec: {path: ./tool.sh, args: [a b, c], envs: [A=1, B=2, D=x=y]}"));
        assert_same_record(&project);

        let script = r#"cat "$1" >record; shift
            printf '[%s]' "$@" "$KUSTOMIZE_PLUGIN_CONFIG_STRING" "$KUSTOMIZE_PLUGIN_CONFIG_ROOT" >>record; tee -a record"#;
        project.write_program("tool.sh", script).write("arguments", " d e \n\nf\n");
        as_plugin(&project, "argsOneLiner: a 'b c'\nargsFromFile: arguments");
        assert_same_record(&project);
    }
}

#[test]
#[ignore = "needs kustomize"]
fn without_enable_exec_a_function_is_passed_over_as_in_kustomize() {
    for field in ["generators", "transformers"] {
        overlay(field, "exit 1").same_as_kustomize(&BUILD[..2]).succeeds();
    }
}

#[test]
fn a_decrypted_secret_gets_its_hash_and_its_references() {
    let run = overlay("generators", &format!("echo decrypting >&2; {DECRYPT}")).cmgen(BUILD).succeeds();
    run.stdout_has("secretName: vault-s-").stdout_has("A: before\n  B: \"2\"").stderr_has("decrypting");
}

/// kustomize also compares line numbers, and so refuses nearly every validator that is a program.
#[test]
fn a_validator_that_changes_nothing_passes() {
    let expected = overlay("transformers", "cat").cmgen(BUILD).succeeds().stdout;
    overlay("validators", "cat").cmgen(BUILD).stdout_is(&expected);
}

#[test]
fn nothing_runs_without_the_flags() {
    let project = overlay("generators", "touch ran");
    project.cmgen(&["build"]).refuses().stderr_has("--enable-alpha-plugins --enable-exec");
    project.cmgen(&["build", "--enable-exec"]).refuses();
    project.cmgen(&BUILD[..2]).succeeds().stderr_has("--enable-exec");
    as_plugin(&project, "");
    project.cmgen(&["build", "--enable-exec"]).refuses().stderr_has("--enable-alpha-plugins");
    assert!(!project.path("ran").exists());
}

#[test]
fn containers_and_go_plugins_are_refused_by_name() {
    let project = overlay("transformers", "cat");
    project
        .write("tool.yaml", function("container: {image: tool}"))
        .cmgen(BUILD)
        .refuses()
        .stderr_has("container function");
    as_plugin(&project, "");
    project.remove(PLUGIN).cmgen(BUILD).refuses().stderr_has("no plugin for `Tool`");
    project.write(format!("{PLUGIN}.so"), "").cmgen(BUILD).refuses().stderr_has("Go plugin");
}

#[test]
fn a_missing_failing_or_hanging_function_is_named_with_its_entry() {
    let names_it = |run: Run| run.refuses().stderr_has("the function `./tool.sh`").stderr_has("tool.yaml:");
    let project = overlay("generators", "echo 'no key to decrypt with' >&2; exit 4");
    names_it(project.cmgen(BUILD)).stderr_has("exit status: 4").stderr_has("no key to decrypt with");
    names_it(project.write_program("tool.sh", "echo '['; echo confused >&2").cmgen(BUILD)).stderr_has("confused");
    names_it(project.remove("tool.sh").cmgen(BUILD)).stderr_has("not found");
    project.write_program("tool.sh", "exec sleep 60");
    names_it(project.run(project.command(CMGEN).args(BUILD).env("CMGEN_TIMEOUT", "200ms")))
        .stderr_has("did not finish");
}

#[test]
fn no_error_shows_a_secret_that_went_through_a_function() {
    for script in [&format!("{DECRYPT}; exit 1"), "echo 'password: [hunter2'", "echo hunter2", "echo 'a: hunter2'"] {
        overlay("generators", script).cmgen(BUILD).refuses().never_says("hunter2");
    }
    let project = overlay("transformers", "cat >&2; echo hunter2 >&2; exit 1");
    project.replace(
        "kustomization.yaml",
        "resources",
        "secretGenerator: [{name: s, literals: [A=hunter2]}]\nresources",
    );
    project.cmgen(BUILD).refuses().never_says("hunter2").never_says("aHVudGVyMg");
}

#[test]
fn a_function_reads_the_files_of_the_git_revision_that_is_built() {
    let project = overlay("generators", "cat made.yaml");
    project
        .write("made.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {B: former}}")
        .commit("One");
    let diff = [&["diff", ".", "--since=HEAD"], &BUILD[1..]].concat();
    project.replace("made.yaml", "former", "latter").cmgen(&diff).exits(1).stdout_has("former").stdout_has("latter");
}
