//! Overrides that miss what they were meant to change.

use cmgen_formats::{Member, Merge, find, list_key, members, settings};
use cmgen_kustomize::Generation;
use cmgen_resource::secrecy::is_hidden_key;
use cmgen_resource::{AppliedStep, Change, DATA_FIELDS, Resource, StepKind, place_as_written};
use cmgen_source::words::counted;
use cmgen_source::{Diagnostic, Level, Span};
use cmgen_yaml::{Entry, Node};
use foldhash::{HashMap, HashSet};

use crate::checks::Checks;
use crate::slips::Spelling;
use crate::tree::{by_key, title};
use crate::{Finding, Rule};

pub(super) static CHECKS: Checks = Checks {
    rules: &[&MISSPELT_OVERRIDE, &MERGE_REPLACES_LIST, &MERGE_DROPS_DATA],
    step: Some(check_keys),
    generation: Some(check_settings),
    ..Checks::NONE
};

static MISSPELT_OVERRIDE: Rule = Rule {
    id: "misspelt-override",
    severity: Level::Warning,
    summary: "An overlay adds a key or setting that is nearly an inherited one, which so keeps its value.",
    explanation: "The rule looks at the keys that a generator's merge or a patch adds, and at the settings that \
        `mergeValues` adds. A name is reported if it differs only in case or separators, in `.yml` and `.yaml`, or by \
        one letter inside a word. Siblings such as `QUEUE_1` and `QUEUE_2` are not reported, and neither is a name \
        whose twin the overlay sets too.",
    fix: None,
};

static MERGE_REPLACES_LIST: Rule = Rule {
    id: "merge-replaces-list",
    severity: Level::Hint,
    summary: "`mergeValues` replaces a list of maps, and so drops the items that the overlay does not repeat.",
    explanation: "To change one item and keep the others, name the key that tells them apart under `listKeys`.",
    fix: None,
};

static MERGE_DROPS_DATA: Rule = Rule {
    id: "merge-drops-data",
    severity: Level::Warning,
    summary: "A generator merges into an object whose `data` is not a map, and so inherits nothing.",
    explanation: "The API server would refuse such an object, but the merge drops its `data` without a word. Write \
        each key as `KEY: value`, with a space after the colon and no dash before it.",
    fix: None,
};

/// Each new name is compared with every inherited one, so only this many are looked at in one map.
const MAX_NEW_NAMES: usize = 200;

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
        for (own, meant) in slips(added, untouched.filter(|entry| !is_hidden_key(entry))) {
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

/// Each added entry whose name is a slip for an untouched one, with that one.
fn slips<'a>(
    added: impl Iterator<Item = &'a Entry>,
    untouched: impl Iterator<Item = &'a Entry>,
) -> Vec<(&'a Entry, &'a Entry)> {
    let spelt = |entry: &'a Entry| (Spelling::of(entry.name()), entry);
    let added: Vec<_> = added.take(MAX_NEW_NAMES).map(spelt).collect();
    let untouched: Vec<_> = untouched.take_while(|_| !added.is_empty()).map(spelt).collect();
    let meant_by = |own: &Spelling| untouched.iter().find(|(meant, _)| own.is_slip_for(meant));
    added.iter().filter_map(|(own, entry)| Some((*entry, meant_by(own)?.1))).collect()
}

/// `names` are the new one and the inherited one, unless they are in a Secret's file.
fn misspelt(at: &Span, inherited: &Span, names: Option<(&str, &str)>) -> Finding {
    let (message, help) = match names {
        Some((own, meant)) => {
            (format!("this adds `{own}`, and `{meant}` keeps its inherited value"), format!("did you mean `{meant}`?"))
        }
        None => ("this adds a setting that is nearly an inherited one".into(), "spell it as that one is spelt".into()),
    };
    let finding =
        MISSPELT_OVERRIDE.finding(Diagnostic::new(message).at(at).related(inherited, "inherited from here").help(help));
    finding.about(names.map_or("", |(own, _)| own))
}

fn check_settings(generation: &Generation, findings: &mut Vec<Finding>) {
    for edit in generation.object.generated_keys().flat_map(|(_, origin)| &origin.edits) {
        let Some(merge) = &edit.merge else { continue };
        if let Ok(Some((base, over))) = merge.documents(&edit.inherited, &edit.own) {
            Overlap { merge, entry: &edit.entry, is_secret: edit.own.is_secret(), findings }.visit("", &base, &over);
        }
    }
}

/// Walks the maps and lists that both an inherited file and the overlay's have.
struct Overlap<'a> {
    merge: &'a Merge,
    entry: &'a Span,
    is_secret: bool,
    findings: &'a mut Vec<Finding>,
}

impl Overlap<'_> {
    fn visit(&mut self, path: &str, base: &Node, over: &Node) {
        if base.is_map() && over.is_map() {
            self.maps(path, base, over);
        } else if base.is_list() && !over.items().is_empty() {
            self.lists(path, base, over);
        }
    }

    fn maps(&mut self, path: &str, base: &Node, over: &Node) {
        let (inherited, own) = (by_key(base), by_key(over));
        let below = |entry: &Entry| [path, if path.is_empty() { "" } else { "." }, entry.name()].concat();
        let removed: HashSet<&str> = self.merge.remove.iter().map(|path| path.as_str()).collect();
        let added = || over.entries().iter().filter(|entry| !inherited.contains_key(entry.name()));
        let is_untouched = |entry: &&Entry| !own.contains_key(entry.name()) && !removed.contains(&*below(entry));
        for (own, meant) in slips(added(), base.entries().iter().filter(is_untouched)) {
            let (at, inherited) = (place_as_written(own.key.span(), &[]), place_as_written(meant.key.span(), &[]));
            self.findings.push(misspelt(
                &at,
                &inherited,
                Some((&*below(own), &*below(meant))).filter(|_| !self.is_secret),
            ));
        }
        self.other_nesting(base, &Node::map(added().take(MAX_NEW_NAMES).cloned().collect(), over.span()));
        for entry in over.entries().iter().filter(|entry| !entry.value.is_scalar()) {
            inherited.get(entry.name()).into_iter().for_each(|old| self.visit(&below(entry), &old.value, &entry.value));
        }
    }

    /// `server.port: 1` does not override a `port` under `server`, or the other way round.
    fn other_nesting(&mut self, base: &Node, added: &Node) {
        for own in settings(added).into_iter().take(MAX_NEW_NAMES).filter(|own| own.path.contains('.')) {
            let Some(meant) = find(base, &own.path) else { continue };
            let diagnostic = Diagnostic::new("this adds a setting that the inherited file nests in another way")
                .at(&place_as_written(&own.at, &[]))
                .related(&place_as_written(&meant.at, &[]), "this one keeps its value")
                .help("write it as the inherited file does: with dots in one key, or as nested maps");
            self.findings.push(MISSPELT_OVERRIDE.finding(diagnostic));
        }
    }

    fn lists(&mut self, path: &str, base: &Node, over: &Node) {
        let key_of = |item| list_key(item, &self.merge.list_keys);
        let keyed: HashMap<_, _> = base.items().iter().filter_map(|item| Some((key_of(item)?, item))).collect();
        let own = members(over);
        if !keyed.is_empty() {
            let pairs: Vec<_> = own.iter().filter_map(|item| Some((item, *keyed.get(&key_of(item.value)?)?))).collect();
            return pairs.into_iter().for_each(|(item, old)| self.visit(&item.path_below(path), old, item.value));
        }
        let repeated: HashSet<&str> = own.iter().map(|item| item.step.as_str()).collect();
        let inherited = members(base);
        let named: Vec<&Member<'_>> = inherited.iter().filter(|item| item.is_named()).collect();
        let dropped: Vec<_> = named.iter().filter(|item| !repeated.contains(&*item.step)).collect();
        let Some(first) = dropped.first() else {
            // The items are replaced too, so what one of them does not repeat is lost in the same way.
            let own: HashMap<&str, &Member<'_>> = own.iter().map(|item| (item.step.as_str(), item)).collect();
            return named.iter().for_each(|old| self.visit(&old.path_below(path), old.value, own[&*old.step].value));
        };
        let list = if self.is_secret || path.is_empty() { "list".into() } else { format!("list `{path}`") };
        let diagnostic = Diagnostic::new(format!(
            "this replaces the inherited {list}, and so drops {}",
            counted(dropped.len(), "item")
        ))
        .at(&place_as_written(over.span(), &[]))
        .related(&place_as_written(first.at(), &[]), "this one, for example")
        .related(self.entry, "the merge")
        .help("to merge item by item, add `listKeys` with the keys that name items, such as `[name, alert]`");
        self.findings.push(MERGE_REPLACES_LIST.finding(diagnostic));
    }
}
