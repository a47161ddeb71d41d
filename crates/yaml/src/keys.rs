//! A map's keys as strings: their orders, and the check that none repeats.

use cmgen_source::{Diagnostic, Result};

use crate::parse::TEMPLATE_CURE;
use crate::{Entry, Node};

/// A key's text, and its entry.
pub(crate) type Named<'a> = (&'a str, &'a Entry);

/// Any scalar is a key as it was written.
#[inline]
pub(crate) fn name_of(key: &Node) -> Result<&str> {
    key.as_scalar().map(|scalar| scalar.text.as_str()).ok_or_else(|| not_a_key(key))
}

#[cold]
fn not_a_key(key: &Node) -> Diagnostic {
    let error = Diagnostic::new(format!("a key must be a string, not {}", key.describe())).at(key.span());
    if key.is_map() && key.is_flow() { error.help(TEMPLATE_CURE) } else { error }
}

/// Appends the entries to `sorted` in the order of their keys' bytes. A repeated key is an error.
pub(crate) fn push_sorted<'a>(entries: &'a [Entry], sorted: &mut Vec<Named<'a>>) -> Result<()> {
    let start = sorted.len();
    for entry in entries {
        sorted.push((name_of(&entry.key)?, entry));
    }
    let added = &mut sorted[start..];
    if added.is_sorted_by(|a, b| a.0 < b.0) {
        return Ok(());
    }
    added.sort_by_key(|&(name, _)| name);
    match added.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        Some(pair) => Err(repeated(pair[0].1, pair[1].1)),
        None => Ok(()),
    }
}

pub(crate) fn check_unique(entries: &[Entry]) -> Result<()> {
    push_sorted(entries, &mut Vec::with_capacity(entries.len()))
}

#[cold]
fn repeated(first: &Entry, second: &Entry) -> Diagnostic {
    let lines = match (first.key.span().line(), second.key.span().line()) {
        (Some(first), Some(second)) if first != second => format!(", on lines {first} and {second}"),
        _ => String::new(),
    };
    Diagnostic::new(format!("the key `{}` stands twice in one map{lines}", first.name()))
        .at(second.key.span())
        .related(first.key.span(), "first set here")
        .help("remove one of them")
}

/// Puts keys that are in byte order into kustomize's.
///
/// That order has cycles (`k10` < `k1a` < `k2` < `k10`), on which the standard sorts may panic. A
/// plain merge sort agrees with kustomize wherever there is no cycle, and always gives one result.
pub(crate) fn sort_naturally(keys: &mut [Named<'_>]) {
    if keys.is_sorted_by(|a, b| precedes(a.0, b.0)) {
        return;
    }
    let middle = keys.len() / 2;
    sort_naturally(&mut keys[..middle]);
    sort_naturally(&mut keys[middle..]);
    let mut right = middle;
    let left = keys[..middle].to_vec();
    for (taken, key) in left.into_iter().enumerate() {
        while right < keys.len() && precedes(keys[right].0, key.0) {
            keys[taken + right - middle] = keys[right];
            right += 1;
        }
        keys[taken + right - middle] = key;
    }
}

/// At the first difference, letters follow all else, and digits count as the number they start.
fn precedes(a: &str, b: &str) -> bool {
    let common = a.floor_char_boundary(a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count());
    let (Some(x), Some(y)) = (a[common..].chars().next(), b[common..].chars().next()) else { return a.len() < b.len() };
    let is_letter = |c: char| c.is_alphabetic() && !c.is_numeric();
    match (is_letter(x), is_letter(y)) {
        (true, true) => x < y,
        (false, false) => {
            // Zeros count when they are not the leading ones of their number.
            let mut digits_before = a[..common].bytes().rev().take_while(u8::is_ascii_digit);
            let lead = i64::from((x == '0' || y == '0') && digits_before.any(|digit| digit != b'0'));
            let number = |key: &str| {
                key[common..].bytes().take_while(u8::is_ascii_digit).fold((lead, 0), |(value, length), digit| {
                    (value.wrapping_mul(10).wrapping_add(i64::from(digit - b'0')), length + 1)
                })
            };
            (number(a), x) < (number(b), y)
        }
        (_, y_is_letter) => y_is_letter,
    }
}
