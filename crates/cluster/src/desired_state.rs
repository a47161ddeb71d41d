//! A build, as far as the cluster commands need to know it.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use cmgen_resource::secrecy::{self, REDACTED, SecretTexts};
use cmgen_resource::{Kind, Resource, base64};
use cmgen_source::{Diagnostic, Span};
use cmgen_yaml::Node;

use crate::desired::Desired;
use crate::object::{Collection, Object, ObjectId};

/// A build whose ConfigMaps and Secrets are all valid.
#[derive(Default)]
pub struct DesiredState {
    objects: Vec<Desired>,
    by_id: HashMap<ObjectId, usize>,
    /// Each generated object is also found by its name without the hash.
    by_generator: HashMap<ObjectId, usize>,
    others: Vec<Resource>,
    default_namespace: String,
    secret_texts: OnceCell<SecretTexts>,
}

impl DesiredState {
    /// Gives one error for each object that the server would refuse.
    pub fn new(resources: &[Resource], default_namespace: &str) -> Result<Self, Vec<Diagnostic>> {
        let mut state = Self { default_namespace: default_namespace.into(), ..Self::default() };
        let errors: Vec<_> = resources.iter().filter_map(|resource| state.add(resource).err()).collect();
        if errors.is_empty() { Ok(state) } else { Err(errors) }
    }

    fn add(&mut self, resource: &Resource) -> Result<(), Diagnostic> {
        if !resource.holds_keys() {
            self.others.push(resource.clone());
            return Ok(());
        }
        let desired = Desired::new(resource, self.namespace_of(resource))?;
        if let Some(&earlier) = self.by_id.get(&desired.id) {
            let message = format!("the build contains {} twice, once the default namespace is filled in", desired.id);
            return Err(Diagnostic::new(message)
                .at(desired.span())
                .related(self.objects[earlier].span(), "the other one is here"));
        }
        self.by_id.insert(desired.id.clone(), self.objects.len());
        if let Some(generator) = desired.generator() {
            self.by_generator.insert(ObjectId { name: generator.into(), ..desired.id.clone() }, self.objects.len());
        }
        self.objects.push(desired);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.objects.is_empty()
    }

    pub(crate) fn objects(&self) -> &[Desired] {
        &self.objects
    }

    pub(crate) fn has(&self, id: &ObjectId) -> bool {
        self.by_id.contains_key(id)
    }

    /// Finds the generated object whose name differs from `id` at most in its hash.
    pub(crate) fn generated_like(&self, id: &ObjectId) -> Option<&Desired> {
        let (generator, _) = cmgen_namer::split_hash_suffix(&id.name)?;
        let index = self.by_generator.get(&ObjectId { collection: id.collection.clone(), name: generator.into() })?;
        Some(&self.objects[*index])
    }

    pub(crate) fn collections(&self) -> BTreeSet<&Collection> {
        self.objects.iter().map(|desired| &desired.id.collection).collect()
    }

    /// Lists every object of the build, whatever its kind.
    pub(crate) fn resources(&self) -> impl Iterator<Item = &Resource> {
        self.others.iter().chain(self.objects.iter().map(|desired| &desired.resource))
    }

    pub(crate) fn namespace_of<'a>(&'a self, resource: &'a Resource) -> &'a str {
        Some(resource.id().namespace.as_str()).filter(|name| !name.is_empty()).unwrap_or(&self.default_namespace)
    }

    /// Lists each API version and kind in the build, with the namespaces in which it has such objects.
    pub(crate) fn kinds(&self) -> BTreeMap<(&str, &str), BTreeSet<&str>> {
        let mut kinds: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for resource in self.resources() {
            let kind = (resource.root.text_in(&["apiVersion"]), resource.kind());
            kinds.entry(kind).or_default().insert(self.namespace_of(resource));
        }
        kinds
    }

    /// Hides the build's Secret values in text from the cluster, which bears no mark of where it came from.
    pub(crate) fn redact(&self, text: &str) -> String {
        self.secret_texts().strike(text)
    }

    /// Whether a key of the build or of `live` may really be a piece of a Secret's value.
    pub(crate) fn hides_key(&self, desired: &Desired, live: &Object, key: &str) -> bool {
        if desired.object.get(key).is_some() {
            return desired.hides_key(key);
        }
        let value = || live.data.get(key).and_then(|text| base64::decode(text)).unwrap_or_default();
        desired.id.kind() == Kind::Secret && (secrecy::is_piece(key, &value()) || self.secret_texts().have_piece(key))
    }

    pub(crate) fn shown_key<'a>(&self, desired: &Desired, live: &Object, key: &'a str) -> &'a str {
        if self.hides_key(desired, live, key) { REDACTED } else { key }
    }

    fn secret_texts(&self) -> &SecretTexts {
        self.secret_texts.get_or_init(|| {
            // The server spells base64 on one line, while a generator breaks it into several.
            let secrets = self.objects.iter().filter(|desired| desired.id.kind() == Kind::Secret);
            let (values, nowhere) = (secrets.flat_map(|desired| desired.object.data.values()), &Span::default());
            let mut as_stored = Node::list(values.map(|text| Node::string(text.as_str(), nowhere)).collect(), nowhere);
            as_stored.mark_secret();
            let roots = || self.resources().map(|resource| &resource.root);
            SecretTexts::of(roots().chain([&as_stored])).without_public(roots())
        })
    }
}
