//! `sync --app` and `diff --live --app`.

use serde_json::{Value, json};

use super::site::{Site, object};
use super::watch::{Watch, is_restored};
use crate::support::Run;

const REPOSITORY: &str = "https://example.com/fleet.git";

#[track_caller]
fn on_app(site: &Site, words: &str) -> Run {
    site.cmgen(&words.split_whitespace().chain(["--app", "web"]).collect::<Vec<_>>())
}

/// Makes the repository hold one Flux Kustomization, which deploys the directory `web`.
fn flux_app(site: &Site, post_build: Value) {
    let metadata = |name| json!({"name": name, "namespace": "flux-system"});
    let kustomization = |name, path| {
        let source = json!({"kind": "GitRepository", "name": "flux-system"});
        let spec = json!({"interval": "10m", "path": path, "prune": true, "sourceRef": source});
        let version = "kustomize.toolkit.fluxcd.io/v1";
        json!({"apiVersion": version, "kind": "Kustomization", "metadata": metadata(name), "spec": spec})
    };
    let source = json!({
        "apiVersion": "source.toolkit.fluxcd.io/v1", "kind": "GitRepository", "metadata": metadata("flux-system"),
        "spec": {"interval": "1m", "url": REPOSITORY},
    });
    let mut web = kustomization("web", "./web");
    (web["spec"]["targetNamespace"], web["spec"]["postBuild"]) = (site.namespace.as_str().into(), post_build);
    for (name, object) in [("source", source), ("root", kustomization("flux-system", "./cluster")), ("web", web)] {
        site.write(format!("cluster/{name}.yaml"), serde_yaml::to_string(&object).unwrap());
    }
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn a_flux_app_is_written_with_its_variables_and_handed_to_flux() {
    let site = Site::new("flux-app");
    site.git(&["init"]);
    let generator = "{name: app, literals: ['HOST=${host}', OLD=x], options: {disableNameSuffixHash: true}}";
    site.write("web/kustomization.yaml", format!("configMapGenerator: [{generator}]"));
    flux_app(&site, json!({"substituteFrom": [{"kind": "Secret", "name": "not-in-git"}]}));
    let unknown = "ConfigMap flux-app/app needs the variable `host`";
    on_app(&site, "sync --force").exits(1).stderr_has(unknown);
    on_app(&site, "diff --live").exits(2).stderr_has(unknown);
    assert!(site.names("configmaps").is_empty());

    flux_app(&site, json!({"substitute": {"host": "one"}}));
    on_app(&site, "diff --live").exits(1).stdout_has("HOST");
    on_app(&site, "sync").succeeds().stdout_has("1 created");
    on_app(&site, "diff --live").succeeds();
    let metadata = json!({"labels": site.get("configmap/app")["metadata"]["labels"]});
    let next = object("ConfigMap", "app", json!({"metadata": metadata, "data": {"HOST": "two"}}));
    site.apply_as("kustomize-controller", next);
    assert_eq!(site.get("configmap/app")["data"], json!({"HOST": "two"}));
    on_app(&site, "sync").exits(1).stderr_has("managed by Flux");
    on_app(&site, "sync --force").succeeds().stdout_has("  ~ HOST (was \"two\")");
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn an_argo_app_is_pruned_and_watched_through_its_application() {
    let site = Site::new("argo-app");
    site.git(&["init"]);
    site.write(".cmgen.yaml", format!("apps: {{repositories: ['{REPOSITORY}']}}"));
    let application = |team: &str| {
        let source = json!({"repoURL": REPOSITORY, "path": "web", "kustomize": {"commonAnnotations": {"team": team}}});
        let destination = json!({"server": "https://kubernetes.default.svc", "namespace": "argo-app"});
        let application = json!({
            "apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": {"name": "web"},
            "spec": {"project": "default", "source": source, "destination": destination},
        });
        site.write("argocd/web.yaml", serde_yaml::to_string(&application).unwrap());
    };
    let release = |version: &str| {
        let plain = format!("{{name: app, literals: [V={version}], options: {{disableNameSuffixHash: true}}}}");
        let text = format!("configMapGenerator: [{plain}]\nsecretGenerator: [{{name: db, literals: [V={version}]}}]");
        site.write("web/kustomization.yaml", text);
    };
    application("shop");
    release("1");
    on_app(&site, "sync").succeeds().stdout_has("2 created");
    let old_name = site.names("secrets").remove(0);
    release("2");
    on_app(&site, "diff --live").exits(1).stdout_has("2 objects changed").never_says(&old_name).never_says("tracking");
    on_app(&site, "sync --prune --yes --keep 0 --min-age 0s").succeeds().stdout_has("1 deleted");

    let watch = Watch::of(&site, "--app=web");
    application("billing");
    watch.says("out", "~ annotation team");
    release("33");
    is_restored(&site, json!({"V": "33"}));
}
