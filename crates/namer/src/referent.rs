//! Decides which object a name refers to.

use cmgen_resource::{Gvk, Id, Resource, ResourceSet};
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Node, Text};
use foldhash::{HashMap, HashSet};

use crate::ReferenceRule;

/// An object, and its place in the build's order.
type Candidate<'a> = (usize, &'a Resource);

/// The objects that have a past, by earlier name. No others can be referred to.
pub(crate) struct Renamed<'a> {
    by_name: HashMap<&'a str, Vec<Candidate<'a>>>,
    /// By current namespace too; cluster-scoped objects have `None`.
    by_place: HashMap<(Option<&'a str>, &'a str), Vec<Candidate<'a>>>,
    /// Each pair of the namespace that an object was first in and the one that it is in.
    moves: HashSet<(&'a str, Option<&'a str>)>,
    first_namespaces: HashSet<&'a str>,
}

fn namespace_of(resource: &Resource) -> Option<&str> {
    (!resource.id().cluster_scoped).then(|| resource.id().effective_namespace())
}

impl<'a> Renamed<'a> {
    pub(crate) fn index(set: &'a ResourceSet) -> Self {
        let (by_name, by_place, moves, first_namespaces) = Default::default();
        let mut index = Self { by_name, by_place, moves, first_namespaces };
        for (order, (_, resource)) in set.iter().enumerate() {
            index.moves.insert((resource.first_id().namespace, namespace_of(resource)));
            index.first_namespaces.insert(resource.first_id().namespace);
            for earlier in &resource.state.earlier {
                let named = index.by_name.entry(&earlier.name).or_default();
                if named.last().is_none_or(|&(last, _)| last != order) {
                    named.push((order, resource));
                    index.by_place.entry((namespace_of(resource), &earlier.name)).or_default().push((order, resource));
                }
            }
        }
        index
    }
}

/// An object that holds references, and what it can see.
pub(crate) struct Referrer<'a> {
    resource: &'a Resource,
    renamed: &'a Renamed<'a>,
    /// The other namespaces in which a RoleBinding sees ServiceAccounts.
    subject_namespaces: Vec<&'a str>,
}

impl<'a> Referrer<'a> {
    pub(crate) fn new(resource: &'a Resource, renamed: &'a Renamed<'a>) -> Result<Self> {
        let subjects = resource.root.get("subjects").filter(|_| resource.kind() == "RoleBinding");
        let subjects = subjects.map_or(&[][..], Node::items);
        let has_odd_kind = |subject: &Node| {
            subject.get("namespace").and(subject.get("kind")).is_some_and(|kind| kind.describe() != "a string")
        };
        if let Some(odd) = subjects.iter().find(|subject| !subject.is_map() || has_odd_kind(subject)) {
            return Err(Diagnostic::new("a subject must be a map whose `kind` is a string")
                .at(odd.span())
                .help("write it like `{kind: ServiceAccount, name: web, namespace: shop}`"));
        }
        let accounts = subjects.iter().filter(|subject| subject.text_in(&["kind"]) == "ServiceAccount");
        let mut subject_namespaces = Vec::new();
        for namespace in accounts.filter_map(|account| account.get("namespace")) {
            if namespace.describe() != "a string" {
                return Err(Diagnostic::new(format!(
                    "a subject's `namespace` is {}, not a name",
                    namespace.describe()
                ))
                .at(namespace.span())
                .help("write the namespace as a string, or remove the field"));
            }
            subject_namespaces.push(namespace.text());
        }
        subject_namespaces.sort_unstable();
        subject_namespaces.dedup();
        Ok(Self { resource, renamed, subject_namespaces })
    }

    pub(crate) fn resolve_name(&self, name: &Node, rule: &ReferenceRule) -> Result<Option<&'a Resource>> {
        self.choose(name, self.candidates(name.text(), rule), |one, other| one.name() == other.name())
    }

    /// A written namespace means where the object was defined, or, if nothing was defined there, where it is.
    pub(crate) fn resolve_name_and_namespace(
        &self,
        name: &Node,
        namespace: Option<&str>,
        rule: &ReferenceRule,
    ) -> Result<Option<&'a Resource>> {
        let mut candidates = self.candidates(name.text(), rule);
        if let Some(namespace) = namespace {
            let is_an_origin = match namespace_of(self.resource) {
                None => self.renamed.first_namespaces.contains(namespace),
                Some(_) => self.visible_namespaces().any(|now| self.renamed.moves.contains(&(namespace, now))),
            };
            candidates.retain(|candidate| match is_an_origin {
                true => candidate.first_id().namespace == namespace,
                false => namespace_of(candidate) == Some(namespace),
            });
        }
        self.choose(name, candidates, |one, other| {
            (one.name(), &one.id().namespace) == (other.name(), &other.id().namespace)
        })
    }

    fn visible_namespaces(&self) -> impl Iterator<Item = Option<&'a str>> {
        let own = namespace_of(self.resource);
        let others = self.subject_namespaces.iter().map(|namespace| Some(Id::or_default(namespace)));
        [None, own].into_iter().chain(others.filter(move |other| *other != own))
    }

    /// The objects in sight that once had this name and the rule's type.
    fn candidates(&self, name: &str, rule: &ReferenceRule) -> Vec<&'a Resource> {
        let Some((&name, everywhere)) = self.renamed.by_name.get_key_value(name) else { return Vec::new() };
        let mut found = match namespace_of(self.resource) {
            None => everywhere.clone(),
            Some(own) => {
                let placed =
                    self.visible_namespaces().filter_map(|namespace| self.renamed.by_place.get(&(namespace, name)));
                let is_in_sight = |(_, other): &&Candidate<'a>| {
                    namespace_of(other).is_none_or(|namespace| namespace == own)
                        || (other.kind() == "ServiceAccount"
                            && self.subject_namespaces.contains(&&*other.id().namespace))
                };
                placed.flatten().filter(is_in_sight).copied().collect()
            }
        };
        found.sort_unstable_by_key(|&(order, _)| order);
        found.dedup_by_key(|&mut (order, _)| order);
        let role = self.role_type(rule);
        let was =
            |other: &Resource, gvk: &Gvk| other.state.earlier.iter().any(|id| gvk.admits_as(&other.id().gvk, &id.kind));
        let found = found.into_iter().map(|(_, other)| other);
        found.filter(|other| was(other, &rule.target) && role.as_ref().is_none_or(|role| was(other, role))).collect()
    }

    /// The type that a `roleRef` gives beside its name.
    fn role_type(&self, rule: &ReferenceRule) -> Option<Gvk> {
        let role = self.resource.root.get("roleRef").filter(|_| rule.field.path.ends_with("roleRef/name"))?;
        Some(Gvk::new(role.get("apiGroup")?.text(), "", role.get("kind")?.text()))
    }

    /// Among several candidates, prefers those that got the referrer's own prefixes and suffixes.
    fn choose(
        &self,
        name: &Node,
        mut candidates: Vec<&'a Resource>,
        are_alike: impl Fn(&Resource, &Resource) -> bool,
    ) -> Result<Option<&'a Resource>> {
        let own = &self.resource.state;
        for empty_matches_all in [true, false] {
            let agree = |ours: &[Text], theirs: &[Text]| match ours.is_empty() || theirs.is_empty() {
                true => empty_matches_all || ours == theirs,
                false => ours.ends_with(theirs) || theirs.ends_with(ours),
            };
            if candidates.len() > 1 {
                candidates.retain(|other| {
                    agree(&own.prefixes, &other.state.prefixes) && agree(&own.suffixes, &other.state.suffixes)
                });
            }
        }
        let Some((&first, rest)) = candidates.split_first() else { return Ok(None) };
        let Some(rival) = rest.iter().find(|other| !are_alike(first, other)) else { return Ok(Some(first)) };
        Err(Diagnostic::new(format!("`{}` could mean {} or {}", name.text(), first.id(), rival.id()))
            .at(name.span())
            .related(first.span(), "one is defined here")
            .related(rival.span(), "the other here")
            .help("write the name that the one you mean has after its prefixes and suffixes"))
    }
}
