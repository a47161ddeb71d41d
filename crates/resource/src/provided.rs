//! The ConfigMaps, Secrets, claims and service accounts that exist in a cluster because an object is applied.

use std::borrow::Cow;

use cmgen_source::Span;
use cmgen_yaml::{Entry, Node};

use crate::Resource;

pub(crate) const CONFIG_MAP: &str = "ConfigMap";
pub(crate) const SECRET: &str = "Secret";
pub(crate) const CLAIM: &str = "PersistentVolumeClaim";
pub(crate) const ACCOUNT: &str = "ServiceAccount";
pub(crate) const PROVIDED_KINDS: [&str; 4] = [CONFIG_MAP, SECRET, CLAIM, ACCOUNT];

/// The object itself, or one that a controller makes from it.
pub struct Provided<'a> {
    pub kind: &'static str,
    pub name: Cow<'a, str>,
    /// Empty if it is not written, or if the object is made in other namespaces too.
    pub namespace: &'a str,
    /// `None` if only the cluster knows them all.
    pub keys: Option<Vec<&'a str>>,
    /// Where the name is written.
    pub at: &'a Span,
    /// Whether a controller makes it for its own use, so that nothing needs to refer to it.
    pub is_by_product: bool,
}

struct Maker {
    /// The end of the API group.
    group: &'static str,
    kinds: &'static [&'static str],
    makes: &'static str,
    /// The first of these paths that is set gives the names. A path goes through every item of a list.
    names: &'static [&'static str],
    /// One object is made for each.
    suffixes: &'static [&'static str],
    keys: fn(&Node) -> Option<Vec<&str>>,
    is_in_any_namespace: bool,
    is_by_product: bool,
}

const OWN_NAME: &str = "metadata.name";

const fn secret(group: &'static str, kinds: &'static [&'static str], names: &'static [&'static str]) -> Maker {
    let (is_in_any_namespace, is_by_product) = (false, false);
    Maker { group, kinds, makes: SECRET, names, suffixes: &[""], keys: |_| None, is_in_any_namespace, is_by_product }
}

const fn by_product(group: &'static str, kinds: &'static [&'static str], names: &'static [&'static str]) -> Maker {
    Maker { is_by_product: true, ..secret(group, kinds, names) }
}

const fn anywhere(maker: Maker) -> Maker {
    Maker { is_in_any_namespace: true, ..maker }
}

const CLUSTER_EXTERNAL_NAMES: &[&str] = &["spec.externalSecretSpec.target.name", "spec.externalSecretName", OWN_NAME];
const VAULT_KINDS: &[&str] = &["VaultStaticSecret", "VaultDynamicSecret", "VaultPKISecret"];
const INFISICAL_NAMES: &[&str] =
    &["spec.managedKubeSecretReferences.secretName", "spec.managedSecretReference.secretName"];
const CNPG_SUFFIXES: &[&str] = &["-app", "-superuser", "-ca", "-server", "-replication"];

static MAKERS: &[Maker] = &[
    Maker { keys: sealed_keys, ..secret("bitnami.com", &["SealedSecret"], &[OWN_NAME]) },
    Maker {
        keys: external_keys,
        ..secret("external-secrets.io", &["ExternalSecret"], &["spec.target.name", OWN_NAME])
    },
    anywhere(secret("external-secrets.io", &["ClusterExternalSecret"], CLUSTER_EXTERNAL_NAMES)),
    secret("kubernetes-client.io", &["ExternalSecret"], &[OWN_NAME]),
    Maker { keys: certificate_keys, ..secret("cert-manager.io", &["Certificate"], &["spec.secretName"]) },
    anywhere(by_product("cert-manager.io", &["Issuer", "ClusterIssuer"], &["spec.acme.privateKeySecretRef.name"])),
    anywhere(Maker { makes: CONFIG_MAP, ..by_product("trust.cert-manager.io", &["Bundle"], &[OWN_NAME]) }),
    anywhere(by_product("trust.cert-manager.io", &["Bundle"], &[OWN_NAME])),
    secret("isindir.github.com", &["SopsSecret"], &["spec.secretTemplates.name"]),
    secret("onepassword.com", &["OnePasswordItem"], &[OWN_NAME]),
    secret("secrets.hashicorp.com", VAULT_KINDS, &["spec.destination.name"]),
    secret("ricoberger.de", &["VaultSecret"], &[OWN_NAME]),
    secret("redhatcop.redhat.io", &["VaultSecret"], &["spec.output.name"]),
    secret("k8s.bitwarden.com", &["BitwardenSecret"], &["spec.secretName"]),
    anywhere(secret("secrets.infisical.com", &["InfisicalSecret"], INFISICAL_NAMES)),
    anywhere(secret("secrets.doppler.com", &["DopplerSecret"], &["spec.managedSecret.name"])),
    secret("spv.no", &["AzureKeyVaultSecret"], &["spec.output.secret.name"]),
    secret("secrets-store.csi.x-k8s.io", &["SecretProviderClass"], &["spec.secretObjects.secretName"]),
    secret("secretgenerator.mittwald.de", &["StringSecret", "BasicAuth", "SSHKeyPair"], &[OWN_NAME]),
    by_product("objectbucket.io", &["ObjectBucketClaim"], &[OWN_NAME]),
    Maker { makes: CONFIG_MAP, ..by_product("objectbucket.io", &["ObjectBucketClaim"], &[OWN_NAME]) },
    Maker { suffixes: CNPG_SUFFIXES, ..by_product("postgresql.cnpg.io", &["Cluster"], &[OWN_NAME]) },
    by_product("talos.dev", &["ServiceAccount"], &[OWN_NAME]),
    by_product("kafka.strimzi.io", &["KafkaUser"], &[OWN_NAME]),
    Maker { makes: CLAIM, ..secret("cdi.kubevirt.io", &["DataVolume"], &[OWN_NAME]) },
    Maker {
        makes: CLAIM,
        ..by_product("kubevirt.io", &["VirtualMachine"], &["spec.dataVolumeTemplates.metadata.name"])
    },
];

/// With an annotation that starts so, a controller copies a ConfigMap or Secret to other namespaces.
const COPIERS: [&str; 3] = ["reflector.v1.k8s.emberstack.com/", "replicator.v1.mittwald.de/", "kubed.appscode.com/"];
const ANNOTATION_PATHS: [&str; 4] = [
    "metadata.annotations",
    "spec.template.metadata.annotations",
    "spec.target.template.metadata.annotations",
    "spec.secretTemplate.annotations",
];
/// With an annotation that starts so, a controller adds keys.
const FILLERS: [&str; 3] =
    ["secret-generator.v1.mittwald.de/", "replicator.v1.mittwald.de/", "service.beta.openshift.io/"];

pub fn provided_by(object: &Resource) -> Vec<Provided<'_>> {
    let (root, gvk) = (&object.root, &object.id().gvk);
    let mut all = Vec::new();
    if let Some(kind) = PROVIDED_KINDS.into_iter().find(|kind| *kind == gvk.kind && gvk.group.is_empty()) {
        let own = values_at(root, OWN_NAME).into_iter();
        all.extend(own.map(|name| Provided {
            keys: own_keys(object),
            is_by_product: false,
            ..named(object, kind, name)
        }));
    }
    for maker in MAKERS.iter().filter(|maker| maker.kinds.contains(&&*gvk.kind) && gvk.group.ends_with(maker.group)) {
        let names = maker.names.iter().map(|path| values_at(root, path)).find(|names| !names.is_empty());
        for (name, suffix) in names.iter().flatten().flat_map(|name| maker.suffixes.iter().map(move |it| (name, it))) {
            all.push(Provided {
                name: if suffix.is_empty() { name.text().into() } else { format!("{}{suffix}", name.text()).into() },
                namespace: if maker.is_in_any_namespace { "" } else { &object.id().namespace },
                keys: (maker.keys)(root),
                is_by_product: maker.is_by_product,
                ..named(object, maker.makes, name)
            });
        }
    }
    all.extend(requested_secrets(object).into_iter().map(|name| named(object, SECRET, name)));
    if !all.is_empty() && ANNOTATION_PATHS.iter().any(|path| has_annotation(root, path, &COPIERS)) {
        all.iter_mut().for_each(|provided| provided.namespace = "");
    }
    all
}

fn named<'a>(object: &'a Resource, kind: &'static str, name: &'a Node) -> Provided<'a> {
    let namespace = &object.id().namespace;
    Provided { kind, name: name.text().into(), namespace, keys: None, at: name.span(), is_by_product: true }
}

/// The Secrets that an object asks cert-manager, OpenShift or Crossplane to write.
fn requested_secrets(object: &Resource) -> Vec<&Node> {
    let root = &object.root;
    let is_issued = || has_annotation(root, "metadata.annotations", &["cert-manager.io/", "kubernetes.io/tls-acme"]);
    match object.kind() {
        "Ingress" if is_issued() => values_at(root, "spec.tls.secretName"),
        "Gateway" if is_issued() => values_at(root, "spec.listeners.tls.certificateRefs.name"),
        "Service" => {
            let annotations = object.annotations().map_or(&[][..], Node::entries).iter();
            annotations.filter(|it| it.name().ends_with("/serving-cert-secret-name")).map(|it| &it.value).collect()
        }
        _ => Vec::from_iter(root.get_in(&["spec", "writeConnectionSecretToRef", "name"])),
    }
}

fn has_annotation(root: &Node, path: &str, prefixes: &[&str]) -> bool {
    let mut annotations = values_at(root, path).into_iter().flat_map(Node::entries);
    annotations.any(|entry| prefixes.iter().any(|prefix| entry.name().starts_with(prefix)))
}

fn values_at<'a>(root: &'a Node, path: &str) -> Vec<&'a Node> {
    path.split('.').fold(vec![root], |nodes, field| {
        let values = nodes.into_iter().filter_map(|node| node.get(field));
        let items = values.flat_map(|value| if value.is_list() { value.items() } else { std::slice::from_ref(value) });
        items.filter(|value| !value.is_empty()).collect()
    })
}

fn keys_at<'a>(root: &'a Node, path: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    values_at(root, path).into_iter().flat_map(Node::entries).map(Entry::name)
}

fn own_keys(object: &Resource) -> Option<Vec<&str>> {
    let keys: Vec<_> = Resource::data_of(&object.root).map(Entry::name).collect();
    let is_filled_later = object.root.text_in(&["type"]) == "kubernetes.io/service-account-token"
        || (keys.is_empty() && !object.state.generated)
        || has_annotation(&object.root, "metadata.annotations", &FILLERS);
    (object.holds_keys() && !is_filled_later).then_some(keys)
}

fn sealed_keys(root: &Node) -> Option<Vec<&str>> {
    let keys: Vec<_> = keys_at(root, "spec.encryptedData").chain(keys_at(root, "spec.template.data")).collect();
    (!keys.is_empty()).then_some(keys)
}

/// A template with `data` takes the place of the fetched keys, unless it is told to merge.
fn external_keys(root: &Node) -> Option<Vec<&str>> {
    let has = |path| !values_at(root, path).is_empty();
    let shares_secret = ["Merge", "None"].contains(&root.text_in(&["spec", "target", "creationPolicy"]));
    let mut keys: Vec<_> = keys_at(root, "spec.target.template.data").collect();
    let keeps_fetched = keys.is_empty() || root.text_in(&["spec", "target", "template", "mergePolicy"]) == "Merge";
    if shares_secret || has("spec.target.template.templateFrom") || (keeps_fetched && has("spec.dataFrom")) {
        return None;
    }
    if keeps_fetched {
        keys.extend(values_at(root, "spec.data.secretKey").into_iter().map(Node::text));
    }
    (!keys.is_empty()).then_some(keys)
}

fn certificate_keys(root: &Node) -> Option<Vec<&str>> {
    let has_more = ["keystores", "additionalOutputFormats"].iter().any(|field| root.get_in(&["spec", field]).is_some());
    (!has_more).then(|| vec!["tls.crt", "tls.key", "ca.crt"])
}

#[cfg(test)]
mod tests;
