//! Overrides of keys that miss what they were meant to change.

use cmgen_resource::secrecy::is_hidden_key;
use cmgen_resource::{AppliedStep, Change, DATA_FIELDS, Resource, StepKind};
use cmgen_source::{Diagnostic, Level, Span};
use cmgen_yaml::{Entry, Node};
use foldhash::HashMap;

use crate::checks::Checks;
use crate::slips::slips;
use crate::tree::title;
use crate::{Finding, Rule};

pub(super) static CHECKS: Checks =
    Checks { rules: &[&MISSPELT_OVERRIDE, &MERGE_DROPS_DATA], step: Some(check_keys), ..Checks::NONE };

pub(super) static MISSPELT_OVERRIDE: Rule = Rule {
    id: "misspelt-override",
    severity: Level::Warning,
    summary: "An overlay adds a key or setting with almost the same name as an inherited one, so the inherited value \
        is not overridden.",
    explanation: "The rule checks the keys that a generator's merge or a patch adds, and the settings and list items \
        that `mergeValues` adds. A name is reported if it differs only in case or separators, in `.yml` and `.yaml`, \
        or by one letter inside a word. A setting is also reported if it is nested differently, or is outside its \
        section.\n\n\
        Names such as `QUEUE_1` and `QUEUE_2` are not reported. Nothing is reported if the overlay sets both names.",
    fix: None,
};

static MERGE_DROPS_DATA: Rule = Rule {
    id: "merge-drops-data",
    severity: Level::Warning,
    summary: "A generator merges into an object whose `data` is not a map, and so inherits nothing.",
    explanation: "The API server would refuse such an object, but the merge silently drops its `data`. Write \
        each key as `KEY: value`, with a space after the colon and no dash before it.",
    fix: None,
};

fn check_keys(applied: &AppliedStep, findings: &mut Vec<Finding>) {
    let is_merge = matches!(applied.step.kind, StepKind::GeneratorMerge);
    if !is_merge && !matches!(applied.step.kind, StepKind::MergePatch(_) | StepKind::JsonPatch(_)) {
        return;
    }
    for Change { id, before, after, .. } in &applied.changes {
        let Some(after) = after.as_ref().filter(|_| matches!(&*id.gvk.kind, "ConfigMap" | "Secret")) else { continue };
        let (old, new) = (keys(before), keys(after));
        let is_untouched = |old: &&Entry| new.get(old.name()).is_some_and(|new| new.value.span() == old.value.span());
        let untouched = Resource::data_of(before).filter(is_untouched);
        let added = Resource::data_of(after).filter(|entry| !old.contains_key(entry.name()) && !is_hidden_key(entry));
        for (own, meant) in slips(added, untouched.filter(|entry| !is_hidden_key(entry)), Entry::name) {
            let at = own.key.span().or(&applied.step.at);
            findings.push(misspelt(at, meant.key.span(), Some((own.name(), meant.name()))));
        }
        let fields = DATA_FIELDS.into_iter().filter_map(|field| before.entry(field)).filter(|_| is_merge);
        for Entry { key, value } in fields.filter(|it| !it.value.is_map() && !it.value.is_empty()) {
            let message =
                format!("the `{}` of {} is {}, so a merge drops it", key.text(), title(before), value.describe());
            let diagnostic = Diagnostic::new(message).at(key.span()).related(&applied.step.at, "the merge");
            findings.push(MERGE_DROPS_DATA.finding(diagnostic.help("write each key as `KEY: value`")));
        }
    }
}

fn keys(root: &Node) -> HashMap<&str, &Entry> {
    Resource::data_of(root).map(|entry| (entry.name(), entry)).collect()
}

/// `names` are the new one and the inherited one, unless they are in a Secret's file.
pub(super) fn misspelt(at: &Span, inherited: &Span, names: Option<(&str, &str)>) -> Finding {
    let (message, help) = match names {
        Some((own, meant)) => {
            (format!("this adds `{own}`, and `{meant}` keeps its inherited value"), format!("did you mean `{meant}`?"))
        }
        None => {
            ("this adds a setting with almost the same name as an inherited one".into(), "use the same name".into())
        }
    };
    let finding =
        MISSPELT_OVERRIDE.finding(Diagnostic::new(message).at(at).related(inherited, "inherited from here").help(help));
    finding.about(names.map_or("", |(own, _)| own))
}
