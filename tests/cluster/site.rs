//! A project with a namespace of its own on the server that the tests share.

use std::ops::Deref;
use std::sync::LazyLock;

use serde_json::{Value, json};

use super::server::Server;
use crate::support::{Project, Run};

pub(super) static SERVER: LazyLock<Server> = LazyLock::new(Server::start);

/// cmgen and kubectl both find the kubeconfig in the project's own home folder.
pub(super) struct Site {
    project: Project,
    pub(super) namespace: String,
}

impl Site {
    pub(super) fn new(namespace: &str) -> Self {
        Self::on(&SERVER, namespace)
    }

    pub(super) fn on(server: &Server, namespace: &str) -> Self {
        let site = Self { project: Project::new(), namespace: namespace.into() };
        site.write(site.home().join(".kube/config"), server.kubeconfig(namespace));
        site.kubectl(&format!("create namespace {namespace}")).succeeds();
        site
    }

    /// Makes the build one ConfigMap, `app`, without a hash.
    pub(super) fn literals(&self, literals: &str) -> &Self {
        let generator = format!("configMapGenerator: [{{name: app, literals: [{literals}]}}]");
        self.kustomization(&format!("generatorOptions: {{disableNameSuffixHash: true}}\n{generator}"))
    }

    pub(super) fn kustomization(&self, text: &str) -> &Self {
        self.write("kustomization.yaml", text);
        self
    }

    /// Makes the build exactly these objects.
    pub(super) fn resources(&self, objects: &[Value]) -> &Self {
        self.write("objects.yaml", documents(objects));
        self.kustomization("resources: [objects.yaml]")
    }

    /// Runs `cmgen sync .` with these flags.
    #[track_caller]
    pub(super) fn sync(&self, flags: &str) -> Run {
        self.cmgen(&["sync", "."].into_iter().chain(flags.split_whitespace()).collect::<Vec<_>>())
    }

    /// Runs `cmgen diff . --live` with these flags.
    #[track_caller]
    pub(super) fn diff(&self, flags: &str) -> Run {
        self.cmgen(&["diff", ".", "--live"].into_iter().chain(flags.split_whitespace()).collect::<Vec<_>>())
    }

    #[track_caller]
    pub(super) fn kubectl(&self, words: &str) -> Run {
        self.run(self.command("kubectl").args(words.split_whitespace()))
    }

    /// Puts objects into the cluster behind cmgen's back, in this order.
    #[track_caller]
    pub(super) fn create(&self, objects: &[Value]) {
        self.write("by-hand.yaml", documents(objects));
        self.kubectl("create --validate=false -f by-hand.yaml").succeeds();
    }

    /// Applies an object server-side, as another tool would.
    #[track_caller]
    pub(super) fn apply_as(&self, manager: &str, object: Value) {
        self.write("applied.json", object.to_string());
        self.kubectl(&format!("apply --validate=false --server-side --field-manager={manager} -f applied.json"))
            .succeeds();
    }

    /// Changes an object such as `configmap/app` by hand.
    #[track_caller]
    pub(super) fn edit(&self, object: &str, patch: Value) {
        self.run(self.command("kubectl").args(["patch", object, "--type=merge", "-p", &patch.to_string()])).succeeds();
    }

    /// An object such as `configmap/app`. Null if there is none.
    #[track_caller]
    pub(super) fn get(&self, object: &str) -> Value {
        let run = self.kubectl(&format!("get {object} --ignore-not-found -o json")).succeeds();
        if run.stdout.is_empty() { Value::Null } else { run.json() }
    }

    #[track_caller]
    pub(super) fn names(&self, kind: &str) -> Vec<String> {
        let run = self.kubectl(&format!("get {kind} -o jsonpath={{.items[*].metadata.name}}")).succeeds();
        run.stdout.split_whitespace().map(Into::into).collect()
    }

    /// Gives the context `guest` these rules in this namespace, and waits until they hold.
    pub(super) fn allow_guest(&self, rules: Value) {
        let first = |field: &str| rules[0][field][0].as_str().unwrap().to_owned();
        let question = format!("auth can-i {} {} --context guest", first("verbs"), first("resources"));
        let (version, name) = ("rbac.authorization.k8s.io/v1", format!("guest-{}", fastrand::u32(..)));
        let role = json!({"apiVersion": version, "kind": "Role", "metadata": {"name": name}, "rules": rules});
        let binding = json!({
            "apiVersion": version, "kind": "RoleBinding", "metadata": {"name": name},
            "roleRef": {"kind": "Role", "name": name}, "subjects": [{"kind": "User", "name": "guest"}],
        });
        self.create(&[role, binding]);
        eventually("the role holds", || self.kubectl(&question).code == Some(0));
    }
}

impl Deref for Site {
    type Target = Project;

    fn deref(&self) -> &Project {
        &self.project
    }
}

/// A ConfigMap or a Secret. `fields` may have more metadata.
pub(super) fn object(kind: &str, name: &str, mut fields: Value) -> Value {
    (fields["apiVersion"], fields["kind"]) = ("v1".into(), kind.into());
    fields["metadata"]["name"] = name.into();
    fields
}

/// A Deployment that reads the ConfigMap `config`.
pub(super) fn deployment(name: &str, config: &str) -> Value {
    let container = json!({"name": "web", "image": "web", "envFrom": [{"configMapRef": {"name": config}}]});
    let template = json!({"metadata": {"labels": {"app": name}}, "spec": {"containers": [container]}});
    let spec = json!({"selector": {"matchLabels": {"app": name}}, "template": template});
    json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": name}, "spec": spec})
}

/// Waits for something that must happen. The limit is generous: it ends a failing test, and measures nothing.
#[track_caller]
pub(super) fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = std::time::Instant::now() + std::time::Duration::from_secs(90);
    while !holds() {
        assert!(std::time::Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
}

fn documents(objects: &[Value]) -> String {
    objects.iter().map(|object| format!("---\n{}", serde_yaml::to_string(object).unwrap())).collect()
}
