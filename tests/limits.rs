//! Input past a stated limit is refused by the limit's name.

use crate::support::Project;

const OBJECT: &str = "apiVersion: v1\nkind: Thing\nmetadata: {name: a}\nspec: {a: x}\n";

fn refused(project: &Project, folder: &str, limit: &str) {
    project.cmgen(&["build", folder]).refuses().stderr_has(limit);
}

fn with_object(object: &str, rest: &str) -> Project {
    Project::with(&[("kustomization.yaml", &format!("resources: [a.yaml]\n{rest}")), ("a.yaml", object)])
}

#[test]
fn a_file_that_is_too_large() {
    let project = with_object("", "");
    std::fs::File::create(project.path("a.yaml")).unwrap().set_len((64 << 20) + 1).unwrap();
    refused(&project, ".", "limit of 64 MiB");
}

#[test]
fn nesting_and_aliases() {
    refused(&with_object(&format!("{OBJECT}deep: {}", "[".repeat(100_000)), ""), ".", "limit");
    let doubling: String = (0..60).map(|level| format!("a{0}: &a{0} [*a{level}, *a{level}]\n", level + 1)).collect();
    refused(&with_object(&format!("{OBJECT}a0: &a0 x\n{doubling}"), ""), ".", "limit");
}

#[test]
fn layers_that_are_too_deep() {
    let project = Project::with(&[("0/kustomization.yaml", "resources: []")]);
    for level in 1..=501 {
        project.write(format!("{level}/kustomization.yaml"), format!("resources: [../{}]", level - 1));
    }
    project.cmgen(&["build", "500"]).succeeds();
    if cfg!(unix) {
        // Windows gives the main thread this much.
        project.run(project.command("sh").args(["-c", "ulimit -s 1024 && cmgen build 500"])).succeeds();
    }
    cmgen::build(project.path("500")).unwrap();
    refused(&project, "501", "deeper than the limit of 500");
}

#[test]
fn bases_and_components_that_double_at_each_level() {
    for (header, field) in [("", "resources"), ("kind: Component\n", "components")] {
        let project = Project::with(&[("0/kustomization.yaml", &format!("{header}resources: []"))]);
        for level in 1..=40 {
            project
                .write(format!("{level}/kustomization.yaml"), format!("{header}{field}: [../{0}, ../{0}]", level - 1));
        }
        refused(&project, "40", "limit of 20000 times");
    }
}

#[test]
fn objects_that_double_at_each_level() {
    let objects: Vec<String> = (0..50).map(|n| OBJECT.replace("name: a", &format!("name: x{n}"))).collect();
    let project =
        Project::with(&[("0/kustomization.yaml", "resources: [a.yaml]"), ("0/a.yaml", &objects.join("---\n"))]);
    for level in 1..=40 {
        for side in ["a", "b"] {
            let kustomization = format!("resources: [../{}]\nnamePrefix: {side}", level - 1);
            project.write(format!("{level}{side}/kustomization.yaml"), kustomization);
        }
        project.write(format!("{level}/kustomization.yaml"), format!("resources: [../{level}a, ../{level}b]"));
    }
    refused(&project, "40", "limit of 250000 objects");
}

#[test]
fn values_that_are_copied_into_themselves() {
    let copies: String = (0..60).map(|n| format!("    - {{op: copy, from: /spec, path: /spec/k{n}}}\n")).collect();
    refused(
        &with_object(OBJECT, &format!("patches:\n- target: {{name: a}}\n  patch: |\n{copies}")),
        ".",
        "limit of 128 MiB",
    );

    let append = "- source: {name: a, fieldPath: spec.a}\n  targets: [{select: {}, fieldPaths: [spec.a], options: {delimiter: '-', index: -1}}]\n";
    refused(&with_object(OBJECT, &format!("replacements:\n{}", append.repeat(60))), ".", "limit of 128 MiB");
}

#[test]
fn templates_that_run_away() {
    for (template, limit) in [
        ("{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}", "steps"),
        ("{% set n = namespace(s='x') %}{% for a in range(99) %}{% set n.s = n.s ~ n.s %}{% endfor %}", "steps"),
        ("{% for a in range(9999) %}{{ 'x' * 1000 }}{% endfor %}", "limit of 4 MiB"),
        ("{% set a = 'x' * 100000 %}{{ [a] * 90000 }}", "steps"),
        ("{% set a = 'x' * 100000 %}{{ [1] | batch(90000, a) }}", "steps"),
        ("{{ [1] | tojson(indent=9999999999) }}", "steps"),
        ("{{ 'a' | indent(9999999999) }}", "steps"),
        ("{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}", "recursion limit"),
    ] {
        let files = [("kustomization.yaml", "configMapGenerator: [{name: a, templates: [t]}]"), ("t", template)];
        refused(&Project::with(&files), ".", limit);
    }
}

#[cfg(unix)]
#[test]
fn a_fifo_or_a_device_is_not_waited_on() {
    let project = Project::with(&[("kustomization.yaml", "resources: [pipe]")]);
    project.run(project.command("mkfifo").arg("pipe")).succeeds();
    refused(&project, ".", "not a regular file");
    project.write("kustomization.yaml", "configMapGenerator: [{name: a, files: [/dev/zero]}]");
    project.cmgen(&["build", "--load-restrictor=LoadRestrictionsNone"]).refuses().stderr_has("not a regular file");
}

#[test]
fn a_large_value_that_is_put_onto_many_objects() {
    let object = |n| {
        format!("{{apiVersion: v1, kind: Pod, metadata: {{name: a{n}}}, spec: {{containers: [{{image: i}}]}}}}\n---\n")
    };
    let (objects, large) = ((0..300).map(object).collect::<String>(), "x".repeat(1 << 20));
    let generators = (0..300).map(|n| format!("{{name: g{n}}}, ")).collect::<String>();
    for setting in [
        "commonAnnotations: {a: LARGE}",
        "namePrefix: LARGE",
        "namespace: LARGE",
        "images: [{name: i, newName: LARGE/i}]",
        "patches: [{target: {kind: Pod}, patch: '{kind: Pod, metadata: {name: a}, spec: {a: LARGE}}'}]",
        &format!("generatorOptions: {{labels: {{a: LARGE}}}}\nconfigMapGenerator: [{generators}]"),
    ] {
        refused(&with_object(&objects, &setting.replace("LARGE", &large)), ".", "limit of 256 MiB");
    }
}

#[test]
fn output_that_aliases_and_indentation_blow_up() {
    let lines = "a\\n".repeat(10_000);
    let nested = |aliases| format!("{}{}{}", "[".repeat(190), "*a,".repeat(aliases), "]".repeat(190));
    let object = |name, aliases| {
        format!("{{kind: Thing, metadata: {{name: {name}}}, a: &a \"{lines}\", b: {}}}\n---\n", nested(aliases))
    };
    refused(&with_object(&object("a", 40), ""), ".", "this object is larger than the limit of 128 MiB");
    refused(&with_object(&(object("a", 20) + &object("b", 20)), ""), ".", "the output exceeds the limit");
}

#[test]
fn too_many_documents_or_values() {
    refused(&with_object(&"---\n\n".repeat(1_000_002), ""), ".", "limit of 1000000 documents");
    refused(&with_object(&"- a\n".repeat(5_000_000), ""), ".", "limit of 5000000 keys and values");
}

#[test]
fn json_that_lists_many_readers_under_many_keys() {
    let spec = "{containers: [{name: c, envFrom: [{configMapRef: {name: c}}]}]}";
    let pods: String = (0..450)
        .map(|n| format!("{{apiVersion: v1, kind: Pod, metadata: {{name: p{n}}}, spec: {spec}}}\n---\n"))
        .collect();
    let project = with_object(&pods, "configMapGenerator: [{name: c, envs: [env]}]");
    project.write("env", (0..450).map(|n| format!("K{n}=v\n")).collect::<String>());
    project.cmgen(&["explain", ".", "--format", "json"]).refuses().stderr_has("limit of 200000 pairs");
    project.cmgen(&["explain", ".", "c", "K1", "--format", "json"]).succeeds();
}
