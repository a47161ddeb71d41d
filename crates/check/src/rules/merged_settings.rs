//! What `mergeValues` does to an inherited file that its author did not mean.

use cmgen_formats::{Member, Merge, find, list_key, members, settings};
use cmgen_kustomize::Generation;
use cmgen_resource::place_as_written;
use cmgen_source::words::counted;
use cmgen_source::{Diagnostic, Level, Span};
use cmgen_yaml::{Entry, Node};
use foldhash::{HashMap, HashSet};

use super::overrides::{MISSPELT_OVERRIDE, misspelt};
use crate::checks::Checks;
use crate::slips::{MAX_NEW_NAMES, slips};
use crate::tree::by_key;
use crate::{Finding, Rule};

pub(super) static CHECKS: Checks =
    Checks { rules: &[&MERGE_DROPS_SETTINGS, &MERGE_REPLACES_LIST], generation: Some(check), ..Checks::NONE };

static MERGE_DROPS_SETTINGS: Rule = Rule {
    id: "merge-drops-settings",
    severity: Level::Warning,
    summary: "`mergeValues` drops a whole inherited map, because the overlay sets it to something that is not a map.",
    explanation: "In YAML, `port:8443` and `port=8443` are text, and text replaces the inherited map. A key with \
        nothing under it, or with only comments, is null, and null removes the inherited map. To remove a map on \
        purpose, write `null`, or list its path under `remove`.",
    fix: None,
};

static MERGE_REPLACES_LIST: Rule = Rule {
    id: "merge-replaces-list",
    severity: Level::Hint,
    summary: "`mergeValues` replaces a list of maps, and so drops the items that the overlay does not repeat.",
    explanation: "To change one item and keep the others, put the key that identifies them under `listKeys`.",
    fix: None,
};

fn check(generation: &Generation, findings: &mut Vec<Finding>) {
    for edit in generation.object.generated_keys().flat_map(|(_, origin)| &origin.edits) {
        let Some(merge) = &edit.merge else { continue };
        if let Ok(Some((base, over))) = merge.documents(&edit.inherited, &edit.own) {
            let removed = merge.remove.iter().map(|path| path.as_str()).collect();
            Overlap { merge, removed, entry: &edit.entry, is_secret: edit.own.is_secret(), findings }
                .visit("", &base, &over);
        }
    }
}

/// Walks the maps and lists that both an inherited file and the overlay's have.
struct Overlap<'a> {
    merge: &'a Merge,
    removed: HashSet<&'a str>,
    entry: &'a Span,
    is_secret: bool,
    findings: &'a mut Vec<Finding>,
}

fn place(at: &Span) -> Span {
    place_as_written(at, &[])
}

impl Overlap<'_> {
    fn visit(&mut self, path: &str, base: &Node, over: &Node) {
        if self.removed.contains(path) {
            return;
        }
        if base.is_map() && over.is_map() {
            self.maps(path, base, over);
        } else if base.is_list() && !over.items().is_empty() {
            self.lists(path, base, over);
        } else if path.is_empty() && !base.entries().is_empty() && !over.is_null() {
            self.dropped_map(over.span(), base, over);
        }
    }

    fn maps(&mut self, path: &str, base: &Node, over: &Node) {
        let (inherited, own) = (by_key(base), by_key(over));
        let below = |entry: &Entry| [path, if path.is_empty() { "" } else { "." }, entry.name()].concat();
        let added = || over.entries().iter().filter(|entry| !inherited.contains_key(entry.name()));
        let is_untouched = |entry: &&Entry| !own.contains_key(entry.name()) && !self.removed.contains(&*below(entry));
        for (own, meant) in slips(added(), base.entries().iter().filter(is_untouched), Entry::name) {
            self.misspelt(own.key.span(), meant.key.span(), &below(own), &below(meant));
        }
        let added = Node::map(added().take(MAX_NEW_NAMES).cloned().collect(), over.span());
        self.other_nesting(path, base, &added);
        if path.is_empty() {
            self.missing_sections(base, &added);
        }
        for new in over.entries() {
            let Some(old) = inherited.get(new.name()).filter(|old| !old.value.is_scalar()) else { continue };
            if is_mistyped_map(&new.value, &old.value) && !self.removed.contains(&*below(new)) {
                self.dropped_map(new.key.span(), &old.value, &new.value);
            }
            self.visit(&below(new), &old.value, &new.value);
        }
    }

    fn misspelt(&mut self, at: &Span, inherited: &Span, own: &str, meant: &str) {
        self.findings.push(misspelt(&place(at), &place(inherited), Some((own, meant)).filter(|_| !self.is_secret)));
    }

    fn misplaced(&mut self, at: &Span, inherited: &Span, message: &str, help: &str) {
        let diagnostic = Diagnostic::new(message).at(&place(at)).related(&place(inherited), "this one keeps its value");
        self.findings.push(MISSPELT_OVERRIDE.finding(diagnostic.help(help)));
    }

    /// `server.port: 1` does not override a `port` under `server`, or the other way round.
    fn other_nesting(&mut self, path: &str, base: &Node, added: &Node) {
        for own in settings(added).into_iter().take(MAX_NEW_NAMES).filter(|own| own.path.contains('.')) {
            let is_removed = self.removed.contains([path, &own.path].join(".").trim_start_matches('.'));
            let Some(meant) = find(base, &own.path).filter(|_| !is_removed) else { continue };
            let help = "write it as the inherited file does: with dots in one key, or as nested maps";
            self.misplaced(
                &own.at,
                &meant.at,
                "this adds a setting that the inherited file nests in another way",
                help,
            );
        }
    }

    /// In a file that has only sections, a new setting above them was meant for the section that has its name.
    fn missing_sections(&mut self, base: &Node, added: &Node) {
        if !base.entries().iter().all(|section| section.value.is_map()) {
            return;
        }
        for own in added.entries().iter().filter(|own| own.value.is_scalar()) {
            let Some(meant) = base.entries().iter().find_map(|it| it.value.entry(own.name())) else { continue };
            let message = "this adds a setting at the top level, but the inherited file has it in a section";
            self.misplaced(own.key.span(), meant.key.span(), message, "put it in that section");
        }
    }

    fn dropped_map(&mut self, at: &Span, base: &Node, over: &Node) {
        let (what, help) = match over.is_null() {
            true => ("this key has no value", "remove the key to keep them, or write `null` if you mean to drop them"),
            false => ("this is not a map", "write each setting as `key: value`, with a space after the colon"),
        };
        let dropped = counted(settings(base).len(), "inherited setting");
        let diagnostic = Diagnostic::new(format!("{what}, so the merge drops {dropped}"))
            .at(&place(at))
            .related(&place(base.entries()[0].key.span()), "for example, this one is dropped");
        self.findings.push(MERGE_DROPS_SETTINGS.finding(diagnostic.help(help)));
    }

    fn lists(&mut self, path: &str, base: &Node, over: &Node) {
        let list_keys = &self.merge.list_keys;
        let keyed = |list| -> Vec<KeyedItem<'_>> {
            members(list).into_iter().filter_map(|item| Some((list_key(item.value, list_keys)?, item))).collect()
        };
        let (inherited, own) = (keyed(base), keyed(over));
        if inherited.is_empty() && own.is_empty() {
            return self.replaced_list(path, base, over);
        }
        let old_items: HashMap<_, _> = inherited.iter().map(|(key, item)| (*key, item.value)).collect();
        let own_keys: HashSet<_> = own.iter().map(|(key, _)| *key).collect();
        let added = own.iter().filter(|(key, _)| !old_items.contains_key(key));
        let is_untouched =
            |(key, item): &&KeyedItem<'_>| !own_keys.contains(key) && !self.removed.contains(&*item.path_below(path));
        for (own, meant) in slips(added, inherited.iter().filter(is_untouched), |((_, name), _)| name) {
            let (((_, own_name), own), ((_, meant_name), meant)) = (own, meant);
            self.misspelt(own.at(), meant.at(), own_name, meant_name);
        }
        for (old, item) in own.iter().filter_map(|(key, item)| Some((*old_items.get(key)?, item))) {
            self.visit(&item.path_below(path), old, item.value);
        }
    }

    fn replaced_list(&mut self, path: &str, base: &Node, over: &Node) {
        let (inherited, own) = (members(base), members(over));
        let own: HashMap<&str, &Node> = own.iter().map(|item| (item.step.as_str(), item.value)).collect();
        let named = inherited.iter().filter(|item| item.is_named() && !self.removed.contains(&*item.path_below(path)));
        let (repeated, dropped): (Vec<_>, Vec<_>) = named.partition(|item| own.contains_key(&*item.step));
        let Some(first) = dropped.first() else {
            // The items are replaced too, so what one of them does not repeat is lost in the same way.
            return repeated.iter().for_each(|old| self.visit(&old.path_below(path), old.value, own[&*old.step]));
        };
        let list = if self.is_secret || path.is_empty() { "list".into() } else { format!("list `{path}`") };
        let help = match self.merge.list_keys.is_empty() {
            true => "to merge item by item, add `listKeys` with the keys that identify items, such as `[name, alert]`",
            false => "its items have none of the `listKeys`; add the key that identifies them",
        };
        let diagnostic = Diagnostic::new(format!(
            "this replaces the inherited {list}, and so drops {}",
            counted(dropped.len(), "item")
        ))
        .at(&place(over.span()))
        .related(&place(first.at()), "for example, this one is dropped")
        .related(self.entry, "the merge");
        self.findings.push(MERGE_REPLACES_LIST.finding(diagnostic.help(help)));
    }
}

/// An item of a list, after the first of the `listKeys` that it has and that key's value.
type KeyedItem<'a> = ((&'a str, &'a str), Member<'a>);

/// Whether a value is blank, or is text that starts like a setting of the map that it replaces.
fn is_mistyped_map(value: &Node, map: &Node) -> bool {
    let starts_with_key = || value.text().split_once([':', '=']).is_some_and(|(key, _)| map.get(key.trim()).is_some());
    !map.entries().is_empty()
        && value.is_scalar()
        && ((value.is_null() && value.text().is_empty()) || starts_with_key())
}
