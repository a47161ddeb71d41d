//! References that match nothing in any target, where there is evidence of a mistake.

use cmgen_source::{Diagnostic, Level, nearest};
use foldhash::{HashMap, HashSet};

use super::absent::{Absent, absent_definitions};
use super::convention::{Conventions, made_by_hand};
use super::index::{ByName, Index};
use super::links::{Address, Definition, Links, OpenReference};
use super::other_targets;
use super::resemblance::Evidence;
use super::stray::Stray;
use crate::finding::SpanKey;
use crate::rules::missing_keys::{self, MISSING_KEY};
use crate::survey::Survey;
use crate::{Finding, Rule};

pub(super) static DANGLING_REFERENCE: Rule = Rule {
    id: "dangling-reference",
    severity: Level::Warning,
    summary: "A field refers to a ConfigMap, Secret, PersistentVolumeClaim or ServiceAccount that is not defined.",
    explanation: "The Pod does not start, or the controller waits forever. The fields of custom resources and Helm \
        values are also checked if their meaning is certain, such as `secretKeyRef`, `existingSecret` and \
        `existingClaim`. The rule knows the Secrets that a SealedSecret, an ExternalSecret, a Certificate and \
        [others](../check.md#references) create.\n\n\
        Objects that are created outside the repository are normal, so a reference is reported only with evidence:\n\n\
        - An object of that kind has nearly the same name, or has a similar name and nothing reads it.\n\
        - The object is in another namespace, and nothing reads it there.\n\
        - A file defines the object, and nothing includes that file.\n\
        - The changes under `--staged` or `--since` remove the object. The overlay or app that reads it does not have \
        to be changed itself.\n\
        - A Secret or a claim is named after the object that reads it, as in `NAME-secret`, and the cluster's apps \
        define at least ten objects with such a name for each one that they do not define. No script or README \
        mentions the Secret.\n\n\
        It is not reported if it is `optional`, if another overlay or another app of the cluster defines the object, \
        or if the build is partial.",
    fix: None,
};

/// Each search looks at every definition of a cluster, so there is a limit to them.
const MAX_SEARCHES: usize = 500;

pub(super) fn report(survey: &mut Survey<'_>, strays: &[Stray]) {
    let absent = absent_definitions(survey.selection, strays);
    let others = other_targets::naming(survey.selection, &absent);
    let absent: ByName<'_, &Absent> = absent.iter().fold(HashMap::default(), |mut by_name, found| {
        by_name.entry(found.address.key()).or_default().push(found);
        by_name
    });
    // Each has its position in the survey, unless it is built only to look for references.
    let checked = survey.checked.iter().enumerate();
    let checked = checked.filter_map(|(position, it)| Some((Some(position), it.target, it.summary.get::<Links>()?)));
    let all = checked.chain(others.iter().map(|(target, links)| (None, target, links)));
    if all.clone().all(|(_, _, links)| links.open.is_empty()) {
        return;
    }
    let of_targets = all.clone().map(|(_, target, links)| (target, links));
    let index = Index::of(of_targets.clone());
    let conventions = Conventions::of(of_targets, &index);
    let (mut searches, mut suspects, mut findings) = (0..MAX_SEARCHES, Vec::new(), Vec::new());
    let mut unconventional = Vec::new();
    for (position, target, links) in all {
        for reference in &links.open {
            let answers = index.answers(target, reference);
            if !answers.is_empty() {
                findings.extend(position.and(missing_key(reference, &answers)).map(|finding| (position, finding)));
                continue;
            }
            let mut known = absent.get(&reference.address.key()).into_iter().flatten();
            let mut evidence = known.find(|absent| absent.is_meant_by(reference)).map(|it| it.evidence.clone());
            if position.is_some() {
                evidence = evidence.or_else(|| reference.evidence.clone()).or_else(|| {
                    let cluster = target.cluster()?;
                    searches.next().and_then(|_| index.in_cluster(cluster, &reference.address))
                });
                let broken = conventions.broken_by(target, reference).filter(|_| evidence.is_none());
                unconventional.extend(broken.map(|evidence| (position, reference, evidence)));
            }
            suspects.extend(evidence.map(|evidence| (position, reference, evidence)));
        }
    }
    let workspace = &survey.selection.workspace;
    let made_by_hand = made_by_hand(workspace, unconventional.iter().map(|&(_, reference, _)| &reference.address));
    suspects.extend(unconventional.into_iter().filter(|(_, it, _)| !made_by_hand.contains(it.address.name.as_str())));
    let addresses = Vec::from_iter(suspects.iter().map(|(_, reference, _)| &reference.address));
    let unseen = index.unseen_definitions(workspace, &addresses, strays);
    let certain = suspects.into_iter().filter(|(_, reference, _)| !unseen.contains(&reference.address));
    findings.extend(certain.map(|(position, reference, evidence)| (position, dangling(reference, evidence))));

    let mut reported = HashSet::default();
    for (position, finding) in findings {
        let is_new = reported.insert(SpanKey::of(finding.diagnostic.span()));
        match position {
            Some(position) => survey.checked[position].findings.push(finding),
            None => survey.without_target.extend(is_new.then_some(finding)),
        }
    }
}

fn dangling(reference: &OpenReference, evidence: Evidence) -> Finding {
    let Address { kind, name, .. } = &reference.address;
    let diagnostic = Diagnostic::new(format!("{} cannot find the {kind} `{name}`", reference.reader)).at(&reference.at);
    DANGLING_REFERENCE.finding(diagnostic.related(&evidence.at, evidence.label).help(evidence.help))
}

/// Another app of the cluster makes the object, but without the key.
fn missing_key(reference: &OpenReference, answers: &[&Definition]) -> Option<Finding> {
    let (key, first) = (reference.key.as_ref()?, answers.first()?);
    let lacks_key = |it: &&Definition| it.keys.as_ref().is_some_and(|keys| keys.iter().all(|it| it != key.text()));
    if !answers.iter().all(lacks_key) {
        return None;
    }
    let source = format!("{} {}", first.address.kind, first.address.name);
    let meant = nearest(key.text(), first.keys.iter().flatten().map(|key| key.as_str()));
    Some(MISSING_KEY.finding(missing_keys::lacking(&reference.reader, key, (&source, &first.at), meant)))
}
