//! What Flux makes of a directory.

use serde_json::json;

use super::{built, config_map, example, flux_app, objects};
use crate::support::Project;

const WEB: &str = "production/flux-system/web";

/// One app `web` with these lines in its spec. It deploys a ConfigMap with this data.
fn project_with(spec: &str, data: &str) -> Project {
    Project::with(&[("cluster/web.yaml", &flux_app("web", "app", spec)), ("app/map.yaml", &config_map("web", data))])
}

#[test]
fn the_spec_edits_the_kustomization() {
    let project = example("flux");
    let deployment = built(&project, WEB, "Deployment");
    let labels = json!({
        "kustomize.toolkit.fluxcd.io/name": "web", "kustomize.toolkit.fluxcd.io/namespace": "flux-system", "team": "shop",
    });
    assert_eq!(deployment["metadata"], json!({"name": "shop-web", "namespace": "shop", "labels": labels}));
    assert_eq!(deployment["spec"]["replicas"], 3);
    assert_eq!(deployment["spec"]["template"]["spec"]["containers"][0]["image"], "example.com/web:2.1");
    assert_eq!(built(&project, WEB, "PersistentVolumeClaim")["spec"]["resources"]["requests"]["storage"], "1Gi");
    let data = json!({"BANNER": "Production on com", "LOG_LEVEL": "info", "URL": "https://shop.example.com"});
    assert_eq!(built(&project, WEB, "ConfigMap")["data"], data);
}

#[test]
fn a_directory_without_a_kustomization_is_listed_without_its_ignored_files() {
    let project = example("flux");
    let maps = objects(&project.cmgen(&["build", "--app=production/flux-system/mail"]).succeeds().stdout);
    let relay = json!({"HOST": "mail.example.com", "start.sh": "exec relay --spool \"${SPOOL:-/var/spool}\"\n"});
    assert_eq!(
        [&maps[0]["data"], &maps[1]["data"]],
        [&json!({"queue.json": r#"{"datasource": "${metrics}"}"#}), &relay]
    );
    project.remove("apps/mail/.sourceignore");
    project.cmgen(&["build", "--app=production/flux-system/mail"]).refuses().stderr_has("apps/mail/notes.yaml");
}

#[test]
fn a_build_cannot_read_what_the_source_leaves_out() {
    let project = project_with("", "A: b");
    project.write("app/logo.png", "x").write("../outside.txt", "x");
    for (file, cause) in [("logo.png", "excludes it"), ("../../outside.txt", "outside the app's source")] {
        project.write("app/kustomization.yaml", format!("configMapGenerator: [{{name: a, files: [{file}]}}]"));
        project.cmgen(&["build", "--app=web"]).refuses().stderr_has(cause);
    }
}

#[test]
fn a_substituted_value_is_read_as_yaml_again() {
    let variables = r#"postBuild: {substitute: {a: "yes", b: "0755", c: "a #b", d: "'0755'", e: ""}}"#;
    let project = project_with(variables, r#"{A: "${a}", B: "${b}", C: "${c}", D: "${d}", E: "${e}"}"#);
    assert_eq!(
        built(&project, "web", "ConfigMap")["data"],
        json!({"A": true, "B": 493, "C": "a", "D": "0755", "E": null})
    );
}

#[test]
fn without_variables_even_defaults_stay() {
    let data = |spec| built(&project_with(spec, "A: ${a:=b}"), "web", "ConfigMap")["data"]["A"].clone();
    assert_eq!([data(""), data("postBuild: {}")], ["${a:=b}"; 2]);
    assert_eq!(data("postBuild: {substituteStrategy: Always}"), "b");
}

#[test]
fn a_later_source_wins_and_an_inline_variable_wins_over_all() {
    let sources =
        "[{kind: ConfigMap, name: one}, {kind: ConfigMap, name: two}, {kind: Secret, name: no, optional: true}]";
    let project =
        project_with(&format!("postBuild: {{substitute: {{c: x}}, substituteFrom: {sources}}}"), "A: v${a}${b}${c}");
    project.write("cluster/settings.yaml", flux_app("settings", "settings", ""));
    project.write("settings/one.yaml", config_map("one", "{a: '1', b: '1', c: '1'}"));
    project.write("settings/two.yaml", config_map("two", "{b: '2', c: '2'}"));
    assert_eq!(built(&project, "web", "ConfigMap")["data"]["A"], "v12x");
}

#[test]
fn an_unknown_value_stays_as_it_is_written_until_the_settings_give_it() {
    let sops = "{apiVersion: v1, kind: Secret, metadata: {name: s}, sops: {mac: x}, \
        stringData: {token: 'ENC[AES256_GCM,data:YQ==,iv:YQ==,tag:YQ==,type:str]'}}";
    let sealed = "{apiVersion: bitnami.com/v1alpha1, kind: SealedSecret, metadata: {name: s}, \
        spec: {encryptedData: {token: YQ==}}}";
    let external = "{apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: s}, \
        spec: {data: [{secretKey: token, remoteRef: {key: a}}]}}";
    for secret in [sops, sealed, external] {
        let project = project_with("postBuild: {substituteFrom: [{kind: Secret, name: s}]}", "A: ${token}-${other:=b}");
        project.write("cluster/secret.yaml", secret);
        let run = project.cmgen(&["build", "--app=web"]).succeeds();
        run.stdout_has("A: ${token}-b").stderr_has("the value of `token` is not known");
        project.write(".cmgen.yaml", "apps: {variables: {token: a}}");
        project.cmgen(&["build", "--app=web"]).stdout_has("A: a-b").stderr_is_empty();
    }
}

#[test]
fn explain_shows_both_places_of_a_substituted_value() {
    let run = example("flux").cmgen(&["explain", "--app", WEB, "web", "URL"]).succeeds();
    run.stdout_has("substitution").stdout_has("apps/web/kustomization.yaml:7").stdout_has("production/settings.yaml:7");
}

#[test]
fn a_value_from_a_secret_appears_only_in_the_build() {
    let project =
        project_with("postBuild: {substituteFrom: [{kind: Secret, name: s}]}", "{A: 'x-${word}', B: '${pin}'}");
    let secret = "{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {word: hunter2, pin: '0765432'}}";
    project.write("cluster/secret.yaml", secret).commit("Start");
    project.cmgen(&["build", "--app=web"]).stdout_has("A: x-hunter2");
    project.cmgen(&["test", "--apps", "--update"]).succeeds();
    assert!(!project.read(".cmgen-apps/cluster/flux-system/web.snap").contains("hunter"));
    project.replace("cluster/secret.yaml", "hunter2", "hunter3");
    for command in ["explain --app=web", "check --min-severity=hint", "diff --app=web --since=HEAD", "test --apps"] {
        for format in ["--format=text", "--format=json"] {
            let args = Vec::from_iter(command.split(' ').chain([format]));
            let run = project.cmgen(&args).never_says("hunter").never_says("765432").never_says("256794");
            assert!(matches!(run.code, Some(0 | 1)), "{run}");
        }
    }
}

#[test]
fn what_flux_refuses_is_an_error_at_its_line() {
    for (spec, data, message, place) in [
        ("postBuild: {substitute: {a-b: c}}", "A: b", "`a-b` is not a valid name", "cluster/web.yaml:7"),
        ("postBuild: {substitute: {a: 1}}", "A: b", "accepts only strings", "cluster/web.yaml:7"),
        ("postBuild: {substitute: {a: b}}", "A: ${a.b}", "Flux cannot parse this", "app/map.yaml:5"),
        ("postBuild: {substitute: {a: 'b: c'}}", "A: ${a}", "no longer valid YAML", "app/map.yaml:5"),
        ("components: [../missing]", "A: b", "missing", "cluster/web.yaml:7"),
        ("components: ['https://example.com/a.git']", "A: b", "only components that are in its source", "web.yaml:7"),
    ] {
        project_with(spec, data).cmgen(&["build", "--app=web"]).refuses().stderr_has(message).stderr_has(place);
    }
}
