//! Entries that are URLs: git repositories, and files over HTTP.

use std::path::{Path, PathBuf};

use cmgen_external::{RepoUrl, is_http_url};
use cmgen_generator::File;
use cmgen_source::{Diagnostic, Result, hide_credentials};

use super::{Included, Loader};
use crate::files::is_within;
use crate::run::Run;
use crate::{Disk, EntryKind, FileSystem, clean_path};

/// The clone that a URL led to. Everything below the URL stays within it.
pub(super) struct Checkout {
    entry: String,
    url: RepoUrl,
    top: PathBuf,
}

impl<'a> Loader<'a> {
    /// The loader for the folder that a git URL names.
    pub(super) fn of_url(run: &'a Run<'a>, parent: Option<&'a Self>, entry: &str, url: RepoUrl) -> Result<Self> {
        let mut visited =
            std::iter::successors(parent, |loader| loader.parent).filter_map(|loader| loader.checkout.as_ref());
        if let Some(visited) = visited.find(|visited| visited.entry.starts_with(entry)) {
            return Err(Diagnostic::new(format!(
                "`{entry}` creates a cycle with `{}`, which is being built",
                visited.entry
            ))
            .help("within one repository, refer to a base by its relative path"));
        }
        if let Some(parent) = parent {
            parent.prefetch();
        }
        let checkout = Checkout { entry: entry.to_owned(), top: run.builder.fetcher.checkout(&url)?, url };
        let Ok((root, EntryKind::Folder)) =
            Disk.resolve(&clean_path(&checkout.top.join(&checkout.url.path)), &checkout.top)
        else {
            let RepoUrl { repository, path, .. } = &checkout.url;
            return Err(Diagnostic::new(format!("`{repository}` has no directory `{path}` at this ref"))
                .help("a git URL must point to a directory with a kustomization; for one file, use its raw URL"));
        };
        let loader = Self { checkout: Some(checkout), is_remote: true, ..Self::new(run, root, parent) };
        loader.require_within_repository(entry, &loader.root).map(|()| loader)
    }

    /// What an entry of `resources` is, if it is a URL. It may be a file even if it reads as a repository.
    pub(super) fn find_remote(&'a self, entry: &str) -> Result<Option<Included<'a>>> {
        let clone = |url| Self::of_url(self.run, Some(self), entry, url).map(Included::Folder);
        let found = match (RepoUrl::parse(entry), is_http_url(entry)) {
            (Some(url), false) if !self.is_file(entry) => clone(url),
            (_, false) => return Ok(None),
            (Some(url), true) if self.run.builder.fetcher.is_cached(&url) => clone(url),
            (_, true) => self
                .download(entry)
                .map(Included::File)
                .or_else(|error| self.clone_instead(entry, error).map(Included::Folder)),
        };
        found.map(Some)
    }

    /// Tries an HTTP URL as a repository, after it gave no objects as a file.
    pub(crate) fn clone_instead(&'a self, entry: &str, as_file: Diagnostic) -> Result<Self> {
        let Some(url) = RepoUrl::parse(entry).filter(|_| is_http_url(entry)) else { return Err(as_file) };
        Self::of_url(self.run, Some(self), entry, url).map_err(|as_repository| match is_url_of_file(entry) {
            true => as_file,
            false if as_repository.requirement().is_some() => as_repository,
            false => {
                as_repository.note(format!("it could not be read as a file of objects either: {}", as_file.message()))
            }
        })
    }

    pub(super) fn download(&self, url: &str) -> Result<File> {
        self.prefetch();
        let bytes = self.run.builder.fetcher.download(url)?.to_vec();
        self.run.ledger.borrow_mut().read(bytes.len())?;
        Ok(File { path: hide_credentials(url).into(), bytes })
    }

    fn repository(&self) -> Option<&Checkout> {
        self.within_repository().find_map(|loader| loader.checkout.as_ref())
    }

    /// Gives the path to show in messages. A clone's own folder means nothing to them, and may soon be gone.
    pub(crate) fn locate(&self, path: &Path) -> PathBuf {
        let inside =
            self.repository().and_then(|checkout| Some((&checkout.url, path.strip_prefix(&checkout.top).ok()?)));
        let Some((url, relative)) = inside else { return path.to_owned() };
        let relative = relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let query = if url.reference.is_empty() { "" } else { "?ref=" };
        format!("{}//{relative}{query}{}", hide_credentials(&url.repository), url.reference).into()
    }

    pub(crate) fn require_within_repository(&self, entry: &str, path: &Path) -> Result<()> {
        match self.is_remote.then(|| self.repository()).flatten() {
            Some(Checkout { top, url, .. }) if !is_within(path, top) => {
                Err(Diagnostic::new(format!("`{entry}` points outside the repository `{}`", url.repository))
                    .note("a remote base may read only its own repository"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn is_file(&self, entry: &str) -> bool {
        matches!(self.resolve(entry), Ok((_, EntryKind::File)))
    }
}

/// Whether a URL is spelt as that of a file of objects, and not as that of a base.
pub(crate) fn is_url_of_file(entry: &str) -> bool {
    let path = entry.split('?').next().unwrap_or(entry);
    [".yaml", ".yml", ".json"].iter().any(|extension| path.ends_with(extension))
}
