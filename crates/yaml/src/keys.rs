//! A map's keys as strings: their orders, and the check that none repeats.

use std::cmp::Ordering;

use cmgen_source::{Diagnostic, Result};

use crate::parse::TEMPLATE_HELP;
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
    if key.is_map() && key.is_flow() { error.help(TEMPLATE_HELP) } else { error }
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
    refuse_repeats(added)
}

/// Works like [`push_sorted`], but in kustomize's order.
pub(crate) fn push_in_output_order<'a>(entries: &'a [Entry], sorted: &mut Vec<Named<'a>>) -> Result<()> {
    const MANY: usize = 16;
    let start = sorted.len();
    if entries.len() < MANY || !entries.iter().all(|entry| entry.key.is_scalar() && cannot_make_a_cycle(entry.name())) {
        push_sorted(entries, sorted)?;
        sort_naturally(&mut sorted[start..]);
        return Ok(());
    }
    // The order is total here, so one sort does, and it profits from keys that were written in order.
    sorted.extend(entries.iter().map(|entry| (entry.name(), entry)));
    sorted[start..].sort_by(|&(a, _), &(b, _)| match precedes(a, b) {
        true => Ordering::Less,
        false if a == b => Ordering::Equal,
        false => Ordering::Greater,
    });
    refuse_repeats(&sorted[start..])
}

/// Cycles need a number that is followed by a letter, starts with a zero, or is too long to compare.
fn cannot_make_a_cycle(key: &str) -> bool {
    let (mut digits, mut is_zero) = (0, false);
    key.bytes().all(|byte| {
        let is_regular = match byte {
            b'0'..=b'9' => !is_zero && digits < 17,
            _ => byte.is_ascii() && (digits == 0 || !byte.is_ascii_alphabetic()),
        };
        is_zero = digits == 0 && byte == b'0';
        digits = if byte.is_ascii_digit() { digits + 1 } else { 0 };
        is_regular
    })
}

fn refuse_repeats(sorted: &[Named<'_>]) -> Result<()> {
    match sorted.windows(2).find(|pair| pair[0].0 == pair[1].0) {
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
    let key = if first.key.holds_secret() { "a key".to_owned() } else { format!("the key `{}`", first.name()) };
    Diagnostic::new(format!("{key} appears twice in the same map{lines}"))
        .at(second.key.span())
        .related(first.key.span(), "first set here")
        .help("remove one of them")
}

/// Puts keys that are in byte order into kustomize's.
///
/// That order has cycles (`k10` < `k1a` < `k2` < `k10`), on which the standard sorts may panic. A
/// plain merge sort agrees with kustomize wherever there is no cycle, and always gives one result.
fn sort_naturally(keys: &mut [Named<'_>]) {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_that_cannot_make_a_cycle_have_a_total_order() {
        let letters = ["", "0", "1", "9", "a", "-", "~"];
        let longer =
            |keys: Vec<String>| keys.iter().flat_map(|key| letters.map(|letter| format!("{key}{letter}"))).collect();
        let mut keys: Vec<String> = (0..4).fold(vec![String::new()], |keys, _| longer(keys));
        keys.retain(|key| cannot_make_a_cycle(key));
        keys.sort();
        keys.dedup();
        // An order is total if each key is ahead of a different number of others.
        let mut ranks: Vec<usize> =
            keys.iter().map(|key| keys.iter().filter(|other| precedes(other, key)).count()).collect();
        ranks.sort_unstable();
        assert_eq!(ranks, (0..keys.len()).collect::<Vec<_>>());
    }
}
