//! Finds who still names an object. Any mention counts, since a custom resource can refer in any way.

use std::collections::{BTreeSet, HashMap};

use cmgen_source::{Diagnostic, Result};
use futures_util::{StreamExt, stream};
use serde_json::Value;

use crate::api::{Api, CONCURRENCY};
use crate::desired::{decode, to_json};
use crate::generation::HASH_LENGTH;
use crate::object::{Id, Kind};
use crate::sync::Event;
use crate::wanted::Wanted;

/// What makes Pods now, later or after a rollback: API version, kind and plural.
const WORKLOADS: [(&str, &str, &str); 10] = [
    ("apps/v1", "Deployment", "deployments"),
    ("apps/v1", "StatefulSet", "statefulsets"),
    ("apps/v1", "DaemonSet", "daemonsets"),
    ("batch/v1", "CronJob", "cronjobs"),
    ("batch/v1", "Job", "jobs"),
    ("apps/v1", "ReplicaSet", "replicasets"),
    ("apps/v1", "ControllerRevision", "controllerrevisions"),
    ("v1", "ReplicationController", "replicationcontrollers"),
    ("v1", "PodTemplate", "podtemplates"),
    ("v1", "Pod", "pods"),
];

const SECRET_READERS: [(&str, &str, &str); 2] =
    [("v1", "ServiceAccount", "serviceaccounts"), ("networking.k8s.io/v1", "Ingress", "ingresses")];

/// One list to search.
struct Collection {
    kind: String,
    path: String,
    namespace: Option<String>,
    /// Whether its objects can name only what is in their own namespace.
    is_local: bool,
    is_required: bool,
}

/// Hashed names, found in a text in one pass by their suffixes.
struct Names<'a>(HashMap<&'a [u8], Vec<&'a Id>>);

impl<'a> Names<'a> {
    fn new(ids: &[&'a Id]) -> Self {
        let mut by_hash: HashMap<_, Vec<_>> = HashMap::new();
        for id in ids {
            by_hash.entry(&id.name.as_bytes()[id.name.len() - HASH_LENGTH..]).or_default().push(*id);
        }
        Self(by_hash)
    }

    fn find_in_text(&self, text: &[u8], found: &mut dyn FnMut(&'a Id)) {
        for (at, window) in text.windows(HASH_LENGTH + 1).enumerate().filter(|(_, window)| window[0] == b'-') {
            let ids = self.0.get(&window[1..]).into_iter().flatten();
            ids.filter(|id| text[..at + window.len()].ends_with(id.name.as_bytes())).for_each(|id| found(id));
        }
    }

    fn find_in_value(&self, value: &Value, found: &mut dyn FnMut(&'a Id)) {
        match value {
            Value::String(text) => self.find_in_text(text.as_bytes(), found),
            Value::Array(items) => items.iter().for_each(|item| self.find_in_value(item, found)),
            Value::Object(fields) => {
                for (name, value) in fields {
                    self.find_in_text(name.as_bytes(), found);
                    self.find_in_value(value, found);
                }
            }
            _ => {}
        }
    }

    fn find_in_object(&self, kind: &str, object: &Value, found: &mut dyn FnMut(&'a Id)) {
        self.find_in_value(object, found);
        let encoded = &object[if kind == "Secret" { "data" } else { "binaryData" }];
        for text in encoded.as_object().into_iter().flatten().filter_map(|(_, value)| value.as_str()) {
            self.find_in_text(&decode(text).unwrap_or_default(), found);
        }
    }
}

/// For each of `ids` that is mentioned, the first place. An error means that their use is unknown.
pub(crate) async fn find<'a>(
    api: &Api,
    wanted: &Wanted,
    ids: &[&'a Id],
    tell: &dyn Fn(Event),
) -> Result<HashMap<&'a Id, String>> {
    let (names, mut places) = (&Names::new(ids), HashMap::new());
    for resource in wanted.resources() {
        names.find_in_object(resource.kind(), &to_json(&resource.root)?, &mut |id| {
            places.entry(id).or_insert_with(|| format!("the build's {} {}", resource.kind(), resource.name()));
        });
    }
    let collections = collections(api, wanted, ids).await?;
    let searches = stream::iter(&collections).map(|list| async move { (list, search(api, list, names).await) });
    let mut searches = searches.buffered(CONCURRENCY);
    while let Some((collection, result)) = searches.next().await {
        match result {
            Ok(found) => found.into_iter().for_each(|(id, place)| _ = places.entry(id).or_insert(place)),
            Err(error) if collection.is_required => return Err(error),
            Err(error) => tell(Event::Warning(error.help("make sure that none of them names a superseded Secret"))),
        }
    }
    Ok(places)
}

async fn search<'a>(api: &Api, collection: &Collection, names: &Names<'a>) -> Result<Vec<(&'a Id, String)>> {
    let Collection { kind, path, namespace, is_local, .. } = collection;
    let mut found = Vec::new();
    let visit = |object: Value| {
        let name = name_of(&object);
        names.find_in_object(kind, &object, &mut |id| {
            let is_itself = id.kind().name() == kind && id.name == name;
            let is_out_of_reach = *is_local && namespace.as_ref() != Some(&id.scope.namespace);
            if !is_itself && !is_out_of_reach {
                found.push((id, format!("{kind} {name}")));
            }
        });
    };
    let place = namespace.as_ref().map_or(String::new(), |namespace| format!(" in namespace {namespace}"));
    api.for_each(path, visit).await.map_err(|why| api.explain(&why, format!("list {kind} objects{place}")))?;
    Ok(found)
}

async fn collections(api: &Api, wanted: &Wanted, ids: &[&Id]) -> Result<Vec<Collection>> {
    let collection = |(version, kind, plural): (&str, &str, &str), namespace: Option<&str>, is_local| {
        let within = namespace.map_or(String::new(), |namespace| format!("/namespaces/{namespace}"));
        let path = format!("{}{within}/{plural}", root_of(version));
        Collection { kind: kind.into(), path, namespace: namespace.map(Into::into), is_local, is_required: true }
    };
    let homes: BTreeSet<_> = ids.iter().map(|id| id.scope.namespace.as_str()).collect();
    let has_secrets = ids.iter().any(|id| id.kind() == Kind::Secret);
    let fixed = || WORKLOADS.into_iter().chain(SECRET_READERS.into_iter().filter(|_| has_secrets));
    let mut all: Vec<_> =
        fixed().flat_map(|kind| homes.iter().map(move |home| collection(kind, Some(home), true))).collect();

    let mut served = HashMap::new();
    for ((version, kind), namespaces) in wanted.kinds() {
        if fixed().any(|known| (known.0, known.1) == (version, kind)) {
            continue;
        }
        if !served.contains_key(version) {
            let resources = match api.resources(&root_of(version)).await {
                Ok(list) => list.resources,
                Err(why) if why.code() == Some(404) => Vec::new(),
                Err(why) => return Err(api.explain(&why, format!("look up the kinds of {version}"))),
            };
            served.insert(version, resources);
        }
        let found = served[version].iter().find(|resource| resource.kind == kind && !resource.name.contains('/'));
        let resource = found.ok_or_else(|| {
            Diagnostic::new(format!("cannot list {kind} objects: the cluster does not serve that kind in {version}"))
                .help("install its CustomResourceDefinition, or correct the build's apiVersion")
        })?;
        let of_kind = (version, kind, resource.name.as_str());
        if resource.namespaced {
            all.extend(namespaces.union(&homes).map(|namespace| collection(of_kind, Some(namespace), false)));
        } else {
            all.push(collection(of_kind, None, false));
        }
    }
    // Those who administer one namespace are never allowed to list these, and must still be able to prune.
    if has_secrets && all.iter().all(|known| known.kind != "PersistentVolume") {
        let volumes = collection(("v1", "PersistentVolume", "persistentvolumes"), None, false);
        all.push(Collection { is_required: false, ..volumes });
    }
    Ok(all)
}

fn root_of(api_version: &str) -> String {
    format!("/{}/{api_version}", if api_version.contains('/') { "apis" } else { "api" })
}

fn name_of(object: &Value) -> &str {
    object["metadata"]["name"].as_str().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use serde_json::json;

    use super::*;
    use crate::object::Scope;

    #[test]
    fn a_name_is_found_in_values_keys_and_encoded_data() {
        let id = Id { scope: Scope { kind: Kind::ConfigMap, namespace: "a".into() }, name: "app-2456789bcd".into() };
        let is_found = |kind, object| {
            let mut is_found = false;
            Names::new(&[&id]).find_in_object(kind, &object, &mut |_| is_found = true);
            is_found
        };
        assert!(is_found("Pod", json!({"args": ["--config=a/app-2456789bcd,é"]})));
        assert!(is_found("Widget", json!({"spec": {"app-2456789bcd": true}})));
        assert!(is_found("Secret", json!({"data": {"k": BASE64_STANDARD.encode("see app-2456789bcd")}})));
        assert!(!is_found("Pod", json!({"args": ["web-2456789bcd", "app-2456789bcf", "app-"]})));
    }
}
