//! `sync --prune`.

use serde_json::{Value, json};

use super::relay::sync_interrupted;
use super::site::{Site, deployment, eventually, object};

const EVERYTHING: &str = "--prune --keep 0 --min-age 0s --yes";

fn generator(version: usize) -> String {
    format!("configMapGenerator: [{{name: app, literals: [V={version}], options: {{labels: {{app: shop}}}}}}]\n")
}

/// Syncs one generation after another, and returns their names.
fn generations<const N: usize>(site: &Site) -> [String; N] {
    std::array::from_fn(|version| created_name(site.kustomization(&generator(version))))
}

/// Syncs, and gives the name of the first object that was created.
fn created_name(site: &Site) -> String {
    site.sync("").succeeds().stdout.lines().next().unwrap().rsplit('/').next().unwrap().to_owned()
}

#[track_caller]
fn assert_left(site: &Site, names: &[&str]) {
    let mut names = names.to_vec();
    names.sort_unstable();
    assert_eq!(site.names("configmaps"), names);
}

fn old_replica_set(config: &str) -> Value {
    let mut replica_set = deployment("web-old", config);
    (replica_set["kind"], replica_set["spec"]["replicas"]) = ("ReplicaSet".into(), 0.into());
    replica_set
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn it_lists_first_and_spares_the_newest_and_the_recent() {
    let site = Site::new("prune");
    let [first, second, third, current] = &generations(&site);
    site.sync("--prune --yes")
        .succeeds()
        .stdout_has(&format!("kept ConfigMap prune/{first}: superseded less than 1h ago"));
    site.sync("--prune --min-age 0s").succeeds().stdout_is(&format!(
        "1 unchanged
kept ConfigMap prune/{third}: among the newest 2
kept ConfigMap prune/{second}: among the newest 2
would delete ConfigMap prune/{first}
3 superseded: 1 to delete, 2 kept; pass --yes to delete
"
    ));
    site.sync("--prune --min-age 0s --yes --dry-run").succeeds().stdout_has("would delete");
    assert_left(&site, &[first, second, third, current]);
    site.sync("--prune --min-age 0s --yes").succeeds().stdout_has(&format!("deleted ConfigMap prune/{first}\n"));
    assert_left(&site, &[second, third, current]);
    site.sync(EVERYTHING).succeeds();
    assert_left(&site, &[current]);
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn only_a_true_generation_without_an_owner_goes() {
    let site = Site::new("lookalikes");
    let [edited, relabelled, owned, _, current] = &generations(&site);
    site.edit(&format!("configmap/{edited}"), json!({"data": {"V": "edited"}}));
    site.edit(&format!("configmap/{relabelled}"), json!({"metadata": {"labels": {"app": "other"}}}));
    let owner = json!({"apiVersion": "v1", "kind": "Pod", "name": "p", "uid": "1"});
    site.edit(&format!("configmap/{owned}"), json!({"metadata": {"ownerReferences": [owner]}}));
    let sibling = &current.replace("app-", "app-admin-");
    site.create(&[object("ConfigMap", sibling, json!({"metadata": {"labels": {"app": "shop"}}, "data": {"V": "4"}}))]);
    site.sync(EVERYTHING)
        .succeeds()
        .stdout_has("owned by Pod p")
        .stdout_has("does not match its content")
        .stdout_has("in the label app")
        .stdout_has("2 superseded: 1 deleted, 1 kept");
    assert_left(&site, &[edited, relabelled, owned, sibling, current]);
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn it_clears_what_kubectl_left_whatever_the_data() {
    let site = Site::new("left-behind");
    site.write("blob", [0xff; 200]);
    let build = |fields: &str| {
        let generator = format!("[{{name: app, {fields}}}]");
        site.kustomization(&format!("configMapGenerator: {generator}\nsecretGenerator: {generator}"))
    };
    let long = format!("literals: ['A=<é> {}', B=1]", "x".repeat(100));
    for fields in [long.as_str(), "files: [A=blob]", "files: [blob], literals: [A=1]", "literals: []"] {
        build(fields).kubectl("apply -k . --validate=false").succeeds();
    }
    build("literals: [A=2]")
        .sync(EVERYTHING)
        .succeeds()
        .stdout_has("6 superseded: 6 deleted\n")
        .stdout_has("no key in common");
    assert_eq!(site.names("configmaps,secrets").len(), 4);
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn whatever_is_still_named_stays() {
    let site = Site::new("referrers");
    let [rollback, revision, custom, in_build, _, current] = &generations(&site);
    let widget = |name: &str, config: &str| {
        let spec = json!({"flags": [format!("--config={config}")]});
        json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": name}, "spec": spec})
    };
    site.resources(&[widget("built", in_build)]).kustomization(&format!("resources: [objects.yaml]\n{}", generator(5)));
    site.sync(EVERYTHING).exits(1).stderr_has("does not serve that kind").stderr_has("nothing was pruned");

    let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    site.create(&[json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": {"name": "widgets.example.com"},
        "spec": {
            "group": "example.com", "scope": "Namespaced", "names": {"kind": "Widget", "plural": "widgets"},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": schema}],
        },
    })]);
    eventually("widgets are served", || site.kubectl("get widgets").code == Some(0));
    let volumes = json!([{"name": "config", "configMap": {"name": revision}}]);
    let history = json!({
        "apiVersion": "apps/v1", "kind": "ControllerRevision", "metadata": {"name": "db-1"},
        "revision": 1, "data": {"spec": {"template": {"spec": {"volumes": volumes}}}},
    });
    site.create(&[old_replica_set(rollback), history, widget("live", custom)]);
    site.sync(EVERYTHING)
        .succeeds()
        .stdout_has(&format!("{rollback}: referenced by ReplicaSet web-old"))
        .stdout_has(&format!("{revision}: referenced by ControllerRevision db-1"))
        .stdout_has(&format!("{custom}: referenced by Widget live"))
        .stdout_has(&format!("{in_build}: referenced by the build's Widget built"));
    assert_left(&site, &[rollback, revision, custom, in_build, current]);
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn nothing_goes_unless_every_referrer_can_be_listed_and_the_documented_role_is_enough() {
    let site = Site::new("blind");
    let [old, current] = &generations(&site);
    site.allow_guest(json!([{"apiGroups": [""], "resources": ["configmaps"], "verbs": ["list", "delete"]}]));
    let prune = || site.sync(&format!("{EVERYTHING} --context guest"));
    prune().exits(1).stderr_has("cannot list Deployment objects in namespace blind").stderr_has("nothing was pruned");
    assert_left(&site, &[old, current]);

    let page = std::fs::read_to_string(crate::support::repository("docs/cluster.md")).unwrap();
    let role = page.split("```").find(|block| block.contains("kind: Role\n")).unwrap().trim_start_matches("yaml");
    site.allow_guest(serde_yaml::from_str::<Value>(role).unwrap()["rules"].clone());
    for version in [8, 9] {
        site.kustomization(&format!("{}secretGenerator: [{{name: db, literals: [V={version}]}}]", generator(1)));
        prune()
            .succeeds()
            .stdout_has("1 superseded: 1 deleted")
            .stderr_has("you do not have permission to list them: ClusterRole");
    }
    assert_left(&site, &[current]);
    assert_eq!(site.names("secrets").len(), 1);
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn a_generation_that_changes_just_before_its_deletion_stays() {
    let site = Site::new("adopted");
    let [old, current] = &generations(&site);
    let adopt = || site.edit(&format!("configmap/{old}"), json!({"metadata": {"labels": {"app": "other"}}}));
    sync_interrupted(&site, EVERYTHING, "DELETE", adopt).succeeds().stdout_has("changed just now");
    assert_left(&site, &[old, current]);
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn a_generation_of_another_owner_stays_and_one_of_the_same_owner_goes() {
    let site = Site::new("owners");
    let [labelled, other_app, other_manager, same_app, current] = &generations(&site);
    let mark = |name: &str, metadata| site.edit(&format!("configmap/{name}"), json!({"metadata": metadata}));
    let tracked = |name: &str, app: &str| {
        mark(
            name,
            json!({"annotations": {"argocd.argoproj.io/tracking-id": format!("{app}:/ConfigMap:owners/{name}")}}),
        );
    };
    mark(labelled, json!({"labels": {"team": "b"}}));
    tracked(other_app, "billing");
    let applied = json!({"metadata": {"labels": {"app": "shop"}}, "data": {"V": "2"}});
    site.apply_as("billing-ci", object("ConfigMap", other_manager, applied));
    tracked(same_app, "shop");
    tracked(current, "shop");
    site.sync(&format!("{EVERYTHING} --field-manager shop-ci"))
        .succeeds()
        .stdout_has(&format!(
            "{labelled}: it may belong to someone else, because it differs from the build in the label team"
        ))
        .stdout_has("argocd.argoproj.io/tracking-id specifies another owner, \"billing\"")
        .stdout_has("the field manager billing-ci applies it");
    assert_left(&site, &[labelled, other_app, other_manager, current]);
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn what_a_cluster_scoped_object_or_a_role_names_stays() {
    let site = Site::new("cluster-scoped");
    // No other test may have these names, because a cluster-scoped object protects them in every namespace.
    let build =
        |version| site.kustomization(&format!("configMapGenerator: [{{name: scoped, literals: [V={version}]}}]"));
    let [storage, policy, role] = [1, 2, 3].map(|version| created_name(build(version)));
    let binding = json!({"policyName": "none", "validationActions": ["Audit"], "paramRef": {"name": policy, "parameterNotFoundAction": "Allow"}});
    let rules = json!([{"apiGroups": [""], "resources": ["configmaps"], "resourceNames": [role], "verbs": ["get"]}]);
    let referrers = [
        (
            "storage.k8s.io/v1",
            "StorageClass",
            json!({"provisioner": "example.com/x", "parameters": {"config": storage}}),
        ),
        ("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicyBinding", json!({"spec": binding})),
        ("rbac.authorization.k8s.io/v1", "Role", json!({"rules": rules})),
    ];
    site.create(&referrers.map(|(version, kind, fields)| {
        let mut referrer = object(kind, "referrer", fields);
        referrer["apiVersion"] = version.into();
        referrer
    }));
    build(4)
        .sync(EVERYTHING)
        .succeeds()
        .stdout_has(&format!("{storage}: referenced by StorageClass referrer"))
        .stdout_has(&format!("{policy}: referenced by ValidatingAdmissionPolicyBinding referrer"))
        .stdout_has(&format!("{role}: referenced by Role referrer"));
}
