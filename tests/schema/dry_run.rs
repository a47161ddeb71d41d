//! Compares `cmgen check` with the API server's strict dry run, on real objects and on mutations of them.
//!
//! `CMGEN_OVERLAYS` is how many overlays of the corpus give the objects, and `CMGEN_SEED` chooses them and the mistakes.

use std::collections::{BTreeMap, BTreeSet};
use std::{env, fs};

use fastrand::Rng;
use serde_json::Value;

use super::api::{Api, Verdict, type_of};
use super::mutation::mutate;
use crate::support::{CMGEN, Project, repository};

fn setting(name: &str, default: usize) -> usize {
    env::var(name).map_or(default, |value| value.parse().unwrap())
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl, ../shared"]
fn check_agrees_with_a_strict_dry_run() {
    let mut rng = Rng::with_seed(setting("CMGEN_SEED", 1) as u64);
    let api = Api::start();
    let real =
        real_objects(&api, setting("CMGEN_OVERLAYS", 40), &mut rng).into_iter().map(|it| (it, "as it is".into()));
    let real = judge(&api, real.collect());
    let sound: Vec<&Case> = real.iter().filter(|case| matches!(case.verdict, Verdict::Accepted)).collect();
    let mutants = judge(&api, sound.iter().filter_map(|case| mutate(&case.object, &mut rng)).collect());

    let is_false_error = |case: &&Case| matches!(case.verdict, Verdict::Accepted) && !case.errors.is_empty();
    let false_errors: Vec<_> = real.iter().filter(is_false_error).map(Case::describe).collect();
    let refused: Vec<&Case> = mutants.iter().filter(|case| matches!(case.verdict, Verdict::Invalid(_))).collect();
    let missed: Vec<_> = refused.iter().filter(|case| !case.is_reported).map(|case| case.describe()).collect();
    let strict: Vec<_> = mutants.iter().filter(is_false_error).map(Case::describe).collect();
    println!("refused but not reported:\n{}\naccepted mutations with an error:\n{}", missed.concat(), strict.concat());
    println!(
        "{} of {} objects are accepted, and {} of those get an error",
        sound.len(),
        real.len(),
        false_errors.len()
    );
    println!("{} of {} mutations are refused, and {} of those are missed", refused.len(), mutants.len(), missed.len());
    assert!(false_errors.is_empty(), "false errors:\n{}", false_errors.concat());
    assert!(!refused.is_empty() && missed.len() * 10 <= refused.len(), "more than a tenth are missed");
}

/// The distinct objects of built-in kinds that some overlays of the corpus build, without their namespaces.
fn real_objects(api: &Api, overlays: usize, rng: &mut Rng) -> Vec<Value> {
    let corpus = repository("../shared/conformance/real");
    let index = fs::read_to_string(corpus.join("index.tsv")).unwrap();
    let mut rows: Vec<Vec<&str>> = index.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    rng.shuffle(&mut rows);
    let (project, mut seen, mut objects) = (Project::new(), BTreeSet::new(), BTreeMap::new());
    for row in rows.iter().take(overlays) {
        let folder = corpus.join(row[0]);
        let arguments = ["build", "--offline", "--load-restrictor=LoadRestrictionsNone", folder.to_str().unwrap()];
        for document in project.cmgen(&arguments).stdout.split("\n---\n").filter(|it| seen.insert(it.to_string())) {
            let Ok(mut object) = serde_yaml::from_str::<Value>(document) else { continue };
            if api.collections.contains_key(&type_of(&object)) {
                object["metadata"].as_object_mut().unwrap().remove("namespace");
                objects.insert(object.to_string(), object);
            }
        }
    }
    objects.into_values().collect()
}

struct Case {
    object: Value,
    change: String,
    verdict: Verdict,
    /// The errors that say that the API server will refuse the object.
    errors: Vec<String>,
    /// Whether it gets an error or a warning of that sort.
    is_reported: bool,
}

impl Case {
    fn describe(&self) -> String {
        let reason = if let Verdict::Invalid(reason) = &self.verdict { reason.as_str() } else { "" };
        let (kind, name) = (&self.object["kind"], &self.object["metadata"]["name"]);
        format!("  {kind} {name}, {}: {reason:.300}{}\n", self.change, self.errors.join("; "))
    }
}

/// The rules that predict a refusal. Others may be right about an object that the server accepts.
const RULES: &str = "build-failed conflicting-fields invalid-api-version invalid-base64 invalid-key invalid-label \
    invalid-name invalid-secret invalid-value missing-field not-a-string not-in-schema too-large unknown-field";

/// Asks the server and `cmgen check` about each object, as an overlay of its own.
fn judge(api: &Api, objects: Vec<(Value, String)>) -> Vec<Case> {
    let (project, mut cases) = (Project::new(), Vec::new());
    for (index, (object, change)) in objects.into_iter().enumerate() {
        project.write(format!("{index}/kustomization.yaml"), "resources: [object.json]\n");
        project.write(format!("{index}/object.json"), object.to_string());
        cases.push(Case { verdict: api.dry_run(&object), object, change, errors: Vec::new(), is_reported: false });
    }
    // They are named, so that each is judged on its own.
    let folders = (0..cases.len()).map(|index| index.to_string());
    for finding in project.run(project.command(CMGEN).args(["check", "--format=json"]).args(folders)).json()["findings"]
        .as_array()
        .unwrap()
    {
        if RULES.split(' ').any(|rule| finding["rule"] == rule) {
            let index: usize = finding["file"].as_str().unwrap().split('/').next().unwrap().parse().unwrap();
            cases[index].is_reported = true;
            cases[index].errors.extend((finding["severity"] == "error").then(|| finding["message"].to_string()));
        }
    }
    cases
}
