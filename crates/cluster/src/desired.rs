//! A built ConfigMap or Secret, in the form in which the server would store it.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use cmgen_resource::Resource;
use cmgen_source::{Diagnostic, Result, Span};
use cmgen_yaml::{Entry, Node};
use globset::{Glob, GlobSet, GlobSetBuilder};
use kube::api::ObjectMeta;
use serde::Deserialize;
use serde_json::Value;

use crate::handover::LAST_APPLIED;
use crate::object::{Id, Kind, Object, Scope, Stored};
use crate::validate;

const IGNORE_KEYS: &str = "cmgen/ignore-keys";
const SERVICE_ACCOUNT_TOKEN: &str = "kubernetes.io/service-account-token";

/// Metadata that only the server sets, and that an exported manifest still has.
const SERVER_FIELDS: [&str; 7] =
    ["uid", "resourceVersion", "generation", "creationTimestamp", "deletionTimestamp", "managedFields", "selfLink"];

pub(crate) struct Desired {
    pub(crate) id: Id,
    pub(crate) resource: Resource,
    /// What kubectl would be given, with the namespace filled in.
    pub(crate) manifest: Value,
    pub(crate) object: Object,
    ignored: GlobSet,
    /// The entries whose values are, or came from, a Secret's.
    secret_entries: HashMap<String, Entry>,
    /// The first place that shows that SOPS has encrypted the object.
    encrypted_at: Option<Span>,
}

impl Desired {
    /// Fails for what the server would refuse, as far as that can be known beforehand.
    pub(crate) fn new(resource: &Resource, default_namespace: &str) -> Result<Self> {
        let kind = if resource.is_secret() { Kind::Secret } else { Kind::ConfigMap };
        let namespace = Some(resource.id().namespace.as_str()).filter(|name| !name.is_empty());
        let scope = Scope { kind, namespace: namespace.unwrap_or(default_namespace).into() };
        let from_secrets = Resource::data_of(&resource.root).filter(|entry| entry.value.holds_secret());
        let mut desired = Self {
            id: Id { scope, name: resource.name().into() },
            resource: resource.clone(),
            manifest: to_json(&resource.root)?,
            object: Object::default(),
            ignored: GlobSet::empty(),
            secret_entries: from_secrets.map(|entry| (entry.name().to_owned(), entry.clone())).collect(),
            encrypted_at: find_encryption(&resource.root),
        };
        match desired.read() {
            Ok(()) => Ok(desired),
            Err(error) => Err(error.at(resource.span()).context(&desired.id)),
        }
    }

    fn read(&mut self) -> Result<()> {
        validate::identity(&self.id, &self.resource.root)?;
        if self.encrypted_at.is_some() {
            return Ok(());
        }
        validate::manifest(self)?;
        self.ignored = ignored_keys(self.resource.annotation(IGNORE_KEYS))?;
        self.object.metadata = self.read_metadata()?;
        self.object.immutable = self.manifest["immutable"].as_bool();
        self.object.secret_type = self.manifest["type"].as_str().map(Into::into);
        self.read_data()?;
        validate::content(self)
    }

    fn read_metadata(&mut self) -> Result<ObjectMeta> {
        let metadata = &mut self.manifest["metadata"];
        metadata["namespace"] = self.id.scope.namespace.as_str().into();
        if let Some(fields) = metadata.as_object_mut() {
            fields.retain(|name, _| !SERVER_FIELDS.contains(&name.as_str()));
        }
        if let Some(annotations) = metadata.get_mut("annotations").and_then(Value::as_object_mut) {
            annotations.remove(LAST_APPLIED);
        }
        if let Some(labels) = metadata.get_mut("labels").and_then(Value::as_object_mut) {
            labels.values_mut().filter(|value| value.is_null()).for_each(|value| *value = "".into());
        }
        ObjectMeta::deserialize(&*metadata).map_err(|_| {
            Diagnostic::new("`metadata` has a field of the wrong type").help("check `finalizers` and `ownerReferences`")
        })
    }

    fn read_data(&mut self) -> Result<()> {
        for field in cmgen_resource::DATA_FIELDS {
            for (key, value) in self.manifest[field].as_object().into_iter().flatten() {
                let text = value.as_str().unwrap_or_default();
                let reencoded = || {
                    let bytes = decode(text).ok_or_else(|| not_base64(&self.resource.root, field, key))?;
                    Ok::<_, Diagnostic>(BASE64_STANDARD.encode(bytes))
                };
                match (self.id.kind(), field) {
                    (Kind::ConfigMap, "data") => self.object.set(key, Some(Stored::Data(text))),
                    (Kind::ConfigMap, _) => self.object.set(key, Some(Stored::BinaryData(&reencoded()?))),
                    (Kind::Secret, "data") => self.object.set(key, Some(Stored::Data(&reencoded()?))),
                    (Kind::Secret, _) => self.object.set(key, Some(Stored::Data(&BASE64_STANDARD.encode(text)))),
                }
            }
        }
        Ok(())
    }

    pub(crate) fn span(&self) -> &Span {
        self.resource.span()
    }

    pub(crate) fn ignores(&self, key: &str) -> bool {
        !self.ignored.is_empty() && self.ignored.is_match(key)
    }

    pub(crate) fn is_secret(&self, key: &str) -> bool {
        self.id.kind() == Kind::Secret || self.secret_entries.contains_key(key)
    }

    /// A key's name, unless it may be a stray line of a Secret's value.
    pub(crate) fn shown_key<'a>(&'a self, key: &'a str) -> &'a str {
        self.secret_entries.get(key).map_or(key, cmgen_resource::secrecy::key_name)
    }

    /// The name without its hash suffix, if it has one.
    pub(crate) fn generator(&self) -> Option<&str> {
        Some(self.resource.unhashed_name()).filter(|name| *name != self.id.name)
    }

    /// The refusal of an object that is still encrypted.
    pub(crate) fn encryption(&self) -> Option<Diagnostic> {
        let error =
            Diagnostic::new(format!("{} is still encrypted by SOPS", self.id)).at(self.encrypted_at.as_ref()?);
        Some(error.help("decrypt it before the build, or leave it to the tool that does"))
    }

    /// A notice, if the object's data is for someone else to fill in.
    pub(crate) fn left_to_others(&self) -> Option<String> {
        let reason = match &self.object {
            object if object.secret_type() == SERVICE_ACCOUNT_TOKEN => "it is a service-account token",
            object if object.data.is_empty() && object.binary_data.is_empty() => "it declares no data",
            _ => return None,
        };
        Some(format!("skipped {}: {reason}, so its keys are someone else's", self.id))
    }
}

pub(crate) fn to_json(root: &Node) -> Result<Value> {
    let mut text = String::new();
    cmgen_yaml::write_json(root, &mut text)?;
    serde_json::from_str(&text).map_err(|_| Diagnostic::new("this object is nested too deeply").at(root.span()))
}

/// Reads base64 as the server does: line breaks and spare bits are allowed, missing padding is not.
pub(crate) fn decode(text: &str) -> Option<Vec<u8>> {
    use base64::engine::general_purpose::{GeneralPurpose, PAD};
    const LENIENT: GeneralPurpose =
        GeneralPurpose::new(&base64::alphabet::STANDARD, PAD.with_decode_allow_trailing_bits(true));
    LENIENT.decode(text.replace(['\n', '\r'], "")).ok()
}

fn not_base64(root: &Node, field: &str, key: &str) -> Diagnostic {
    let text_field = if field == "data" { "stringData" } else { "data" };
    Diagnostic::new(format!("the value of `{key}` is not base64"))
        .at(validate::place(root, &[field, key]))
        .help(format!("encode it, with padding, or move it to `{text_field}`"))
}

fn ignored_keys(annotation: Option<&Node>) -> Result<GlobSet> {
    let Some(annotation) = annotation else { return Ok(GlobSet::empty()) };
    let invalid = |error: globset::Error| {
        Diagnostic::new(format!("the annotation {IGNORE_KEYS} is invalid: {error}"))
            .at(annotation.span())
            .help("write globs separated by commas, such as `tls.*,token`")
    };
    let mut globs = GlobSetBuilder::new();
    for pattern in annotation.text().split(',').map(str::trim).filter(|pattern| !pattern.is_empty()) {
        globs.add(Glob::new(pattern).map_err(invalid)?);
    }
    globs.build().map_err(invalid)
}

/// SOPS leaves its own field in a manifest, and its envelopes in the values of a file that a generator read.
fn find_encryption(root: &Node) -> Option<Span> {
    let has_envelope = |text: &str| {
        let is_base64 = |c: char| c.is_ascii_alphanumeric() || matches!(c, '+' | '/' | '=');
        let mut starts = text.split("ENC[AES256_GCM,data:").skip(1);
        starts.any(|rest| rest.trim_start_matches(is_base64).starts_with(",iv:"))
    };
    let is_secret = root.text_in(&["kind"]) == "Secret";
    let is_encrypted = |value: &Node| {
        let decoded = || decode(value.text()).is_some_and(|bytes| has_envelope(&String::from_utf8_lossy(&bytes)));
        has_envelope(value.text()) || (is_secret && decoded())
    };
    let entry = root.entry("sops").or_else(|| Resource::data_of(root).find(|entry| is_encrypted(&entry.value)))?;
    Some(entry.key.span().or(root.span()).clone())
}
