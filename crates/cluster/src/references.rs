//! Finds who still names an object. Any mention counts, since a custom resource can refer in any way.

use std::collections::{BTreeSet, HashMap};

use cmgen_namer::HASH_LENGTH;
use cmgen_resource::{Kind, base64};
use cmgen_source::{Diagnostic, Result};
use futures_util::{StreamExt, stream};
use serde_json::Value;

use crate::api::{Api, Reply};
use crate::connection::CONCURRENCY;
use crate::desired_state::DesiredState;
use crate::event::Event;
use crate::manifest;
use crate::object::ObjectId;
use crate::referrers::{CLUSTER_SCOPED, NAMESPACED, Necessity, ReferrerKind, WORKLOADS, collection_path, root_of};

/// One list to search.
struct ReferrerList<'a> {
    kind: &'a str,
    /// The first of these paths that the cluster serves is searched.
    paths: Vec<String>,
    namespace: Option<&'a str>,
    /// Whether its objects can name only what is in their own namespace.
    is_local: bool,
    is_required: bool,
}

/// Finds hashed names in a text in one pass, by their suffixes.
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

/// Names for each of `ids` the first object that mentions it, if any does. An error means that their use is unknown.
pub(crate) async fn find<'a>(
    api: &Api,
    state: &DesiredState,
    ids: &[&'a ObjectId],
    tell: &dyn Fn(Event),
) -> Result<HashMap<&'a ObjectId, String>> {
    let (names, mut referrers) = (&NameSearch::new(ids), HashMap::new());
    for resource in state.resources() {
        names.find_in_object(resource.kind(), &manifest::to_json(&resource.root)?, &mut |id| {
            referrers.entry(id).or_insert_with(|| format!("the build's {} {}", resource.kind(), resource.name()));
        });
    }
    let namespaces: BTreeSet<_> = ids.iter().map(|id| id.collection.namespace.as_str()).collect();
    let mut lists = built_in_lists(&namespaces, ids.iter().any(|id| id.kind() == Kind::Secret));
    add_kinds_of_build(api, state, &namespaces, &mut lists).await?;

    let searches = stream::iter(&lists).map(|list| async move { (list, search(api, list, names).await) });
    let (mut searches, mut forbidden) = (searches.buffered(CONCURRENCY), BTreeSet::new());
    while let Some((list, result)) = searches.next().await {
        match result {
            Ok(found) => {
                for (id, referrer) in found {
                    referrers.entry(id).or_insert(referrer);
                }
            }
            Err(error) if error.code() == Some(403) && !list.is_required => drop(forbidden.insert(list.kind)),
            Err(error) => {
                let within = list.namespace.map_or(String::new(), |namespace| format!(" in namespace {namespace}"));
                return Err(api.explain(&error, format!("list {} objects{within}", list.kind)));
            }
        }
    }
    if !forbidden.is_empty() {
        let kinds = Vec::from_iter(forbidden).join(", ");
        let warning = Diagnostic::new(format!(
            "these kinds were not searched, because you do not have permission to list them: {kinds}"
        ));
        tell(Event::Warning(warning.help("make sure that none of them refers to a superseded ConfigMap or Secret")));
    }
    Ok(referrers)
}

async fn search<'a>(api: &Api, list: &ReferrerList<'_>, names: &NameSearch<'a>) -> Reply<Vec<(&'a ObjectId, String)>> {
    let mut found = Vec::new();
    let mut visit = |object: Value| {
        let name = object["metadata"]["name"].as_str().unwrap_or_default();
        names.find_in_object(list.kind, &object, &mut |id| {
            let is_itself = id.kind().as_str() == list.kind && id.name == name;
            let is_out_of_reach = list.is_local && list.namespace != Some(&id.collection.namespace);
            if !is_itself && !is_out_of_reach {
                found.push((id, format!("{} {name}", list.kind)));
            }
        });
    };
    for path in &list.paths {
        match api.for_each(path, &mut visit).await {
            Ok(_) => break,
            // An older cluster does not have every kind, or has it in an earlier version.
            Err(error) if error.code() == Some(404) && (!list.is_required || list.paths.len() > 1) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(found)
}

fn built_in_lists<'a>(namespaces: &BTreeSet<&'a str>, has_secrets: bool) -> Vec<ReferrerList<'a>> {
    let list = |kind: &ReferrerKind, namespace: Option<&'a str>| ReferrerList {
        kind: kind.name,
        paths: kind.paths(namespace),
        namespace,
        is_local: namespace.is_some(),
        is_required: kind.necessity == Necessity::Always || (kind.necessity == Necessity::ForSecrets && has_secrets),
    };
    let local =
        WORKLOADS.iter().chain(&NAMESPACED).flat_map(|kind| namespaces.iter().map(move |&name| (kind, Some(name))));
    local.chain(CLUSTER_SCOPED.iter().map(|kind| (kind, None))).map(|(kind, namespace)| list(kind, namespace)).collect()
}

/// Every kind that the build holds must be searched, in `namespaces` and in those where the build has it.
async fn add_kinds_of_build<'a>(
    api: &Api,
    state: &'a DesiredState,
    namespaces: &BTreeSet<&'a str>,
    lists: &mut Vec<ReferrerList<'a>>,
) -> Result<()> {
    let mut served = HashMap::new();
    for ((version, kind), own_namespaces) in state.kinds() {
        let mut built_in = WORKLOADS.iter().chain(&NAMESPACED).chain(&CLUSTER_SCOPED);
        if built_in.any(|known| known.name == kind && known.versions.contains(&version)) {
            lists.iter_mut().filter(|list| list.kind == kind).for_each(|list| list.is_required = true);
            continue;
        }
        if !served.contains_key(version) {
            let resources = match api.resources(&root_of(version)).await {
                Ok(list) => list.resources,
                Err(error) if error.code() == Some(404) => Vec::new(),
                Err(error) => return Err(api.explain(&error, format!("look up the kinds of {version}"))),
            };
            served.insert(version, resources);
        }
        let found = served[version].iter().find(|resource| resource.kind == kind && !resource.name.contains('/'));
        let resource = found.ok_or_else(|| {
            Diagnostic::new(format!("cannot list {kind} objects: the cluster does not serve that kind in {version}"))
                .help("install its CustomResourceDefinition, or correct the build's apiVersion")
        })?;
        let list = |namespace| {
            let paths = vec![collection_path(version, namespace, &resource.name)];
            ReferrerList { kind, paths, namespace, is_local: false, is_required: true }
        };
        match resource.namespaced {
            true => lists.extend(own_namespaces.union(namespaces).map(|&namespace| list(Some(namespace)))),
            false => lists.push(list(None)),
        }
    }
    Ok(())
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
