//! Everything that one run fetches: each thing once, and pinned commits once for all runs.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use cmgen_source::{Diagnostic, Requirement, Result};

use crate::cache::CacheEntry;
use crate::memo::Memo;
use crate::scratch::ScratchFolder;
use crate::{RepoUrl, git, http, scratch};

/// Dropping it removes the checkouts that are not in the cache.
#[derive(Default)]
pub struct Fetcher {
    offline: bool,
    checkouts: Memo<(String, String, bool), Result<PathBuf>>,
    downloads: Memo<String, Result<Arc<[u8]>>>,
    temporary: Mutex<Vec<ScratchFolder>>,
}

impl Fetcher {
    /// With `offline`, only the cache is used.
    pub fn new(offline: bool) -> Self {
        Self { offline, ..Self::default() }
    }

    /// The folder, free of symbolic links, that holds the top of the repository at the URL's ref.
    pub fn checkout(&self, url: &RepoUrl) -> Result<PathBuf> {
        self.checkouts.get((url.repository.clone(), url.reference.clone(), url.submodules), || {
            self.check_out(url).map_err(|error| match &*url.reference {
                "" => error.context(format!("cannot fetch `{}`", url.repository)),
                reference => error.context(format!("cannot fetch `{reference}` of `{}`", url.repository)),
            })
        })
    }

    pub fn is_cached(&self, url: &RepoUrl) -> bool {
        CacheEntry::of(url).is_some_and(|entry| entry.find(self.offline).is_some())
    }

    pub fn download(&self, url: &str) -> Result<Arc<[u8]>> {
        self.downloads.get(url.to_owned(), || {
            let body =
                if self.offline { Err(needs_network("`--offline` does not allow downloads")) } else { http::get(url) };
            body.map(Arc::from).map_err(|error| error.context(format!("cannot download `{url}`")))
        })
    }

    /// A new folder that lasts as long as the run.
    pub fn temporary_folder(&self) -> Result<PathBuf> {
        scratch::folder().map(|folder| self.keep_for_this_run(folder))
    }

    fn keep_for_this_run(&self, folder: ScratchFolder) -> PathBuf {
        let path = folder.path().to_owned();
        self.temporary.lock().unwrap_or_else(PoisonError::into_inner).push(folder);
        path
    }

    fn check_out(&self, url: &RepoUrl) -> Result<PathBuf> {
        let entry = CacheEntry::of(url);
        if let Some(cached) = entry.as_ref().and_then(|entry| entry.find(self.offline)) {
            return Ok(cached);
        }
        if self.offline {
            return Err(needs_network("it is not in the cache, and `--offline` does not allow downloads")
                .note("a base is cached once it has been built with a full commit id as its `ref`"));
        }
        // A cache that cannot be written, as in a read-only container, only makes the run slower.
        let Some((staging, entry)) = entry.and_then(|entry| Some((scratch::folder_in(&entry.parent).ok()?, entry)))
        else {
            let folder = self.temporary_folder()?;
            return git::check_out(url, &folder).map(|()| folder);
        };
        git::check_out(url, staging.path())?;
        match entry.destination(staging.path()) {
            Some(destination) => scratch::publish(staging.path(), &destination).map(|()| destination),
            None => Ok(self.keep_for_this_run(staging)),
        }
    }
}

pub(crate) fn needs_network(message: &str) -> Diagnostic {
    Diagnostic::new(message)
        .help("run without `--offline`, or with `--offline=false` if `.cmgen.yaml` sets it")
        .requiring(Requirement::Network)
}
