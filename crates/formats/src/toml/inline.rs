//! What follows a key's `=`: plain values, arrays and inline tables.

use std::ops::Range;
use std::sync::Arc;

use cmgen_yaml::Node;
use foldhash::HashMap;

use crate::same_data;
use crate::splices::{BLANKS, Splices};

/// An entry, or an item, which has no key.
type Member<'a> = (Option<&'a Node>, &'a Node);

/// A value of the overlay's, as it was written if it was written inline.
pub(super) fn spelling(node: &Node) -> String {
    if node.is_scalar() || node.is_flow() { node.span().text().into() } else { on_one_line(node) }
}

/// Whether `new` is `old` with changes, and not a value that takes its place.
pub(super) fn continues(old: &Node, new: &Node) -> bool {
    let sources = old.span().source().zip(new.span().source());
    sources.is_some_and(|(old, new)| Arc::ptr_eq(old, new)) && old.span().range() == new.span().range()
}

pub(super) fn change(splices: &mut Splices, old: &Node, new: &Node) {
    if same_data(old, new) {
        return;
    }
    if !continues(old, new) {
        return splices.replace(old.span().range(), &spelling(new));
    }
    let start = |member: &Member<'_>| extent(member).start;
    let olds = members(old);
    let (kept, added): (Vec<_>, Vec<_>) = members(new).into_iter().partition(|(key, value)| {
        let sources = key.unwrap_or(value).span().source().zip(old.span().source());
        sources.is_some_and(|(a, b)| Arc::ptr_eq(a, b))
    });
    let successors: HashMap<usize, &Node> = kept.iter().map(|member| (start(member), member.1)).collect();
    let is_kept = |member: &&Member<'_>| successors.contains_key(&start(member));
    let has_dotted_key = olds.iter().any(|(_, value)| !value.is_scalar() && !value.is_flow());
    let can_remove = olds.iter().all(|member| is_kept(&member) || own_lines(splices, extent(member)).is_some());
    let Some(last) = olds.iter().rfind(is_kept).filter(|_| can_remove && !has_dotted_key) else {
        return splices.replace(old.span().range(), &on_one_line(new));
    };
    for member in &olds {
        match successors.get(&start(member)) {
            Some(new) => change(splices, member.1, new),
            None => splices.remove_lines(extent(member)),
        }
    }
    add_after(splices, extent(last), &added);
}

fn add_after(splices: &mut Splices, last: Range<usize>, added: &[Member<'_>]) {
    let texts = added.iter().map(|&(key, value)| with_key(key, spelling(value)));
    let Some(indentation) = own_lines(splices, last.clone()).filter(|_| !added.is_empty()) else {
        return splices.insert(last.end, &texts.map(|text| format!(", {text}")).collect::<String>());
    };
    let lines: String = texts.map(|text| format!("{indentation}{text},\n")).collect();
    if !splices.text()[last.end..].trim_start_matches(BLANKS).starts_with(',') {
        splices.insert(last.end, ",");
    }
    splices.insert(splices.next_line(last.end), &lines);
}

/// The indentation of a member that shares its lines with nothing but its comma and a comment.
fn own_lines(splices: &Splices, member: Range<usize>) -> Option<&str> {
    let after = splices.text()[member.end..].trim_start_matches(BLANKS);
    let after = after.strip_prefix(',').unwrap_or(after).trim_start_matches(BLANKS);
    splices.indentation(member.start).filter(|_| after.starts_with(['#', '\r', '\n']))
}

fn members(node: &Node) -> Vec<Member<'_>> {
    let entries = node.entries().iter().map(|entry| (Some(&entry.key), &entry.value));
    entries.chain(node.items().iter().map(|item| (None, item))).collect()
}

fn extent((key, value): &Member<'_>) -> Range<usize> {
    key.unwrap_or(value).span().range().start..value.span().range().end
}

fn on_one_line(node: &Node) -> String {
    if node.is_scalar() {
        return node.span().text().into();
    }
    let texts: Vec<String> = members(node).into_iter().map(|(key, value)| with_key(key, on_one_line(value))).collect();
    match (node.is_map(), texts.join(", ")) {
        (true, inside) if inside.is_empty() => "{}".into(),
        (true, inside) => format!("{{ {inside} }}"),
        (false, inside) => format!("[{inside}]"),
    }
}

fn with_key(key: Option<&Node>, value: String) -> String {
    match key {
        Some(key) => format!("{} = {value}", key.span().text()),
        None => value,
    }
}
