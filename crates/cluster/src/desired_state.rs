//! A build, as far as the cluster commands need to know it.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use cmgen_resource::{Kind, Resource, base64};
use cmgen_source::Diagnostic;

use crate::desired::Desired;
use crate::object::ObjectId;

/// A shorter value is too likely to turn up by chance, and hiding it would then give it away.
const SHORTEST_REDACTED: usize = 6;

/// A build whose ConfigMaps and Secrets are all valid.
pub struct DesiredState {
    objects: Vec<Desired>,
    positions: HashMap<ObjectId, usize>,
    others: Vec<Resource>,
    default_namespace: String,
    secret_values: OnceCell<Vec<String>>,
}

impl DesiredState {
    /// Gives one error for each object that the server would refuse.
    pub fn new<'a>(
        resources: impl IntoIterator<Item = &'a Resource>,
        default_namespace: &str,
    ) -> Result<Self, Vec<Diagnostic>> {
        let (ours, others): (Vec<_>, Vec<_>) = resources.into_iter().partition(|resource| resource.holds_keys());
        let (mut objects, mut positions, mut errors) = (Vec::<Desired>::new(), HashMap::new(), Vec::new());
        for resource in ours {
            match Desired::new(resource, default_namespace) {
                Ok(desired) => {
                    if let Some(earlier) = positions.insert(desired.id.clone(), objects.len()) {
                        errors.push(repeated(&objects[earlier], &desired));
                    }
                    objects.push(desired);
                }
                Err(error) => errors.push(error),
            }
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        let others = others.into_iter().cloned().collect();
        Ok(Self {
            objects,
            positions,
            others,
            default_namespace: default_namespace.into(),
            secret_values: OnceCell::new(),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.objects.is_empty()
    }

    pub(crate) fn objects(&self) -> &[Desired] {
        &self.objects
    }

    pub(crate) fn has(&self, id: &ObjectId) -> bool {
        self.positions.contains_key(id)
    }

    /// Every object of the build, whatever its kind.
    pub(crate) fn resources(&self) -> impl Iterator<Item = &Resource> {
        self.others.iter().chain(self.objects.iter().map(|desired| &desired.resource))
    }

    /// Each API version and kind in the build, with the namespaces in which it has such objects.
    pub(crate) fn kinds(&self) -> BTreeMap<(&str, &str), BTreeSet<&str>> {
        let mut kinds: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for resource in self.resources() {
            let namespace = Some(resource.id().namespace.as_str()).filter(|name| !name.is_empty());
            let kind = (resource.root.text_in(&["apiVersion"]), resource.kind());
            kinds.entry(kind).or_default().insert(namespace.unwrap_or(&self.default_namespace));
        }
        kinds
    }

    /// Hides the build's Secret values in text from the cluster, which bears no mark of where it came from.
    pub(crate) fn redact(&self, text: &str) -> String {
        self.redact_except(text, "")
    }

    /// The same for a key of a ConfigMap. What the build itself has there in the open is no secret.
    pub(crate) fn redact_old_value(&self, desired: &Desired, key: &str, text: &str) -> String {
        self.redact_except(text, desired.object.data.get(key).map_or("", String::as_str))
    }

    fn redact_except(&self, text: &str, public: &str) -> String {
        let values = self.secret_values.get_or_init(|| self.find_secret_values());
        let present = values.iter().filter(|value| text.contains(*value) && !public.contains(*value));
        present.fold(text.to_owned(), |text, value| text.replace(value, "<redacted>"))
    }

    fn find_secret_values(&self) -> Vec<String> {
        let mut values = Vec::new();
        for desired in &self.objects {
            for (_, value) in desired.object.data.iter().filter(|(key, _)| desired.is_secret(key)) {
                let plain = match desired.id.kind() {
                    Kind::Secret => {
                        String::from_utf8_lossy(&base64::decode(value).unwrap_or_default()).trim().to_owned()
                    }
                    Kind::ConfigMap => value.clone(),
                };
                if plain.len() >= SHORTEST_REDACTED {
                    values.extend([value.clone(), plain]);
                }
            }
        }
        values.sort_by_key(|value| Reverse(value.len()));
        values
    }
}

fn repeated(first: &Desired, second: &Desired) -> Diagnostic {
    Diagnostic::new(format!("the build has {} twice, once the default namespace is filled in", second.id))
        .at(second.span())
        .related(first.span(), "the other one")
}
