//! Patterns for paths, written as in `.gitignore`.

use std::path::{Path, PathBuf};

use cmgen_kustomize::config::FILE_NAMES;
use cmgen_source::{Diagnostic, Result, Span};
use ignore::gitignore::{Gitignore, GitignoreBuilder};

pub struct Globs {
    base: PathBuf,
    patterns: Gitignore,
    written: Vec<(String, Span)>,
}

impl Globs {
    /// Patterns that are relative to `base`, each with the place where it was written.
    pub fn new<'a>(base: &Path, patterns: impl IntoIterator<Item = (&'a str, Span)>) -> Result<Self> {
        let mut builder = GitignoreBuilder::new(".");
        builder.allow_unclosed_class(false);
        let written = Vec::from_iter(patterns.into_iter().map(|(pattern, span)| (pattern.to_owned(), span)));
        for (pattern, span) in &written {
            let anchored = pattern.strip_prefix('.').filter(|rest| rest.starts_with('/'));
            builder.add_line(None, anchored.unwrap_or(pattern)).map_err(|error| {
                Diagnostic::new(error.to_string()).at(span).help("use the syntax of a `.gitignore` pattern")
            })?;
        }
        let patterns = builder.build().map_err(|error| Diagnostic::new(error.to_string()))?;
        Ok(Self { base: base.to_owned(), patterns, written })
    }

    /// Each pattern on its own, with where it was written. One that starts with `!` matches what it takes back.
    pub(crate) fn each(&self) -> impl Iterator<Item = (&Span, Self)> {
        self.written.iter().filter_map(|(pattern, span)| {
            let pattern = pattern.strip_prefix('!').unwrap_or(pattern);
            Some((span, Self::new(&self.base, [(pattern, span.clone())]).ok()?))
        })
    }

    /// Whether a pattern matches this very folder.
    pub fn names(&self, folder: &Path) -> bool {
        self.relative(folder).is_some_and(|folder| self.patterns.matched(folder, true).is_ignore())
    }

    /// Whether a pattern matches a file or a folder above it.
    pub fn covers(&self, file: &Path) -> bool {
        self.relative(file).is_some_and(|file| self.patterns.matched_path_or_any_parents(file, false).is_ignore())
    }

    /// Whether the kustomization in `folder` is covered, so that `legacy/**` includes `legacy` itself.
    pub fn covers_overlay(&self, folder: &Path) -> bool {
        !self.patterns.is_empty() && self.covers(&folder.join(FILE_NAMES[0]))
    }

    fn relative<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        if self.patterns.is_empty() { None } else { path.strip_prefix(&self.base).ok() }
    }
}
