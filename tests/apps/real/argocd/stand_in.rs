//! The repo server with cmgen in the place of kustomize.

use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};

use super::{Argo, kubectl};
use crate::support::{CMGEN, Project, repository};

const TEMPLATED: &str = "configMapGenerator:
- name: app
  templates: [values.j2]
  templateValues: {values: [1.10, 0644, yes, 8443, 1.5, 2024-01-31]}
";

#[test]
#[ignore = "needs argocd, redis-server, kustomize, curl, etcd, kube-apiserver and kubectl"]
fn the_repo_server_builds_with_cmgen() {
    let project = Project::new();
    project.copy(&repository("testdata/shop"), "shop");
    for directory in ["unquoted", "fixed"] {
        project.write(format!("{directory}/kustomization.yaml"), TEMPLATED);
        project.write(format!("{directory}/values.j2"), "{{ values | join(' ') }}");
    }
    project.cmgen(&["check", "--fix", "fixed"]).succeeds();
    project.commit("Add the apps");

    let argo = Argo::start(&project);
    let manifests = |name: &str, path: &str, kustomize: Value| {
        let source = json!({"repoURL": "", "path": path, "kustomize": kustomize});
        let spec = json!({"source": source, "destination": {"namespace": "preview"}});
        argo.manifests(&json!({"metadata": {"name": name}, "spec": spec}))
    };
    let settings = json!({"data": {"kustomize.path.cmgen": CMGEN}}).to_string();
    kubectl(&project, &["patch", "configmap", "argocd-cm", "--type=merge", "--patch", &settings]);
    // The servers notice the new setting a moment later.
    let deadline = Instant::now() + Duration::from_secs(60);
    while let Err(error) = manifests("unpatched", "unquoted", json!({"version": "cmgen"})) {
        assert!(
            Instant::now() < deadline,
            "{error}\n{}",
            fs::read_to_string(project.home().join("argocd.log")).unwrap()
        );
        thread::sleep(Duration::from_millis(300));
    }

    let patches = json!([{"target": {"kind": "ConfigMap"}, "patch": "- {op: add, path: /data/PATCHED, value: here}"}]);
    let shop = |version: &str| {
        let kustomize = json!({
            "version": version, "namePrefix": "pr-7-", "nameSuffix": "-blue", "namespace": "preview",
            "images": ["example.com/shop:2.0"], "replicas": [{"name": "shop", "count": 2}],
            "commonLabels": {"tier": "web"}, "commonAnnotations": {"link": "https://example.com/pull/7"},
            "components": ["../../components/metrics"], "patches": patches,
        });
        manifests("shop", "shop/overlays/staging", kustomize).unwrap()
    };
    let expected = shop("");
    assert!(expected.iter().any(|it| it["metadata"]["name"] == "pr-7-shop-blue" && it["spec"]["replicas"] == 2));
    assert_eq!(shop("cmgen"), expected);

    // Only `patches` makes Argo CD rewrite the kustomization.
    let rendered = |path: &str, patches: &Value| {
        manifests(path, path, json!({"version": "cmgen", "patches": patches})).unwrap()[0]["data"]["values"].clone()
    };
    assert_eq!(rendered("unquoted", &json!([])), "1.10 0644 yes 8443 1.5 2024-01-31");
    assert_eq!(rendered("unquoted", &patches), "1.1 420 true 8443 1.5 2024-01-31");
    assert_eq!(rendered("fixed", &patches), "1.10 0644 yes 8443 1.5 2024-01-31");
}
