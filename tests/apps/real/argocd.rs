//! Each Application beside the manifests of Argo CD's repo server, and each ApplicationSet beside
//! `argocd appset generate`. All servers listen on 127.0.0.1, and read the repository through a `file://` URL.

mod stand_in;

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};

use super::{Built, Tally, items, keep_only_keys, text};
use crate::apps::objects;
use crate::cluster::server::{Server, Tethered, free_ports};
use crate::support::Project;

#[test]
#[ignore = "needs argocd, redis-server, kustomize, curl, etcd, kube-apiserver and kubectl"]
fn each_app_builds_as_in_argo_cd() {
    let (built, mut tally) = (Built::of("argocd"), Tally::default());
    let argo = Argo::start(&built.project);
    let mut siblings: BTreeMap<_, Vec<&Value>> = BTreeMap::new();
    for app in built.apps("argocd") {
        let file = if app["parent"].is_null() { text(app, "file") } else { "" };
        siblings.entry((text(app, "root"), text(app, "parent"), file)).or_default().push(app);
    }
    let mut expanded = BTreeSet::new();
    for ((root, ..), apps) in siblings {
        let mut declared = built.objects_beside(apps[0]);
        let sets = Vec::from_iter(declared.extract_if(.., |it| it["kind"] == "ApplicationSet"));
        for set in sets.iter().filter(|set| !is_left_out(&built, set)) {
            let generated = argo.generate(set);
            if expanded.insert((root, name(set).to_owned())) {
                compare_expansion(&built, root, set, &generated, &mut tally);
            }
            declared.extend(generated);
        }
        for app in apps {
            let (id, real) = (text(app, "id"), declared.iter().find(|it| is_declaration_of(it, app)));
            match (built.obstacle(app), real) {
                (Some(obstacle), _) => tally.count(obstacle),
                (None, None) => tally.differs(id, "only cmgen has this Application"),
                (None, Some(real)) => {
                    let ours = built.outputs.get(id).cloned().map(comparable);
                    tally.compare(id, ours, argo.manifests(real).map(comparable));
                }
            }
        }
    }
    tally.finish();
}

fn name(object: &Value) -> &str {
    text(&object["metadata"], "name")
}

fn is_declaration_of(object: &Value, app: &Value) -> bool {
    object["kind"] == "Application" && app["name"] == name(object)
}

fn is_left_out(built: &Built, set: &Value) -> bool {
    let start = format!("ApplicationSet {}:", name(set));
    items(&built.list["leftOut"]).iter().any(|it| text(it, "reason").starts_with(&start))
}

/// The rest of each spec shows in the manifests.
fn compare_expansion(built: &Built, root: &str, set: &Value, generated: &[Value], tally: &mut Tally) {
    let is_listed = |real: &&Value| {
        let mut sources = items(&real["spec"]["sources"]).iter().chain([&real["spec"]["source"]]);
        let path = sources.find_map(|source| source["path"].as_str());
        let mut apps = built.apps("argocd").filter(|app| app["root"] == root);
        apps.any(|app| is_declaration_of(real, app) && app["sourcePath"].as_str() == path)
    };
    match generated.iter().find(|real| !is_listed(real)) {
        None => tally.count("ApplicationSets that expand alike"),
        Some(missing) => tally.differs(name(set), &format!("cmgen does not make {missing}")),
    }
}

/// The repo server leaves it to the controller to set the destination namespace, to remove the namespace of a
/// cluster-scoped object, and to keep the last of two equal objects.
fn comparable(objects: Vec<Value>) -> Vec<Value> {
    let by_tracking_id = objects.into_iter().map(|mut object| {
        let tracking_id = text(&object["metadata"]["annotations"], "argocd.argoproj.io/tracking-id").to_owned();
        // The namespace is compared as a part of the tracking id.
        object["metadata"].as_object_mut().unwrap().remove("namespace");
        if object["kind"] == "Secret" {
            keep_only_keys(&mut object);
        }
        ([tracking_id, name(&object).into(), text(&object["metadata"], "generateName").into()], object)
    });
    BTreeMap::from_iter(by_tracking_id).into_values().collect()
}

struct Argo<'a> {
    project: &'a Project,
    address: String,
    _programs: [Tethered; 3],
    _server: Server,
}

impl<'a> Argo<'a> {
    fn start(project: &'a Project) -> Self {
        let (server, home) = (Server::start(), project.home().display());
        fs::write(project.home().join("kubeconfig"), server.kubeconfig("argocd")).unwrap();
        install(project);
        let [redis, repo, repo_metrics, api, api_metrics, no_dex] = free_ports();
        let spawn = |line: String| {
            let environment = format!(
                "HOME={home} TMPDIR={home} KUBECONFIG={home}/kubeconfig ARGOCD_FAKE_IN_CLUSTER=true \
                 ARGOCD_GPG_ENABLED=false ARGOCD_ASK_PASS_SOCK={home}/ask.sock ARGOCD_PLUGINSOCKFILEPATH={home}"
            );
            let words = Vec::from_iter(environment.split(' ').chain(line.split(' ')).map(str::to_owned));
            Tethered::spawn("env", &words, &project.home().join("argocd.log"))
        };
        let common = format!("argocd --address=127.0.0.1 --metrics-address=127.0.0.1 --redis=127.0.0.1:{redis}");
        let programs = [
            spawn(format!("redis-server --bind 127.0.0.1 --port {redis} --dir {home}")),
            spawn(format!(
                "ARGOCD_BINARY_NAME=argocd-repo-server {common} --port={repo} --metrics-port={repo_metrics}"
            )),
            spawn(format!(
                "ARGOCD_BINARY_NAME=argocd-server {common} --port={api} --metrics-port={api_metrics} --insecure \
                 --disable-auth --repo-server=127.0.0.1:{repo} --dex-server=127.0.0.1:{no_dex}"
            )),
        ];
        let argo = Self { project, address: format!("127.0.0.1:{api}"), _programs: programs, _server: server };
        let deadline = Instant::now() + Duration::from_secs(240);
        while argo.request("applications", None).is_err() || std::net::TcpStream::connect(("127.0.0.1", repo)).is_err()
        {
            let log = || fs::read_to_string(project.home().join("argocd.log")).unwrap();
            assert!(Instant::now() < deadline, "Argo CD did not start:\n{}", log());
            thread::sleep(Duration::from_millis(300));
        }
        argo
    }

    fn request(&self, path: &str, body: Option<&Value>) -> Result<Value, String> {
        let mut curl = self.project.command("curl");
        curl.args(["--silent", "--fail-with-body", &format!("http://{}/api/v1/{path}", self.address)]);
        curl.args(body.map(|body| ["--json".to_owned(), body.to_string()]).into_iter().flatten());
        let run = self.project.run(&mut curl);
        if run.code == Some(0) { Ok(run.json()) } else { Err(run.stdout) }
    }

    /// Points every source or git generator below a value at the copy of the repository.
    fn localize(&self, value: &mut Value, revision: &str) {
        if value.get("repoURL").is_some() {
            value["repoURL"] = format!("file://{}", self.project.root().display()).into();
            value[revision] = "HEAD".into();
        } else if let Some(map) = value.as_object_mut() {
            let others = map.iter_mut().filter(|(field, _)| !["elements", "template"].contains(&field.as_str()));
            others.for_each(|(_, member)| self.localize(member, revision));
        } else if let Some(list) = value.as_array_mut() {
            list.iter_mut().for_each(|item| self.localize(item, revision));
        }
    }

    fn generate(&self, set: &Value) -> Vec<Value> {
        let (mut set, file) = (set.clone(), self.project.home().join("set.yaml"));
        set["metadata"]["namespace"] = "argocd".into();
        set["spec"]["template"]["spec"]["project"] = "default".into();
        self.localize(&mut set["spec"]["generators"], "revision");
        fs::write(&file, set.to_string()).unwrap();
        let mut argocd = self.project.command("argocd");
        argocd.args(["appset", "generate", "--plaintext", "--output=yaml", "--server", &self.address]).arg(file);
        let printed = objects(&self.project.run(&mut argocd).succeeds().stdout);
        printed.into_iter().flat_map(|it| if it.is_array() { items(&it).to_vec() } else { vec![it] }).collect()
    }

    fn manifests(&self, application: &Value) -> Result<Vec<Value>, String> {
        let mut spec = application["spec"].clone();
        self.localize(&mut spec, "targetRevision");
        spec["project"] = "default".into();
        // `ARGOCD_FAKE_IN_CLUSTER` makes this name stand for the API server that the test has started.
        spec["destination"] = json!({"name": "in-cluster", "namespace": spec["destination"]["namespace"]});
        let body = json!({"metadata": {"name": name(application), "namespace": "argocd"}, "spec": spec});
        self.request("applications?upsert=true&validate=false", Some(&body))?;
        let answer = self.request(&format!("applications/{}/manifests", name(application)), None)?;
        Ok(items(&answer["manifests"]).iter().map(|it| serde_json::from_str(it.as_str().unwrap()).unwrap()).collect())
    }
}

/// Creates the least that Argo CD's servers need in the cluster.
fn install(project: &Project) {
    let create = |objects: Vec<Value>| {
        let file = project.home().join("objects.json");
        fs::write(&file, json!({"apiVersion": "v1", "kind": "List", "items": objects}).to_string()).unwrap();
        kubectl(project, &["create", "--validate=false", "--filename", file.to_str().unwrap()]);
    };
    let definition = |kind: &str| {
        let plural = format!("{}s", kind.to_lowercase());
        let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
        json!({
            "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
            "metadata": {"name": format!("{plural}.argoproj.io")},
            "spec": {
                "group": "argoproj.io", "scope": "Namespaced", "names": {"kind": kind, "plural": plural},
                "versions": [{"name": "v1alpha1", "served": true, "storage": true, "schema": schema}],
            },
        })
    };
    create(["Application", "ApplicationSet", "AppProject"].map(definition).into());
    kubectl(project, &["wait", "--for=condition=Established", "customresourcedefinitions", "--all"]);
    kubectl(project, &["create", "namespace", "argocd"]);
    let settings = |kind: &str, name: &str, data: Value| {
        let metadata = json!({"name": name, "labels": {"app.kubernetes.io/part-of": "argocd"}});
        json!({"apiVersion": "v1", "kind": kind, "metadata": metadata, "data": data})
    };
    let search = ["grep", "--quiet", "uildOptions.*LoadRestrictionsNone"];
    let reads_anywhere = project.run(project.command("git").args(search)).code == Some(0);
    let options = if reads_anywhere { "--load-restrictor LoadRestrictionsNone" } else { "" };
    create(vec![
        settings("ConfigMap", "argocd-cm", json!({"kustomize.buildOptions": options})),
        settings("ConfigMap", "argocd-rbac-cm", json!({})),
        settings("Secret", "argocd-secret", json!({})),
        json!({
            "apiVersion": "argoproj.io/v1alpha1", "kind": "AppProject", "metadata": {"name": "default"},
            "spec": {"sourceRepos": ["*"], "destinations": [{"server": "*", "namespace": "*"}]},
        }),
    ]);
}

fn kubectl(project: &Project, args: &[&str]) {
    project.run(project.command("kubectl").env("KUBECONFIG", project.home().join("kubeconfig")).args(args)).succeeds();
}
