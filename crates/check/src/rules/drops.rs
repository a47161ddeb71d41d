//! What a strategic merge patch loses: of the object, and of itself.

use cmgen_resource::secrecy::quoted_key_name;
use cmgen_resource::secrecy::text_of;
use cmgen_resource::{AppliedStep, Change, DATA_FIELDS, Resource, StepKind};
use cmgen_source::{Diagnostic, Level, Span};
use cmgen_yaml::{Entry, Node, Value};
use foldhash::{HashMap, HashSet};

use crate::checks::Checks;
use crate::finding::SpanKey;
use crate::tree::{Trail, by_key, first_title, listed, title};
use crate::{Finding, Fix, Rule};

const DIRECTIVE: &str = "$patch";

pub(super) static CHECKS: Checks = Checks {
    rules: &[&PATCH_DROPS_DATA, &PATCH_NOT_APPLIED, &PATCH_REPLACES_LIST],
    step: Some(check),
    value: Some(leftover_directive),
    ..Checks::NONE
};

static PATCH_DROPS_DATA: Rule = Rule {
    id: "patch-drops-data",
    severity: Level::Error,
    summary: "A patch removes something that it does not mention.",
    explanation: "- Any patch removes each key that is written without a value. Write `\"\"` as the value.\n\
        - If list items have the same name or port, any patch keeps only one of them. An item without a name or port \
        can replace other items.\n\
        - `$patch: delete` next to a key removes the whole map. To remove one key, set it to `null`.",
    fix: Some("`--unsafe-fixes` sets a key without a value to `\"\"`."),
};

static PATCH_NOT_APPLIED: Rule = Rule {
    id: "patch-not-applied",
    severity: Level::Warning,
    summary: "A part of a patch does not have the intended effect.",
    explanation: "- A port is lost if only one of the patch and the object specifies its `protocol`.\n\
        - A list item with `$patch: replace` does not change the old item.\n\
        - With a `target`, and under `patchesStrategicMerge`, `null` sets a label or annotation to the text `null`.\n\
        - `$patch` in a list that is replaced as a whole, `$retainKeys` and `$setElementOrder` are printed as \
        data.\n\n\
        A JSON patch can make each of these changes.",
    fix: None,
};

static PATCH_REPLACES_LIST: Rule = Rule {
    id: "patch-replaces-list",
    severity: Level::Hint,
    summary: "A patch replaces a whole list of named items.",
    explanation: "kustomize merges lists by name only in the built-in types of Kubernetes 1.21. Elsewhere, as in a \
        custom resource, the items that the patch does not repeat are dropped. The same happens to the sources of \
        `envFrom` and of a projected volume.",
    fix: None,
};

struct Comparison<'a> {
    object: &'a Node,
    entry: &'a Span,
    findings: &'a mut Vec<Finding>,
}

fn check(applied: &AppliedStep, findings: &mut Vec<Finding>) {
    let StepKind::MergePatch(patch) = &applied.step.kind else { return };
    for Change { before, after, .. } in &applied.changes {
        let mut comparison = Comparison { object: before, entry: &applied.step.at, findings };
        if let Some(after) = after {
            comparison.compare("", before, Some(patch), after);
        }
    }
    let string_maps = ["labels", "annotations"].into_iter().filter_map(|field| patch.get_in(&["metadata", field]));
    for entry in string_maps.flat_map(Node::entries).filter(|_| !applied.changes.is_empty()) {
        if !entry.value.is_null() && ["null", "~"].contains(&entry.value.span().text()) {
            let diagnostic =
                Diagnostic::new(format!("`{}` is set to the text `{}`, not removed", entry.name(), entry.value.text()))
                    .at(entry.value.span())
                    .help("list the patch under `patches` without a `target`, or use a JSON patch");
            findings.push(PATCH_NOT_APPLIED.finding(diagnostic));
        }
    }
}

impl Comparison<'_> {
    fn compare(&mut self, field: &str, before: &Node, patch: Option<&Node>, after: &Node) {
        match (before.value(), after.value()) {
            _ if patch.is_none() && before.is_same(after) => {}
            _ if patch.is_some_and(|patch| patch.get(DIRECTIVE).is_some()) => {}
            (Value::Map(_), Value::Map(_)) => self.maps(field, before, patch, after),
            (Value::List(_), Value::List(_)) => match patch {
                Some(patch) if patch.span() == after.span() => self.replaced_list(field, before, patch),
                _ => self.merged_list(field, before, patch.map_or(&[], Node::items), after),
            },
            _ => {}
        }
    }

    fn maps(&mut self, field: &str, before: &Node, patch: Option<&Node>, after: &Node) {
        let (patched, kept) = (patch.map(by_key).unwrap_or_default(), by_key(after));
        let holds_text = DATA_FIELDS.contains(&field) || matches!(field, "labels" | "annotations");
        for old in before.entries() {
            match (patched.get(old.name()), kept.get(old.name())) {
                (patch, Some(new)) => self.compare(old.name(), &old.value, patch.map(|it| &it.value), &new.value),
                (Some(patch), None) => self.deleted_map(old, &patch.value),
                (None, None) if holds_text && old.value.is_null() => self.dropped_blank(old),
                (None, None) => {}
            }
        }
    }

    fn dropped_blank(&mut self, old: &Entry) {
        let message = format!("`{}` of {} has no value, so any patch drops it", old.name(), title(self.object));
        let diagnostic =
            Diagnostic::new(message).at(old.key.span()).related(self.entry, "the patch").help("write `\"\"`");
        let fix = Fix::changing_output(old.value.span(), " \"\"");
        let follows_colon = old.value.span().range().start > old.key.span().range().end;
        let fix = fix.filter(|_| follows_colon && self.object.text_in(&["kind"]) != "Secret");
        self.findings.push(PATCH_DROPS_DATA.finding(diagnostic).with_fix(fix));
    }

    fn deleted_map(&mut self, old: &Entry, patch: &Node) {
        let Some(directive) = patch.entry(DIRECTIVE).filter(|_| patch.entries().len() > 1) else { return };
        let named = by_key(patch);
        let others: Vec<_> = old.value.entries().iter().filter(|it| !named.contains_key(it.name())).collect();
        if !others.is_empty() {
            let others = listed(others.into_iter().map(quoted_key_name));
            let diagnostic = Diagnostic::new(format!(
                "this removes all of `{}` from {}, including {others}",
                old.name(),
                title(self.object)
            ))
            .at(directive.key.span())
            .help("to remove one key, write `KEY: null`");
            self.findings.push(PATCH_DROPS_DATA.finding(diagnostic));
        }
    }

    fn replaced_list(&mut self, field: &str, before: &Node, patch: &Node) {
        let kept: HashSet<&str> = patch.items().iter().filter_map(item_name).map(Node::text).collect();
        let dropped = before.items().iter().filter_map(item_name).filter(|it| !kept.contains(it.text()));
        let dropped = listed(dropped.map(|name| format!("`{}`", text_of(name))));
        if !dropped.is_empty() && !patch.is_empty() {
            let diagnostic = Diagnostic::new(format!(
                "this replaces all of `{field}` in {}, and so drops {dropped}",
                title(self.object)
            ))
            .at(patch.span())
            .help("repeat the other items, or add this one with a JSON patch");
            self.findings.push(PATCH_REPLACES_LIST.finding(diagnostic));
        }
    }

    /// An item keeps its span through a merge, so spans tell which are gone.
    fn merged_list(&mut self, field: &str, before: &Node, patch: &[Node], after: &Node) {
        let kept: HashMap<SpanKey, &Node> = after.items().iter().map(|item| (SpanKey::of(item.span()), item)).collect();
        let patched: HashMap<&str, &Node> = patch.iter().filter_map(|it| Some((it.get("name")?.text(), it))).collect();
        let may_remove = patch.iter().any(|item| item.get(DIRECTIVE).is_some());
        let mut dropped = Vec::new();
        for old in before.items().iter().filter(|item| !item.entries().is_empty()) {
            match (kept.get(&SpanKey::of(old.span())), old.get("name")) {
                (Some(new), Some(name)) => self.compare(field, old, patched.get(name.text()).copied(), new),
                (None, _) if !may_remove => dropped.push(old),
                _ => {}
            }
        }
        self.dropped_items(field, before, &dropped);
        if !patch.is_empty() {
            self.lost_items(field, patch, after);
        }
    }

    fn dropped_items(&mut self, field: &str, list: &Node, dropped: &[&Node]) {
        let content = |item: &Node| {
            let mut json = String::new();
            cmgen_yaml::write_json(item, &mut json).ok();
            json
        };
        let mut copies: HashMap<String, usize> = HashMap::default();
        list.items().iter().filter(|_| !dropped.is_empty()).for_each(|it| *copies.entry(content(it)).or_default() += 1);
        for item in dropped.iter().filter(|item| copies.get(&content(item)) == Some(&1)) {
            let diagnostic = Diagnostic::new(format!(
                "a patch drops this item of `{field}` from {}",
                title(self.object)
            ))
            .at(item.span())
            .related(self.entry, "the patch")
            .note(
                "items of this list are identified by one field, such as `name`, which is repeated or missing in \
                 another item",
            )
            .help("give each item a unique value for that field, or remove the item");
            self.findings.push(PATCH_DROPS_DATA.finding(diagnostic));
        }
    }

    /// Reports each item of the patch that has a value of its own which did not arrive.
    fn lost_items(&mut self, field: &str, patch: &[Node], after: &Node) {
        let mut arrived = HashSet::default();
        for item in after.items() {
            arrived.extend(item.entries().iter().map(|entry| SpanKey::of(entry.value.span())));
        }
        let is_lost = |entry: &Entry| {
            let is_value = entry.value.is_scalar() && !entry.value.is_null() && entry.name() != DIRECTIVE;
            is_value && !arrived.contains(&SpanKey::of(entry.value.span()))
        };
        for item in patch.iter().filter(|it| it.text_in(&[DIRECTIVE]) != "delete" && it.entries().iter().any(is_lost)) {
            let help = match item.get(DIRECTIVE) {
                Some(_) => "`$patch: replace` does not work inside an item; use a JSON patch",
                None if field == "ports" => "specify `protocol` in both the patch and the object, or in neither",
                None => "another item of the patch has the same name, or this one has no name",
            };
            let diagnostic =
                Diagnostic::new(format!("this item of `{field}` is never added to {}", title(self.object)));
            self.findings.push(PATCH_NOT_APPLIED.finding(diagnostic.at(item.span()).help(help)));
        }
    }
}

/// The name of a list's item, or of the ConfigMap or Secret that it takes its keys from.
pub(super) fn item_name(item: &Node) -> Option<&Node> {
    let sources = ["configMapRef", "secretRef", "configMap", "secret"];
    item.get("name").or_else(|| sources.into_iter().find_map(|source| item.get_in(&[source, "name"])))
}

fn leftover_directive(object: &Resource, value: &Node, _: &Trail<'_>, findings: &mut Vec<Finding>) {
    let is_directive = |entry: &&Entry| {
        let name = entry.name();
        name.starts_with('$') && (matches!(name, DIRECTIVE | "$retainKeys") || name.starts_with("$setElementOrder/"))
    };
    // An object that was written with one carries a patch for some controller.
    let was_loaded = |entry: &Entry| entry.key.span().path() == object.span().path();
    for entry in value.entries().iter().filter(is_directive).filter(|entry| !was_loaded(entry)) {
        let diagnostic = Diagnostic::new(format!(
            "`{}` has no effect here, and is printed as data in {}",
            entry.name(),
            first_title(object)
        ))
        .at(entry.key.span())
        .help("use a JSON patch");
        findings.push(PATCH_NOT_APPLIED.finding(diagnostic));
    }
}
