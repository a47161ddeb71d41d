//! A built ConfigMap or Secret, in the form in which the server would store it.

use std::collections::HashMap;

use cmgen_resource::server::{self, NameRule, Refusal, SERVICE_ACCOUNT_TOKEN};
use cmgen_resource::{Kind, Resource, base64, secrecy};
use cmgen_source::{Diagnostic, Result, Span};
use cmgen_yaml::{Entry, Node};
use globset::{Glob, GlobSet, GlobSetBuilder};
use serde_json::Value;

use crate::object::{Collection, Object, ObjectId, Stored};
use crate::{manifest, validation};

const IGNORE_KEYS: &str = "cmgen/ignore-keys";

pub(crate) struct Desired {
    pub(crate) id: ObjectId,
    pub(crate) resource: Resource,
    /// This is what kubectl would be given, with the namespace filled in.
    pub(crate) manifest: Value,
    pub(crate) object: Object,
    ignored: GlobSet,
    /// The values of these entries are, or came from, a Secret's.
    secret_entries: HashMap<String, Entry>,
    /// This is set if another tool must still decrypt the object or fill it in. Only its name is read then.
    pub(crate) unfinished: Option<Diagnostic>,
    /// This is set if the type needs a key that the build leaves to others, so that only an update can succeed.
    pub(crate) refusal_to_create: Option<Diagnostic>,
}

impl Desired {
    /// Fails for what the server would refuse, as far as that can be known beforehand.
    pub(crate) fn new(resource: &Resource, namespace: &str) -> Result<Self> {
        let kind = if resource.is_secret() { Kind::Secret } else { Kind::ConfigMap };
        let collection = Collection { kind, namespace: namespace.into() };
        let from_secrets = Resource::data_of(&resource.root).filter(|entry| entry.value.holds_secret());
        let id = ObjectId { collection, name: resource.name().into() };
        let title = id.to_string();
        let mut desired = Self {
            id,
            resource: resource.clone(),
            manifest: manifest::to_json(&resource.root)?,
            object: Object::default(),
            ignored: GlobSet::empty(),
            secret_entries: from_secrets.map(|entry| (entry.name().to_owned(), entry.clone())).collect(),
            unfinished: validation::unfinished(resource, &title),
            refusal_to_create: None,
        };
        let placed = |error: Diagnostic| error.at(resource.span()).context(&title);
        desired.check_names().map_err(placed)?;
        if desired.unfinished.is_some() {
            return Ok(desired);
        }
        let refusals = server::refusals(resource);
        if let Some(refusal) = refusals.iter().find(|refusal| !matches!(refusal, Refusal::MissingKey(_))) {
            return Err(refusal.describe(resource, &title));
        }
        validation::check_schema(resource, &title)?;
        desired.read().map_err(placed)?;
        for refusal in &refusals {
            let is_left_to_others = matches!(refusal, Refusal::MissingKey(keys)
                if desired.object.data.is_empty() || keys.iter().any(|key| desired.ignores(key)));
            let error = refusal.describe(resource, &title);
            if !is_left_to_others {
                return Err(error);
            }
            desired.refusal_to_create = Some(error);
        }
        Ok(desired)
    }

    fn check_names(&self) -> Result<()> {
        let names = [
            ("name", &self.id.name, NameRule::SUBDOMAIN),
            ("namespace", &self.id.collection.namespace, NameRule::LABEL),
        ];
        for (field, name, rule) in names {
            if let Some(fault) = rule.fault(name) {
                return Err(Diagnostic::new(format!("the API server refuses this {field}")).help(fault));
            }
        }
        Ok(())
    }

    fn read(&mut self) -> Result<()> {
        validation::check_placeholders(&self.manifest)?;
        self.ignored = ignored_keys(self.resource.annotation(IGNORE_KEYS))?;
        self.object.metadata = manifest::clean_metadata(&mut self.manifest, Some(&self.id.collection.namespace))?;
        self.object.immutable = self.manifest["immutable"].as_bool();
        self.object.secret_type = self.manifest["type"].as_str().map(Into::into);
        self.read_data();
        Ok(())
    }

    fn read_data(&mut self) {
        for field in cmgen_resource::DATA_FIELDS {
            for (key, value) in self.manifest[field].as_object().into_iter().flatten() {
                let text = value.as_str().unwrap_or_default();
                let reencoded = || base64::encode(base64::decode(text).unwrap_or_default());
                match (self.id.kind(), field) {
                    (Kind::ConfigMap, "data") => self.object.set(key, Some(Stored::Data(text))),
                    (Kind::ConfigMap, _) => self.object.set(key, Some(Stored::BinaryData(&reencoded()))),
                    (Kind::Secret, "data") => self.object.set(key, Some(Stored::Data(&reencoded()))),
                    (Kind::Secret, _) => self.object.set(key, Some(Stored::Data(&base64::encode(text)))),
                }
            }
        }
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

    /// Whether a key of the build may really be a piece of a Secret's value.
    pub(crate) fn hides_key(&self, key: &str) -> bool {
        self.secret_entries.get(key).is_some_and(secrecy::is_hidden_key)
    }

    /// Whether a short password could be worked out from the hash in the name.
    pub(crate) fn hashes_secret(&self) -> bool {
        self.id.kind() == Kind::Secret || !self.secret_entries.is_empty()
    }

    /// Gives the name without its hash suffix, if it has one.
    pub(crate) fn generator(&self) -> Option<&str> {
        Some(self.resource.unhashed_name()).filter(|name| *name != self.id.name)
    }

    /// Gives a notice if the object's data is for someone else to fill in.
    pub(crate) fn left_to_others(&self) -> Option<String> {
        let reason = match &self.object {
            object if object.secret_type() == SERVICE_ACCOUNT_TOKEN => "it is a service-account token",
            object if object.data.is_empty() && object.binary_data.is_empty() => "it declares no data",
            _ => return None,
        };
        Some(format!("skipped {}: {reason}, so something else manages its keys", self.id))
    }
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
