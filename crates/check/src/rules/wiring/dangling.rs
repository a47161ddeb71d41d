//! References that match nothing in any target, where there is evidence of a mistake.

use std::path::Path;

use cmgen_source::{Diagnostic, Level};
use cmgen_workspace::{Target, Workspace};
use foldhash::{HashMap, HashSet};

use super::absent::absent_definitions;
use super::definitions::{definitions_in, documents_in, is_kustomization, is_yaml};
use super::links::{Address, Definition, Links, OpenReference, fingerprint};
use super::mentions;
use super::resemblance::{Evidence, may_be_same_namespace};
use super::stray::Stray;
use crate::Rule;
use crate::slips::Spelling;
use crate::survey::Survey;

pub(super) static DANGLING_REFERENCE: Rule = Rule {
    id: "dangling-reference",
    severity: Level::Warning,
    summary: "A field names a ConfigMap, Secret, claim or service account that nothing defines.",
    explanation: "The Pod does not start, or the controller waits for ever. The fields of custom resources and Helm \
        values count too if their meaning is certain, such as `secretKeyRef`, `existingSecret` and `existingClaim`. So \
        do the Secrets that a SealedSecret, an ExternalSecret, a Certificate and [others](../check.md#references) make.\n\n\
        Objects that are made outside the repository are normal, so a reference is reported only with evidence:\n\n\
        - An object of that kind has nearly the same name, or has a similar name and nothing reads it.\n\
        - The object is in another namespace, and nothing reads it there.\n\
        - A file defines the object, and nothing includes that file.\n\
        - The changes under `--staged` or `--since` remove the object.\n\n\
        It is not reported if it is `optional`, if another overlay or another app of the cluster defines the object, \
        or if the build is partial.",
    fix: None,
};

/// Each search looks at every definition of a cluster, so there is a limit to them.
const MAX_SEARCHES: usize = 500;

type ByName<'a, T> = HashMap<(&'a str, &'a str), Vec<T>>;

/// What all the checked targets provide and ask for.
#[derive(Default)]
struct Index<'a> {
    definitions: ByName<'a, (&'a Target, &'a Definition)>,
    references: ByName<'a, (&'a Target, &'a Address, u64)>,
    by_cluster: HashMap<&'a str, Vec<&'a Definition>>,
}

pub(super) fn report(survey: &mut Survey<'_>, strays: &[Stray]) {
    let all =
        survey.checked.iter().enumerate().filter_map(|(at, it)| Some((at, it.target, it.summary.get::<Links>()?)));
    let open =
        Vec::from_iter(all.clone().flat_map(|(at, target, links)| links.open.iter().map(move |it| (at, target, it))));
    if open.is_empty() {
        return;
    }
    let index = Index::of(all.map(|(_, target, links)| (target, links)));
    let absent = absent_definitions(survey.selection, strays);
    let absent: ByName<'_, _> = absent.iter().fold(HashMap::default(), |mut by_name, found| {
        by_name.entry(found.address.key()).or_default().push(found);
        by_name
    });
    let mut searches = 0..MAX_SEARCHES;
    let mut suspects = Vec::new();
    for (position, target, reference) in open {
        if index.is_answered(target, reference) {
            continue;
        }
        let mut known = absent.get(&reference.address.key()).into_iter().flatten();
        let evidence = known
            .find(|absent| absent.is_meant_by(reference))
            .map(|absent| absent.evidence.clone())
            .or_else(|| reference.evidence.clone())
            .or_else(|| index.in_cluster(cluster_of(target)?, &reference.address, searches.next().is_some()));
        suspects.extend(evidence.map(|evidence| (position, reference, evidence)));
    }
    if suspects.is_empty() {
        return;
    }
    let addresses = Vec::from_iter(suspects.iter().map(|(_, reference, _)| &reference.address));
    let unseen = index.unseen_definitions(&survey.selection.workspace, &addresses, strays);
    suspects.retain(|(_, reference, _)| !unseen.contains(&reference.address));
    let findings = Vec::from_iter(suspects.into_iter().map(|(position, reference, evidence)| {
        let Address { kind, name, .. } = &reference.address;
        let diagnostic = Diagnostic::new(format!("{} finds no {kind} `{name}`", reference.reader)).at(&reference.at);
        (position, DANGLING_REFERENCE.finding(diagnostic.related(&evidence.at, evidence.label).help(evidence.help)))
    }));
    findings.into_iter().for_each(|(position, finding)| survey.checked[position].findings.push(finding));
}

impl<'a> Index<'a> {
    fn of(all: impl Iterator<Item = (&'a Target, &'a Links)>) -> Self {
        let mut index = Self::default();
        for (target, links) in all {
            for definition in &links.definitions {
                index.definitions.entry(definition.address.key()).or_default().push((target, definition));
            }
            for (address, place) in &links.references {
                index.references.entry(address.key()).or_default().push((target, address, *place));
            }
            if let Some(cluster) = cluster_of(target) {
                index.by_cluster.entry(cluster).or_default().extend(&links.definitions);
            }
        }
        index
    }

    /// A target that holds the very same reference is another variant of this one, and is not deployed beside it.
    fn is_answered(&self, target: &Target, reference: &OpenReference) -> bool {
        let (key, place) = (reference.address.key(), fingerprint(&reference.at));
        let is_variant = |other: &Target| {
            self.references[&key].iter().any(|(holder, _, at)| *at == place && std::ptr::eq(*holder, other))
        };
        self.definitions.get(&key).into_iter().flatten().any(|(other, definition)| {
            may_be_same_namespace(&definition.address.namespace, &reference.address.namespace)
                && cluster_of(target)
                    .zip(cluster_of(other))
                    .map_or_else(|| !is_variant(other), |(one, other)| one == other)
        })
    }

    /// Looks for the object that was meant among the other apps of a cluster.
    fn in_cluster(&self, cluster: &str, wanted: &Address, may_search: bool) -> Option<Evidence> {
        let is_unread = |Definition { address, is_by_product, .. }: &Definition| {
            let mut readers = self.references.get(&address.key()).into_iter().flatten();
            !is_by_product && !readers.any(|(_, read, _)| may_be_same_namespace(&read.namespace, &address.namespace))
        };
        let (all, spelling) = (self.by_cluster.get(cluster).filter(|_| may_search)?, Spelling::of(&wanted.name));
        all.iter().filter(|definition| definition.address.kind == wanted.kind).find_map(|definition| {
            let Address { name, namespace, .. } = &definition.address;
            match may_be_same_namespace(namespace, &wanted.namespace) {
                true => (is_unread(definition) && spelling.is_slip_for(&Spelling::of(name)))
                    .then(|| Evidence::of_name(&definition.at, name, "nothing reads this one")),
                false => (*name == wanted.name && is_unread(definition))
                    .then(|| Evidence::of_namespace(&definition.at, namespace, &wanted.namespace)),
            }
        })
    }

    /// Those of the addresses that a file defines which no checked build has read: one of an overlay that was not
    /// chosen or does not build, or one that people apply themselves.
    fn unseen_definitions(&self, workspace: &Workspace, wanted: &[&Address], strays: &[Stray]) -> HashSet<Address> {
        let wanted: HashSet<&Address> = wanted.iter().copied().collect();
        let names = Vec::from_iter(HashSet::from_iter(wanted.iter().map(|address| address.name.as_str())));
        let idle = strays.iter().filter(|stray| !stray.may_be_applied());
        let mut seen: HashSet<&Path> =
            idle.flat_map(|stray| &stray.definitions).filter_map(|it| it.at.path()).collect();
        let built: HashSet<_> = self.definitions.values().flatten().map(|(_, it)| fingerprint(&it.at)).collect();
        let mut files = mentions::search(workspace, &names, |file| is_yaml(file) || is_kustomization(file));
        files.retain(|mention| seen.insert(mention.file));
        let found = cmgen_parallel::map(&files, |mention| definitions_in(&documents_in(workspace, mention.file)));
        let unseen = found.iter().flatten().filter(|it| !built.contains(&fingerprint(&it.at)));
        let unseen: HashSet<_> = unseen.map(|definition| definition.address.key()).collect();
        wanted.into_iter().filter(|address| unseen.contains(&address.key())).cloned().collect()
    }
}

fn cluster_of(_: &Target) -> Option<&str> {
    None
}
