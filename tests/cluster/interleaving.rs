//! Two teams share a namespace and a generator's name, and deploy, roll back, edit and prune in a random order.
//!
//! `CMGEN_SEED` decides the order (0), and `CMGEN_STEPS` is the number of steps (50).

use std::collections::{BTreeMap, BTreeSet};
use std::env;

use fastrand::Rng;
use serde_json::{Value, json};

use super::relay::Proxy;
use super::site::{Site, deployment};
use crate::support::Run;

const NAMESPACE: &str = "interleaved";
/// A Deployment's controller would keep some ReplicaSets for rollbacks. The test keeps this many.
const REVISIONS: usize = 2;

/// Each ConfigMap and Secret is found by a path such as `configmaps/app`.
type Objects = BTreeMap<String, Value>;

struct Team {
    name: &'static str,
    /// With this, the team always applies server-side. Without it, the team uses both kinds of apply.
    field_manager: Option<&'static str>,
    version: usize,
    versions: usize,
    owned: BTreeSet<String>,
    replica_sets: Vec<Value>,
    /// Whether an edit by hand is still in the cluster, which alone may cause a conflict.
    has_hand_edit: bool,
}

struct World {
    site: Site,
    proxy: Proxy,
    random: Rng,
    objects: Objects,
    teams: [Team; 2],
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn each_sync_touches_only_what_is_its_own() {
    let setting = |name, usual| env::var(name).map_or(usual, |text| text.parse().expect("a number"));
    let mut world = World::new(setting("CMGEN_SEED", 0));
    let mut deleted = 0;
    for step in 0..setting("CMGEN_STEPS", 50) {
        deleted += world.step(step);
    }
    println!("{deleted} generations were pruned");
    assert!(deleted > 0, "nothing was ever pruned");
}

impl Team {
    /// Only a label tells the teams' `boards` apart, and only their keys tell their `token` apart. No workload reads those.
    fn write(&self, site: &Site) {
        let Self { name, version, .. } = self;
        let labels = if self.field_manager.is_some() { format!("{{team: {name}}}") } else { "{}".into() };
        let changing_keys =
            format!("literals: [V={version}, K{}=x], options: {{disableNameSuffixHash: true}}", version % 3);
        let kustomization = format!(
            "namespace: {NAMESPACE}
resources: [web.json]
configMapGenerator:
- {{name: boards, literals: [V={name}-{version}], options: {{labels: {labels}}}}}
- {{name: app, literals: [V={name}-{version}], options: {{labels: {labels}}}}}
- {{name: {name}, {changing_keys}}}
secretGenerator:
- {{name: token, literals: [{name}={version}]}}
- {{name: {name}, {changing_keys}}}
"
        );
        site.write(format!("{name}/kustomization.yaml"), kustomization);
        site.write(format!("{name}/web.json"), deployment(name, "app").to_string());
    }

    fn flag(&self) -> String {
        self.field_manager.map_or(String::new(), |manager| format!("--field-manager={manager}"))
    }
}

impl World {
    fn new(seed: u64) -> Self {
        let site = Site::new(NAMESPACE);
        let teams = [("red", None), ("blue", Some("blue-ci"))].map(|(name, field_manager)| {
            let (owned, replica_sets) = Default::default();
            Team { name, field_manager, version: 0, versions: 1, owned, replica_sets, has_hand_edit: false }
        });
        teams.iter().for_each(|team| team.write(&site));
        Self { proxy: Proxy::start(&site), site, random: Rng::with_seed(seed), objects: Objects::new(), teams }
    }

    /// Lets one team do one thing, checks what must hold after it, and counts the objects that it deleted.
    fn step(&mut self, step: u64) -> usize {
        self.teams.rotate_left(self.random.usize(..2));
        let actions = ["release", "release", "roll back", "apply", "apply", "edit", "sync", "sync", "prune", "prune"];
        let action = self.random.choice(actions).unwrap();
        println!("step {step}: {} does {action} at version {}", self.teams[0].name, self.teams[0].version);
        match action {
            "release" | "roll back" => self.change_version(action == "release"),
            "apply" => self.apply(step),
            "edit" => self.edit_by_hand(step),
            "sync" => self.sync(""),
            _ => self.sync("--prune --yes --keep 0 --min-age 0s"),
        }
        let after = ["configmaps", "secrets"].into_iter().flat_map(|plural| self.list(plural)).collect();
        let before = std::mem::replace(&mut self.objects, after);
        let [team, other] = &mut self.teams;
        for path in &other.owned {
            assert_eq!(self.objects.get(path), before.get(path), "{} touched {path}", team.name);
        }
        team.owned = self.objects.keys().filter(|path| !other.owned.contains(*path)).cloned().collect();
        let workloads = json!([team.replica_sets, other.replica_sets]).to_string();
        for (path, object) in &before {
            if path.strip_prefix("configmaps/").is_some_and(|name| name.starts_with("app-") && workloads.contains(name))
            {
                assert_eq!(self.objects.get(path).map(|now| &now["data"]), Some(&object["data"]), "{path} is in use");
            }
        }
        before.keys().filter(|path| !self.objects.contains_key(*path)).count()
    }

    fn change_version(&mut self, is_new: bool) {
        let team = &mut self.teams[0];
        team.versions += usize::from(is_new);
        team.version =
            if is_new { team.versions - 1 } else { self.random.usize(team.versions.saturating_sub(4)..team.versions) };
        team.write(&self.site);
    }

    fn apply(&mut self, step: u64) {
        let team = &mut self.teams[0];
        let how = match team.field_manager.is_some() || self.random.bool() {
            true if team.has_hand_edit => "--server-side --force-conflicts",
            true => "--server-side",
            false => "--openapi-patch=false",
        };
        self.site.kubectl(&format!("apply -k {} --validate=false {how} {}", team.name, team.flag())).succeeds();

        let path = |rest: &str| format!("/apis/apps/v1/namespaces/{NAMESPACE}/{rest}");
        let spec = self.proxy.get(&path(&format!("deployments/{}", team.name)))["spec"].take();
        let spec = json!({"replicas": 0, "selector": spec["selector"], "template": spec["template"]});
        let replica_set = json!({"metadata": {"name": format!("revision-{step}")}, "spec": spec});
        self.proxy.send("POST", &path("replicasets"), &replica_set);
        team.replica_sets.push(replica_set);
        if team.replica_sets.len() > REVISIONS {
            let oldest = team.replica_sets.remove(0);
            self.proxy.send(
                "DELETE",
                &path(&format!("replicasets/{}", oldest["metadata"]["name"].as_str().unwrap())),
                &json!({}),
            );
        }
    }

    fn edit_by_hand(&mut self, step: u64) {
        let team = &mut self.teams[0];
        let object = format!("{}/{}", self.random.choice(["configmaps", "secrets"]).unwrap(), team.name);
        if self.objects.contains_key(&object) {
            // Four digits are valid base64.
            let patch =
                json!({"data": {self.random.choice(["V", "BY_HAND"]).unwrap(): format!("{:04}", step % 10_000)}});
            self.proxy.send(
                "PATCH",
                &format!("/api/v1/namespaces/{NAMESPACE}/{object}?fieldManager=kubectl-edit"),
                &patch,
            );
            team.has_hand_edit = true;
        }
    }

    /// Afterwards only a workload that is not applied yet may differ, and the key that someone added to a Secret.
    fn sync(&mut self, flags: &str) {
        let team = &mut self.teams[0];
        let cmgen = |words: String| -> Run { self.site.cmgen(&words.split_whitespace().collect::<Vec<_>>()) };
        cmgen(format!("sync {} {flags} {}", team.name, team.flag())).succeeds();
        team.has_hand_edit = false;

        let report = cmgen(format!("diff {} --live --format json", team.name)).json();
        for object in report["overlays"][0]["objects"].as_array().into_iter().flatten() {
            let keys: Vec<_> = object["keys"].as_array().unwrap().iter().map(|key| &key["key"]).collect();
            assert!(object["kind"] == "Deployment" || (object["kind"] == "Secret" && keys == ["BY_HAND"]), "{object}");
        }
        let secret = format!("secrets/{}", team.name);
        let by_hand = |secret: &Value| secret["data"]["BY_HAND"].clone();
        let now = self.proxy.get(&format!("/api/v1/namespaces/{NAMESPACE}/{secret}"));
        assert_eq!(by_hand(&now), self.objects.get(&secret).map(by_hand).unwrap_or_default(), "someone else's key");
    }

    fn list(&self, plural: &str) -> Objects {
        let list = self.proxy.get(&format!("/api/v1/namespaces/{NAMESPACE}/{plural}"));
        let path = |object: &Value| format!("{plural}/{}", object["metadata"]["name"].as_str().unwrap());
        list["items"].as_array().unwrap().iter().map(|object| (path(object), object.clone())).collect()
    }
}
