//! Finds who still names an object. Any mention counts, since a custom resource can refer in any way.

use std::collections::{BTreeSet, HashMap};

use cmgen_namer::HASH_LENGTH;
use cmgen_resource::{Kind, base64};
use cmgen_source::{Diagnostic, Result};
use futures_util::{StreamExt, stream};
use serde_json::Value;

use crate::api::{Api, CONCURRENCY};
use crate::desired::to_json;
use crate::desired_state::DesiredState;
use crate::event::Event;
use crate::object::ObjectId;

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
struct ReferrerList {
    kind: String,
    path: String,
    namespace: Option<String>,
    /// Whether its objects can name only what is in their own namespace.
    is_local: bool,
    is_required: bool,
}

/// Hashed names, found in a text in one pass by their suffixes.
struct NameSearch<'a>(HashMap<&'a [u8], Vec<&'a ObjectId>>);

impl<'a> NameSearch<'a> {
    fn new(ids: &[&'a ObjectId]) -> Self {
        let mut by_hash: HashMap<_, Vec<_>> = HashMap::new();
        for id in ids {
            by_hash.entry(&id.name.as_bytes()[id.name.len() - HASH_LENGTH..]).or_default().push(*id);
        }
        Self(by_hash)
    }

    fn find_in_text(&self, text: &[u8], found: &mut dyn FnMut(&'a ObjectId)) {
        for (at, window) in text.windows(HASH_LENGTH + 1).enumerate().filter(|(_, window)| window[0] == b'-') {
            let ids = self.0.get(&window[1..]).into_iter().flatten();
            ids.filter(|id| text[..at + window.len()].ends_with(id.name.as_bytes())).for_each(|id| found(id));
        }
    }

    fn find_in_value(&self, value: &Value, found: &mut dyn FnMut(&'a ObjectId)) {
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

    fn find_in_object(&self, kind: &str, object: &Value, found: &mut dyn FnMut(&'a ObjectId)) {
        self.find_in_value(object, found);
        let encoded = &object[if kind == "Secret" { "data" } else { "binaryData" }];
        for text in encoded.as_object().into_iter().flatten().filter_map(|(_, value)| value.as_str()) {
            self.find_in_text(&base64::decode(text).unwrap_or_default(), found);
        }
    }
}

/// For each of `ids` that is mentioned, the first object that does. An error means that their use is unknown.
pub(crate) async fn find<'a>(
    api: &Api,
    desired_state: &DesiredState,
    ids: &[&'a ObjectId],
    tell: &dyn Fn(Event),
) -> Result<HashMap<&'a ObjectId, String>> {
    let (names, mut referrers) = (&NameSearch::new(ids), HashMap::new());
    for resource in desired_state.resources() {
        names.find_in_object(resource.kind(), &to_json(&resource.root)?, &mut |id| {
            referrers.entry(id).or_insert_with(|| format!("the build's {} {}", resource.kind(), resource.name()));
        });
    }
    let referrer_lists = referrer_lists(api, desired_state, ids).await?;
    let searches = stream::iter(&referrer_lists).map(|list| async move { (list, search(api, list, names).await) });
    let mut searches = searches.buffered(CONCURRENCY);
    while let Some((list, result)) = searches.next().await {
        match result {
            Ok(found) => found.into_iter().for_each(|(id, referrer)| _ = referrers.entry(id).or_insert(referrer)),
            Err(error) if list.is_required => return Err(error),
            Err(error) => tell(Event::Warning(error.help("make sure that none of them names a superseded Secret"))),
        }
    }
    Ok(referrers)
}

async fn search<'a>(api: &Api, list: &ReferrerList, names: &NameSearch<'a>) -> Result<Vec<(&'a ObjectId, String)>> {
    let ReferrerList { kind, path, namespace, is_local, .. } = list;
    let mut found = Vec::new();
    let visit = |object: Value| {
        let name = name_of(&object);
        names.find_in_object(kind, &object, &mut |id| {
            let is_itself = id.kind().as_str() == kind && id.name == name;
            let is_out_of_reach = *is_local && namespace.as_ref() != Some(&id.collection.namespace);
            if !is_itself && !is_out_of_reach {
                found.push((id, format!("{kind} {name}")));
            }
        });
    };
    let within = namespace.as_ref().map_or(String::new(), |namespace| format!(" in namespace {namespace}"));
    api.for_each(path, visit).await.map_err(|why| api.explain(&why, format!("list {kind} objects{within}")))?;
    Ok(found)
}

async fn referrer_lists(api: &Api, desired_state: &DesiredState, ids: &[&ObjectId]) -> Result<Vec<ReferrerList>> {
    let list = |(version, kind, plural): (&str, &str, &str), namespace: Option<&str>, is_local| {
        let within = namespace.map_or(String::new(), |namespace| format!("/namespaces/{namespace}"));
        let path = format!("{}{within}/{plural}", root_of(version));
        ReferrerList { kind: kind.into(), path, namespace: namespace.map(Into::into), is_local, is_required: true }
    };
    let homes: BTreeSet<_> = ids.iter().map(|id| id.collection.namespace.as_str()).collect();
    let has_secrets = ids.iter().any(|id| id.kind() == Kind::Secret);
    let fixed = || WORKLOADS.into_iter().chain(SECRET_READERS.into_iter().filter(|_| has_secrets));
    let mut all: Vec<_> = fixed().flat_map(|kind| homes.iter().map(move |home| list(kind, Some(home), true))).collect();

    let mut served = HashMap::new();
    for ((version, kind), namespaces) in desired_state.kinds() {
        if fixed().any(|known| (known.0, known.1) == (version, kind)) {
            continue;
        }
        if !served.contains_key(version) {
            let resources = match api.resources(&root_of(version)).await {
                Ok(served) => served.resources,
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
            all.extend(namespaces.union(&homes).map(|namespace| list(of_kind, Some(namespace), false)));
        } else {
            all.push(list(of_kind, None, false));
        }
    }
    // Those who administer one namespace are never allowed to list these, and must still be able to prune.
    if has_secrets && all.iter().all(|known| known.kind != "PersistentVolume") {
        let volumes = list(("v1", "PersistentVolume", "persistentvolumes"), None, false);
        all.push(ReferrerList { is_required: false, ..volumes });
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
    use serde_json::json;

    use super::*;
    use crate::object::Collection;

    #[test]
    fn a_name_is_found_in_values_keys_and_encoded_data() {
        let id = ObjectId {
            collection: Collection { kind: Kind::ConfigMap, namespace: "a".into() },
            name: "app-2456789bcd".into(),
        };
        let is_found = |kind, object| {
            let mut is_found = false;
            NameSearch::new(&[&id]).find_in_object(kind, &object, &mut |_| is_found = true);
            is_found
        };
        assert!(is_found("Pod", json!({"args": ["--config=a/app-2456789bcd,é"]})));
        assert!(is_found("Widget", json!({"spec": {"app-2456789bcd": true}})));
        assert!(is_found("Secret", json!({"data": {"k": base64::encode("see app-2456789bcd")}})));
        assert!(!is_found("Pod", json!({"args": ["web-2456789bcd", "app-2456789bcf", "app-"]})));
    }
}
