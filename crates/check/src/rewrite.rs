//! Turns fixes into new contents of files.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::fix::Fix;

/// One file with some of its fixes made. A fix that overlaps an earlier one is left for another round.
pub(crate) struct Rewrite<'a> {
    pub path: PathBuf,
    /// The file as it was checked.
    pub before: Vec<u8>,
    pub after: Vec<u8>,
    /// These are the fixes that are made.
    pub fixes: Vec<&'a Fix>,
}

pub(crate) fn rewrites<'a>(fixes: impl Iterator<Item = &'a Fix>) -> Vec<Rewrite<'a>> {
    let mut by_file: BTreeMap<&Path, Vec<&Fix>> = BTreeMap::new();
    for (file, fix) in fixes.filter_map(|fix| Some((fix.span().path()?, fix))) {
        by_file.entry(file).or_default().push(fix);
    }
    by_file.into_values().filter_map(rewrite).collect()
}

fn rewrite(mut fixes: Vec<&Fix>) -> Option<Rewrite<'_>> {
    let source = fixes.first()?.span().source()?;
    // A file that is both parsed and copied has two texts if it starts with a byte order mark.
    fixes.retain(|fix| fix.span().source().is_some_and(|own| own.text().len() == source.text().len()));
    fixes.sort_by_key(|fix| (fix.span().range().start, fix.span().range().end));

    let mut edits: BTreeMap<usize, (Range<usize>, &str)> = BTreeMap::new();
    let mut made = Vec::new();
    for fix in fixes {
        let is_free = |new: Range<usize>| !edits.range(..=new.end).rev().take(2).any(|(_, (old, _))| clash(old, &new));
        if fix.edits.iter().all(|edit| is_free(edit.span.range())) {
            edits.extend(fix.edits.iter().map(|edit| (edit.span.range().start, (edit.span.range(), &*edit.text))));
            made.push(fix);
        }
    }
    let (mut text, mut copied) = (String::new(), 0);
    for (range, new) in edits.into_values() {
        text.extend([source.text().get(copied..range.start)?, new]);
        copied = range.end;
    }
    text.push_str(source.text().get(copied..)?);
    let (before, after) = (source.encode(source.text()), source.encode(&text));
    Some(Rewrite { path: source.path().to_owned(), before, after, fixes: made })
}

/// An insertion also clashes with an edit that it only touches, since their order would be a guess.
fn clash(one: &Range<usize>, other: &Range<usize>) -> bool {
    if one.is_empty() || other.is_empty() {
        one.start <= other.end && other.start <= one.end
    } else {
        one.start < other.end && other.start < one.end
    }
}

#[cfg(test)]
mod tests {
    use cmgen_source::Source;

    use super::*;

    #[test]
    fn the_edits_of_a_fix_are_made_together_or_not_at_all() {
        let source = Source::new("file", "a b c d");
        let fix = |first: usize, second: usize, text| {
            let edit = Fix::changing_output(&source.span(first..first + 1), text).unwrap();
            edit.and(&source.span(second..second + 1), text).unwrap()
        };
        let fixes = [fix(0, 6, "1"), fix(2, 6, "2"), fix(2, 4, "3")];
        let made = rewrites(fixes.iter());
        assert_eq!((str::from_utf8(&made[0].after), made[0].fixes.len()), (Ok("1 3 3 1"), 2));
    }
}
