//! Decides which object a name refers to.

use cmgen_resource::{Gvk, Id, Resource};
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Node, Text};

use crate::ReferenceRule;
use crate::renamed::{Affixes, OrderedObject, RenamedObjects, SearchScope, affixes_of, namespace_of};

/// An object that holds references, and what it can see.
pub(crate) struct Referrer<'a> {
    resource: &'a Resource,
    renamed: &'a RenamedObjects<'a>,
    /// The other namespaces in which a RoleBinding sees ServiceAccounts.
    subject_namespaces: Vec<&'a str>,
}

impl<'a> Referrer<'a> {
    pub(crate) fn new(resource: &'a Resource, renamed: &'a RenamedObjects<'a>) -> Result<Self> {
        let subjects = resource.root.get("subjects").filter(|_| resource.kind() == "RoleBinding");
        let subjects = subjects.map_or(&[][..], Node::items);
        let has_odd_kind =
            |subject: &Node| subject.get("namespace").and(subject.get("kind")).is_some_and(|kind| !kind.is_string());
        if let Some(odd) = subjects.iter().find(|subject| !subject.is_map() || has_odd_kind(subject)) {
            return Err(Diagnostic::new("a subject must be a map whose `kind` is a string")
                .at(odd.span())
                .help("write it like `{kind: ServiceAccount, name: web, namespace: shop}`"));
        }
        let accounts = subjects.iter().filter(|subject| subject.text_in(&["kind"]) == "ServiceAccount");
        let mut subject_namespaces = Vec::new();
        for namespace in accounts.filter_map(|account| account.get("namespace")) {
            if !namespace.is_string() {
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

    pub(crate) fn resolve_name(&self, name: &'a Node, rule: &ReferenceRule) -> Result<Option<&'a Resource>> {
        only(name, &self.best_candidates(name.text(), rule, |_| true), |one, other| one.name() == other.name())
    }

    /// A written namespace means where the object was defined, or, if nothing was defined there, where it is.
    pub(crate) fn resolve_name_and_namespace(
        &self,
        name: &'a Node,
        namespace: Option<&str>,
        rule: &ReferenceRule,
    ) -> Result<Option<&'a Resource>> {
        let is_an_origin =
            namespace.is_some_and(|namespace| self.scopes().any(|now| self.renamed.has_moved(namespace, now)));
        let is_meant = |candidate: &Resource| match namespace {
            Some(namespace) if is_an_origin => candidate.first_id().namespace == namespace,
            Some(_) => namespace_of(candidate) == namespace,
            None => true,
        };
        only(name, &self.best_candidates(name.text(), rule, is_meant), |one, other| {
            (one.name(), &one.id().namespace) == (other.name(), &other.id().namespace)
        })
    }

    /// Where the referrer can see objects. A cluster-scoped one sees all.
    fn scopes(&self) -> impl Iterator<Item = SearchScope<'a>> {
        let own = namespace_of(self.resource);
        let subjects = self.subject_namespaces.iter().map(|namespace| Id::or_default(namespace));
        let namespaces = own.into_iter().chain(subjects).map(|namespace| SearchScope::In(Some(namespace)));
        namespaces.chain([if own.is_some() { SearchScope::In(None) } else { SearchScope::Anywhere }])
    }

    /// Among several candidates, those that got the referrer's own prefixes and suffixes are preferred.
    fn best_candidates(
        &self,
        name: &'a str,
        rule: &ReferenceRule,
        is_meant: impl Fn(&Resource) -> bool,
    ) -> Vec<&'a Resource> {
        let own = &self.resource.state;
        let agrees = |other: &Resource, empty_matches_all: bool| {
            let agree = |ours: &[Text], theirs: &[Text]| match ours.is_empty() || theirs.is_empty() {
                true => empty_matches_all || ours == theirs,
                false => ours.ends_with(theirs) || theirs.ends_with(ours),
            };
            agree(&own.prefixes, &other.state.prefixes) && agree(&own.suffixes, &other.state.suffixes)
        };
        let mut found = self.candidates(name, rule, Some(affixes_of(self.resource)));
        found.retain(|other| is_meant(other) && agrees(other, false));
        if found.is_empty() {
            found = self.candidates(name, rule, None);
            found.retain(|other| is_meant(other));
            for empty_matches_all in [true, false] {
                if found.len() > 1 {
                    found.retain(|other| agrees(other, empty_matches_all));
                }
            }
        }
        found
    }

    /// The objects in sight that once had this name and the rule's type.
    fn candidates(&self, name: &'a str, rule: &ReferenceRule, affixes: Option<Affixes<'a>>) -> Vec<&'a Resource> {
        let is_in_sight = |(_, other): &&OrderedObject<'a>| {
            namespace_of(self.resource).zip(namespace_of(other)).is_none_or(|(own, namespace)| own == namespace)
                || (other.kind() == "ServiceAccount" && self.subject_namespaces.contains(&&*other.id().namespace))
        };
        let in_scope = self.scopes().flat_map(|scope| self.renamed.named(scope, name, affixes));
        let mut found: Vec<_> = in_scope.filter(is_in_sight).copied().collect();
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
}

/// The first of the candidates, provided that it makes no difference which is taken.
fn only<'a>(
    name: &Node,
    candidates: &[&'a Resource],
    are_alike: impl Fn(&Resource, &Resource) -> bool,
) -> Result<Option<&'a Resource>> {
    let Some((&first, rest)) = candidates.split_first() else { return Ok(None) };
    let Some(rival) = rest.iter().find(|other| !are_alike(first, other)) else { return Ok(Some(first)) };
    Err(Diagnostic::new(format!("`{}` could refer to {} or {}", name.text(), first.id(), rival.id()))
        .at(name.span())
        .related(first.span(), "one is defined here")
        .related(rival.span(), "the other is defined here")
        .help("write the object's full name, including its prefixes and suffixes"))
}
