//! Compares cmgen with the real `flux` and the real Argo CD servers.
//!
//! The tests take the example repositories. To compare another one, name a checkout of it:
//!
//! ```sh
//! CMGEN_APPS_IN=../home-ops cargo test apps::real::flux -- --ignored --nocapture
//! ```
//!
//! The real programs are not asked about an app that needs the network.

#[cfg(feature = "cluster")]
mod argocd;
mod envsubst;
mod flux;

use std::collections::{BTreeMap, BTreeSet};
use std::{env, fs};

use serde_json::Value;

use super::objects;
use crate::support::{Project, diff};

/// A copy of a repository, and what cmgen makes of it.
struct Built {
    project: Project,
    /// The output of `list --apps`.
    list: Value,
    /// The objects of each app that builds, by its id.
    outputs: BTreeMap<String, Vec<Value>>,
    /// The ids of the apps that need the network, helm or a plugin.
    skipped: BTreeSet<String>,
    /// Made-up values for the variables whose values are not in the repository.
    outside: BTreeMap<String, String>,
}

impl Built {
    fn of(example: &str) -> Self {
        let project = env::var("CMGEN_APPS_IN").map_or_else(|_| Project::from_testdata(example), |it| copy_of(&it));
        project.commit("Compare");
        let out = project.home().join("out");
        let mut outside = BTreeMap::new();
        // A new value may lead to new apps, which have unknown variables of their own.
        loop {
            fs::remove_dir_all(&out).ok();
            let run = project.cmgen(&["build", "--all", "--apps", "--offline", "-o", out.to_str().unwrap()]);
            let known = outside.len();
            let names = run.stderr.split("the value of `").skip(1).filter_map(|it| it.split_once("` is not known"));
            outside.extend(names.map(|(name, _)| (name.to_owned(), name.to_lowercase().replace('_', "-"))));
            if outside.len() == known {
                break;
            }
            project.write(".cmgen.yaml", serde_json::json!({"apps": {"variables": outside}}).to_string());
        }
        let list = project.cmgen(&["list", "--apps", "--format=json"]).json();
        let output = |app: &Value| {
            let manifests = fs::read_to_string(out.join(text(app, "id")).join("manifests.yaml")).ok()?;
            Some((text(app, "id").to_owned(), objects(&manifests)))
        };
        let outputs = items(&list["apps"]).iter().filter_map(output).collect();
        let report = project.cmgen(&["check", "--offline", "--format=json"]).json();
        let skipped = items(&report["skipped"]).iter().map(|it| text(it, "app").to_owned()).collect();
        Self { project, list, outputs, skipped, outside }
    }

    fn apps(&self, controller: &str) -> impl Iterator<Item = &Value> {
        items(&self.list["apps"]).iter().filter(move |app| app["controller"] == controller)
    }

    /// The objects among which an app is declared. A parent's output is compared too, so it can be trusted.
    fn objects_beside(&self, app: &Value) -> Vec<Value> {
        if let Some(parent) = app["parent"].as_str() {
            return self.outputs.get(parent).cloned().unwrap_or_default();
        }
        let root = ["build", text(app, "root"), "--offline", "--load-restrictor=LoadRestrictionsNone"];
        let built = objects(&self.project.cmgen(&root).stdout);
        if built.iter().any(|it| it["kind"] == "ApplicationSet" || it["metadata"]["name"] == app["name"]) {
            return built;
        }
        objects(&self.project.read(text(app, "file")))
    }

    /// Why an app cannot be compared, if so.
    fn obstacle(&self, app: &Value) -> Option<&'static str> {
        match items(&app["leftOut"]).iter().map(|it| text(it, "cause")).find(|cause| *cause != "error") {
            Some("elsewhere") => Some("from another repository"),
            Some(_) => Some("not supported"),
            None if ["id", "parent"]
                .iter()
                .any(|field| app[field].as_str().is_some_and(|id| self.skipped.contains(id))) =>
            {
                Some("need the network, helm or a plugin")
            }
            None => None,
        }
    }
}

fn copy_of(checkout: &str) -> Project {
    let (project, checkout) = (Project::new(), fs::canonicalize(checkout).unwrap());
    project.run(project.command("cp").arg("-a").arg(checkout.join(".")).arg(".")).succeeds();
    // The history is not needed, and Argo CD would have to fetch it.
    let url = project.git(&["remote", "get-url", "origin"]);
    project.remove(".git").git(&["init", "--quiet"]);
    project.git(&["remote", "add", "origin", &url]);
    project.git(&["add", "--all", "--force"]);
    project
}

/// How many apps had each result.
#[derive(Default)]
struct Tally(BTreeMap<&'static str, usize>);

impl Tally {
    const EQUAL: &str = "equal";
    const DIFFERENT: &str = "different";

    fn count(&mut self, result: &'static str) {
        *self.0.entry(result).or_default() += 1;
    }

    fn differs(&mut self, id: &str, how: &str) {
        println!("=== {id}\n{how}");
        self.count(Self::DIFFERENT);
    }

    fn compare(&mut self, id: &str, ours: Option<Vec<Value>>, theirs: Result<Vec<Value>, String>) {
        let yaml = |objects: &[Value]| serde_yaml::to_string(objects).unwrap();
        match (ours, theirs) {
            (Some(ours), Ok(theirs)) if ours == theirs => self.count(Self::EQUAL),
            (Some(ours), Ok(theirs)) => self.differs(id, &diff(("real", &yaml(&theirs)), ("cmgen", &yaml(&ours)))),
            (Some(_), Err(error)) => self.differs(id, &format!("only cmgen builds it: {error}")),
            (None, Ok(_)) => self.differs(id, "only cmgen refuses it"),
            (None, Err(_)) => self.count("refused by both"),
        }
    }

    fn finish(self) {
        println!("{:?}", self.0);
        assert!(self.0.contains_key(Self::EQUAL) && !self.0.contains_key(Self::DIFFERENT), "{:?}", self.0);
    }
}

/// Both real programs hide some values of a Secret, so only its keys can be compared.
fn keep_only_keys(secret: &mut Value) {
    let fields = secret.as_object_mut().unwrap();
    fields.remove("sops");
    let maps = ["data", "stringData"].map(|field| fields.remove(field).unwrap_or_default());
    let keys: BTreeSet<&String> = maps.iter().filter_map(Value::as_object).flat_map(|map| map.keys()).collect();
    fields.insert("keys".into(), keys.into_iter().cloned().collect());
}

fn text<'a>(object: &'a Value, field: &str) -> &'a str {
    object[field].as_str().unwrap_or("")
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}
