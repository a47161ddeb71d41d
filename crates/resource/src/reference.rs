//! The fields of any object that name a ConfigMap, a Secret, a claim or a service account.
//!
//! Custom resources and Helm values copy the names of Kubernetes' own fields, so one list of names serves them all.
//! A field counts only if it cannot mean an object that is yet to be made, as a chart's `secretName` often does.

use cmgen_yaml::{Node, Value};

use crate::Resource;
use crate::provided::{ACCOUNT, CLAIM, CONFIG_MAP, PROVIDED_KINDS, SECRET};
use crate::readers::is_optional;

pub struct Reference<'a> {
    pub kind: &'static str,
    pub name: &'a Node,
    /// Empty if it is not known.
    pub namespace: &'a str,
    pub key: Option<&'a Node>,
    pub optional: bool,
}

/// These kinds are large and refer to nothing, or hold templates for other objects.
const WITHOUT_REFERENCES: [&str; 7] =
    ["CustomResourceDefinition", "ClusterRole", "Role", "Template", "Policy", "ClusterPolicy", "Composition"];

pub fn references_in(object: &Resource) -> Vec<Reference<'_>> {
    let mut search = Search { object, namespace: "", found: Vec::new() };
    if object.holds_keys() || WITHOUT_REFERENCES.contains(&object.kind()) {
        return search.found;
    }
    // kustomize gives a namespace to each custom resource, also to one that has none in the cluster.
    let is_cluster_wide =
        object.id().cluster_scoped || object.kind().strip_prefix("Cluster").is_some_and(|it| !it.is_empty());
    let own = if is_cluster_wide { "" } else { &*object.id().namespace };
    search.namespace = match (object.kind(), object.root.text_in(&["spec", "targetNamespace"])) {
        ("Application" | "ApplicationSet", _) => object.root.text_in(&["spec", "destination", "namespace"]),
        (_, target) if target.is_empty() || target == own => own,
        // Some of its fields are read in its own namespace, and some in the target.
        _ => "",
    };
    for entry in object.root.entries().iter().filter(|entry| !matches!(entry.name(), "metadata" | "status")) {
        search.visit("", entry.name(), &entry.value);
    }
    search.found
}

struct Search<'a> {
    object: &'a Resource,
    namespace: &'a str,
    found: Vec<Reference<'a>>,
}

impl<'a> Search<'a> {
    /// `field` is the key of `node`, or of the list that has it, and `parent` the key above that.
    fn visit(&mut self, parent: &str, field: &str, node: &'a Node) {
        match node.value() {
            Value::List(items) => items.iter().for_each(|item| self.visit(parent, field, item)),
            Value::Scalar(_) => {
                if let Some(kind) = self.kind_of_text(parent, field) {
                    self.add(kind, node, node);
                }
            }
            Value::Map(entries) => {
                let is_other_object = node.get("apiVersion").is_some() && node.get("metadata").is_some();
                if is_other_object || node.text_in(&["enabled"]) == "false" {
                    return;
                }
                let name = node.get("name").or_else(|| node.get("secretName")).or_else(|| node.get("claimName"));
                if let Some((name, kind)) = name.and_then(|name| Some((name, kind_of_map(parent, field, node)?))) {
                    return self.add(kind, name, node);
                }
                entries.iter().for_each(|entry| self.visit(field, entry.name(), &entry.value));
            }
        }
    }

    fn add(&mut self, kind: &'static str, name: &'a Node, map: &'a Node) {
        let namespace = Some(map.text_in(&["namespace"])).filter(|it| !it.is_empty()).unwrap_or(self.namespace);
        if !name.text_or_empty().is_empty() {
            let key = map.get("key").filter(|key| !key.text_or_empty().is_empty());
            self.found.push(Reference { kind, name, namespace, key, optional: is_optional(map) });
        }
    }

    fn kind_of_text(&self, parent: &str, field: &str) -> Option<&'static str> {
        Some(match field {
            "existingSecret" | "existingSecretName" | "envFromSecret" | "secretRef" | "imagePullSecrets" => SECRET,
            "secretName" if parent == "tls" && self.object.kind().starts_with("Ingress") => SECRET,
            "existingConfigMap" | "existingConfigmap" | "configMapRef" => CONFIG_MAP,
            _ if field.ends_with("ExistingSecret") => SECRET,
            "existingClaim" => CLAIM,
            "serviceAccountName" => ACCOUNT,
            _ => return None,
        })
    }
}

fn kind_of_map(parent: &str, field: &str, map: &Node) -> Option<&'static str> {
    let is_reference = field.ends_with("Ref") || field.ends_with("Refs") || matches!(field, "valuesFrom" | "subjects");
    if let Some(kind) = map.get("kind").filter(|_| is_reference) {
        return PROVIDED_KINDS.into_iter().find(|known| *known == kind.text());
    }
    let ends_with = |ends: &[&str]| ends.iter().any(|end| field.ends_with(end));
    let is_source = || matches!(parent, "volumes" | "extraVolumes" | "sources") || map.get("key").is_some();
    Some(match field {
        // Elsewhere in Helm values, these two describe an object that the chart makes.
        "secret" if is_source() => SECRET,
        "configMap" if is_source() => CONFIG_MAP,
        "persistentVolumeClaim" if map.get("claimName").is_some() => CLAIM,
        "imagePullSecrets" | "certificateRefs" | "existingSecret" | "secretRef" | "secretKeyRef" => SECRET,
        "configMapRef" | "configMapKeyRef" => CONFIG_MAP,
        "serviceAccountRef" => ACCOUNT,
        _ if ends_with(&["SecretRef", "SecretRefs", "SecretKeyRef"]) => SECRET,
        _ if ends_with(&["ConfigMapRef", "ConfigMapKeyRef"]) => CONFIG_MAP,
        _ if ends_with(&["Secret", "secrets"]) && map.get("key").is_some() => SECRET,
        _ if parent == "persistence" && map.text_in(&["type"]) == "secret" => SECRET,
        _ if parent == "persistence" && map.text_in(&["type"]) == "configMap" => CONFIG_MAP,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use cmgen_source::Source;

    use crate::read_resources;

    #[test]
    fn finds_only_the_fields_that_cannot_mean_anything_else() {
        let release = "
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web, namespace: shop}
spec:
  chartRef: {kind: OCIRepository, name: web}
  valuesFrom: [{kind: ConfigMap, name: values}]
  values:
    auth: {existingSecret: login, tokenSecretRef: {name: token, namespace: vault}}
    persistence: {data: {existingClaim: data}, cache: {enabled: false, existingClaim: cache}}
    configMap: {create: true, name: made}
    ingress: {tls: [secretName: issued]}";
        let objects = read_resources(&Source::new("release.yaml", release)).unwrap();
        let found = super::references_in(&objects[0]).into_iter();
        let found: Vec<_> = found.map(|it| format!("{} {}/{}", it.kind, it.namespace, it.name.text())).collect();
        assert_eq!(
            found,
            ["ConfigMap shop/values", "Secret shop/login", "Secret vault/token", "PersistentVolumeClaim shop/data"]
        );
    }
}
