//! Each Flux Kustomization beside `flux build kustomization`.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};

use super::{Built, Tally, items, keep_only_keys, text};
use crate::apps::objects;

#[test]
#[ignore = "needs flux"]
fn each_app_builds_as_in_flux() {
    let (built, mut tally) = (Built::of("flux"), Tally::default());
    for app in built.apps("flux") {
        if let Some(obstacle) = built.obstacle(app) {
            tally.count(obstacle);
            continue;
        }
        let ours = built.outputs.get(text(app, "id")).cloned();
        let theirs = flux_build(&built, app);
        tally.compare(text(app, "id"), ours.map(without_encrypted_values), theirs.map(without_encrypted_values));
    }
    tally.finish();
}

fn flux_build(built: &Built, app: &Value) -> Result<Vec<Value>, String> {
    let (name, namespace) = (text(app, "name"), text(app, "namespace"));
    let beside = built.objects_beside(app);
    // No file holds the Kustomization that Flux Operator makes.
    let mut object = beside.iter().find(|it| is(it, "Kustomization", namespace, name)).cloned().unwrap_or(json!({
        "apiVersion": "kustomize.toolkit.fluxcd.io/v1", "kind": "Kustomization", "metadata": {"name": name}, "spec": {},
    }));
    object["metadata"]["namespace"] = namespace.into();
    if let Some(post_build) = object["spec"].get_mut("postBuild").filter(|it| it.is_object()) {
        *post_build = json!({"substitute": variables(built, app, post_build, &beside)});
    }
    let (project, file) = (&built.project, built.project.home().join("kustomization-of-flux.yaml"));
    fs::write(&file, object.to_string()).unwrap();
    let mut flux = project.command("flux");
    flux.args(["build", "kustomization", name, "--dry-run", "--namespace", namespace]);
    let run =
        project.run(flux.arg("--path").arg(project.path(text(app, "path"))).arg("--kustomization-file").arg(file));
    if run.code == Some(0) { Ok(objects(&run.stdout)) } else { Err(run.stderr) }
}

fn is(object: &Value, kind: &str, namespace: &str, name: &str) -> bool {
    let metadata = &object["metadata"];
    object["kind"] == kind && metadata["name"] == name && ["", namespace].contains(&text(metadata, "namespace"))
}

/// With `--dry-run`, flux ignores `substituteFrom`. So all variables are given to it under `substitute`.
fn variables(built: &Built, app: &Value, post_build: &Value, beside: &[Value]) -> Map<String, Value> {
    let mut variables: Map<_, _> = built.outside.iter().map(|(name, it)| (name.clone(), it.as_str().into())).collect();
    let of_root = built.apps("flux").filter(|other| other["root"] == app["root"]);
    let in_cluster = Vec::from_iter(of_root.filter_map(|it| built.outputs.get(text(it, "id"))).flatten().chain(beside));
    for source in items(&post_build["substituteFrom"]) {
        let is_source = |it: &&&Value| is(it, text(source, "kind"), text(app, "namespace"), text(source, "name"));
        let Some(holder) = in_cluster.iter().find(is_source).filter(|it| it.get("sops").is_none()) else { continue };
        for field in ["data", "stringData"] {
            for (name, value) in holder[field].as_object().into_iter().flatten() {
                let decoded = || {
                    String::from_utf8(BASE64_STANDARD.decode(value.as_str().unwrap().replace('\n', "")).unwrap())
                        .unwrap()
                };
                let is_encoded = holder["kind"] == "Secret" && field == "data";
                variables.insert(name.clone(), if is_encoded { decoded().into() } else { value.clone() });
            }
        }
    }
    variables.extend(post_build["substitute"].as_object().cloned().unwrap_or_default());
    variables
}

/// flux prints `**SOPS**` for a value that is encrypted.
fn without_encrypted_values(mut objects: Vec<Value>) -> Vec<Value> {
    let is_hidden = |value: &Value| {
        let text = value.as_str().unwrap_or("").replace('\n', "");
        let decoded = String::from_utf8(BASE64_STANDARD.decode(&text).unwrap_or_default()).unwrap_or_default();
        ["ENC[", "**SOPS**"].iter().any(|mark| text.contains(mark) || decoded.contains(mark))
    };
    for secret in objects.iter_mut().filter(|it| it["kind"] == "Secret") {
        if ["data", "stringData"].iter().filter_map(|it| secret[it].as_object()).any(|map| map.values().any(is_hidden))
        {
            keep_only_keys(secret);
        }
    }
    objects
}
