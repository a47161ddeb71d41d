//! A JSON patch that means to add to a map or a list, and replaces it.

use cmgen_resource::secrecy::text_of;
use cmgen_resource::{AppliedStep, StepKind};
use cmgen_source::words::listed;
use cmgen_source::{Diagnostic, Level};
use cmgen_yaml::Node;
use foldhash::HashSet;

use super::drops::item_name;
use crate::checks::Checks;
use crate::tree::title;
use crate::{Finding, Rule};

pub(super) static CHECKS: Checks = Checks { rules: &[&PATCH_OVERWRITES], step: Some(check), ..Checks::NONE };

static PATCH_OVERWRITES: Rule = Rule {
    id: "patch-overwrites",
    severity: Level::Warning,
    summary: "A JSON patch's `add` replaces a whole map or list, and drops its previous content.",
    explanation: "`add` does not merge. If its `path` exists, the new value replaces the old one. Put the new key in \
        the path, or end the path with `/-` to add one item to a list. To replace the value on purpose, write `op: \
        replace`.\n\n\
        It is reported only if the new value repeats none of the old keys or names, and so looks like an addition.",
    fix: None,
};

fn check(applied: &AppliedStep, findings: &mut Vec<Finding>) {
    let StepKind::JsonPatch(operations) = &applied.step.kind else { return };
    // After a removal, the object is no longer as it was before the patch.
    let early =
        operations.items().iter().take_while(|operation| !matches!(operation.text_in(&["op"]), "remove" | "move"));
    for operation in early.filter(|operation| operation.text_in(&["op"]) == "add") {
        let Some(value) = operation.get("value").filter(|value| !names_in(value).is_empty()) else { continue };
        for (before, after) in applied.changes.iter().filter_map(|it| Some((&it.before, it.after.as_ref()?))) {
            findings.extend(overwritten(operation, value, before, after));
        }
    }
}

fn overwritten(operation: &Node, value: &Node, before: &Node, after: &Node) -> Option<Finding> {
    let path = operation.get("path")?;
    let (old, new) = (field_at(before, path.text())?, field_at(after, path.text())?);
    let kept: HashSet<&str> = names_in(new).into_iter().map(Node::text).collect();
    let dropped = names_in(old);
    if dropped.is_empty() || old.is_list() != value.is_list() || dropped.iter().any(|name| kept.contains(name.text())) {
        return None;
    }
    if is_choice(old) && is_choice(value) {
        return None;
    }
    let dropped = listed(&Vec::from_iter(dropped.into_iter().map(|name| format!("`{}`", text_of(name)))));
    let (at, path) = (path.span(), path.text());
    let help = match value.entries().first() {
        Some(entry) => format!("add each key separately, as in `path: {path}/{}`", escaped(text_of(&entry.key))),
        None => format!("add each item separately, with `path: {path}/-`"),
    };
    let diagnostic =
        Diagnostic::new(format!("this replaces all of `{path}` in {}, and so drops {dropped}", title(before)))
            .at(at)
            .related(old.span(), "the value that is dropped")
            .help(format!("{help}; or write `op: replace` if that is intended"));
    Some(PATCH_OVERWRITES.finding(diagnostic))
}

/// Whether a map chooses one of several alternatives, as `emptyDir: {}` does for a volume.
fn is_choice(map: &Node) -> bool {
    matches!(map.entries(), [only] if only.value.is_map())
}

/// The keys of a map, or the names of a list's items.
fn names_in(value: &Node) -> Vec<&Node> {
    value.entries().iter().map(|entry| &entry.key).chain(value.items().iter().filter_map(item_name)).collect()
}

/// The value at a pointer that ends with a map's key. At an index, `add` inserts.
fn field_at<'a>(root: &'a Node, pointer: &str) -> Option<&'a Node> {
    let (parents, key) = pointer.rsplit_once('/')?;
    let parent = parents.split('/').skip(1).try_fold(root, |node, segment| match node.is_list() {
        true => node.items().get(segment.parse::<usize>().ok()?),
        false => node.get(&unescaped(segment)),
    });
    parent?.get(&unescaped(key))
}

fn unescaped(segment: &str) -> String {
    segment.replace("~1", "/").replace("~0", "~")
}

fn escaped(key: &str) -> String {
    key.replace('~', "~0").replace('/', "~1")
}
