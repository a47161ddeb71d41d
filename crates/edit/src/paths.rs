//! The files that an argument names, by kustomize's rules for patterns.

use std::path::Path;

use cmgen_external::{Fetcher, RepoUrl};
use cmgen_kustomize::{Disk, FileSystem, clean_path};
use cmgen_source::{Diagnostic, Result};
use glob::{MatchOptions, Pattern};

const MATCHING: MatchOptions =
    MatchOptions { case_sensitive: true, require_literal_separator: true, require_literal_leading_dot: false };

/// A pattern in the syntax of Go's `filepath.Match`.
pub(crate) struct Glob(Pattern);

impl Glob {
    pub(crate) fn new(pattern: &str) -> Result<Self> {
        let mut translated = String::new();
        let mut chars = pattern.chars();
        while let Some(c) = chars.next() {
            match c {
                '*' if translated.ends_with('*') => {}
                '^' if translated.ends_with('[') => translated.push('!'),
                '\\' if !cfg!(windows) => translated += &Pattern::escape(&chars.next().unwrap_or(c).to_string()),
                _ => translated.push(c),
            }
        }
        let invalid = |error: glob::PatternError| {
            Diagnostic::new(format!("`{pattern}` is not a valid pattern: {}", error.msg))
                .help("write a literal `[` as `\\[`")
        };
        Pattern::new(&translated).map(Self).map_err(invalid)
    }

    pub(crate) fn matches(&self, path: &str) -> bool {
        self.0.matches_with(path, MATCHING)
    }
}

/// The paths that match, sorted. Hidden files match only a pattern that starts with a dot itself.
pub(crate) fn expand(folder: &Path, pattern: &str) -> Result<Vec<String>> {
    if !pattern.contains(['*', '?', '[', '\\']) {
        let exists = !pattern.is_empty() && folder.join(pattern).symlink_metadata().is_ok();
        return Ok(exists.then(|| pattern.to_owned()).into_iter().collect());
    }
    let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let rooted = Path::new(&Pattern::escape(&folder.to_string_lossy())).join(Glob::new(pattern)?.0.as_str());
    let found = glob::glob_with(&rooted.to_string_lossy(), MATCHING).into_iter().flatten().flatten();
    let visible = found.filter(|path| is_hidden(Path::new(pattern)) || !is_hidden(path));
    let base = if Path::new(pattern).is_absolute() { Path::new("") } else { folder };
    Ok(visible.map(|path| as_entry(&path, base)).collect())
}

/// Like [`expand`], but a pattern may also be a git URL, and must otherwise match.
pub(crate) fn expand_or_fetch(folder: &Path, pattern: &str) -> Result<Vec<String>> {
    let found = expand(folder, pattern)?;
    if !found.is_empty() {
        return Ok(found);
    }
    let Some(url) = RepoUrl::parse(pattern) else {
        return Err(Diagnostic::new(format!("no file or directory matches `{pattern}`")).help(
            "paths are relative to the kustomization; to add a path that does not exist, use `edit add resource \
                 --no-verify`",
        ));
    };
    Fetcher::new(false).checkout(&url)?;
    Ok(vec![pattern.to_owned()])
}

/// A path as a kustomization in `folder` names it, on any system.
pub(crate) fn as_entry(path: &Path, folder: &Path) -> String {
    let relative = clean_path(path.strip_prefix(folder).unwrap_or(path));
    relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

pub(crate) fn read(folder: &Path, entry: &str) -> Result<Vec<u8>> {
    let path = folder.join(entry);
    if !path.is_file() {
        return Err(Diagnostic::new(format!("`{entry}` is not a regular file")));
    }
    Disk.read(&path).map_err(|error| Diagnostic::new(format!("cannot read `{entry}`: {error}")))
}
