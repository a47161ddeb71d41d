//! Turns fixes into new contents of files, and lets a build see those before they are written.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use cmgen_kustomize::{Disk, EntryKind, FileSystem};
use cmgen_source::Level;

use super::{Fix, Report};

/// One file with some of its fixes made. Fixes that overlap are left for another round.
pub struct Rewrite {
    pub path: PathBuf,
    /// The file as it was checked.
    pub before: Vec<u8>,
    pub after: Vec<u8>,
    pub fixes: usize,
}

/// The files that the report's safe fixes, or else its unsafe ones, would change.
pub fn rewrites(report: &Report, min_severity: Level, safe: bool) -> Vec<Rewrite> {
    let mut by_file: BTreeMap<&Path, Vec<&Fix>> = BTreeMap::new();
    let findings = report.findings.iter().map(|it| &it.finding).filter(|it| it.rule.severity >= min_severity);
    for fix in findings.filter_map(|it| it.fix.as_ref()).filter(|fix| fix.is_safe == safe) {
        fix.span.path().into_iter().for_each(|path| by_file.entry(path).or_default().push(fix));
    }
    by_file.into_values().filter_map(rewrite).collect()
}

fn rewrite(mut fixes: Vec<&Fix>) -> Option<Rewrite> {
    let source = fixes.first()?.span.source()?;
    // A file that is both parsed and copied has two texts if it starts with a byte order mark.
    fixes.retain(|fix| fix.span.source().is_some_and(|own| own.text().len() == source.text().len()));
    fixes.sort_by_key(|fix| (fix.span.range().start, fix.span.range().end));
    let (mut text, mut copied, mut made) = (String::new(), 0, 0);
    for fix in fixes {
        let range = fix.span.range();
        if made == 0 || range.start > copied || (range.start == copied && !range.is_empty()) {
            text.extend([source.text().get(copied..range.start)?, &fix.text]);
            (copied, made) = (range.end, made + 1);
        }
    }
    text.push_str(source.text().get(copied..)?);
    let (before, after) = (source.encode(source.text()), source.encode(&text));
    Some(Rewrite { path: source.path().to_owned(), before, after, fixes: made })
}

/// The working tree, with other contents for some files.
pub struct Edited(pub BTreeMap<PathBuf, Vec<u8>>);

impl FileSystem for Edited {
    fn resolve(&self, path: &Path, known: &Path) -> io::Result<(PathBuf, EntryKind)> {
        Disk.resolve(path, known)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.get(path).cloned().map_or_else(|| Disk.read(path), Ok)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        Disk.list(folder)
    }
}
